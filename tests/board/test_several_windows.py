"""Each window shows its own board, and no window, link or file takes a board away from the user."""

import json
from pathlib import Path

import pytest
from driver import Board
from playwright.sync_api import expect

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "released-links.json").read_text())
CITY_LINK = next(saved["link"] for saved in RELEASED if ".city." in saved["link"])
MINE, OTHER = "4 2\n1 1 0 1\n0 1 1 1\n", "2 1\n1 0\n"
# As for a board that is too large for the window's own storage.
NO_COPIES = """
const setItem = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, value) {
  if (value.includes('"rows"')) throw new DOMException("", "QuotaExceededError");
  setItem.call(this, key, value);
};"""
# The released layout: a record for each tab of each window.
FIRST_DATABASE = """(records) => new Promise((done) => {
  const request = indexedDB.open("gridwalk", 1);
  request.onupgradeneeded = () => request.result
    .createObjectStore("boards", { keyPath: ["tab", "window"] })
    .createIndex("recent", ["tab", "time"]);
  request.onsuccess = () => {
    const writing = request.result.transaction("boards", "readwrite");
    for (const record of records) writing.objectStore("boards").put(record);
    writing.oncomplete = () => done();
  };
})"""


@pytest.fixture
def windows(page, address):
    """Opens windows of one browser, whose boards only the database can bring back."""
    page.context.add_init_script(NO_COPIES)
    return lambda ending="#city": Board(page.context.new_page(), address + ending)


@pytest.fixture
def mine(windows):
    board = windows()
    board.paste(MINE)
    board.wait_until_kept()
    return board


def text_of(board):
    board.page.bring_to_front()
    return board.copied("Copy input")


def listed(board, *sizes):
    """Opens My boards, which must list just these."""
    board.press("My boards")
    expect(board.page.locator("#boards li strong")).to_have_text(list(sizes))
    return board.page.locator("#boards li")


def duplicate_of(board):
    with board.page.context.expect_page() as opened:
        board.page.evaluate("void open(location.href)")
    return Board(opened.value)


@pytest.mark.parametrize("is_duplicate", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_a_window_never_shows_anothers_later_edit(windows, is_duplicate):
    first, coin = windows("#coin"), "2 3 5\nRRD\nUL*\n"
    first.paste(coin)
    first.wait_until_kept()
    second = duplicate_of(first) if is_duplicate else windows("#coin")
    assert text_of(second) == coin
    first.click(0, 0)
    first.wait_until_kept()
    for board, expected in (second, coin), (first, coin.replace("RRD", "DRD")):
        board.reload()
        assert text_of(board) == expected


@pytest.mark.thorough
def test_a_window_that_shows_the_example_goes_on_showing_it(windows):
    first, second = windows(), windows()
    example = text_of(second)
    first.paste(MINE)
    first.wait_until_kept()
    second.reload()
    assert text_of(second) == example


@pytest.mark.thorough
def test_other_windows_never_push_out_a_board(windows, mine):
    for _ in range(17):
        visitor = windows(CITY_LINK)
        expect(visitor.note).to_contain_text("Undo brings it back")
        visitor.wait_until_kept()
        visitor.page.close()
    mine.reload()
    assert text_of(mine) == MINE
    listed(mine, "3 × 3", "2 × 4")


@pytest.mark.thorough
def test_a_board_outlasts_many_later_ones_while_its_window_is_away(windows, mine, address):
    """A page that has gone holds no lock and hears no message, like one that was discarded."""
    mine.page.goto(address + "missing")
    other = windows()
    for width in range(1, 21):
        other.paste(f"{width} 1\n{' '.join('1' * width)}\n")
    other.wait_until_kept()
    mine.page.go_back()
    assert text_of(Board(mine.page)) == MINE
    rows = listed(mine, *(f"1 × {width}" for width in range(20, 12, -1)))
    for count in 16, 21:
        mine.press("Show older boards")
        expect(rows).to_have_count(count)
    expect(rows.last).to_contain_text("Open now")


def test_ones_own_board_comes_back_after_viewing_a_link(windows, mine):
    visitor = windows(CITY_LINK)
    expect(visitor.detail).to_contain_text("2 routes")
    visitor.wait_until_kept()
    for board in mine, visitor:
        board.page.close()
    assert text_of(windows()) == MINE


@pytest.mark.thorough
def test_ones_own_board_is_listed_after_editing_a_link(windows, mine):
    visitor = windows(CITY_LINK)
    expect(visitor.detail).to_contain_text("2 routes")
    visitor.click(1, 1)
    visitor.wait_until_kept()
    for board in mine, visitor:
        board.page.close()
    later = windows()
    expect(later.detail).to_contain_text("6 routes")
    later.press("My boards")
    later.page.locator("#boards li", has_text="2 × 4").get_by_role("button", name="Open").click()
    assert text_of(later) == MINE


REPLACEMENTS = {
    "link": lambda board: board.page.evaluate("(link) => { location.hash = link }", CITY_LINK),
    "paste": lambda board: board.paste(OTHER),
    "file": lambda board: board.open(OTHER.encode()),
    "empty": lambda board: board.press("Empty"),
    "smaller": lambda board: (board.set("cols", 3), board.set("cols", 1)),
}


@pytest.mark.parametrize(
    "way",
    [
        way if way in ("link", "smaller") else pytest.param(way, marks=pytest.mark.thorough)
        for way in REPLACEMENTS
    ],
)
def test_undo_brings_back_a_replaced_board_after_a_reload(mine, way):
    mine.click(0, 3)
    mine.settle()
    REPLACEMENTS[way](mine)
    expect(mine.detail).not_to_contain_text("1 route ")
    mine.wait_until_kept()
    replacement = text_of(mine)
    for _ in range(2):
        mine.reload()
    assert text_of(mine) == replacement
    mine.press("Undo")
    assert text_of(mine) == MINE.replace("0 1\n", "0 0\n") != replacement


def test_undoing_past_a_paste_keeps_the_work_done_on_it(mine):
    mine.paste("3 1\n1 1 1\n")
    mine.click(0, 1)
    for _ in range(2):
        mine.press("Undo")
    mine.wait_until_kept()
    mine.reload()
    listed(mine, "2 × 4", "1 × 3").last.get_by_role("button", name="Open").click()
    assert text_of(mine) == "3 1\n1 0 1\n"


def test_edits_and_repeated_scattering_do_not_pile_up(mine):
    for col in 2, 3:
        mine.click(0, col)
        mine.wait_until_kept()
    mine.set("rows", 30)
    for _ in range(3):
        mine.press("Scatter")
        expect(mine.page.locator("#working")).to_have_attribute("data-count", "0")
        mine.wait_until_kept()
    listed(mine, "30 × 4", "30 × 4")


def test_an_edit_just_before_closing_is_kept(board, address):
    board.tab("City")
    board.paste(MINE)
    board.page.evaluate("void (window.setTimeout = () => 0)")
    board.click(0, 2)
    with board.page.expect_event("close"):
        board.page.close(run_before_unload=True)
    later = Board(board.page.context.new_page(), address + "#city")
    assert text_of(later) == MINE.replace("1 1 0 1", "1 1 1 1")


def test_a_window_restored_without_its_storage_shows_its_own(windows, mine):
    other = windows()
    other.paste(OTHER)
    other.wait_until_kept()
    mine.page.evaluate("sessionStorage.clear()")
    mine.reload()
    assert text_of(mine) == MINE


@pytest.mark.thorough
def test_nothing_needs_https(page, address):
    page.context.add_init_script("delete Navigator.prototype.locks; delete Crypto.prototype.subtle")
    first = Board(page, address + "#city")
    first.paste(MINE)
    first.wait_until_kept()
    second = duplicate_of(first)
    first.paste(OTHER)
    first.reload()
    first.press("Undo")
    second.reload()
    assert text_of(first) == text_of(second) == MINE


def test_deleting_asks_first_and_spares_a_board_that_is_open(windows, mine):
    other = windows()
    other.paste(OTHER)
    other.paste("1 1\n1\n")
    rows = listed(other, "1 × 1", "1 × 2", "2 × 4")
    expect(rows.first.get_by_role("button")).to_have_count(0)
    other.page.once("dialog", lambda question: question.dismiss())
    rows.nth(1).get_by_role("button", name="Delete").click()
    other.page.on("dialog", lambda question: question.accept())
    for left in 2, 1:
        rows.nth(1).get_by_role("button", name="Delete").click()
        expect(rows).to_have_count(left)
    mine.wait_until_kept()
    mine.reload()
    assert text_of(mine) == MINE
    listed(mine, "1 × 1", "2 × 4")


def test_a_full_database_is_reported_and_closing_asks_first(board):
    board.page.evaluate(
        "void (IDBObjectStore.prototype.put = function () { this.transaction.abort() })"
    )
    board.click(0, 1)
    expect(board.problem).to_contain_text("use Save board")
    with board.page.expect_event("dialog") as asked:
        board.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def city_record(window, time, cols):
    board = {"rows": 1, "cols": cols, "walls": "AA=="}
    file = json.dumps({"format": "gridwalk board", "version": 1, "tab": "city", "board": board})
    return {"tab": "city", "window": window, "time": time, "file": file}


def test_boards_in_the_released_database_open_whole(page, address):
    files = (HERE / "released-files.jsonl").read_text().splitlines()
    records = [
        {"tab": json.loads(file)["tab"], "window": "latest", "time": 9, "file": file}
        for file in files
    ]
    damaged = city_record("damaged", 3, 99)
    page.goto(address + "missing")
    page.evaluate(FIRST_DATABASE, [*records, damaged, city_record("open", 1, 5)])
    fresh = Board(page.context.new_page(), address)
    for saved in map(json.loads, files):
        fresh.tab(saved["tab"].title())
        assert fresh.fields().items() >= saved["board"].items()
    # A window of that release is still open. It saves once more, and is then reloaded.
    page.evaluate(FIRST_DATABASE, [city_record("open", 2, 6)])
    page.evaluate(
        "sessionStorage['gridwalk.window'] = sessionStorage['gridwalk.city.owner'] = 'open'"
    )
    board = Board(page, address + "#city")
    assert text_of(board) == "6 1\n1 1 1 1 1 1\n"
    listed(board, "3 × 3", "1 × 6")
