"""What is unusual about a fit, as codes. Each has one sentence, which `Fit.message` fills in."""

from enum import Enum

from glmviz.text import tr, tr_noop


class Reason(Enum):
    # The points.
    EMPTY = tr_noop("There are no points to fit yet.")
    PRIOR_ONLY = tr_noop("With no points yet, this is what the prior alone expects.")
    ONE_CLASS = tr_noop("There is only one class, so there is nothing to tell apart.")
    NOT_COUNTS = tr_noop(
        "Some y are not whole numbers: {fit.model.label} fits them, but they are not counts."
    )
    ONE_POINT = tr_noop(
        "1 point cannot fix {weights} weights, so many fits are equally good. Showing the one "
        "with the smallest weights."
    )
    TOO_FEW_POINTS = tr_noop(
        "{points:,} points cannot fix {weights} weights, so many fits are equally good. "
        "Showing the one with the smallest weights."
    )
    RANK_DEFICIENT = tr_noop(
        "These points fix only {fit.count} of the {weights} weights, so many fits are equally "
        "good. Showing the one with the smallest weights."
    )

    # The input or the level that is to blame.
    COLLINEAR = tr_noop("The inputs {inputs} are collinear: one of them follows from the rest.")
    CONSTANT_INPUT = tr_noop("The input {inputs} is the same at every point.")
    FEW_VALUES = tr_noop(
        "The input {inputs} has only {fit.subject.values} different values, too few for this "
        "basis: it could be a category."
    )
    EMPTY_LEVEL = tr_noop("No training point has the level {level} of {inputs}.")
    LONE_LEVEL = tr_noop(
        "Only one point has the level {level} of {inputs}, so it alone sets the fit there."
    )
    LEVEL_OF_ONE_CLASS = tr_noop(
        "Every point with the level {level} of {inputs} has the same outcome."
    )
    LEVEL_LACKS_CLASS = tr_noop("Some class never occurs with the level {level} of {inputs}.")
    LEVEL_OF_ZEROS = tr_noop("Every count with the level {level} of {inputs} is zero.")

    # No maximum.
    SEPARABLE = tr_noop(
        "These classes can be separated, so the likelihood has no maximum. Showing a lightly "
        "penalised fit."
    )
    BARELY_SEPARABLE = tr_noop(
        "The likelihood has no maximum, but a boundary that gets every point right needs more "
        "digits than the arithmetic has. Showing a lightly penalised fit, which gets some "
        "wrong."
    )
    PARTLY_SEPARABLE = tr_noop(
        "A boundary can set some points apart with none on its wrong side, so the likelihood "
        "has no maximum. Showing a lightly penalised fit."
    )
    ALL_ALIKE = tr_noop(
        "Every point has the same outcome, so the likelihood has no maximum. Showing a "
        "lightly penalised fit."
    )
    ZERO_COUNTS = tr_noop(
        "The curve can sink for ever toward the zero counts, so the likelihood has no "
        "maximum. Showing a lightly penalised fit."
    )
    SHAPE_INFINITE = tr_noop(
        "These points scatter no more than a {fit.family.label} distribution would, so the "
        "shape has no maximum. Showing its limit, the {fit.family.label} fit."
    )

    # The perceptron.
    NOT_SEPARABLE = tr_noop(
        "No boundary of this shape separates the classes, so the perceptron never stops. "
        "Showing the best weights that it met."
    )
    NARROW_GAP = tr_noop(
        "The gap between the classes is so narrow, beside the size of φ(x), that "
        "{fit.count:,} updates have not found it. Showing a boundary found by other means."
    )
    NO_SEPARATOR_FOUND = tr_noop(
        "The perceptron has not stopped after {fit.count:,} updates, and the arithmetic has "
        "too few digits to find a boundary by other means. Showing the best weights so far."
    )

    # Automatic settings.
    BOTH_HELD = tr_noop(
        "Too few points to set α and β yet, so they are held at {fit.alpha:.3g} and {fit.beta:.3g}."
    )
    ALPHA_HELD = tr_noop("Too few points to set α yet, so it is held at {fit.alpha:.3g}.")
    BETA_HELD = tr_noop("Too few points to set β yet, so it is held at {fit.beta:.3g}.")
    SHAPE_HELD = tr_noop("Too few points to set the shape yet, so it is held at {fit.shape:.3g}.")
    TOO_FEW_INPUTS = tr_noop("Too few different x to set α yet, so it is held at {fit.alpha:.3g}.")
    ALPHA_HIGH = tr_noop(
        "This model can tell nothing here from noise, so the evidence has sent α to its upper "
        "bound."
    )
    ALPHA_LOW = tr_noop(
        "The evidence keeps asking for larger weights, so α has run to its lower bound."
    )
    BETA_HIGH = tr_noop(
        "The curve can fit these points exactly, so the evidence has sent β to its upper bound."
    )
    BOTH_HIGH = tr_noop(
        "The points do not vary, so the evidence has sent α and β to their upper bounds."
    )
    SHAPE_HIGH = tr_noop(
        "The curve can fit these points exactly, so the evidence has sent the shape to its "
        "upper bound."
    )

    # Weights set by hand.
    BY_HAND = tr_noop("These weights were set by hand, in place of the fitted ones.")
    WRONG_WEIGHT_COUNT = tr_noop(
        "The weights that were set by hand are not as many as this model has, so they are ignored."
    )

    # The solvers.
    LAPLACE_HUGE = tr_noop(
        "This model is so large that Laplace's approximation stands in for its posterior."
    )
    LAPLACE_UNSETTLED = tr_noop(
        "The search for this posterior did not settle, so Laplace's approximation stands in: "
        "try a larger α."
    )
    LOCAL_OPTIMUM = tr_noop("With q below 1 the penalty is not convex, so this is a local optimum.")
    NOT_CONVERGED = tr_noop(
        "The fit stopped short of its optimum: try fewer weights or a stronger penalty."
    )
    OVERFLOW = tr_noop("These numbers overflow the arithmetic: try a lower degree, or frame units.")
    ROUNDING = tr_noop(
        "Such large powers of x leave only rounding error: try a lower degree, or frame units."
    )
    DIVERGED = tr_noop(
        "Step {fit.count:,} blew up: each step overshoots the valley by more than the last. "
        "Try a smaller rate."
    )

    @property
    def text(self) -> str:
        """The sentence in the current language, with any placeholders still to fill."""
        return tr(self.value)
