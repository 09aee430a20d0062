"""Parses the command line. The model's flags come from the settings' declarations."""

import argparse
import os
from functools import partial
from pathlib import Path
from typing import Any

from glmviz.cli.parser import Parser, translate_argparse
from glmviz.errors import InputError
from glmviz.scene.flags import FLAGS, spelling
from glmviz.text import tr, tr_in, tr_noop
from glmviz.text.translation import ENGLISH, language_codes, set_language

_DESCRIPTIONS = {
    "": tr_noop("Open the window, empty or on a scene or a table."),
    "fit": tr_noop("Fit a model and print its weights and statistics."),
    "render": tr_noop("Draw the canvas or a view to a file. It needs no display."),
    "slides": tr_noop(
        "Write a lesson as a PDF of slides, or as one web page. It needs no display."
    ),
    "grade": tr_noop("Check the work that students have handed in, and make a row for each."),
    "lessons": tr_noop("List the lessons."),
}
_COMMANDS = ", ".join(filter(None, _DESCRIPTIONS))
_ON_A_SCENE = "", "fit", "render"  # the commands that take data and a model


def parse(argv: list[str]) -> tuple[str, argparse.Namespace]:
    """The command, which is empty for the window, and its arguments."""
    set_language(_language_given(argv) or ENGLISH)  # first, since the help is translated too
    translate_argparse()
    command = argv[0] if argv and argv[0] in _DESCRIPTIONS else ""
    others = tr("Other commands, each with its own --help: {commands}.", commands=_COMMANDS)
    parser = Parser(f"glmviz {command}".strip(), description=tr(_DESCRIPTIONS[command]))
    parser.epilog, add = None if command else others, parser.add_argument
    add("--language", choices=language_codes(), help=tr("the language of messages and labels"))
    if command in ("fit", "lessons"):
        add("--json", action="store_true", help=tr("print JSON"))
    if command == "fit":
        add(
            "--at",
            action="append",
            default=[],
            metavar="X[,X2...]",
            help=tr("predict here, with a value for each input; repeatable"),
        )
        add(
            "--save",
            type=Path,
            metavar="SCENE",
            help=tr("also write a scene that the window opens"),
        )
    if command == "render":
        add("--output", type=Path, required=True, metavar="PICTURE", help=tr(".png, .pdf or .gif"))
        add("--size", type=_size, default=(1000, 760), metavar="WxH", help=tr("default 1000x760"))
        help = tr("canvas, or a linked view; default canvas, or a figure's own picture")
        add("--view", metavar="NAME", help=help)
    if command in ("slides", "grade"):
        add("lesson", metavar="LESSON", help=tr("a lesson's name or file"))
    if command == "grade":
        add("work", nargs="+", type=Path, metavar="WORK", help=tr("a .glmwork file, or a folder"))
        add(
            "--output",
            type=Path,
            metavar="CSV",
            help=tr("write the table here, and do not print it"),
        )
    if command == "slides":
        add("--output", type=Path, required=True, metavar="DECK", help=tr(".pdf or .html"))
    if command in ("render", "slides"):
        add("--theme", choices=("light", "dark"), default="light")
    if command in _ON_A_SCENE:
        _add_data(parser)
        _add_model(parser)
    words = argv[1:] if command else list(argv)
    for flag in ("--at", "--missing"):  # argparse would take -1,2 for a flag
        while flag in words[:-1]:
            at = words.index(flag)
            words[at : at + 2] = ["=".join(words[at : at + 2])]
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        given = " ".join(unknown)
        if command:
            raise InputError(tr("unrecognised arguments: {arguments}", arguments=given))
        # With no command, a mistyped one has been taken for FILE.
        raise InputError(
            tr(
                "unrecognised arguments: {arguments}; the commands are {commands}",
                arguments=given,
                commands=_COMMANDS,
            )
        )
    if command in _ON_A_SCENE:
        _settle_source(arguments)
    return command, arguments


def _language_given(argv: list[str]) -> str | None:
    parser = Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language")
    code: str | None = parser.parse_known_args(argv)[0].language
    return code


def _settle_source(arguments: argparse.Namespace) -> None:
    """Leave at most one of FILE, --data and --lesson. A figure is a page of a lesson's file."""
    sources = arguments.file, arguments.data, arguments.lesson, arguments.figure
    if (count := sum(each is not None for each in sources)) > 1:
        raise InputError(tr("give just one of FILE, --data, --lesson and --figure"))
    if not count:
        _take_file(arguments)
    elif arguments.figure is not None:
        from glmviz.lessons import figures

        arguments.lesson, arguments.page = figures.find(arguments.figure)
    if arguments.file and arguments.file.suffix.lower() in (".glmlesson", ".toml"):
        arguments.lesson, arguments.file = arguments.file, None


def _take_file(arguments: argparse.Namespace) -> None:
    """Take FILE back from a list of columns, as in --x age people.csv."""
    lists = [
        names for names in (arguments.x, arguments.category, arguments.log) if names and names[1:]
    ]
    if files := [names for names in lists if os.access(names[-1], os.F_OK)] or lists:
        arguments.file = Path(files[0].pop())


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().replace("×", "x").partition("x")
    if not (width.isdecimal() and height.isdecimal()):
        raise argparse.ArgumentTypeError(tr("write it like 1280x720, not {text!r}", text=text))
    return int(width), int(height)


def _add_data(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr_in("options", "data")).add_argument
    add(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help=tr("a .glmviz scene, a lesson or a table"),
    )
    add("--data", metavar="NAME", help=tr("a generator such as sine, or a gallery set, for FILE"))
    add("--lesson", metavar="NAME", help=tr("a lesson's name or file, for FILE"))
    add("--figure", metavar="NUMBER", help=tr("a figure of PRML, such as 3.7 or 3.1b, for FILE"))
    parser.set_defaults(page=0)  # of the lesson
    add_columns = partial(add, nargs="+", action="extend", metavar="COL")
    add_columns("--x", help=tr("input columns, by name or number"))
    add("--y", metavar="COL", help=tr("the response or class column"))
    add_columns("--category", help=tr("read these inputs as categories; text always is"))
    add_columns("--log", help=tr("take these inputs' logarithms"))
    add("--sd", metavar="COL", help=tr("the response's error bars, for linear"))
    add("--trials", metavar="COL", help=tr("the trials whose successes y counts, for logistic"))
    add("--exposure", metavar="COL", help=tr("what y was counted over, for models of counts"))
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook"))
    add("--encoding", help=tr("the text encoding, where the guess is wrong"))
    add(
        "--delimiter", metavar="CHAR", help=tr("what separates the cells, where the guess is wrong")
    )
    add("--header", type=int, metavar="ROW", help=tr("the header's row from 1, or 0 for none"))
    add("--decimal", metavar="MARK", help=tr("the decimal mark: a point or a comma"))
    add("--day-first", action=argparse.BooleanOptionalAction, help=tr("01/02/2024 is in February"))
    add(
        "--missing",
        action="append",
        metavar="CODE",
        help=tr("a value that marks a gap; repeatable"),
    )


def _add_model(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr_in("options", "model"))
    for flag, setting in FLAGS.items():
        keywords: dict[str, Any] = {"type": setting.holds}
        if setting.holds is bool:
            keywords = {"action": argparse.BooleanOptionalAction}
        elif setting.choices:
            keywords["metavar"] = "{" + ",".join(setting.choices) + "}"
        group.add_argument(f"--{spelling(flag)}", dest=flag, help=setting.help, **keywords)


def model_flags(arguments: argparse.Namespace) -> dict[str, Any]:
    """The model flags that were given, by Python keyword."""
    return {flag: value for flag in FLAGS if (value := getattr(arguments, flag)) is not None}
