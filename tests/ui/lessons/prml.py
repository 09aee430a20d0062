"""Readings of the window that the tests of several PRML lessons share."""

import re

import numpy as np
from pytest import approx

from tests.ui.lessons.tries import (
    control,
    type_value,
)

ALONG = np.linspace(0.02, 0.98, 97)


WIDE = 2 * ALONG - 1


def drawn(user, x, label="fitted mean"):
    """The heights at `x` of a curve on the canvas."""
    curve = user.mark(label)
    return np.interp(x, curve.x, curve.y)


def drag_point(user, row, vertical):
    x, y = user.scene.points.x[row], user.scene.points.y[row]
    user.drag((x, y), (x, y + vertical / 2), (x, y + vertical))
    assert user.scene.points.y[row] == approx(y + vertical, abs=0.02)


def after_each(user, name, values, read):
    """What `read` finds once each value has been typed."""
    found = []
    for value in values:
        type_value(user, name, value)
        found.append(read(user))
    return found


def equation(user):
    """The weights, as printed in the canvas's header."""
    user.window.settle()
    text = user.window.stage.header.accessibleDescription().rpartition("=")[2].replace(",", "")
    terms = re.findall(r"(−?)\s?(\d[0-9.]*)", text, re.ASCII)
    return np.array([-float(size) if sign else float(size) for sign, size in terms])


def choose(user, name, text):
    """A setting's choice, from its list under the lesson's text."""
    user.pick(control(user, name).box, text)
    user.window.settle()
