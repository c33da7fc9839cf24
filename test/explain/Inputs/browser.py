"""Drives headless Chromium through its debugging pipe, and reads a page's data without it."""

import json
import os
import re
import subprocess
from pathlib import Path

KEY_CODES = {"Tab": 9, "Escape": 27, "ArrowRight": 39, "ArrowDown": 40}


def data_of(page):
    text = Path(page).read_text()
    return json.loads(re.search(r'application/json">(.*?)</script>', text, re.DOTALL)[1])


class Browser:
    def __init__(self, profile):
        # Chromium reads commands from descriptor 3 and answers on 4. As root it has no sandbox.
        command = 'exec chromium-headless-shell "$@" 3<&0 4>&1 >/dev/null 2>&1'
        options = [
            "--remote-debugging-pipe",
            "--disable-gpu",
            "--disable-background-networking",
            f"--user-data-dir={profile}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        self.process = subprocess.Popen(
            ["sh", "-c", command, "sh", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.unread, self.events, self.session = b"", [], {}
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ["Page", "Runtime", "Network", "Log"]:
            self.send(f"{domain}.enable")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait()

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "id" not in message:
            self.events.append(message)
        return message

    def send(self, method, **params):
        message = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (answer := self.receive()):
            pass
        assert "result" in answer, answer
        return answer["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page):
        loads = len(self.seen("Page.loadEventFired"))
        self.send("Page.navigate", url=Path(page).resolve().as_uri())
        while len(self.seen("Page.loadEventFired")) == loads:
            self.receive()

    def emulate(self, width, height, scheme="light"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        theme = {"name": "prefers-color-scheme", "value": scheme}
        self.send("Emulation.setEmulatedMedia", features=[theme])

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")

    def point_at(self, selector, text="", click=False):
        """Moves the mouse to the first such element that holds `text`."""
        place = self.value(f"""{{
            const e = [...document.querySelectorAll({selector!r})]
                .find(e => e.textContent.includes({text!r}));
            e.scrollIntoView({{block: "nearest"}});
            const box = e.getClientRects()[0];
            ({{x: box.x + box.width / 2, y: box.y + box.height / 2}})
        }}""")
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **place)
        for kind in ["mousePressed", "mouseReleased"] if click else []:
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def press(self, key):
        for kind in ["keyDown", "keyUp"]:
            code = KEY_CODES[key]
            self.send("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def type(self, selector, text):
        self.value(f"{{ const e = document.querySelector({selector!r}); e.focus(); e.select() }}")
        self.send("Input.insertText", text=text)
