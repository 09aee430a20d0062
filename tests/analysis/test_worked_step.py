"""The worked step's printed numbers, read back and put through the rule by hand."""

import re

import numpy as np
import pytest
from scipy import special

from glmviz.analysis.snapshot import solve
from glmviz.files import importing
from glmviz.plots.drawing import RenderState
from glmviz.plots.update_rule import IN_SYMBOLS, UpdateRule
from glmviz.scene.flags import apply_flags
from glmviz.text import spoken
from tests.arithmetic import value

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
    """The fullest line with the rule unfolded, in CS229's letters."""

    def __init__(self, data, steps=2, **flags):
        scene = apply_flags(importing.from_name(data).scene, {"steps": steps, **flags})
        self.scene = IN_SYMBOLS.set(scene, True).looking(notation="cs229")
        self.snapshot = solve(self.scene)
        state, rule = RenderState(self.snapshot, self.scene, scene.view), UpdateRule()
        line, _, facts, *_ = rule.draw(state, rule.request(state)())
        self.sum, self.facts = (plain(text) for text in (line.versions[0], facts.text))
        _, middle, after = self.sum.split(" = ")
        before, self.factor, *vectors = re.split(rf"\(({NUMBER}(?:, {NUMBER})+)\)", middle)[1:]
        self.before, self.after = entries(before), entries(after[1:-1])
        self.direction, *self.shrinks = map(entries, vectors[::2])
        self.move = value(self.factor.replace("⋅", "×").replace("e", "×10**")[2:]) * self.direction

    def number(self, name, otherwise=None):
        found = re.search(
            rf"(?:^|, +){name} = ({NUMBER})", re.sub(r"(\d),(\d)", r"\1\2", self.facts)
        )
        return float(found[1]) if found else otherwise

    def shrink(self):
        """λθ or αθ."""
        strengths = np.full(len(self.before), self.number("λ") or self.number("α", 0.0))
        strengths[0] *= "(0 for" not in self.facts
        return strengths * self.before

    def check(self, move, shrink=0.0):
        """They are what is printed, and lead to the printed weights, which are the fit's."""
        assert self.move == pytest.approx(move, rel=0.02, abs=0.01 * np.abs(move).max())
        assert sum(self.shrinks) == pytest.approx(shrink, rel=0.02) or not np.any(shrink)
        parts = np.array([self.before, self.move, -sum(self.shrinks) + 0 * self.move])
        assert (np.abs(sum(parts) - self.after) <= 0.02 * np.abs(parts).sum(axis=0)).all()
        rows = np.atleast_2d(self.snapshot.fit.weights)
        assert any(self.after == pytest.approx(row, rel=0.006) for row in rows)

    def errors(self):
        """Each training point's error before the step, and its features, worked out afresh."""
        trace, model = self.snapshot.trace, self.snapshot.model
        problem, weights = trace.optimum.problem, trace.theta_at(self.snapshot.step - 1)
        design = problem.basis.design(problem.data.X)
        z = weights.reshape(trace.shape) @ design.T
        if model.kind == "softmax":
            return np.eye(len(z))[problem.data.y].T - special.softmax(z, axis=0), design
        y = problem.targets()
        h = {"linear": z, "logistic": special.expit(z)}.get(model.kind, np.exp(z))
        return np.atleast_2d(y / h - 1 if model.kind == "gamma" else y - h), design


def plain(text):
    return spoken(text).translate(PLAIN).replace(" × 10", "e")


def entries(text):
    return np.array(text.split(", "), float)


@pytest.mark.parametrize("method", ["ml", "ridge", "bayes"])
@pytest.mark.parametrize("data, model", FITS)
def test_a_batch_step_can_be_made_by_hand(data, model, method):
    step = Printed(data, model=model, method=method, learn="batch")
    size = step.number("rate") / step.number("N")
    factor = step.number("β") or step.number("shape", 1.0)
    errors, design = step.errors()
    step.check(size * factor * errors[0] @ design, size * step.shrink())


@pytest.mark.parametrize("method", ["ml", "ridge", "bayes"])
@pytest.mark.parametrize("data, model", FITS)
def test_a_stochastic_step_can_be_made_by_hand(data, model, method):
    step = Printed(data, model=model, method=method, learn="stochastic")
    (errors, design), point = step.errors(), step.snapshot.trace.point_visited(2)
    row = step.snapshot.best.fit.data.y[point] if model == "softmax" else 0  # the point's own class
    rate, factor = step.number("rate"), step.number("β") or step.number("shape", 1.0)
    move = rate * factor * errors[row, point] * design[point]
    step.check(move, rate * step.shrink() / step.number("N"))


@pytest.mark.parametrize("textbook", [False, True])
@pytest.mark.parametrize("steps", [1, 51, 52])
def test_a_perceptron_step_can_be_made_by_hand(steps, textbook):
    step = Printed("two-irises", steps, textbook=textbook, rate=0.5)
    points, h = step.scene.points, step.before @ step.direction >= 0
    assert ("θ\u0303" in step.sum) != textbook
    step.check(0.5 * (int(points.label[steps - 1]) - int(h)) * step.direction)
    if textbook:
        assert step.direction == pytest.approx([1, points.x[steps - 1], points.y[steps - 1]])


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
    assert step.direction == pytest.approx(whole, rel=0.006)
    step.check(whole / int(re.search(r"(\d+)\)? $", step.factor)[1]))


def test_newtons_step_length_is_shown_when_it_is_halved():
    step = Printed("counts", 1, model="poisson", method="ml", learn="newton")
    assert "(1/4)" in step.factor and "halved until the loss falls" in step.facts
    J = step.snapshot.trace.objective
    quarter, half = (J.value(step.before + share * step.direction) for share in (0.25, 0.5))
    assert quarter < J.value(step.before) < half


@pytest.mark.parametrize(
    ("data", "model", "rule"),
    [("line", "linear", "batch"), ("cars", "linear", "batch"), ("counts", "poisson", "batch")],
)
def test_a_converged_gradient_is_printed_as_zero(data, model, rule):
    step = Printed(data, 5000, model=model, method="ml", learn=rule)
    assert not step.direction.any() and (step.before == step.after).all()
    assert Printed(data, 5, model=model, method="ml", learn=rule).direction.all()
