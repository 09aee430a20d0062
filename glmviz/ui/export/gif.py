"""A learning run as a GIF."""

import io

from PIL import Image
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from glmviz.analysis.job import Job
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.fitting.learning.rules import RULES
from glmviz.scene.scene import Scene
from glmviz.ui.export.formats import for_pillow
from glmviz.ui.export.frames import steps_to_show
from glmviz.ui.export.page import MAX_GIF_SIDE, Page, check_size, foot_height
from glmviz.ui.export.pictures import picture_on
from glmviz.ui.export.work import Work
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import elided

WHOLE, QUICKEST, SLOWEST, LAST = 9000, 100, 700, 2500  # milliseconds: the run, and one frame


def _at(start: Snapshot, step: int, length: int | None) -> Snapshot:
    snapshot = solve(start.scene.looking(step=step), start, length)
    _ = snapshot.shown.train.accuracy  # worked out here, and not while painting
    return snapshot


def _paint_foot(easel: Painter, box: QRectF, snapshot: Snapshot) -> None:
    trace, step = snapshot.trace, snapshot.step
    assert trace is not None and step is not None
    easel.painter.fillRect(box, qcolor(easel.theme, "window"))
    done = box.width() * step / max(trace.length, 1)
    easel.painter.fillRect(QRectF(0, box.top(), done, 3 * easel.scale), qcolor(easel.theme, "step"))
    y, inset = box.center().y() + easel.scale, 12 * easel.scale
    says = f"step {step:,} of {trace.length:,}"
    taken = easel.text(QPointF(box.right() - inset, y), says, (1, 0.5), size=15, bold=True)
    rule = elided(easel.theme, RULES[trace.rule], taken.left() - 2 * inset, 14)
    easel.text(QPointF(inset, y), rule, (0, 0.5), "muted", 14)


def _palette_of(frames: list[Image.Image]) -> Image.Image:
    """One for the whole run, so that nothing flickers."""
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


def _as_gif(frames: list[Image.Image], palette: Image.Image, paper: tuple[int, ...]) -> bytes:
    # Pillow matches colours roughly, and the paper has to match the slide that it lies on.
    colours = palette.getpalette() or []
    at = 3 * _indexed(Image.new("RGB", (1, 1), paper), palette).tobytes()[0]
    colours[at : at + 3] = paper

    def recoloured(frame: Image.Image) -> Image.Image:
        checkpoint()
        frame.putpalette(colours)
        return frame

    each = min(max(WHOLE // len(frames), QUICKEST), SLOWEST)
    recoloured(frames[0]).save(
        file := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=map(recoloured, frames[1:]),
        duration=[each] * (len(frames) - 1) + [LAST],
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def film(page: Page, scene: Scene, known: Snapshot | None) -> Work[bytes]:
    """The run up to the scene's playhead, or with none the whole of it."""
    check_size(page.size, MAX_GIF_SIDE)
    foot, length = foot_height(page.theme), scene.look.step
    picture = picture_on(page, scene, foot)
    known = known if length is None else None  # its run would be of another length
    start: Snapshot = yield Job(solve, scene.looking(step=0), known, length)
    if start.trace is None:
        raise InputError("a GIF shows a learning run, and there are no points to learn from")
    steps = steps_to_show(start.trace)

    def frame_at(step: int) -> Work[Image.Image]:
        snapshot = yield Job(_at, start, step, length)
        yield from picture.show(snapshot)
        image = picture.image()
        with QPainter(image) as painter:
            painter.scale(page.zoom, page.zoom)
            box = QRectF(0, picture.rect.bottom(), picture.rect.width() + 1, foot + 1)
            _paint_foot(Painter(painter, page.theme), box, snapshot)
        return for_pillow(image)

    samples = {}
    for step in {*steps[:2], steps[len(steps) // 2], steps[-1]}:
        samples[step] = yield from frame_at(step)
    palette = yield Job(_palette_of, list(samples.values()))
    frames: list[Image.Image] = []
    for step in steps:
        yield 0.9 * len(frames) / len(steps)
        frame = samples.get(step) or (yield from frame_at(step))
        frames.append((yield Job(_indexed, frame, palette)))
    paper = qcolor(page.theme, "background")
    content: bytes = yield Job(_as_gif, frames, palette, (paper.red(), paper.green(), paper.blue()))
    return content
