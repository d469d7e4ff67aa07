import asyncio
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from gridwalk.board import limits, maze
from gridwalk.board.app import create_app
from gridwalk.cli import run

MAZE = {"rows": 1, "cols": 2, "walls": "AA==", "start": [0, 0], "goal": [0, 1]}


@pytest.fixture(scope="module")
def client(address):
    with httpx.Client(base_url=address, trust_env=False) as session:
        yield session


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/api/maze", json=MAZE).status_code == 200
    assert client.post("/api/maze", json=MAZE, headers=headers).status_code == 403
    assert client.get("/", headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("maze", {**MAZE, "rows": 8192, "cols": 8192}, "past the limit"),
        ("maze", {**MAZE, "rows": 2048, "cols": 2048, "breaks": 1}, "breaking walls"),
        ("maze", {**MAZE, "rows": 0}, "rows"),
        ("maze", {**MAZE, "moves": "eight", "breaks": 1}, "“Four sides” moves or “King” moves"),
        ("maze", {**MAZE, "walls": "é"}, "base64"),
        ("maze", {**MAZE, "cols": 99}, "needs 13"),
        ("maze", {**MAZE, "goal": [0, 10**40]}, "outside"),
        ("maze", {**MAZE, "moves": "rook"}, "one of"),
        ("maze", {**MAZE, "cost": "AAAAAAAA+H8AAAAAAAD4fw=="}, "nan"),
        ("maze", [], "dictionary"),
        ("generate", {"rows": 8192, "cols": 8192, "kind": "perfect", "seed": 0}, "past the limit"),
        ("knight", {"rows": 101, "cols": 5, "start": [0, 0]}, "100"),
        ("coin", {"letters": ["RR"], "deadline": 1}, "no *"),
        ("coin", {"letters": ["R" * 201], "deadline": 1}, "200"),
        ("city", {"rows": 1001, "cols": 1, "walls": ""}, "1000"),
        ("pyramid", {"rows": 7}, "6 and 12"),
        ("pyramid", {"rows": 6144}, "3072"),
        ("write/coin", {"rows": ["R*"]}, "numbers"),
        ("write/maze", {"rows": ["..", "."]}, "missing cell"),
        ("read/knight", b"1000 1000", "up to 100"),
        ("read/coin", b"9999999 9999999 1 *", "past the limit"),
        ("read/nothing", b"1", "the tabs are"),
        ("map", b"\x00\x01\x02", "binary"),
        ("map?label=map.yaml", b"image: depot.pgm\nresolution: 1", "gridwalk board FILE"),
    ],
)
def test_a_bad_request_gets_its_cause(client, route, body, cause):
    reply = client.post(f"/api/{route}", **{"content" if isinstance(body, bytes) else "json": body})
    assert 400 <= reply.status_code < 500
    assert cause in reply.json()["error"]


def test_an_oversized_body_is_refused(client):
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall(
            b"POST /api/map HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"
        )
        assert b" 413 " in connection.recv(100)
    assert client.post("/api/map", content=(b"." * 2**20 for _ in range(65))).status_code == 413


def test_the_page_knows_the_servers_limits(client):
    copied = re.findall(r"const (\w+) = (\d+)", client.get("/limits.js").text)
    assert len(copied) > 5
    assert copied == [(name, str(getattr(limits, name))) for name, _ in copied]
    sides = {
        int(most) for most in re.findall(r'name="rows" min="1" max="(\d+)"', client.get("/").text)
    }
    assert sides == {value for name, value in vars(limits).items() if name.endswith("_SIDE")}


def test_only_the_page_is_served(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert [client.get(path).status_code for path in ("/%2e%2e/app.py", "/docs")] == [404, 404]


def test_a_slow_request_does_not_hold_up_others(monkeypatch):
    entered, released = threading.Event(), threading.Event()
    monkeypatch.setattr(maze, "_way", lambda *_: entered.set() or released.wait(30))

    async def overtake():
        transport = httpx.ASGITransport(create_app())
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as session:
            slow = asyncio.create_task(session.post("/api/maze", json=MAZE))
            await asyncio.to_thread(entered.wait, 30)
            await session.post("/api/pyramid", json={"rows": 3})
            released.set()
            return (await slow).json()

    # In a thread of its own, since Playwright may be running a loop in this one.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, overtake()).result() == {"route": True}


def test_a_busy_port_gets_a_plain_message(client):
    command = [
        sys.executable,
        "-m",
        "gridwalk",
        "board",
        "--no-browser",
        "--port",
        str(client.base_url.port),
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "is in use" in done.stderr


def test_a_missing_extra_gets_a_hint(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert run(["board"]) == 2
    assert "gridwalk[board]" in capsys.readouterr().err
