"""A search of the scenes that the window's controls reach, for those that keep a class waiting.

Each picture is made in this process, against a time limit. The slowest are then timed as commands.
"""

import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from benchmarks.commands import _python
from benchmarks.measuring import Row, interleaved, timed

from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.analysis.sweeps import size_parameter
from glmviz.checkpoints import time_limit
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.fitting import Setting
from glmviz.fitting.learning.rules import MAX_STEPS, RULES, why_not
from glmviz.fitting.registry import FORMS, KINDS
from glmviz.plots.drawing import RenderState
from glmviz.plots.theme import THEMES
from glmviz.plots.views import COMPLEXITY, VIEWS, view_called
from glmviz.scene import Points, Scene, choices, edits, generators, settings, teaching
from glmviz.scene.inputs import remove_input
from glmviz.tables.limits import MAX_CLASSES
from glmviz.ui.display import start_without_display
from glmviz.ui.export import run
from glmviz.ui.export.formats import picture_on
from glmviz.ui.export.paper import DEFAULT_SIZE, Paper

SEEDS = range(150)  # a scene each
MAX_POINTS = 1000
WORST = 8  # of the search's pictures, that are timed as commands
SEARCH_LIMIT, COMMAND_LIMIT = 10, 60  # seconds
GOAL, BAYESIAN_SWEEP_GOAL = 4, 10  # times a trivial scene's


class Case(NamedTuple):
    name: str
    scene: Scene
    view: str = "canvas"

    @property
    def goal(self) -> int:
        """The most that it should take, in trivial scenes."""
        scene, model = self.scene, self.scene.model
        if self.view == "canvas" or VIEWS[self.view].group != COMPLEXITY:
            return GOAL
        frame, classes = scene.frame_for(), edits.class_count(scene)
        if self.view == "evidence":  # which has a Bayesian model of every size
            size = size_parameter(model, frame, classes, len(scene.points))
            model = size.model_at(model, size.high).replace(method="bayes")
        weights = model.basis_on(frame).size * (classes if model.is_multiclass(classes) else 1)
        return BAYESIAN_SWEEP_GOAL if model.has_posterior and weights >= 200 else GOAL


def blobs(kind: str, inputs: int, classes: int, size: int, noise: float, seed: int = 0) -> Scene:
    """Classes round a circle, as clicks could place them."""
    label = np.arange(size) % classes
    centres = 0.6 * np.exp(2j * np.pi * label / classes)
    x, y = np.random.default_rng(seed).normal([centres.real, centres.imag], noise)
    scene = Scene(Points.at(x, y, label), model=teaching.opening_model(kind, 2))
    return scene if inputs == 2 else remove_input(scene, 1)


def _random_value(setting: Setting, span: tuple[float, float], random: np.random.Generator) -> Any:
    """A value of its control. A slider is often left at one end."""
    if setting.automatic and random.random() < 0.5:
        return None
    if setting.choices is not None:
        return str(random.choice(list(setting.choices)))
    if setting.holds is bool:
        return bool(random.random() < 0.25)
    (low, high), share = span, float(np.clip(random.uniform(-0.05, 1.15), 0, 1))
    value = low * (high / low) ** share if setting.log else low + share * (high - low)
    return round(value) if setting.holds is int else min(max(float(f"{value:.2g}"), low), high)


def _random_points(random: np.random.Generator) -> Scene:
    kind, inputs = FORMS[random.integers(len(FORMS))]
    size, seed = round(5 * (MAX_POINTS / 5) ** min(random.uniform(0, 1.2), 1)), random.integers(999)
    if KINDS[kind].takes(MAX_CLASSES):
        classes = min(int(random.integers(2, MAX_CLASSES + 3)), MAX_CLASSES)
        return blobs(kind, inputs, classes, size, random.uniform(0.03, 0.4), seed)
    empty = choices.choose_model(teaching.opening_scene(), kind, inputs)
    generated = [generators.generate(empty, name, int(seed)) for name in generators.GENERATORS]
    suited = [each for each in generated if (each.model.kind, each.model.inputs) == (kind, inputs)]
    return settings.set_value("size", suited[random.integers(len(suited))], size)


def random_scene(seed: int) -> Scene:
    """Random points, with each control that they and the model have set at random."""
    random = np.random.default_rng(seed)
    scene, done = _random_points(random), {"kind", "size"}
    if random.random() < 0.3:
        scene = scene.looking(step=0)
    while name := next((name for name in settings.in_use(scene) if name not in done), None):
        done.add(name)
        value = _random_value(settings.SETTINGS[name], settings.slider_range(name, scene), random)
        if name == "rule":
            value = str(random.choice([rule for rule in RULES if not why_not(rule, scene.model)]))
        scene = settings.set_value(name, scene, value)
    if scene.look.step is not None:
        length = scene.learning.length_for(scene.model, len(scene.points))
        scene = scene.looking(step=int(random.choice([0, random.integers(length + 1), length])))
    return edits.hold_out(scene, 0.2) if random.random() < 0.2 else scene


def _with_random_options(snapshot: Snapshot, name: str, seed: int) -> Scene:
    """The scene with a view open. Half of the view's choices and switches are set at random."""
    scene, random = snapshot.scene.looking(views=(name,)), np.random.default_rng(seed)
    view, state = view_called(name), RenderState(snapshot, scene, scene.view)
    for option in view.options(state) if view.applies(state) else ():
        setting = option.setting
        if random.random() < 0.5 and (setting.choices or setting.holds is bool):
            scene = option.set(scene, _random_value(setting, setting.limits, random))
    return scene


def described(scene: Scene) -> str:
    values = settings.in_use(scene) | {"size": len(scene.points), "step": scene.look.step}
    words = [values.pop("kind"), f"inputs={scene.model.inputs}"]
    if classes := edits.class_count(scene):
        words.append(f"classes={classes}")
    return " ".join(words + [f"{k}={v}" for k, v in values.items() if v is not None])


def _cpu_seconds(call: Callable[[], Any]) -> tuple[float, Any]:
    """The time that a call takes, and its result; or None, if it reaches the limit."""
    start, result = time.process_time(), None
    with suppress(TimeoutError), time_limit(SEARCH_LIMIT):
        result = call()
    return time.process_time() - start, result


def _paint(case: Case, snapshot: Snapshot) -> None:
    picture = picture_on(Paper(case.view, DEFAULT_SIZE, THEMES["light"]), case.scene)
    run(picture.show(solve(case.scene, snapshot)))
    picture.image()


def search(seeds: Iterable[int], views: Iterable[str] = VIEWS) -> Iterator[tuple[Case, float]]:
    """Each scene's canvas and each view that applies, with the CPU time to fit and to paint it."""
    start_without_display()
    for seed in seeds:
        scene = random_scene(seed)
        name = f"Seed {seed}: {described(scene)}"
        fitting, snapshot = _cpu_seconds(partial(solve, scene))
        if snapshot is None:
            yield Case(name, scene), fitting
            continue
        cases = [Case(name, _with_random_options(snapshot, view, seed), view) for view in views]
        for case in (Case(name, scene), *cases):
            with suppress(InputError):  # the view does not apply
                yield case, fitting + _cpu_seconds(partial(_paint, case, snapshot))[0]


def named_cases() -> Iterator[Case]:
    """Scenes that were once among the slowest."""
    grid = {"basis": "gaussian", "centres": 8}
    for view, size, model in [
        ("evidence", 200, {"method": "bayes", "alpha": None}),
        ("evidence", 5000, {"method": "bayes", "alpha": None}),
        ("evidence", 200, {**grid, "method": "ml"}),
        ("evidence", 200, {**grid, "method": "lasso"}),
        ("canvas", 1000, {"basis": "fourier", "degree": 8, "method": "lasso", "lam": 1e-5}),
        ("path", 50, {**grid, "method": "lq"}),
    ]:
        scene = choices.set_model(blobs("softmax", 2, 10, size, 0.3), **model)
        yield Case(described(scene), scene, view)
    sine = generators.generate(teaching.opening_scene(), "sine")
    for step in (0, MAX_STEPS):
        scene = choices.set_learning(settings.set_value("size", sine, 25), length=MAX_STEPS)
        yield Case(described(scene := scene.looking(step=step)), scene)
    for view, size in [("evidence", 100_000), ("evidence", 1_000_000), ("loss", 1_000_000)]:
        scene = settings.set_value("size", sine, size)
        yield Case(described(scene), scene, view)


def _command(case: Case, folder: Path) -> Callable[[], None]:
    scene_file.save(case.scene, path := folder / f"scene{scene_file.SUFFIX}")
    flags = "--view", case.view, "--output", folder / "out.png"
    command = _python(folder, "-m", "glmviz", "render", path, *flags)

    def render() -> None:
        with suppress(subprocess.TimeoutExpired):
            command(timeout=COMMAND_LIMIT)

    return render


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        plain = Case("", generators.generate(teaching.opening_scene(), "line"))
        (trivial,) = interleaved(_command(plain, Path(name)), rounds=1)
        # A command takes about as long as a trivial one, and the picture's own time besides.
        start_up = median(trivial)
        found = [((1 + own / start_up) / case.goal, case) for case, own in search(SEEDS)]
        worst: dict[str, tuple[float, Case]] = {}  # of each scene, the worst first
        for share, case in sorted(found, key=lambda each: -each[0]):
            worst.setdefault(case.name, (share, case))
        over = sum(share > 1 for share, _ in worst.values())
        title = f"Of {len(worst)} random scenes in {len(found):,} pictures, those over the goal"
        yield Row(title, [over], unit="scenes")
        for case in [*(case for _, case in list(worst.values())[:WORST]), *named_cases()]:
            goal = 1 / case.goal if len(case.scene.points) <= MAX_POINTS else None
            seconds = timed(_command(case, Path(name)))
            title = f"glmviz render, {case.view}. {case.name}"
            yield Row(title, [seconds], trivial, "a trivial scene", goal)
