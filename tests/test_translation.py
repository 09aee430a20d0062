"""The catalogues are complete and up to date, and their checker notices each kind of fault."""

import importlib
import shutil
from pathlib import Path

import pytest

from glmviz.errors import InputError
from glmviz.text import Notation, tr, tr_in, tr_plural, translation
from glmviz.text.translation import FOLDER, language, language_codes, language_name, set_language


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "scripts")
    return importlib.import_module("translations")


def entries(catalogue):
    return {(each.context, each.id): each.string for each in catalogue if each.id}


@pytest.mark.parametrize("code", language_codes()[1:])
def test_every_text_is_translated_and_compiled(script, code):
    for domain, texts in script.DOMAINS.items():
        path = FOLDER / code / f"{domain}.po"
        kept = script.read(path)
        current = script.updated(kept, list(texts()))
        assert script.faults(current) == []
        assert entries(kept).keys() == entries(current).keys(), "run scripts/translations.py"
        loaded = translation.catalogue(code, domain)
        for (context, english), text in entries(kept).items():
            if not isinstance(english, str):
                assert loaded.ngettext(*english, 2) in text
            else:
                found = loaded.pgettext(context, english) if context else loaded.gettext(english)
                assert found == text, "run scripts/translations.py"


@pytest.mark.parametrize(
    ("english", "korean", "fault"),
    [
        ("Saved {name}.", "{name} 파일을 저장했습니다.", None),
        ("Saved {name}.", "", "is not translated"),
        ("Saved {name}.", "저장했습니다.", "has other placeholders"),
        ("Saved {name}.", "{이름} 파일을 저장했습니다.", "has other placeholders"),
        ("{count:,} rows", "{count}행", "has other placeholders"),
        (r"Raise $\alpha$ and $x^2$.", r"$x^2$과 $\alpha$를 키우세요.", None),
        (r"Raise $\alpha$.", r"$\beta$를 키우세요.", "has other formulae"),
        (r"Raise $\alpha$.", "알파를 키우세요.", "has other formulae"),
        (r"$\text{bias}^2$", r"$\text{편향}^2$", None),
        (r"$\text{bias}^2$", r"$\text{편향}^3$", "has other formulae"),
        (r"$\text{{after {n}}}$", r"$\text{{{m}번 뒤}}$", "has other placeholders"),
    ],
)
def test_the_checker_names_the_fault(script, english, korean, fault):
    assert script.fault_of(script.Message(english, korean)) == fault


def test_a_change_to_the_english_outdates_its_translation(script):
    old = script.Catalog("ko")
    old.add("Save", "저장")
    old.add("Open", "열기")
    sources = [script.Source("a.py", None, (text,)) for text in ("Save", "Open a file")]
    assert script.faults(script.updated(old, sources)) == ["a.py: 'Open a file' is not translated"]


def test_a_language_is_added_with_no_change_to_the_code(script, tmp_path, monkeypatch):
    shutil.copytree(FOLDER, folder := tmp_path / "languages")
    monkeypatch.setattr(translation, "FOLDER", folder)
    rows = script.Source("a.py", None, ("{count:,} row", "{count:,} rows"))
    monkeypatch.setattr(script, "DOMAINS", {"messages": lambda: [rows, *script.program_texts()]})
    before = len(script.update(folder / "pl"))
    catalogue = script.read(path := folder / "pl" / "messages.po")
    catalogue.get("English", "the name of this language").string = "Polski"
    plural = catalogue.get(rows.forms)
    plural.string = "{count:,} wiersz", "{count:,} wiersze", "{count:,} wierszy"
    path.write_bytes(script.source_of(catalogue))
    assert len(script.update(folder / "pl")) == before - 2
    assert "pl" in language_codes() and language_name("pl") == "Polski"
    set_language("pl")
    assert [tr_plural(*plural.id, n) for n in (1, 3, 5)] == ["1 wiersz", "3 wiersze", "5 wierszy"]
    assert tr("Save") == "Save"  # what is not yet translated stays in English


def test_an_unknown_language_is_refused_and_changes_nothing(korean):
    for code in ("fr", "", "../ko"):
        with pytest.raises(InputError, match="en, ko"):
            set_language(code)
    assert language() == "ko" and tr_in("the name of this language", "English") == "한국어"


def test_values_are_not_read_as_placeholders_or_messages(korean):
    assert tr("[{name}]", name="{Save}") == "[{Save}]" and tr("") == ""
    assert isinstance(tr(Notation("$x$")), Notation) and not isinstance(tr("$x$"), Notation)
