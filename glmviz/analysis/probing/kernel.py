"""A linear smoother's equivalent kernel: at the points, along the canvas, and as an image."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result, Snapshot
from glmviz.analysis.contours import Grid
from glmviz.analysis.data_space.curves import places
from glmviz.analysis.probing.probe import Probe, probe_of
from glmviz.fitting import Rect
from glmviz.models.equivalent_kernel import equivalent_kernel
from glmviz.numerics.arrays import Array
from glmviz.numerics.subspaces import minimum_norm
from glmviz.scene import Scene, Slice
from glmviz.scene.slice import nearest_level

SLICES = (0.8, 0.5, 0.2)  # shares of the way across the frame
IMAGE_SIDE, CELLS_A_FUNCTION, MAX_IMAGE_SIDE = 48, 5, 240


def smoother(snapshot: Snapshot) -> Result:
    """The fit whose kernel is shown. Weights set by hand or by descent have none of their own."""
    return snapshot.shown if snapshot.fit.has_covariance else snapshot.best


def kernel_probe(scene: Scene, cursor: tuple[float, float] | None) -> Probe:
    """The cursor, the pinned probe, or else the middle of the frame."""
    middle = scene.frame.horizontal.centre, scene.frame.vertical.centre
    probe = probe_of(scene, cursor or scene.look.probe or middle)
    assert probe is not None
    return probe._replace(x=float(nearest_level(np.array(probe.x), scene.slice.levels[0])))


def _kernel(result: Result, Phi: Array, Phi_prime: Array) -> Array:
    fit = result.fit
    if fit.covariance_factor is not None and fit.beta is not None:  # which needs no points
        return equivalent_kernel(Phi, Phi_prime, fit.beta**0.5 * fit.covariance_factor)
    if (hat := result.train.hat) is None:
        return np.full((len(Phi), len(Phi_prime)), np.nan)
    F = hat.inverse_factor
    if hat.null_space.size:  # of the many best fits, the app shows that of least weights, w₀ aside
        F = minimum_norm(F.T, hat.null_space, fit.features.weights_matrix()[1:]).T
    return equivalent_kernel(Phi, Phi_prime, F)


class WeightedSum(NamedTuple):
    """The prediction at a probe, as offset + Σ kₙ (tₙ − offset), in the data's units."""

    k: Array  # k(x, xₙ) for each training point, times its row's weight
    offset: float  # what a prior pulls toward; 0 wherever the plain sum is the prediction
    value: float
    prediction: float  # the fit's own, which `value` equals but for rounding
    sums_to_one: bool  # for every x, because nothing holds the intercept back


def weighted_sum(result: Result, probe: Probe) -> WeightedSum:
    fit, phi = result.fit, probe.design(result.fit)
    k = _kernel(result, phi, result.train.design)[0]
    if fit.data.weights is not None:
        k = k * fit.data.weights
    sums_to_one = fit.model.is_unpenalised or not (fit.model.textbook or fit.model.has_posterior)
    offset = 0.0 if sums_to_one else fit.problem.scale.centre
    # About the frame's middle where Σ k = 1, so that targets such as timestamps keep their digits.
    about = fit.problem.frame.response.centre if sums_to_one else offset
    value = about + float(k @ (fit.data.y - about))
    return WeightedSum(k, offset, value, float(fit.mean(phi)[0]), sums_to_one)


class KernelCurve(NamedTuple):
    x: float
    x_prime: Array
    k: Array


class KernelImage(NamedTuple):
    k: Array  # a grid whose first row is the lowest
    over: Rect
    limit: float  # the size that gets the full colour


class Kernel(NamedTuple):
    probe: Probe
    weighted_sum: WeightedSum
    curves: list[KernelCurve]
    image: KernelImage | None


def kernel_on_line(
    result: Result, probe: Probe, viewport: Rect, slice_: Slice, has_image: bool, has_slices: bool
) -> Kernel:
    """With one input on the canvas: the curve at the probe or at three places, and the image."""
    fit = result.fit

    def design(x: Array) -> Array:
        return fit.features.design(slice_.inputs(x))

    x, x_prime = np.array([probe.x]), places(fit, viewport, slice_)
    if has_slices:
        frame = fit.problem.frame.rect(slice_.shown[0])
        x = nearest_level(np.interp(SLICES, (0, 1), (frame.left, frame.right)), slice_.levels[0])
    rows = _kernel(result, design(x), design(x_prime))
    curves = [KernelCurve(at, x_prime, k) for at, k in zip(x.tolist(), rows, strict=True)]
    image = None
    if has_image:
        side = min(max(IMAGE_SIDE, CELLS_A_FUNCTION * fit.features.size), MAX_IMAGE_SIDE)
        Phi = design(np.linspace(viewport.left, viewport.right, side))
        k = _kernel(result, Phi, Phi)
        over = Rect(viewport.left, viewport.right, viewport.left, viewport.right)
        # Away from the points k can be vast, so the colours go by a typical k(x, x).
        image = KernelImage(k, over, min(1.5 * float(np.median(k.diagonal())), float(k.max())))
    return Kernel(probe, weighted_sum(result, probe), curves, image)


def kernel_on_plane(result: Result, probe: Probe, viewport: Rect, slice_: Slice) -> Kernel:
    """With two inputs on the canvas: k at the probe, as an image over x′."""
    fit, grid = result.fit, Grid(viewport, 40, 40)
    k = _kernel(result, probe.design(fit), fit.features.design(slice_.inputs(grid.places)))
    image = KernelImage(k.reshape(grid.shape), viewport, float(np.quantile(np.abs(k), 0.97)))
    return Kernel(probe, weighted_sum(result, probe), [], image)
