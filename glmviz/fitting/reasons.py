"""What is unusual about a fit, as codes. Each has one sentence, which `Fit.message` fills in."""

from enum import Enum

_NOT_UNIQUE = "so many fits are equally good. Showing the one with the smallest weights."
_NO_MAXIMUM = "so the likelihood has no maximum. Showing a lightly penalised fit."


class Reason(Enum):
    # The points.
    EMPTY = "There are no points to fit yet."
    PRIOR_ONLY = "With no points yet, this is what the prior alone expects."
    ONE_CLASS = "There is only one class, so there is nothing to tell apart."
    NOT_COUNTS = (
        "Some y are not whole numbers: {fit.model.label} fits them, but they are not counts."
    )
    TOO_FEW_POINTS = "{points} cannot fix {weights} weights, " + _NOT_UNIQUE
    RANK_DEFICIENT = "These points fix only {fit.count} of the {weights} weights, " + _NOT_UNIQUE

    # The input or the level that is to blame.
    COLLINEAR = "The inputs {inputs} are collinear: one of them follows from the rest."
    CONSTANT_INPUT = "The input {inputs} is the same at every point."
    FEW_VALUES = (
        "The input {inputs} has only {fit.subject.values} different values, too few for this "
        "basis: it could be a category."
    )
    EMPTY_LEVEL = "No training point has the level {level} of {inputs}."
    LONE_LEVEL = "Only one point has the level {level} of {inputs}, so it alone sets the fit there."
    LEVEL_OF_ONE_CLASS = "Every point with the level {level} of {inputs} has the same outcome."
    LEVEL_LACKS_CLASS = "Some class never occurs with the level {level} of {inputs}."
    LEVEL_OF_ZEROS = "Every count with the level {level} of {inputs} is zero."

    # No maximum.
    SEPARABLE = "These classes can be separated, " + _NO_MAXIMUM
    BARELY_SEPARABLE = (
        "The likelihood has no maximum, but a boundary that gets every point right needs more "
        "digits than the arithmetic has. Showing a lightly penalised fit, which gets some wrong."
    )
    PARTLY_SEPARABLE = (
        "A boundary can set some points apart with none on its wrong side, " + _NO_MAXIMUM
    )
    ALL_ALIKE = "Every point has the same outcome, " + _NO_MAXIMUM
    ZERO_COUNTS = "The curve can sink for ever toward the zero counts, " + _NO_MAXIMUM
    SHAPE_INFINITE = (
        "These points scatter no more than a {fit.family.name} distribution would, so the shape "
        "has no maximum. Showing its limit, the {fit.family.name} fit."
    )

    # The perceptron.
    NOT_SEPARABLE = (
        "No boundary of this shape separates the classes, so the perceptron never stops. Showing "
        "the best weights that it met."
    )
    NARROW_GAP = (
        "The gap between the classes is so narrow, beside the size of φ(x), that {fit.count:,} "
        "updates have not found it. Showing a boundary found by other means."
    )
    NO_SEPARATOR_FOUND = (
        "The perceptron has not stopped after {fit.count:,} updates, and the arithmetic has too "
        "few digits to find a boundary by other means. Showing the best weights so far."
    )

    # Automatic settings.
    BOTH_HELD = (
        "Too few points to set α and β yet, so they are held at {fit.alpha:.3g} and {fit.beta:.3g}."
    )
    ALPHA_HELD = "Too few points to set α yet, so it is held at {fit.alpha:.3g}."
    BETA_HELD = "Too few points to set β yet, so it is held at {fit.beta:.3g}."
    SHAPE_HELD = "Too few points to set the shape yet, so it is held at {fit.shape:.3g}."
    TOO_FEW_INPUTS = "Too few different x to set α yet, so it is held at {fit.alpha:.3g}."
    ALPHA_HIGH = (
        "This model can tell nothing here from noise, so the evidence has sent α to its upper "
        "bound."
    )
    ALPHA_LOW = "The evidence keeps asking for larger weights, so α has run to its lower bound."
    BETA_HIGH = (
        "The curve can fit these points exactly, so the evidence has sent β to its upper bound."
    )
    BOTH_HIGH = "The points do not vary, so the evidence has sent α and β to their upper bounds."
    SHAPE_HIGH = (
        "The curve can fit these points exactly, so the evidence has sent the shape to its upper "
        "bound."
    )

    # Weights set by hand.
    BY_HAND = "These weights were set by hand, in place of the fitted ones."
    WRONG_WEIGHT_COUNT = (
        "The weights that were set by hand are not as many as this model has, so they are ignored."
    )

    # The solvers.
    LAPLACE_HUGE = (
        "This model is so large that Laplace's approximation stands in for its posterior."
    )
    LAPLACE_UNSETTLED = (
        "The search for this posterior did not settle, so Laplace's approximation stands in: try a "
        "larger α."
    )
    LOCAL_OPTIMUM = "With q below 1 the penalty is not convex, so this is a local optimum."
    NOT_CONVERGED = "The fit stopped short of its optimum: try fewer weights or a stronger penalty."
    OVERFLOW = "These numbers overflow the arithmetic: try a lower degree, or frame units."
    ROUNDING = (
        "Such large powers of x leave only rounding error: try a lower degree, or frame units."
    )
    DIVERGED = (
        "Step {fit.count:,} blew up: each step overshoots the valley by more than the last. Try a "
        "smaller rate."
    )
