"""The shown family's formulae and derivation, in the notation in force and in colour."""

import re

from glmviz.fitting import Setting
from glmviz.models.families import categorical
from glmviz.models.families.family import DerivationLine
from glmviz.plots.derivation import Derivation
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.views.family.eta import ETA_COLOUR, FamilyState, letters_in
from glmviz.text import tr, tr_noop

COLOURS = {"b": "series3", "eta": ETA_COLOUR, "T": "truth", "A": "probe"}  # of the four terms
MAX_LINES = 6
_LINE = Setting(
    tr_noop("Lines shown"), tr_noop("How many lines of the derivation to show"), int, (1, MAX_LINES)
)
LINE = Option("family-line", _LINE, MAX_LINES)


def written(state: RenderState, latex: str, is_coloured: bool = True) -> str:
    """A formula in y and h, with its terms marked as in a `DerivationLine`, for the screen."""
    return re.sub(
        r"\\color\{(\w+)\}",
        lambda match: rf"\color{{{COLOURS[match[1]]}}}" if is_coloured else "",
        letters_in(state).rewritten(latex),
    )


def eta_symbol(shown: FamilyState) -> str:
    return r"\eta" if shown.other_shares is None else categorical.ETA


def exponent(shown: FamilyState) -> str:
    """η times T(y)."""
    if shown.other_shares is None:
        return r"\color{eta}{\eta} \, \color{T}{T(y)}"
    return (
        rf"\color{{eta}}{{{categorical.ETA}^\mathsf{{T}}}} \color{{T}}{{{categorical.STATISTIC}}}"
    )


def _goal(shown: FamilyState) -> DerivationLine:
    eta = eta_symbol(shown)
    right = rf"\color{{b}}{{b(y)}} \, \exp({exponent(shown)} - \color{{A}}{{A({eta})}})"
    return DerivationLine(f"p(y; {eta})", right, tr_noop("The general form."))


def _parts(shown: FamilyState) -> list[DerivationLine]:
    """b, T and A."""
    family = shown.distribution.family
    own = {"b(y)": family.base_latex, "T(y)": "y", r"A(\eta)": family.log_partition_latex}
    if shown.other_shares is not None:
        A = f"A({categorical.ETA})"
        own = {"b(y)": "1", "T_k(y)": r"1\{y = k\}", A: categorical.LOG_PARTITION}
    return [
        DerivationLine(rf"\color{{{term}}}{{{name}}}", rf"\color{{{term}}}{{{value}}}", "")
        for term, (name, value) in zip("bTA", own.items(), strict=True)
    ]


def form(state: RenderState, shown: FamilyState, is_coloured: bool = True) -> str:
    return written(state, "{} = {}".format(*_goal(shown)), is_coloured)


def parts(state: RenderState, shown: FamilyState, is_coloured: bool = True) -> list[str]:
    """What b, T and A are, as three equations."""
    return [written(state, "{} = {}".format(*part), is_coloured) for part in _parts(shown)]


def derivation(state: RenderState, shown: FamilyState) -> Derivation:
    is_categorical = shown.other_shares is not None
    own = categorical.DERIVATION if is_categorical else shown.distribution.family.derivation
    last = _parts(shown)[-1]._replace(why=tr_noop("Write the last term with η, in place of h."))
    in_sentence = letters_in(state).in_sentence
    goal, *lines = (
        DerivationLine(written(state, left), written(state, right), in_sentence(tr(reason)))
        for left, right, reason in (_goal(shown), *own, last)
    )
    return Derivation(goal, lines, min(state[LINE], len(lines)), LINE.set)
