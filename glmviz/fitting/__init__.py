"""A model's settings, and its fit to data: warm starts, caches and degenerate cases.

Start at `solver.fit`. The formulae that it calls are in `glmviz.models`.
"""

from glmviz.fitting.data import Data, Frame, InputNames, Rect
from glmviz.fitting.fit import Fit
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem
from glmviz.fitting.reasons import Reason
from glmviz.fitting.registry import KINDS
from glmviz.fitting.setting import Setting

__all__ = [
    "KINDS",
    "Data",
    "Fit",
    "Frame",
    "InputNames",
    "Model",
    "Problem",
    "Reason",
    "Rect",
    "Setting",
]
