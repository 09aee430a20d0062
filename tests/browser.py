"""Drives headless Chromium over its DevTools pipe, with real mouse, key and touch events."""

import base64
import json
import os
import shutil
import subprocess

CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-background-networking",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}


class Browser:
    def __init__(self, profile):
        as_root = ["--no-sandbox"] * (os.geteuid() == 0)  # which Chromium requires of root
        # Chromium reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", CHROMIUM, *FLAGS]
        command += [*as_root, f"--user-data-dir={profile}"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._unread, self._session, self.events = b"", {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.send(f"{domain}.enable")

    def close(self):
        self._session = {}
        self.send("Browser.close")
        self._process.communicate(timeout=30)

    def _read(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1(1 << 20)
            assert more, "Chromium has quit"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def send(self, method, **params):
        message = {"id": 1, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (reply := self._read()):
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def open(self, path, size=(1366, 768), ratio=1):
        is_phone = size[0] < 600
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": ratio}
        self.send("Emulation.setDeviceMetricsOverride", **metrics, mobile=is_phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=is_phone)
        self.events.clear()
        self.send("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self._read()

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector, expression):
        """The expression's value for each element `e` that is in sight."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.value(f"{found}.filter(e => e.checkVisibility()).map(e => {expression})")

    def place(self, selector, across=0.5):
        """Scrolls to the first such element, and returns a point on it."""
        first = f"document.querySelector({json.dumps(selector)})"
        self.value(f"{first}.scrollIntoView({{block: 'center'}})")
        box = self.value(f"{first}.getBoundingClientRect().toJSON()")
        return {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}

    def click(self, selector, across=0.5):
        at = self.place(selector, across)
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)

    def swipe(self, selector, start, end):
        for kind, across in (("touchStart", start), ("touchMove", 0.5), ("touchMove", end)):
            at = self.place(selector, across)
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=[at])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, key):
        keys = {"key": key, "windowsVirtualKeyCode": KEY_CODES[key]}
        self.send("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **keys)
        self.send("Input.dispatchKeyEvent", type="keyUp", **keys)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])
