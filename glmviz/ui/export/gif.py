"""A learning run as a GIF."""

import io

from PIL import Image, ImageColor
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from glmviz.analysis import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.fitting.learning.rules import RULES
from glmviz.plots.blocks import Block
from glmviz.scene import Scene
from glmviz.text import tr
from glmviz.ui.canvas.animation import SteppedAnimation
from glmviz.ui.canvas.plot_area import PlotArea
from glmviz.ui.export.paper import footer_height
from glmviz.ui.export.pictures import Export, Picture, to_pillow
from glmviz.ui.export.playback import counter, rule_blocks, steps_to_show
from glmviz.ui.painting.blocks import paint_blocks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided

MAX_STEPS, MAX_FRAMES = 60, 180  # the second counts the frames between steps too
TOTAL_MS, MIN_STEP_MS, MAX_STEP_MS, LAST_FRAME_MS = 9000, 150, 1200, 2500
MOVING_FRAME_MS, MAX_MOVING_FRAMES = 40, 9  # of a move from one step to the next
MIN_MOVE = 2  # pixels; a step that moves nothing further needs no frames before it


def _snapshot_at(start: Snapshot, step: int, length: int | None) -> Snapshot:
    snapshot = solve(start.scene.looking(step=step), start, length)
    _ = snapshot.shown.train.accuracy  # computed here, and not while painting
    return snapshot


def _paint_footer(painter: Painter, rect: QRectF, snapshot: Snapshot, rule: list[Block]) -> None:
    trace, step = snapshot.trace, snapshot.step
    assert trace is not None and step is not None
    painter.fill_rect(rect, "window")
    done = rect.width() * step / max(trace.length, 1)
    painter.fill_rect(QRectF(0, rect.top(), done, 3 * painter.scale), "step")
    y, inset = rect.top() + 18 * painter.scale, 12 * painter.scale
    at = QPointF(rect.right() - inset, y)
    counter_rect = painter.draw_text(at, counter(step, trace.length), (1, 0.5), size=15, bold=True)
    name = elided(painter.theme, RULES[trace.rule], counter_rect.left() - 2 * inset, 14)
    painter.draw_text(QPointF(inset, y), name, (0, 0.5), "muted", 14)
    paint_blocks(rule[:1], painter, rect.adjusted(inset, 30 * painter.scale, -inset, 0))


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


def _as_gif(
    frames: list[Image.Image],
    durations: list[int],
    palette: Image.Image,
    background: tuple[int, ...],
) -> bytes:
    # Pillow matches colours roughly, and the background has to match the slide behind it.
    colours = palette.getpalette() or []
    at = 3 * _indexed(Image.new("RGB", (1, 1), background), palette).tobytes()[0]
    colours[at : at + 3] = background

    def recoloured(frame: Image.Image) -> Image.Image:
        checkpoint()
        frame.putpalette(colours)
        return frame

    recoloured(frames[0]).save(
        file := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=map(recoloured, frames[1:]),
        duration=durations,
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def gif_of(picture: Picture, scene: Scene, previous: Snapshot | None) -> Export[bytes]:
    """The GIF of the run up to the scene's playhead, or of the whole run if there is none."""
    paper, length = picture.paper, scene.look.step
    footer = footer_height(paper.theme)
    previous = previous if length is None else None  # its run would be of another length
    start: Snapshot = yield Job(solve, scene.looking(step=0), previous, length)
    if start.trace is None:
        raise InputError(tr("a GIF shows a learning run, and there are no points to learn from"))
    length = start.trace.length  # given this, `solve` works out the whole run
    steps = steps_to_show((yield Job(start.trace.up_to, length)), MAX_STEPS)
    step_ms = min(max(TOTAL_MS // len(steps), MIN_STEP_MS), MAX_STEP_MS)
    moving_frames = min(MAX_FRAMES // len(steps) - 1, MAX_MOVING_FRAMES)
    areas = {canvas.plot.plot_area: SteppedAnimation() for canvas in picture.canvases}
    for area, animation in areas.items():
        area.animation = animation

    def show(step: int) -> Export[tuple[Snapshot, list[Block]]]:
        snapshot = yield Job(_snapshot_at, start, step, length)
        yield from picture.show(snapshot)
        return snapshot, (yield from rule_blocks(snapshot))

    def painted(snapshot: Snapshot, rule: list[Block], share: float = 1.0) -> Image.Image:
        for animation in areas.values():
            animation.share = share * share * (3 - 2 * share)  # gently at both ends
        image = picture.image()
        with QPainter(image) as qt:
            qt.scale(paper.zoom, paper.zoom)
            rect = QRectF(0, picture.rect.bottom(), picture.rect.width() + 1, footer + 1)
            _paint_footer(Painter(qt, paper.theme), rect, snapshot, rule)
        return to_pillow(image)

    def would_move(area: PlotArea) -> bool:
        to = area.data_transform
        return areas[area].would_move(area.stack, MIN_MOVE / to.x_scale, MIN_MOVE / to.y_scale)

    samples = []
    for step in sorted({*steps[:2], steps[len(steps) // 2], steps[-1]}):
        shown = yield from show(step)
        samples += [painted(*shown, 0.5), painted(*shown)]
    palette = yield Job(_palette_of, samples)
    frames, durations = list[Image.Image](), list[int]()
    for index, step in enumerate(steps):
        yield 0.9 * index / len(steps)
        shown = yield from show(step)
        count = moving_frames if index and any(map(would_move, areas)) else 0
        for number in range(1, count + 2):
            frames.append((yield Job(_indexed, painted(*shown, number / (count + 1)), palette)))
        durations += [MOVING_FRAME_MS] * count + [step_ms - count * MOVING_FRAME_MS]
    durations[-1] = LAST_FRAME_MS
    background = ImageColor.getrgb(paper.theme.hex("background"))
    content: bytes = yield Job(_as_gif, frames, durations, palette, background)
    return content
