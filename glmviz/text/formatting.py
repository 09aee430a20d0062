"""Names, counts and numbers, kept short for labels and messages."""

from collections.abc import Sequence

from glmviz.text.numbers import number


def counted(count: int, noun: str) -> str:
    """A count with its noun: `1 row`, `2,000 rows`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    """The user's text in quotation marks, on one line and cut short if it is long."""
    text = " ".join(text[:200].split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def listed(texts: Sequence[str], limit: int = 60) -> str:
    """The first `limit` texts, quoted."""
    rest = f" and {len(texts) - limit:,} more" if len(texts) > limit else ""
    return ", ".join(map(quoted, texts[:limit])) + rest


def shortened(name: str, letters: int) -> str:
    """A name with its middle cut out, since long names often share their beginning."""
    if len(name) <= letters:
        return name
    return f"{name[: letters // 2]}…{name[len(name) - (letters - 1) // 2 :]}"


def two_decimals(value: float) -> str:
    """A number to two decimal places where that is short, so that a column of them lines up."""
    if abs(value) < 100:
        return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")
    return number(value, 2 if abs(value) >= 1e6 else 3)


def positive(value: float) -> str:
    """A positive number, such as an exponential, that is never rounded to 0."""
    return "<0.01" if value < 0.005 else two_decimals(value)


def chance(p: float) -> str:
    """A probability that is never rounded to 0 or 1."""
    return ">0.99" if p >= 0.995 else positive(p)
