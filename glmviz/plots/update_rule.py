"""The update rule as one coloured line, with this step's numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glmviz.analysis import Job
from glmviz.analysis.notation.formulae import ROW_WEIGHTS, precision_formula, weighted_error_formula
from glmviz.analysis.notation.letters import TRANSPOSE, Letters
from glmviz.analysis.worked_step import WorkedStep, worked_step
from glmviz.fitting.registry import families
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.drawing import Drawing, RenderState, switch
from glmviz.plots.theme import TITLE, class_colour, coloured
from glmviz.text import Notation, literal, maths, number, shortened, tr, tr_in, tr_noop

_HELP = tr_noop("The update rule in symbols, with its settings")
IN_SYMBOLS = switch("rule-in-symbols", tr_noop("Rule in symbols"), _HELP, False)
MAX_ENTRIES = 6  # of a vector
OLD, NEW = "muted", "step"  # the colours of the weights


@dataclass
class FittedLine(Block):
    """One right-aligned line in versions, longest first. The first that fits is shown."""

    versions: Sequence[str]


class UpdateRule(Drawing[Block]):
    """The line; then, if IN_SYMBOLS is on, the rule in symbols and what it needs."""

    def applies(self, state: RenderState) -> bool:
        return state.snapshot.trace is not None

    def request(self, state: RenderState) -> Job:
        return Job(worked_step, state.snapshot)

    def draw(self, state: RenderState, step: WorkedStep) -> list[Block]:
        written = WrittenStep(state, step)
        line = FittedLine(
            [maths(version) for version in dict.fromkeys(written.versions(not state[IN_SYMBOLS]))]
        )
        return [line, *(written.explanation() if state[IN_SYMBOLS] else [])]


def _word(text: str) -> str:
    return rf"\text{{{text}}}"


def _rate() -> str:
    return _word(tr_in("the learning rate", "rate"))


def _fraction(length: float) -> str:
    return rf"\frac{{1}}{{{round(1 / length)}}}" if 0 < length < 1 else number(length)


class WrittenStep:
    """A worked step as LaTeX."""

    def __init__(self, state: RenderState, step: WorkedStep) -> None:
        trace, model, split = state.snapshot.trace, state.model, state.snapshot.shown.split
        assert trace is not None
        self.step, self.trace, self.model, self.symbols = step, trace, model, state.symbols
        self.letters, self.is_multiclass = self.symbols.letters, state.fit.problem.is_multiclass
        # A weight that is held at 0 is left out, so that the vectors are the canvas's arrows.
        self.is_held = model.through_origin and not model.has_likelihood
        self.weights, self.point_colour = self.letters.weights, "foreground"
        if self.is_multiclass:
            self.weights += rf"_{{\text{{{literal(shortened(split.classes[step.row], 12))}}}}}"
        if step.point is not None and state.scene.has_labels:
            self.point_colour = class_colour(split.labels[int(trace.optimum.data.y[step.point])])
        self.count, self.role = state.snapshot.step or 0, state.scene.role

    def versions(self, has_symbols: bool) -> Iterator[str]:
        """The line, from the fullest version to the least. Dots mark each vector that is cut."""
        step, size = self.step, len(self.step.after) - self.is_held
        most = min(max(size, 1), MAX_ENTRIES)
        cuts = [(entries, 3) for entries in range(most, min(most, 3) - 1, -1)]
        cuts += [(entries, 2) for entries in range(min(most, 3), min(most, 2) - 1, -1)]
        if step.before is None:
            is_sequential = self.trace.rule == "sequential"
            left = rf"\text{{{tr('posterior mean')} }} " * is_sequential + self.weights
            values = [coloured(NEW, f"{left} = {self._vector(step.after, *cut)}") for cut in cuts]
            rule = self.rule(self.count if is_sequential else None)
            yield from (rf"{rule}, \quad {each}" for each in values)
            yield from [rule] if self.count == 0 or is_sequential else []
            yield from [
                *values[-1:],
                coloured(NEW, f"{self.weights} = {self._vector(step.after, 1, 2)}"),
            ]
            return
        new = coloured(NEW, self.weights + "'")
        if has_symbols:
            yield f"{self.rule()} = {self._sum(*cuts[0])}"
        yield from (f"{new} = {self._sum(*cut)}" for cut in cuts)
        yield f"{new} = {self._sum(*cuts[-1], is_worked=False)}"
        yield f"{new} = {self._sum(1, 2, is_worked=False)}"
        yield f"{new} = {coloured(NEW, self._vector(step.after, 1, 2))}"

    def _vector(self, values: Array, entries: int, digits: int) -> str:
        values = values[self.is_held :]
        shown = [number(value, digits) for value in values[:entries].tolist()]
        return "(" + r",\: ".join(shown + [r"\ldots"] * (len(values) > entries)) + ")"

    def _sum(self, entries: int, digits: int, is_worked: bool = True) -> str:
        """The old weights, plus the move, are the new. A move that is not worked is one vector."""
        step = self.step
        assert step.before is not None and step.direction is not None and step.move is not None
        before, direction, after, move = (
            self._vector(each, entries, digits)
            for each in (step.before, step.direction, step.after, step.move)
        )
        if is_worked:
            move = rf"{self._factor(digits)} \, {coloured(self.point_colour, direction)}"
            if step.shrink is not None:
                move += f" - {self._vector(step.shrink, entries, digits)}"
        return f"{coloured(OLD, before)} + {move} = {coloured(NEW, after)}"

    def _factor(self, digits: int) -> str:
        """The numbers that multiply the step's direction."""
        step, best = self.step, self.trace.optimum
        if self.trace.rule == "newton":
            return _fraction(step.size)
        factor = number(step.size, digits)
        if self.model.has_posterior and (precision := best.beta or best.shape):
            factor += rf" \cdot {number(precision, digits)}"
        if step.target is None or step.prediction is None:
            return rf"{factor} \cdot \frac{{1}}{{{len(self.trace.order)}}}"
        values = {"y": step.target, "h": step.prediction, "k": best.problem.shape}
        if step.row_weight is not None:
            factor += rf" \cdot {number(step.row_weight, digits)}"
            values["k"] = best.problem.shape and best.problem.shape / step.row_weight
        error = self.model.family.error_text.format(y="y") if self.model.family else "y − h"

        def substituted(match: re.Match[str]) -> str:
            text = number(values[match[0]], digits)
            return f"({text})" if match.start() and (text[0] == "−" or "×" in text) else text

        return rf"{factor} \, ({re.sub('[yhk]', substituted, error)})"

    def rule(self, count: int | None = None) -> str:
        """The rule in symbols, in the colours of its numbers. `count` is of the points seen."""
        rule, model, letters = self.trace.rule, self.model, self.letters
        if rule == "sequential":
            return _sequential_rule(letters, count, self.point_colour)
        features = coloured(self.point_colour, letters.features)
        new, old = coloured(NEW, self.weights + "'"), coloured(OLD, self.weights)
        if rule == "newton":
            length = _word(tr_in("of Newton's step", "length"))
            return rf"{new} = {old} - {length} \cdot \mathbf{{H}}^{{-1}} \nabla {letters.loss}"
        direction = rf"{weighted_error_formula(model, letters, bool(self.role))} \, {features}"
        direction = rf"\sum {direction}" if rule == "batch" else direction
        shrink = ""
        if model.has_posterior:
            direction, shrink = precision_formula(model) + direction, rf"\alpha {self.weights}"
        elif model.has_penalty:
            slope = (
                r"\lambda \nabla E_W"
                if letters.name == "PRML"
                else rf"\nabla {_word(tr('penalty'))}"
            )
            shrink = rf"\lambda {self.weights}" if model.power == 2 else slope
        if shrink:
            direction = f"[{direction} - {shrink}{' / N' * (rule == 'stochastic')}]"
        mean = r"\frac{1}{N}" * (rule == "batch")
        return rf"{new} = {old} + {_rate()} \cdot {mean} {direction}"

    def explanation(self) -> list[Block]:
        """The rule in symbols, its settings, and the models that share it."""
        settings = ".  ".join(filter(None, (self._settings(), self.symbols.sentence)))
        rest = [
            Paragraph(Notation(each), "muted", is_centred=True)
            for each in (settings, tr(ROW_WEIGHTS.get(self.role or "", "")), self._remark())
            if each
        ]
        return [Paragraph(maths(self.rule()), size=TITLE, is_centred=True), *rest]

    def _settings(self) -> str:
        best, rule = self.trace.optimum, self.trace.rule
        values = {_rate(): self.trace.rate, r"\alpha": best.alpha, r"\beta": best.beta}
        values[_word(tr("shape"))] = best.shape
        values["k"] = best.problem.shape if best.model.family and best.family.has_shape else None
        facts = [f"${name} = {number(value)}$" for name, value in values.items() if value]
        if (penalty := best.model.penalty).lam:
            lam, weight = maths(rf"\lambda = {number(penalty.lam)}"), self.letters.weight
            facts.append(
                tr("{penalty} (0 for ${weight}_0$)", penalty=lam, weight=weight)
                if penalty.free_intercept
                else lam
            )
        facts += [f"$N = {len(self.trace.order):,}$"] * (rule in ("batch", "stochastic"))
        facts += [
            tr("${weight}_0$ is held at 0, and left out", weight=self.letters.weight)
        ] * self.is_held
        if rule == "newton":
            facts.append(tr("the length starts at 1, and is halved until the loss falls"))
        return ",  ".join(facts)

    def _remark(self) -> str:
        """The families that share this rule, or why this one does not."""
        own, letters = self.model.family, self.letters
        y, h = letters.target, letters.prediction
        if self.trace.rule == "sequential" or not (self.model.has_likelihood or self.is_multiclass):
            return ""
        if not self.model.has_likelihood:
            return tr("The class that was wrongly predicted takes the opposite step.")
        if own is None:
            return tr(
                "For each class, ${y}$ is 1 at its own points, and ${h}$ is its probability.",
                y=y,
                h=h,
            )
        canonical = [each for each in families().values() if each.is_canonical]
        if not own.is_canonical:
            others = [each.label for each in canonical if each.link is own.link]
            fits = (
                tr("With ${y} - {h}$ the rule would fit {family}.", y=y, h=h, family=family)
                for family in others
            )
            return " ".join([tr("This link is not canonical."), *fits])
        score = letters.weights + TRANSPOSE + letters.features
        responses = [
            coloured(
                "accent" if each == own else "muted",
                rf"\text{{{each.label}: }} {h} = {each.link.latex.format(score)}",
            )
            for each in canonical
        ]
        return "     ".join(map(maths, responses))


def _sequential_rule(letters: Letters, count: int | None, point_colour: str) -> str:
    """Bayes' rule for one more point."""
    weights, y = letters.weights, letters.target

    def given(last: int | str) -> str:
        seen = {"0": "", "1": rf"\mid {y}_1"}.get(str(last), rf"\mid {y}_{{1:{last}}}")
        return f"p({weights} {seen})"

    now, before = (count, count - 1) if count else ("n", "n-1")
    likelihood = coloured(point_colour, rf"p({y}_{{{now}}} \mid {weights})")
    return rf"{coloured(NEW, given(now))} \propto {likelihood} \, {coloured(OLD, given(before))}"
