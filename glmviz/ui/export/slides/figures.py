"""The pictures of a web hand-out, and the frames through which their sliders scrub."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from itertools import pairwise, zip_longest
from typing import NamedTuple, TypeVar

import numpy as np

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.snapshot import solve
from glmviz.errors import InputError
from glmviz.lessons.lesson import Page
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.header import Banner, Header
from glmviz.plots.stage_layout import CANVAS, card_names
from glmviz.plots.theme import Theme
from glmviz.plots.update_rule import FittedLine
from glmviz.plots.views import VIEWS
from glmviz.text import spoken
from glmviz.ui.export.paper import Paper
from glmviz.ui.export.pictures import CanvasPicture, Export, ViewPicture
from glmviz.ui.export.playback import rule_blocks
from glmviz.ui.export.slides.images import Images
from glmviz.ui.export.slides.markup import Html, element, joined
from glmviz.ui.export.slides.sliders import Slider, named_sliders, option_slider, run_slider
from glmviz.ui.export.slides.typesetter import Typesetter
from glmviz.ui.export.stage import CardPictures
from glmviz.ui.painting.text_layout import first_that_fits

# Each card is a picture of its own, so that they can stack on a phone. It is laid out small enough
# for its labels to be read there, and has two or three pixels for each of the layout's.
CARD_WIDTH, CARD_HEIGHT, STAGED_HEIGHT, HEADER_HEIGHT = 400, 310, 370, 36
OPENING_ZOOM, FRAME_ZOOM = 3, 2
LINE_WIDTH = 620  # pixels, by which a version of a line of maths is chosen. It wraps in less.
T = TypeVar("T")
Stop = tuple[int, float]  # the number of a slider, and a value of it


class SliderFrame(NamedTuple):
    pictures: list[tuple[str, str]]  # each card's image as a URL, and its description
    header: Html  # of the canvas. It is text, so that it wraps where a picture would shorten it.
    rule: Html


class PendingFrame(NamedTuple):
    """A frame whose images are being compressed."""

    pictures: list[tuple[Future[str], str]]
    header: Html
    rule: Html

    def wait(self) -> SliderFrame:
        return SliderFrame([(url.result(), words) for url, words in self.pictures], *self[1:])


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


class WebFigure:
    """A page's cards as it opens, and at each stop of its sliders that has been drawn."""

    def __init__(
        self, page: Page, snapshot: Snapshot, theme: Theme, typesetter: Typesetter, images: Images
    ) -> None:
        self._snapshot, self._theme, self._typesetter = snapshot, theme, typesetter
        scene, controls = snapshot.scene, page.setup.controls
        self._header = Header(controls, is_compact=bool(scene.staged_view))
        height = STAGED_HEIGHT if scene.staged_view else CARD_HEIGHT
        self._sizes = {
            name: (CARD_WIDTH, height - HEADER_HEIGHT * (name == CANVAS and self._header.has_parts))
            for names in card_names(scene, VIEWS, "statistics" in controls)
            for name in names
        }
        paper = Paper("canvas", (CARD_WIDTH, height), theme)
        self._cards = CardPictures(paper, scene, self._sizes, parts=())
        self._page, self._images = page, images
        self.sliders: list[Slider] = []
        self.frames: dict[Stop | None, SliderFrame] = {}  # None for the one that it opens with

    def stops(self) -> Iterator[Stop]:
        """Those that are wanted besides the opening, the most wanted first."""
        orders = (
            [(number, v) for v in coarse_to_fine(sorted({*slider.stops})) if v != slider.value]
            for number, slider in enumerate(self.sliders)
        )
        return (stop for stops in zip_longest(*orders) for stop in stops if stop)

    def open(self) -> Export[PendingFrame]:
        """Choose the sliders, and return the frame that it opens with."""
        snapshot, page = self._snapshot, self._page
        frame = yield from self._frame(snapshot, OPENING_ZOOM)
        run, main = None, list(named_sliders(snapshot, page.setup.controls))
        if not page.is_pending:  # or they could give the answer away, unasked by the author
            run, pictures = run_slider(snapshot), self._cards.pictures.values()
            options = (each.main_option() for each in pictures if isinstance(each, ViewPicture))
            main += [option_slider(option, option.default) for option in options if option]
        self.sliders = list(filter(None, [run, *main[:1]]))
        return frame

    def frame_at(self, stop: Stop) -> Export[PendingFrame | None]:
        snapshot = yield Job(_snapshot_at, self._snapshot, self.sliders[stop[0]], stop[1])
        return (yield from self._frame(snapshot, FRAME_ZOOM)) if snapshot else None

    def _frame(self, snapshot: Snapshot, zoom: int) -> Export[PendingFrame]:
        yield from self._cards.show(snapshot)
        pictures = []
        for picture in self._cards.pictures.values():
            url = self._images.compress(picture.enlarged(zoom))
            words = ". ".join(filter(None, [spoken(picture.title), picture.description()]))
            pictures.append((url, words))
        header = []
        if isinstance(canvas := self._cards.pictures.get(CANVAS), CanvasPicture):
            with np.errstate(all="ignore"):
                header = self._header.draw(canvas.state)
        rule = yield from rule_blocks(snapshot)
        return PendingFrame(pictures, self._text(header), self._text(rule))

    def _text(self, blocks: list[Block]) -> Html:
        """The blocks of a header or of an update rule."""
        notation, rows = self._typesetter.notation, list[Html]()
        for block in blocks:
            versions: Sequence[str] = []
            if isinstance(block, Banner):
                statistics = (
                    element("span", notation(name), " ", element("b", notation(value)))
                    for name, value, _ in block.statistics
                )
                title = element("b", notation(block.titles[0]))
                rows.append(element("p", title, *statistics, class_="banner"))
                versions = block.lines
            elif isinstance(block, FittedLine):
                versions = block.versions
            elif isinstance(block, Paragraph):
                rows.append(element("p", notation(block.text)))
            if versions:
                rows.append(
                    element("p", notation(first_that_fits(self._theme, versions, LINE_WIDTH)))
                )
        return joined(*rows)

    def cost(self, frame: SliderFrame) -> int:
        """The most bytes that it adds to the file. An image that is there already is reused."""
        known = {picture for each in self.frames.values() for picture in each.pictures}
        new = (text for picture in frame.pictures if picture not in known for text in picture)
        return len(element("p", *new, frame.header, frame.rule).encode()) + 200 * (
            len(frame.pictures) + 2
        )

    def html(self, id: str, kind: str | None = None) -> Html:
        """Each part that varies lists the frames in which it shows. The script does the rest."""
        frames, cards = list(self.frames.values()), []
        for index, (name, (width, height)) in enumerate(self._sizes.items()):
            fixed: dict[str, str | int] = {"width": width, "height": height, "decoding": "sync"}
            images = (
                element("img", src=self._images.placeholder(url), alt=words, **fixed, **shown)
                for (url, words), shown in _distinct([frame.pictures[index] for frame in frames])
            )
            header = (
                _variants([frame.header for frame in frames], "header") if name == CANVAS else ""
            )
            cards.append(element("div", header, *images, class_="card"))
        sliders = joined(*(self._slider(n, f"{id}-slider-{n}") for n in range(len(self.sliders))))
        return element(
            "figure",
            element("div", *cards, class_="cards"),
            sliders and element("div", sliders, class_="sliders"),
            _variants([frame.rule for frame in frames], "rule"),
            class_=kind,
            data_cards=len(cards),
        )

    def _slider(self, number: int, id: str) -> Html:
        slider = self.sliders[number]
        frames = {s[1]: n for n, s in enumerate(self.frames) if s and s[0] == number}
        if not frames:
            return Html()
        values = sorted([*frames, slider.value])
        stops = [(str(frames.get(value, 0)), slider.text(value)) for value in values]
        control = element(
            "input",
            type="range",
            id=id,
            max=len(values) - 1,
            value=values.index(slider.value),
            autocomplete="off",  # or a reload would keep its place, and not its frame
            disabled=True,  # until the script runs, which some previews do not allow
            aria_valuetext=slider.text(slider.value),
            data_stops=json.dumps(stops),
        )
        label = element("label", self._typesetter.notation(slider.label), for_=id)
        shown = element("output", slider.text(slider.value), aria_hidden="true")
        return element("div", label, control, shown, class_="slider")


def _distinct(parts: Sequence[T]) -> Iterator[tuple[T, dict[str, str | bool]]]:
    """Each different one of the frames' parts, with the attributes that say when it shows."""
    for part in dict.fromkeys(parts):
        frames = " ".join(str(number) for number, each in enumerate(parts) if each == part)
        yield part, {"data_frames": frames, "hidden": part != parts[0]}


def _variants(texts: Sequence[Html], kind: str) -> Html:
    """The frames' texts on top of each other, so that scrubbing never moves the slider."""
    variants = (element("div", text, **shown) for text, shown in _distinct(texts))
    return element("div", *variants, class_=f"variants {kind}") if any(texts) else Html()
