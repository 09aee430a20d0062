"""A NumPy script that predicts what the fit does.

It holds the fit's own coefficients and the functions that they multiply. Multiplied out into
powers of a timestamp, they would lose every digit. Users' names appear only as string literals.
"""

import textwrap
from dataclasses import replace
from inspect import getsource
from unicodedata import normalize

import numpy as np

from glmviz.analysis import Result, Snapshot
from glmviz.analysis.notation.equation import check_fitted
from glmviz.analysis.notation.wording import describe_model
from glmviz.analysis.statistics import bands
from glmviz.fitting import Fit
from glmviz.models.bases import Basis
from glmviz.models.bases.polynomial import NewtonBasis
from glmviz.models.logistic_regression import moderated
from glmviz.models.posterior import averaging
from glmviz.numerics.arrays import Array, unlogged
from glmviz.scene import Scene
from glmviz.scene.band_level import level_of, percentage
from glmviz.text import in_english

EXAMPLES = 5  # points at which the script prints its predictions

_AVERAGED_SOFTMAX = """\
# A class's probability is the sigmoid of its score less the log-sum-exp of its rivals' scores.
# The posterior average is by quadrature over the rivals, and `moderated` for the class itself.
parts = (phi @ ROOT.reshape(len(CLASSES), phi.shape[1], -1)).T
p = np.empty_like(z)
for own in range(len(CLASSES)):
    first, *rest = *np.delete(np.arange(len(CLASSES)), own), own
    R = np.linalg.qr((parts[..., rest] - parts[..., [first]]).swapaxes(0, 1), mode="r")
    R *= np.sign(R.diagonal(axis1=1, axis2=2))[..., None]
    leads = (z[:, rest] - z[:, [first]])[:, None] + NODES.T @ R[:, :-1]
    margins = leads[..., -1] - np.logaddexp.reduce(leads[..., :-1], axis=2, initial=0)
    p[:, own] = np.exp(-np.logaddexp(0, -moderated(margins, R[:, -1, -1:] ** 2))) @ NODE_WEIGHTS
return p / p.sum(axis=1, keepdims=True)""".splitlines()

_CODED = '''\
"""The inputs as numbers. x has a row a point, or is a dict or data frame of the INPUTS."""
if hasattr(x, "keys"):
    x = {SPELLINGS.get(name, name): x[name] for name in x.keys()}
    x = np.column_stack([np.array(x[name], dtype=object, ndmin=1) for name in INPUTS])
x = np.array(x, dtype=object).reshape(-1, len(INPUTS))
for j, levels in LEVELS.items():
    names = [v if isinstance(v, str) else str(v).removesuffix(".0") for v in x[:, j]]
    names = [name if name in levels else SPELLINGS.get(name, name) for name in names]
    if unknown := sorted(set(names) - set(levels)):
        raise ValueError(f"{INPUTS[j]!r} has no level {unknown[0]!r}")
    x[:, j] = [levels.index(name) for name in names]
x = x.astype(float)
if (x[:, LOGGED] <= 0).any():
    raise ValueError("only a number above zero has a logarithm")
x[:, LOGGED] = np.log(x[:, LOGGED])
return x'''.splitlines()
_MEANS = {"exposure": '"""The rate at each point: the mean count for an exposure of 1."""'}


def _array(name: str, values: Array) -> str:
    rows = [", ".join(map(repr, row)) for row in np.atleast_2d(values).tolist()]
    if values.ndim == 2:
        rows = [f"[{row}]," for row in rows]
    if len(line := f"{name} = np.array([{' '.join(rows).rstrip(',')}])") <= 100:
        return line
    wrapper = textwrap.TextWrapper(100, "    ", " " * (3 + values.ndim), break_on_hyphens=False)
    return "\n".join([f"{name} = np.array([", *map(wrapper.fill, rows), "])"])


def _design(fit: Fit) -> tuple[list[str], list[str]]:
    """The constants, and the lines that turn `x` into `phi`."""
    features = fit.features
    if isinstance(features, NewtonBasis):
        factors = np.array(features.factors).reshape(len(features.factors), -1, 2)
        roots, scales = factors.transpose(2, 0, 1)
        return [_array("ROOTS", roots), _array("SCALES", scales)], features.source()
    assert isinstance(features, Basis)
    centres, halves = np.array(features.units, dtype=float).T
    return [_array("CENTRE", centres), _array("HALF", halves)], features.source()


def _predict(fit: Fit, role: str) -> list[str]:
    """The docstring of the script's `predict`, then its lines from the scores `z` onward."""
    family, is_bayes = fit.model.family, fit.covariance_factor is not None
    variance = "variance = ((phi @ ROOT) ** 2).sum(axis=1)  # the posterior variance of z"
    probabilities = '"""A row of probabilities for each point, in the order of CLASSES."""'
    if not fit.model.has_likelihood:
        winner = "z.argmax(axis=1)" if fit.coefficients.ndim == 2 else "(z >= 0).astype(int)"
        return ['"""The class of each point."""', f"return np.array(CLASSES)[{winner}]"]
    if family is None:
        if is_bayes:
            return [probabilities, *_AVERAGED_SOFTMAX]
        softmax = "p = np.exp(z - z.max(axis=1, keepdims=True))"
        return [probabilities, softmax, "return p / p.sum(axis=1, keepdims=True)"]
    centre, half = map(float, fit.problem.scale)
    lines = [f"z = {centre!r} + {half!r} * z  # in the data's units"] * ((centre, half) != (0, 1))
    if is_bayes and not family.link.is_identity:
        lines += [variance, *family.link.expected_source.splitlines()]
    else:
        lines.append(f"h = {family.link.source}")
    if fit.model.is_classifier:
        return [probabilities, *lines, "return np.column_stack([1 - h, h])"]
    return [_MEANS.get(role, '"""The mean response at each point."""'), *lines, "return h"]


def _function(name: str, lines: list[str]) -> str:
    return f"def {name}(x):\n" + textwrap.indent("\n".join(lines), "    ")


def _other_spellings(names: list[str]) -> dict[str, str]:
    """Each name by its other form: macOS spells a Hangul syllable or an é in parts."""
    forms = {normalize(form, name): name for name in names for form in ("NFC", "NFD")}
    return {other: name for other, name in forms.items() if other not in names}


def _intervals(result: Result, level: float) -> tuple[list[str], list[str]]:
    """The constants and the functions for the bands that NumPy alone can give."""
    fit, share = result.fit, percentage(level)
    if (found := bands.margins(result, level)) is None or bands.has_gaps(result.train):
        return [], []
    centre, half = map(float, fit.problem.scale)
    score = f"z = {centre!r} + {half!r} * design(x) @ WEIGHTS"
    margin, ends = (
        "((design(x) @ MARGIN) ** 2).sum(axis=1)",
        "z = z[:, None] + np.outer(half, [-1, 1])",
    )
    constants, functions = [], []
    if found.factor is not None:
        constants += [f"# The score's {share} interval is z ± |phi @ MARGIN|."]
        constants += [_array("MARGIN", found.factor)]
    if found.factor is not None and bands.has_mean_band(result):
        lines = [f'"""Where the mean lies, {share}: a row [low, high] a point."""', score]
        lines += [f"half = np.sqrt({margin})", ends, f"return {fit.family.link.source}"]
        functions.append(_function("mean_interval", lines))
    if fit.model.is_linear_regression:
        margin = "np.zeros(len(z))" if found.factor is None else margin
        lines = [f'"""Where a new point lies, {share}: a row [low, high] a point."""', score]
        lines += [f"half = np.sqrt({found.noise!r} ** 2 + {margin})", ends, "return z"]
        functions.append(_function("interval", lines))
    return constants * bool(functions), functions


def _example(scene: Scene, X: Array) -> str:
    """Some points, with their inputs as the table has them."""
    X = X[:EXAMPLES] if len(X) else scene.slice.inputs(np.array([scene.frame.horizontal.centre]))
    if scene.is_plain:
        return _array("x", X if X.shape[1] > 1 else X[:, 0])
    columns = []
    for values, axis in zip(X.T, (column.axis for column in scene.inputs), strict=True):
        cells = (unlogged(values) if axis.is_log else values).tolist()
        columns.append([axis.levels[int(each)] for each in cells] if axis.levels else cells)
    return "\n".join(["x = [", *(f"    {list(row)!r}," for row in zip(*columns, strict=True)), "]"])


def script(snapshot: Snapshot) -> str:
    """The script's text. Its `predict(x)` gives what `glmviz.fit(…).predict(x)` does."""
    fit = snapshot.fit.without_preconditioning()
    check_fitted(fit)
    with in_english():
        return _script(snapshot, fit)


def _script(snapshot: Snapshot, fit: Fit) -> str:
    model, scene = snapshot.model, snapshot.scene
    axes = [column.axis for column in scene.inputs]
    constants, design = _design(fit)
    inputs = f"INPUTS = {list(scene.input_names)!r}"
    dates = "  # dates count as days since 1970-01-01" * any(axis.is_date for axis in axes)
    named = [inputs + dates, f"CLASSES = {list(snapshot.shown.split.classes)!r}"]
    constants = [*named[: 1 + model.is_classifier], *constants, _array("WEIGHTS", fit.coefficients)]
    reshape = f"x = np.asarray(x, dtype=float).reshape(-1, {len(axes)})"
    coding = []
    if not scene.is_plain:
        levels = {n: list(axis.levels) for n, axis in enumerate(axes) if axis.levels}
        logged = [n for n, axis in enumerate(axes) if axis.is_log]
        constants[1:1] = [f"LEVELS = {levels!r}  # of the categories", f"LOGGED = {logged}"]
        names = [*scene.input_names, *(level for axis in axes for level in axis.levels)]
        if spellings := _other_spellings(names):
            constants.insert(
                3, f"SPELLINGS = {spellings!a}  # the same names, composed or in parts"
            )
        lines = [line for line in _CODED if spellings or "SPELLINGS" not in line]
        reshape, coding = "x = coded(x)", [_function("coded", lines)]
    docstring, *predict = _predict(fit, scene.role or "")
    functions = [
        _function("design", [reshape, *design, "return np.transpose(phi)"]),
        _function("predict", [docstring, "phi = design(x)", "z = phi @ WEIGHTS.T", *predict]),
    ]
    if fit.covariance_factor is not None:
        constants += ["# The weights' posterior covariance is ROOT @ ROOT.T."]
        constants += [_array("ROOT", fit.covariance_factor)]
        if model.family is None:
            nodes, weights = averaging.nodes_for(fit.data.classes)
            constants += [_array("NODE_WEIGHTS", weights), _array("NODES", nodes)]
            constants[-1] += f".reshape{nodes.shape}" * (not nodes.size)
        if model.is_classifier:
            source = getsource(moderated).strip()  # the model's own function, for NumPy alone
            functions.insert(1, source.replace("Array", "np.ndarray").replace("math.", "np."))
        if fit.beta is not None:
            variance = f"1 / {float(fit.beta)!r} + ((design(x) @ ROOT) ** 2).sum(axis=1)"
            sd = f"return {float(fit.problem.scale.half)!r} * np.sqrt({variance})"
            functions.append(_function("predictive_sd", ['"""Noise included: PRML (3.59)."""', sd]))
    for parts, more in zip(
        (constants, functions),
        _intervals(replace(snapshot.shown, fit=fit), level_of(scene)),
        strict=True,
    ):
        parts += more

    example = _example(scene, fit.data.X) + "\nprint(predict(x))"
    step = "" if snapshot.step is None else f", at step {snapshot.step} of learning"
    origin = fit.message if snapshot.shown.is_by_hand else "Fitted by glmviz."
    head = (
        f'"""{describe_model(model, fit.problem.frame)}{step}. {origin}"""\n\nimport numpy as np\n'
    )
    head += (f"{model.family.link.imports}\n".lstrip() if model.family else "") + "\n"
    main = 'if __name__ == "__main__":\n' + textwrap.indent(example, "    ")
    return "\n\n\n".join([head + "\n".join(constants), *coding, *functions, main]) + "\n"
