"""A slow job shows its progress and its partial results, which nothing takes for final."""

import sys
import threading
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from glmviz.analysis import Job
from glmviz.checkpoints import report
from glmviz.document.progress import ProgressMeter
from glmviz.fitting import Fit, solver
from glmviz.fitting.learning.rules import MAX_STEPS
from glmviz.models.learning import descent
from glmviz.plots.blocks import Paragraph
from glmviz.plots.views import view_called
from glmviz.scene import choices, edits
from glmviz.text import spoken
from glmviz.ui.panels.playback_bar import PlaybackBar


@pytest.fixture
def gate():
    yield (gate := threading.Event())
    gate.set()


@pytest.fixture
def slow_view(user, gate, monkeypatch):
    """An open view whose job, with an odd number of points, stays 40% done until `gate` is set."""

    def job(points):
        while points % 2 and not gate.wait(0.001):
            report(job, 0.4, lambda: f"some of {points}")
        if points == 3:
            raise ZeroDivisionError
        return f"all {points}"

    view = type(view_called("residuals"))
    monkeypatch.setattr(view, "request", lambda _, state: Job(job, len(state.scene.points)))
    monkeypatch.setattr(view, "draw", lambda _, s, text: [Paragraph(text + "…" * s.is_partial)])
    monkeypatch.setattr(view, "description", lambda _, state, text: text)
    user.given(edits.add, [0.0, 0.5], [0.0, 0.5])
    user.given(edits.add, [0.1, 0.6], [0.0, 0.5])
    return user.open_view("residuals")


def shown(card):
    return getattr(card.block_widget.blocks[0], "text", "")


def add_point(user):
    user.document.edit(edits.add(user.scene, -0.5, 0.3), "Add")


def test_a_slow_view_draws_what_it_has_and_then_the_whole(user, qtbot, slow_view, gate):
    summary = slow_view.label.summary
    add_point(user)
    assert slow_view.progress_bar.isHidden() and shown(slow_view) == "all 4"
    qtbot.waitUntil(lambda: shown(slow_view) == "some of 5…")
    assert slow_view.progress_bar.isVisible() and slow_view.progress_bar.value() == 40
    assert slow_view.label.summary == "Working it out… 40%"
    assert slow_view.block_widget.accessibleDescription() == "Working it out…"
    gate.set()
    user.window.settle()
    assert shown(slow_view) == slow_view.block_widget.accessibleDescription() == "all 5"
    assert slow_view.progress_bar.isHidden() and slow_view.label.summary == summary


def test_undo_takes_a_partial_result_away_at_once(user, qtbot, slow_view):
    add_point(user)
    qtbot.waitUntil(lambda: shown(slow_view) == "some of 5…")
    user.key("Ctrl+Z")
    assert shown(slow_view) == "all 4" and slow_view.progress_bar.isHidden()


def test_a_job_that_fails_leaves_no_partial_result(user, qtbot, slow_view, gate, monkeypatch):
    faults = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: faults.append(kind))
    user.document.edit(edits.remove(user.scene, np.array([0])), "Remove")
    qtbot.waitUntil(lambda: shown(slow_view) == "some of 3…")
    gate.set()
    user.window.settle()
    assert faults == [ZeroDivisionError]
    assert not shown(slow_view) and slow_view.progress_bar.isHidden()


def test_a_partial_result_that_overflows_does_not_disturb_its_job(monkeypatch):
    monkeypatch.setattr("glmviz.document.progress.DELAY", -1.0)
    meter = ProgressMeter()
    meter.listen(0.5, lambda: 10.0**400)
    assert meter.read() == (0.5, None)


@pytest.fixture
def slow_fit(user, gate, monkeypatch):
    """A solver that stays at weights of ¼ until `gate` is set."""
    fit = solver.fit

    def held(problem, previous=None):
        weights = problem.zeros(problem.basis.size) + 0.25
        while not gate.wait(0.001):
            report(Fit, None, partial(Fit, problem, problem.basis, weights))
        return fit(problem, previous)

    return partial(monkeypatch.setattr, solver, "fit", held)


def test_a_slow_fit_is_drawn_on_the_canvas_alone(user, qtbot, slow_fit, gate):
    user.given(edits.add, [0.0, 0.5], [0.0, -0.5])
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    card, stage, before = user.open_view("residuals"), user.window.stage, user.state.snapshot
    slow_fit()
    user.click(-0.5, 0.5)
    qtbot.waitUntil(lambda: user.canvas.plot_area.note.startswith("Still fitting"))
    curve = user.canvas.plot_area.under[-1]
    assert np.allclose(curve.y, 0.25 + 0.25 * curve.x)
    assert stage.header.blocks[0].titles[0].endswith("still fitting…")
    assert "0.25" in spoken(stage.header.blocks[0].lines[0])
    assert stage.canvas_card.progress_bar.isVisible() and card.progress_bar.isVisible()
    # Exports, views and challenges read these two.
    assert user.window.context.state.snapshot is user.window.controller.snapshot is before
    gate.set()
    assert user.note == "" and "fitting" not in stage.header.blocks[0].titles[0]
    curve = user.mark("fitted mean")
    assert np.allclose(curve.y, -curve.x, atol=0.01)
    assert stage.canvas_card.progress_bar.isHidden() and card.progress_bar.isHidden()
    assert "3 points" in user.canvas.accessibleDescription()


@pytest.mark.parametrize("method", ["ml", "lasso", "bayes"])
@pytest.mark.parametrize("data", ["sine", "counts", "outcomes", "plane", "moons", "three-blobs"])
def test_every_kind_of_canvas_can_draw_an_iterate(user, qtbot, slow_fit, gate, data, method):
    user.generate(data)
    slow_fit()
    user.document.edit(choices.set_model(user.scene, method=method, degree=2), "Choose")
    qtbot.waitUntil(lambda: user.canvas.plot_area.note.startswith("Still fitting"))
    user.canvas.grab()
    gate.set()
    assert user.state is user.window.context.canvas_state


def test_a_slow_run_is_drawn_at_the_step_that_it_has_reached(user, qtbot, gate, monkeypatch):
    def slow(*given):
        gate.wait(0.005)
        return descent.batch(*given)

    user.generate("sine")
    monkeypatch.setitem(descent.STEP_OF, "batch", slow)
    user.document.edit(choices.set_learning(user.scene, length=MAX_STEPS).looking(step=1500), "Run")
    qtbot.waitUntil(lambda: user.canvas.plot_area.note.startswith("Still working out the run"))
    reached = user.window.context.canvas_state.snapshot
    assert user.canvas.plot_area.note.endswith(f"step {reached.step:,}.")
    gate.set()
    whole = user.state.snapshot
    assert 0 < reached.step < whole.step == 1500
    assert np.array_equal(reached.fit.weights, whole.trace.theta_at(reached.step))


def test_the_scrubber_leads_out_of_a_long_wait(user, qtbot):
    user.generate("blobs")
    user.given(choices.set_model, kind="logistic", method="ml")  # the weights grow for ever
    card, far = (
        user.open_view("loss"),
        choices.set_learning(user.scene, rule="stochastic", length=MAX_STEPS),
    )
    user.document.edit(far.looking(step=MAX_STEPS), "Run")
    qtbot.waitUntil(lambda: user.canvas.plot_area.note.startswith("Still working out the run"))
    qtbot.waitUntil(lambda: bool(card.block_widget.charts()))
    assert card.progress_bar.isVisible()
    scrubber = user.window.findChild(PlaybackBar).scrubber
    QTest.keyClick(scrubber, Qt.Key.Key_Home)
    assert user.scene.look.step == 0 and user.state.snapshot.trace.horizon < MAX_STEPS


def test_the_scrubber_keeps_its_range_once_a_long_run_has_been_seen_to_end(user):
    user.given(edits.add, [0.0, 0.5], [0.5, 0.5])
    user.given(choices.set_model, basis="polynomial", degree=0, method="ml")
    user.given(choices.set_learning, length=MAX_STEPS, rate=2.002)
    user.key("L")
    player = user.window.player
    user.window.settle()
    assert player.length == MAX_STEPS
    player.seek(MAX_STEPS)
    assert user.state.fit.status == "diverged" and 2000 < (end := player.length) < 5000
    player.seek(10)
    assert (user.state.snapshot.step, player.length) == (10, end)
