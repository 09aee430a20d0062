"""The kinds of model. A new GLM is a file in `models/families` and a line in KINDS."""

from typing import Literal, NamedTuple

from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.families.family import Family
from glmviz.models.families.gamma import GAMMA
from glmviz.models.families.gaussian import GAUSSIAN
from glmviz.models.families.negative_binomial import NEGATIVE_BINOMIAL
from glmviz.models.families.poisson import POISSON

Task = Literal["regression", "classification"]


class Kind(NamedTuple):
    task: Task
    # Its name, by the number of inputs on the canvas. Every kind can show one or two: it opens
    # with the largest number here, whose name also serves for a number that is left out.
    labels: dict[int, str]
    family: Family | None = None  # None where each class has a score of its own
    has_likelihood: bool = True

    @property
    def is_classifier(self) -> bool:
        return self.task == "classification"

    def takes(self, classes: int) -> bool:
        """Whether it can tell this many classes apart."""
        return self.family is None or classes <= 2


KINDS = {
    "linear": Kind("regression", {1: "Linear regression"}, GAUSSIAN),
    "poisson": Kind("regression", {1: "Poisson regression"}, POISSON),
    "gamma": Kind("regression", {1: "Gamma regression"}, GAMMA),
    "negative-binomial": Kind("regression", {1: "Negative binomial regression"}, NEGATIVE_BINOMIAL),
    "perceptron": Kind("classification", {2: "Perceptron"}, has_likelihood=False),
    "logistic": Kind(
        "classification", {1: "Logistic S-curve", 2: "Logistic regression"}, BERNOULLI
    ),
    "softmax": Kind("classification", {2: "Softmax regression"}),
}
DEFAULT_REGRESSION, DEFAULT_CLASSIFIER, MULTICLASS = "linear", "logistic", "softmax"
TWO_CLASS_FAMILY = BERNOULLI  # that of "is it this class, or not?"


def classifier_for(classes: int, kind: str = DEFAULT_CLASSIFIER) -> str:
    """`kind`, unless there are too many classes for it: a third class means softmax."""
    return kind if KINDS[kind].takes(classes) else MULTICLASS


def families() -> dict[str, Family]:
    """Each distribution once, by its name in lower case, in the order of KINDS."""
    result: dict[str, Family] = {}
    for family in filter(None, (kind.family for kind in KINDS.values())):
        result.setdefault(family.name.lower(), family)
    return result
