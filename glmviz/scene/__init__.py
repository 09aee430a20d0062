"""The scene: one immutable value that holds everything needed to draw the picture."""

from glmviz.scene.points import Points
from glmviz.scene.scene import Axis, Column, Names, Scene, Source, Weighting
from glmviz.scene.slice import Slice

__all__ = ["Axis", "Column", "Names", "Points", "Scene", "Slice", "Source", "Weighting"]
