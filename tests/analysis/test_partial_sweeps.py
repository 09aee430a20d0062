"""What the sweeping views draw while they are still computing."""

from dataclasses import replace

import numpy as np
import pytest

from glmviz.analysis.snapshot import solve
from glmviz.analysis.sweeps import bias_variance
from glmviz.checkpoints import on_report
from glmviz.files import importing
from glmviz.fitting import solver
from glmviz.plots.chart import Chart
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Line
from glmviz.plots.views import view_called
from glmviz.scene import Scene, choices, generators
from glmviz.text import spoken
from tests.test_plots_without_qt import expanded

VERDICTS = "peak", "still rising", "lowest", "Most evidence at", "Lowest"


def scene_of(name, **settings):
    return choices.set_model(generators.generate(Scene(), name), **settings)


class Watched:
    """A view's job, with every partial result that it offers."""

    def __init__(self, name, scene, show=None):
        scene = scene.looking(options={f"{name}-show": show} if show else {})
        self.view, self.state = view_called(name), RenderState(solve(scene), scene, scene.view)
        self.shares, self.partials = [], []
        bias_variance.cached_experiment.cache_clear()
        job = self.view.request(self.state)
        with on_report(job.function, self._hear):
            self.whole = job()

    def _hear(self, share, so_far):
        self.shares.append(share)
        if so_far and (result := so_far()) is not None:
            self.partials.append(result)

    def drawn(self, result):
        """The charts, and all that is said of them."""
        state = replace(self.state, is_partial=result is not self.whole)
        with np.errstate(all="ignore"):
            (figure,) = self.view.draw(state, result)
            blocks = list(expanded(panel for panel, _ in figure.panels))
            words = [self.view.description(state, result)]
        charts = [block for block in blocks if isinstance(block, Chart)]
        words += [spoken(mark.label) for chart in charts for mark in chart.marks]
        return charts, " ".join(words)


CASES = [
    *[("evidence", "outcomes", "bayes", show) for show in ("both", "evidence", "errors")],
    ("evidence", "sine", "ml", "train-test"),
    ("path", "sine", "lasso", "path"),
    ("path", "three-blobs", "ridge", "weights"),
    *[("occam", "outcomes", "bayes", show) for show in ("evidence", "crossing", "weights")],
    *[("bias-variance", "outcomes", "ridge", show) for show in ("both", "mean", "three")],
    ("bias-variance", "sine", "ridge", "errors"),
]


@pytest.mark.parametrize(("name", "data", "method", "show"), CASES)
def test_a_sweep_draws_as_it_goes_and_names_no_best_until_it_ends(name, data, method, show):
    watched = Watched(name, scene_of(data, method=method), show)
    assert watched.shares == sorted(watched.shares)
    assert 0 <= watched.shares[0] < 0.2 < 0.9 < watched.shares[-1] <= 1
    assert len(watched.partials) > 5
    for result in watched.partials:
        charts, words = watched.drawn(result)
        assert not [verdict for verdict in VERDICTS if verdict in words]
        for chart in charts:
            assert np.isfinite([chart.horizontal.span, chart.vertical.span]).all()
        assert len(charts) == len(watched.drawn(watched.whole)[0])


def test_the_sizes_so_far_have_their_final_values_on_the_final_axis():
    watched = Watched("evidence", scene_of("sine", method="bayes"))
    whole, (charts, words) = watched.whole, watched.drawn(watched.whole)
    assert "peak at" in words and "Lowest" in words
    for count, result in enumerate(watched.partials, 1):
        for measure in ("log_evidence", "train", "test", "left_out"):
            assert (getattr(result, measure)[:count] == getattr(whole, measure)[:count]).all()
            assert np.isnan(getattr(result, measure)[count:]).all()
        assert watched.drawn(result)[0][0].horizontal == charts[0].horizontal


@pytest.mark.parametrize(("name", "method"), [("path", "lasso"), ("occam", "bayes")])
def test_the_strengths_so_far_have_their_final_values_and_no_gap(name, method):
    watched = Watched(name, scene_of("outcomes", method=method))
    whole = watched.whole
    for result in watched.partials:
        assert (result.test == whole.test[whole.places.searchsorted(result.places)]).all()
        assert np.diff(result.places).max(initial=0) <= 0.5


def test_named_lines_are_not_drawn_past_where_the_path_has_got_to():
    scene = choices.set_model(importing.from_name("diabetes", None).scene, method="lasso")
    watched = Watched("path", scene, "weights")
    result = watched.partials[10]
    for chart in watched.drawn(result)[0]:
        starts = [mark.x[0] for mark in chart.marks if isinstance(mark, Line)]
        assert min(starts) == result.places[0] > chart.horizontal.span[0] + 10


def test_bias_and_variance_so_far_are_of_the_data_sets_so_far():
    watched = Watched("bias-variance", scene_of("outcomes", method="ridge"))
    (whole,), (early,), (late,) = watched.whole, watched.partials[3], watched.partials[-10]
    assert (early.fits == whole.fits[:5]).all() and np.isnan(early.swept).all()
    assert early.current.variance == pytest.approx(early.fits.var(axis=0).mean())
    assert "Fits to 5 data sets" in watched.drawn((early,))[1]
    assert (late.swept.test[9:] == whole.swept.test[9:]).all()
    assert np.isnan(late.swept.test[:9]).all()
    assert late.least_test <= whole.least_test  # so no bias² is shown that is later hidden


@pytest.mark.parametrize(("degree", "needs_sweep"), [(3, False), (12, True)])
def test_the_fits_alone_are_swept_only_if_that_could_hide_the_bias(degree, needs_sweep):
    scene = scene_of("sine", degree=degree)
    alone, both = (Watched("bias-variance", scene, show) for show in ("mean", "both"))
    assert np.isfinite(alone.whole[0].swept).all() == needs_sweep
    assert alone.view.description(alone.state, alone.whole) == both.view.description(
        both.state, both.whole
    )


@pytest.mark.parametrize("method", ["ml", "bayes"])
def test_a_measure_asked_for_alone_is_the_same(method):
    scene = scene_of("outcomes", method=method)
    both, evidence, errors = (
        Watched("evidence", scene, show).whole for show in ("both", "evidence", "train-test")
    )
    assert evidence.log_evidence == pytest.approx(both.log_evidence, abs=1e-6)
    assert errors.test == pytest.approx(both.test)
    assert np.isnan([evidence.test, errors.log_evidence, errors.left_out]).all()


@pytest.mark.parametrize("show", ["both", "evidence"])
def test_the_evidence_of_a_penalised_negative_binomial_is_at_that_fits_shape(show):
    scene = scene_of(generators.suited_to("negative-binomial"), method="ridge", lam=500.0, degree=2)
    bayes = solve(choices.set_model(scene, method="bayes", alpha=None)).fit
    held = solver.at_mode(replace(bayes.problem, shape=solve(scene).fit.problem.shape))
    found = Watched("evidence", scene, show).whole.log_evidence[2]
    assert found == pytest.approx(held.log_evidence) and found < bayes.log_evidence - 0.1
