"""A calculation's reports reach its own listener, and nobody else."""

from functools import partial

import pytest

from glmviz.checkpoints import on_checkpoint, on_report, relay, report


def squares(count):
    done = []
    for n in range(count):
        report(squares, n / count, partial(list, done) if n else lambda: None)
        done.append(n * n)
    return done


def sums(count):
    done = [sum(squares(2))]
    for n in range(1, count):
        report(sums, n / count, partial(list, done))
        done.append(sum(squares(n + 2)))
    return done


def total(count):
    with relay(squares, total, sum):
        return sum(squares(count))


def heard(source, function, count):
    reports = []
    with on_report(source, lambda share, so_far: reports.append((share, so_far()))):
        function(count)
    return reports


def test_a_partial_result_is_not_made_when_nobody_listens():
    checkpoints = []
    with on_checkpoint(lambda: checkpoints.append(1)):
        report(squares, 0.5, lambda: pytest.fail("it was made"))
    assert checkpoints == [1]


def test_a_nested_loop_is_not_taken_for_the_outer_one():
    assert heard(sums, sums, 4) == [(0.25, [1]), (0.5, [1, 5]), (0.75, [1, 5, 14])]


def test_a_relay_converts_partial_results():
    assert heard(total, total, 4) == [(0, None), (0.25, 0), (0.5, 1), (0.75, 5)]
    assert heard(sums, total, 4) == []
