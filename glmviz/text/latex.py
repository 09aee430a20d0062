"""Parses the everyday part of LaTeX's maths into atoms, as TeX does.

Unicode stands for its LaTeX, so θ, x₁ and a formatted number such as −1.2×10⁻⁵ can go straight in.
"""

import re
from typing import NamedTuple
from unicodedata import east_asian_width

from glmviz.text.latex_symbols import ACCENTS, FUNCTIONS, KINDS, SPACES, STYLES, SYMBOLS


class UnsupportedLatexError(ValueError):
    """The LaTeX is malformed, or uses a command that this parser does not know."""


class Atom(NamedTuple):
    """A symbol, number, word or group, with its scripts."""

    # TeX's "ord", "op", "bin", "rel", "open", "close" and "punct" decide the space around it.
    # The others are "space", "fraction" (of two `parts`) and "root".
    kind: str
    text: str = ""
    style: str = ""  # a value of STYLES; without one, letters are italic
    colour: str = ""
    parts: tuple["Atoms", ...] = ()
    accent: str = ""  # a combining character
    sub: "Atoms" = ()
    sup: "Atoms" = ()


Atoms = tuple[Atom, ...]

_TOKEN = re.compile(
    r"\\text(?:rm)?\{(?:\\.|[^\\{}])*\}|\\color\{\w+\}|\\[a-zA-Z]+|\\."
    r"|[0-9]+(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?|[₀-₉]+|[⁻⁰¹²³⁴-⁹ᵀ]+|\S",
    re.DOTALL,
)
_UNRAISED = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ", "01234567890123456789-T")
_SCRIPT_STARTS = {*"_^'′", *map(chr, _UNRAISED)}
_LEFT_OF_A_SIGN = ("bin", "rel", "open", "punct", "op")


def parse(latex: str) -> Atoms:
    tokens = _TOKEN.findall(latex)
    return _atoms(["}", *reversed(tokens)], "", "", is_outermost=True)


def unescaped(words: str) -> str:
    """Words without the backslashes that `literal` adds."""
    return re.sub(r"\\([\\${}])", r"\1", words) if "\\" in words else words


def _atoms(stack: list[str], style: str, colour: str, is_outermost: bool = False) -> Atoms:
    """The atoms up to the closing brace. The next token is the last in `stack`."""
    atoms: list[Atom] = []
    while (token := _pop(stack)) != "}":
        if token[0] in _SCRIPT_STARTS:
            changes = _attachment(token, stack, colour)
            base = atoms.pop() if atoms else Atom("ord")
            if "sup" in changes:  # there may be a prime there already
                changes["sup"] = (*base.sup, *changes["sup"])
            atoms.append(base._replace(**changes))  # type: ignore[arg-type]
            continue
        if "\u0302" <= token <= "\u0304" and atoms:
            atoms[-1] = atoms[-1]._replace(accent=token)
            continue
        atom = _atom(token, stack, style, colour)
        if atom.kind == "bin" and _last_kind(atoms) in _LEFT_OF_A_SIGN:
            atom = atom._replace(kind="ord")  # a sign
        atoms.append(atom)
    if is_outermost and stack:
        raise UnsupportedLatexError("a brace closes nothing")
    return tuple(atoms)


def _last_kind(atoms: list[Atom]) -> str:
    return next((atom.kind for atom in reversed(atoms) if atom.kind != "space"), "open")


def _pop(stack: list[str]) -> str:
    if not stack:
        raise UnsupportedLatexError("a brace or an argument is missing")
    return stack.pop()


def _attachment(token: str, stack: list[str], colour: str) -> dict[str, Atoms]:
    """The subscript or superscript that `token` starts."""
    if token in ("_", "^"):
        return {"sub" if token == "_" else "sup": _argument(stack, "", colour)}
    if token in ("'", "′"):
        return {"sup": (Atom("ord", "′", colour=colour),)}
    script = _atoms(["}", *reversed(_TOKEN.findall(token.translate(_UNRAISED)))], "", colour)
    return {"sub" if "₀" <= token[0] <= "₉" else "sup": script}


def _argument(stack: list[str], style: str, colour: str) -> Atoms:
    token = _pop(stack)
    if token == "{":
        return _atoms(stack, style, colour)
    if token[0].isdigit() and len(token) > 1:  # \frac12 is a half
        stack.extend(reversed(_TOKEN.findall(token[1:])))
        token = token[0]
    return (_atom(token, stack, style, colour),)


def _atom(token: str, stack: list[str], style: str, colour: str) -> Atom:
    if token in SPACES:
        return Atom("space", token)
    if token == "{":
        return _group(_atoms(stack, style, colour))
    if token in "}&#":
        raise UnsupportedLatexError(f"{token} is out of place")
    if east_asian_width(token[0]) == "W" and token.isalpha():  # Hangul has no italic
        return Atom("ord", token, "words", colour)
    if token[0] != "\\" or token in SYMBOLS:
        text = SYMBOLS.get(token, token)
        return Atom(KINDS.get(text, "ord"), text, style, colour)
    name, _, argument = token[1:].partition("{")
    if name in FUNCTIONS:
        return Atom("op", name, "upright", colour)
    if name in STYLES:
        return _group(_argument(stack, STYLES[name], colour))
    if name in ACCENTS:
        return _group(_argument(stack, style, colour))._replace(accent=ACCENTS[name])
    if name in ("text", "textrm") and argument:
        return Atom("ord", unescaped(argument[:-1]), "words", colour)
    if name == "color" and argument and stack[-1:] == ["{"]:
        return _group(_argument(stack, style, argument[:-1]))
    if name in ("frac", "tfrac", "dfrac"):
        parts = _argument(stack, style, colour), _argument(stack, style, colour)
        return Atom("fraction", style="display" * (name == "dfrac"), colour=colour, parts=parts)
    if name == "sqrt" and stack[-1:] != ["["]:
        return Atom("root", colour=colour, parts=(_argument(stack, style, colour),))
    raise UnsupportedLatexError(f"{token} is not known")


def _group(atoms: Atoms) -> Atom:
    if len(atoms) == 1 and not (atoms[0].sub or atoms[0].sup or atoms[0].accent):
        return atoms[0]
    return Atom("ord", parts=(atoms,))
