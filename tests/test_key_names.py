"""Keys are named as the platform names them."""

import pytest

from glmviz.text import Notation, key_names, native_keys


@pytest.mark.parametrize(
    ("text", "on_macos"),
    [
        ("Ctrl+Shift+O", "⇧⌘O"),
        ("Bold (Ctrl+B)", "Bold (⌘B)"),
        ("Ctrl+Left or Ctrl+Right", "⌘← or ⌘→"),
        ("Ctrl++, Ctrl+- and Ctrl+F2.", "⌘+, ⌘- and ⌘F2."),
        ("Alt+Arrows", "⌥-Arrows"),
        ("Shift+drag a point", "⇧-drag a point"),
        ("점을 Shift+드래그하고 Ctrl+Z를 누르세요", "점을 ⇧-드래그하고 ⌘Z를 누르세요"),
        ("Shift the curve by Alt + 1, or Salt+2", "Shift the curve by Alt + 1, or Salt+2"),
    ],
)
def test_combinations_are_rewritten_only_on_macos(monkeypatch, text, on_macos):
    monkeypatch.setattr(key_names, "has_command_key", lambda: False)
    assert native_keys(text) == text
    monkeypatch.setattr(key_names, "has_command_key", lambda: True)
    assert native_keys(text) == on_macos
    assert isinstance(native_keys(Notation(text)), Notation)
