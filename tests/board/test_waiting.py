"""What the page shows while its engine is slow, refusing or gone."""

import re

from driver import Board, served
from playwright.sync_api import expect


def test_a_slow_reply_is_neither_mistaken_for_an_answer_nor_waited_for(page, server):
    board, held = Board(page, server), []
    board.press("Empty")
    page.route("**/api/maze", lambda route: route.continue_() if held else held.append(route))
    board.control("live").check()
    expect(board.headline).to_have_text("Working…")
    page.get_by_label("Goal", exact=True).check()
    with page.expect_event("requestfailed"):
        board.click(0, 3)
    expect(board.headline).to_have_text("3 moves")
    page.route("**/api/coin", held.append)
    page.get_by_role("tab", name="Coin").click()
    assert (board.headline.text_content(), board.detail.text_content()) == ("Working…", "")
    board.tab("Maze")
    page.route("**/api/maze", held.append)
    board.click(0, 4)
    expect(board.headline).to_have_text("Working…")
    assert board.colour_at(0, 1, settled=False) == "#ffffff"


def test_a_stopped_server_is_reported_and_picked_up_again(page):
    with served() as address:
        board = Board(page, address)
    board.press("Find Path")
    for tab in ("Coin", "Maze"):
        board.tab(tab)
        expect(board.problem).to_contain_text("server has stopped")
        assert (board.headline.text_content(), board.detail.text_content()) == ("No answer", "")
    with served(port=address.split(":")[2].strip("/")):
        expect(board.headline).to_have_text("20 moves")
        expect(board.problem).to_be_hidden()


def test_a_refused_question_says_why_until_it_changes(board):
    board.set("rows", 1500)
    board.set("cols", 1500)
    board.set("breaks", 1)
    expect(board.problem).to_contain_text("For breaking walls")
    assert (board.headline.text_content(), board.detail.text_content()) == ("No answer", "")
    board.press("Undo")
    expect(board.problem).to_be_hidden()


def test_slow_work_can_be_stopped_and_the_engine_answers_again(board):
    board.tab("City")
    board.tab("Maze")
    board.set("rows", 1448)
    board.set("cols", 1448)
    board.press("Generate")
    board.press("Stop")
    expect(board.problem).to_contain_text("was stopped")
    board.tab("Knight")
    board.press("Solve")
    expect(board.headline).to_have_text("64 squares")
    board.tab("Maze")
    board.press("Undo")
    expect(board.control("cols")).to_have_value("8")


def test_a_slow_result_survives_a_change_of_view_but_not_a_closed_dialog(page, server):
    board, held = Board(page, server), []
    page.route(re.compile("/api/(generate|open)"), held.append)

    def release():
        with page.expect_response(held[0].request.url):
            held.pop().continue_()
        expect(page.locator("#working")).to_have_attribute("data-count", "0")

    before = board.fields()
    with page.expect_request("**/api/generate"):
        board.press("Generate")
    board.control("live").check()
    release()
    after = board.fields()
    assert (after["walls"] != before["walls"], after["live"]) == (True, True)
    board.press("Paste input")
    page.locator("#dialog-text").fill("..")
    with page.expect_request(re.compile("/api/open")):
        board.press("Load")
    board.press("Close")
    board.press("Paste input")
    release()
    board.press("Close")
    assert board.fields() == after


def test_a_stopped_question_is_asked_again_only_on_request(page, server):
    board, held = Board(page, server), []
    page.route("**/api/maze", lambda route: route.continue_() if held else held.append(route))
    board.press("Find Path")
    board.press("Stop")
    page.get_by_label("Cost", exact=True).check()
    board.settle()
    expect(board.headline).to_have_text("Stopped")
    board.press("Ask again")
    expect(board.headline).to_have_text("20 moves")
