"""The notation switch governs all that the window paints."""

import re

import pytest

from glmviz.analysis.notation.wording import distinguishing_names
from glmviz.files.latex_export import equation
from glmviz.fitting import Model
from glmviz.plots.views import VIEWS
from glmviz.scene import choices
from glmviz.text import maths, spoken
from glmviz.text.latex import parse
from glmviz.text.notation import spans
from glmviz.ui.painting import typesetting
from tests.scene.many import with_example
from tests.ui.text_boxes import recorded_text
from tests.ui.user import MODELS

# y is in both: CS229's target, and PRML's prediction.
FOREIGN = {"cs229": set("wtE"), "prml": set("θhJ")}
UNSET = re.compile(r"[θφΦηλαβσᵀ]|(?<![\w'’-])[wthJxy](?![a-zA-Z'’])")
OPTIONS = {"whole-equation": True, "rule-in-symbols": True, "more-figures": True}


def symbols_in(atoms):
    for atom, following in zip(atoms, (*atoms[1:], None), strict=False):
        is_expectation = atom.text == "E" and following is not None and following.text == "["
        if atom.style not in ("words", "upright") and not is_expectation:
            yield atom.text
        for inner in (*atom.parts, atom.sub, atom.sup):
            yield from symbols_in(inner)


def faults_in(text, notation):
    for source, is_maths in spans(text):
        if is_maths and FOREIGN[notation] & set(symbols_in(parse(source))):
            yield f"another notation: {text}"
        elif not is_maths and UNSET.search(source):
            yield f"not typeset: {text}"


@pytest.mark.parametrize("notation", FOREIGN)
@pytest.mark.parametrize(("kind", "inputs"), MODELS)
def test_no_view_shows_a_letter_of_the_other_notation(user, monkeypatch, kind, inputs, notation):
    formulae, typeset = [], typesetting.typeset
    monkeypatch.setattr(typesetting, "typeset", lambda tex: formulae.append(tex) or typeset(tex))
    user.given(with_example, kind, inputs)
    user.document.set_look(notation=notation, options=OPTIONS)
    texts = set()
    for method, degree, step in (("ridge", 1, None), ("bayes", 2, None), ("ml", 1, 2)):
        user.given(choices.set_model, method=method, basis="polynomial", degree=degree)
        for view in VIEWS:
            user.document.set_look(views=(view,), stage=view, step=step)
            user.move(0.3, 0.3)
            user.window.settle()
            with recorded_text() as boxes:
                user.window.grab()
            texts |= {box.text for box in boxes}
        user.document.set_look(views=(), stage="")
        user.window.settle()
        with recorded_text() as boxes:
            user.window.grab()
        texts |= {box.text for box in boxes}
    texts |= set(map(maths, formulae))
    own = {"cs229": "θ", "prml": "w"}[notation]
    assert any(f"{own}ᵀ" in spoken(text) or f"{own}ₖᵀ" in spoken(text) for text in texts)
    assert not sorted({fault for text in texts for fault in faults_in(text, notation)})


def test_the_switch_changes_the_header_the_status_line_and_the_export(user):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1)
    user.move(0.3, 0.3)
    for name, prediction, target in (("CS229", "h", "y"), ("PRML", "y", "t")):
        user.pick(user.window.inspector.panel.notation, name)
        user.move(0.3, 0.31)
        assert spoken(user.window.stage.header.blocks[0].lines[0]).startswith(f"{prediction}(x) = ")
        assert f" {target} = 0.3" in spoken(user.window.status.reading)
        assert equation(user.state.snapshot).startswith(f"{prediction} = ")


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ([{"degree": 0}, {"degree": 9}], ["Degree 0", "Degree 9"]),
        ([{"method": "ridge", "lam": 1}, {"method": "ridge"}], ["λ = 1", "λ = 0.01"]),
        ([{}, {"method": "lasso"}], ["Least squares", "Lasso, λ = 0.01"]),
        ([{}, {"basis": "sigmoid"}], ["Degree 1", "9 sigmoid bases"]),
        ([{"method": "bayes"}, {"method": "bayes", "alpha": 2}], ["Automatic α", "α = 2"]),
        ([{}, {"kind": "poisson"}], ["Linear regression", "Poisson regression"]),
        ([{}, {"textbook": True}], ["Frame units", "Textbook mode"]),
    ],
)
def test_models_are_named_by_what_differs(changes, names):
    models = [Model().replace(**each) for each in changes]
    assert list(map(spoken, distinguishing_names(models))) == names
