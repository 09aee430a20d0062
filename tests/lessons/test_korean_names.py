"""The Korean lessons call a control or a label by the name that it has on the screen."""

import re
from pathlib import Path

from babel.messages.pofile import read_po

FOLDER = Path(__file__).parents[2] / "assets" / "languages" / "ko"


def translations(domain):
    with (FOLDER / f"{domain}.po").open("rb") as file:
        return {each.string for each in read_po(file) if each.id and not each.pluralizable}


def test_a_quoted_name_is_one_that_is_shown():
    texts = translations("lessons")
    quoted = {name for text in texts for name in re.findall("\u2018(.+?)\u2019", text)}
    assert quoted and quoted - texts - translations("messages") == set()
