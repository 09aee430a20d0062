"""See linear models think. `fit` fits arrays; `show` opens the window on them."""

from glmviz.api import fit, show
from glmviz.errors import InputError

__all__ = ["InputError", "fit", "show"]
