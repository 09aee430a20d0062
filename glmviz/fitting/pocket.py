"""The perceptron's fit: where its rule stops or, if it never will, the best θ that it met."""

from functools import partial
from itertools import islice

import numpy as np

from glmviz.checkpoints import checkpoint, report
from glmviz.fitting import Fit, Problem, Reason, high_leverage
from glmviz.models import perceptron
from glmviz.numerics import separability
from glmviz.numerics.arrays import Array
from glmviz.numerics.margins import Margins
from glmviz.numerics.qr import capped_rows, qr_r
from glmviz.numerics.separability import Separation
from glmviz.numerics.subspaces import Subspaces

POCKET_UPDATES = 200  # tried before asking whether the rule can ever stop
MAX_UPDATES = 10_000  # tried when it can, unless each update is costly
FEW = 512  # points, on which every θ can be judged at once


def arrays_of(problem: Problem) -> tuple[Array, Array]:
    """Φ and y, as the perceptron takes them."""
    Phi = np.ascontiguousarray(problem.basis.design(problem.data.X))
    if problem.model.through_origin:
        Phi[:, 0] = 0.0  # so θ₀ is neither used nor changed
    return Phi, problem.targets().astype(np.intp if problem.is_multiclass else bool)


def fit(problem: Problem, previous: Fit | None = None) -> Fit:
    """Run the rule from zero until it stops. If it will not, keep the best θ met: the pocket."""
    basis, (Phi, y) = problem.basis, arrays_of(problem)
    pocket = theta = problem.zeros(basis.size)
    run, fewest, gap = perceptron.train(theta, Phi, y), len(y) + 1, None
    max_updates = min(MAX_UPDATES, int(2e9 / (theta.size * len(y))))
    for updates in range(POCKET_UPDATES, max_updates + POCKET_UPDATES + 1, POCKET_UPDATES):
        visited = [theta, *(after for _, after in islice(run, POCKET_UPDATES))]
        theta = visited[-1]
        if len(visited) <= POCKET_UPDATES or not perceptron.mistakes(theta, Phi, y):
            if not np.isfinite(Phi @ theta.T).all():
                raise OverflowError  # a score that is not a number is never seen as a mistake
            return Fit(problem, basis, theta)
        if gap is not None:
            visited = [theta]  # a separator exists, so the pocket is only a last resort
        errors = _errors(visited, Phi, y)
        if errors.min() < fewest:
            pocket, fewest = visited[errors.argmin()], errors.min()
        report(Fit, None, partial(Fit, problem, basis, pocket))
        if updates == POCKET_UPDATES:
            gap = _earlier_overlap(problem, previous) or _gap(problem, pocket, Phi)
            if gap.distance <= separability.TOUCHING:
                result = Fit(problem, basis, pocket, solver_state=gap)
                return result.with_status("not_separable", Reason.NOT_SEPARABLE)
    assert gap is not None
    if np.isfinite(gap.direction).all() and not perceptron.mistakes(gap.direction, Phi, y):
        return Fit(problem, basis, gap.direction, "ok", (Reason.NARROW_GAP,), updates)
    return Fit(problem, basis, pocket, "not_converged", (Reason.NO_SEPARATOR_FOUND,), updates)


def _errors(thetas: list[Array], Phi: Array, y: Array) -> Array:
    """How many points each θ gets wrong."""
    if len(y) <= FEW:
        stack = np.array(thetas)
        h = stack @ Phi.T >= 0 if stack.ndim == 2 else (Phi @ stack.mT).argmax(-1)
        return (h != y).sum(axis=1, dtype=np.int16)
    errors = []
    for theta in thetas:
        checkpoint()
        errors.append(perceptron.mistakes(theta, Phi, y))
    return np.array(errors)


def _gap(problem: Problem, pocket: Array, Phi: Array) -> Separation:
    """The gap between the classes. If there is one, its direction is a θ that separates them."""
    problem, basis = high_leverage.marked(problem), problem.basis
    data, design, weights_matrix = problem.data, Phi, basis.weights_matrix()
    if not problem.model.through_origin:
        features = basis.conditioned(problem.near_inputs)
        design, weights_matrix = capped_rows(features.design(data.X)), features.weights_matrix()
    if pocket.size > 2 * separability.FEW:
        predicted = perceptron.predict(pocket, Phi)
        if overlap := _most_confused_pair(design, data.y.astype(np.intp), predicted, data.classes):
            return overlap
    row_space = Subspaces.of(qr_r(design)).row_space
    if not row_space.size:
        return Separation(0.0, row_space, np.arange(len(data)))
    gap = separability.separation_of(Margins.of_classes(design @ row_space, data.y, data.classes))
    rows = gap.direction.reshape(data.classes - 1, -1) @ (weights_matrix @ row_space).T
    if problem.model.through_origin:
        rows[:, 0] = 0.0
    theta = np.vstack([np.zeros_like(rows[0]), rows]) if len(rows) > 1 else rows[0]
    return gap._replace(direction=theta / (np.abs(theta).max() or 1.0))


def _most_confused_pair(
    design: Array, y: Array, predicted: Array, classes: int
) -> Separation | None:
    """The overlap of the two classes that are confused most, which spares testing them all."""
    counts = np.bincount(y * classes + predicted, y != predicted, classes**2).reshape(classes, -1)
    first, second = divmod(int((counts + counts.T).argmax()), classes)
    rows = np.flatnonzero((y == first) | (y == second))
    row_space = Subspaces.of(qr_r(design[rows])).row_space
    if first == second or not row_space.size:
        return None
    labels = (y[rows] == second).astype(np.intp)
    gap = separability.separation_of(Margins.of_classes(design[rows] @ row_space, labels, 2))
    return gap._replace(points=rows[gap.points]) if gap.distance <= separability.TOUCHING else None


def _earlier_overlap(problem: Problem, previous: Fit | None) -> Separation | None:
    """The last proof that no separator exists, if the points that it rests on have not moved."""
    if previous is None or (gap := previous.state(Separation)) is None:
        return None
    old, new = previous.data, problem.data
    if (previous.model, previous.problem.frame) != (problem.model, problem.frame):
        return None
    if old.classes != new.classes or gap.points.max() >= len(new) or gap.distance > 1e-14:
        return None
    old, new = old[gap.points], new[gap.points]
    return gap if (old.X == new.X).all() and (old.y == new.y).all() else None
