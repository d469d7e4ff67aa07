"""How a problem's programs are called, where only a sample and their source can tell."""

import json
import re
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from gridwalk.check.own.structure import Block, Piece, Structure, Values
from gridwalk.model.source import Source, decoded
from gridwalk.problems.declaration import INTEGER
from gridwalk.problems.problem import ANSWER_FILE, Calling
from gridwalk.running.languages import SUFFIXES

# As a statement writes arguments: `Input: grid = [[1,2]], k = 3`.
_BEFORE_A_VALUE = re.compile(r"[\s,]*(?:Input:\s*)?(?:\w+\s*=\s*)?")
_COMMENT = re.compile(r"/\*.*?\*/|(?://|#(?!include)) [^\n]*|^\s*//[^\n]*", re.S | re.M)
# A method in Python, a function in JavaScript, and a method in C++ or Java.
_DEFINITIONS = re.compile(
    r"def (?P<py>\w+)\(\s*self\b(?P<py_list>[^()]*)\)(?P<py_type>[^:]*):"
    r"|^(?:(?:var|let|const) (?P<js>\w+) = (?:function\s*)?|function (?P<js2>\w+)\s*)"
    r"(?:\((?P<js_list>[^()]*)\)|(?P<js_one>\w+)\s*=>)"
    r"|(?P<c_type>[\w>\]&*]+)\s+(?P<c>\w+)\s*\((?P<c_list>[^()]*)\)[\w\s]*\{",
    re.M,
)
_SOLUTION = re.compile(r"\b(?:class|struct) Solution\b.*?(?=^(?:class|struct) |\Z)", re.S | re.M)
_NO_ENTRY = re.compile(r"^_|^main$|^compare|^equals$|debug|print|dump|show", re.I)
_MOST_STEMS = 20
_INPUT_FILE = re.compile(r"(?:\./)?([\w-]*\.(?:in|inp|txt))", re.I)


def arguments_in(source: Source) -> list[Any]:
    """The sample's values if it is JSON and has a list, or else nothing."""
    values, at, text = [], 0, source.text.rstrip()
    with suppress(ValueError, RecursionError):
        while at < len(text):
            skipped = _BEFORE_A_VALUE.match(text, at)
            value, at = json.JSONDecoder().raw_decode(text, skipped.end() if skipped else at)
            values.append(value)
        return values if any(isinstance(each, list) for each in values) else []
    return []


def structure_of(arguments: list[Any]) -> Structure | None:
    """None if an argument is of a kind that cannot be declared."""
    pieces, test = list[Piece](), Values([], [], [])
    for value in arguments:
        cells = np.array(value, object)
        kinds = {type(each) for each in cells.flat}
        if not all(map(_is_plain, cells.flat)):
            return None
        if kinds == {int} and cells.ndim <= 1 and (cells.ndim == 0 or 1 < cells.size <= 2):
            pieces.append(cells.size)
            test.numbers.extend(cells.flat)
            continue
        is_spelled = kinds == {str} and (cells.ndim < 2 or max(map(len, cells.flat)) > 1)
        if is_spelled:
            cells = np.array([[*word] for word in cells.flat], object)
            cells = cells[0] if isinstance(value, str) else cells
        if not cells.size or {*map(type, cells.flat)} not in ({int}, {str}) or cells.ndim > 3:
            return None
        # A quoted digit is a character, which its separator remembers.
        separator = "" if is_spelled else "," if kinds == {int} else '","'
        pieces.append(Block(tuple(-length for length in cells.shape), separator))
        test.blocks.append(cells.astype(str))
    found = Structure(tuple(pieces), [test], is_call=True)
    return found if any(len(each.axes) > 1 for each in found.blocks) else None


def _is_plain(value: object) -> bool:
    """A word, or a whole number that fits in a cell."""
    return (
        value.split() == [value] if isinstance(value, str) else bool(INTEGER.fullmatch(str(value)))
    )


def function_in(program: str, arguments: int) -> tuple[str, bool]:
    """The name of the one that a judge would call, if any, and whether it returns nothing."""
    code, found = _COMMENT.sub("", program), []
    solution = _SOLUTION.search(code)
    is_script = not solution and re.search(r"\bmain\s*\(|readFileSync|stdin|\bdef ", code)
    for each in () if is_script else _DEFINITIONS.finditer(solution[0] if solution else code):
        name = each["py"] or each["js"] or each["js2"] or each["c"]
        listed = each["py_list"] or each["js_list"] or each["js_one"] or each["c_list"] or ""
        while listed != (plainer := re.sub(r"<[^<>]*>|\[[^][]*\]", "", listed)):
            listed = plainer
        is_void = each["c_type"] == "void" or "None" in (each["py_type"] or "")
        if sum(bool(word.strip()) for word in listed.split(",")) == arguments and name != "main":
            # The site writes the entry's types. A helper is called, so its name occurs again.
            uses = len(re.findall(rf"\b{name}\b", solution[0] if solution else code))
            rank = bool(_NO_ENTRY.search(name)), uses > 1, each["py_type"] == ""
            found.append((rank, name, is_void or "@return {void}" in program))
    return min(found, key=itemgetter(0))[1:] if found else ("", False)


def files_in(program: str) -> str:
    """For `Calling.files`: every name that it may open. Stdin and stdout still work too."""
    texts = re.findall(r"""(?<=["'}])[\w./-]+(?=["'])""", _COMMENT.sub("", program))
    names = {found[1] for text in texts if (found := _INPUT_FILE.fullmatch(text))}
    # A name may be joined to its suffix, as in `setIO("maze")`.
    stems = [text for text in texts if text.isidentifier()][:_MOST_STEMS]
    names = {stem + name for name in names for stem in (stems if name[0] == "." else [""])}
    names = {name for name in names if not ANSWER_FILE.search(name) or name.endswith(".in")}
    return " ".join([*sorted(names), "*"]) if names else ""


def own_calling(calling: Calling, source: Path | None, test: str = "") -> Calling:
    """With the files that this program names. `test` shows whether a function is meant."""
    program = source_text(source) if source else ""
    if found := test and structure_of(arguments := arguments_in(Source(test))):
        name, is_in_place = function_in(program, len(arguments))
        types = tuple(map(_type_of, found.pieces))
        calling = Calling(name, types, is_in_place) if name else calling
    return (
        calling if calling.function else calling._replace(files=files_in(program) or calling.files)
    )


def source_text(path: Path) -> str:
    """Nothing for an executable, or for a file that cannot be read: that is reported elsewhere."""
    with suppress(OSError):
        return decoded(path.read_bytes()).text if path.suffix.lower() in SUFFIXES else ""
    return ""


def _type_of(piece: Piece) -> str:
    if isinstance(piece, int):
        return "int" if piece == 1 else "int[]"
    cell = {"": "string", ",": "int"}.get(piece.separator, "char")
    return cell + "[]" * (len(piece.axes) - (cell == "string"))
