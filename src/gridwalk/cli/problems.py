"""`gridwalk problems`."""

import sys
import textwrap

import click

from gridwalk.catalogue import file_of, names_of, problem_named
from gridwalk.catalogue._finding import matching, name_of, unknown
from gridwalk.cli import options, output
from gridwalk.problems import Problem


@click.command("problems")
@click.argument("words", metavar="[WORD]", nargs=-1)
@click.option("--show", metavar="NAME", help="Print that problem's file, as a model for your own.")
@options.json_option
def command(words: tuple[str, ...], show: str | None, as_json: bool) -> None:
    """List the judge problems, or those that match a word, such as island."""
    if show is not None:
        if words or as_json:
            raise click.UsageError("--show takes one problem's name, and no other word or option")
        if not (name := name_of(show)):
            raise unknown(show)
        # As bytes, since Python reads the saved file as UTF-8 whatever the terminal uses.
        sys.stdout.buffer.write(file_of(name).read_bytes())
        return
    names = matching(asked := " ".join(words))
    if as_json:
        facts = [{"name": n, "title": problem_named(n).title, "ids": names_of(n)} for n in names]
        output.print_json({"problems": facts})
        return
    if not names:
        raise unknown(asked)
    # A name such as maze is also a word in other problems' titles.
    if meant := name_of(asked) or (names[0] if len(names) == 1 else None):
        _print_entry(problem := problem_named(meant))
        _print_statement(problem)
    if (others := [name for name in names if name != meant]) and meant:
        print("\nOther problems that match:")
    for name in others:
        _print_entry(problem_named(name))


def _print_entry(problem: Problem) -> None:
    print(f"{problem.name:<18}{problem.title}\n{'':<18}{problem.question}")


def _print_statement(problem: Problem) -> None:
    for paragraph in " ".join(problem.statement.split()), " ".join(problem.input_in_words()):
        print(f"\n{textwrap.fill(paragraph, 80)}")
    for sample in problem.samples[:1]:
        case = problem.typed(sample)
        print(
            "\nSample input:",
            problem.input_text(case),
            "Its output:",
            *problem.solve(case),
            sep="\n",
        )
