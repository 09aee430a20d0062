"""The toolbar's menu of views."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from glmviz.plots.views import GROUPS, VIEWS


def test_each_view_is_under_its_heading_and_the_arrows_pass_the_headings_by(user):
    menu = user.window.views.menu
    for _ in range(2):  # a second showing adds nothing
        menu.hide()
        menu.popup(QPoint())
    listed, heading = [], None
    for action in menu.actions():
        if action.isCheckable():
            listed.append((action.text(), heading))
        elif not action.isSeparator():
            heading = action.text()
    assert listed == [(e.title, g) for g in GROUPS for e in VIEWS.values() if e.group == g]
    for title, _ in listed:
        QTest.keyClick(menu, Qt.Key.Key_Down)
        assert menu.activeAction().text() == title
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert [VIEWS[name].title for name in user.scene.look.views] == [title]


def test_every_view_has_a_key_of_its_own(user):
    for name, entry in VIEWS.items():
        user.key(entry.key)
        assert user.scene.look.views == (name,)
        user.key(entry.key)
