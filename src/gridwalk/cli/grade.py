"""`gridwalk grade`."""

from pathlib import Path

import click

from gridwalk.check.grading import tables
from gridwalk.check.grading.marking import Marking
from gridwalk.check.grading.page import as_html
from gridwalk.check.grading.submissions import roster_of
from gridwalk.cli import judging, options, output
from gridwalk.cli.progress import progress_bar
from gridwalk.cli.tasks import Asked, problem_options, task_of
from gridwalk.model.errors import InputError, warn
from gridwalk.model.files import check_writable, replace_file


@click.command("grade")
@problem_options
@click.argument("folder", type=options.FILE)
@click.option(
    "--csv", "sheet", type=options.FILE, metavar="FILE", help="Save the marks, for a gradebook."
)
@click.option(
    "--html", "page", type=options.FILE, metavar="FILE", help="Save a report with pictures."
)
@judging.time_limit_option
@judging.memory_limit_option
@options.json_option
def command(
    asked: Asked,
    folder: Path,
    sheet: Path | None,
    page: Path | None,
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
) -> None:
    """Judge every submission in FOLDER on the same cases.

    A submission is a source file, or a student's folder that holds one. PROBLEM is a name, a
    judge's number, or a sample input with --reference.

    The programs run with your own rights. This is no sandbox.
    """
    reports = [path for path in (sheet, page) if path is not None]
    if len({path.resolve() for path in reports}) < len(reports):
        raise InputError("--csv and --html must name different files")
    # The word of a built-in problem names no file, even if a student's folder is called that.
    roster = roster_of(folder, asked.files if asked.reference else [])
    submissions = roster.submissions
    inputs = [*asked.files, *(path for each in submissions for path in each.sources)]
    for path in reports:
        check_writable(path, "report", inputs)

    with task_of(asked) as task:
        marking = Marking(task, roster, time_limit, memory_limit)
        try:
            with progress_bar("Grading", len(submissions)) as show:
                marking.run(lambda done: show(done, f"Graded {done} of {len(submissions)}"))
        finally:  # Ctrl-C keeps what was finished.
            if marking.marks:
                _report(marking, sheet, page, as_json)
    if unjudged := [mark for mark in marking.marks if mark.finding.verdict == "unjudged"]:
        raise InputError(f"{len(unjudged)} could not be judged here: {tables.remark(unjudged[0])}")


def _report(marking: Marking, sheet: Path | None, page: Path | None, as_json: bool) -> None:
    try:
        if sheet is not None:
            replace_file(sheet, tables.as_csv(marking))
        if page is not None:
            replace_file(page, as_html(marking))
    finally:  # A full disk must not lose the marks.
        with output.surviving_a_closed_pipe():
            if unfinished := len(marking.unfinished):
                warn(f"interrupted with {unfinished} not finished, so they are left out")
            for warning in marking.roster.warnings:
                warn(warning)
            for name, reason in marking.roster.left_out:
                warn(f"left out {name}: {reason}")
            if as_json:
                for note in marking.skipping_notes:
                    click.echo(note, err=True)
                output.print_json({"results": tables.as_facts(marking)})
            else:
                print(*tables.table_lines(marking), "", sep="\n")
                print(tables.summary(marking), *marking.skipping_notes, sep="\n")
