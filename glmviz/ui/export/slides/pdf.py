"""A lesson as a PDF of 16:9 pages, with an outline."""

import io

from glmviz.analysis import Job, Snapshot
from glmviz.analysis.snapshot import solve
from glmviz.lessons.lesson import Lesson, Page
from glmviz.plots.theme import Theme
from glmviz.text import tr
from glmviz.ui.export.formats import PdfDocument
from glmviz.ui.export.pictures import Export
from glmviz.ui.export.slides.slide import Slide, slide_paper


def pdf_of(lesson: Lesson, theme: Theme) -> Export[bytes]:
    paper, pages = slide_paper(theme), lesson.pages
    snapshot: Snapshot | None = None
    outline: dict[int, str] = {}
    with PdfDocument(paper, lesson.title) as document:
        for index, page in enumerate(pages):
            yield index / len(pages)
            snapshot = yield Job(solve, page.setup.scene, snapshot, None, True)
            assert snapshot is not None
            slide = Slide(paper, lesson, page)
            yield from slide.show(snapshot)
            outline[document.page_count] = _bookmark(page)
            for sheet in range(slide.sheet_count):
                qt = document.add_page()
                slide.paint(qt, sheet, document.page_count)
    content: bytes = yield Job(with_outline, document.content(), outline)
    return content


def _bookmark(page: Page) -> str:
    title = f"{page.number + 1}. {page.step.title}"
    return tr("{title}: the answer", title=title) if page.is_answer else title


def with_outline(content: bytes, titles: dict[int, str]) -> bytes:
    """The PDF with a bookmark for each of these pages, from 0. Qt cannot write bookmarks."""
    from PIL.PdfParser import PdfBinary, PdfName, PdfParser, encode_text

    file = io.BytesIO(content)
    with PdfParser(f=file, mode="r+b") as pdf:
        pdf.start_writing()
        root, *items = (pdf.next_object_id(0) for _ in range(len(titles) + 1))
        neighbours = zip([None, *items], items, [*items[1:], None], strict=False)
        for (before, item, after), (page, title) in zip(neighbours, titles.items(), strict=True):
            place = [pdf.pages[page], PdfName(b"Fit")]
            text = PdfBinary(encode_text(title))  # as text, a byte 0D would be read as 0A
            pdf.write_obj(item, Title=text, Parent=root, Prev=before, Next=after, Dest=place)
        kind = PdfName(b"Outlines")
        pdf.write_obj(root, Type=kind, First=items[0], Last=items[-1], Count=len(items))
        pdf.root[b"Outlines"] = root
        pdf.write_obj(pdf.root_ref, pdf.root)
        pdf.write_xref_and_trailer()
        return file.getvalue()
