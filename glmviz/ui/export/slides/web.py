"""A lesson as one HTML file, which fetches nothing. Its style and script are in assets/slides."""

import base64
import hashlib
import re
from itertools import zip_longest

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.snapshot import solve
from glmviz.lessons.lesson import Lesson, Step
from glmviz.lessons.prose import Prose
from glmviz.plots.theme import Theme
from glmviz.resources import ASSETS
from glmviz.text import tr, tr_in
from glmviz.text.translation import language
from glmviz.ui.export.pictures import Export
from glmviz.ui.export.slides.figures import PendingFrame, WebFigure
from glmviz.ui.export.slides.fonts import BYTES_A_LETTER, font_faces, wide_letters
from glmviz.ui.export.slides.images import Images
from glmviz.ui.export.slides.markup import Html, element, joined, own_code
from glmviz.ui.export.slides.typesetter import Typesetter, mathml_in
from glmviz.ui.export.slides.wording import correct_response, explanation, goals

MAX_BYTES = 4_800_000  # which leaves room under 5 MB for the outlines of the last frames' glyphs
MIN_STOPS = 2  # that each figure gets, however large the file is
AHEAD = 3  # frames that are painted while an earlier one is compressed
Figures = dict[tuple[int, bool], WebFigure]  # by the step's number, and whether it is the answer's


def html_of(lesson: Lesson, theme: Theme) -> Export[bytes]:
    theme = theme.scaled(1.0)
    typesetter = Typesetter(theme, (yield Job(mathml_in, lesson)))
    with Images() as images:
        figures = yield from _open_figures(lesson, theme, typesetter, images)
        writer = _Writer(lesson, figures, theme, typesetter)
        bare = writer.document()
        size = len((yield Job(images.embedded_in, bare))) + BYTES_A_LETTER * len(wide_letters(bare))
        yield from _draw_frames(list(figures.values()), MAX_BYTES - size)
    if letters := wide_letters(page_text := writer.document()):
        page_text = writer.document((yield Job(font_faces, letters)))
    content: bytes = yield Job(images.embedded_in, page_text)
    return content


def _open_figures(
    lesson: Lesson, theme: Theme, typesetter: Typesetter, images: Images
) -> Export[Figures]:
    """A figure for each page that needs one, with the frame that it opens with."""
    figures, pending, pages = Figures(), [], lesson.pages
    snapshot: Snapshot | None = None
    for index, page in enumerate(pages):
        yield 0.2 * index / len(pages)
        if page.is_answer and not _has_own_figure(page.step):
            continue
        snapshot = yield Job(solve, page.setup.scene, snapshot, None, True)
        assert snapshot is not None
        figure = WebFigure(page, snapshot, theme, typesetter, images)
        figures[page.number, page.is_answer] = figure
        pending.append((yield from figure.open()))
    for figure, frame in zip(figures.values(), pending, strict=True):
        figure.frames[None] = yield Job(frame.wait)
    return figures


def _has_own_figure(step: Step) -> bool:
    """Whether the answer changes the pictures or their sliders."""
    before, after = step.setup, step.revealed
    return step.has_run or (before.scene, before.controls) != (after.scene, after.controls)


def _draw_frames(figures: list[WebFigure], budget: int) -> Export[None]:
    """Give each figure another frame in turn, until it has all or the bytes are spent."""
    rounds = enumerate(zip_longest(*(figure.stops() for figure in figures)))
    wanted = [
        (rank, figure, stop)
        for rank, stops in rounds
        for figure, stop in zip(figures, stops, strict=True)
        if stop
    ]
    spent, painted = 0, list[PendingFrame | None]()
    for index, (rank, figure, stop) in enumerate(wanted):
        yield 0.2 + 0.8 * min(max(index / len(wanted), spent / max(budget, 1)), 1)
        for _, later, its_stop in wanted[len(painted) : index + AHEAD + 1]:
            painted.append((yield from later.frame_at(its_stop)))
        if pending := painted[index]:
            spent += figure.cost(frame := (yield Job(pending.wait)))
            if spent > budget and rank >= MIN_STOPS:
                return
            figure.frames[stop] = frame


class _Writer:
    def __init__(
        self, lesson: Lesson, figures: Figures, theme: Theme, typesetter: Typesetter
    ) -> None:
        self._lesson, self._figures, self._theme, self._set = lesson, figures, theme, typesetter

    def document(self, fonts: str = "") -> str:
        lesson, theme = self._lesson, self._theme
        style, script = (
            (ASSETS / "slides" / name).read_text(encoding="utf-8")
            for name in ("page.css", "page.js")
        )
        style = re.sub(r"var\(--([a-z]+)\)", lambda match: theme.hex(match[1]), style)
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy = (
            "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
            f"font-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
        )
        head = element(
            "head",
            element("meta", charset="utf-8"),
            element("meta", http_equiv="Content-Security-Policy", content=policy),
            element("meta", name="viewport", content="width=device-width, initial-scale=1"),
            element("meta", name="color-scheme", content="dark" if theme.is_dark else "light"),
            element("title", lesson.title),
            element("link", rel="icon", href="data:,"),  # or a browser would ask a server for one
            own_code("style", fonts + style),
        )
        links = (
            element("li", element("a", self._set.line(step.heading), href=f"#step-{number + 1}"))
            for number, step in enumerate(lesson.steps)
        )
        contents = element("nav", element("ol", *links), aria_label=tr_in("lesson", "Steps"))
        note = tr(
            "To drag points, change the model or take up a challenge, open this lesson in glmviz."
        )
        body = element(
            "body",
            element("header", element("h1", lesson.title), element("p", note), contents),
            element("main", *(self._step(*each) for each in enumerate(lesson.steps))),
            self._set.definitions(),
            own_code("script", script),
        )
        page = element("html", head, body, lang=language().replace("_", "-"))
        return f"<!DOCTYPE html>\n{page}\n"

    def _step(self, index: int, step: Step) -> Html:
        id, place = (
            f"step-{index + 1}",
            tr_in(
                "lesson",
                "Step {number} of {count}",
                number=index + 1,
                count=len(self._lesson.steps),
            ),
        )
        heading = element("p", place, class_="place"), element("h2", self._set.line(step.heading))
        parts = [element("div", *heading, self._set.paragraphs(step.text), class_="text")]
        revealed = self._figures.get((index, True))
        parts.append(self._figures[index, False].html(id, "replaced" if revealed else None))
        if step.question:
            parts += self._question(step)
        if revealed:
            parts.append(revealed.html(f"{id}-answer", "revealed"))
        if tasks := joined(
            self._prompt(tr("Try"), step.to_try),
            self._prompt(tr("Challenge"), step.challenge),
            *(element("p", self._set.line(goal), class_="goal") for goal in goals(step)),
        ):
            parts.append(element("div", tasks, class_="text revealed" if step.question else "text"))
        return element("section", *parts, id=id)

    def _question(self, step: Step) -> list[Html]:
        """The question, and its answer behind a click."""
        choices = [element("li", self._set.line(choice)) for choice in step.choices]
        listed = element("ol", *choices, type="A", class_="choices") if choices else ""
        correct = correct_response(step)
        verdict = element("p", element("strong", self._set.line(correct))) if correct else ""
        answer = self._set.paragraphs(explanation(step))
        summary = element(
            "summary",
            element("span", tr("Show the answer")),
            element("span", tr("Hide the answer")),
        )
        return [
            element("div", self._prompt(tr("Predict"), step.question), listed, class_="text"),
            element("details", summary, verdict, answer, class_="text"),
        ]

    def _prompt(self, heading: str, prose: Prose) -> Html:
        return joined(element("h3", heading), self._set.paragraphs(prose)) if prose else Html()
