"""Which distribution of which family is shown: η follows the canvas, until it is dragged."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.notation.letters import Letters
from glmviz.analysis.probing import family as distributions
from glmviz.analysis.probing.probe import Probe
from glmviz.fitting import Setting
from glmviz.fitting.registry import families
from glmviz.models.bases.scale import Scale
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.ticks import round_step
from glmviz.scene import Scene
from glmviz.text import Labels, literal, shortened, tr_noop

_FAMILIES = families()
_NAMES = {name: family.name for name, family in _FAMILIES.items()}
_CHOICES = Labels({"model": tr_noop("The model's")} | _NAMES)
_FAMILY = Setting(tr_noop("Family"), tr_noop("Which to show"), str, choices=_CHOICES)
FAMILY = Option("family-name", _FAMILY, "model")
ETA = Option(
    "family-eta", Setting("η", tr_noop("The natural parameter")), math.nan
)  # once it is dragged

ETA_COLOUR = "series2"  # in the chain view too
ONE_UNIT = {  # by the role of the column that weights the rows
    "sd": tr_noop("This is for a point of weight 1."),
    "trials": tr_noop("This is for one trial."),
    "exposure": tr_noop("This is for an exposure of 1."),
}


class FamilyState(NamedTuple):
    """The distribution that the view shows, and where its η came from."""

    distribution: distributions.Distribution
    etas: distributions.Span
    source: str  # "fit", "hand", "nothing", or a fit that is "too far" out to draw
    label: int | None  # the class that y = 1 stands for
    dispersion: float | None
    other_shares: Array | None  # of a categorical's 1 − p; 0 for the class `label`


def shown_family(state: RenderState) -> Family:
    own, chosen = distributions.family_of(state.fit), _FAMILIES.get(state[FAMILY])
    return own if chosen is None or chosen.name == own.name else chosen


def letters_in(state: RenderState) -> Letters:
    """The notation's letters, with v for the target if the model's family is in frame units."""
    is_own = shown_family(state) == state.fit.problem.family
    is_mapped = is_own and distributions.units_of(state.fit) != Scale()
    return state.symbols.letters if is_mapped else state.letters


def class_name(state: RenderState, k: int, letters: int = 20) -> str:
    """The name of the fit's class `k`, for a Notation."""
    return literal(shortened(state.snapshot.shown.split.classes[k], letters))


def needs_naming(state: RenderState, k: int) -> bool:
    """Whether to say that y = 1 means class `k`. Of two unnamed ones, the canvas says y = 1."""
    split = state.snapshot.shown.split
    is_named = split.labels[k] < len(state.scene.names.classes) or split.problem.is_multiclass
    return split.classes[k] != "1" and (is_named or not state.scene.has_labels)


def follows_fit(state: RenderState) -> bool:
    return shown_family(state) == distributions.family_of(state.fit) and distributions.sets_eta(
        state.fit
    )


def set_eta(
    family: Family, etas: distributions.Span, scene: Scene, eta: float, _: float = 0.0
) -> Scene:
    step = round_step((etas[1] - etas[0]) / 400)  # so that round values, such as 0, can be hit
    return ETA.set(scene, distributions.nearest_eta(family, etas, step * round(eta / step)))


def set_score(family: Family, etas: distributions.Span, scene: Scene, z: float, _: float) -> Scene:
    with np.errstate(over="ignore"):
        eta = float(family.eta_of(np.array(z)))
    return set_eta(family, etas, scene, distributions.nearest_eta(family, etas, eta))


def family_state(
    result: Result, family: Family, probe: Probe | None, dragged: float
) -> FamilyState:
    """`dragged` is the η that was set by hand, or NaN."""
    fit, is_own = result.fit, family == distributions.family_of(result.fit)
    anchor, label, source = family.typical_eta, None, "nothing"
    if probe is not None:
        fitted = distributions.fitted_eta(fit, probe)
        source = "fit" if distributions.is_drawable(family, fitted[0]) else "too far"
        anchor, label = fitted if source == "fit" else (anchor, None)
    eta, source = (
        (dragged, "hand") if distributions.is_drawable(family, dragged) else (anchor, source)
    )
    shares = None
    if is_own and fit.model.has_likelihood and fit.data.classes > 2:
        shares = distributions.other_class_shares(
            fit, probe if label is not None else None, label or 0
        )
        label = label or 0
    dispersion = distributions.fitted_dispersion(result) if is_own else None
    etas = distributions.eta_span(family, anchor, eta)
    return FamilyState(
        distributions.distribution_at(family, eta), etas, source, label, dispersion, shares
    )
