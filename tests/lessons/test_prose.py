"""The markup of a lesson's sentences."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glmviz.errors import InputError
from glmviz.lessons import prose
from glmviz.lessons.prose import Span


def outline(text):
    return [(part.marker, prose.plain(part.spans)) for part in prose.parts(prose.parse(text))]


def test_html_and_links_are_plain_words():
    assert prose.parse("<b>A</b> [a](b)\n  \\$1, $x$ $$y$$") == (
        Span("words", "<b>A</b> [a](b) $1, "),
        Span("inline", "x"),
        Span("words", " "),
        Span("displayed", "y"),
    )


def test_stars_give_bold_and_italics_even_within_a_word():
    assert prose.parse("**편향(bias)**은 *a **b** $x*y$* ***c***") == (
        Span("words", "편향(bias)", bold=True),
        Span("words", "은 "),
        Span("words", "a ", italic=True),
        Span("words", "b", True, True),
        Span("words", " ", italic=True),
        Span("inline", "x*y"),
        Span("words", " "),
        Span("words", "c", True, True),
    )


def test_a_star_between_spaces_or_escaped_is_a_star():
    assert prose.parse(r"2 * 3\*") == (Span("words", "2 * 3*"),)


@pytest.mark.parametrize("text", ["2*3", "**bold*", "*a"])
def test_emphasis_that_never_ends_is_a_mistake(text):
    with pytest.raises(InputError, match="nothing ends"):
        prose.parse(text)


def test_lists_and_paragraphs():
    text = "First:\n- one\n  more\n\n- two\n\nThen\n1. a\n2. b $$x\n- y$$ end"
    assert outline(text) == [
        ("", "First:"),
        ("•", "one more"),
        ("•", "two"),
        ("", "Then"),
        ("1.", "a"),
        ("2.", "b "),
        ("", "x − y"),
        ("", "end"),
    ]


def test_a_wrapped_sentence_that_ends_in_a_number_is_no_list():
    assert outline("It peaks at degree\n3. Then it falls.") == [
        ("", "It peaks at degree 3. Then it falls.")
    ]


@settings(max_examples=500, derandomize=True)
@given(st.text("\\$*-.1a ", min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_escaped_words_are_read_as_themselves(words):
    assert prose.parse(prose.escaped(words)) == (Span("words", words),)
