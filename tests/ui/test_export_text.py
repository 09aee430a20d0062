"""Users' names stay text wherever the window shows them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from glmviz.plots.views import VIEWS
from glmviz.scene import choices
from glmviz.scene.scene import Axis, Names
from glmviz.text import spoken
from glmviz.ui.painting import formula, painter

MARK = "Zq"  # in every name, so that it can be found again however it was mangled
NAMES = [
    "<b>x</b>",
    "=1+1",
    "a_b%",
    "'); x",
    "a\nb",
    "a_{b}",
    "R&D",
    "&lt;",
    "$x$",
    "5$",
    "\\beta",
    "a}\\",
]


def as_shown(text, is_rich):
    if is_rich:
        (document := QTextDocument()).setHtml(text)
        text = document.toPlainText()
    return " ".join(text.split())


def widget_texts(window):
    """What Qt makes of each label, button and tooltip."""
    for thing in [*window.findChildren(QWidget), *window.findChildren(QAction)]:
        yield as_shown(thing.toolTip(), GuiQt.mightBeRichText(thing.toolTip()))
        if isinstance(thing, QLabel):
            is_rich = thing.textFormat() == Qt.TextFormat.RichText or (
                thing.textFormat() == Qt.TextFormat.AutoText and GuiQt.mightBeRichText(thing.text())
            )
            yield as_shown(thing.text(), is_rich)
        elif isinstance(thing, QAbstractButton | QAction):  # one & marks a shortcut key
            yield as_shown("&".join(p.replace("&", "") for p in thing.text().split("&&")), False)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("data", "kind", "inputs"),
    [("three-blobs", "softmax", 2), ("sine", "linear", 1), ("sine", "logistic", 1)],
)
def test_names_are_shown_as_they_are_written(user, monkeypatch, name, data, kind, inputs):
    name, painted, typeset = MARK + name, [], []
    lay_out, svg_of = painter.text_layout, formula.svg_of

    def spy(text, *rest):
        painted.append(as_shown(spoken(text), False))
        return lay_out(text, *rest)

    monkeypatch.setattr(painter, "text_layout", spy)
    monkeypatch.setattr(formula, "svg_of", lambda tex: typeset.append(tex) or svg_of(tex))
    user.generate(data)
    user.given(choices.choose_model, kind, inputs)
    axis = Axis(name)
    user.given(lambda scene: scene.replace(names=Names(axis, axis, (name, "B", "C"), ("no", name))))
    user.move(0.3, 0.3)
    options = {"whole-equation": True, "more-figures": True, "rule-in-symbols": True}
    for view, step in (*((view, None) for view in VIEWS), ("weights", 2)):
        user.document.set_look(views=(view,), step=step, options=options)
        user.window.settle()
        user.window.grab()

    literal = as_shown(name, False)
    assert user.canvas.plot_area.labeller.title.text.startswith(name[:5])
    assert [user.canvas.plotItem.getAxis(side).labelText for side in ("bottom", "left")] == [
        name
    ] * 2
    shown = {text for text in [*painted, *widget_texts(user.window)] if MARK in text}
    assert any(MARK in text for text in painted)
    assert inputs == 1 or any(MARK in text for text in widget_texts(user.window))
    assert not [text for text in shown if literal not in text and "…" not in text]
    assert not [tex for tex in typeset if MARK in tex]
