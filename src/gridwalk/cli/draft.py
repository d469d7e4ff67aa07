"""`gridwalk draft`."""

from pathlib import Path

import click

from gridwalk.check.own.assumed import Assumed
from gridwalk.check.own.drafting import draft
from gridwalk.check.own.inference import inferred
from gridwalk.check.own.sampled import Sampled
from gridwalk.cli import options
from gridwalk.cli.tasks import Asked, layout_option, reference_option, task_of
from gridwalk.model.source import source_in


@click.command("draft")
@click.argument("sample", type=options.FILE)
@reference_option
@layout_option
def command(sample: Path, reference: Path | None, layout: str | None) -> None:
    """Print a problem file for a sample input. Save it as NAME.py, and edit it.

    With a reference, the file works at once. Without one, write its answer in Python.
    """
    if reference is None:
        assumed = Assumed(sample.stem, inferred(source_in(sample), layout or ""))
        print(draft(assumed, assumed.problem(), "", ()), end="")
        return
    with task_of(Asked(str(sample), reference, layout)) as task:
        assert isinstance(task, Sampled)
        print(draft(task.assumed, task.problem, reference.as_posix(), task.odd_answers()), end="")
