"""What the monkey does in the lesson editor."""

from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from glmviz.lessons import draft_file, reader, writer
from glmviz.lessons.draft_file import Origin
from glmviz.ui.editor.fields import TextField
from glmviz.ui.editor.mistakes import written_lesson
from tests.ui.editor.teacher import Teacher

TYPED = ["word ", "$x^2$", "$", "**", "*a*", "\n- ", "\t", "0.5", "-3", "1e999", r"$\frac{$", "'''"]
PASTED = ["\x07\t\r\n", "😀 θ", "long " * 300, "<b>&", "\\"]
FIELD_KEYS = "Ctrl+B", "Ctrl+I", "Ctrl+Z", "Ctrl+Shift+Z", "Backspace", "Ctrl+A", "Shift+Left"
TILE_KEYS = "Left", "Right", "Ctrl+Left", "Ctrl+End", "Del", "Home"


class EditorMonkey(Teacher):
    def __init__(self, monkey):
        super().__init__(monkey.user)
        self.monkey, self.random = monkey, monkey.random

    @property
    def is_open(self):
        return "editor" in vars(self.window.editor_menu) and self.editor.lesson.is_open

    def act(self):
        if not (self.is_open and self.editor.lesson.is_shown) or self.window.presenting.is_on:
            return self.add()
        actions = [self.write] * 5 + [self.push] * 6 + [self.in_the_strip] * 2 + [self.in_a_list]
        action = self.random.choice([*actions, self.add, self.check_files])
        self.window.settle()
        return action.__name__, action()

    def _any(self, kind, *parts):
        found = [each for part in parts for each in part.findChildren(kind)]
        found = [each for each in found if each.isVisible() and each.isEnabled()]
        return self.random.choice(found) if found else None

    def write(self):
        if field := self._any(TextField, self.form):
            self.click(field)
            if self.random.random() < 0.1:
                self.paste(self.random.choice(PASTED))
            else:
                self.type(self.random.choice(TYPED))
            if field.hasFocus():
                self.user.key(self.random.choice(FIELD_KEYS))

    def push(self):
        form = self.form
        button = self._any(QAbstractButton, form, self.editor.bar, self.editor.duplicate.parent())
        if button not in (None, form.save, form.leave, form.more):  # which would ask something
            self.click(button)
        return button and button.accessibleName()

    def in_a_list(self):
        if box := self._any(QComboBox, self.form):
            self.monkey.step_through(box)

    def in_the_strip(self):
        number, place = (self.random.randrange(len(self.draft.steps)) for _ in range(2))
        self.drag_step(number, place)
        self.select(number)
        self.user.key(self.random.choice(TILE_KEYS))

    def check_files(self):
        """The autosaved copy holds it all, and the lesson can be saved whatever its mistakes."""
        self.window.player.pause()
        draft, folder = self.editor.lesson.commit(), self.monkey.folder
        assert draft.scene == self.user.scene
        draft_file.save(draft, Origin(), folder / "monkey.draft")
        assert draft_file.load(folder / "monkey.draft")[0].content == draft.content
        writer.save(written := written_lesson(draft), folder / "monkey.toml")
        steps = reader.read_editable(folder / "monkey.toml").steps
        assert [(s.texts, s.setup.scene) for s in steps] == [
            (s.texts, s.setup.scene) for s in written.steps
        ]

    def close(self):
        """Check that all can be undone and redone, and discard the lesson."""
        if not self.is_open:
            return
        if self.window.lessons.lesson:
            self.window.lessons.leave()
        self.window.player.pause()
        lesson = self.editor.lesson
        last, count = lesson.commit(), min(len(lesson.undos), 10)
        for move in (lesson.undo, lesson.redo):
            for _ in range(count):
                move()
        assert lesson.draft.content == last.content
        self.editor.file.start(None, Origin(), is_saved=True)
        QApplication.processEvents()
