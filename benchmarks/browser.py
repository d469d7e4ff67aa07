"""The board in a real browser, timed inside the page."""

import statistics
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from measure import Row, Skipped, Table, data_folder, duration
from playwright.sync_api import Error, Page, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests" / "board"))
from driver import Board, launch_chromium, served

# From the next press to the end of the frame that draws its answer.
_TIME_AN_EDIT = """() => { window.timed = new Promise((done) => {
  addEventListener("pointerdown", ({ timeStamp }) => {
    const watcher = new MutationObserver(() => {
      if (result.ariaBusy === "true") return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
    });
    watcher.observe(result, { attributes: true });
  }, { once: true });
}); }"""
_RECORD_FRAMES = """() => {
  const stamps = (window.stamps = []);
  const note = (now) => {
    stamps.push(now);
    if (window.stamps === stamps) requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""


def run() -> Iterator[Table]:
    with sync_playwright() as playwright:
        try:
            browser = launch_chromium(playwright)
        except Error:
            raise Skipped("Chromium is not installed") from None
        rows = [_edits(browser.new_page()), *_berlin(browser.new_page())]
    yield Table("The board", ["Work", "Median", "95th percentile", "Target"], rows)


def _row(work: str, milliseconds: list[float], target: float) -> Row:
    median, tail = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    return Row([work, duration(median / 1e3), duration(tail / 1e3), f"{target} ms"], tail < target)


def _edits(page: Page) -> Row:
    with served() as address:
        board = Board(page, address)
        board.set("rows", 100)
        board.set("cols", 100)
        page.select_option("#maze-kind", "loops")
        board.control("live").check()
        with page.expect_response("**/api/generate"):
            board.press("Generate")
        board.settle()
        times = []
        for index in range(60):
            page.evaluate(_TIME_AN_EDIT)
            board.click(20 + index, 10 + index * 7 % 80)
            times.append(page.evaluate("window.timed"))
    return _row("From an edit to the redrawn route, 100×100", times, 50)


def _berlin(page: Page) -> Iterator[Row]:
    with served(data_folder() / "movingai" / "Berlin_0_1024.map") as address:
        board = Board(page, address)
        board.click(40, 500)
        board.click(900, 480)
        board.settle()
        yield _row("Berlin_0_1024: a frame while dragging the goal", _frames(board, 900, 480), 34)
        board.press("Zoom in")
        board.press("Zoom in")
        yield _row("Berlin_0_1024: a frame while panning", _frames(board, 512, 400), 34)


def _frames(board: Board, row: int, col: int) -> list[float]:
    mouse, (x, y) = board.page.mouse, board.pixel(row, col)
    mouse.move(x, y)
    mouse.down()
    board.page.evaluate(_RECORD_FRAMES)
    mouse.move(x + 200, y - 100, steps=120)
    stamps = board.page.evaluate("window.stamps")
    mouse.up()
    return [later - earlier for earlier, later in pairwise(stamps)]
