"""Changes to which views are open, and which has the stage: each takes a scene and gives one."""

from glmviz.scene.scene import Scene


def set_open(scene: Scene, name: str, is_open: bool) -> Scene:
    """Open or close a view. One that is opened comes last, and is the last to lack room."""
    others = tuple(other for other in scene.look.views if other != name)
    scene = scene.looking(views=others + (name,) * is_open)
    if not scene.staged_view or (is_open and scene.is_canvas_hidden and name != scene.look.stage):
        return scene.looking(stage=scene.staged_view, hides_canvas=False)
    return scene


def give_stage(scene: Scene, name: str) -> Scene:
    """Show an open view large, with the canvas beside it. An empty name gives it the stage back."""
    return scene.looking(stage=name, hides_canvas=scene.is_canvas_hidden and bool(name))


def pass_stage_on(scene: Scene) -> Scene:
    """Give the stage to each open view in turn, the newest first, and then to the canvas."""
    turns = ["", *reversed(dict.fromkeys(scene.look.views)), ""]
    return give_stage(scene, turns[turns.index(scene.staged_view) + 1])
