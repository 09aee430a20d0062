import sys
import threading

import pytest
from PySide6.QtCore import QObject, QPointF

from glmviz.analysis.job import Job
from glmviz.checkpoints import checkpoint
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.scene import choices, edits, generators
from glmviz.ui import open_window
from tests.ui.user import LEFT


@pytest.fixture
def scheduler(qapp):
    owner = QObject()
    yield (scheduler := Scheduler(owner))
    scheduler.stop()


def held_until(gate, value, started=None):
    if started:
        started.set()
    while not gate.wait(0.001):
        checkpoint()
    return value


def test_quick_work_runs_at_once_and_large_work_on_the_worker(scheduler):
    threads = []
    scheduler.submit(JobQueue(1.0), Job(threading.current_thread), threads.append, "a", False)
    assert threads == [threading.main_thread()]
    scheduler.submit(JobQueue(1.0), Job(threading.current_thread), threads.append, "a", True)
    scheduler.settle()
    assert threads[1] is not threading.main_thread()


def test_work_that_runs_over_moves_to_the_worker(scheduler):
    gate, results = threading.Event(), []
    scheduler.submit(JobQueue(0.0), Job(held_until, gate, 7), results.append, "a", False)
    assert not results
    gate.set()
    scheduler.settle()
    assert results == [7]


def test_a_finished_result_is_shown_and_only_the_newest_waits(scheduler, qtbot, monkeypatch):
    monkeypatch.setattr("glmviz.document.scheduler.AT_REST", 1e9)
    gate, lane, results = threading.Event(), JobQueue(0.0), []
    for value in range(4):
        scheduler.submit(lane, Job(held_until, gate, value), results.append, "a", True)
    gate.set()
    qtbot.waitUntil(lambda: not scheduler.is_busy)
    assert results == [0, 3]


def test_once_the_edits_rest_an_overtaken_job_is_dropped(scheduler, qtbot):
    lane, results = JobQueue(0.0), []
    scheduler.submit(lane, Job(held_until, threading.Event(), "old"), results.append, "a", True)
    scheduler.submit(lane, Job(str, "new"), results.append, "a", True)
    qtbot.waitUntil(lambda: not scheduler.is_busy)
    assert results == ["new"]


@pytest.mark.parametrize("is_urgent", [True, False])
def test_a_long_sweep_holds_nothing_else_up_and_runs_only_once(scheduler, qtbot, is_urgent):
    gate, starts, results = threading.Event(), [], []
    sweep = Job(lambda: starts.append(1) or held_until(gate, "sweep"))
    scheduler.submit(JobQueue(0.0), sweep, results.append, "a", True)
    qtbot.waitUntil(lambda: bool(starts))
    scheduler.submit(JobQueue(0.0, is_urgent), Job(str, "other"), results.append, "a", True)
    qtbot.waitUntil(lambda: results == ["other"])
    gate.set()
    scheduler.settle()
    assert (results, starts) == (["other", "sweep"], [1])


def test_a_sweep_stands_still_while_the_main_fit_runs(scheduler, qtbot, monkeypatch):
    monkeypatch.setattr("glmviz.document.scheduler.LONGEST_WAIT", 1e9)
    gate, results = threading.Event(), []
    scheduler.submit(JobQueue(0.0, True), Job(held_until, gate, "fit"), results.append, "a", True)
    scheduler.submit(JobQueue(0.0), Job(str, "sweep"), results.append, "a", True)
    qtbot.wait(60)
    assert not results
    gate.set()
    scheduler.settle()
    assert results == ["fit", "sweep"]


def test_one_worker_keeps_the_order(qapp):
    owner, gate, results = QObject(), threading.Event(), []
    scheduler = Scheduler(owner, workers=1)
    scheduler.submit(JobQueue(0.0), Job(held_until, gate, 0), results.append, "a", True)
    for value in range(1, 20):
        scheduler.submit(JobQueue(0.0), Job(int, value), results.append, "a", True)
    gate.set()
    scheduler.settle()
    assert results == list(range(20))


def test_an_exception_on_the_worker_reaches_the_hook(scheduler, monkeypatch):
    faults = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: faults.append(kind))
    scheduler.submit(JobQueue(0.0), Job(divmod, 1, 0), print, "a", True)
    scheduler.settle()
    assert faults == [ZeroDivisionError]


def test_the_point_follows_the_mouse_while_the_fit_is_held_up(user, qtbot, monkeypatch):
    user.given(edits.add, [0.0, 0.5], [0.0, 0.5])
    gate, solve = threading.Event(), sys.modules["glmviz.document.fit_controller"].solve
    monkeypatch.setattr(
        "glmviz.document.fit_controller.solve", lambda *given: solve(*held_until(gate, given))
    )
    user.press(0, 0)
    user.move(0, -0.5, held=LEFT)
    assert user.canvas.plot_area.points[1][0] == pytest.approx(-0.5)
    assert user.window.controller.state.fit.data.y[0] == 0
    qtbot.waitUntil(user.window.status.busy.isVisible)
    gate.set()
    assert user.state.fit.data.y[0] == pytest.approx(-0.5)
    assert not user.window.status.busy.isVisible()


def test_closed_views_and_unchanged_requests_cost_nothing(user, monkeypatch):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    user.key("L", "Ctrl+1", "Ctrl+2", "Ctrl+2")
    user.window.settle()
    called, call = [], Job.__call__
    monkeypatch.setattr(Job, "__call__", lambda job: called.append(job.function) or call(job))
    user.move(0.3, 0.3)
    assert not called
    user.key("Right")
    user.window.settle()
    names = {function.__name__ for function in called}
    assert "curves" in names and not names & {"landscape", "loss_curves"}


def test_a_lagging_view_does_not_show_or_act_on_another_models_picture(user, monkeypatch):
    user.generate("sine")
    board = user.open_view("evidence").board
    far_right = board.charts()[0][1].area.center() + QPointF(100, 0)
    gate, compare = threading.Event(), sys.modules["glmviz.plots.views.evidence"].compare_sizes
    monkeypatch.setattr(
        "glmviz.plots.views.evidence.compare_sizes",
        lambda *given: compare(*held_until(gate, given)),
    )
    user.document.edit(scene := generators.generate(user.scene, "blobs"), "Other data")
    user.drag_on(board, [far_right])
    assert not board.charts() and user.scene == scene
    gate.set()
    user.window.settle()
    assert board.charts()


def test_a_program_with_no_event_loop_piles_nothing_up(user):
    def objects_after_opening_and_closing_views():
        for views in (("weights", "loss"), ("basis",), ()):
            user.document.set_look(views=views)
            user.window.settle()
        return len(user.window.findChildren(QObject))

    counts = [objects_after_opening_and_closing_views() for _ in range(4)]
    assert counts[3] == counts[1]


def test_a_view_comes_back_if_the_model_does_before_the_other_is_fitted(user, monkeypatch):
    user.generate("sine")
    board, scene = user.open_view("residuals").board, user.scene
    never, solve = threading.Event(), sys.modules["glmviz.document.fit_controller"].solve

    def slow_for_others(asked, previous):
        return solve(asked if asked.model == scene.model else held_until(never, asked), previous)

    monkeypatch.setattr("glmviz.document.fit_controller.solve", slow_for_others)
    user.document.edit(choices.set_model(scene, method="lasso"), "Other model")
    assert not board.charts()
    user.key("Ctrl+Z")
    user.window.settle()
    assert board.charts()


def test_a_window_left_alone_gets_ready_to_typeset(user, qtbot):
    window = open_window()
    assert not window.inspector.readout.can_typeset
    qtbot.waitUntil(lambda: window.inspector.readout.can_typeset, timeout=60_000)
    window.close()
