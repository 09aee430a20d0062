"""A model's formulae as LaTeX, in either notation."""

from glmviz.analysis.notation.letters import Letters
from glmviz.fitting import Model
from glmviz.text import tr, tr_noop

ROW_WEIGHTS = {  # what r is
    "sd": tr_noop("A point's weight $r$ is 1 over its error bar squared, scaled to a mean of 1."),
    "trials": tr_noop("A point's weight $r$ is its number of trials, and its target is a share."),
    "exposure": tr_noop("A point's weight $r$ is its exposure, and its target is a rate."),
}


def model_formula(model: Model, classes: int, letters: Letters) -> str:
    """The prediction in terms of the weights."""
    prediction, x = letters.prediction, letters.input
    if model.family:
        return f"{prediction}({x}) = {model.family.link.latex.format(letters.score())}"
    if model.has_likelihood:
        return rf"{prediction}_k({x}) \propto \exp({letters.score('k')})"
    if classes > 2:
        return rf"{prediction}({x}) = \mathrm{{argmax}}_k \, {letters.score('k')}"
    rule = tr(
        r"$1 \text{{ if }} {condition} \text{{, else }} 0$", condition=rf"{letters.score()} \geq 0"
    )
    return f"{prediction}({x}) = {rule.strip('$')}"


def error_formula(model: Model, letters: Letters) -> str:
    """What multiplies the features in a step, such as y − h."""
    return letters.rewritten(model.family.error_text.format(y="y") if model.family else "y − h")


def weighted_error_formula(model: Model, letters: Letters, is_weighted: bool) -> str:
    """The same in brackets, and times the row's weight r if it has one.

    A count's shape k is then k/r for its rate.
    """
    error = error_formula(model, letters)
    return rf"r \, ({error.replace('k', '(k/r)')})" if is_weighted else f"({error})"


def precision_formula(model: Model) -> str:
    """The factor that multiplies the loss under Bayes, if there is one."""
    name = model.family.precision_name if model.family else ""
    return rf"\text{{{tr(name)}}} \cdot " if len(name) > 1 else name
