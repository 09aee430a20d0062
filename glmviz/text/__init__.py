"""Text for labels and messages: translation, numbers, names, and words with inline maths."""

from glmviz.text.formatting import (
    SUBSCRIPTS,
    SUPERSCRIPTS,
    UNDEFINED,
    chance,
    digits_within,
    either,
    listed,
    number,
    percent,
    positive,
    quoted,
    shortened,
    text_length,
    to_within,
    two_decimals,
    vector,
)
from glmviz.text.key_names import native_keys
from glmviz.text.labels import Labels
from glmviz.text.notation import Notation, literal, maths, spoken
from glmviz.text.os_errors import os_reason
from glmviz.text.translation import in_english, language, tr, tr_in, tr_noop, tr_noop_in, tr_plural

__all__ = [
    "SUBSCRIPTS",
    "SUPERSCRIPTS",
    "UNDEFINED",
    "Labels",
    "Notation",
    "chance",
    "digits_within",
    "either",
    "in_english",
    "language",
    "listed",
    "literal",
    "maths",
    "native_keys",
    "number",
    "os_reason",
    "percent",
    "positive",
    "quoted",
    "shortened",
    "spoken",
    "text_length",
    "to_within",
    "tr",
    "tr_in",
    "tr_noop",
    "tr_noop_in",
    "tr_plural",
    "two_decimals",
    "vector",
]
