"""Where in a lesson's file something stands, so that a mistake can be pointed out."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec

from glmviz.errors import InputError

_LONGEST_MESSAGE = 600


class LessonError(InputError):
    """It already says where it is."""


@dataclass(frozen=True)
class Location:
    path: Path
    text: str  # the whole file
    keys: tuple[str | int, ...] = ()  # from the top, such as ("step", 2, "scene", "degree")

    def __truediv__(self, key: str | int) -> "Location":
        return replace(self, keys=(*self.keys, key))

    def error(self, what: str) -> LessonError:
        parts, keys = [str(self.path)], self.keys
        if line := self.line():
            parts.append(f"line {line}")
        if len(keys) > 1 and isinstance(keys[1], int):
            parts.append(f"step {keys[1] + 1}")
            keys = keys[2:]
        if names := [key[:40] for key in keys if isinstance(key, str)]:
            parts.append(".".join(names))
        what = what if len(what) <= _LONGEST_MESSAGE else f"{what[:_LONGEST_MESSAGE]}…"
        return LessonError(f"{', '.join(parts)}: {what}")

    @contextmanager
    def errors_here(self) -> Iterator[None]:
        """Any InputError from within is a mistake here."""
        try:
            yield
        except LessonError:
            raise
        except InputError as error:
            raise self.error(str(error)) from error

    def convert(self, value: Any, kind: Any, wanted: str) -> Any:
        try:
            return msgspec.convert(value, kind)
        except (msgspec.ValidationError, OverflowError) as error:
            raise self.error(f"it must be {wanted}") from error

    def check_name(self, name: str, known: Collection[str], noun: str) -> None:
        if name not in known:
            close = get_close_matches(name[:40], list(known), 1)
            hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(known)}"
            raise self.error(f"there is no {noun} called {name[:40]!r}; {hint}")

    def table(self, value: Any, known: Collection[str]) -> dict[str, Any]:
        table: dict[str, Any] = self.convert(value, dict[str, Any], "a table of keys and values")
        for key in table:
            (self / key).check_name(key, known, "key")
        return table

    def line(self) -> int | None:
        """That of the last key, or else of the nearest table round it."""
        if not self.keys:
            return None
        *above, last = self.keys
        if above == ["step"] and isinstance(last, int):
            heads = list(re.finditer(r"^[ \t]*\[\[[ \t]*step[ \t]*\]\]", self.text, re.MULTILINE))
            if last < len(heads):
                return self.text.count("\n", 0, heads[last].start()) + 1
        found = self._line_of(above, last) if isinstance(last, str) else None
        return found or replace(self, keys=tuple(above)).line()

    def _line_of(self, above: list[str | int], key: str) -> int | None:
        """tomllib keeps no positions, so write each line's number into the key and read again."""
        if not re.fullmatch(r"[\w-]+", key):
            return None
        pattern = re.compile(rf"(?<![\w\\-]){key}(?=[\"']?[ \t]*[=.\]])")
        lines = enumerate(self.text.split("\n"), start=1)
        try:
            found: Any = tomllib.loads("\n".join(pattern.sub(f"{key}--{n}", s) for n, s in lines))
            for step in above:
                found = found[step]
        except (tomllib.TOMLDecodeError, LookupError):
            return None
        marked = [re.fullmatch(rf"{key}--(\d+)", name) for name in found]
        return next((int(match[1]) for match in marked if match), None)
