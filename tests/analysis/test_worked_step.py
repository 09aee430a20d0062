"""The worked step's printed numbers, read back and put through the rule by hand."""

import re

import numpy as np
import pytest
from scipy import special

from glmviz.analysis.snapshot import solve
from glmviz.files import importing
from glmviz.plots.update_rule import worked_step
from glmviz.scene.flags import apply_flags

PLAIN = str.maketrans("−\u00a0⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "- -0123456789")
NUMBER = r"-?[\d.]+(?:e-?\d+)?"

# A generator's x is its own frame unit. The gallery's columns are mapped.
FITS = [
    ("line", "linear"),
    ("cars", "linear"),
    ("overlapping-blobs", "logistic"),
    ("challenger", "logistic"),
    ("counts", "poisson"),
    ("quakes", "poisson"),
    ("leukaemia", "gamma"),
    ("penguins", "softmax"),
]


class Printed:
    def __init__(self, data, steps=2, **flags):
        self.scene = apply_flags(importing.from_name(data).scene, {"steps": steps, **flags})
        self.snapshot = solve(self.scene)
        self.facts, self.sum = (
            text.translate(PLAIN).replace("×10", "e") for text in worked_step(self.snapshot)
        )
        right = self.sum.partition("←")[2]
        self.before, *self.moves, self.after = map(entries, re.findall(r"\((.*?)\)", right))

    def number(self, name, otherwise=None):
        found = re.search(
            rf"(?:^|, ){name} = ({NUMBER})", re.sub(r"(\d),(\d)", r"\1\2", self.facts)
        )
        return float(found[1]) if found else otherwise

    def vector(self, name):
        return entries(re.search(rf"{name} = \((.*?)\)", self.facts)[1])

    def shrink(self):
        """λθ or αθ."""
        strengths = np.full(len(self.before), self.number("λ") or self.number("α", 0.0))
        strengths[0] *= "(0 for" not in self.facts
        return strengths * self.before

    def check(self, *moves):
        """They are the printed moves, and lead to the printed θ, which is the fit's."""
        for printed, move in zip(self.moves, moves, strict=False):
            assert printed == pytest.approx(move, rel=0.02, abs=0.01 * np.abs(move).max())
        parts = [self.before, moves[0], *[-move for move in moves[1:]]]
        assert (np.abs(sum(parts) - self.after) <= 0.02 * np.abs(parts).sum(axis=0)).all()
        rows = np.atleast_2d(self.snapshot.fit.weights)
        assert any(self.after == pytest.approx(row, rel=0.006) for row in rows)


def entries(text):
    return np.array(text.split(", "), float)


@pytest.mark.parametrize("method", ["ml", "ridge", "bayes"])
@pytest.mark.parametrize("data, model", FITS)
def test_a_batch_step_can_be_made_by_hand(data, model, method):
    step = Printed(data, model=model, method=method, learn="batch")
    size = step.number("rate") / step.number("N")
    factor = step.number("β") or step.number("shape", 1.0)
    step.check(size * factor * step.vector(r"\)φ"), size * step.shrink())


@pytest.mark.parametrize("method", ["ml", "ridge", "bayes"])
@pytest.mark.parametrize("data, model", FITS)
def test_a_stochastic_step_can_be_made_by_hand(data, model, method):
    step = Printed(data, model=model, method=method, learn="stochastic")
    y, h = step.number("[yv]", 1.0), step.number("h")  # softmax shows the point's own class
    error = y / h - 1 if model == "gamma" else y - h
    rate, factor = step.number("rate"), step.number("β") or step.number("shape", 1.0)
    step.check(rate * factor * error * step.vector("φ"), rate * step.shrink() / step.number("N"))


@pytest.mark.parametrize("textbook", [False, True])
@pytest.mark.parametrize("steps", [1, 51, 52])
def test_a_perceptron_step_can_be_made_by_hand(steps, textbook):
    step = Printed("two-irises", steps, textbook=textbook, rate=0.5)
    phi, h = step.vector("φ"), step.number("h")
    assert h == (step.before @ phi >= 0) and ("θ\u0303" in step.sum) != textbook
    step.check(step.number("rate") * (step.number("y") - h) * phi)
    if textbook:
        points = step.scene.points
        assert phi == pytest.approx([1, points.x[steps - 1], points.y[steps - 1]])


@pytest.mark.parametrize("steps", [1, 2])
@pytest.mark.parametrize(
    "data, model", [("counts", "poisson"), ("quakes", "poisson"), ("challenger", "logistic")]
)
def test_a_newton_step_is_its_length_times_the_whole_step(data, model, steps):
    step = Printed(data, steps, model=model, method="ml", learn="newton")
    x, y = step.scene.points.x, step.scene.points.y
    design = np.column_stack([np.ones(len(x)), step.scene.frame.horizontal.normalise(x)])
    z = design @ step.snapshot.trace.theta_at(steps - 1)
    h = np.exp(z) if model == "poisson" else special.expit(z)
    variance = h if model == "poisson" else h * (1 - h)
    whole = np.linalg.solve(design.T * variance @ design, (y - h) @ design)
    assert step.moves.pop() == pytest.approx(whole, rel=0.006)
    step.check(whole / int(re.search(r"\+ (?:1/)?(\d+) ×", step.sum)[1]))


def test_newtons_step_length_is_shown_when_it_is_halved():
    step = Printed("counts", 1, model="poisson", method="ml", learn="newton")
    assert "length = 1/4, since twice that would not lower J" in step.facts
    J = step.snapshot.trace.objective
    quarter, half = (J.value(step.before + share * step.moves[0]) for share in (0.25, 0.5))
    assert quarter < J.value(step.before) < half
