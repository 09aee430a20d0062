"""The symbols and colours of the projection view's vectors, for its diagram and its formulae."""

from typing import NamedTuple

from glmviz.analysis.notation.letters import Letters

T, Y, RESIDUAL, GAP = "foreground", "curve", "wrong", "truth"  # the first three are the canvas's
SPAN = r"\mathcal{S}"


class Names(NamedTuple):
    """In LaTeX."""

    t: str
    y: str
    y_ml: str
    origin: str  # what is taken from a vector that starts at the mean target, or ""

    @classmethod
    def of(cls, letters: Letters, about_mean: bool) -> "Names":
        t, y = rf"\mathbf{{{letters.target}}}", rf"\mathbf{{{letters.prediction}}}"
        return cls(t, y, rf"{y}_{{\mathrm{{ML}}}}", rf" - \bar{{{letters.target}}}" * about_mean)


def column(j: int) -> str:
    return rf"\boldsymbol{{\phi}}_{j}"
