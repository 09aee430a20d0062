"""Brings a lesson that was written in an earlier format up to date."""

from glmviz.lessons.lesson import VIEW_OPTIONS, Lesson, Setup


def from_format_1(lesson: Lesson) -> Lesson:
    """The lesson in format 2.

    It acts on the finished setups, since a step inherits its controls and its views separately.
    """
    steps = [
        step._replace(setup=_from_format_1(step.setup), revealed=_from_format_1(step.revealed))
        for step in lesson.steps
    ]
    return lesson._replace(steps=tuple(steps))


def _from_format_1(setup: Setup) -> Setup:
    """The control `figures` becomes `statistics`, and `weights` the `coefficients` view."""
    scene, views = setup.scene, setup.scene.look.views
    if "weights" in setup.controls and "coefficients" not in views:
        scene = scene.looking(views=(*views, "coefficients"))
    names = ["statistics" if name == "figures" else name for name in setup.controls]
    if views:  # whose options were always shown
        names.append(VIEW_OPTIONS)
    return setup._replace(scene=scene, controls=tuple(name for name in names if name != "weights"))
