"""Works the lesson editor with real events, and counts the clicks."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.files.kit import pick_file
from tests.ui.user import LEFT


class Teacher:
    def __init__(self, user):
        self.user, self.window, self.clicks = user, user.window, 0

    @property
    def editor(self):
        return self.window.editor_menu.editor

    @property
    def form(self):
        return self.editor.form

    @property
    def draft(self):
        self.window.settle()
        return self.editor.lesson.draft

    @property
    def titles(self):
        return [each.step.texts["title"] for each in self.draft.steps]

    def click(self, widget):
        self.window.settle()
        assert widget.isVisible() and widget.isEnabled()
        self.clicks += 1
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        QTest.mouseClick(target, LEFT, pos=QPoint(8, target.height() // 2))
        if hasattr(widget, "viewport"):
            widget.setFocus()  # as the window system does
        self.window.settle()

    def menu(self, *path):
        self.clicks += len(path)
        self.user.menu(*path)

    def choose(self, setting, text):
        self.clicks += 1
        self.user.choose(setting, text)

    def set(self, setting, text):
        self.clicks += 1
        self.user.type_into(self.window.inspector.controls[setting].box, text)

    def type(self, text):
        """Into whatever has the keyboard. A tab is the Tab key, and a line break is Enter."""
        for letter in text:
            key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(letter, letter)
            QTest.keyClick(self.window.focusWidget(), key)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.user.key("Ctrl+V")

    def tab(self, name):
        self.click(self.form.tabs.buttons[name])

    def add(self, text=""):
        self.user.key("Ctrl+M")
        self.window.settle()
        self.type(text)

    def select(self, number):
        self.click(tile := self.editor.strip.tiles[number])
        tile.setFocus()

    def drag_step(self, number, place):
        tiles = self.editor.strip.tiles
        start, shift = QPointF(20, 20), QPointF(tiles[place].x() - tiles[number].x(), 0)
        self.user.drag_on(tiles[number], [start, start + shift])

    def save(self, path=None):
        self.click(self.form.save)
        if path:
            self.clicks += 1
            pick_file(self.window, path)
        self.window.settle()

    def make_four_steps(self):
        """A lesson with a marked question, a reveal and a challenge."""
        self.menu("Data", "Generate a curve", "Sine")
        self.choose("basis", "Polynomial")
        self.choose("method", "Least squares")
        self.set("degree", "1")
        self.menu("Lessons", "Add this scene as a step")
        self.type("A line\tIt **misses** the bend: $y = w_0 + w_1 x$.\t\tAsk who has seen a sine.")
        self.click(self.form.title)
        self.type("Too stiff, too free")

        self.set("degree", "3")
        self.click(self.editor.add)
        self.type("A cubic\tFour weights are enough.")
        self.tab("question")
        self.type("Will degree 15 do better on new points?")
        self.click(self.form.question.kind.buttons["choice"])
        self.type("Yes\nNo")
        self.click(self.form.question.ticks[1])
        self.set("degree", "15")
        self.click(self.editor.bar.for_answer)

        self.click(self.editor.add)
        self.type("Your turn")
        self.tab("challenge")
        self.click(self.form.challenge.add)
        self.type("0.4")

        self.choose("method", "Ridge")
        self.click(self.editor.add)
        self.type("Another cure\tA penalty tames the curve.\tDrag the penalty.")
