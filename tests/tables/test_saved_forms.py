"""Seeded tables under titles and over footers, in every dialect, give back their cells."""

import csv
import io
import random

import pytest

from glmviz.errors import InputError
from glmviz.tables import parse_table

TITLES = [
    "My data\n\n",
    "Run 4\n\n",
    "Table 3. Growth of seedlings, by plot\n",
    "Lab 2: pendulum\nGroup B, 14 March 2023\n\n",
    "Exported on 3 May 2020, by Ada\nSamples: 25\n\n",
    "Survey results; provisional\n\n",
    "Rainfall in Seoul, 2024\n",
    "# logger v2.1, 10 Hz\n",
]
FOOTERS = [
    "\nSource: the lab, 2024\n",
    "Source: Statistics Office, 2024\n",
    "\nNotes:\n1) Provisional figures\n2) Revised in May, 2021\n",
    "* estimated; see page 4\n",
    "\nDownloaded on 2024-01-31\n",
    "\nEnd of report\n",
    "\n© Eurostat, 2023\nLast update: 12.03.2024\n",
    "# end\n",
]
WORDS = [["a", "b", "setosa"], ["New York", "Rome"], ["Lee, K", "Wu, J"], ["a|b", "c", "a|b|c"]]


def random_column(chance, height, is_number):
    """Its cells, with `·` for the decimal mark."""
    if is_number:
        places, low = chance.choice([0, 1, 2]), chance.choice([0, -50])
        return [f"{chance.uniform(low, 99):.{places}f}".replace(".", "·") for _ in range(height)]
    forms = ["2024-01-{} 12:30", "{} Jan 2020", "{} kg", "Run {}", "{}, Main St; flat 3"]
    cells = chance.choice([*WORDS, ["NA", "3", "4·5", "7"], *([form] for form in forms)])
    return [chance.choice(cells).format(chance.randint(13, 28)) for _ in range(height)]


def random_file(chance):
    """A file's text, its headings or None, and its rows."""
    delimiter, decimal = chance.choice(",,;\t| "), chance.choice("..,")
    height, others = chance.choice([3, 6, 12, 25]), chance.choice([0, 0, 1, 1, 2, 5])
    kinds = [True] * chance.randint(1 if others else 2, 3) + [False] * others
    chance.shuffle(kinds)
    columns = [random_column(chance, height, is_number) for is_number in kinds]
    rows = [[cell.replace("·", decimal) for cell in row] for row in zip(*columns, strict=True)]
    names = chance.sample(["t", "x", "y", "dose", "Age", "body mass", "plot no", "pH"], len(kinds))
    header = [names] if chance.random() < 0.75 else []
    if header and chance.random() < 0.2:
        header.append([chance.choice(["kg", "(s)", "°C"]) if kind else "-" for kind in kinds])
    title, footer = (chance.choice(["", chance.choice(forms)]) for forms in (TITLES, FOOTERS))
    text, end = io.StringIO(), chance.choice(["\n", "\r\n", "\r"])
    quoting = chance.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
    is_spreadsheet = delimiter in ",;\t" and chance.random() < 0.3  # which pads every line

    def write_prose(prose):
        if is_spreadsheet:
            writer.writerows([line] + [""] * (len(kinds) - 1) for line in prose.splitlines())
        else:
            text.write(prose)

    write_prose(title)
    writer.writerows(header + rows)
    write_prose(footer)
    return text.getvalue().replace("\r\n", "\n").replace("\n", end), header and names, rows


def misreading(text, names, rows):
    """The refusal, or the headings and notes, if what was read is not the table."""
    try:
        table = parse_table(text)
    except InputError as error:
        return str(error)
    headings = [column.heading for column in table.columns if column.heading]
    if (headings, table.preview(99), table.rows) != (names, rows, len(rows)):
        return headings, table.rows - len(rows), table.notes
    return None


def test_titles_footers_and_dialects_do_not_change_the_table():
    chance = random.Random(0)
    files = [random_file(chance) for _ in range(500)]
    misread = {file[0]: str(found) for file in files if (found := misreading(*file))}
    assert len(misread) <= 5, misread  # a few can be read in two ways, and a note must say so
    for text, found in misread.items():
        assert "ambiguous" in found or "was read as the header" in found, text


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("a 1 2\nb 2 3\n\nc 3 4\nd 5 6\ne 7 8\nf 1 1\n", 6),
        ("n,x,y\n\na,1,2\n\nb,2,3\n\nc,4,oops\n", 3),
        ("n,x,y\na,1,2\nb,2,3\n\nc,5\n", 3),
        ("film,year\nJaws,1975\nAlien,1979\nStar Wars: A New Hope,1977\n", 3),
        ("Body mass, height\n\n1,2\n3,4\n", 2),
    ],
)
def test_data_and_headers_that_look_a_little_like_prose_are_kept(text, rows):
    table = parse_table(text)
    assert table.rows == rows
    assert "Not read" not in " ".join(table.notes)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("n,y\na,2\nb,4\nc,6\n\nUpdated,2024\n", 'may be a remark, starting "Updated,2024"'),
        ("Ann 1,5\nBo 2,7\nCy 3,9\n", "delimiter is ambiguous"),
        ("My data\n\n1 2\n3 4\n", '"My data" was read as the header'),
    ],
)
def test_a_doubt_is_named(text, doubt):
    assert doubt in " ".join(parse_table(text).notes)


@pytest.mark.parametrize("rows", range(197, 202))
def test_a_footer_across_the_end_of_the_first_chunk(rows):
    assert (
        parse_table("x,y\n" + "1,2\n" * rows + "\nSource: the lab, 2024\nSee page 4\n").rows == rows
    )
