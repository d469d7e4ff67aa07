"""Processor time is judged, so neither sleep nor a busy machine counts against a program."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from gridwalk.catalogue.knight import Knight
from gridwalk.problems import Case, JudgeLimits


def works_for(seconds):
    script = f"import time\nwhile time.process_time() < {seconds}: pass\nprint(True)"
    return [sys.executable, "-S", "-c", script]


@pytest.mark.parametrize(
    ("seconds", "verdict", "is_warned"), [(0, "AC", False), (2.4, "AC", True), (9, "TLE", False)]
)
@pytest.mark.thorough
def test_up_to_twice_the_limit_passes_with_a_warning(
    report, given, monkeypatch, seconds, verdict, is_warned
):
    monkeypatch.setattr(Knight, "limits", JudgeLimits(0, 128))  # Python then has 2 s.
    monkeypatch.setattr(Knight, "every_case", [Case(a=1, b=1)])
    _, out, err = report("knight", works_for(seconds), *given("1 1"))
    assert (out.split(":")[0], "the judge may refuse it" in err) == (verdict, is_warned)


def test_the_users_limit_is_exact(check, given):
    assert check("knight", works_for(0.6), *given("1 1"), "--time-limit", 0.5)["verdict"] == "TLE"


def test_a_childs_time_counts(check, given):
    command = [sys.executable, "-c", f"import subprocess; subprocess.run({works_for(60)!r})"]
    facts = check("knight", command, *given("1 1"), "--time-limit", 0.5)
    assert facts["cause"] == "it was still running after 0.5 s"


def test_sleep_is_not_processor_time(check, given):
    command = [sys.executable, "-S", "-c", "import time; time.sleep(1); print(True)"]
    assert check("knight", command, *given("1 1"), "--time-limit", 0.5)["verdict"] == "AC"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's processor affinity")
@pytest.mark.thorough
def test_a_program_that_is_starved_of_a_core_is_waited_for(check, given):
    """With 15 rivals for its core it needs 4 s by the clock, and the idle limit is 2.4 s."""
    pinned = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    *python, script = works_for(0.25)
    with ExitStack() as stack:
        for _ in range(15):
            rival = subprocess.Popen([*python, pinned + works_for(30)[-1]])
            stack.enter_context(rival)
            stack.callback(rival.kill)
        facts = check("knight", [*python, pinned + script], *given("1 1"), "--time-limit", 0.4)
    assert facts["verdict"] == "AC"


def test_a_brief_peak_of_memory_is_seen(check, given):
    command = [sys.executable, "-S", "-c", "len(b'x' * 2**28); print(True)"]
    assert check("knight", command, *given("1 1"), "--memory-limit", 200)["verdict"] == "MLE"
