"""What the page shows while its engine is slow, refusing or gone."""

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
