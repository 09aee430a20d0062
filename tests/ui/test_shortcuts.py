from collections import defaultdict

from PySide6.QtGui import QAction


def test_no_two_commands_share_a_shortcut(user):
    """Qt would run neither of them."""
    commands = defaultdict(list)
    for action in user.window.findChildren(QAction):
        for keys in {each.toString() for each in action.shortcuts()}:
            commands[keys].append(action.text())
    assert len(commands) > 40
    assert {keys: names for keys, names in commands.items() if len(names) > 1} == {}
