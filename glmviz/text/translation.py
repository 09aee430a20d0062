"""The language of messages and labels, from the gettext catalogues in `assets/languages`.

A message is a whole sentence or label, with named placeholders, since word order differs.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from glmviz.errors import InputError
from glmviz.resources import ASSETS

FOLDER = ASSETS / "languages"
ENGLISH = "en"  # the language of the source, which has no catalogue

_language, _is_set = ENGLISH, False
_is_english = ContextVar("is_english", default=False)  # on this thread, whatever the language


@cache
def catalogue(code: str, domain: str = "messages") -> gettext.NullTranslations:
    """One of a language's catalogues. Whatever it lacks stays in English."""
    path = FOLDER / code / f"{domain}.mo"
    if not path.is_file():
        return gettext.NullTranslations()
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


def language_codes() -> list[str]:
    return [ENGLISH, *sorted(path.parent.name for path in FOLDER.glob("*/messages.mo"))]


def language_name(code: str) -> str:
    """The language's name in that language."""
    return catalogue(code).pgettext("the name of this language", "English")


def language() -> str:
    return ENGLISH if _is_english.get() else _language


@contextmanager
def in_english() -> Iterator[None]:
    """Leave text untranslated meanwhile, for what programs read. Other threads are not affected."""
    token = _is_english.set(True)
    try:
        yield
    finally:
        _is_english.reset(token)


def set_language(code: str) -> None:
    global _language, _is_set
    if code != ENGLISH and code not in (codes := language_codes()):
        message = tr("language must be one of {codes}, not {code!r}")
        raise InputError(message.format(codes=", ".join(codes), code=code))
    _language, _is_set = code, True


def is_language_set() -> bool:
    """Until one is set, the language is English, and a window may choose another."""
    return _is_set


def reset_language() -> None:
    global _language, _is_set
    _language, _is_set = ENGLISH, False


def tr(message: str, /, **values: object) -> str:
    """`message` in the current language, formatted with `values`. A Notation stays one.

    It is for the program's own text, never a user's.
    """
    text = catalogue(language()).gettext(message) if message else message
    return type(message)(text.format_map(values) if values else text)


def tr_plural(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that goes with `count`, which is also the value of the placeholder {count}."""
    return catalogue(language()).ngettext(singular, plural, count).format(count=count, **values)


def tr_in(context: str, message: str, /, **values: object) -> str:
    """As `tr`, for English that has several meanings. `context` tells a translator which."""
    text = catalogue(language()).pgettext(context, message)
    return text.format_map(values) if values else text


def tr_noop(message: str) -> str:
    """Mark a constant for the catalogue. Call `tr` on it where it is shown."""
    return message


def tr_noop_in(context: str, message: str) -> str:
    """As `tr_noop`, for a constant that is shown by `tr_in`."""
    return message
