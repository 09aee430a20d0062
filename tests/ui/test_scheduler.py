import sys
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, QPointF, QTimer

from glmviz.analysis.job import Job
from glmviz.analysis.snapshot import solve
from glmviz.checkpoints import checkpoint
from glmviz.document.scheduler import JobQueue, Scheduler
from glmviz.scene import choices, edits, generators
from glmviz.ui import open_window
from tests.ui.files.kit import finish, launch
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
    monkeypatch.setattr("glmviz.document.scheduler.SUPERSEDE_DELAY", 1e9)
    gate, queue, results = threading.Event(), JobQueue(0.0), []
    for value in range(4):
        scheduler.submit(queue, Job(held_until, gate, value), results.append, "a", True)
    gate.set()
    qtbot.waitUntil(lambda: not scheduler.is_busy)
    assert results == [0, 3]


def test_once_the_edits_stop_a_superseded_job_is_cancelled(scheduler, qtbot):
    queue, results = JobQueue(0.0), []
    scheduler.submit(queue, Job(held_until, threading.Event(), "old"), results.append, "a", True)
    scheduler.submit(queue, Job(str, "new"), results.append, "a", True)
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


def test_a_sweep_pauses_while_the_main_fit_runs(scheduler, qtbot, monkeypatch):
    monkeypatch.setattr("glmviz.document.scheduler.MAX_PAUSE", 1e9)
    gate, results = threading.Event(), []
    scheduler.submit(JobQueue(0.0, True), Job(held_until, gate, "fit"), results.append, "a", True)
    scheduler.submit(JobQueue(0.0), Job(str, "sweep"), results.append, "a", True)
    qtbot.wait(60)
    assert not results
    gate.set()
    scheduler.settle()
    assert results == ["fit", "sweep"]


def test_a_worker_pauses_during_a_frame(scheduler, monkeypatch):
    monkeypatch.setattr("glmviz.document.scheduler.MAX_FRAME_TIME", 1e9)
    monkeypatch.setattr("glmviz.document.scheduler.MAX_PAUSE", 1e9)
    ran = threading.Event()
    scheduler.submit(JobQueue(0.0), Job(ran.set), [].append, "a", True)  # which begins a frame
    assert not ran.wait(0.05)
    scheduler.clock.end()
    assert ran.wait(60)


def test_a_worker_still_advances_under_endless_frames(scheduler, monkeypatch):
    monkeypatch.setattr("glmviz.document.scheduler.MAX_FRAME_TIME", 1e9)
    ran = threading.Event()
    scheduler.submit(JobQueue(0.0), Job(ran.set), [].append, "a", True)
    assert ran.wait(60) and scheduler.clock.is_active


def test_a_frame_lasts_from_a_repaint_until_the_event_loop_waits(user, monkeypatch):
    monkeypatch.setattr("glmviz.document.scheduler.MAX_FRAME_TIME", 1e9)
    frame = user.window.controller.scheduler.clock
    frame.end()
    user.window.stage.header.banner.update()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    assert frame.is_active
    loop = QEventLoop()
    QTimer.singleShot(100, loop.quit)
    loop.exec()
    assert not frame.is_active


def test_the_interpreters_settings_come_back_when_the_last_window_closes():
    script = """
        import gc
        display.start()
        sys.setswitchinterval(0.003)
        before = sys.getswitchinterval()
        windows = [application.open_window(), application.open_window()]
        for window in windows:
            while window.warm_up.isActive():  # which then starts a worker
                QTest.qWait(10)
        for window in windows:
            print(sys.getswitchinterval() == before, gc.isenabled())
            window.close()
        print(sys.getswitchinterval() == before, gc.isenabled())
    """
    assert finish(launch(script))[:2] == (0, "False False\nFalse False\nTrue True\n")


def test_garbage_is_collected_on_the_gui_thread_while_there_are_workers(scheduler, qtbot):
    class Cycle(list):
        def __del__(self):
            threads.append(threading.current_thread())

    def litter():
        (cycle := Cycle()).append(cycle)
        del cycle
        return [[] for _ in range(10_000)]  # enough to start an automatic collection

    threads, kept = [], []
    scheduler.submit(JobQueue(0.0), Job(litter), kept.append, "a", True)
    qtbot.waitUntil(lambda: bool(threads), timeout=60_000)
    assert threads == [threading.main_thread()]


def test_one_worker_keeps_the_order(qapp):
    owner, gate, results = QObject(), threading.Event(), []
    scheduler = Scheduler(owner, workers=1)
    scheduler.submit(JobQueue(0.0), Job(held_until, gate, 0), results.append, "a", True)
    for value in range(1, 20):
        scheduler.submit(JobQueue(0.0), Job(int, value), results.append, "a", True)
    gate.set()
    scheduler.settle()
    scheduler.stop()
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
    assert user.window.context.state.fit.data.y[0] == 0
    qtbot.waitUntil(user.window.status.busy.isVisible)
    gate.set()
    assert user.state.fit.data.y[0] == pytest.approx(-0.5)
    assert not user.window.status.busy.isVisible()


def test_closed_views_and_unchanged_requests_cost_nothing(user, monkeypatch):
    def jobs_for(act, *arguments):
        jobs.clear()
        act(*arguments)
        user.window.settle()
        # The autosave runs on a timer, and a job that overruns its time restarts on a worker.
        autosave = "_result_or_error", "write_copy"
        return len({id(job) for job in jobs if job.function.__name__ not in autosave})

    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    jobs, call = [], Job.__call__
    monkeypatch.setattr(Job, "__call__", lambda job: jobs.append(job) or call(job))
    user.key("L")
    user.window.settle()
    step, without_views = jobs_for(user.key, "Right"), jobs_for(user.given, edits.add, 0.1, 0.1)
    assert jobs_for(user.key, "Ctrl+2") > 0
    assert jobs_for(user.given, edits.add, 0.2, 0.2) > without_views
    assert jobs_for(user.move, 0.3, 0.3) == 0
    assert jobs_for(user.key, "Right") == step > 0  # the loss curves do not depend on the step
    jobs_for(user.key, "Ctrl+2")
    assert jobs_for(user.given, edits.add, 0.3, 0.3) == without_views


def test_a_lagging_view_does_not_show_or_act_on_another_models_picture(user, monkeypatch):
    user.generate("sine")
    block_widget = user.open_view("evidence").block_widget
    far_right = block_widget.charts()[0][1].area.center() + QPointF(100, 0)
    gate, compare = threading.Event(), sys.modules["glmviz.plots.views.evidence"].compare_sizes
    monkeypatch.setattr(
        "glmviz.plots.views.evidence.compare_sizes",
        lambda *given: compare(*held_until(gate, given)),
    )
    user.document.edit(scene := generators.generate(user.scene, "blobs"), "Other data")
    user.drag_on(block_widget, [far_right])
    assert not block_widget.charts() and user.scene == scene
    gate.set()
    user.window.settle()
    assert block_widget.charts()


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
    block_widget, scene = user.open_view("residuals").block_widget, user.scene
    never, solve = threading.Event(), sys.modules["glmviz.document.fit_controller"].solve

    def slow_for_others(asked, *rest):
        return solve(asked if asked.model == scene.model else held_until(never, asked), *rest)

    monkeypatch.setattr("glmviz.document.fit_controller.solve", slow_for_others)
    user.document.edit(choices.set_model(scene, method="lasso"), "Other model")
    assert not block_widget.charts()
    user.key("Ctrl+Z")
    user.window.settle()
    assert block_widget.charts()


def test_a_window_left_alone_loads_the_slow_library(user, qtbot, monkeypatch):
    loaded = []
    monkeypatch.setattr("glmviz.ui.warm_up.import_module", loaded.append)
    window = open_window()
    assert not loaded
    qtbot.waitUntil(lambda: loaded == ["scipy.optimize"], timeout=60_000)
    window.close()


@pytest.mark.parametrize(("method", "is_refitted"), [("bayes", True), ("ridge", False)])
def test_a_drag_ends_with_a_cold_fit_only_where_a_warm_one_is_inexact(user, method, is_refitted):
    user.generate("overlapping-blobs")
    user.given(choices.set_model, kind="logistic", method=method)
    user.press(user.scene.points.x[0], user.scene.points.y[0])
    user.move(0.1, 0.2, held=LEFT)
    warm = user.state.fit
    user.release(0.1, 0.2)
    assert (user.state.fit is not warm) == is_refitted
    if is_refitted:
        assert user.state.fit.weights.tolist() == solve(user.scene).fit.weights.tolist()
