import re

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider

from glmviz.fitting.model import METHODS
from glmviz.models.bases import BASES
from glmviz.scene import choices, edits
from glmviz.ui.panels.settings_panel import SETTINGS
from glmviz.ui.welcome import HintCard
from tests.ui.user import LEFT, MODELS, send_mouse


def shown_controls(user):
    user.window.settle()
    return [name for name in SETTINGS if not user.window.inspector.controls[name].isHidden()]


def test_only_the_settings_that_apply_are_shown(user):
    always = ["kind", "basis"]
    assert shown_controls(user) == [
        *always,
        "centres",
        "width",
        "method",
        "alpha",
        "beta",
        "textbook",
    ]
    user.choose("basis", "Polynomial")
    user.choose("method", "Lq penalty")
    assert shown_controls(user) == [*always, "degree", "method", "lam", "q", "textbook"]
    user.choose("kind", "Perceptron")
    assert shown_controls(user) == [*always, "degree", "through_origin", "textbook"]


def test_a_slider_refits_on_every_move_on_a_log_scale_and_is_one_undo(user):
    user.generate("sine")
    user.given(choices.set_model, alpha=4)
    slider, seen = user.window.inspector.controls["alpha"].slider, []
    along = [QPointF(slider.width() * share, 5) for share in (0.1, 0.3, 0.5, 0.7, 0.9)]
    send_mouse(slider, QEvent.Type.MouseButtonPress, along[0], LEFT, LEFT)
    for at in along:
        send_mouse(slider, QEvent.Type.MouseMove, at, held=LEFT)
        seen.append(user.state.fit.alpha)
    send_mouse(slider, QEvent.Type.MouseButtonRelease, along[-1], LEFT)
    ratios = np.diff(np.log(seen))
    assert ratios.min() > 2 and np.ptp(ratios) < 0.3
    user.key("Ctrl+Z")
    assert user.scene.model.alpha == 4 and user.window.inspector.controls["alpha"].box.text() == "4"


def test_the_arrow_keys_move_a_slider_from_end_to_end(user):
    user.window.inspector.controls["width"].slider.setFocus()
    user.key("Home", *["Right"] * 200)
    assert user.scene.model.width == 5


@pytest.mark.parametrize("typed, value", [("2.5e-3", 0.0025), ("0,5", 0.5), ("1e6", 1e6)])
def test_a_typed_number_is_taken_exactly(user, typed, value):
    user.type_into(user.window.inspector.controls["alpha"].box, typed)
    assert user.scene.model.alpha == value and not len(user.scene.points)


@pytest.mark.parametrize("typed", ["many", "-1", "nan", "inf", " ", "2.5", "99"])
def test_a_bad_number_is_refused_in_words_and_changes_nothing(user, typed):
    box, before = user.window.inspector.controls["centres"].box, user.scene
    user.type_into(box, typed)
    assert "entres must be" in user.note and user.scene == before and box.text() == "9"


def test_auto_sets_alpha_by_the_evidence_live_and_keeps_its_value_when_switched_off(user):
    user.generate("sine")
    user.given(choices.set_model, alpha=4, beta=100)
    alpha = user.window.inspector.controls["alpha"]
    user.push(alpha.auto)
    before = user.state.fit.alpha
    user.click(0.5, 1.4)
    assert user.scene.model.alpha is None and user.state.fit.alpha != before
    chosen = user.state.fit.alpha
    assert float(alpha.box.text()) == pytest.approx(chosen, rel=0.005)
    user.push(alpha.auto)
    assert user.scene.model.alpha == chosen


def test_the_statistics_of_a_ridge_fit_by_hand(user):
    user.given(choices.set_model, basis="polynomial", degree=1, method="ridge", lam=2.0)
    user.given(edits.add, [-1.0, 0.0, 1.0], [-0.75, 0.25, 1.25])
    found = user.statistics()
    assert list(found.values())[:3] == [["0.25"], ["0.25"], ["0.5"]]
    assert (found["1"][0], found["x"][0]) == ("0.25", "0.5")


def test_standard_errors_r_squared_and_deviance_are_one_click_away(user):
    user.menu("Data", "Real data", "Stopping distances of cars")
    assert not user.blocks(user.window.inspector.block_widget)
    found = user.statistics()
    assert found["R²"] == ["0.6511"] and "Deviance" in found
    assert found["x"] == ["3.93", "0.416", "3.1", "4.77"]
    assert user.scene.look.options["more-figures"]


def test_the_statistics_show_the_lassos_exact_zeros(user):
    user.generate("sine")
    user.given(choices.set_model, method="lasso", lam=0.5)
    zeros = np.count_nonzero(user.state.fit.weights == 0)
    assert zeros > 2 and list(user.statistics().values()).count(["0"]) == zeros


@pytest.mark.parametrize("kind, inputs", MODELS)
def test_every_combination_draws_on_odd_points_and_never_says_nan(user, kind, inputs):
    user.given(choices.choose_model, kind, inputs)
    user.document.set_look(options={"residuals": True, "more-figures": True})
    clicks = [(0.2, 1.0, 0), (0.2, 1.0, 1), (-0.5, 0.0, 0), (0.9, 1.0, 1), (40.0, 3.0, 1)]
    for x, y, label in [(None, None, None), *clicks]:
        if x is not None:
            user.given(edits.add, x, y, label)
        for basis in BASES:
            for method in METHODS if user.scene.model.has_likelihood else ["ml"]:
                user.given(choices.set_model, basis=basis, method=method, degree=6)
                user.move(0.5, 0.5)
                said = [user.note, user.window.status.reading, str(user.statistics())]
                assert not re.search(r"\b(nan|inf)\b", " ".join(said), re.IGNORECASE)
                is_welcoming = any(card.isVisible() for card in user.window.findChildren(HintCard))
                assert user.note or is_welcoming or user.state.fit.status == "ok"


def test_every_control_has_an_accessible_name(user):
    user.generate("sine")
    user.key("L", "Ctrl+1")
    kinds = QAbstractButton, QComboBox, QLineEdit, QSlider
    user.window.settle()
    controls = [w for kind in kinds for w in user.window.findChildren(kind) if w.isVisible()]
    unnamed = [w for w in controls if not (w.accessibleName() or getattr(w, "text", str)())]
    assert len(controls) > 40 and not unnamed
    assert "linear regression" in user.canvas.accessibleDescription()
    assert "25 points" in user.canvas.accessibleDescription()


def test_an_automatic_setting_follows_the_fit_during_a_drag(user):
    user.generate("sine")
    user.given(choices.set_model, method="bayes", alpha=2.0, beta=None)
    controls, shown = user.window.inspector.controls, []
    user.press(0, 0.9)
    for y in (0.3, -0.7):
        user.move(0, y, held=LEFT)
        beta = user.state.fit.beta
        shown.append(float(controls["beta"].box.text()))
        assert shown[-1] == pytest.approx(beta, rel=0.01)
    assert shown[0] != shown[1] and controls["alpha"].box.text() == "2"
