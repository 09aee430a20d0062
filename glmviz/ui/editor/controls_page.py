"""The page of the editor's form that chooses which controls a step shows."""

from typing import Any

from glmviz.document import RenderContext
from glmviz.lessons.draft import LessonDraft
from glmviz.lessons.lesson import VIEW_OPTIONS, slice_controls
from glmviz.lessons.setups import CONTROLS
from glmviz.plots.drawing import Drawing
from glmviz.plots.layers import LAYERS
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import Scene, settings
from glmviz.text import tr, tr_noop
from glmviz.ui.editor.fields import Remark
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.editor.pages import FormPage, group
from glmviz.ui.editor.tick_boxes import TickBoxes, toggled
from glmviz.ui.widgets.labels import Heading

HEADER = {
    "formula": tr_noop("Formula"),
    "equation": tr_noop("Equation with its numbers"),
    "statistics": tr_noop("Statistics"),
}
MAX_DEFAULT = 2  # of the settings that a new step shows


def _subject(scene: Scene) -> object:
    return scene.model.kind, scene.source and scene.source.name, scene.names


def default_controls(scene: Scene, before: Scene | None) -> tuple[str, ...]:
    """The equation, the statistics, and a slider for what has changed since the step before."""
    if before is None or _subject(before) != _subject(scene):  # then any difference is by chance
        before = scene
    old, new = settings.in_use(before), settings.in_use(scene)
    old = dict.fromkeys(scene.model.settings_in_use()) | old  # so a new method's setting counts
    sliders = [
        name
        for name, field in CONTROLS.items()
        if field in new and settings.SETTINGS[field].holds in (int, float)
        if new[field] != old.get(field, new[field])
    ]
    sliders += [
        slice_controls(scene, number)[1]
        for number in scene.hidden
        if scene.look.slice.get(number) != before.look.slice.get(number)
    ]
    return "equation", "statistics", *sliders[:MAX_DEFAULT]


class ControlsPage(FormPage):
    def __init__(self, lesson: LessonDocument, context: RenderContext) -> None:
        super().__init__(lesson)
        self._context = context
        titles = tr("Above the canvas"), tr("Settings"), tr("Switches"), tr("Inputs off the axes")
        self.groups = [TickBoxes() for _ in titles]
        self._sections = [group(Heading(t), b) for t, b in zip(titles, self.groups, strict=True)]
        for boxes in self.groups:
            boxes.ticked.connect(self._tick)
        hint = tr("Students see only what you tick. About three controls fit under the text.")
        self.granted = Remark(tr("They also get the controls that the challenge lets them change."))
        self.lay_out(group(Remark(hint), self.granted), *self._sections)
        context.scheduler.busy_changed.connect(self._follow_fit)

    def _follow_fit(self, is_busy: bool) -> None:
        if not is_busy and self.isVisible() and not self._context.document.gesture:
            self.show_draft(self.lesson.draft)

    def _tick(self, name: str, is_on: bool) -> None:
        self.edit(
            lambda d: d.with_controls(toggled(d.setup.controls, name, is_on)), tr_noop("Controls")
        )

    def _switches(self, scene: Scene, chosen: tuple[str, ...]) -> dict[str, str]:
        """The canvas's options; and a view's own, where the lesson names it alone."""
        found, views = {}, [view_called(name) for name in scene.look.views if name in VIEWS]
        if state := self._context.state:
            drawings: list[Drawing[Any]] = [*LAYERS, *views]
            for drawing in drawings:
                for option in drawing.options(state) if drawing.applies(state) else ():
                    if drawing in LAYERS or option.key in chosen:
                        found[option.key] = option.setting.label
        return found | ({VIEW_OPTIONS: tr("The views' options")} if views else {})

    def show_draft(self, draft: LessonDraft) -> None:
        scene, chosen = draft.setup.scene, draft.setup.controls
        self.granted.setVisible(bool(draft.step.goals))
        in_use = settings.in_use(scene)
        own = {
            name: settings.SETTINGS[field].label
            for name, field in CONTROLS.items()
            if field in in_use or name in chosen
        }
        inputs = {slice_controls(scene, n)[0]: tr("All of them") for n in scene.hidden}
        inputs |= {slice_controls(scene, n)[1]: scene.input_names[n] for n in scene.hidden}
        header = {name: tr(label) for name, label in HEADER.items()}
        offered = header, own, self._switches(scene, chosen), inputs
        for section, boxes, labels in zip(self._sections, self.groups, offered, strict=True):
            boxes.show_names(labels, chosen)
            section.setVisible(bool(labels))
