"""Which input or level is to blame, when the points do not fix the weights."""

from dataclasses import replace

import numpy as np

from glmviz.fitting.fit import Fit, Subject
from glmviz.fitting.reasons import Reason
from glmviz.models.bases.polynomial import Polynomial
from glmviz.numerics.qr import qr_r
from glmviz.numerics.subspaces import Subspaces

Cause = tuple[Reason, Subject]


def with_cause(fit: Fit) -> Fit:
    """The fit, with a first reason that names the cause, if one is found."""
    basis, cause = fit.problem.basis, None
    if basis.inputs == 1 and not basis.terms.categories:
        return fit  # there is only one input to blame
    if fit.status == "no_maximum" and Reason.ALL_ALIKE not in fit.reasons:
        cause = _separating_level(fit)
    elif Reason.RANK_DEFICIENT in fit.reasons:
        cause = _rare_level(fit, 0) or _few_values(fit) or _collinear(fit)
    elif fit.status == "ok" and fit.model.is_unpenalised:
        cause = _rare_level(fit, 1)
    elif fit.status == "ok":
        cause = _rare_level(fit, 0)
    return replace(fit, reasons=(cause[0], *fit.reasons), subject=cause[1]) if cause else fit


def _rare_level(fit: Fit, points: int) -> Cause | None:
    """A level with no points, or with only one."""
    for number, levels in fit.problem.basis.terms.categories.items():
        counts = np.bincount(fit.data.X[:, number].astype(np.intp), minlength=levels)
        if len(rare := np.flatnonzero(counts == points)):
            reason = Reason.LONE_LEVEL if points else Reason.EMPTY_LEVEL
            return reason, Subject((number,), int(rare[0]))
    return None


def _few_values(fit: Fit) -> Cause | None:
    """A numeric input with too few different values for its functions and the constant."""
    basis = fit.problem.basis
    for number in basis.terms.numeric:
        values = len(np.unique(fit.data.X[:, number]))
        if values <= basis.count():
            reason = Reason.CONSTANT_INPUT if values == 1 else Reason.FEW_VALUES
            return reason, Subject((number,), values=values)
    return None


def _collinear(fit: Fit) -> Cause | None:
    """The first input that is a weighted sum of some earlier ones, together with those."""
    X, line = fit.data.X, Polynomial(fit.problem.frame.inputs, False, degree=1)
    R = qr_r(line.conditioned(X).design(X))
    # R's diagonal holds what is new in each column, after those before it.
    dependent = np.flatnonzero(R.diagonal() < 1e-11 * np.linalg.norm(R, axis=0))
    if not len(dependent):
        return None
    shares = np.abs(Subspaces.of(R[: dependent[0], : dependent[0] + 1]).null_space[:, -1])
    used = {number for j in np.flatnonzero(shares > 1e-7) for number in line.terms[j].inputs}
    return (Reason.COLLINEAR, Subject(tuple(sorted(used)))) if len(used) > 1 else None


def _separating_level(fit: Fit) -> Cause | None:
    """A level whose counts are all zero, or whose points lack a class."""
    data = fit.data.outcomes()[0]
    outcomes = data.y if data.classes else data.y > 0
    for number, levels in fit.problem.basis.terms.categories.items():
        seen = np.zeros((levels, data.classes or 2), dtype=bool)
        seen[data.X[:, number].astype(np.intp), outcomes.astype(np.intp)] = True
        lacks = ~seen.all(axis=1) if data.classes else ~seen[:, 1]
        for level in np.flatnonzero(lacks & seen.any(axis=1)).tolist():
            reason = (
                Reason.LEVEL_OF_ONE_CLASS if seen[level].sum() == 1 else Reason.LEVEL_LACKS_CLASS
            )
            return reason if data.classes else Reason.LEVEL_OF_ZEROS, Subject((number,), level)
    return None
