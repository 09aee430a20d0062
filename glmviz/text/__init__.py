"""Numbers, counts and symbols as text."""

from glmviz.text.formatting import counted, listed, quoted
from glmviz.text.notation import Notation
from glmviz.text.numbers import number

__all__ = ["Notation", "counted", "listed", "number", "quoted"]
