"""What a fit says about itself: one sentence that a student can learn from."""

from glmviz.text.plurals import counted

EMPTY = "There are no points to fit yet."
PRIOR_ONLY = "With no points yet, this is what the prior alone expects."
ONE_CLASS = "There is only one class, so there is nothing to tell apart."
SEPARABLE = (
    "These classes can be separated, so the likelihood has no maximum. "
    "Showing a lightly penalised fit."
)
BARELY_SEPARABLE = (
    "The likelihood has no maximum, but a boundary that gets every point right needs more digits "
    "than the arithmetic has. Showing a lightly penalised fit, which gets some wrong."
)
PARTLY_SEPARABLE = (
    "A boundary can set some points apart with none on its wrong side, so the likelihood has no "
    "maximum. Showing a lightly penalised fit."
)
ALL_ALIKE = (
    "Every point has the same outcome, so the likelihood has no maximum. "
    "Showing a lightly penalised fit."
)
ZERO_COUNTS = (
    "The curve can sink for ever toward the zero counts, so the likelihood has no maximum. "
    "Showing a lightly penalised fit."
)
NOT_SEPARABLE = (
    "No boundary of this shape separates the classes, so the perceptron never stops. "
    "Showing the best weights that it met."
)
SHAPE_HIGH = (
    "The curve can fit these points exactly, so the evidence has sent the shape to its upper bound."
)
LAPLACE_HUGE = "This model is so large that Laplace's approximation stands in for its posterior."
LAPLACE_UNSETTLED = (
    "The search for this posterior did not settle, so Laplace's approximation stands in: "
    "try a larger α."
)
NOT_CONVERGED = "The fit stopped short of its optimum: try fewer weights or a stronger penalty."
OVERFLOW = "These numbers overflow the arithmetic: try a lower degree, or frame units."
ROUNDING = "Such large powers of x leave only rounding error: try a lower degree, or frame units."
LOCAL_OPTIMUM = "With q below 1 the penalty is not convex, so this is a local optimum."
NOT_COUNTS = "Some y are not whole numbers: Poisson regression fits them, but they are not counts."
ALPHA_HIGH = (
    "This model can tell nothing here from noise, so the evidence has sent α to its upper bound."
)
ALPHA_LOW = "The evidence keeps asking for larger weights, so α has run to its lower bound."
BETA_HIGH = "The curve can fit these points exactly, so the evidence has sent β to its upper bound."
BOTH_HIGH = "The points do not vary, so the evidence has sent α and β to their upper bounds."


def too_few_points(alpha: float | None, beta: float | None) -> str:
    """`alpha` and `beta` are the values held; None for one that the user gave."""
    if alpha and beta:
        return f"Too few points to set α and β yet, so they are held at {alpha:.3g} and {beta:.3g}."
    name, value = ("α", alpha) if alpha else ("β", beta)
    return f"Too few points to set {name} yet, so it is held at {value:.3g}."


def too_few_inputs(alpha: float) -> str:
    return f"Too few different x to set α yet, so it is held at {alpha:.3g}."


def underdetermined(weights: int, points: int, fixed: int) -> str:
    if points < weights:
        cause = f"{counted(points, 'point')} cannot fix {weights} weights"
    else:
        cause = f"These points fix only {fixed} of the {weights} weights"
    return f"{cause}, so many fits are equally good. Showing the one with the smallest weights."


def shape_held(shape: float) -> str:
    return f"Too few points to set the shape yet, so it is held at {shape:.3g}."


def narrow_gap(updates: int, is_found: bool) -> str:
    if is_found:
        return (
            f"The gap between the classes is so narrow, beside the size of φ(x), that {updates:,} "
            "updates have not found it. Showing a boundary found by other means."
        )
    return (
        f"The perceptron has not stopped after {updates:,} updates, and the arithmetic has too few "
        "digits to find a boundary by other means. Showing the best weights so far."
    )
