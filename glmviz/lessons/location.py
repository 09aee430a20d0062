"""The location of a value in a lesson's file, for error messages."""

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
from glmviz.text import tr, tr_in, tr_noop

_MAX_MESSAGE_LENGTH = 600
_UNKNOWN = {
    "key": tr_noop("there is no key called {name!r}"),
    "statistic": tr_noop("there is no statistic called {name!r}"),
    "change": tr_noop("there is no change called {name!r}"),
    "view": tr_noop("there is no view called {name!r}"),
    "control": tr_noop("there is no control called {name!r}"),
    "option": tr_noop("there is no option of the canvas or of this step's views called {name!r}"),
}
_MAX_SEARCHED = 1_000_000  # characters, since finding a line parses the file again


class LessonError(InputError):
    """An error whose message already gives its location."""

    def __init__(self, place: str, keys: tuple[str | int, ...], cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.keys, self.cause = keys, cause


@dataclass(frozen=True)
class Location:
    path: Path
    text: str  # the whole file
    keys: tuple[str | int, ...] = ()  # from the top, such as ("step", 2, "scene", "degree")

    def __truediv__(self, key: str | int) -> "Location":
        return replace(self, keys=(*self.keys, key))

    def error(self, cause: str) -> LessonError:
        parts, keys = [str(self.path)], self.keys
        if line := self.line():
            parts.append(tr("line {line}", line=line))
        if len(keys) > 1 and isinstance(keys[1], int):
            place = tr_in("lesson", "step {number}") if keys[0] == "step" else "{key} {number}"
            parts.append(place.format(key=keys[0], number=keys[1] + 1))
            keys = keys[2:]
        if names := [key[:40] for key in keys if isinstance(key, str)]:
            parts.append(".".join(names))
        ellipsis = "…" * (len(cause) > _MAX_MESSAGE_LENGTH)
        return LessonError(", ".join(parts), self.keys, cause[:_MAX_MESSAGE_LENGTH] + ellipsis)

    @contextmanager
    def errors_here(self) -> Iterator[None]:
        """Add this location to the message of any InputError raised within."""
        try:
            yield
        except LessonError:
            raise
        except InputError as error:
            raise self.error(str(error)) from error

    def convert(self, value: Any, kind: Any, wanted: str) -> Any:
        """The value as this type. `wanted` says what it must be, if it is not."""
        try:
            return msgspec.convert(value, kind)
        except (msgspec.ValidationError, OverflowError) as error:
            raise self.error(wanted) from error

    def check_name(self, name: str, known: Collection[str], kind: str) -> None:
        if name not in known:
            close = get_close_matches(name[:40], list(known), 1)
            cause = tr(_UNKNOWN[kind], name=name[:40])
            if close:
                raise self.error(tr("{cause}; did you mean {name}?", cause=cause, name=close[0]))
            raise self.error(tr("{cause}; there are {known}", cause=cause, known=", ".join(known)))

    def table(self, value: Any, known: Collection[str]) -> dict[str, Any]:
        table: dict[str, Any] = self.convert(
            value, dict[str, Any], tr("it must be a table of keys and values")
        )
        for key in table:
            (self / key).check_name(key, known, "key")
        return table

    def line(self) -> int | None:
        """The line number of the last key, or else of the nearest table that holds it."""
        if not self.keys or len(self.text) > _MAX_SEARCHED:
            return None
        *parents, last = self.keys
        if parents == ["step"] and isinstance(last, int):
            headers = list(re.finditer(r"^[ \t]*\[\[[ \t]*step[ \t]*\]\]", self.text, re.MULTILINE))
            if last < len(headers):
                return self.text.count("\n", 0, headers[last].start()) + 1
        line = self._line_of(parents, last) if isinstance(last, str) else None
        return line or replace(self, keys=tuple(parents)).line()

    def _line_of(self, parents: list[str | int], key: str) -> int | None:
        """A key's line. tomllib keeps no positions, so number each such key and parse again."""
        if not re.fullmatch(r"[\w-]+", key):
            return None
        pattern = re.compile(rf"(?<![\w\\-]){key}(?=[\"']?[ \t]*[=.\]])")
        lines = enumerate(self.text.split("\n"), start=1)
        try:
            table: Any = tomllib.loads("\n".join(pattern.sub(f"{key}--{n}", s) for n, s in lines))
            for parent in parents:
                table = table[parent]
        except (tomllib.TOMLDecodeError, LookupError):
            return None
        marked = [re.fullmatch(rf"{key}--(\d+)", name) for name in table]
        return next((int(match[1]) for match in marked if match), None)
