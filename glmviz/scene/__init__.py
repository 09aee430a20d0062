"""The scene: one immutable value that holds everything needed to draw the picture."""

from glmviz.scene.points import Points
from glmviz.scene.scene import Axis, Names, Scene, Source

__all__ = ["Axis", "Names", "Points", "Scene", "Source"]
