"""The inspector's numbers, read from the screen and checked by hand."""

import numpy as np
import pytest

from glmviz.plots.blocks import Paragraph, Table
from glmviz.scene import choices
from glmviz.text import spoken
from tests.arithmetic import value
from tests.ui.user import YEARS


def blocks(user, kind):
    block_widget = user.window.inspector.block_widget
    user.reveal(block_widget)
    return [block for block in user.blocks(block_widget) if isinstance(block, kind)]


def texts(user):
    return [spoken(block.text) for block in blocks(user, Paragraph)]


def statistics(user):
    return {spoken(row[0]): row[1] for row in blocks(user, Table)[0].rows}


def fitted(user):
    return user.state.fit.mean(user.state.fit.features.design(YEARS[:, None]))


def test_the_maximum_likelihood_precision_can_be_typed_in_as_beta(user, years):
    (shown,) = [text for name, text in statistics(user).items() if "β" in name]
    line = fitted(user)
    user.choose("method", "Bayesian")
    assert user.state.fit.beta == pytest.approx(value(shown), rel=0.3)
    user.given(choices.set_model, beta=value(shown))
    assert fitted(user) == pytest.approx(line, rel=0.01)


def test_mapped_symbols_are_defined(user, years):
    (footnote,) = [text for text in texts(user) if text.startswith("† Frame units: ")]
    u, v = (line.partition("=")[2] for line in footnote.split(", "))
    y = user.scene.points.y
    assert value(u, x=YEARS[[0, -1]]) == pytest.approx([-1, 1])
    assert value(v, t=np.array([y.min(), y.max()])) == pytest.approx([-1, 1], abs=1e-5)
    user.given(choices.set_model, textbook=True)
    assert not any("Frame units" in text for text in texts(user))
