"""The kinds of model. A new GLM is a file in `models/families` and a line in KINDS."""

from typing import Literal, NamedTuple

from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.families.family import Family
from glmviz.models.families.gamma import GAMMA
from glmviz.models.families.gaussian import GAUSSIAN
from glmviz.models.families.negative_binomial import NEGATIVE_BINOMIAL
from glmviz.models.families.poisson import POISSON
from glmviz.text import language, tr, tr_noop
from glmviz.text.translation import ENGLISH

Task = Literal["regression", "classification"]


class Kind(NamedTuple):
    task: Task
    english_label: str
    family: Family | None = None  # None where each class has a score of its own
    has_likelihood: bool = True
    curve_label: str = ""  # its name with one input on the canvas, if that differs
    tile: str = ""  # its short name, on its tile; without one, that has its key

    @property
    def label(self) -> str:
        return tr(self.english_label)

    @property
    def is_classifier(self) -> bool:
        return self.task == "classification"

    @property
    def opening_inputs(self) -> int:
        """How many inputs an empty canvas shows for it. Every kind can show one or two."""
        return 2 if self.is_classifier else 1

    def takes(self, classes: int) -> bool:
        """Whether it can tell this many classes apart."""
        return self.family is None or classes <= 2


KINDS = {
    "linear": Kind("regression", tr_noop("Linear regression"), GAUSSIAN, tile=tr_noop("Linear")),
    "poisson": Kind("regression", tr_noop("Poisson regression"), POISSON, tile=tr_noop("Poisson")),
    "gamma": Kind("regression", tr_noop("Gamma regression"), GAMMA, tile=tr_noop("Gamma")),
    "negative-binomial": Kind(
        "regression",
        tr_noop("Negative binomial regression"),
        NEGATIVE_BINOMIAL,
        tile=tr_noop("Negative binomial"),
    ),
    "perceptron": Kind(
        "classification",
        tr_noop("Perceptron"),
        has_likelihood=False,
        tile=tr_noop("Perceptron"),
    ),
    "logistic": Kind(
        "classification",
        tr_noop("Logistic regression"),
        BERNOULLI,
        curve_label=tr_noop("Logistic S-curve"),
        tile=tr_noop("Logistic"),
    ),
    "softmax": Kind("classification", tr_noop("Softmax regression"), tile=tr_noop("Softmax")),
}
FORMS = [(kind, inputs) for kind in KINDS for inputs in (1, 2)]  # by the inputs on the canvas
DEFAULT_REGRESSION, DEFAULT_CLASSIFIER, MULTICLASS = "linear", "logistic", "softmax"
TWO_CLASS_FAMILY = BERNOULLI  # that of "is it this class, or not?"


def in_sentence(label: str) -> str:
    """A model's label as it stands inside a sentence. A translation keeps its own capitals."""
    return label.lower() if language() == ENGLISH else label


def classifier_for(classes: int, kind: str = DEFAULT_CLASSIFIER) -> str:
    """`kind`, unless there are too many classes for it: a third class means softmax."""
    return kind if KINDS[kind].takes(classes) else MULTICLASS


def families() -> dict[str, Family]:
    """Each distribution once, by its name in lower case, in the order of KINDS."""
    result: dict[str, Family] = {}
    for family in filter(None, (kind.family for kind in KINDS.values())):
        result.setdefault(family.name.lower(), family)
    return result
