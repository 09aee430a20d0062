"""argparse, with its own words translated and its errors raised as InputError."""

import argparse
from typing import Any, NoReturn

from glmviz.cli.terminal import wrapped
from glmviz.errors import InputError
from glmviz.text import language, tr_noop
from glmviz.text.translation import catalogue

# Those of argparse's messages that these commands can give, as argparse spells them.
ARGPARSE_MESSAGES = (
    tr_noop("usage: "),
    tr_noop("options"),
    tr_noop("positional arguments"),
    tr_noop("show this help message and exit"),
    tr_noop("argument %(argument_name)s: %(message)s"),
    tr_noop("expected one argument"),
    tr_noop("expected at least one argument"),
    tr_noop("ignored explicit argument %r"),
    tr_noop("invalid %(type)s value: %(value)r"),
    tr_noop("invalid choice: %(value)r (choose from %(choices)s)"),
    tr_noop("ambiguous option: %(option)s could match %(matches)s"),
    tr_noop("the following arguments are required: %s"),
)


def translate_argparse() -> None:
    """Give argparse the current language's catalogue, in place of the system's."""
    vars(argparse)["_"] = catalogue(language()).gettext


class _Formatter(argparse.HelpFormatter):
    """Wraps by cells, where argparse counts letters."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in wrapped(text, width - len(indent)))


class Parser(argparse.ArgumentParser):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, formatter_class=_Formatter, **keywords)  # type: ignore[misc]

    def error(self, message: str) -> NoReturn:
        raise InputError(message)
