import numpy as np
import pytest

from glmviz.analysis.data_space import basis_functions
from glmviz.analysis.snapshot import solve
from glmviz.fitting.data import Frame, Rect
from glmviz.fitting.model import Model
from glmviz.models.bases import BASES
from glmviz.scene import generators
from glmviz.scene.scene import Scene


def result_of(name, step=None, **settings):
    scene = generators.generate(Scene(), name).looking(step=step)
    return solve(scene.replace(model=scene.model.replace(**settings))).shown


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("step", [None, 3])
def test_the_terms_add_up_to_the_curve(basis, step):
    result = result_of("sine", step, basis=basis, degree=5)
    found, fit = basis_functions.weighted(result), result.fit
    curve = fit.mean(fit.features.design(found.x[:, None])) / 1.5
    assert found.terms.sum(axis=0) + found.offset == pytest.approx(curve, abs=1e-8)
    assert found.total == pytest.approx(curve)
    design = fit.model.basis_on(fit.problem.frame).design(fit.data.X)
    assert found.mean_target == pytest.approx(fit.data.y.mean() / 1.5)
    assert found.mean_of_sum == pytest.approx(design[:, 1:].mean(axis=0) @ fit.weights[1:])


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso"])
def test_a_free_intercept_is_the_offset_between_the_means(method):
    found = basis_functions.weighted(result_of("line", degree=2, method=method, lam=1.0))
    assert found.offset == pytest.approx(found.mean_target - found.mean_of_sum)


def test_a_prior_leaves_a_gap():
    found = basis_functions.weighted(result_of("line", method="bayes", alpha=50.0, beta=4.0))
    gap = found.mean_target - found.mean_of_sum - found.offset
    assert gap == pytest.approx(50 / 4 * found.offset / 25)  # αw₀ / βN


def test_narrow_bumps_are_drawn_to_their_tops():
    basis = Model(basis="gaussian", centres=50, width=0.01).basis_on(Frame.of(Rect(3, 7), 1))
    assert basis_functions.functions(basis, Rect(3, 7))[1].max(axis=1) == pytest.approx(1)


def test_the_design_matrix_solves_the_normal_equations():
    fit = result_of("sine", degree=3).fit
    design, t = basis_functions.first_rows(fit)
    assert design == pytest.approx(np.vander(2 * fit.data.X[:, 0] - 1, 4, increasing=True))
    assert design.T @ design @ fit.weights == pytest.approx(design.T @ t[:, 0])


def test_tiles_are_laid_out_in_reading_order():
    pictures = basis_functions.tiles(Model("logistic", 2).basis_on(Frame.of(Rect(), 2)), Rect())
    grid, side = basis_functions.mosaic(pictures, 2), basis_functions.TILE + basis_functions.GUTTER
    inside, ramp = slice(1, basis_functions.TILE + 1), np.linspace(-1, 1, basis_functions.TILE)
    assert (grid[side:, :side][inside, inside] == 1).all()
    assert grid[side + 5, side:][inside] == pytest.approx(ramp)  # x₁, top right
    assert grid[inside, 5] == pytest.approx(ramp)  # x₂, bottom left


def test_a_tile_shows_every_crest_of_the_highest_harmonic():
    wave = basis_functions.tiles(
        Model("logistic", 2, "fourier", 8).basis_on(Frame.of(Rect(), 2)), Rect()
    )[16, 0]
    crests = wave[1:-1][(wave[1:-1] > wave[:-2]) & (wave[1:-1] > wave[2:])]
    assert len(crests) == 8 and crests.min() > 0.9
