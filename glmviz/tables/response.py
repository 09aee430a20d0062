"""Chooses the model that suits a response. Tables and Python's arrays both come through here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.fitting.registry import DEFAULT_REGRESSION, KINDS, classifier_for
from glmviz.tables.classes import class_order
from glmviz.tables.headings import name_key
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import listed, quoted

ONE_INPUT_TO_REGRESS = "To fit measurements, use a regression model, which takes one input."
# As `name_key` spells them.
CLASS_NAMES = frozenset({
    "class", "classes", "classlabel", "label", "labels", "klasse", "classe", "clase",
    "클래스", "레이블", "라벨",
})  # fmt: skip
_YES_OR_NO = ({"0", "1"}, {"-1", "1"})


class Response(NamedTuple):
    """A column's distinct values, as far as they matter to the choice of a model."""

    name: str
    labels: Sequence[str]  # past MAX_CLASSES, they need not all be listed
    rows: int  # those with a value
    is_text: bool

    @property
    def holds_classes(self) -> bool:
        """Whether a few words or small whole numbers are repeated."""
        count = len(self.labels)
        if not 2 <= count <= MAX_CLASSES:
            return False
        if self.is_text or set(self.labels) in (*_YES_OR_NO, {"1", "2"}):
            return self.rows > count
        are_small = all(re.fullmatch(r"-?\d\d?", label) for label in self.labels)
        return are_small and (self.rows >= 2 * count or name_key(self.name) in CLASS_NAMES)

    @property
    def holds_measurements(self) -> bool:
        """Whether numbers cannot be classes: too many, or fractions that seldom repeat."""
        count = len(self.labels)
        has_fractions = any("." in label for label in self.labels)
        is_varied = count > MAX_CLASSES or (has_fractions and count > max(2, self.rows / 2))
        return is_varied and not self.is_text


def choose_model(response: Response, inputs: range) -> tuple[str, tuple[str, ...]]:
    """The model's name, and a note if it is in doubt. `inputs` is the possible range of D."""
    name, count = quoted(response.name), len(response.labels)
    classifier = classifier_for(count)
    if 1 not in inputs:
        if response.holds_measurements:
            raise InputError(
                f"Two inputs need classes, and {name} does not hold up to {MAX_CLASSES} classes. "
                + ONE_INPUT_TO_REGRESS
            )
        return classifier, ()
    can_classify = count <= 2 or 2 in inputs
    if response.is_text:
        if not can_classify:
            raise InputError(
                f"{name} holds text, and more than two classes take {classifier} on two inputs. "
                "With one input, choose numbers or two classes as the response."
            )
        return classifier, ()
    if not (can_classify and response.holds_classes):
        return DEFAULT_REGRESSION, ()
    if set(response.labels) in _YES_OR_NO or name_key(response.name) in CLASS_NAMES:
        return classifier, ()
    values = ", ".join(sorted(response.labels, key=class_order))
    return classifier, (
        f"{name} holds only {values}, which were taken for classes. "
        "Choose a regression model if they are counts or measurements.",
    )


def check_classes(response: Response, model: str) -> tuple[str, ...]:
    """Refuse classes that the classifier `model` cannot take, and give notes on doubtful ones."""
    name, count = quoted(response.name), len(response.labels)
    kind = KINDS[model]
    label = kind.labels[max(kind.labels)].lower()
    if kind.family and _are_proportions(response.labels):
        if count > 2:
            raise InputError(
                f"{name} holds proportions, but {label} takes one of two classes a row. "
                "Give each trial a row of its own, or fit the proportions by a regression."
            )
        return (f"{name} was read as classes, {listed(response.labels)}, and not as proportions.",)
    if count > MAX_CLASSES:
        hint = "" if response.is_text else f" {ONE_INPUT_TO_REGRESS}"
        raise InputError(f"{name} is past the limit of {MAX_CLASSES} classes.{hint}")
    if not kind.takes(count):
        raise InputError(
            f"{name} has {count} classes ({listed(response.labels)}), but {label} takes two. "
            f"Use {classifier_for(count, model)}, on two inputs."
        )
    return ()


def _are_proportions(labels: Sequence[str]) -> bool:
    are_within = all(re.fullmatch(r"[01]|0\.\d+|[\d.]+e-\d+", label) for label in labels)
    return are_within and not set(labels) <= {"0", "1"}
