"""Text in a terminal's cells."""

from unicodedata import combining, east_asian_width, normalize


def cell_width(text: str) -> int:
    """A Korean syllable takes two cells, even if it is spelled in parts, and an accent none."""
    letters = normalize("NFC", text)
    return sum((1 + (east_asian_width(c) in "WF")) * (not combining(c)) for c in letters)


def wrapped(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells, unless one word takes more."""
    lines: list[str] = []
    for word in text.split():
        if lines and cell_width(joined := f"{lines[-1]} {word}") <= width:
            lines[-1] = joined
        else:
            lines.append(word)
    return lines
