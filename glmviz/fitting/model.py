"""A model's settings, and which of them go together."""

from functools import partial
from typing import Annotated, Any

import msgspec

from glmviz.errors import InputError
from glmviz.fitting.data import Frame
from glmviz.fitting.registry import DEFAULT_REGRESSION, KINDS, classifier_for
from glmviz.fitting.setting import Setting, checked, log_setting
from glmviz.models.bases import BASES, Basis
from glmviz.models.bases.scale import Scale
from glmviz.models.families.family import Family
from glmviz.models.penalties import Penalty
from glmviz.text import Labels, tr, tr_noop

METHODS = Labels(
    {
        "ml": tr_noop("Maximum likelihood"),
        "ridge": tr_noop("Ridge"),
        "lasso": tr_noop("Lasso"),
        "lq": tr_noop("Lq penalty"),
        "bayes": tr_noop("Bayesian"),
    }
)
_METHOD_SETTINGS = {"ridge": ["lam"], "lasso": ["lam"], "lq": ["lam", "q"], "bayes": ["alpha"]}


_KIND_HELP = tr_noop("What is predicted, and how it scatters")
_KIND = Setting(
    tr_noop("Model"), _KIND_HELP, str, choices={name: name for name in KINDS}, flag="model"
)
_BASES = Labels({name: basis.label for name, basis in BASES.items()})
_BASIS = Setting(
    tr_noop("Basis"), tr_noop("The fixed functions that the weights multiply"), str, choices=_BASES
)
_DEGREE = Setting(tr_noop("Degree"), tr_noop("The highest power or harmonic"), int, (0, 20))
_CENTRES = Setting(
    tr_noop("Centres"), tr_noop("How many basis functions stand along an axis"), int, (2, 50)
)
_WIDTH_HELP = tr_noop("Each basis function's width, as a multiple of the spacing of the centres")
_WIDTH = log_setting(tr_noop("Width"), _WIDTH_HELP, (1e-3, 1e3), (0.1, 5))
_METHOD = Setting(tr_noop("Fitting"), tr_noop("How the weights are chosen"), str, choices=METHODS)
_LAMBDA_HELP = tr_noop("The strength of the penalty on large weights")
_LAMBDA = log_setting(
    tr_noop("Penalty"), _LAMBDA_HELP, (0, 1e30), (1e-9, 1e3), flag="lambda", symbol=r"\lambda"
)
_Q = Setting(
    tr_noop("Power"),
    tr_noop("The penalty's power: 1 is the lasso, 2 is ridge"),
    limits=(0.5, 4),
    symbol="q",
)
_precision = partial(log_setting, limits=(1e-30, 1e30), automatic=True)
_ALPHA = _precision(
    tr_noop("Prior precision"),
    tr_noop("A larger α expects smaller weights"),
    slider=(1e-3, 1e3),
    symbol=r"\alpha",
)
_BETA = _precision(
    tr_noop("Noise precision"),
    tr_noop("A larger β trusts each point more"),
    slider=(0.1, 1e4),
    symbol=r"\beta",
)
_EXPONENTIAL = Setting(
    tr_noop("Hold the shape at 1"), tr_noop("A Gamma of shape 1 is the exponential"), bool
)
_THROUGH_ORIGIN = Setting(
    tr_noop("Through the origin"), tr_noop("Hold the perceptron's intercept at 0"), bool
)
_TEXTBOOK = Setting(
    tr_noop("Textbook mode"), tr_noop("Raw units and a penalised intercept, as in PRML"), bool
)


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: Annotated[str, _KIND] = DEFAULT_REGRESSION
    inputs: int = 1  # on the canvas's axes. A fit takes as many as its frame has
    basis: Annotated[str, _BASIS] = "polynomial"
    degree: Annotated[int, _DEGREE] = 1
    centres: Annotated[int, _CENTRES] = 9
    width: Annotated[float, _WIDTH] = 1.0
    method: Annotated[str, _METHOD] = "ml"
    lam: Annotated[float, _LAMBDA] = 0.01
    q: Annotated[float, _Q] = 1.5
    alpha: Annotated[float | None, _ALPHA] = None
    beta: Annotated[float | None, _BETA] = None
    exponential: Annotated[bool, _EXPONENTIAL] = False
    through_origin: Annotated[bool, _THROUGH_ORIGIN] = False
    textbook: Annotated[bool, _TEXTBOOK] = False

    @property
    def label(self) -> str:
        kind = KINDS[self.kind]
        return kind.label if self.has_two_inputs else tr(kind.curve_label) or kind.label

    @property
    def family(self) -> Family | None:
        return KINDS[self.kind].family

    @property
    def is_classifier(self) -> bool:
        return KINDS[self.kind].is_classifier

    @property
    def has_two_inputs(self) -> bool:
        """Whether both of the canvas's axes are inputs. Otherwise the vertical one is y."""
        return self.inputs == 2

    @property
    def is_linear_regression(self) -> bool:
        """Whether the loss is ½ Σ (t − wᵀφ)²."""
        return self.family is not None and self.family.is_least_squares

    @property
    def holds_dispersion(self) -> bool:
        """Whether a setting holds the family's dispersion at 1."""
        return self.exponential and "exponential" in self.settings_in_use()

    @property
    def has_likelihood(self) -> bool:
        return KINDS[self.kind].has_likelihood

    @property
    def has_posterior(self) -> bool:
        return self.has_likelihood and self.method == "bayes"

    @property
    def has_penalty(self) -> bool:
        return self.has_likelihood and self.method in ("ridge", "lasso", "lq")

    @property
    def is_unpenalised(self) -> bool:
        return self.has_likelihood and (self.method == "ml" or (self.has_penalty and not self.lam))

    @property
    def is_quadratic(self) -> bool:
        """Least squares, ridge or the Gaussian posterior: the fit is linear in the targets."""
        return self.is_linear_regression and (self.is_unpenalised or self.power == 2)

    @property
    def power(self) -> float:
        """The penalty's q: 1 for the lasso, and 2 for ridge and for a Gaussian prior."""
        return {"lasso": 1.0, "lq": self.q}.get(self.method, 2.0)

    @property
    def penalty(self) -> Penalty:
        return Penalty(self.lam if self.has_penalty else 0.0, self.power, not self.textbook)

    def is_multiclass(self, classes: int) -> bool:
        """Whether each of so many classes has weights of its own."""
        return self.family is None and (self.has_likelihood or classes > 2)

    def method_label(self, method: str) -> str:
        return (
            tr("Least squares") if method == "ml" and self.is_linear_regression else METHODS[method]
        )

    def settings_in_use(self) -> list[str]:
        """The settings that make a difference to this model."""
        names = ["kind", "basis", *BASES[self.basis].settings]
        if not self.has_likelihood:
            return [*names, "through_origin", "textbook"]
        names += ["method", *_METHOD_SETTINGS.get(self.method, [])]
        if self.has_posterior and self.is_linear_regression:
            names.append("beta")
        return [*names, *(self.family.settings if self.family else ()), "textbook"]

    def for_classes(self, classes: int) -> "Model":
        """This model, or the nearest that takes so many classes."""
        kind = classifier_for(classes, self.kind)
        return self if kind == self.kind else self.replace(kind=kind)

    def basis_on(self, frame: Frame) -> Basis:
        basis = BASES[self.basis]
        settings = {name: getattr(self, name) for name in basis.settings}
        return basis(frame.inputs, self.textbook, **settings)

    def response_scale(self, frame: Frame) -> Scale:
        """Counts, waiting times and classes mean something as they are, so only t is mapped."""
        return frame.response if self.is_linear_regression and not self.textbook else Scale()

    def replace(self, **changes: Any) -> "Model":
        """This model with other settings, or an InputError that says why they make no sense."""
        model = msgspec.structs.replace(self, **checked(Model, changes))
        if model.inputs not in (1, 2):
            raise InputError(
                tr("the canvas shows one input or two, not {inputs}", inputs=model.inputs)
            )
        return model
