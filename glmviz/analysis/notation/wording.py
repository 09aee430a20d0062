"""Coordinates and models as text."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from glmviz.fitting import Frame, Model, Rect
from glmviz.fitting.registry import KINDS
from glmviz.models.bases import BASES
from glmviz.models.bases.polynomial import Polynomial
from glmviz.scene import Axis
from glmviz.text import Notation, language, number, spoken, tr, tr_noop, tr_plural
from glmviz.text.translation import ENGLISH

_BASES = {"sigmoid": tr_noop("{count} sigmoid bases")}  # where the label is no proper noun
_PENALISED = {
    "ridge": tr_noop("{model} with a ridge penalty"),
    "lasso": tr_noop("{model} with a lasso penalty"),
    "lq": tr_noop("{model} with an $L_q$ penalty"),
}
_SYMBOLS = {"lam": r"\lambda", "q": "q", "alpha": r"\alpha", "beta": r"\beta"}
_SWITCHES = {  # off, and on
    "exponential": (tr_noop("any shape"), tr_noop("shape 1")),
    "through_origin": (tr_noop("with an intercept"), tr_noop("through the origin")),
    "textbook": (tr_noop("frame units"), tr_noop("textbook mode")),
}


def coordinate(value: float, axis: Axis, span: float) -> str:
    """A coordinate, with enough digits to tell places apart on an axis that shows `span`."""
    if axis.is_date and -719_000 < value < 2_900_000:
        moment = datetime(1970, 1, 1) + timedelta(days=value)
        return moment.date().isoformat() if span > 30 else moment.isoformat(" ", "seconds")
    decimals = 3 - math.ceil(math.log10(span))
    if -3 < decimals < 7 and abs(value) < 1e15:
        return f"{round(value, decimals) + 0.0:.{max(decimals, 0)}f}".replace("-", "−")
    return number(value, 3 + math.ceil(math.log10(max(abs(value) / span, 1))))


def _basis_phrase(model: Model, frame: Frame | None) -> str:
    """What the weights multiply, as in "9 Gaussian bases". Indicators are not counted."""
    basis, terms = BASES[model.basis], model.basis_on(frame or Frame.of(Rect(), model.inputs)).terms
    if terms.first_indicator == 1:
        return tr("categories alone") if terms.categories else tr("a constant")
    if basis is Polynomial:
        if len(terms.numeric) > 2:
            return tr("a polynomial of degree {degree} in each input", degree=model.degree)
        return tr("a polynomial of degree {degree}", degree=model.degree)
    phrase = _BASES.get(model.basis, tr_noop("{count} {label} bases"))
    return tr(phrase, count=terms.first_indicator - 1, label=tr(basis.label))


def _settings(model: Model) -> dict[str, str]:
    """The numbers of the penalty or the prior that are in use, each as "λ = 0.01"."""
    values = {name: getattr(model, name) for name in model.settings_in_use() if name in _SYMBOLS}
    return {n: f"${_SYMBOLS[n]} = {number(v)}$" for n, v in values.items() if v is not None}


def _kind_name(model: Model, inputs: int) -> str:
    """The kind of model with its method, as in "Bayesian linear regression"."""
    label = KINDS[model.kind].label if inputs > 1 else model.label
    if model.has_posterior:
        is_proper_noun = model.family is not None and label.split()[0] == model.family.name
        name = label if is_proper_noun else label[0].lower() + label[1:]
        return tr("Bayesian {model}", model=name if language() == ENGLISH else label)
    return label


def model_names(model: Model, frame: Frame | None = None) -> tuple[Notation, ...]:
    """The model in words, from the fullest name to the shortest. The frame gives its inputs."""
    return _model_names(model, frame, language())


@lru_cache(maxsize=16)
def _model_names(model: Model, frame: Frame | None, code: str) -> tuple[Notation, ...]:
    """`code` keeps each language's names apart in the cache."""
    inputs = len(frame.inputs) if frame else model.inputs
    kind, basis = _kind_name(model, inputs), _basis_phrase(model, frame)
    is_straight = BASES[model.basis] is Polynomial and model.degree == 1
    name = kind if is_straight else tr("{model} on {basis}", model=kind, basis=basis)
    if is_straight and inputs > model.inputs:  # the canvas does not show how many
        name = tr("{model} on {count} inputs", model=kind, count=inputs)
    penalised = tr(_PENALISED[model.method], model=name) if model.has_penalty else name
    settings = ", ".join(_settings(model).values())
    label = _kind_name(model.replace(method="ml"), inputs)
    names = [f"{penalised} ({settings})" if settings else penalised, penalised, name]
    names += [kind if is_straight else f"{kind}, {_size(model, frame)}", kind, label]
    return tuple(map(Notation, dict.fromkeys(names)))


def _size(model: Model, frame: Frame | None) -> str:
    return (
        tr("degree {degree}", degree=model.degree)
        if BASES[model.basis] is Polynomial
        else _basis_phrase(model, frame)
    )


def describe_model(model: Model, frame: Frame | None = None) -> str:
    """The model's full name in plain text, such as "Linear regression on 9 Gaussian bases"."""
    name = spoken(model_names(model, frame)[0])
    return tr("{model}, in textbook mode", model=name) if model.textbook else name


def _facets(model: Model, frame: Frame | None) -> dict[str, str]:
    """A phrase for each way in which this model could differ from another."""
    in_use, facets = model.settings_in_use(), {"kind": model.label, "basis": _size(model, frame)}
    if "width" in in_use:
        facets["width"] = tr("width {width}", width=number(model.width))
    if model.has_likelihood:
        facets["method"] = model.method_label(model.method)
    for name in (name for name in _SYMBOLS if name in in_use):
        facets[name] = tr("automatic {symbol}", symbol=f"${_SYMBOLS[name]}$")
    facets |= _settings(model)
    return facets | {
        n: tr(words[getattr(model, n)]) for n, words in _SWITCHES.items() if n in in_use
    }


def distinguishing_names(
    models: Sequence[Model],
    firsts: Sequence[int | None] = (),
    frame: Frame | None = None,
    has_log_penalty: bool = False,
) -> list[Notation]:
    """A short name for each model, by what differs between them: "Degree 3", "λ = 0.01".

    `firsts` says how many of the points each one fits; None is all of them. With
    `has_log_penalty`, λ comes after its logarithm, by which PRML's figures go.
    """
    facets = [_facets(model, frame) for model in models]
    for own, model in zip(facets, models, strict=True):
        if has_log_penalty and "lam" in own and model.lam:
            log = number(round(math.log(model.lam), 2))
            own["lam"] = rf"$\ln \lambda = {log}$ ({own['lam']})"
    for own, first in zip(facets, firsts, strict=False):
        own["points"] = (
            tr("all the points")
            if first is None
            else tr_plural("{count:,} point", "{count:,} points", first)
        )
    keys = dict.fromkeys(key for own in facets for key in own)
    # A setting that only one of them has is worth naming if it is a penalty's strength.
    differing = [
        key
        for key in keys
        if len({own.get(key) for own in facets if key in own or key == "lam"}) > 1
    ]
    if len({model.method for model in models}) == 1:  # one method can have two labels
        differing = [key for key in differing if key != "method"]
    names = [", ".join(own[key] for key in differing if key in own) for own in facets]
    names = [name or _size(model, frame) for name, model in zip(names, models, strict=True)]
    return [Notation(name[0].upper() + name[1:]) for name in names]
