"""`gridwalk generate`."""

import sys
from random import Random

import click

from gridwalk.cli import options
from gridwalk.problems import problem_named


@click.command("generate")
@options.problem_argument
@options.seed_option
@click.option("--size", type=int, metavar="N", help="The longer side, within the judge's limit.")
def command(name: str, seed: int | None, size: int | None) -> None:
    """Print one valid input for a problem."""
    problem, rng = problem_named(name), Random(seed)
    if size is None:
        size = rng.randint(3, min(problem.largest, 12))
    sys.stdout.write(problem.input_text(problem.case_of_size(rng, size)))
