"""Where a line may end. Qt would end one after any Korean syllable, even inside a word."""

import re

WORD_JOINER = "\u2060"
_HANGUL = "[\uac00-\ud7a3]"
_INSIDE_A_WORD = re.compile(
    rf"(?<={_HANGUL})(?=[^\s{WORD_JOINER}])|(?<=[^\s{WORD_JOINER}])(?={_HANGUL})"
)


def with_whole_words(text: str) -> str:
    """`text`, with an invisible joiner wherever a line must not end. It is only for display."""
    return text if text.isascii() else _INSIDE_A_WORD.sub(WORD_JOINER, text)
