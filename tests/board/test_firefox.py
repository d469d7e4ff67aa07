"""Links, reload, the clipboard and saving, in Firefox. Playwright drives only its own build of it."""

import json
import os
import shutil
import socket
from pathlib import Path

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

RELEASED = json.loads(Path(__file__).with_name("released-links.json").read_text())


class Firefox:
    def __init__(self, client, downloads):
        self.client, self.downloads = client, downloads

    def until(self, condition):
        return Wait(self.client, timeout=120).until(lambda _: condition())

    def find(self, selector):
        return self.client.find_element(By.CSS_SELECTOR, selector)

    def shows(self, text):
        return self.until(lambda: text in self.find("#result").get_property("textContent"))

    def copied(self, button):
        """What Ctrl-V then types."""
        self.client.execute_script("document.getElementById('done').textContent = ''")
        self.find(button).click()
        self.until(lambda: "Copied" in self.find("#done").text)
        self.find("#paste").click()
        self.find("#dialog-text").send_keys(Keys.CONTROL, "v")
        text = self.until(lambda: self.find("#dialog-text").get_property("value"))
        self.find("#dialog-close").click()
        return text

    def saved(self, button, name):
        file = self.downloads / name
        file.unlink(missing_ok=True)
        self.find(button).click()
        self.until(lambda: file.exists() and file.stat().st_size)
        return file


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program and not os.environ.get("GRIDWALK_REQUIRE_BROWSER"):
        pytest.skip("Firefox is not installed")
    downloads = tmp_path_factory.mktemp("downloads")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    prefs = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    client = Marionette(bin=program, port=port, headless=True, prefs=prefs, gecko_log=log)
    try:
        client.start_session()
        client.set_window_rect(width=1280, height=900)
        yield Firefox(client, downloads)
    finally:
        client.cleanup()


def test_links_reload_the_clipboard_and_saving(firefox, address):
    for saved in RELEASED:
        firefox.client.navigate(address + saved["link"])
        firefox.shows(saved["detail"])
        assert firefox.copied("#copy-input") == saved["input"]
    firefox.find("#tab-city").click()
    firefox.find("#board").click()
    firefox.client.refresh()
    firefox.shows("6 routes")
    assert firefox.copied("#copy-output") == "Yes\n"
    link, file = firefox.copied("#copy-link"), firefox.saved("#save-board", "city.gridwalk.json")
    assert firefox.saved("#save-png", "city.png").read_bytes().startswith(b"\x89PNG")
    assert firefox.saved("#save-svg", "city.svg").read_text().startswith("<svg")
    for reopen in (
        lambda: firefox.client.navigate(link),
        lambda: firefox.find("#file").send_keys(str(file)),
    ):
        firefox.find("#board").click()
        firefox.shows("2 routes")
        reopen()
        firefox.shows("6 routes")
    firefox.find("#board").click()
    firefox.client.go_back()
    firefox.client.go_forward()
    firefox.shows("2 routes")


def test_a_board_too_large_for_the_windows_storage_survives_a_reload(firefox, address, tmp_path):
    (file := tmp_path / "costs.txt").write_bytes((b"12" * 400 + b"\n") * 800)
    firefox.client.navigate(address + "?large#maze")
    firefox.until(lambda: firefox.find("#headline").text)
    firefox.find("#file").send_keys(str(file))
    firefox.shows("1,598 moves")
    firefox.client.refresh()
    firefox.shows("1,598 moves")
