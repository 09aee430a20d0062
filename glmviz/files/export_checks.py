"""The check that a fit can be exported as an equation or a script."""

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting import Fit


def check_fitted(fit: Fit) -> None:
    if not len(fit.data) and (fit.covariance_factor is None or fit.model.has_two_inputs):
        raise InputError("there is no fit yet, for want of points.")
    if fit.model.is_classifier and fit.data.classes < 2:
        raise InputError("there is only one class, so there is nothing to predict.")
    if not np.isfinite(fit.coefficients).all():
        raise InputError("the weights have overflowed.")
