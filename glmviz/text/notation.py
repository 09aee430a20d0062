"""Subscripts and superscripts in the program's own text."""

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


class Notation(str):
    """The program's own text, in which _{…} is a subscript. A plain str is always literal."""
