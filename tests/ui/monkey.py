"""A seeded monkey at the real window: random gestures, settings, views, play, undo and files."""

import random
from collections import deque

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.files import scene_file
from glmviz.files.importing import GALLERY
from glmviz.lessons import figures
from glmviz.plots.blocks import Paragraph, Table
from glmviz.plots.chart import Chart
from glmviz.plots.drawn_points import positions
from glmviz.plots.views import VIEWS
from glmviz.scene.comparison import SERIES
from glmviz.scene.generators import GENERATORS
from glmviz.ui.lessons.hand_in import HandInDialog
from glmviz.ui.panels.inputs_section import InputRow
from glmviz.ui.widgets.buttons import IconButton
from glmviz.ui.widgets.choosers import Chooser
from glmviz.ui.widgets.controls import Choice, Control, Slider, Switch
from tests.scene.many import KINDS_OF_SCENE, scene_of
from tests.ui.editor.monkey import EditorMonkey
from tests.ui.screen import assert_screen_is_true
from tests.ui.user import LEFT, MIDDLE, RIGHT, send_mouse

KEYS = [
    *"PPPPPBESDAXH1112234T[]FRNKLMO+-CVVWI",
    *["Shift+C", "Shift+C", "Shift+V", "Shift+E", "Shift+B", "<", ">", ","],
    *["Left", "Right", "Up", "Down", "Shift+Right", "Alt+Up", "Ctrl+Left", "Return", "Esc"],
    *["Space", "Home", "End", "Del", "Ctrl+A", "Shift+F", "Shift+K", "Ctrl+Backspace", "0"],
    *["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "PgDown", "PgUp"],
]
TYPED = ["0", "1", "2", "3", "8", "20", "0.5", "1e-9", "1e9", "1e-30", "-1", "x", "1.01"]
GROUPS = {
    "curve": "Generate a curve",
    "surface": "Generate a surface",
    "classes": "Generate classes",
}
COPIES = (
    *["Copy picture"] * 3,
    "Copy equation as LaTeX",
    "Copy table of weights",
    "Copy NumPy script",
)
MAX_POINTS = 600  # past this it clears the canvas, to keep the pace up


class Monkey:
    def __init__(self, user, seed, folder):
        self.user, self.window, self.folder = user, user.window, folder
        self.random = random.Random(seed)
        self.log = deque(maxlen=12)
        self.first = user.scene
        self.editor = EditorMonkey(self)
        # On a real screen, the pointer would light up whichever button came under it.
        QCursor.setPos(self.window.screen().geometry().bottomRight())

    def act(self, is_editing=False):
        """With `is_editing`, most actions are in the lesson editor."""
        weights = {
            self.gesture: 26,
            self.half_a_gesture: 6,
            self.hover: 5,
            self.key: 22,
            self.setting: 18,
            self.model: 5,
            self.wheel: 2,
            self.view: 5,
            self.in_a_view: 6,
            self.view_option: 8,
            self.compare: 1.5,
            self.in_a_panel: 3,
            self.on_a_card: 2,
            self.notation: 0.5,
            self.data: 3,
            self.table: 2,
            self.an_input: 7,
            self.offer: 1,
            self.lesson: 0.5,
            self.editor.act: 250 if is_editing else 40 if self.editor.is_open else 0.5,
            self.editor.close: 1.5 if self.editor.is_open else 0,
            self.homework: 8 * bool(self.window.lessons.lesson),
            self.figure: 1,
            self.save_and_open: 0.3,
            self.copy: 2,
            self.resize: 2,
            self.present: 1,
            self.theme: 0.3,
        }
        action = self.random.choices(list(weights), list(weights.values()))[0]
        self.window.canvas.setFocus()
        self.log.append((action.__name__, action()))
        if len(self.user.scene.points) > MAX_POINTS:
            self.user.key("Ctrl+Backspace")
        QApplication.processEvents()

    def spot(self, widget):
        return QPointF(
            self.random.uniform(-0.05, 1.05) * widget.width(),
            self.random.uniform(-0.05, 1.05) * widget.height(),
        )

    def canvas_spot(self):
        points, canvas = self.user.scene.points, self.user.canvas
        if len(points) and self.random.random() < 0.4:
            row = self.random.randrange(len(points))
            return canvas.data_transform.to_pixel(points.x[row], points.y[row])
        return self.spot(canvas)

    def gesture(self):
        path = [self.canvas_spot() for _ in range(self.random.choice([1, 1, 1, 2, 3]))]
        button = self.random.choice([LEFT] * 8 + [RIGHT, RIGHT, MIDDLE])
        self.user.drag_on(self.user.canvas.viewport(), path, button)

    def half_a_gesture(self):
        """A press, a move or a release alone, so that anything can fall inside a drag."""
        kinds = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease
        kind = self.random.choice(kinds)
        send_mouse(self.user.canvas.viewport(), kind, self.canvas_spot(), LEFT, LEFT)

    def hover(self):
        send_mouse(self.user.canvas.viewport(), QEvent.Type.MouseMove, self.canvas_spot())

    def key(self):
        self.user.key(key := self.random.choice(KEYS))
        return key

    def wheel(self):
        notches = self.random.choice([-20, -3, -1, 1, 3, 20])
        self.user.wheel(*self.user.canvas.data_transform.to_data(self.canvas_spot()), notches)
        return notches

    def setting(self):
        self.window.settle()  # or a late result could hide the control that is picked
        return self.change_any(self.window)

    def change_any(self, parent):
        controls = [each for each in parent.findChildren(Control) if each.isVisible()]
        if not controls:
            return None
        control = self.random.choice(controls)
        if isinstance(control, Switch):
            self.user.push(control.box)
        elif isinstance(control, Choice):
            self.step_through(control.box)
        elif isinstance(control, Slider):
            self.slide(control)
        return control.setting.label, self.user.scene.model

    def step_through(self, box):
        if isinstance(box, Chooser):
            self.push_any(box.buttons.values())
            return
        for _ in range(self.random.randint(1, 4)):
            QTest.keyClick(box, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def slide(self, control):
        chance = self.random.random()
        if control.setting.limits[1] == 1_000_000:  # so many points or steps would only be slow
            self.user.type_into(control.box, str(self.random.randint(1, 150)))
        elif chance < 0.2 and control.auto:
            self.user.push(control.auto)
        elif chance < 0.4:
            self.user.type_into(control.box, self.random.choice(TYPED))
        else:
            self.user.drag_on(control.slider, [self.spot(control.slider) for _ in range(2)])

    def model(self):
        choice = self.window.inspector.controls["kind"]
        self.step_through(choice.task if self.random.random() < 0.4 else choice.box)
        return self.user.scene.model

    def view(self):
        open_views = [name for name in self.user.scene.look.views if name in VIEWS]
        name = self.random.choice(open_views if len(open_views) > 2 else list(VIEWS))
        self.user.key(self.window.views.actions[name].shortcut().toString())
        return name

    def in_a_view(self):
        for card in self.window.views.cards.values():
            if card.isVisible():
                send_mouse(card.block_widget, QEvent.Type.MouseMove, self.spot(card.block_widget))
                self.user.drag_on(
                    card.block_widget, [self.spot(card.block_widget) for _ in range(2)]
                )

    def view_option(self):
        """Give a view what it needs, or else change one of its options, unfolding them first."""
        self.window.settle()
        if not (cards := [card for card in self.window.views.cards.values() if card.isVisible()]):
            return self.view()
        card = self.random.choice(cards)
        if self.user.state and card.view.need(self.user.state):
            return self.push_any(card.buttons)
        if card.controls.isHidden():
            self.push_any([card.unfold])
        return card.name, self.change_any(card.options)

    def offer(self):
        self.window.settle()
        buttons = [b for card in self.window.views.cards.values() for b in card.buttons]
        if self.user.scene.points:
            buttons.append(self.user.canvas.note.button)
        self.push_any(buttons)

    def push_any(self, buttons):
        if buttons := [button for button in buttons if button.isVisible() and button.isEnabled()]:
            self.user.push(self.random.choice(buttons))

    def compare(self):
        series = self.random.choice([s for s in SERIES if s.applies(self.user.scene)])
        self.user.menu("Model", "Panels", series.label)
        return series.label

    def in_a_panel(self):
        for canvas in self.window.stage.canvases[-1:]:
            self.user.drag_on(canvas.viewport(), [self.spot(canvas) for _ in range(2)])

    def on_a_card(self):
        self.window.settle()
        stage = self.window.stage
        cards = [button for card in stage.shown for button in card.icons.findChildren(IconButton)]
        self.push_any([*cards, *stage.tab_row.tabs.values()])

    def notation(self):
        self.user.document.set_look(notation=self.random.choice(["cs229", "prml"]))

    def data(self):
        paths = [("Real data", entry.title) for entry in GALLERY.values()]
        paths += [("Hold out test points", "Hold out 30%")] * 5
        for generator in GENERATORS.values():
            paths += [(GROUPS[generator.makes], generator.label)] * 2
        self.user.menu("Data", *(path := self.random.choice(paths)))
        return path

    def table(self):
        """Many inputs, with a category, and each kind of response and of row weight."""
        name = self.random.choice(list(KINDS_OF_SCENE))
        self.user.document.replace(scene_of(**KINDS_OF_SCENE[name]), name)
        return name

    def an_input(self):
        """Move the slice, change the canvas's form, or pick from an input's menu."""
        self.window.settle()
        section, chance = self.window.inspector.inputs, self.random.random()
        if not (rows := [row for row in section.findChildren(InputRow) if row.isVisible()]):
            return None
        row = self.random.choice(rows)
        if chance < 0.15:
            return self.step_through(section.form)
        if chance < 0.5 and row.levels.isVisible():
            return self.step_through(row.levels)
        if chance < 0.5 and row.slider.isVisible():
            return self.user.drag_on(row.slider, [self.spot(row.slider) for _ in range(2)])
        button = section.add if chance > 0.9 and section.add.isVisible() else row.name
        button.menu().aboutToShow.emit()  # which fills it
        texts = [action.text() for action in button.menu().actions()]
        if texts := [text for text in texts if text and "Rename" not in text]:
            self.user.pick_from(button, text := self.random.choice(texts).replace("&&", "&"))
            return text
        return None

    def lesson(self):
        if self.user.document.is_temporary:
            self.user.document.end_temporary()
            return None
        self.window.lessons.open(name := self.random.choice(lessons.catalogue()).name)
        return name

    def homework(self):
        """Answer, act on a challenge, go to another page, or look at Hand in or Start again."""
        window, chance = self.window, self.random.random()
        window.settle()
        caption, footer, course = window.caption, window.footer, window.lessons
        if chance < 0.3:
            return course.show_page(self.random.randrange(len(course.lesson.pages)))
        if chance < 0.4:
            course.actions[name := self.random.choice(["hand in", "start again"])].trigger()
            for box in window.findChildren(QMessageBox):
                if discard := box.button(QMessageBox.StandardButton.Discard):
                    discard.click()
            for dialog in window.findChildren(HandInDialog):
                dialog.reject()
            window.activateWindow()
            return name
        response = caption.response
        if response.box.isVisible():
            return self.user.type_into(response.box, self.random.choice(TYPED))
        buttons = (
            *response.choices,
            response.clear,
            caption.challenge_button,
            footer.offers["go on"],
        )
        return self.push_any([*buttons, *footer.commands.buttons.values()])

    def figure(self):
        entry = self.random.choice(figures.catalogue())
        self.window.lessons.open(entry.path)
        return entry.name

    def copy(self):
        """Export whatever is shown, to the clipboard."""
        self.window.player.pause()
        name = self.random.choice(COPIES)
        for action in self.window.actions():
            if action.data() == name:
                action.trigger()
        self.window.settle()
        return name

    def save_and_open(self):
        self.check_undo()
        self.window.player.pause()
        scene, path = self.user.scene, self.folder / "monkey.glmviz"
        self.window.save(path)
        assert scene_file.load(path) == scene
        self.window.opener.open_now(path)
        assert self.user.scene == scene
        self.first = scene

    def resize(self):
        self.window.resize(self.random.randint(960, 1700), self.random.randint(540, 1000))

    def present(self):
        self.user.key("F5")

    def theme(self):
        self.user.menu("View", "Theme", self.random.choice(["Light", "Dark"]))

    def check_undo(self):
        """Undoing everything gives the first scene, and redoing it the last."""
        document = self.user.document
        self.editor.close()
        document.end_temporary()
        document.finish_gesture()
        last, entries = document.scene, len(document.undos)
        document.blockSignals(True)  # the scenes between need not be fitted
        for _ in range(entries):
            document.undo()
        assert document.scene.has_content_of(self.first)
        for _ in range(entries):
            document.redo()
        document.blockSignals(False)
        document.set_scene(document.scene)
        assert document.scene.has_content_of(last)

    def check_at_rest(self):
        """What is shown is what a cold computation of the scene gives."""
        self.window.player.pause()
        state, scene = self.user.state, self.user.scene
        assert state.scene == scene
        np.testing.assert_equal(self.user.canvas.plot_area.points[:2], positions(scene, state.fit))
        with np.errstate(all="ignore"):
            warm, cold = state.snapshot.best.fit, solve(scene).best.fit
            assert warm.status == cold.status
            if len(cold.data) and cold.status != "not_converged":
                shown, expected = _at_the_points(warm), _at_the_points(cold)
                np.testing.assert_allclose(
                    shown, expected, atol=1e-4 * (1 + np.abs(expected).max())
                )
            for layer, marks in self.user.canvas._marks.items():
                _assert_same_marks(marks, _drawn_afresh(layer, state))

    def check_screen(self):
        self.window.player.pause()
        state = self.user.state
        with np.errstate(all="ignore"):
            warm, cold = state.snapshot.best.fit, solve(state.scene).best.fit
        # Nearly collinear bases give one curve from weights that differ in the digits shown.
        is_same = np.allclose(warm.weights, cold.weights, rtol=0, atol=1e-7, equal_nan=True)
        assert_screen_is_true(self.window, ignored=() if is_same else ("header",))

    def check_views(self):
        """Each view in sight shows what working it out again gives."""
        self.window.player.pause()
        state = self.user.state
        for card in self.window.views.cards.values():
            if card.block_widget.blocks and not card.view.need(state):
                with np.errstate(all="ignore"):
                    shown = _flattened(card.block_widget.blocks, card.block_widget)
                    expected = _flattened(_drawn_afresh(card.view, state), card.block_widget)
                assert [type(block) for block in shown] == [type(block) for block in expected]
                for one, other in zip(shown, expected, strict=True):
                    if isinstance(one, Chart):
                        _assert_same_marks(one.marks, other.marks)
                    elif isinstance(one, Paragraph | Table):
                        assert one == other


def _flattened(blocks, block_widget):
    return [block for block, _ in block_widget.laid_out()]


def _at_the_points(fit):
    design = fit.features.design(fit.data.X)
    if fit.model.is_classifier:
        return fit.probabilities(design) if fit.model.has_likelihood else fit.classes(design)
    return (
        fit.problem.scale.normalise(fit.mean(design))
        if fit.covariance_factor is None
        else fit.scores(fit.data.X)
    )


def _drawn_afresh(drawing, state):
    if not drawing.applies(state):
        return []
    job = drawing.request(state)
    return drawing.draw(state, job and job())


def _assert_same_marks(shown, expected):
    assert [type(mark) for mark in shown] == [type(mark) for mark in expected]
    for one, other in zip(shown, expected, strict=True):
        np.testing.assert_equal(vars(one), vars(other))
