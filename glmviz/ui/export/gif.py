"""A learning run as a GIF."""

import io

import numpy as np
from PIL import Image, ImageColor
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from glmviz.analysis import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.fitting.learning.rules import RULES
from glmviz.fitting.learning.trace import Trace
from glmviz.scene import Scene
from glmviz.ui.export.page import footer_height
from glmviz.ui.export.pictures import Picture, Work, to_pillow
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided

MAX_FRAMES = 60
TOTAL_MS, MIN_FRAME_MS, MAX_FRAME_MS, LAST_FRAME_MS = 9000, 100, 700, 2500


def _snapshot_at(start: Snapshot, step: int, length: int | None) -> Snapshot:
    snapshot = solve(start.scene.looking(step=step), start, length)
    _ = snapshot.shown.train.accuracy  # computed here, and not while painting
    return snapshot


def _paint_footer(painter: Painter, rect: QRectF, snapshot: Snapshot) -> None:
    trace, step = snapshot.trace, snapshot.step
    assert trace is not None and step is not None
    painter.fill_rect(rect, "window")
    done = rect.width() * step / max(trace.length, 1)
    painter.fill_rect(QRectF(0, rect.top(), done, 3 * painter.scale), "step")
    y, inset = rect.center().y() + painter.scale, 12 * painter.scale
    counter = f"step {step:,} of {trace.length:,}"
    at = QPointF(rect.right() - inset, y)
    counter_rect = painter.draw_text(at, counter, (1, 0.5), size=15, bold=True)
    rule = elided(painter.theme, RULES[trace.rule], counter_rect.left() - 2 * inset, 14)
    painter.draw_text(QPointF(inset, y), rule, (0, 0.5), "muted", 14)


def _palette_of(frames: list[Image.Image]) -> Image.Image:
    """One palette for all the frames, so that nothing flickers."""
    width, height = (side // 2 for side in frames[0].size)
    samples = Image.new("RGB", (width, height * len(frames)))
    for number, frame in enumerate(frames):
        samples.paste(frame.resize((width, height), Image.Resampling.NEAREST), (0, number * height))
    # One method serves the broad tints, and the other the few pixels of a line or a point.
    colours: list[int] = []
    for count, method in ((160, Image.Quantize.MEDIANCUT), (96, Image.Quantize.MAXCOVERAGE)):
        colours += samples.quantize(count, method).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return palette


def _indexed(frame: Image.Image, palette: Image.Image) -> Image.Image:
    return frame.quantize(palette=palette, dither=Image.Dither.NONE)


def _as_gif(frames: list[Image.Image], palette: Image.Image, background: tuple[int, ...]) -> bytes:
    # Pillow matches colours roughly, and the background has to match the slide behind it.
    colours = palette.getpalette() or []
    at = 3 * _indexed(Image.new("RGB", (1, 1), background), palette).tobytes()[0]
    colours[at : at + 3] = background

    def recoloured(frame: Image.Image) -> Image.Image:
        checkpoint()
        frame.putpalette(colours)
        return frame

    each = min(max(TOTAL_MS // len(frames), MIN_FRAME_MS), MAX_FRAME_MS)
    recoloured(frames[0]).save(
        file := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=map(recoloured, frames[1:]),
        duration=[each] * (len(frames) - 1) + [LAST_FRAME_MS],
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def gif_of(picture: Picture, scene: Scene, previous: Snapshot | None) -> Work[bytes]:
    """The GIF of the run up to the scene's playhead, or of the whole run if there is none."""
    page, length = picture.page, scene.look.step
    footer = footer_height(page.theme)
    previous = previous if length is None else None  # its run would be of another length
    start: Snapshot = yield Job(solve, scene.looking(step=0), previous, length)
    if start.trace is None:
        raise InputError("a GIF shows a learning run, and there are no points to learn from")
    steps = steps_to_show(start.trace)

    def frame_at(step: int) -> Work[Image.Image]:
        snapshot = yield Job(_snapshot_at, start, step, length)
        yield from picture.show(snapshot)
        image = picture.image()
        with QPainter(image) as qt:
            qt.scale(page.zoom, page.zoom)
            rect = QRectF(0, picture.rect.bottom(), picture.rect.width() + 1, footer + 1)
            _paint_footer(Painter(qt, page.theme), rect, snapshot)
        return to_pillow(image)

    samples = {}
    for step in {*steps[:2], steps[len(steps) // 2], steps[-1]}:
        samples[step] = yield from frame_at(step)
    palette = yield Job(_palette_of, list(samples.values()))
    frames: list[Image.Image] = []
    for step in steps:
        yield 0.9 * len(frames) / len(steps)
        frame = samples.get(step) or (yield from frame_at(step))
        frames.append((yield Job(_indexed, frame, palette)))
    background = ImageColor.getrgb(page.theme.hex("background"))
    content: bytes = yield Job(_as_gif, frames, palette, background)
    return content


def steps_to_show(trace: Trace) -> list[int]:
    """The start, the end and some between. Most of a perceptron's visits change nothing."""
    steps = range(trace.length) if trace.optimum.model.has_likelihood else trace.steps
    if steps and steps[-1] == trace.length:
        steps = steps[:-1]
    indices = np.arange(min(len(steps), MAX_FRAMES - 1))
    if len(steps) > len(indices):
        # The first steps do the most, so each of them is shown, and then ever fewer.
        spare = (len(steps) - len(indices)) * (indices / len(indices)) ** 3
        indices += spare.astype(np.intp)
    return [*(steps[index] for index in indices.tolist()), trace.length]
