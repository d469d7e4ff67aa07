import json
import shutil
import subprocess
from typing import NamedTuple

import pytest
from attempts import PROGRAMS

from gridwalk.cli import run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def gridwalk(capsys):
    """Runs the command line in this process. The programs under check are real processes."""

    def call(*arguments):
        return Outcome(run([str(word) for word in arguments]), *capsys.readouterr())

    return call


@pytest.fixture
def report(gridwalk):
    def call(name, command, *options):
        return gridwalk("check", name, "--seed", 1, *options, "--", *command)

    return call


@pytest.fixture
def check(report):
    def call(name, command, *options):
        status, out, _ = report(name, command, "--json", *options)
        facts = json.loads(out)
        assert status == (facts["verdict"] != "AC")
        return facts

    return call


@pytest.fixture
def given(tmp_path):
    """The options that judge one input."""

    def options(text):
        (tmp_path / "case.txt").write_text(text)
        return "--input", tmp_path / "case.txt"

    return options


@pytest.fixture
def built(tmp_path):
    """The command for a C++, Java or JavaScript program."""

    def tool(name):
        return shutil.which(name) or pytest.skip(f"{name} is not installed")

    def command(name):
        source = PROGRAMS / name
        if source.suffix == ".cjs":
            return [tool("node"), source]
        if source.suffix == ".java":
            subprocess.run([tool("javac"), "-d", tmp_path, source], check=True)
            return [tool("java"), "-cp", tmp_path, source.stem]
        binary = tmp_path / source.stem
        subprocess.run([tool("g++"), "-std=c++17", "-O2", "-o", binary, source], check=True)
        return [binary]

    return command
