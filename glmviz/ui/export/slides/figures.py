"""The pictures of a web hand-out, and the frames through which their sliders scrub."""

import io
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.lessons.lesson import Page
from glmviz.plots.blocks import Paragraph
from glmviz.plots.stage_layout import card_names
from glmviz.plots.theme import Theme
from glmviz.plots.update_rule import FittedLine
from glmviz.plots.views import VIEWS
from glmviz.text import spoken
from glmviz.ui.export import page as paper
from glmviz.ui.export.pictures import Work, to_pillow
from glmviz.ui.export.playback import rule_blocks
from glmviz.ui.export.slides.markup import Html, data_url, element
from glmviz.ui.export.slides.sliders import Slider, named_sliders, run_slider
from glmviz.ui.export.slides.typesetter import Typesetter
from glmviz.ui.export.stage import CardPictures
from glmviz.ui.painting.fitted_line import fitted

if TYPE_CHECKING:
    from PIL.Image import Image

# Each card is a picture of its own, so that they can stack on a phone. It is laid out small enough
# for its labels to be read there, and has two or three pixels for each of the layout's.
CARD_SIZE, TALL_CARD_SIZE = (400, 310), (400, 380)
OPENING_ZOOM, FRAME_ZOOM = 3, 2
RULE_WIDTH = 640  # pixels, by which a version of the update rule is chosen. It wraps in less.
T = TypeVar("T")
Stop = tuple[int, float]  # the number of a slider, and a value of it


class Frame(NamedTuple):
    pictures: list[tuple[str, str]]  # each card's image as a URL, and its description
    rule: Html


def _as_webp(image: "Image") -> str:
    image.save(file := io.BytesIO(), "WEBP", quality=80, method=2)
    return data_url("image/webp", file.getvalue())


def _snapshot_at(start: Snapshot, slider: Slider, value: float) -> Snapshot | None:
    """None where the window would refuse the value."""
    try:
        scene = slider.edit(start.scene, value)
        is_same_run = start.trace and scene.has_content_of(start.scene)
        return solve(
            scene, start, start.trace.length if start.trace and is_same_run else None, True
        )
    except InputError:
        return None


def coarse_to_fine(values: Sequence[float]) -> list[float]:
    """The ends, the middle, the quarters and so on, so that the first few span the whole range."""
    order = {0: None, len(values) - 1: None}
    while len(order) < len(values):
        taken = sorted(order)
        order |= {(low + high) // 2: None for low, high in pairwise(taken)}
    return [values[index] for index in order] if values else []


class Figure:
    """A page's cards as it opens, and at each stop of its sliders that has been drawn."""

    def __init__(
        self, page: Page, snapshot: Snapshot, theme: Theme, typesetter: Typesetter
    ) -> None:
        self._snapshot, self._theme, self._typesetter = snapshot, theme, typesetter
        scene, controls = snapshot.scene, page.setup.controls
        self.sizes = {
            name: TALL_CARD_SIZE if scene.staged_view else CARD_SIZE
            for names in card_names(scene, VIEWS, "statistics" in controls)
            for name in names
        }
        sheet = paper.Page("canvas", CARD_SIZE, theme)
        self._cards = CardPictures(sheet, scene, self.sizes, controls)
        # Under a question, the run would give the answer away.
        run = None if page.is_pending else run_slider(snapshot)
        self.sliders = list(filter(None, [run, next(named_sliders(snapshot, controls), None)]))
        self.frames: dict[Stop | None, Frame] = {}  # None for the one that it opens with

    def stops(self) -> Iterator[Stop]:
        """Those that are wanted besides the opening, the most wanted first."""
        orders = (
            [(number, v) for v in coarse_to_fine(sorted({*slider.stops})) if v != slider.value]
            for number, slider in enumerate(self.sliders)
        )
        return (stop for stops in zip_longest(*orders) for stop in stops if stop)

    def opening(self) -> Work[Frame]:
        return self._frame(self._snapshot, OPENING_ZOOM)

    def frame_at(self, stop: Stop) -> Work[Frame | None]:
        snapshot = yield Job(_snapshot_at, self._snapshot, self.sliders[stop[0]], stop[1])
        return (yield from self._frame(snapshot, FRAME_ZOOM)) if snapshot else None

    def _frame(self, snapshot: Snapshot, zoom: int) -> Work[Frame]:
        yield from self._cards.show(snapshot)
        pictures = []
        for picture in self._cards.pictures.values():
            image = picture.enlarged(zoom)
            words = ". ".join(filter(None, [spoken(picture.title), picture.description()]))
            pictures.append(((yield Job(_as_webp, to_pillow(image))), words))
        lines = [
            fitted(block, self._theme, RULE_WIDTH)[0]
            if isinstance(block, FittedLine)
            else block.text
            for block in (yield from rule_blocks(snapshot))
            if isinstance(block, FittedLine | Paragraph)
        ]
        return Frame(
            pictures,
            element("div", *(element("p", self._typesetter.notation(line)) for line in lines))
            if lines
            else Html(),
        )

    def cost(self, frame: Frame) -> int:
        """The most bytes that it adds to the file. An image that is there already is reused."""
        known = {picture for each in self.frames.values() for picture in each.pictures}
        new = (text for picture in frame.pictures if picture not in known for text in picture)
        return len(element("p", *new, frame.rule).encode()) + 200 * (len(frame.pictures) + 2)

    def html(self, id: str) -> Html:
        """Each part that varies lists the frames in which it shows. The script does the rest."""
        numbers = {stop: str(number) for number, stop in enumerate(self.frames)}

        def shown_in(parts: Sequence[T]) -> Iterator[tuple[T, dict[str, str | bool]]]:
            """Each distinct one of the frames' parts, with its attributes."""
            for part in dict.fromkeys(parts):
                frames = " ".join(str(n) for n, each in enumerate(parts) if each == part)
                yield part, {"data_frames": frames, "hidden": part != parts[0]}

        cards = []
        for index, (width, height) in enumerate(self.sizes.values()):
            images = (
                element(
                    "img",
                    src=source,
                    alt=words,
                    width=width,
                    height=height,
                    decoding="sync",
                    **frames,
                )
                for (source, words), frames in shown_in(
                    [f.pictures[index] for f in self.frames.values()]
                )
            )
            cards.append(element("div", *images, class_="card"))
        rows = []
        for number, slider in enumerate(self.sliders):
            stops = {stop[1]: numbers[stop] for stop in self.frames if stop and stop[0] == number}
            values = sorted([*stops, slider.value])
            texts = [slider.text(value) for value in values]
            control = element(
                "input",
                type="range",
                id=f"{id}-slider-{number}",
                max=len(values) - 1,
                value=(place := values.index(slider.value)),
                autocomplete="off",
                disabled=True,  # until the script runs, which some previews do not allow
                aria_valuetext=texts[place],
                data_stops=json.dumps(
                    [[stops.get(v, "0"), text] for v, text in zip(values, texts, strict=True)]
                ),
            )
            label = element(
                "label", self._typesetter.notation(slider.label), for_=f"{id}-slider-{number}"
            )
            shown = element("output", texts[place], aria_hidden="true")
            rows += [element("div", label, control, shown, class_="slider")] * bool(stops)
        rules = [
            element("div", rule, class_="rule", **frames)
            for rule, frames in shown_in([frame.rule for frame in self.frames.values()])
            if rule
        ]
        return element(
            "figure",
            element("div", *cards, class_="cards"),
            element("div", *rows, class_="sliders") if rows else "",
            *rules,
            data_cards=len(cards),
        )
