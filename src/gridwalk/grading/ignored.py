"""What lies among submissions and is no student's work."""

import re
from collections.abc import Iterable

_SYSTEM_NAMES = {"__macosx", ".ds_store", ".localized", ".directory", "thumbs.db", "desktop.ini"}
_TOOL_FOLDERS = {"__pycache__", "node_modules", "CMakeFiles"}
# A virtual environment or Cargo's output goes by what it holds, since any name may be a student's.
_TOOL_SIGN = re.compile(
    r"(.*?/)(?:pyvenv\.cfg|CACHEDIR\.TAG|conda-meta|(?:bin|Scripts)/activate|Lib/site-packages)(/|$)"
)


def is_system_file(name: str) -> bool:
    return name.lower() in _SYSTEM_NAMES or name.startswith("._")


def is_passed_over(name: str) -> bool:
    return name.startswith(".") or name in _TOOL_FOLDERS or is_system_file(name)


def tool_folders(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({found[1] for found in map(_TOOL_SIGN.match, names) if found})
