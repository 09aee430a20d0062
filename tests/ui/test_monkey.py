"""GLMVIZ_MONKEY_ACTIONS and GLMVIZ_MONKEY_SEED ask for a longer, or another, run."""

import os
import sys

import pytest

from tests.ui.monkey import Monkey
from tests.ui.screen import draw_lines_solid

ACTIONS = int(os.environ.get("GLMVIZ_MONKEY_ACTIONS", "800"))
SEED = int(os.environ.get("GLMVIZ_MONKEY_SEED", "1"))


@pytest.mark.parametrize("is_editing", [False, True], ids=["anywhere", "editing"])
def test_no_run_of_random_actions_breaks_the_window(user, tmp_path, monkeypatch, is_editing):
    faults = []
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: faults.append(error))
    draw_lines_solid(monkeypatch)
    monkey = Monkey(user, SEED, tmp_path)
    for done in range(ACTIONS // 4 if is_editing else ACTIONS):
        try:
            monkey.act(is_editing)
            if done % 25 == 0:
                monkey.check_at_rest()
            if done % 50 == 0:
                monkey.check_views()
            if done % 20 == 0:
                monkey.check_screen()
            if faults:
                raise faults[0]
        except Exception as error:
            user.window.save(tmp_path / "failed.glmviz")
            error.add_note(f"After {done} actions, the last {list(monkey.log)}; see {tmp_path}")
            raise
    monkey.check_undo()
