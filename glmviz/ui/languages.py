"""The window's language: the user's choice, or else the system's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from glmviz.text import translation
from glmviz.ui.settings import preferences

SYSTEM = "system"  # the choice that follows the system


def system_language() -> str:
    """The first of the system's languages that glmviz has. A region's own catalogue comes first."""
    codes = {code.replace("_", "-").lower(): code for code in translation.language_codes()}
    # gettext's variable, which Qt reads only on Linux.
    names = [*os.environ.get("LANGUAGE", "").split(":"), *QLocale.system().uiLanguages()]
    for name in names:
        tag = name.partition(".")[0].replace("_", "-").lower()
        if code := codes.get(tag) or codes.get(tag.partition("-")[0]):
            return code
    return translation.ENGLISH


def remembered_choice() -> str:
    choice = str(preferences().value("language"))
    return choice if choice in translation.language_codes() else SYSTEM


def preferred_language() -> str:
    return system_language() if (choice := remembered_choice()) == SYSTEM else choice


def choose(choice: str) -> None:
    """Remember a language's code or SYSTEM, and speak that language from now on."""
    preferences().setValue("language", choice)
    translation.set_language(system_language() if choice == SYSTEM else choice)


def follow_preference() -> None:
    """Speak the preferred language, unless the program has set one."""
    if not translation.is_language_set():
        translation.set_language(preferred_language())


@contextmanager
def restoring_language() -> Iterator[None]:
    """A program that has set no language gets its English messages back afterwards."""
    was_set = translation.is_language_set()
    try:
        yield
    finally:
        if not was_set:
            translation.reset_language()


def translate_qt() -> None:
    """Put Qt's own texts, such as Cancel and a file dialog's, in the present language."""
    application = QCoreApplication.instance()
    assert application is not None
    translator = application.findChild(QTranslator, "qtbase")
    if translator is None:
        (translator := QTranslator(application)).setObjectName("qtbase")
    if translator.property("code") != (code := translation.language()):
        translator.setProperty("code", code)
        application.removeTranslator(translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if code != translation.ENGLISH and translator.load(f"qtbase_{code}", folder):
            application.installTranslator(translator)
