"""Ties a test to the step whose Try it performs, and operates the controls that a Try names."""

from copy import copy

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from glmviz.lessons.challenge import judge
from glmviz.lessons.prose import plain
from glmviz.lessons.setups import CONTROLS
from tests.lessons.claims import Seen, find

TRIED = set()  # (lesson, step's title)
MET = set()  # the same, of challenges


def tries(lesson, title, *phrases):
    """The test starts on the page that offers the Try, whose words must include `phrases`."""
    TRIED.add((lesson, title))

    def decorate(perform):
        def test(user):
            open_try(user, lesson, title)
            words = plain(step_called(lesson, title).to_try)
            assert all(phrase in words for phrase in phrases), words
            perform(user)

        return test

    return decorate


def meets(lesson, title):
    """The test starts on the challenge, which is unmet, and must meet it by allowed changes."""
    MET.add((lesson, title))

    def decorate(perform):
        def test(user):
            open_try(user, lesson, title)
            start = verdict(user)
            assert not start.is_met and not start.forbidden, start
            perform(user)
            assert verdict(user).is_met, verdict(user)

        return test

    return decorate


def verdict(user):
    """How the window's scene stands against the page's challenge."""
    return judge(user.window.lessons.page.step, on_screen(user).snapshot)


def step_called(lesson, title):
    (step,) = (step for step in find(lesson).steps if step.title == title)
    return step


def open_try(user, lesson, title):
    """A Try is on its step's last page."""
    course = user.window.lessons
    course.open(lesson)
    pages = course.lesson.pages
    course.show_page(max(n for n, page in enumerate(pages) if page.step.title == title))
    user.window.settle()


def on_screen(user):
    """The window's scene with its fit."""
    user.window.settle()
    return Seen(user.scene)


def control(user, name):
    """One under the lesson's text, by a lesson's name for it."""
    user.window.settle()
    found = user.window.footer.strip.controls[CONTROLS[name]]
    assert found.isVisible(), f"the page does not show {name}"
    return found


def type_value(user, name, value):
    user.type_into(control(user, name).box, str(value))
    user.window.settle()


def slide(user, slider, share):
    """Drag the handle to this share of the way along."""
    user.window.settle()
    assert slider.isVisible()
    state = (slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum())
    path = [QPointF(at * slider.width(), slider.height() / 2) for at in (state, share)]
    user.drag_on(slider, path)
    user.window.settle()


def block_widget_of(user, view):
    user.window.settle()
    block_widget = user.window.views.cards[view].block_widget
    assert block_widget.isVisible(), f"the page does not show {view}"
    return block_widget


def other_panel(user, number=1):
    """The same person, at another canvas of a comparison."""
    user.window.settle()
    other = copy(user)
    other.canvas = user.window.stage.canvases[number]
    return other


def play(user):
    """Press Space, and let the run play to its end, without the wait between steps."""
    player = user.window.player
    user.key("Space")
    assert player.is_playing
    player.set_speed(3000)
    while player.is_playing:
        user.window.settle()
        QTest.qWait(1)
    user.window.settle()
