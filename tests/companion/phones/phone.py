"""A phone in Chromium, used as a person would, and a bare socket for what lies beneath."""

import json
import os
import re
from itertools import count
from pathlib import Path

from playwright.sync_api import expect
from websockets.sync.client import connect

NAME = "table.test"
"""It leads to the loopback address. Under a name, a page lacks all that plain http lacks."""
FLAGS = [
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]
expect.set_options(timeout=30_000)
_ZOOM_OUT = """async (board) => {
  for (let step = 0; step < 8; step++) board.dispatchEvent(new WheelEvent("wheel", { deltaY: 1 }));
  await new Promise(requestAnimationFrame);
}"""
_FAULTS = """() => {
  const faults = [], top = document.querySelector("dialog") ?? document.body;
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  for (const each of top.querySelectorAll("button, input, summary")) {
    const { width, height } = each.getBoundingClientRect();
    const name = each.ariaLabel || each.labels?.[0]?.textContent || each.textContent.trim();
    if (!name) faults.push(`no name: ${each.outerHTML}`);
    if (height && Math.min(width, height) < 43.5) faults.push(`too small: ${name}`);
    if (each.tagName == "BUTTON" && each.scrollWidth > width + 1) faults.push(`clipped: ${name}`);
  }
  return faults;
}"""


class Phone:
    def __init__(self, browser, url):
        self.context = browser.new_context(
            viewport={"width": 360, "height": 680},
            has_touch=True,
            is_mobile=True,
            reduced_motion="reduce",
        )
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console",
            lambda line: "Content Security" in line.text and self.errors.append(line.text),
        )
        self.url = url

    def open(self):
        self.page.goto(self.url)
        return self

    def button(self, name):
        """The one whose name begins so, in the sheet if one is open."""
        within = self.page.locator("dialog") if self.page.locator("dialog").count() else self.page
        named = within.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))
        return named.and_(self.page.locator("button")).first

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def enter(self, *names):
        """Taps that end in an entry, and then its answer."""
        if self.page.locator(".said").count():
            self.page.evaluate("document.querySelector('.said .round')?.click()")
        self.tap(*names)
        expect(self.page.locator(".said")).to_be_visible()
        expect(self.page.locator(".said.refused")).to_have_count(0)

    def sees(self, text, where="body"):
        expect(self.page.locator(where).first).to_contain_text(text)

    def lacks(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text)

    def tap_board(self, x, y):
        expect(self.page.locator(".board svg")).to_be_visible()
        self.page.locator(".board svg").evaluate(_ZOOM_OUT)
        at = self.page.evaluate(
            """([x, y]) => {
              const toScreen = document.querySelector(".board svg").getScreenCTM();
              const at = new DOMPoint(x, y).matrixTransform(toScreen);
              return [at.x, at.y];
            }""",
            [x, y],
        )
        self.page.touchscreen.tap(*at)

    def tap_spot(self, label, index=0):
        spot = self.page.locator(f'.spot[aria-label^="{label}"]').nth(index)
        self.tap_board(float(spot.get_attribute("cx")), float(spot.get_attribute("cy")))

    def inspect(self, name):
        """With PHONE_PICTURES naming a folder, it also saves the screen there in both themes."""
        assert self.page.evaluate(_FAULTS) == [] == self.errors
        if folder := os.environ.get("PHONE_PICTURES"):
            self.page.wait_for_load_state("networkidle")
            for theme in ("dark", "light"):
                self.page.emulate_media(color_scheme=theme)
                self.page.screenshot(path=Path(folder) / f"{name}-{theme}.png")


class Socket:
    _ids = count(10**8)

    def __init__(self, server, *keys):
        address = f"127.0.0.1:{server.port}"
        link = connect(f"ws://{address}/socket", origin=f"http://{address}", proxy=None)
        self.link = link.__enter__()  # the server closes it
        self.page, self.heard = {}, []
        self.ask("hello", keys=list(keys))

    def read(self):
        message = json.loads(text := self.link.recv(timeout=30))
        self.heard.append(text)
        self.page |= message
        return message

    def answer(self):
        while "answer" not in (message := self.read()):
            pass
        return message["answer"]

    def ask(self, kind, **values):
        self.link.send(json.dumps({"t": kind, **values}))
        return self.answer()

    def until(self, holds):
        while not holds(self.page):
            self.read()

    def tap(self, kind="do", **values):
        """The message, for sending more than once."""
        return {
            "t": kind,
            "id": str(next(self._ids)),
            "seat": self.page["lobby"]["mine"][0],
            **values,
        }

    def send(self, tap):
        self.link.send(json.dumps(tap))
        return self.answer()

    def do(self, do, **values):
        return self.send(
            self.tap(action={"do": do} | {k.rstrip("_"): v for k, v in values.items()})
        )
