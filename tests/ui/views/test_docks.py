from PySide6.QtWidgets import QTabBar

from glmviz.plots.views import VIEWS


def test_tabs_are_named_in_full_while_presenting_on_a_small_screen(user):
    window, names = user.window, ("path", "bias-variance", "evidence", "family")
    user.move_to_small_screen()
    user.key("F5")
    window.settle()
    user.key("Ctrl+4", "Ctrl+5", "Ctrl+6", "Ctrl+7")
    window.settle()
    (bar,) = [bar for bar in window.findChildren(QTabBar) if bar.isVisible() and bar.count() == 4]
    assert [bar.tabText(n) for n in range(4)] == [VIEWS[name].short for name in names]
    assert bar.sizeHint().width() <= bar.width()
    user.key("Ctrl+4", "Ctrl+5", "Ctrl+6")
    window.settle()
    assert window.views.cards["family"].windowTitle() == VIEWS["family"].title
