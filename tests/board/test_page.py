"""Clicks through each tab in a real browser, and reads what the page shows."""

import json
import re
from pathlib import Path

import pytest
from driver import Board, served
from PIL import Image
from playwright.sync_api import expect

SAMPLE = ["........", "xxx.....", "..x....x", "..x...x.", "...xx..x", *["........"] * 3]
ROUTE, PAPER, WALL, REACHED = "#d81b60", "#ffffff", "#2b3544", "#cfe6fb"


def test_marking_the_sample_maze_gives_14(board):
    board.press("Empty")
    for row, line in enumerate(SAMPLE):
        for mark in re.finditer("x", line):
            board.click(row, mark.start())
    board.press("Find Path")
    expect(board.headline).to_have_text("14 moves")
    assert board.copied("Copy input").lower().split() == SAMPLE
    assert (board.colour_at(0, 1), board.colour_at(1, 1)) == (ROUTE, WALL)
    board.press("Clear Path")
    expect(board.headline).to_have_text("Maze")
    assert board.colour_at(0, 1) == PAPER


def test_a_walled_off_goal(board):
    board.press("Empty")
    board.drag((5, 0), (5, 7))
    board.press("Find Path")
    expect(board.headline).to_have_text("No path")
    expect(board.detail).to_contain_text("Removing 1 wall")
    assert (board.colour_at(2, 2), board.colour_at(6, 2)) == (REACHED, PAPER)
    board.set("breaks", 1)
    expect(board.detail).to_contain_text("1 wall broken")
    board.press("Undo")
    board.press("Remove the fewest walls")
    expect(board.headline).to_have_text("14 moves")


def test_live_edits_with_undo_and_redo(board):
    board.press("Empty")
    board.control("live").check()
    board.drag((7, 7), (0, 4))
    expect(board.headline).to_have_text("4 moves")
    board.click(0, 2)
    expect(board.headline).to_have_text("6 moves")
    board.press("Undo")
    board.press("Undo")
    expect(board.headline).to_have_text("14 moves")
    board.press("Redo")
    expect(board.headline).to_have_text("4 moves")


def test_size_moves_costs_and_generated_mazes(board):
    board.press("Empty")
    board.control("live").check()
    board.set("rows", 1)
    expect(board.headline).to_have_text("7 moves")
    board.set("brush", 9)
    board.click(0, 3)
    expect(board.detail).to_contain_text("cost 15")
    board.set("rows", 8)
    board.control("moves").select_option("knight")
    expect(board.headline).to_have_text("6 moves")
    board.press("Generate")
    expect(board.control("breaks")).to_be_enabled()
    assert "X" in board.copied("Copy input")


def test_the_distance_field_spreads_as_a_wave(board):
    board.press("Empty")
    board.control("heat").check()
    expect(board.detail).to_contain_text("The farthest cell costs 14")
    assert "13" in [text.text for text in board.drawn_texts()]
    board.page.locator("#position").fill("50")
    assert board.colour_at(7, 6) == PAPER != board.colour_at(0, 3)


def test_the_knight_tours_from_where_it_is_placed(board):
    board.tab("Knight")
    board.click(2, 5)
    board.press("Solve")
    expect(board.headline).to_have_text("64 squares")
    expect(board.detail).to_contain_text("from (2, 5)")
    squares = {
        int(text.text): (float(text.get("y")) // 96, float(text.get("x")) // 96)
        for text in board.drawn_texts()
    }
    assert (sorted(squares), len(set(squares.values())), squares[1]) == (
        list(range(1, 65)),
        64,
        (2, 5),
    )
    position = board.page.locator("#position-text")
    for button, shown in (
        ("Step back", "63 / 64"),
        ("Step back", "62 / 64"),
        ("Step forward", "63 / 64"),
    ):
        board.press(button)
        expect(position).to_have_text(shown)
    board.page.locator("#position").fill("0")
    board.press("Play")
    expect(position).not_to_have_text("1 / 64")
    board.press("Pause")
    assert 1 < len(board.drawn_texts()) < 64
    board.control("closed").check()
    expect(board.detail).to_contain_text("A closed tour")


def test_a_square_with_no_tour_is_shaded_and_explained(board):
    board.tab("Knight")
    plain = board.colour_at(0, 1)
    board.set("rows", 5)
    board.set("cols", 5)
    assert board.colour_at(0, 1) != plain
    board.click(0, 1)
    expect(board.headline).to_have_text("No tour from (0, 1)")
    expect(board.detail).to_contain_text("colour")


def test_the_coin(board):
    board.tab("Coin")
    board.paste("2 2 3 RD *L")
    expect(board.headline).to_have_text("0 changes")
    board.page.get_by_role("button", name="1 change, 1 step").click()
    expect(board.detail).to_contain_text("the deadline is 1. Turn (0, 0) down")
    board.click(0, 0)
    expect(board.headline).to_have_text("0 changes")
    board.drag((1, 0), (1, 1))
    expect(board.headline).to_contain_text("Impossible")
    board.set("deadline", 2)
    expect(board.headline).to_have_text("0 changes")
    assert board.copied("Copy input") == "2 2 2\nDD\nR*\n"


def test_the_city(board):
    board.tab("City")
    board.paste("3 2\n1 1 1\n1 1 1")
    expect(board.detail).to_contain_text("3 routes")
    expect(board.headline).to_have_text("Yes")
    board.drag((0, 1), (1, 1))
    expect(board.headline).to_have_text("No")
    assert (board.colour_at(1, 0), board.colour_at(0, 2)) == (REACHED, PAPER)
    assert board.copied("Copy input") == "3 2\n1 0 1\n1 0 1\n"


def test_the_pyramid(board):
    board.tab("Pyramid")
    board.control("rows").select_option("12")
    board.set("level", 2)
    expect(board.detail).to_contain_text("9 pyramids of 3 rows")
    stars = re.findall(r'<polygon[^>]*fill="#1c2430"', board.saved("Save SVG").read_text())
    assert len(stars) == 9 * 8
    width, height = Image.open(board.saved("Save PNG")).size
    assert width * 12 == height * 23


def test_a_link_and_a_reload_lose_nothing(board, browser):
    board.tab("City")
    board.press("Empty")
    board.tab("Maze")
    board.paste("..\nX.\n..")
    expect(board.headline).to_have_text("3 moves")
    link = board.copied("Copy link")
    expect(board.page).to_have_url(link)
    board.click(2, 0)
    board.reload()
    assert board.copied("Copy input") == "..\nX.\nX.\n"
    board.tab("City")
    expect(board.detail).to_contain_text("5,005 routes")
    with browser.new_context() as elsewhere:
        visitor = Board(elsewhere.new_page(), link)
        visitor.reload()
        expect(visitor.headline).to_have_text("3 moves")


def test_a_map_too_large_to_store_plainly_survives_a_reload(board):
    costs = (b"12" * 400 + b"\n") * 800
    board.page.locator("#file").set_input_files({"name": "a.txt", "mimeType": "", "buffer": costs})
    expect(board.headline).to_have_text("1,598 moves", timeout=30000)
    board.tab("City")
    expect(board.page).to_have_url(re.compile("#v1.city"), timeout=30000)
    board.reload()
    expect(board.headline).to_have_text("Yes", timeout=30000)
    board.tab("Maze")
    expect(board.headline).to_have_text("1,598 moves", timeout=30000)


@pytest.mark.parametrize(
    "saved",
    json.loads(Path(__file__).with_name("released-links.json").read_text()),
    ids=lambda saved: saved["link"][:10],
)
def test_released_links_still_open(page, address, saved):
    board = Board(page, address + saved["link"])
    expect(board.headline).to_have_text(saved["headline"])
    expect(board.detail).to_contain_text(saved["detail"])
    assert board.copied("Copy input") == saved["input"]


@pytest.mark.parametrize(
    ("link", "cause"), [("#v1.maze.eJyrVs", "damaged"), ("#v99.maze.x", "newer")]
)
def test_a_bad_link_is_explained(page, address, link, cause):
    expect(Board(page, address + link).problem).to_contain_text(cause)


def test_bad_input_is_shown_as_text_and_keeps_the_board(board):
    board.tab("Coin")
    before = board.copied("Copy input")
    board.paste("<b>2</b> 2 3 RD *L")
    expect(board.page.locator("#dialog-problem")).to_contain_text("'<b>2</b>'")
    board.press("Close")
    board.set("rows", 9999)
    expect(board.problem).to_contain_text("Rows")
    assert board.copied("Copy input") == before


def test_a_late_reply_does_not_replace_a_newer_one(board):
    held = []
    board.press("Empty")
    board.page.route("**/api/maze", lambda route: route.continue_() if held else held.append(route))
    board.control("live").check()
    board.page.get_by_label("Goal", exact=True).check()
    board.click(0, 3)
    expect(board.headline).to_have_text("3 moves")
    with board.page.expect_response("**/api/maze") as late:
        held[0].continue_()
    assert late.value.json()["route"]["steps"] == 14
    board.settle()
    expect(board.headline).to_have_text("3 moves")


def test_a_stopped_server_is_reported_and_picked_up_again(page):
    with served() as address:
        board = Board(page, address)
    board.press("Find Path")
    expect(board.problem).to_contain_text("server has stopped")
    with served(port=address.split(":")[2].strip("/")):
        expect(board.headline).to_have_text("20 moves", timeout=15000)
        expect(board.problem).to_be_hidden()


def test_the_keyboard_alone(board):
    keys = board.page.keyboard
    for _ in range(2):
        keys.press("Tab")
    for key in ("ArrowDown", "Space"):
        keys.press(key)
    expect(board.page.locator("#spoken")).to_have_text("Row 1, column 0: mark")
    for key in ("ArrowDown", "g", *["Tab"] * 4, "Enter"):
        keys.press(key)
    expect(board.page.get_by_role("status").first).to_contain_text("4 moves")
    board.page.get_by_role("tab", name="Maze").press("ArrowRight")
    expect(board.headline).to_contain_text("Knight")


def test_a_phone_in_the_dark(board):
    board.page.set_viewport_size({"width": 340, "height": 640})
    board.page.emulate_media(color_scheme="dark")
    for name in ("Knight", "Coin", "City", "Pyramid", "Maze"):
        board.tab(name)
        assert board.page.evaluate("document.documentElement.scrollWidth") <= 340
    assert board.colour_at(0, 1) == "#1b222c"


def test_a_dropped_file_opens_with_zoom_and_pan(board):
    board.tab("Knight")
    board.page.evaluate(
        """() => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(["1,2,3\\n4,#,6\\n"], "costs.csv"));
          document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }"""
    )
    expect(board.detail).to_contain_text("cost 11")
    board.page.locator("#file").set_input_files(
        {
            "name": "big.txt",
            "mimeType": "",
            "buffer": (b"." * 200 + b"\n") * 199 + b"#" * 199 + b"G",
        }
    )
    expect(board.headline).to_have_text("398 moves")
    board.page.mouse.move(*board.pixel(100, 100))
    board.page.mouse.wheel(0, -800)
    board.settle()
    x, _, scale = board.view()
    board.drag((100, 100), (100, 105))
    assert board.view()[0] == pytest.approx(x + 5 * scale, abs=1)
    board.click(100, 100)
    board.click(103, 104)
    expect(board.headline).to_have_text("7 moves")


def test_another_tabs_file_opens_there(board):
    board.page.locator("#file").set_input_files(Path(__file__).parents[2] / "examples" / "coin.txt")
    expect(board.headline).to_have_text("2 changes")


def test_a_pinch_zooms_and_edits_nothing(board):
    before, scale = board.copied("Copy input"), board.view()[2]
    screen, (x, y) = board.page.context.new_cdp_session(board.page), board.pixel(1, 3)
    for kind, gaps in (("Start", [0]), ("Start", [0, 40]), ("Move", [0, 120]), ("End", [])):
        points = [{"x": x + gap, "y": y, "id": finger} for finger, gap in enumerate(gaps)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    board.settle()
    assert board.view()[2] > scale
    assert board.copied("Copy input") == before


def test_a_robot_map_from_the_command_line(page, data):
    with served(data / "ros" / "tb3_sandbox.yaml") as address:
        board = Board(page, address)
        board.click(193, 160)
        board.click(173, 236)
        expect(board.detail).to_contain_text(re.compile(r"4\.[12]\d* m"))
