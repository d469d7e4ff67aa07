"""No board is lost: through a reload, Back and Forward, links, files, and from earlier releases."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from driver import Board, served
from playwright.sync_api import expect

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "released-links.json").read_text())
LINKS = {saved["link"].split(".")[1]: saved["link"] for saved in RELEASED}


def shows(board, saved):
    expect(board.headline).to_have_text(saved["headline"])
    expect(board.detail).to_contain_text(saved["detail"])
    return board.judges_input() == saved["input"]


def test_a_link_and_a_reload_lose_nothing(board, new_page):
    board.tab("City")
    board.press("Empty")
    board.tab("Maze")
    board.paste("..\nX.\n..")
    expect(board.headline).to_have_text("3 moves")
    link = board.copied("Copy link")
    expect(board.page).to_have_url(re.compile("/#maze$"))
    board.click(2, 0)
    board.reload()
    assert board.copied("Copy input") == "..\nX.\nX.\n"
    board.tab("City")
    expect(board.detail).to_contain_text("5,005 routes")
    visitor = Board(new_page(), link)
    expect(visitor.headline).to_have_text("3 moves")
    visitor.click(1, 0)
    visitor.reload()
    assert visitor.copied("Copy input") == "..\n..\n..\n"


@pytest.mark.thorough
def test_decimal_costs_survive_reloads_and_go_in_a_file_not_a_link(board, new_page, address):
    costs = np.random.default_rng(0).uniform(1, 9, (512, 512))
    board.open("\n".join(",".join(map(repr, row)) for row in costs.tolist()).encode(), "a.csv")
    expect(board.headline).to_have_text(re.compile("1,0.. moves"))
    before, detail = board.fields(), board.detail.text_content()
    for _ in range(2):
        board.reload()
        expect(board.detail).to_have_text(detail)
    assert board.fields() == before
    board.page.evaluate("navigator.clipboard.writeText('as it was')")
    board.press("Copy link")
    expect(board.problem).to_contain_text("too large for a link")
    assert board.page.evaluate("navigator.clipboard.readText()") == "as it was"
    visitor = Board(new_page(), address + "#city")
    visitor.open(board.saved("Save it as a file"))
    expect(visitor.detail).to_have_text(detail)
    assert visitor.fields() == before


def test_back_and_forward_keep_every_edit(page, address):
    board = Board(page, address + LINKS["city"])
    expect(board.detail).to_contain_text("2 routes")
    page.goto(address + LINKS["knight"])
    expect(board.headline).to_have_text("30 squares")
    board.set("rows", 7)
    board.tab("City")
    board.click(1, 1)
    page.go_back()
    expect(board.detail).to_contain_text("6 routes")
    board.tab("Knight")
    board.set("cols", 9)
    page.go_forward()
    expect(board.detail).to_contain_text("6 routes")
    board.click(0, 1)
    page.goto(address + "?another-page#city")
    expect(board.detail).to_contain_text("3 routes")
    board.click(2, 0)
    page.go_back()
    expect(board.detail).to_contain_text("2 routes")
    page.go_back()
    expect(board.headline).to_contain_text("No tour")
    assert board.judges_input() == "7 9\n"


def test_a_link_that_replaces_work_says_so_and_can_be_undone(board, address):
    board.tab("City")
    board.press("Empty")
    board.page.goto(address + LINKS["city"])
    expect(board.note).to_contain_text("Undo brings it back")
    board.press("Undo")
    expect(board.detail).to_contain_text("5,005 routes")
    expect(board.note).to_be_hidden()


@pytest.mark.thorough
def test_the_command_lines_map_says_when_it_replaces_edits(page, tmp_path):
    (tmp_path / "map.txt").write_text("S.G")
    with served(tmp_path / "map.txt") as address:
        board = Board(page, address)
        board.click(0, 1)
        board.wait_until_kept()
        again = Board(page.context.new_page(), address)
        expect(again.note).to_contain_text("Undo brings it back")
        again.press("Undo")
        expect(again.headline).to_have_text("No path")


@pytest.mark.thorough
def test_windows_keep_their_own_boards_and_a_new_one_gets_the_latest(board, address):
    board.tab("Knight")
    board.set("rows", 5)
    board.wait_until_kept()
    with board.page.context.expect_page() as opened:
        board.page.evaluate("void open(location.href)")
    duplicate = Board(opened.value)
    expect(duplicate.control("rows")).to_have_value("5")
    duplicate.set("rows", 6)
    duplicate.wait_until_kept()
    duplicate.page.close()
    board.reload()
    expect(board.control("rows")).to_have_value("5")
    later = Board(board.page.context.new_page(), address + "#knight")
    expect(later.control("rows")).to_have_value("6")
    board.press("Solve")
    board.wait_until_kept()
    expect(Board(board.page.context.new_page(), address + "#knight").control("rows")).to_have_value(
        "6"
    )
    board.set("rows", 7)
    board.wait_until_kept()
    later.reload()
    expect(later.control("rows")).to_have_value("6")


def test_with_no_storage_the_page_works_and_warns(page, address):
    page.add_init_script(
        "IDBFactory.prototype.open = Storage.prototype.setItem = () => { throw new Error() }"
    )
    board = Board(page, address)
    board.press("Find Path")
    expect(board.problem).to_contain_text("use Save board")
    expect(board.headline).to_have_text("20 moves")


def test_released_links_and_files_still_open(page, address):
    board = Board(page, address)
    for saved in RELEASED:
        page.goto(address + saved["link"])
        assert shows(board, saved)
    for saved, file in zip(
        RELEASED, (HERE / "released-files.jsonl").read_bytes().splitlines(), strict=True
    ):
        board.open(file, "board.json")
        assert shows(board, saved)
        assert board.fields().items() >= json.loads(file)["board"].items()


def test_boards_that_the_first_release_kept_still_open(page, address):
    """It kept links in the window's storage, and the last edits as JSON beside a stale address."""
    kept = {f"{tab}.link": link for tab, link in LINKS.items()} | dict.fromkeys(LINKS, "")
    edited = json.dumps({"rows": 1, "cols": 2, "walls": "AA=="})
    kept |= {"city": edited, "hash": LINKS["city"], "tab": "city"}
    page.goto(address + "missing")
    page.evaluate(
        "(kept) => { for (const key in kept) sessionStorage[`gridwalk.${key}`] = kept[key] }",
        kept,
    )
    board = Board(page, address + LINKS["city"])
    assert board.copied("Copy input") == "2 1\n1 1\n"
    assert page.evaluate("sessionStorage.getItem('gridwalk.maze.link')") is None
    board.reload()
    assert board.copied("Copy input") == "2 1\n1 1\n"
    for tab, saved in zip(LINKS, RELEASED, strict=True):
        board.tab(tab.title())
        assert tab == "city" or shows(board, saved)


@pytest.mark.trial
def test_a_link_opens_on_the_other_door_with_the_same_answer(new_page, server, site):
    for here, there in (server, site), (site, server):
        maker = Board(new_page(), here)
        maker.open(b"1,2,3.25\n4,#,0.1\n7,8,1\n", "costs.csv")
        maker.control("moves").select_option("eight")
        expect(maker.detail).to_contain_text("cost 6.35")
        visitor = Board(new_page(), maker.copied("Copy link").replace(here, there))
        expect(visitor.detail).to_have_text(maker.detail.text_content())
        assert visitor.fields() == maker.fields()


def test_a_bad_link_or_board_file_is_explained_and_changes_nothing(board, address):
    before, file = board.fields(), board.saved("Save board").read_bytes()
    for link, cause in (
        ("#v1.maze.eJyrVs", "link is damaged"),
        ("#v99.maze.x", "link is from a newer"),
    ):
        board.page.goto(address + link)
        expect(board.problem).to_contain_text(cause)
    for data, cause in [
        (file[:-20], "file is damaged"),
        (file.replace(b'"version":1', b'"version":2'), "file is from a newer"),
        (file.replace(b'"rows":8', b'"rows":9'), "file is damaged"),
    ]:
        board.open(data, "maze.gridwalk.json")
        expect(board.problem).to_contain_text(cause)
    assert board.fields() == before


def test_a_pasted_link_or_a_tidied_file_opens(board):
    board.paste(f"https://example.org/board/{LINKS['pyramid']}\n")
    expect(board.headline).to_have_text("48 rows")
    saved = json.loads(board.saved("Save board").read_text())
    saved["board"]["rows"] = 96
    tidied = json.dumps(saved, indent=4, sort_keys=True).replace("\n", "\r\n")
    board.open(tidied.encode("utf-8-sig"), "pyramid.gridwalk (1).json")
    expect(board.headline).to_have_text("96 rows")


def test_a_maze_with_no_turn_cost_keeps_the_name_that_it_was_stored_under(board):
    released, today, with_cost = board.page.evaluate("""async () => {
        const { maze } = await import("./tabs/maze.js");
        const { fingerprint } = await import("./storage/fingerprint.js");
        const { turnCost, ...example } = maze.example;
        return [
            fingerprint({ ...maze, example }, example),
            fingerprint(maze, maze.example),
            fingerprint(maze, { ...example, turnCost: 1 }),
        ];
    }""")
    assert released == today != with_cost
