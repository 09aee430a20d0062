"""The model in 3-D: its surface over two inputs, or its points lifted into features."""

from functools import partial

from glmviz.analysis import Job
from glmviz.analysis.data_space.places import held_value
from glmviz.analysis.notation.terms import Naming
from glmviz.analysis.three_d.lifting import lift
from glmviz.analysis.three_d.sample import MAX_SHOWN
from glmviz.analysis.three_d.surfaces import Geometry, surface_over_inputs
from glmviz.plots.blocks import Block
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.views.input_units import input_units
from glmviz.plots.views.surface import choices
from glmviz.plots.views.surface.chart import chart_of
from glmviz.plots.views.surface.choices import (  # noqa: F401  (a lesson may set these)
    AZIMUTH,
    ELEVATION,
    LIFT,
    PLANE_AZIMUTH,
    PLANE_ELEVATION,
    SHOW,
)
from glmviz.plots.views.view import Need, Offer, View, caption, need_points
from glmviz.scene import Scene
from glmviz.scene.choices import set_model
from glmviz.text import number, spoken, tr

Drawn = Geometry | tuple[list[int], Geometry]  # if it is lifted, with the features on its axes


def _use_squares(scene: Scene) -> Scene:
    return set_model(scene, basis="polynomial", degree=2)


def _parts(drawn: Drawn) -> tuple[list[int], Geometry]:
    return ([], drawn) if isinstance(drawn, Geometry) else drawn


def _caveats(state: RenderState, features: list[int], geometry: Geometry) -> list[str]:
    """The sentences without which the picture would mislead."""
    model, sentences = state.model, []
    is_lifted_in_part = len(features) == 2 and state.fit.features.size > 3
    if geometry.adjusted is not None:
        sentences.append(tr("The other features shift each point by what they add to its score."))
    elif is_lifted_in_part or (not features and len(state.scene.inputs) > 2):
        if features:
            sentences.append(tr("The other features are held at their means."))
        else:
            sentences.append(tr("The other inputs are held at the slice."))
        if model.is_classifier:
            sentences.append(tr("Each point has its own, so there are no sticks."))
        elif state.fit.family.link.is_identity:
            sentences.append(tr("Points are moved there, and keep their residuals."))
        else:
            sentences.append(tr("Points are moved there, and keep their ratios to the fit."))
    if (sample := geometry.sample).total > MAX_SHOWN:
        sentences.append(
            tr(
                "A sample of {count:,} of the {total:,} points is shown.",
                count=len(sample.y),
                total=sample.total,
            )
        )
    return sentences


def _notes(state: RenderState, features: list[int], geometry: Geometry) -> list[Block]:
    sentences, is_pair = [], bool(features and choices.class_options(state))
    if geometry.normal is not None and not state[LIFT]:
        sentences.append(tr("The points are not lifted, so they lie flat."))
    elif geometry.normal is not None and not geometry.height_fields:
        sentences.append(tr("Every point has the same score, so there is no boundary."))
    elif geometry.normal is not None and is_pair:
        sentences.append(tr("The plane is where these two classes have equal scores."))
    elif geometry.normal is not None:
        sentences.append(tr("The plane is the boundary: a point's side is its predicted class."))
    elif is_pair:
        sentences.append(tr("The surface compares these two classes alone."))
    elif len(geometry.height_fields) > 1:
        sentences.append(
            tr("Each class has a surface, and the highest wins. The points are all at 1.")
        )
    elif geometry.feet is not None:
        sentences.append(tr("Each stick is a residual."))
    if geometry.normal is None:
        if any(height_field.is_cut for height_field in geometry.height_fields):
            sentences.append(tr("The surface leaves the box at the dotted edge."))
        if features and state.fit.has_covariance and not state.model.is_linear_regression:
            sentences.append(tr("The weights are the posterior's mean."))
    return [*map(caption, sentences), *(_units(state, features) if features else _held(state))]


def _held(state: RenderState) -> list[Block]:
    """Where each input that is off the floor is held."""
    scene, (shown, values, _) = state.scene, choices.floor_slice(state)
    inputs = enumerate(zip(scene.input_names, scene.inputs, values, strict=True))
    texts = [held_value(*each) for n, each in inputs if n not in shown]
    return [caption(tr("Slice at {texts}.", texts=", ".join(texts)))] if texts else []


def _units(state: RenderState, features: list[int]) -> list[Block]:
    """The definition of each u that is on an axis."""
    if state.model.basis != "polynomial" or choices.is_on_plain_inputs(state):
        return []
    basis = state.fit.problem.basis
    used = (n for j in features for n in basis.terms[j].inputs)
    return input_units(basis, Naming.of(state.scene), used)


class SurfaceView(View):
    aspect_ratio = 1.1

    def summary(self, state: RenderState) -> str:
        return tr("Drag to turn it, and double-click to turn it back")

    def description(self, state: RenderState, result: Drawn) -> str:
        features, geometry = _parts(result)
        axes = chart_of(state, features, geometry).axes
        x, y, z = (spoken(axis.label) for axis in axes)
        sentences = [tr("The height is {z}, over {x} and {y}.", z=z, x=x, y=y)]
        if geometry.is_wrong is not None:
            wrong, total = int(geometry.is_wrong.sum()), len(geometry.is_wrong)
            sentences.append(
                tr(
                    "Misclassified: {wrong:,} of the {total:,} points shown.",
                    wrong=wrong,
                    total=total,
                )
            )
        elif geometry.feet is not None:
            rises = (geometry.points[2] - geometry.feet) * geometry.scales[2].half
            above, below = int((rises > 0).sum()), int((rises < 0).sum())
            sentences.append(
                tr(
                    "Points above the surface: {above:,}. Below it: {below:,}.",
                    above=above,
                    below=below,
                )
            )
            sentences.append(
                tr("The longest stick is {length}.", length=number(abs(rises).max(initial=0)))
            )
        keys = tr("The arrow keys turn it, and Home turns it back.")
        return " ".join([*sentences, *_caveats(state, features, geometry), keys])

    def need(self, state: RenderState) -> Need | None:
        if need := need_points(state):
            return need
        numeric, size = len(choices.numeric_inputs(state)), state.fit.features.size
        squares = (Offer(tr("Use powers up to degree 2"), _use_squares),) * bool(numeric)
        if numeric < 2 and size < 3:
            return Need(tr("This view needs two numeric inputs, or two features."), squares)
        if numeric > 1 and choices.is_lifted(state) and size <= 3:
            back = Offer(tr("Show the inputs"), partial(SHOW.set, value="inputs"))
            return Need(
                tr("To lift the points, the model needs a third feature."), (*squares, back)
            )
        return None

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        model, is_alone = state.model, len(state.scene.inputs) == 1
        if is_alone and model.basis == "polynomial" and model.degree > choices.lifted_axes(state):
            return (Offer(tr("Use degree 2"), _use_squares),)  # every feature then has an axis
        return ()

    def options(self, state: RenderState) -> list[Option]:
        is_lifted = choices.is_lifted(state)
        axes = choices.feature_options(state) if is_lifted else choices.second_input_options(state)
        has_both = len(choices.numeric_inputs(state)) > 1
        has_plane = is_lifted and choices.lifted_axes(state) == 3
        return [SHOW] * has_both + axes + choices.class_options(state) + [LIFT] * has_plane

    def request(self, state: RenderState) -> Job:
        result, classes = state.snapshot.shown, choices.chosen_classes(state)
        if choices.is_lifted(state):
            best, features = state.snapshot.best, choices.chosen_features(state)
            return Job(lift, result, best, features, tuple(classes), state[LIFT])
        slice_ = choices.floor_slice(state)
        return Job(surface_over_inputs, result, slice_, classes[-1] if classes else None)

    def draw(self, state: RenderState, result: Drawn) -> list[Block]:
        features, geometry = _parts(result)
        panel = chart_of(state, features, geometry), PanelShape(1.5, max_stretch=2.0)
        caveats = " ".join(_caveats(state, features, geometry))
        text = [caption(caveats)] if caveats else []
        return [Figure([panel], text, _notes(state, features, geometry))]


VIEW = SurfaceView()
