"""What both kinds of hand-out print for a marked question and for a challenge."""

import re

import pytest

from tests.slides.test_pdf import pytestmark, texts  # noqa: F401 (it needs Poppler too)

LESSON = """
format = 2
title = "Short"

[[step]]
title = "Both"
question = "Which?"
{response}
challenge = "Bring it down."
goals = [["test-rmse", "<", 0.45]]
may-change = ["degree"]
scene = {{ data = "sine" }}
"""
CHOICE = 'response = "choice"\nchoices = ["Falls", "Rises"]\ncorrect = 2\nanswer = "Rises"'
NUMBER = 'response = "number"\ncorrect = 1234\nanswer = "1234"'


@pytest.mark.parametrize(("response", "answer"), [(CHOICE, "Rises"), (NUMBER, "1234")])
def test_a_bare_answer_is_printed_once_and_a_challenge_with_its_goal(
    response, answer, slides, tmp_path
):
    (path := tmp_path / "short.glmlesson").write_text(LESSON.format(response=response))
    page = texts(slides(path, ".pdf"))[-1]
    assert page.count(answer) == 1 and "Test RMSE: under 0.45" in page
    html = slides(path, ".html").read_text(encoding="utf-8")
    assert re.search("<details.*</details>", html, re.DOTALL)[0].count(answer) == 1
    assert "Test RMSE: under 0.45" in html
