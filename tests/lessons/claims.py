"""Ties a test to the step whose claims it checks."""

from functools import cache
from importlib import import_module

import numpy as np
import pytest

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.homework.marking import is_marked, is_right
from glmviz.homework.work import Answer
from glmviz.lessons.challenge import judge
from glmviz.lessons.prose import plain
from glmviz.plots.notes import note
from glmviz.scene import choices, edits, generators
from glmviz.scene.flags import apply_flags

CHECKED = set()  # (lesson, step's title)

find = cache(lessons.find)


def import_tests(package, lesson):
    """A lesson's tests are in a module named after it. Importing it records their steps."""
    import_module(f"{package}.test_{lesson.replace('-', '_')}")


class Seen:
    """A scene with its fit. Each method is something that a student can do to it."""

    def __init__(self, scene):
        self.scene, self.snapshot = scene, solve(scene)
        self.fit, self.run = self.snapshot.fit, self.snapshot.trace
        self.train, self.test = self.snapshot.shown.train, self.snapshot.shown.test
        self.x, self.y, self.w = scene.points.x, scene.points.y, self.fit.weights
        # The other models on the screen: those pinned, or in a comparison's other panels.
        models = [*scene.pins, *(panel.model for panel in scene.panels[1:])]
        self.others = [Seen(scene.replace(model=m, pins=(), comparison=None)) for m in models]

    def set(self, **flags):
        return Seen(apply_flags(self.scene, flags))

    def choose(self, kind):
        return Seen(choices.choose_model(self.scene, kind, self.scene.model.inputs))

    def at(self, step):
        return Seen(self.scene.looking(step=step))

    def ended(self):
        return self.at(self.run.length)

    def starting(self, *theta):
        return Seen(choices.start_from(self.scene, np.array(theta, float)))

    def add(self, x, y, label=0):
        return Seen(edits.add(self.scene, x, y, label))

    def move(self, rows, x, y):
        return Seen(edits.move(self.scene, np.atleast_1d(rows), x, y))

    def remove(self, row):
        return Seen(edits.remove(self.scene, np.array([row])))

    def redraw(self, **source):
        return Seen(generators.redraw(self.scene, self.scene.source.replace(**source)))

    def design(self, *x):
        return self.fit.features.design(
            np.column_stack([np.array(each, float, ndmin=1) for each in x])
        )

    def h(self, *x):
        mean = self.fit.mean(self.design(*x))
        return mean if np.ndim(x[0]) else mean[0]

    def p(self, *x):
        return self.fit.probabilities(self.design(*x))[:, 0]

    @property
    def residuals(self):
        return self.fit.data.y - self.train.fitted

    @property
    def mistakes(self):
        return int(self.train.wrong.sum())

    @property
    def note(self):
        return note(self.snapshot, self.scene.view).text

    @property
    def views(self):
        return self.scene.look.views


class Claims:
    def __init__(self, step):
        self.before, self.after = Seen(step.scene), Seen(step.revealed.scene)
        passages = step.text, step.question, step.answer, step.to_try, step.challenge
        self._step, self._words = step, " ".join(map(plain, passages))
        self.is_key_unchecked = is_marked(step.response)

    def says(self, *phrases):
        """So that the words cannot change while the test goes on checking the old ones."""
        for phrase in phrases:
            assert phrase in self._words

    def marks(self, truth):
        """The answer that is marked right is this one: a choice's words, or a number."""
        choices = [plain(choice) for choice in self._step.choices]
        assert not choices or truth in choices, choices
        answer = Answer(choice=choices.index(truth) + 1) if choices else Answer(number=truth)
        assert is_right(self._step.response, answer)
        self.is_key_unchecked = False

    def is_met_by(self, seen):
        """Whether that scene meets the challenge, by allowed changes."""
        return judge(self._step, seen.snapshot).is_met


def about(lesson, title):
    """The test is given the step as `step`, and its scene as `seen`."""
    CHECKED.add((lesson, title))

    def decorate(check):
        def test():
            found = [step for step in find(lesson).steps if step.title == title]
            if len(found) != 1:
                pytest.fail(f"{lesson} has no one step called {title!r}")
            step = Claims(found[0])
            check(step, step.before)
            assert not step.is_key_unchecked, "check the marked answer with step.marks"

        return test

    return decorate


def falls(values):
    return bool((np.diff(values) < 0).all())


def rises(values):
    return bool((np.diff(values) > 0).all())
