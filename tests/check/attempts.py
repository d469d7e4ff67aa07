"""Commands for the programs in `programs/`, and what `check` said about them."""

import sys
from pathlib import Path

from gridwalk.formats.source import Source
from gridwalk.problems import problem_named

PROGRAMS = Path(__file__).with_name("programs")
GRIDWALK = [sys.executable, "-m", "gridwalk"]


def python(name, *arguments):
    """Without `site`, since each test starts it a hundred times."""
    return [sys.executable, "-S", PROGRAMS / f"{name.replace('-', '_')}.py", *arguments]


def prints(text):
    return [sys.executable, "-S", "-c", f"import os; os.write(1, {text.encode()!r})"]


def valid_case(name, text):
    problem = problem_named(name)
    case = problem.read(Source(text))
    assert problem.past_limits(case) is None
    return case
