"""`gridwalk solve`."""

import sys
from pathlib import Path

import click

from gridwalk.catalogue import problem_named
from gridwalk.catalogue._finding import name_of, unknown
from gridwalk.cli import options, output
from gridwalk.model.errors import InputError
from gridwalk.model.source import read_source, source_in
from gridwalk.problems import Problem


@click.command("solve")
@click.argument("word", metavar="PROBLEM")
@click.argument("file", type=options.FILE, required=False)
@click.option("--explain", is_flag=True, help="Follow the answer with a picture of why.")
@options.picture_option
def command(word: str, file: Path | None, explain: bool, picture: Path | None) -> None:
    """Read a judge's input, and print the judge's answer.

    The input comes from FILE, or from stdin. `gridwalk problems` lists the problems. PROBLEM may
    also be a problem file.
    """
    if name := name_of(word):
        _solve(problem_named(name), file, explain, picture)
    elif (path := Path(word)).suffix.lower() == ".py":
        # Imported here, since a judge times the whole of a built-in problem's `solve`.
        from gridwalk.check.own.problem_file import blaming, problem_in

        if (problem := problem_in(path)).reference:
            raise InputError("this problem's answers come from its reference, so run that")
        output.check_picture(picture, [path])
        with blaming(path):
            _solve(problem, file, explain, picture)
    else:
        raise unknown(word)


def _solve(problem: Problem, file: Path | None, explain: bool, picture: Path | None) -> None:
    if file is not None and file != options.STDIN:
        source = source_in(file)
        output.check_picture(picture, [file])
    elif sys.stdin is None:
        raise InputError("stdin is closed, so name a file")
    else:
        if picture is not None:
            output.check_picture(picture, [sys.stdin.fileno()])
        if sys.stdin.isatty():
            keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            click.echo(f"Type or paste the input, then press {keys} on a new line.", err=True)
        source = read_source(sys.stdin.buffer, "")
    case = problem.read(source)
    scene = problem.picture(case) if explain or picture else None
    if scene is not None:
        output.save_picture(picture, scene, with_notes=True)
    sys.stdout.writelines(f"{line}\n" for line in problem.solve(case))
    if scene is not None and explain:
        print()
        output.show(scene)
