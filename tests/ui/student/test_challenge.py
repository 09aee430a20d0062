"""A challenge, judged as the student works."""

import threading

import pytest

from glmviz.document import fit_controller
from glmviz.homework import grading, work_file
from glmviz.scene import choices
from tests.ui.student.kit import CHALLENGE, LESSON, go_to, said, set_degree, work


def test_the_value_is_live_and_a_met_challenge_stays_met(user):
    go_to(user, CHALLENGE)
    assert f"Test RMSE {user.state.snapshot.shown.test.rmse:.3f}, goal: under 0.4" in said(user)
    assert "Allowed changes: Degree" in said(user) and not work(user).met
    set_degree(user, 3)
    solution = user.scene
    assert "Challenge met." in said(user) and work(user).met == {3}
    assert "Challenge met" in user.window.footer.progress.dots[3].accessibleName()
    set_degree(user, 0)
    assert "Challenge met." in said(user) and work(user).scene(3) == solution
    user.push(user.window.caption.challenge_button)
    assert user.scene == solution


@pytest.mark.parametrize(
    ("act", "sentence"),
    [
        (lambda user: user.click(0.5, 1), "Training points were added."),
        (lambda user: user.key("R"), "The random draw was changed."),
        (lambda user: user.key("L"), "The learning run was moved"),
        (lambda user: user.menu("Data", "Generate a curve", "Line"), "was changed"),
    ],
)
def test_a_change_that_is_not_allowed_is_named_and_one_click_undoes_just_that(user, act, sentence):
    go_to(user, CHALLENGE)
    set_degree(user, 2)
    before = user.scene
    act(user)
    assert sentence in said(user) and "does not count" in said(user)
    assert work(user).scene(3) == before
    user.push(user.window.caption.challenge_button)
    assert user.scene.has_content_of(before) and "does not count" not in said(user)


def test_goals_reached_by_a_change_that_is_not_allowed_do_not_count(user):
    go_to(user, CHALLENGE)
    user.click(0.5, 0)
    set_degree(user, 3)
    assert user.state.snapshot.shown.test.rmse < 0.4 and not work(user).met


def test_a_drag_that_only_passes_over_the_goal_does_not_meet_it(user):
    go_to(user, CHALLENGE)
    gesture = user.document.begin("Degree")
    gesture.update(choices.set_model(user.scene, degree=3))
    assert "Test RMSE 0.3" in said(user) and not work(user).met
    gesture.update(choices.set_model(user.scene, degree=0))
    gesture.finish()
    assert not work(user).met


def test_an_old_fit_meets_nothing_and_a_late_one_counts_after_the_page_is_left(user, monkeypatch):
    go_to(user, CHALLENGE)
    gesture = user.document.begin("Degree")
    gesture.update(choices.set_model(user.scene, degree=3))
    user.window.settle()
    release, solve = threading.Event(), fit_controller.solve
    monkeypatch.setattr(fit_controller, "workload", lambda scene: (scene.model, True))
    monkeypatch.setattr(fit_controller, "solve", lambda *all: release.wait(20) and solve(*all))
    gesture.update(choices.set_model(user.scene, degree=0))
    gesture.finish()
    homework = user.window.lessons.homework
    assert homework.challenge.verdict.is_met and not homework.challenge.is_current
    assert not homework.work.met
    user.document.edit(choices.set_model(user.scene, degree=3), "Degree")
    user.key("PgUp")
    release.set()
    assert work(user).met == {3}


@pytest.mark.parametrize("name", ["seed", "weights"])
def test_a_change_that_no_setting_makes_has_a_button(user, tmp_path, name):
    text = LESSON.read_text().replace('["degree"]', f'["{name}"]').replace('"<", 0.4', '"<", 0.01')
    (path := tmp_path / "other.toml").write_text(text)
    go_to(user, CHALLENGE, path)
    before = user.scene
    user.push(user.window.footer.commands.buttons[name])
    assert user.scene != before and "does not count" not in said(user)


def test_a_broken_rule_is_handed_in_as_such_unless_it_is_put_back(user, tmp_path):
    def mark():
        done = work(user)
        work_file.save(done.settled().replace(name="Bo"), path := tmp_path / "bo.glmwork")
        return grading.grade(done.lesson, path).marks[-1].status.value

    go_to(user, CHALLENGE)
    assert mark() == "not tried"
    user.menu("Data", "Generate a curve", "Line")  # other data is never handed in
    assert mark() == "not tried"
    user.key("Ctrl+Z")
    user.click(0.5, 0)
    user.key("PgUp", "PgDown")
    assert mark() == "not allowed"
    user.click(0.5, 0)
    user.push(user.window.caption.challenge_button)
    assert mark() == "not met"


def test_two_broken_rules_take_no_more_room_than_one(user):
    go_to(user, CHALLENGE)
    user.click(0.5, 0)
    user.key("L")
    user.window.settle()
    assert len(user.window.lessons.homework.challenge.verdict.forbidden) > 1
    assert ("points were added" in said(user)) != ("run was moved" in said(user))
