"""Fingers on a touch screen and on a trackpad."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from glmviz.scene import edits
from glmviz.ui.canvas import scrolling
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.widgets.in_place import NameBox
from tests.ui.user import LEFT, NO_BUTTON, PLAIN, RIGHT

Device, Phase = QInputDevice.DeviceType, Qt.ScrollPhase


@pytest.fixture(scope="module")
def devices():
    QPointingDevice.primaryPointingDevice()  # a mouse, or the trackpad would take its place
    return {kind: QTest.createTouchDevice(kind) for kind in (Device.TouchScreen, Device.TouchPad)}


class Hand:
    """Touches the window, which finds the widget under each finger. Places are from the middle."""

    def __init__(self, window, canvas, device):
        self.window, self.canvas, self.device, self.down = window, canvas, device, {}

    def at(self, x, y):
        return self.canvas.data_transform.area.center().toPoint() + QPoint(x, y)

    def data(self, x, y):
        return self.canvas.data_transform.to_data(QPointF(self.at(x, y)))

    def touch(self, *places):
        """A place for each finger; or None, to lift it."""
        handle = self.window.windowHandle()
        events = QTest.touchEvent(handle, self.device, False)
        for finger, place in enumerate(places):
            if place is not None:
                at = self.canvas.mapTo(self.window, self.at(*place))
                (events.move if finger in self.down else events.press)(finger, at, handle)
                self.down[finger] = at
            elif finger in self.down:
                events.release(finger, self.down.pop(finger), handle)
        events.commit()
        self.window.settle()

    def gesture(self, *moments):
        for places in moments:
            self.touch(*places)
        self.touch(None, None, None)

    def wait_for_long_press(self):
        assert self.canvas.touch.hold_timer.isActive()
        self.canvas.touch.hold_timer.start(0)
        QTest.qWait(1)


@pytest.fixture(params=["canvas", "compared panel"])
def hand(request, user, devices):
    user.given(edits.add, [-0.9, 0.9], [0.8, 0.9])
    canvas = user.canvas
    if request.param == "compared panel":
        user.key("C")
        user.window.settle()
        canvas = next(c for c in user.window.findChildren(Canvas) if c is not user.canvas)
    return Hand(user.window, canvas, devices[Device.TouchScreen])


def width(hand):
    return hand.canvas.data_transform.viewport.horizontal.half


def test_one_finger_adds_and_drags(user, hand):
    hand.gesture([(0, 0)], [(3, 2)])
    points = user.scene.points
    assert (points.x[2], points.y[2]) == pytest.approx(hand.data(0, 0))
    hand.gesture([(15, 0)], [(35, 10)], [(55, 20)])  # a finger need not be exact
    points = user.scene.points
    assert len(points) == 3
    assert (points.x[2], points.y[2]) == pytest.approx(hand.data(40, 20))
    assert [each.name for each in user.document.undos[-2:]] == ["Add point", "Move point"]


@pytest.mark.parametrize("tool", "PBEDX")
@pytest.mark.parametrize("start", [[], [[(-20, 0)]], [[(-45, 0)], [(-20, 0)]]])
def test_a_pinch_zooms_and_edits_nothing(user, devices, tool, start):
    user.generate("sine")
    user.key(tool)
    hand = Hand(user.window, user.canvas, devices[Device.TouchScreen])
    scene, undos, before, held = user.scene, len(user.document.undos), width(hand), hand.data(20, 0)
    hand.gesture(*start, [(-20, 0), (60, 0)], [(-60, 0), (100, 0)], [(-60, 0), None], [(0, 50)])
    assert width(hand) == pytest.approx(before / 2)
    assert hand.data(20, 0) == pytest.approx(held)
    assert user.scene.has_content_of(scene)
    assert len(user.document.undos) == undos
    assert user.window.focusWidget() is user.canvas


def test_two_fingers_pan(user, hand):
    before, held = width(hand), hand.data(0, 0)
    hand.gesture([(0, 0)], [(0, 0), (50, 0)], [(10, 5), (60, 5)], [(30, 20), (80, 20)])
    assert hand.data(30, 20) == pytest.approx(held)
    assert (width(hand), len(user.scene.points)) == (pytest.approx(before), 2)


def test_a_sleeve_does_not_take_back_a_long_stroke(user, hand):
    user.key("D")
    before = width(hand)
    hand.gesture([(-60, 0)], [(40, 0)], [(40, 0), (0, 40)], [(60, 0), (0, 50)], [None, (0, 30)])
    (stroke,) = user.scene.annotations
    assert stroke.path[-1] == pytest.approx(hand.data(60, 0), abs=0.01)
    assert width(hand) == before


def test_a_long_press_removes(user, hand):
    hand.gesture([(0, 0)])
    hand.touch((14, 0))
    hand.wait_for_long_press()
    assert len(user.scene.points) == 2
    hand.gesture([(60, 0)])
    assert user.scene.points.x.tolist() == [-0.9, 0.9]
    user.key("Ctrl+Z")
    assert len(user.scene.points) == 3


@pytest.mark.parametrize(("then", "count"), [((2, 0), 2), ((40, 0), 3)])
def test_a_long_press_on_nothing_adds_nothing_unless_it_then_drags(user, hand, then, count):
    hand.touch((0, 0))
    hand.wait_for_long_press()
    hand.gesture([then])
    assert len(user.scene.points) == count


def test_a_slow_drag_or_pinch_removes_nothing(user, hand):
    hand.gesture([(0, 0)])
    for later in ([(30, 0)], [(30, 0), (70, 0)]):
        hand.touch((0, 0) if len(later) == 1 else (30, 0))
        hand.touch(*later)
        hand.wait_for_long_press()
        hand.gesture()
    assert len(user.scene.points) == 3


def test_the_mouse_that_windows_makes_of_a_finger_is_ignored(user, hand):
    def mouse(kind, place, button, held):
        at = QPointF(hand.at(*place))
        event = QMouseEvent(kind, at, at, button, held, PLAIN, hand.device)
        QApplication.sendEvent(hand.canvas.viewport(), event)

    hand.touch((0, 0))
    hand.touch((20, 0))
    mouse(QEvent.Type.MouseMove, (20, 0), NO_BUTTON, NO_BUTTON)
    hand.gesture([(40, 0)])
    for place, button in (((-40, 0), LEFT), ((40, 0), RIGHT)):
        mouse(QEvent.Type.MouseButtonPress, place, button, button)
        mouse(QEvent.Type.MouseButtonRelease, place, button, NO_BUTTON)
    assert user.scene.points.x[2:] == pytest.approx([hand.data(40, 0)[0]])


def test_a_finger_still_works_the_names_and_buttons_on_a_canvas(user, devices, request):
    hints = QGuiApplication.styleHints()  # two taps are a double one, however busy the machine
    usual = hints.mouseDoubleClickInterval()
    request.addfinalizer(lambda: hints.setMouseDoubleClickInterval(usual))
    hints.setMouseDoubleClickInterval(60_000)
    hand = Hand(user.window, user.canvas, devices[Device.TouchScreen])
    name = (user.canvas.title_rects[0].center().toPoint() - hand.at(0, 0)).toTuple()
    hand.gesture([name])
    hand.gesture([name])
    assert isinstance(user.window.focusWidget(), NameBox)
    user.key("Esc")
    button = user.window.welcome.buttons["Try an example"]
    clicks = []
    button.clicked.connect(lambda: clicks.append(1))
    hand.gesture([(button.geometry().center() - hand.at(0, 0)).toTuple()])
    assert (clicks, len(user.scene.points)) == ([1], 0)


def test_fingers_resting_on_a_trackpad_do_nothing(user, hand, devices):
    hand.device, scene = devices[Device.TouchPad], user.scene
    QTest.mouseMove(hand.canvas.viewport(), hand.at(0, 0))
    hand.gesture([(0, 0)])
    hand.gesture([(0, 0), (20, 0)], [(0, 0), (60, 0)])
    assert user.scene is scene


def test_a_trackpad_pinch_zooms_about_the_cursor(user, hand, devices):
    before, held = width(hand), hand.data(40, 20)
    at = QPointF(hand.canvas.mapTo(user.window, hand.at(40, 20)))
    kind, on_screen = Qt.NativeGestureType.ZoomNativeGesture, user.window.mapToGlobal(at)
    pinch = kind, devices[Device.TouchPad], 2, at, at, on_screen, 0.25, QPointF()
    QApplication.sendEvent(user.window.windowHandle(), QNativeGestureEvent(*pinch))
    user.window.settle()
    assert width(hand) == pytest.approx(before / 1.25)
    assert hand.data(40, 20) == pytest.approx(held)


CONTROL, NONE = Qt.KeyboardModifier.ControlModifier, Phase.NoScrollPhase


@pytest.mark.parametrize(
    ("platform", "is_trackpad", "pixels", "angles", "phase", "keys", "pan"),
    [
        ("darwin", True, (12, -30), [(24, -60)], Phase.ScrollUpdate, PLAIN, (12, -30)),
        ("darwin", True, (0, 7), [(0, 14)], Phase.ScrollMomentum, PLAIN, (0, 7)),
        ("darwin", True, (0, 30), [(0, 60)], Phase.ScrollUpdate, CONTROL, None),
        ("darwin", True, (0, 2), [(0, 120)], NONE, PLAIN, None),  # a wheel, after the trackpad
        ("linux", True, (0, 40), [(0, 40)], NONE, PLAIN, (0, 20)),
        ("linux", False, (0, 120), [(0, 120)], NONE, PLAIN, None),
        ("win32", False, (0, 0), [(0, 4), (0, 30), (0, 120)], NONE, PLAIN, (0, 77)),
        ("win32", False, (0, 0), [(18, 0)], NONE, PLAIN, (9, 0)),
        ("win32", False, (0, 0), [(0, 7), (0, 22)], NONE, CONTROL, None),  # a pinch
        ("win32", False, (0, 0), [(0, 120), (0, 15), (0, 30)], NONE, PLAIN, None),
    ],
)
def test_a_trackpad_pans_and_a_wheel_zooms(
    user, devices, monkeypatch, platform, is_trackpad, pixels, angles, phase, keys, pan
):
    monkeypatch.setattr(scrolling, "PLATFORM", platform)
    hand = Hand(user.window, user.canvas, None)
    before, held, at = width(hand), hand.data(0, 0), QPointF(hand.at(0, 0))
    device = [Qt.MouseEventSource.MouseEventNotSynthesized, devices[Device.TouchPad]] * is_trackpad
    for angle in angles:
        deltas = QPoint(*pixels), QPoint(*angle)
        event = QWheelEvent(at, at, *deltas, NO_BUTTON, keys, phase, False, *device)
        QApplication.sendEvent(user.canvas.viewport(), event)
        user.window.settle()
    notches = 0 if pan else np.sum(angles) / 120
    assert width(hand) == pytest.approx(before * 0.85**notches)
    assert hand.data(*pan or (0, 0)) == pytest.approx(held)
