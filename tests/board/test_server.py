import json
import os
import re
import select
import signal
import socket
import subprocess
import sys
import time
import tracemalloc
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from gridwalk import InputError
from gridwalk.board import limits
from gridwalk.board.bulk import refuse_large_table
from gridwalk.board.handlers import answer
from gridwalk.cli import run

MAZE = {"rows": 1, "cols": 2, "walls": "AA==", "start": [0, 0], "goal": [0, 1]}


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=60) as session:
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
        ("write/maze", {"rows": ["..", "."]}, "rows of one length"),
        ("read/knight", b"1000 1000", "up to 100"),
        ("read/coin", b"9999999 9999999 1 *", "past the limit"),
        ("read/nothing", b"1", "the tabs are"),
        ("output/knight", b"1000 1000", "up to 100"),
        ("output/coin", b"1 1", "ends before"),
        ("open?tab=chess", b"1", "the tabs are"),
        ("open?width=2", b"12345", "do not fill"),
        ("open?tab=knight", b" \n", "empty"),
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
    copied = re.findall(r"const (\w+) = (\d+)", client.get("/requests/limits.js").text)
    decoder = Path(__file__).parents[2] / "website" / "engine" / "pictures.js"
    copied += re.findall(r"const (MAX\w+) = (\d+)", decoder.read_text())
    assert len(copied) > 5
    assert copied == [(name, str(getattr(limits, name))) for name, _ in copied]
    sides = {
        int(most) for most in re.findall(r'name="rows" min="1" max="(\d+)"', client.get("/").text)
    }
    assert sides == {value for name, value in vars(limits).items() if name.endswith("_SIDE")}


def test_only_the_page_is_served(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert [client.get(path).status_code for path in ("/%2e%2e/app.py", "/docs")] == [404, 404]


@contextmanager
def started(folder=None):
    """A server in a process group of its own, as a terminal would start it."""
    command = [Path(sys.executable).with_name("gridwalk"), "board", "--no-browser", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as session:
                yield process, session
        finally:
            process.terminate()


def ask_slowly(session):
    """The connection of a request for many seconds of work."""
    body = json.dumps({"rows": 1448, "cols": 1448, "kind": "loops", "seed": 1})
    head = f"POST /api/generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    connection = socket.create_connection((session.base_url.host, session.base_url.port))
    connection.sendall((head + body).encode())
    return connection


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never came true")


@pytest.mark.thorough
def test_work_is_bounded_and_dropped_and_holds_up_no_other():
    with started() as (process, session):
        workers = psutil.Process(process.pid).children
        slow = [ask_slowly(session)]
        assert session.post("/api/maze", json=MAZE).json()["route"]["steps"] == 1
        assert not select.select(slow, [], [], 0)[0]
        slow += [ask_slowly(session) for _ in range(limits.MAX_WORKERS + 2)]
        wait_for(lambda: len(workers()) >= limits.MAX_WORKERS)
        assert session.get("/api/opened").json() is None
        assert len(workers()) == limits.MAX_WORKERS
        busy = workers()
        wait_for(lambda: all(sum(worker.cpu_times()[:2]) > 1 for worker in busy))
        for connection in reversed(slow):
            connection.close()
        # A worker that had finished its question would have stayed for the next.
        wait_for(lambda: not any(worker.is_running() for worker in busy))
        assert session.post("/api/maze", json=MAZE).status_code == 200


@pytest.mark.parametrize("to_workers_too", [False, True])
def test_ctrl_c_in_mid_work_stops_quietly(to_workers_too):
    with started() as (process, session):
        session.post("/api/maze", json=MAZE)
        with ask_slowly(session) as connection:
            session.get("/api/opened")
            workers = psutil.Process(process.pid).children()
            (os.killpg if to_workers_too else os.kill)(process.pid, signal.SIGINT)
            said = process.communicate(timeout=60)[1].splitlines()
            with suppress(ConnectionResetError):
                assert b" 200 " not in connection.recv(100)
        assert (process.returncode, said[1:]) == (0, ["The board has stopped."])
        wait_for(lambda: not any(map(is_working, workers)))


def is_working(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_a_learners_modules_are_not_imported(tmp_path):
    for name in ("queue", "random", "math"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    with started(tmp_path) as (_, session):
        assert session.post("/api/maze", json=MAZE).status_code == 200


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("write/{tab}", lambda: json.dumps({"rows": [1] * 300_000}).encode(), "16,384 items"),
        ("write/{tab}", lambda: json.dumps({"rows": [1] * 16_000}).encode(), "valid string"),
        ("map", lambda: b"\n" * 3_000_000, "empty"),
        ("open", lambda: b".\n" * 1_000_000, "131,072 lines"),
        ("read/{tab}", lambda: b".\n" * 1_000_000, "131,072 lines"),
        ("map", lambda: (b"1,2," * 1499 + b"1,2\n") * 3000, "tables of up to"),
        ("open", lambda: (b"1 2 " * 1499 + b"1 2\n") * 3000, "tables of up to"),
    ],
)
def test_bulk_is_refused_in_little_more_memory_than_its_own(route, body, cause):
    request = body()
    tracemalloc.start()
    try:
        status, reply = answer(route, request, {"tab": "maze"})
        most = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (status >= 400, cause in json.loads(reply)["error"]) == (True, True)
    assert most < 3 * len(request) + 2**20


def test_a_table_with_decimal_commas_is_counted_by_its_numbers():
    refuse_large_table((b"1,5;" * 2047 + b"2,25\n") * 2048)
    with pytest.raises(InputError, match="tables"):
        refuse_large_table((b"1,5;" * 2199 + b"2,25\n") * 2048)


def test_a_map_takes_a_legend_and_a_refusal_offers_one(client):
    refusal = client.post("/api/map", content=b"@<~\n<<$").json()
    found = client.post("/api/map", content=b"@<~\n<<$", params=refusal["choices"][0]).json()
    assert (found["start"], found["goal"], found["unplaced"]) == ([0, 0], [1, 2], [])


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
