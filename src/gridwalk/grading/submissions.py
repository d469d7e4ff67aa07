"""Finds each student's work in a folder or a ZIP, as a course site gives it."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple
from zipfile import ZipFile

from gridwalk.grading import sites
from gridwalk.grading.archives import (
    ZIP_ERRORS,
    Member,
    Refused,
    Unpacking,
    folder_members,
    is_zip,
    zip_members,
)
from gridwalk.grading.ignored import is_passed_over, is_system_file, tool_folders
from gridwalk.grading.report_files import is_own_report
from gridwalk.grading.sites import Label, Student
from gridwalk.model.errors import InputError
from gridwalk.model.files import refusal
from gridwalk.model.words import counted, visible
from gridwalk.running.languages import SUFFIXES
from gridwalk.running.modules import Code

OTHER_ARCHIVES = ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".egg", ".alz"
JAVA_DESCRIPTORS = {"module-info.java", "package-info.java"}
_MOST_LISTED = 5

# A folder's entries by name, each with all that is in it. A folder's name ends with `/`.
Entries = dict[str, list[Member]]


class Submission(NamedTuple):
    student: Student
    is_late: bool
    files: Sequence[Code] = ()
    # The names of what else was handed in.
    others: Sequence[str] = ()
    # Why it was not unpacked.
    fault: str = ""


class LeftOut(NamedTuple):
    name: str
    reason: str


class Roster(NamedTuple):
    """Every entry of a class but earlier reports and the operating system's own files."""

    place: Path
    submissions: list[Submission]
    left_out: list[LeftOut]
    # What looks amiss in the class as a whole.
    warnings: list[str]
    # The files that a report must not replace.
    handed_in: list[Path]


@contextmanager
def roster_of(place: Path, problem_files: Iterable[Path]) -> Iterator[Roster]:
    """The students' source files are copies, which last as long as the `with` does."""
    with ExitStack() as stack:
        members, code_page = _members(place, problem_files, stack)
        scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        paths = [place / each.name for each in members if place.is_dir()]
        reports = {path.name for path in paths if path.parent == place and is_own_report(path)}
        members = [each for each in members if each.name not in reports]
        entries, folder = _unwrapped(_entries(members), place.resolve().name, place.is_file())
        found, left_out = _sorted_out(entries, folder, scratch)
        if not found:
            cause = f"no submission is here: a source file ends in {' '.join(SUFFIXES)}"
            lines = (f"Left out {name}: {reason}" for name, reason in left_out)
            raise refusal(place, "\n".join([cause, *lines]))
        # An empty file that is no submission may be waiting for the report.
        files = [path for path in paths if path.is_file() and path.name not in reports]
        kept = [path for path in files if path.stat().st_size or path.suffix.lower() in SUFFIXES]
        yield Roster(place, found, left_out, [*_name_warnings(entries, code_page)], [place, *kept])


def shown(name: str) -> str:
    """macOS stores a Korean syllable as its separate letters, which other systems show apart."""
    return visible(unicodedata.normalize("NFC", name))


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(shown, names[:_MOST_LISTED])) + ", …" * (len(names) > _MOST_LISTED)


def _members(place: Path, private: Iterable[Path], stack: ExitStack) -> tuple[list[Member], str]:
    try:
        if place.is_file():
            return zip_members(stack.enter_context(ZipFile(place)))
        return [*folder_members(place, set(map(os.path.realpath, private)))], ""
    except ZIP_ERRORS as error:
        cause = getattr(error, "strerror", None) or "this is neither a folder nor a whole ZIP file"
        raise refusal(place, cause[0].lower() + cause[1:]) from None


def _entries(members: Iterable[Member]) -> Entries:
    entries = defaultdict(list)
    for each in members:
        top, slash, rest = each.name.partition("/")
        if (top or slash) and not is_system_file(top):
            entries[top + slash].append(each._replace(name=rest))
    return dict(sorted(entries.items(), key=lambda item: item[0].rstrip("/")))


def _unwrapped(entries: Entries, folder: str, is_archive: bool) -> tuple[Entries, str]:
    """Without a folder round the class. A teacher's own folder may hold just one student's."""
    tops = [name for name in entries if not _why_left_out(name, entries[name])]
    if len(tops) != 1 or not tops[0].endswith("/") or sites.labels_of(tops, folder):
        return entries, folder.removesuffix(".zip")
    inner, name = _entries(entries[tops[0]]), tops[0].rstrip("/")
    works = [each for each in inner if not _why_left_out(each, inner[each])]
    has_many = len(works) > 1 or any(each.endswith("/") for each in works)
    if sites.labels_of(works, name) or (is_archive and has_many):
        rest = {top: members for top, members in entries.items() if top not in tops}
        return _unwrapped(rest | inner, name, is_archive)
    return entries, folder


def _sorted_out(
    entries: Entries, folder: str, scratch: str
) -> tuple[list[Submission], list[LeftOut]]:
    labels = sites.labels_of([*entries], folder)
    older, left_out = sites.superseded(labels), []
    students: dict[Student, list[tuple[Label, list[Member]]]] = defaultdict(list)
    for entry, members in entries.items():
        if entry in older:
            left_out.append(LeftOut(shown(entry), "the student uploaded it again later"))
        elif entry not in labels and (reason := _why_left_out(entry, members)):
            left_out.append(LeftOut(shown(entry.rstrip("/") or entry), reason))
        else:
            label = labels.get(entry, Label(Student(entry.rstrip("/")), entry))
            prefix = "" if entry.endswith("/") else label.file
            named = [each._replace(name=prefix + each.name) for each in members]
            students[label.student].append((label, named))
    return [_submission(parts, Path(mkdtemp(dir=scratch))) for parts in students.values()], left_out


def _submission(parts: list[tuple[Label, list[Member]]], folder: Path) -> Submission:
    labels, unpacking = [label for label, _ in parts], Unpacking(folder / "work")
    student = labels[0].student._replace(name=shown(labels[0].student.name))
    submission = Submission(student, any(each.is_late for each in labels))
    try:
        unpacking.add([each for _, members in parts for each in members])
        sources = sorted(unpacking.sources)
        if uploads := {unpacking.folder / each.file for each in labels if each.upload}:
            sources = sites.with_first_names(sources, uploads)
    except (Refused, InputError) as error:
        return submission._replace(fault=shown(str(error)))
    files = [Code(path, unpacking.folder) for path in sources]
    return submission._replace(files=files, others=sorted(unpacking.others))


def _why_left_out(entry: str, members: list[Member]) -> str:
    name = Path(entry)
    if entry in ("../", "/") or entry[1:] == ":/":
        return members[0].fault
    if entry.startswith("."):
        return "it is hidden: to grade it, take the dot off its name"
    if entry.endswith("/"):
        is_a_tools = entry in tool_folders(entry + each.name for each in members)
        return "it is a tool's folder" if is_a_tools or is_passed_over(name.name) else ""
    if members[0].skipped:
        return members[0].skipped
    if entry in JAVA_DESCRIPTORS:
        return "it is no program"
    if name.suffix.lower() in SUFFIXES or is_zip(entry):
        return ""
    if name.suffix.lower() in OTHER_ARCHIVES:
        return "it is an archive, and not a ZIP: unpack it into a folder of its own"
    if Path(name.stem).suffix.lower() in SUFFIXES:
        return f"it ends in {visible(name.suffix)}: if it is source code, take that off its name"
    return "it is in no known language"


def _name_warnings(entries: Entries, code_page: str) -> Iterator[str]:
    if code_page and not all(map(str.isascii, entries)):
        yield (
            f"the ZIP does not say how its names are encoded, so they were read as {code_page}. If "
            "they look wrong, unpack it with its code page, such as `unzip -O gbk` for Chinese"
        )
    # Python keeps each byte of a name that it cannot decode as a lone surrogate.
    if garbled := [each for each in entries if "Cs" in map(unicodedata.category, each)]:
        yield (
            f"{counted(len(garbled), 'name')} could not be read as UTF-8, so escapes such as "
            "\\udcb1 stand for the bytes. Grade the ZIP itself, or unpack it again with its code "
            "page, such as `unzip -O cp949` for Korean Windows"
        )
