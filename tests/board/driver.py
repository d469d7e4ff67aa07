"""Starts the board and a browser, and works the page as a person would. The benchmark shares it."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from xml.etree import ElementTree

from playwright.sync_api import expect

# Chromium would otherwise call home for updates.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def launch_chromium(playwright):
    """The system's, or else Playwright's own download. Raises if there is neither."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return playwright.chromium.launch(executable_path=next(filter(None, found), None), args=QUIET)


@contextmanager
def served(*arguments, port=0):
    command = [sys.executable, "-m", "gridwalk", "board", "--no-browser", "--port", str(port)]
    with subprocess.Popen(
        [*command, *map(str, arguments)], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


class Board:
    def __init__(self, page, address):
        self.page = page
        self.headline, self.detail = page.locator("#headline"), page.locator("#detail")
        self.problem = page.locator("#problem")
        page.goto(address)
        expect(self.headline).not_to_be_empty()

    def reload(self):
        """The buttons do nothing until the kept boards are unpacked."""
        self.page.reload()
        expect(self.headline).not_to_be_empty()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def control(self, name):
        return self.page.locator(f"form:visible [name={name}]")

    def set(self, name, value):
        self.control(name).fill(str(value))
        self.control(name).blur()

    def view(self):
        return [
            float(part) for part in self.page.locator("#board").get_attribute("data-view").split()
        ]

    def pixel(self, row, col):
        box, (x, y, scale) = self.page.locator("#board").bounding_box(), self.view()
        return box["x"] + x + (col + 0.5) * scale, box["y"] + y + (row + 0.5) * scale

    def click(self, row, col):
        self.page.mouse.click(*self.pixel(row, col))

    def drag(self, first, last):
        self.page.mouse.move(*self.pixel(*first))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*last), steps=2)
        self.page.mouse.up()

    def paste(self, text):
        self.press("Paste input")
        self.page.locator("#dialog-text").fill(text)
        self.press("Load")

    def copied(self, button):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press(button)
        for _ in range(100):
            if text := self.page.evaluate("navigator.clipboard.readText()"):
                return text
            self.page.wait_for_timeout(50)
        raise AssertionError("nothing was copied")

    def saved(self, button):
        self.settle()
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.path()

    def drawn_texts(self):
        picture = ElementTree.parse(self.saved("Save SVG"))
        return [element for element in picture.iter() if element.tag.endswith("text")]

    def colour_at(self, row, col):
        """What the canvas shows a little off a cell's centre, along its row."""
        self.settle()
        x, y, scale = self.view()
        read = "([x, y]) => [...board.getContext('2d').getImageData(x, y, 1, 1).data]"
        red, green, blue, _ = self.page.evaluate(
            read, [x + (col + 0.6) * scale, y + (row + 0.5) * scale]
        )
        return f"#{red:02x}{green:02x}{blue:02x}"

    def settle(self):
        expect(self.page.locator("#result")).to_have_attribute("aria-busy", "false")
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
