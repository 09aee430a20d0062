"""Text with inline maths between dollar signs."""

import re
from typing import NamedTuple

from glmviz.text.latex import Atom, Atoms, UnsupportedLatexError, parse, unescaped
from glmviz.text.latex_symbols import SPACES

_SPAN = re.compile(r"\$((?:[^\\$]+|\\.)++)\$|((?:[^\\$]+|\\.?)++|\$)", re.DOTALL)
_LOWERED = str.maketrans("0123456789ijkn", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ")
_RAISED = str.maketrans("0123456789−T′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ′")


class Notation(str):
    """The program's own text, in which $…$ is LaTeX. A plain str is always shown as it is.

    Joining or formatting one gives a plain str, so wrap the result. A user's text goes in through
    `literal`.
    """


class Span(NamedTuple):
    text: str
    is_maths: bool


def maths(latex: str) -> Notation:
    """Text that is all one formula."""
    return Notation(f"${latex}$" if latex else "")


def literal(text: str) -> str:
    r"""`text`, escaped to stand for itself in a Notation: among its words, or in a \text{…}.

    A Notation is returned as it is, so either kind of text can be joined to one.
    """
    return text if isinstance(text, Notation) else re.sub(r"[\\${}]", r"\\\g<0>", text)


def spans(text: str) -> list[Span]:
    """The text's words and formulae, in order."""
    if not isinstance(text, Notation):
        return [Span(text, False)]
    return [Span(latex or unescaped(words), bool(latex)) for latex, words in _SPAN.findall(text)]


def as_formula(notation: str) -> str:
    """Words and maths as the LaTeX of one formula, which can be coloured or shrunk as a whole."""
    parts = spans(Notation(notation))
    return " ".join(each if is_maths else rf"\text{{{literal(each)}}}" for each, is_maths in parts)


def spoken(text: str) -> str:
    """The text in plain Unicode, for screen readers and tooltips: "y = wᵀφ(x)"."""
    return "".join(_formula(each) if is_maths else each for each, is_maths in spans(text))


def _formula(latex: str) -> str:
    try:
        return _row(parse(latex))
    except UnsupportedLatexError:
        return " ".join(latex.replace("\\", " ").split())


def _row(atoms: Atoms) -> str:
    text = ""
    for atom in atoms:
        word = _nucleus(atom) + atom.accent + _scripts(atom)
        if atom.kind in ("bin", "rel"):
            word = f" {word} "
        elif atom.kind == "op":
            word = " " * (text[-1:].isalnum() or text.endswith(")")) + word + " "
        elif atom.kind == "punct" or "_" in word:
            word += " "
        elif atom.kind in ("open", "close") and text[-2:-1].isalpha():
            text = text.rstrip()
        text += word
    return " ".join(text.split()).replace(" ,", ",").replace(" )", ")")


def _nucleus(atom: Atom) -> str:
    if atom.kind == "space":
        return " " * (SPACES[atom.text] > 0)
    if atom.kind == "fraction":
        return "({}/{})".format(*map(_bracketed, atom.parts))
    if atom.kind == "root":
        return "√" + _bracketed(atom.parts[0])
    return _row(atom.parts[0]) if atom.parts else atom.text


def _scripts(atom: Atom) -> str:
    text = ""
    for script, mark, table in ((atom.sub, "_", _LOWERED), (atom.sup, "^", _RAISED)):
        plain = _row(script) if script else ""
        is_simple = all(ord(each) in table for each in plain)
        text += plain.translate(table) if is_simple else mark + _bracketed(script)
    return text


def _bracketed(atoms: Atoms) -> str:
    text = _row(atoms)
    return text if len(atoms) == 1 or text.isalnum() else f"({text})"
