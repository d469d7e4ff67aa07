"""What a command's words say about it: its kind of language, and why it cannot start."""

import errno
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from gridwalk.model.errors import InputError

_HEAVY_RUNTIMES = {"java", "kotlin", "scala", "node", "nodejs", "deno", "bun", "dotnet", "mono"}
_SCRIPT_SUFFIXES = {
    "python": (".py",),
    "pypy": (".py",),
    "py": (".py",),
    "node": (".js", ".mjs", ".cjs"),
    "java": (".java",),
    "ruby": (".rb",),
    "perl": (".pl",),
    "php": (".php",),
    "lua": (".lua",),
    "sh": (".sh",),
    "bash": (".sh",),
}
_OTHER_LAUNCHERS = {"uv", "go", "env", "dash", "zsh", "luajit", "julia", "rscript"}


def is_interpreted(command: Sequence[str]) -> bool:
    if _runtime(command) in {*_HEAVY_RUNTIMES, *_SCRIPT_SUFFIXES, *_OTHER_LAUNCHERS}:
        return True
    try:
        with Path(shutil.which(command[0]) or "").open("rb") as file:
            return file.read(2) == b"#!"
    except OSError:
        return False


def has_heavy_runtime(command: Sequence[str]) -> bool:
    return _runtime(command) in _HEAVY_RUNTIMES


def require_script(command: Sequence[str]) -> None:
    """An interpreter starts even if its script is mistyped, which would pass for a crash."""
    if len(command) < 2 or command[1].startswith("-"):
        return
    script = Path(command[1])
    if script.suffix in _SCRIPT_SUFFIXES.get(_runtime(command), ()) and not script.exists():
        raise InputError(f"cannot run {command[1]!r}: no such file or directory")


def cannot_run(command: Sequence[str], error: OSError) -> InputError:
    program, hint = command[0], ""
    if Path(program).is_file():
        hint = "name its interpreter first, or compile it"
        if error.errno == errno.ENOENT and shutil.which(f"./{program}") and "/" not in program:
            hint = f"write ./{program} for a program in this folder"
    elif " " in program:
        hint = "give the program and its arguments as separate words"
    cause = f"cannot run {program!r}: {str(error.strerror).lower()}"
    return InputError(f"{cause}\nTo fix it, {hint}." if hint else cause)


def _runtime(command: Sequence[str]) -> str:
    """`python` for `/usr/bin/python3.12` and for `pythonw.exe`."""
    return re.sub(r"[\d.]*w?(\.exe)?$", "", Path(command[0]).name.lower(), count=1)
