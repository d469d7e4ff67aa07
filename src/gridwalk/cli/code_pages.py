"""What to print for a character that the output's code page lacks, as a pipe's on Windows may."""

import codecs

PLAINLY = "gridwalk.plainly"

_PLAIN = {"×": "x", "·": "*", "…": "...", "−": "-", "±": "+-", "≤": "<=", "“": '"', "”": '"'}


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """A user's own text, which is in single quotes, is escaped so that it passes for no other."""
    assert isinstance(error, UnicodeEncodeError)
    before, lacking = error.object[: error.start], error.object[error.start : error.end]
    plain = {} if before.rpartition(" ")[2].startswith("'") else _PLAIN
    return "".join(plain.get(each) or ascii(each)[1:-1] for each in lacking), error.end


codecs.register_error(PLAINLY, _plainly)
