"""`gridwalk grade`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import gettempdir

import click

from gridwalk.cli import judging, options, output
from gridwalk.cli.progress import progress_bar
from gridwalk.cli.tasks import Asked, problem_options, task_of
from gridwalk.grading import tables
from gridwalk.grading.marking import UNCONFINED_ADVICE, Marking
from gridwalk.grading.page import as_html
from gridwalk.grading.report_files import is_own_report, may_be_replaced, save_report
from gridwalk.grading.sites import CANVAS, MOODLE
from gridwalk.grading.submissions import Roster, listed, roster_of
from gridwalk.model.errors import InputError, warn
from gridwalk.model.files import check_writable, refusal
from gridwalk.running.installations import is_among, readable_for
from gridwalk.running.processes import why_nothing_is_confined

_Reports = dict[Path | None, Callable[[Marking], bytes]]


@click.command("grade")
@problem_options
@click.argument("folder", metavar="FOLDER_OR_ZIP", type=options.FILE)
@click.option(
    "--csv", "sheet", type=options.FILE, metavar="FILE", help="Save the marks as a table."
)
@click.option(
    "--gradebook", type=options.FILE, metavar="FILE", help="Save a CSV for Moodle or Canvas."
)
@click.option(
    "--html", "page", type=options.FILE, metavar="FILE", help="Save a report with pictures."
)
@click.option(
    "--main", "mains", multiple=True, metavar="NAME", help="Of several programs, run this file."
)
@judging.time_limit_option
@judging.memory_limit_option
@click.option("--trust", is_flag=True, help="Run the programs unconfined, with your own rights.")
@click.option("--force", is_flag=True, help="Replace a file that is not an earlier report.")
@options.json_option
def command(
    asked: Asked,
    folder: Path,
    sheet: Path | None,
    gradebook: Path | None,
    page: Path | None,
    mains: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    trust: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Judge every student in a folder or a ZIP on the same cases.

    Give the class as Moodle, Canvas or GitHub Classroom gives it. Or give one source file, folder
    or ZIP for each student. PROBLEM is as for check.

    The programs are confined: they cannot reach your files, the network or each other.
    """
    paths = [path for path in (sheet, gradebook, page) if path is not None]
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("--csv, --gradebook and --html must name different files")
    check = ["gridwalk", "check", *asked.words]
    for flag, limit in ("--time-limit", time_limit), ("--memory-limit", memory_limit):
        check += [flag, f"{limit:g}"] if limit else []
    # The unpacked files must be deleted after a signal too.
    with judging.leaving_no_process(), roster_of(folder, asked.inputs) as roster:
        for path in paths:
            _check_report(path, asked, roster, force)
        reports: _Reports = {sheet: tables.as_csv, page: partial(as_html, check=check)}
        if gradebook is not None:
            reports[gradebook] = partial(tables.as_gradebook, site=_site_of(roster))
        if not trust:
            _require_confinement([folder, *asked.inputs, Path(gettempdir())])
        with task_of(asked, trusted=trust) as task:
            marking = Marking(task, roster, time_limit, memory_limit, trust, mains)
            count = len(roster.submissions)
            try:
                with progress_bar("Grading", count) as show:
                    marking.run(lambda done: show(done, f"Graded {done} of {count}"))
            finally:  # Ctrl-C keeps what was finished.
                if marking.marks:
                    _report(marking, reports, as_json)
    if unjudged := [mark for mark in marking.marks if mark.finding.verdict == "unjudged"]:
        why = tables.remark(marking, unjudged[0])
        raise InputError(f"{len(unjudged)} could not be judged here: {why}")


def _site_of(roster: Roster) -> str:
    students = [each.student for each in roster.submissions]
    sites = {each.site for each in students if each.id and each.id.isdigit()} & {MOODLE, CANVAS}
    if len(sites) != 1:
        raise InputError(
            "--gradebook needs the students' numbers, which are in the file names of one download "
            "from Moodle or Canvas. For any other class, use --csv"
        )
    [site] = sites
    if others := [each.name for each in students if each.site != site]:
        warn(f"not named by {site}, and so not in the gradebook's file: {listed(others)}")
    return site


def _check_report(path: Path, asked: Asked, roster: Roster, force: bool) -> None:
    inputs = (file for each in asked.inputs for file in (each, *each.rglob("*")))
    inputs = (file for file in inputs if not is_own_report(file))
    check_writable(path, "report", [*inputs, *roster.handed_in])
    if not force and not may_be_replaced(path):
        raise refusal(
            path,
            "this is not a report as gridwalk wrote it, so it may hold your own work. Choose "
            "another name, or add --force to replace it",
        )


def _require_confinement(private: list[Path]) -> None:
    if obstacle := why_nothing_is_confined():
        raise InputError(f"{obstacle}. {UNCONFINED_ADVICE}")
    for path in private:
        if is_among(path, readable_for([sys.executable])):
            raise refusal(path, "every program may read the system's files here, so move this")


def _warnings(marking: Marking) -> Iterator[str]:
    if unfinished := len(marking.unfinished):
        yield f"interrupted with {unfinished} not finished, so they are left out"
    yield from marking.warnings
    yield from (f"left out {name}: {reason}" for name, reason in marking.roster.left_out)
    if unscored := [mark.name for mark in marking.marks if mark.score is None]:
        yield f"{len(unscored)} got no score, so see their remarks: {listed(unscored)}"
    if any(len(candidates) > 1 for candidates in marking.programs):
        yield "to say which file is the program, add --main NAME"


def _report(marking: Marking, reports: _Reports, as_json: bool) -> None:
    try:
        for path, written in reports.items():
            if path is not None:
                save_report(path, written(marking))
    finally:  # A full disk must not lose the marks.
        with output.surviving_a_closed_pipe():
            for warning in _warnings(marking):
                warn(warning)
            if as_json:
                for note in marking.skipping_notes:
                    click.echo(note, err=True)
                output.print_json({"results": tables.as_facts(marking)})
            else:
                print(*tables.table_lines(marking), "", sep="\n")
                print(tables.summary(marking), *marking.skipping_notes, sep="\n")
