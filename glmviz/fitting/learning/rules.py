"""Which learning rule runs, and with what settings."""

from typing import Annotated

import msgspec

from glmviz.fitting import Model
from glmviz.fitting.setting import Setting, log_setting
from glmviz.text import Labels, tr, tr_noop

MAX_STEPS = 1_000_000
STEPS = Setting(
    tr_noop("Steps"), tr_noop("Report the state after this many steps"), int, (0, MAX_STEPS)
)

RULES = Labels(
    {
        "batch": tr_noop("Batch descent"),
        "stochastic": tr_noop("Stochastic descent"),
        "newton": tr_noop("Newton's method"),
        "sequential": tr_noop("Sequential Bayes"),
        "perceptron": tr_noop("Perceptron rule"),
    }
)

_RULE = Setting(
    tr_noop("Rule"), tr_noop("How each step changes the weights"), str, choices=RULES, flag="learn"
)
_RATE_HELP = tr_noop("The size of each step; left automatic, it is small enough not to diverge")
_RATE = log_setting(tr_noop("Rate"), _RATE_HELP, (1e-300, 1e30), (1e-4, 100), automatic=True)
_SHUFFLE = Setting(
    tr_noop("Shuffle"), tr_noop("Visit the points in a random order, not as added"), bool
)
_LENGTH = Setting(
    tr_noop("Steps"), tr_noop("How long the run is"), int, (1, MAX_STEPS), log=True, automatic=True
)


class Learning(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: Annotated[str, _RULE] = "batch"
    rate: Annotated[float | None, _RATE] = None
    shuffle: Annotated[bool, _SHUFFLE] = False
    length: Annotated[int | None, _LENGTH] = None
    start: tuple[float, ...] | None = None  # the first weights, flat; None is all zeros

    def rule_for(self, model: Model) -> str:
        """The chosen rule, or the nearest one that this model has."""
        if not why_not(self.rule, model):
            return self.rule
        return "batch" if model.has_likelihood else "perceptron"

    def settings_in_use(self, model: Model) -> list[str]:
        rule = self.rule_for(model)
        names = ["rule"] if rule in ("newton", "sequential") else ["rule", "rate", "length"]
        return names if rule in ("newton", "batch") else [*names, "shuffle"]

    def length_for(self, model: Model, points: int) -> int:
        """How many steps a run that is being watched should last."""
        rule = self.rule_for(model)
        if self.length and "length" in self.settings_in_use(model):
            return self.length
        return usual_length(rule, points)


def usual_length(rule: str, points: int) -> int:
    """The number of steps while Steps is on Auto."""
    passes = {"stochastic": max(500, 5 * points), "perceptron": max(5000, 100 * points)}
    return min({"batch": 500, "newton": 30, **passes}.get(rule, points), MAX_STEPS)


def why_not(rule: str, model: Model) -> str:
    """Why `rule` makes no sense for `model`, or nothing if it does."""
    if not model.has_likelihood:
        return (
            "" if rule == "perceptron" else tr("the perceptron has its own rule, and no gradient")
        )
    if rule == "perceptron":
        return tr("the perceptron's rule needs the perceptron model")
    if rule == "sequential" and not model.has_posterior:
        return tr("sequential learning updates a posterior, so it needs the bayes method")
    if rule == "newton" and model.power < 2:
        return tr("newton needs a Hessian, and the penalty has none at 0 when q is below 2")
    return ""
