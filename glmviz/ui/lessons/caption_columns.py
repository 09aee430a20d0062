"""The blocks of the window's caption, which adds the student's work to a page's words."""

from itertools import product

from glmviz.lessons.changes import CHANGES
from glmviz.lessons.lesson import Page
from glmviz.plots.blocks import Block
from glmviz.plots.theme import Theme
from glmviz.text import tr
from glmviz.ui.lessons import remarks
from glmviz.ui.lessons.caption_layout import (
    apart,
    heading_block,
    height_of,
    is_answer_bare,
    left_blocks,
    right_blocks,
    small,
)
from glmviz.ui.lessons.homework import Homework
from glmviz.ui.lessons.live_challenge import unjudged
from glmviz.ui.lessons.passage import blocks_of
from glmviz.ui.lessons.response_controls import ResponseControls
from glmviz.ui.lessons.task_blocks import Remark

Columns = tuple[list[Block], list[Block]]


def _columns(page: Page, size: float, remark: Remark | None, task: list[Block]) -> Columns:
    """`remark` is on the student's answer, and `task` is the question's controls or the challenge.

    Beside a challenge, an answer takes the place of the text, which the page before has shown.
    """
    step, left, own = page.step, left_blocks(page, size), [remark] if remark else []
    if page.is_pending:
        return left, [*right_blocks(page, size), *task, *own]
    answer = right_blocks(page._replace(step=step._replace(to_try=())), size)
    to_try = right_blocks(page._replace(step=step._replace(answer=())), size)
    question_end = 1 + len(blocks_of(step.question, size))
    if own and not is_answer_bare(
        step
    ):  # in the repeated question's place, so the text need not shrink
        answer[1:question_end] = own
    elif own:  # it names the right answer, which is all that the step's own says
        answer[question_end:] = own
    if task and answer:
        return [left[0], *answer], apart(to_try, task)
    return left, apart(answer, to_try, task)


def _challenge(page: Page, size: float, is_met: bool, *status: Block) -> list[Block]:
    heading = heading_block(tr("Challenge"), size, "truth" if is_met else "accent")
    return [heading, *blocks_of(page.step.challenge, size), *status]


class CaptionColumns:
    def __init__(self, homework: Homework, response: ResponseControls) -> None:
        self._work, self._challenge, self._response = homework.work, homework.challenge, response

    def blocks(self, page: Page, size: float) -> Columns:
        """What the page says now."""
        work, step, challenge, response = self._work, page.step, self._challenge, self._response
        if page.is_pending:
            return _columns(
                page, size, response.remark(page, small(size)), [response.row(page, size)]
            )
        remark, task = None, []
        if page.is_answer:
            remark = remarks.on_answer(
                step, work.answer(page.number), small(size), work.mode != "review"
            )
        if step.goals:
            verdict, is_met = challenge.verdict, page.number in work.met
            if verdict.forbidden:  # there is room for one, and the button puts them all back
                status = remarks.on_forbidden(verdict.forbidden[0], small(size))
            elif is_met:
                status = remarks.on_met(not challenge.is_kept_shown, small(size))
            else:
                status = remarks.on_allowed(step, challenge.has_earlier_attempt, small(size))
            goals = remarks.goals(verdict, challenge.is_current, size)
            task = _challenge(page, size, is_met, goals, status)
        return _columns(page, size, remark, task)

    def greatest_height(self, theme: Theme, side: int, page: Page, size: float, width: int) -> int:
        """The height of the left column (0) or the right (1), whatever the student may do."""
        step, takes_answer = page.step, self._response.takes_answer(page)
        possible: list[Remark | None] = [None]
        tasks: list[list[Block]] = [[]]
        if page.is_pending:
            tasks = [[self._response.row(page, size)]]
            if self._response.has_remark(page):
                possible += self._response.possible_remarks(small(size))
        elif page.is_answer:
            answers = [None, *remarks.possible_answers(step) * takes_answer]
            possible = [remarks.on_answer(step, answer, small(size)) for answer in answers]
        if step.goals and not page.is_pending:
            goals = remarks.goals(unjudged(step), False, size)
            statuses = (
                remarks.on_allowed(step, True, small(size)),
                remarks.on_met(True, small(size)),
                remarks.on_forbidden(CHANGES["add-points"].sentence, small(size)),
            )
            tasks = [_challenge(page, size, False, goals, status) for status in statuses]
        columns = (_columns(page, size, *each)[side] for each in product(possible, tasks))
        return max(height_of(column, theme, width) for column in columns)
