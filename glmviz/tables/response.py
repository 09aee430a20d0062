"""Chooses the model that suits a response. Tables and Python's arrays both come through here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.fitting.registry import DEFAULT_REGRESSION, KINDS, classifier_for, in_sentence
from glmviz.tables.classes import class_order
from glmviz.tables.headings import name_key
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import listed, quoted, tr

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
    def may_hold_classes(self) -> bool:
        """Whether a few numbers are repeated, or count up as classes do."""
        count = len(self.labels)
        runs = [{str(first + i) for i in range(count)} for first in (0, 1)]
        is_run = set(self.labels) in (*runs, *_YES_OR_NO)
        return 0 < count <= MAX_CLASSES and (is_run or self.rows >= 2 * count)


def choose_model(
    response: Response, inputs: int, are_named: bool = True
) -> tuple[str, tuple[str, ...]]:
    """The model's name, and a note if it is in doubt.

    `inputs` counts those that the user has named, or else those that there are to choose from.
    """
    name, count = quoted(response.name), len(response.labels)
    classifier = classifier_for(count)
    if response.is_text:
        return classifier, ()
    # Three or more numbers against one input make a curve. Two named inputs suggest a classifier.
    is_class = response.holds_classes or (inputs == 2 and are_named and response.may_hold_classes)
    if not is_class or (inputs == 1 and count > 2):
        return DEFAULT_REGRESSION, ()
    if set(response.labels) in _YES_OR_NO or name_key(response.name) in CLASS_NAMES:
        return classifier, ()
    values = ", ".join(sorted(response.labels, key=class_order))
    return classifier, (
        tr(
            "{name} holds only {values}, which were taken for classes. Choose a regression model "
            "if they are counts or measurements.",
            name=name,
            values=values,
        ),
    )


def check_classes(response: Response, model: str) -> tuple[str, ...]:
    """Refuse classes that the classifier `model` cannot take, and give notes on doubtful ones."""
    name, count = quoted(response.name), len(response.labels)
    kind = KINDS[model]
    label = in_sentence(kind.label)
    if kind.family and _are_proportions(response.labels):
        if count > 2:
            raise InputError(
                tr(
                    "{name} holds proportions, but {model} takes one of two classes a row. Give "
                    "the successes and their trials, or fit the proportions by a regression.",
                    name=name,
                    model=label,
                )
            )
        return (
            tr(
                "{name} was read as classes, {labels}, and not as proportions.",
                name=name,
                labels=listed(response.labels),
            ),
        )
    are_counts = kind.family and all(map(str.isdecimal, response.labels))
    hints = [tr("If it counts successes, choose the column of trials too.")] if are_counts else []
    if count > MAX_CLASSES:
        if not response.is_text:
            hints.append(tr("To fit measurements, use a regression model."))
        raise InputError(
            " ".join(
                [
                    tr(
                        "{name} is past the limit of {limit} classes.", name=name, limit=MAX_CLASSES
                    ),
                    *hints,
                ]
            )
        )
    if not kind.takes(count):
        fault = tr(
            "{name} has {count} classes ({labels}), but {model} takes two. Use {other}.",
            name=name,
            count=count,
            labels=listed(response.labels),
            model=label,
            other=classifier_for(count, model),
        )
        raise InputError(" ".join([fault, *hints]))
    return ()


def _are_proportions(labels: Sequence[str]) -> bool:
    are_within = all(re.fullmatch(r"[01]|0\.\d+|[\d.]+e-\d+", label) for label in labels)
    return are_within and not set(labels) <= {"0", "1"}
