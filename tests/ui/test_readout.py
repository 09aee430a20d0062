"""The inspector's numbers, read from the screen and checked by hand."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from glmviz.plots.blocks import Hyperlink, Paragraph, Table
from glmviz.scene import choices, edits
from tests.arithmetic import value, worked_out
from tests.ui.user import LEFT

YEARS = np.arange(2015.0, 2025)


def texts(user):
    blocks = user.blocks(user.window.inspector.block_widget)
    return [block.text for block in blocks if isinstance(block, Paragraph)]


def statistics(user):
    tables = [b for b in user.blocks(user.window.inspector.block_widget) if isinstance(b, Table)]
    return {row[0]: row[1] for row in tables[0].rows}


def printed_curve(user, x):
    (line,) = [text for text in texts(user) if text.startswith("y = ") and "φ" not in text]
    where = [text.removeprefix("where ") for text in texts(user) if text.startswith("where ")]
    return worked_out([line], ",  ".join(where).split(",  "), x[:, None])[0]


def fitted(user):
    return user.state.fit.mean(user.state.fit.features.design(YEARS[:, None]))


def click_link(user):
    block_widget = user.window.inspector.block_widget
    user.window.settle()
    placed = block_widget.laid_out()
    (rect,) = [rect for block, rect in placed if isinstance(block, Hyperlink)]
    QTest.mouseClick(block_widget, LEFT, pos=rect.center().toPoint())


@pytest.fixture
def years(user):
    noise = np.random.default_rng(1).normal(0, 4, 10)
    user.given(edits.add, YEARS, 100 + 10.3 * (YEARS - 2015) + noise)
    user.given(edits.refit_frame)
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_an_equation_over_years_gives_the_curve(user, years, degree):
    user.given(choices.set_model, degree=degree)
    assert printed_curve(user, YEARS) == pytest.approx(fitted(user), abs=0.1)


def test_a_long_equation_is_a_click_away(user, years):
    user.given(choices.set_model, degree=8)
    assert texts(user)[0] == "y = wᵀφ(x)"
    click_link(user)
    assert printed_curve(user, YEARS) == pytest.approx(fitted(user), abs=0.1)
    click_link(user)
    assert not any("u²" in text for text in texts(user))


def test_the_maximum_likelihood_precision_can_be_typed_in_as_beta(user, years):
    (shown,) = [text for name, text in statistics(user).items() if name.startswith("β")]
    line = fitted(user)
    user.choose("method", "Bayesian")
    assert user.state.fit.beta == pytest.approx(value(shown), rel=0.3)
    user.given(choices.set_model, beta=value(shown))
    assert fitted(user) == pytest.approx(line, rel=0.01)


def test_mapped_symbols_are_defined(user, years):
    (footnote,) = [text for text in texts(user) if text.startswith("Frame units: ")]
    u, v = (line.partition("=")[2] for line in footnote.split(", "))
    y = user.scene.points.y
    assert value(u, x=YEARS[[0, -1]]) == pytest.approx([-1, 1])
    assert value(v, y=np.array([y.min(), y.max()])) == pytest.approx([-1, 1], abs=1e-5)
    user.given(choices.set_model, textbook=True)
    assert not any("Frame units" in text for text in texts(user))
