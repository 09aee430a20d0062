"""Names and numbers for cramped places."""

from glmviz.text.numbers import number


def shortened(name: str, letters: int) -> str:
    """Cut from the middle, since long names often share their beginning."""
    if len(name) <= letters:
        return name
    return f"{name[: letters // 2]}…{name[len(name) - (letters - 1) // 2 :]}"


def two_decimals(value: float) -> str:
    """Where that is short. A column of such numbers keeps still."""
    if abs(value) < 100:
        return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")
    return number(value, 2 if abs(value) >= 1e6 else 3)


def positive(value: float) -> str:
    """An exponential is never 0, and rounding must not say that it is."""
    return "<0.01" if value < 0.005 else two_decimals(value)


def chance(p: float) -> str:
    """Nor does any score make a class certain."""
    return ">0.99" if p >= 0.995 else positive(p)
