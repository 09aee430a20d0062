"""A table of labels that is declared once, in English, and read in the current language."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from glmviz.text.translation import tr

Key = TypeVar("Key")


class Labels(Mapping[Key, str]):
    """Each key's label, translated. The labels are marked with `tr_noop`, and none is a user's."""

    def __init__(self, english: Mapping[Key, str]) -> None:
        self.english = dict(english)

    def __getitem__(self, key: Key) -> str:
        return tr(self.english[key])

    def __contains__(self, key: object) -> bool:  # every fit's settings are checked by this
        return key in self.english

    def __iter__(self) -> Iterator[Key]:
        return iter(self.english)

    def __len__(self) -> int:
        return len(self.english)

    def __or__(self, more: Mapping[Key, str]) -> "Labels[Key]":
        return Labels({**self.english, **more})
