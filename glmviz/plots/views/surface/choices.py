"""The surface view's options: what is on its axes, which classes it shows, and its camera."""

from functools import partial
from itertools import combinations

from glmviz.analysis.notation.terms import Naming, term_names
from glmviz.analysis.notation.units import basis_inputs
from glmviz.fitting import Setting
from glmviz.models.bases import Basis
from glmviz.plots.caching import cached_in_language
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.three_d.options import camera_options
from glmviz.scene import Slice
from glmviz.scene.columns import inputs_of, typical
from glmviz.text import Labels, maths, shortened, tr, tr_noop

AUTOMATIC = "auto"
MAX_NAME = 24
_SHOW = Setting(
    tr_noop("Axes"),
    tr_noop(
        "The model over two inputs, or the points lifted into features, where the model is flat"
    ),
    str,
    choices=Labels({"inputs": tr_noop("Inputs"), "features": tr_noop("Features")}),
)
SHOW = Option("surface-axes", _SHOW, "inputs")
CAMERA = AZIMUTH, ELEVATION = camera_options("surface")
# The boundary's plane has a camera of its own, since it is best seen from the side.
PLANE_CAMERA = PLANE_AZIMUTH, PLANE_ELEVATION = camera_options("surface-plane")
_LIFT = Setting(
    tr_noop("Lift"), tr_noop("How far the points are raised to their third feature"), limits=(0, 1)
)
LIFT = Option("surface-lift", _LIFT, 1.0)


def numeric_inputs(state: RenderState) -> tuple[int, ...]:
    return state.fit.problem.basis.terms.numeric


def is_lifted(state: RenderState) -> bool:
    return len(numeric_inputs(state)) < 2 or state[SHOW] == "features"


def is_on_plain_inputs(state: RenderState) -> bool:
    """Whether the features are the inputs themselves."""
    return state.model.basis == "polynomial" and state.model.degree <= 1


def _first_input(state: RenderState) -> int:
    numeric = numeric_inputs(state)
    return next((n for n in state.scene.shown if n in numeric), numeric[0])


def second_input_options(state: RenderState) -> list[Option]:
    """The choice of the floor's second input, unless the canvas has two or only one is left."""
    first, titles, numeric = _first_input(state), state.scene.input_titles, numeric_inputs(state)
    names = {str(n): shortened(titles[n], MAX_NAME) for n in numeric if n != first}
    if len(names) < 2 or sum(n in numeric for n in state.scene.shown) == 2:
        return []
    setting = Setting(tr("Second input"), tr("The other input on the floor"), str, choices=names)
    return [Option("surface-input", setting, next(iter(names)))]


def floor_slice(state: RenderState) -> Slice:
    """The slice whose two inputs are on the floor. Any other is held where the canvas holds it."""
    scene, first, numeric = state.scene, _first_input(state), numeric_inputs(state)
    chosen = [int(state[option]) for option in second_input_options(state)]
    second = next(n for n in (*chosen, *scene.shown, *numeric) if n != first and n in numeric)
    held = state.slice
    for number in set(scene.shown) - {first, second}:  # the canvas holds these nowhere
        held = held.at(number, typical(inputs_of(scene)[number]))
    return held._replace(shown=(first, second), levels=(0, 0))


def feature_names(state: RenderState) -> list[str]:
    """Each feature's name, φ₀'s too. Powers are of the inputs as the basis reads them."""
    return _names(state.fit.problem.basis, Naming.of(state.scene), is_on_plain_inputs(state))


@cached_in_language
def _names(basis: Basis, naming: Naming, is_plain: bool) -> list[str]:
    names, read = list(term_names(basis, naming)), basis.names([*basis_inputs(basis, naming)])
    for j in range(1, basis.terms.first_indicator):
        if not is_plain:
            names[j] = maths(naming.filled(read[j]))
        elif not naming.axes[basis.terms[j].inputs[0]].name:
            names[j] = maths(names[j])
    return names


def lifted_axes(state: RenderState) -> int:
    """How many features are on the axes. With two, the height is the response."""
    return 3 if state.scene.has_classes and state.fit.features.size > 3 else 2


def feature_options(state: RenderState) -> list[Option]:
    count = lifted_axes(state)
    if state.fit.features.size - 1 == count:
        return []
    names = {AUTOMATIC: tr("Automatic")} | {
        str(j): n for j, n in enumerate(feature_names(state)) if j
    }
    setting = partial(Setting, holds=str, choices=names)
    return [
        Option(
            "surface-first", setting(tr("First"), tr("The first feature on the floor")), AUTOMATIC
        ),
        Option(
            "surface-second", setting(tr("Second"), tr("The other feature on the floor")), AUTOMATIC
        ),
        Option(
            "surface-height", setting(tr("Height"), tr("The feature that is the height")), AUTOMATIC
        ),
    ][:count]


def chosen_features(state: RenderState) -> tuple[int | None, ...]:
    chosen = [state[option] for option in feature_options(state)]
    numbers = [None if each == AUTOMATIC else int(each) for each in chosen]
    return tuple(numbers or range(1, lifted_axes(state) + 1))


def class_options(state: RenderState) -> list[Option]:
    """Of three classes or more: whose surface to show, or which two a plane divides."""
    names = [shortened(name, MAX_NAME) for name in state.snapshot.shown.split.classes]
    if len(names) < 3:
        return []
    if is_lifted(state):
        pairs = {f"{j} {k}": f"{a}, {b}" for (j, a), (k, b) in combinations(enumerate(names), 2)}
        setting = Setting(tr("Classes"), tr("The two classes to tell apart"), str, choices=pairs)
        return [Option("surface-classes", setting, "0 1")]
    each = {"all": tr("All")} | {str(k): name for k, name in enumerate(names)}
    setting = Setting(tr("Class"), tr("The class whose surface is shown"), str, choices=each)
    return [Option("surface-class", setting, "all")]


def chosen_classes(state: RenderState) -> list[int]:
    """The numbers of the classes that were singled out; none for all of three or more."""
    if options := class_options(state):
        return [int(k) for k in state[options[0]].split() if k != "all"]
    return [0, 1]
