"""Every text format, however an editor saved it, and files that are no map at all."""

import codecs
import io

import numpy as np
import pytest

import gridwalk as gw
from gridwalk.formats.loading import read_map
from gridwalk.model.limits import MAX_FILE_BYTES

MAPS = {
    "dots": "S..#\n.#..\n...G\n",
    "spaces": "#####\nS # #\n#   G\n#####\n",
    "csv": "1,2.5,3\n4,#,6\n",
    "semicolons": "1;2,5;3\n4;#;6\n",
    "spaced": "1 20 3\n4 inf 6\n",
    "digits": "123\n4#6\n",
    "moving-ai": "type octile\nheight 2\nwidth 3\nmap\n..T\n@..\n",
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "crlf-twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "byte-order-mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "no-final-newline": lambda text: text.rstrip().encode(),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing-spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "windows-1252": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "dos-end-mark": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", MAPS)
def test_a_saved_file_gives_the_clean_result(tmp_path, kind, saving):
    (tmp_path / "map").write_bytes(SAVINGS[saving](MAPS[kind]))
    found, clean = gw.load(tmp_path / "map"), gw.parse(MAPS[kind])
    assert (found.start, found.goal) == (clean.start, clean.goal)
    assert np.array_equal(found.grid.passable, clean.grid.passable)
    assert np.array_equal(found.grid.cost, clean.grid.cost)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("map.txt", b"", "empty"),
        ("map.png", b"", "empty"),
        ("map.txt", bytes(range(256)), "binary"),
        ("map.txt", "S.G".encode("utf-16")[:-1], "cut short"),
        ("map.png", b"<html>Not found", "not a .png file"),
        ("map.xlsx", b"PK\x03\x04\x14\x00", "save it as CSV"),
        ("map.webp", b"RIFF\x10\0\0\0WEBPVP8", "damaged"),
        ("dem.tif", b"II*\0\x08\0\0\0", "on a GeoTIFF"),
        ("level.tmx", b'<?xml version="1.0"?>\n<map version="1.10">', "A Tiled map"),
        ("old.scen", b"0\ta.map\t1\t1\t0\t0\t0\t0\t0", "gridwalk scenarios"),
        ("map.svg", b"<svg></svg>", "as PNG"),
        ("a.scen", b"version 1\n0\ta.map\t1\t1\t0\t0\t0\t0\t0", "gridwalk scenarios"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_no_map(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(gw.InputError, match=f"{name}: .*{message}"):
        gw.load(tmp_path / name)


def test_paths_that_are_no_file(tmp_path):
    for path, message in (tmp_path, "a folder"), (tmp_path / "x", "no such"), ("\0", "no file"):
        with pytest.raises(gw.InputError, match=message):
            gw.load(path)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "map").open("wb") as file:
        file.write(b"." * 2**17)
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(gw.InputError, match="past the limit"):
        gw.load(tmp_path / "map")


def test_an_option_for_another_format_is_announced(tmp_path):
    (tmp_path / "map").write_text("S.G")
    with pytest.warns(gw.InputWarning, match="invert= has no effect"):
        assert gw.load(tmp_path / "map", invert=True).grid.passable.all()


def test_without_a_folder_no_other_file_is_opened():
    with pytest.raises(gw.InputError, match="needs its image"):
        read_map(io.BytesIO(b"image: map.pgm"), "map.yaml", None)
