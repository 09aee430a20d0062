"""In Korean, no view and no part of the canvas has an English word left, or clips its text."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from glmviz.analysis.snapshot import solve
from glmviz.plots import notes
from glmviz.plots.drawing import RenderState
from glmviz.plots.header import Banner, Header
from glmviz.plots.layers import LAYERS
from glmviz.plots.point_styles import point_styles
from glmviz.plots.readout import Readout
from glmviz.plots.theme import THEMES
from glmviz.plots.update_rule import FittedLine, UpdateRule
from glmviz.plots.viewport import axis_titles
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import choices
from glmviz.text import spoken
from glmviz.text.translation import set_language
from glmviz.ui.painting.blocks import lay_out
from tests.scene.many import KINDS_OF_SCENE, houses, scene_of
from tests.ui.text_boxes import text_faults
from tests.ui.views.test_sizes import OPTIONS, SCENES, drawn, painted

CASES = SCENES | {name: scene_of(**KINDS_OF_SCENE[name]) for name in ("exposure", "trials")}
CASES["pinned"] = choices.set_model(choices.pin(SCENES["lasso"]), method="bayes")
del CASES["large"], CASES["ten classes"]  # their names are English
VIEW_CASES = "linear 1 bayes", "lasso", "softmax 2", "perceptron 2", "exposure", "empty"
SIZES = (1050, 600), (340, 190)

MATHS = {"ln", "exp", "log", "max", "sin", "cos", "sign", "softmax", "sigmoid"}
NAMES = {"Shift", "Home", "east", "north", "west", *(column.name for column in houses().columns)}


def english_in(texts):
    """The texts that have an English word, other than a function's or a user's name."""
    found = {spoken(text) for text in texts if "…" not in text}  # a user's name may be cut short
    return sorted(t for t in found if set(re.findall("[A-Za-z][a-z]{2,}", t)) - MATHS - NAMES)


def texts_of_options(options):
    settings = [option.setting for option in options]
    return [text for s in settings for text in (s.label, s.help, *(s.choices or {}).values())]


def texts_of_marks(marks):
    return [text for mark in marks for text in (mark.label, mark.detail, mark.hint)]


def texts_of_charts(blocks):
    """With the labels that may find no room, and the names of the drags."""
    texts = []
    for block, _ in lay_out(blocks, THEMES["light"], QRectF(0, 0, *SIZES[0])):
        if hasattr(block, "drag"):
            texts += [*texts_of_marks(block.marks), block.drag.name if block.drag else ""]
    return texts


def state_of(scene):
    return RenderState(solve(scene), scene, scene.view)


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_is_in_korean_and_whole(qapp, korean, name):
    view, texts, faults = view_called(name), [VIEWS[name].title], []
    for case in VIEW_CASES:
        for options in [{}, *OPTIONS.get(name, [])]:
            scene = CASES[case].looking(options=options)
            state, (blocks, *words) = state_of(scene), drawn(name, scene)
            if need := view.need(state):
                words += [offer.label for offer in need.offers]
            else:
                words += [view.title(state), *(offer.label for offer in view.offers(state))]
                words += texts_of_options(view.options(state))
            texts += words + texts_of_charts(blocks)
            for size in SIZES:
                boxes = painted(blocks, *size, 1)[0]
                texts += [box.text for box in boxes]
                faults += text_faults(boxes, QRectF(0, 0, *size))
    assert english_in(texts) == [] and faults == []


@np.errstate(all="ignore")
def parts_of(drawing, state):
    job = drawing.request(state)
    return drawing.draw(state, job and job())


@pytest.mark.parametrize("case", CASES)
def test_the_canvas_is_in_korean(qapp, korean, case):
    plain = state_of(CASES[case])
    options = [each for layer in LAYERS if layer.applies(plain) for each in layer.options(plain)]
    switches = {each.key: True for each in options if each.setting.holds is bool}
    scene = plain.scene.looking(options=switches | {"rule-in-symbols": True}, probe=(0.1, 0.1))
    state = state_of(scene)
    note = notes.note(state.snapshot, state.viewport)
    texts = [note.text, note.hint, notes.description(state), notes.reading_at(state, (0.1, 0.1))]
    texts += [*axis_titles(scene), *texts_of_options(options)]
    texts += texts_of_marks(point_styles(scene, state.snapshot, [])[1])
    for layer in LAYERS:
        texts += texts_of_marks(parts_of(layer, state)) if layer.applies(state) else []
    for drawing in (Header(), Readout(), UpdateRule()):
        blocks = parts_of(drawing, state) if drawing.applies(state) else []
        texts += [box.text for box in painted(blocks, 1050, 2000, 1)[0]]
        for block in blocks:  # only one of their versions is painted
            texts += [*block.titles, *block.lines] if isinstance(block, Banner) else []
            texts += block.versions if isinstance(block, FittedLine) else []
    assert english_in(texts) == []


@pytest.mark.parametrize("name", ["basis", "bias-variance", "family", "projection"])
def test_a_kept_picture_follows_a_change_of_language(qapp, english, name):
    scene = SCENES["linear 1"].looking(options={"basis-show": "three"})

    def words():
        return english_in(box.text for box in painted(drawn(name, scene)[0], *SIZES[0], 1)[0])

    assert words()
    set_language("ko")
    assert words() == []
