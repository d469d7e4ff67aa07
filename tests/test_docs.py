"""Runs the examples in the README, the docs and the docstrings."""

import ast
import doctest
import importlib.util
import os
import pkgutil
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gridwalk
from gridwalk.board import limits as board_limits
from gridwalk.model import limits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    fenced = re.compile(rf"^```{language}\n(.*?)^```", re.M | re.S)
    found = {page.name: "\n".join(fenced.findall(page.read_text())) for page in PAGES}
    return [pytest.param(text, id=name) for name, text in found.items() if text]


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def recipes():
    """Each with the page's first lines, so that none can lean on another."""
    opening, *sections = (ROOT / "docs" / "recipes.md").read_text().split("\n## ")
    for section in sections:
        if "```pycon" in section:
            text = "\n".join(re.findall(r"^```pycon\n(.*?)^```", opening + section, re.M | re.S))
            marks = [pytest.mark.trial] * ("Dask" in section)  # A cluster is slow to start.
            yield pytest.param(text, id=section.partition("\n")[0], marks=marks)


@pytest.mark.parametrize(
    "text", [*(page for page in blocks("pycon") if page.id != "recipes.md"), *recipes()]
)
def test_python_examples(text, beside_the_examples):
    for library in re.findall(r"^>>> (?:import|from) (\w+)", text, re.M):
        pytest.importorskip(library)
    example = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("text", blocks("console"))
def test_shell_examples(text, beside_the_examples):
    """A line of `...` in the output stands for anything."""
    for step in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, _, expected = step.partition("\n")
        command = command.replace("scripts/run", "gridwalk")
        done = subprocess.run(
            command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        shown, printed = (
            re.sub(r" +$", "", each.rstrip(), flags=re.M) for each in (expected, done.stdout)
        )
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_docstring_examples():
    """Read from the source, since doctest would pass over a class that says it is `gridwalk`'s."""
    runner, parser = doctest.DocTestRunner(), doctest.DocTestParser()
    for found in pkgutil.walk_packages(gridwalk.__path__, "gridwalk."):
        source = Path(importlib.util.find_spec(found.name).origin)
        if source.suffix != ".py" or ">>>" not in source.read_text():
            continue
        names = vars(importlib.import_module(found.name))
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                text = ast.get_docstring(node) or ""
                runner.run(parser.get_doctest(text, dict(names), node.name, None, 0))
    assert (runner.failures, runner.tries >= 19) == (0, True)


def test_the_hackerrank_example():
    command = [sys.executable, ROOT / "examples" / "coin_on_the_table.py"]
    assert subprocess.check_output(command, input="2 3 3\nUU*\nRUU\n", text=True) == "2\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_limit_is_listed():
    page = (ROOT / "docs" / "limits.md").read_text()
    values = [
        value
        for module in (limits, board_limits)
        for name, value in vars(module).items()
        if name.startswith("MAX_")
    ]
    assert [value for value in values if f"{value:,}" not in page] == []


def test_the_list_of_problems_is_made_from_them():
    lister = runpy.run_path(str(ROOT / "scripts" / "list_problems.py"))
    assert lister["page"]() == lister["PAGE"].read_text("utf-8"), "run scripts/list_problems.py"
