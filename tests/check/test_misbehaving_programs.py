"""Each way to misbehave gets its verdict, and no process outlives the check."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from threading import Event

import psutil
import pytest
from attempts import GRIDWALK, python

from gridwalk.running.command import Program
from gridwalk.running.processes import ProcessRunner
from gridwalk.running.runner import Limits

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and sessions")


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def assert_all_ended(folder):
    pids = [int(path.name) for path in folder.iterdir()]
    assert pids
    assert eventually(lambda: not any(map(is_alive, pids)))


@pytest.mark.parametrize(
    ("attempt", "options", "verdict", "words"),
    [
        ("loops", ["--time-limit", 0.3], "TLE", "after 0.3 s"),
        pytest.param(
            "sleeps", ["--time-limit", 0.3], "TLE", "after 0.3 s", marks=pytest.mark.thorough
        ),
        ("floods", [], "OLE", "far more than the answer"),
        ("floods_stderr", [], "OLE", "stderr"),
        ("eats_memory", ["--memory-limit", 64], "MLE", "64 MB"),
        ("child_eats_memory", ["--memory-limit", 64], "MLE", "64 MB"),
        ("silent", [], "WA", "nothing was printed"),
        ("not_utf8", [], "WA", "the output is not UTF-8"),
        ("crashes", [], "RE", "status 1"),
        pytest.param("segfaults", [], "RE", "signal 11", marks=posix_only),
    ],
)
def test_verdict(check, attempt, options, verdict, words):
    facts = check("coin", python("misbehave", attempt), *options)
    assert (facts["verdict"], facts["diagnosis"]) == (verdict, None)
    assert words in facts["cause"]


def test_the_judges_memory_limit_is_the_default(check):
    facts = check("knight", python("misbehave", "eats_memory"))
    assert (facts["verdict"], facts["cause"]) == ("MLE", "it used more than 288 MB")


def test_a_large_input_that_is_never_read_blocks_nothing(check, given):
    city = "300 300\n" + ("1 " * 300 + "\n") * 300
    assert check("city", python("misbehave", "never_reads"), *given(city))["verdict"] == "AC"


def test_a_crash_shows_the_end_of_stderr(report):
    out = report("coin", python("misbehave", "crashes")).out
    assert "IndexError: the last words" in out
    assert "debugging 0\n" not in out


def test_output_cannot_hide_a_character_or_drive_the_terminal(report):
    out = report("coin", python("misbehave", "colours")).out
    assert r"\x1b[31m0\x1b[0m\u200b" in out
    assert "\x1b" not in out


@posix_only
@pytest.mark.parametrize("attempt", ["leaves_child", "leaves_detached_child"])
def test_a_child_ends_with_its_own_run(tmp_path, attempt):
    runner = ProcessRunner(
        Program((*map(str, python("misbehave", attempt, tmp_path)),)), Limits.exactly(30, 512)
    )
    assert runner.run("", 100, Event())[:4] == ("", "", "done\n", "")
    assert_all_ended(tmp_path)


@posix_only
def test_a_time_out_leaves_no_child(check, tmp_path):
    command = python("misbehave", "waits_with_children", tmp_path)
    assert check("coin", command, "--time-limit", 0.1)["verdict"] == "TLE"
    assert_all_ended(tmp_path)


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_child(tmp_path, name):
    number = getattr(signal, name)
    command = python("misbehave", "waits_with_children", tmp_path)
    with subprocess.Popen(
        [*GRIDWALK, "check", "coin", "--time-limit", "50", "--", *command],
        stderr=subprocess.PIPE,
        # The tests may themselves run with the signal ignored, as a background job does.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        assert eventually(lambda: len(list(tmp_path.iterdir())) >= 3)
        process.send_signal(number)
        assert process.communicate(timeout=30)[1] == b""
    assert process.returncode == 128 + number
    assert_all_ended(tmp_path)
