#!/usr/bin/env python3
"""Bring the catalogues in assets/languages up to date, compile them, and list their faults.

Give a language's code, such as `fr`, to start a new one.
"""

import ast
import copy
import io
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message, mofile, pofile

from glmviz import lessons
from glmviz.lessons import figures, reader, translation
from glmviz.text.translation import FOLDER

ROOT = Path(__file__).resolve().parent.parent
GALLERY = "assets/gallery/gallery.toml"
# Each marking function: which argument is the context, and which are the message's forms.
MARKERS = {
    "tr": (None, [0]),
    "tr_noop": (None, [0]),
    "tr_plural": (None, [0, 1]),
    "tr_in": (0, [1]),
    "tr_noop_in": (0, [1]),
    "pgettext": (0, [1]),
}
_FORMULA = re.compile(r"(?<!\\)\$(?:[^\\$]|\\.)+\$", re.DOTALL)
# In a message that is formatted, LaTeX's own braces are doubled.
_WORDS_IN_FORMULA = re.compile(r"\\text(?:\{\{((?:[^{}]|\{[^{}]*\})*)\}\}|\{[^{}]*\})")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")


class Source(NamedTuple):
    """An English text, and the file that has it."""

    path: str
    context: str | None
    forms: tuple[str, ...]


def program_texts() -> Iterator[Source]:
    for path in sorted([*ROOT.glob("glmviz/**/*.py"), *ROOT.glob("packaging/*.py")]):
        tree = ast.parse(path.read_bytes())
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            if name not in MARKERS:
                continue
            context, forms = MARKERS[name]
            if any(isinstance(call.args[at], ast.JoinedStr | ast.BinOp) for at in forms):
                sys.exit(f"{path}:{call.lineno}: a message must be one literal, with placeholders")
            texts = [getattr(each, "value", None) for each in call.args]
            if all(isinstance(texts[at], str) for at in forms):
                place = path.relative_to(ROOT).as_posix()
                context = None if context is None else texts[context]
                yield Source(place, context, tuple(texts[at] for at in forms))
    for entry in tomllib.loads((ROOT / GALLERY).read_text(encoding="utf-8")).values():
        yield from (Source(GALLERY, None, (entry[key],)) for key in ("title", "credit"))


def lesson_texts() -> Iterator[Source]:
    for entry in (*lessons.catalogue(), *figures.catalogue()):
        place, texts = entry.path.relative_to(ROOT).as_posix(), []
        yield Source(place, translation.LECTURE, (entry.english_lecture,))
        lesson = reader.read_as_written(entry.path)
        translation.reworded(lesson, lambda text, found=texts: found.append(text) or text)
        for message in filter(None, map(translation.message_of, texts)):
            yield Source(place, entry.name, (message,))


DOMAINS = {"messages": program_texts, translation.DOMAIN: lesson_texts}


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.parent.name, project="glmviz", header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def updated(old: Catalog, sources: list[Source]) -> Catalog:
    """A catalogue of today's English, with whatever translations `old` has of it."""
    new = copy.deepcopy(old)  # for its header
    for message in filter(lambda each: each.id, old):
        new.delete(message.id, message.context)
    for path, context, forms in sources:
        key = forms if len(forms) > 1 else forms[0]
        known = old.get(key, context)
        is_known = known is not None and known.id == key
        blank = ("",) * new.num_plurals if len(forms) > 1 else ""
        message = new.add(key, known.string if is_known else blank, [(path, None)], context=context)
        message.flags = {"fuzzy"} if is_known and known.fuzzy else set()
    return new


def source_of(catalogue: Catalog) -> bytes:
    pofile.write_po(file := io.BytesIO(), catalogue, width=0, include_lineno=False)
    return file.getvalue()


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def formulae(text: str) -> Counter[str]:
    """The text's formulae, without any words that are in them."""
    found = (" ".join(each.split()) for each in _FORMULA.findall(text))
    return Counter(_WORDS_IN_FORMULA.sub("", each) for each in found)


def placeholders(text: str) -> set[str]:
    """Those among its words. Any others are compared as parts of its formulae."""
    words = " ".join([_FORMULA.sub("", text), *_WORDS_IN_FORMULA.findall(text)])
    return set(_PLACEHOLDER.findall(words))


def fault_of(message: Message) -> str | None:
    english = message.id if message.pluralizable else [message.id]
    for text in message.string if message.pluralizable else [message.string]:
        if not text or message.fuzzy:
            return "is not translated"
        if placeholders(text) not in map(placeholders, english):
            return "has other placeholders"
        if formulae(text) not in map(formulae, english):
            return "has other formulae"
    return None


def faults(catalogue: Catalog) -> list[str]:
    found = ((message, fault_of(message)) for message in catalogue if message.id)
    return [f"{each.locations[0][0]}: {each.id!r} {fault}" for each, fault in found if fault]


def update(folder: Path) -> list[str]:
    """Rewrite a language's catalogues, and return their faults."""
    found = []
    folder.mkdir(parents=True, exist_ok=True)
    for domain, texts in DOMAINS.items():
        path = folder / f"{domain}.po"
        catalogue = updated(read(path), list(texts()))
        path.write_bytes(source_of(catalogue))
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        found += faults(catalogue)
    return found


def main(codes: list[str]) -> int:
    folders = [FOLDER / code for code in codes] or sorted(p for p in FOLDER.iterdir() if p.is_dir())
    found = [f"{folder.name}: {fault}" for folder in folders for fault in update(folder)]
    print("\n".join(found) or "Every catalogue is complete.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
