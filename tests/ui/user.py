"""Drives the window as a person does: through mouse and key events."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from glmviz.fitting.registry import FORMS, KINDS
from glmviz.plots.blocks import Table
from glmviz.scene import generators
from glmviz.text import spoken
from glmviz.ui.panels.playback_bar import LearningPopup
from glmviz.ui.widgets.choosers import Chooser
from glmviz.ui.widgets.labels import Disclosure

LEFT, RIGHT, MIDDLE = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.RightButton,
    Qt.MouseButton.MiddleButton,
)
NO_BUTTON, PLAIN = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
YEARS = np.arange(2015.0, 2025)  # the inputs of the `years` fixture
MODELS = FORMS


def send_mouse(widget, kind, at, button=NO_BUTTON, held=NO_BUTTON, keys=PLAIN):
    at = QPointF(at)
    QApplication.sendEvent(
        widget, QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, keys)
    )


def pixels(image):
    """A QImage or QPixmap as rows of (blue, green, red)."""
    image = image if isinstance(image, QImage) else image.toImage()
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    shape = image.height(), image.width(), 4
    return np.frombuffer(image.constBits(), np.uint8).reshape(shape)[..., :3].astype(int)


class User:
    def __init__(self, window):
        self.window, self.canvas, self.document = window, window.canvas, window.document

    @property
    def scene(self):
        return self.document.scene

    @property
    def state(self):
        self.window.settle()
        return self.window.context.state

    @property
    def note(self):
        self.window.settle()
        return self.canvas.plot_area.note

    @property
    def legend(self):
        self.window.settle()
        return [spoken(m.label) for m in self.canvas.plot_area.marks if m.label]

    @property
    def labels(self):
        """The rectangle of each label that stands by its mark, and not in the key, by its text."""
        self.window.settle()
        placed = self.canvas.plot_area.labels.labels.values()
        return {spoken(label.text): QRectF(*label.box) for label in placed}

    def mark(self, label):
        """The one under the points whose label starts so."""
        self.window.settle()
        return next(m for m in self.canvas.plot_area.under if spoken(m.label).startswith(label))

    def given(self, edit, *arguments, **named):
        """Set a scene up, where how it came about is not what is being tested."""
        self.document.edit(edit(self.scene, *arguments, **named), "Set up")
        self.window.settle()

    def generate(self, name):
        self.given(generators.generate, name)

    # On the canvas, in the data's units.

    def pixel(self, x, y):
        """Through pyqtgraph's own mapping, as any other program would find it."""
        self.window.settle()
        return self.canvas.plotItem.vb.mapViewToScene(QPointF(x, y))

    def press(self, x, y, button=LEFT, keys=PLAIN):
        at = self.pixel(x, y)
        send_mouse(self.canvas.viewport(), QEvent.Type.MouseButtonPress, at, button, button, keys)

    def move(self, x, y, held=NO_BUTTON):
        send_mouse(self.canvas.viewport(), QEvent.Type.MouseMove, self.pixel(x, y), held=held)

    def release(self, x, y, button=LEFT):
        send_mouse(self.canvas.viewport(), QEvent.Type.MouseButtonRelease, self.pixel(x, y), button)

    def click(self, x, y, button=LEFT):
        self.drag((x, y), button=button)

    def drag(self, *places, button=LEFT, keys=PLAIN):
        self.drag_on(self.canvas.viewport(), [self.pixel(*p) for p in places], button, keys)

    def wheel(self, x, y, notches):
        at, turn = self.pixel(x, y), QPoint(0, 120 * notches)
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(at, at, QPoint(), turn, NO_BUTTON, PLAIN, phase, False)
        QApplication.sendEvent(self.canvas.viewport(), event)

    def colour_at(self, x, y):
        """(red, green, blue) on the screen."""
        at = self.pixel(x, y).toPoint()
        return pixels(self.canvas.grab())[at.y(), at.x(), ::-1]

    # Anywhere.

    def drag_on(self, widget, path, button=LEFT, keys=PLAIN):
        send_mouse(widget, QEvent.Type.MouseButtonPress, path[0], button, button, keys)
        for at in path[1:]:
            send_mouse(widget, QEvent.Type.MouseMove, at, held=button, keys=keys)
        send_mouse(widget, QEvent.Type.MouseButtonRelease, path[-1], button, keys=keys)

    def key(self, *shortcuts):
        """Such as "Ctrl+Z", to whatever has the focus."""
        for shortcut in shortcuts:
            keys = QKeySequence(shortcut)[0]
            QTest.keyClick(self.window.focusWidget(), keys.key(), keys.keyboardModifiers())

    def move_to_small_screen(self):
        """One of 1280 × 720, which the window then fills."""
        screen = QApplication.screens()[1]
        self.window.windowHandle().setScreen(screen)
        self.window.setGeometry(screen.geometry())
        self.window.settle()

    def push(self, button):
        """A button or a box, or an action's button on the toolbar."""
        self.window.settle()
        button = self.window.toolbar.buttons.get(button, button)
        self.reveal(button)
        assert button.isVisible()
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def reveal(self, widget):
        """Open the disclosure or the pop-up that a control is in."""
        for disclosure in self.window.findChildren(Disclosure):
            if disclosure.contents.isAncestorOf(widget) and not disclosure.isChecked():
                self.push(disclosure)
        if isinstance(widget.window(), LearningPopup) and not widget.window().isVisible():
            self.push(self.window.playback_bar.settings)
        self.window.settle()

    def pick(self, box, text):
        """From a drop-down list, or from segments or tiles by the full name."""
        if isinstance(box, Chooser):
            named = {button.accessibleName(): button for button in box.buttons.values()}
            assert named[text].isEnabled(), f"{text} cannot be chosen"
            self.push(named[text])
            self.window.settle()
            return
        self.push(box)
        view, row = box.view(), box.findText(text)
        assert row >= 0, f"{text} is not offered"
        for _ in range(box.count()):
            if (at := view.currentIndex().row()) != row:
                QTest.keyClick(view, Qt.Key.Key_Down if at < row else Qt.Key.Key_Up)
        assert view.currentIndex().row() == row, f"{text} cannot be chosen"
        QTest.keyClick(view, Qt.Key.Key_Return)
        if isinstance(box.window(), LearningPopup):
            QTest.keyClick(box.window(), Qt.Key.Key_Escape)
        self.window.activateWindow()
        self.window.settle()

    def choose(self, setting, text):
        control = self.window.inspector.controls[setting]
        if setting == "kind":
            (task,) = {
                kind.task for kind in KINDS.values() if text in (kind.label, kind.curve_label)
            }
            offered = [tile.accessibleName() for tile in control.box.buttons.values()]
            if text not in offered:
                self.push(control.task.buttons[task])
                self.window.settle()
        self.pick(control.box, text)

    def statistics(self):
        """The rows of the inspector's statistics, by their spoken names. It opens them."""
        block_widget = self.window.inspector.block_widget
        if not block_widget.isVisible():
            self.push(self.window.inspector.panel.statistics)
        tables = [block for block in self.blocks(block_widget) if isinstance(block, Table)]
        found = {}
        for name, *values in (row for table in tables for row in table.rows):
            found.setdefault(spoken(name), []).extend(values)  # a term is in more than one table
        return found

    def type_into(self, box, text):
        self.push(box)
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.canvas.setFocus()

    def pick_from(self, button, text):
        """From the menu that a button opens. Returns whether it could be chosen."""
        self.window.settle()
        assert button.isVisible()
        (menu := button.menu()).popup(QPoint())
        action = next(a for a in menu.actions() if a.text().replace("&&", "&") == text)
        is_enabled = action.isEnabled()
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        menu.hide()
        self.window.activateWindow()
        self.window.settle()
        return is_enabled

    def menu(self, *path):
        """Such as menu("Data", "Generate a curve", "Sine")."""
        menu = next(m for m in self.window.commands.menus.values() if m.title() == f"&{path[0]}")
        for text in path[1:]:
            menu.popup(QPoint())
            action = next(a for a in menu.actions() if a.text().replace("&", "") == text)
            # Not action.menu(), after which PySide6 6.10 takes the submenu for deleted.
            for submenu in self.window.findChildren(QMenu):
                if submenu.menuAction() is action:
                    menu.hide()
                    menu = submenu
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        menu.hide()
        self.window.activateWindow()
        self.window.settle()

    # The linked views.

    def open_view(self, name):
        self.menu("View", self.window.views.actions[name].text())
        self.window.settle()
        return self.window.views.cards[name]

    def blocks(self, block_widget):
        """The blocks that a block widget paints, rows and columns flattened."""
        self.window.settle()
        placed = block_widget.laid_out()
        return [block for block, _ in placed]

    def drag_chart(self, block_widget, *places, chart=-1):
        """`places` are in that chart's units."""
        self.window.settle()
        transform = block_widget.charts()[chart][1]
        self.drag_on(block_widget, [transform.to_pixel(*place) for place in places])
