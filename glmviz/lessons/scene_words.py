"""The words in a scene: its axes' names and units, its classes and levels, and its labels."""

from collections.abc import Callable

from glmviz.scene import Column, Scene
from glmviz.scene.annotations import Annotation, TextLabel
from glmviz.scene.scene import Axis

Reword = Callable[[str], str]


def reworded(scene: Scene, reword: Reword) -> Scene:
    """The scene with `reword(text)` for each of its texts. No number in it changes."""

    def each(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(reword, texts))

    def axis(old: Axis) -> Axis:
        return old.replace(name=reword(old.name), unit=reword(old.unit), levels=each(old.levels))

    def column(old: Column) -> Column:
        return old.replace(axis=axis(old.axis))

    def drawing(old: Annotation) -> Annotation:
        return old.replace(text=reword(old.text)) if isinstance(old, TextLabel) else old

    names, weighting = scene.names, scene.weighting
    return scene.replace(
        names=names.replace(
            horizontal=axis(names.horizontal),
            vertical=axis(names.vertical),
            classes=each(names.classes),
            levels=each(names.levels),
        ),
        others=tuple(map(column, scene.others)),
        response=column(scene.response),
        weighting=weighting and weighting.replace(name=reword(weighting.name)),
        annotations=tuple(map(drawing, scene.annotations)),
    )


def texts_of(scene: Scene) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    reworded(scene, note)
    return found


def glossary(source: Scene, target: Scene) -> dict[str, str]:
    """For each text of `source`, the same in `target`, which is a translation of it."""
    return dict(zip(texts_of(source), texts_of(target), strict=True))


def carried(scene: Scene, source: Scene, target: Scene) -> Scene:
    """`scene`, which was made from `source`, in the words of `target`, a translation of that."""
    if source is target:
        return scene
    words = glossary(source, target)
    return reworded(scene, lambda text: words.get(text, text))
