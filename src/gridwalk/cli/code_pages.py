"""What to print for a character that the output's code page lacks, as a pipe's on Windows may."""

import codecs

PLAINLY = "gridwalk.plainly"

_PLAIN = {"×": "x", "·": "*", "…": "...", "–": "-", "−": "-", "≤": "<=", "√": "sqrt ", "²": "^2"}
_PLAIN |= {"“": '"', "”": '"', "’": "'", "µ": "u"}


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """Any other is escaped, since it is a user's own, and must not pass for something else."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN.get(each) or ascii(each)[1:-1] for each in lacking), error.end


codecs.register_error(PLAINLY, _plainly)
