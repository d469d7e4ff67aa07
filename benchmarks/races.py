"""One piece of work, timed beside a peer's way of doing it."""

from typing import NamedTuple

from measure import Row, Work, duration, interleaved, megabytes, peak_bytes

HEADINGS = ["Work", "gridwalk", "Peer", "Peer's time", "Faster", "Target", "Memory", "Peer's"]


class Race(NamedTuple):
    work: str
    peer: str
    target: float | None
    ours: Work
    theirs: Work
    queries: int = 1


def raced(race: Race) -> tuple[Row, float]:
    ours, theirs = interleaved(race.ours, race.theirs)
    times = duration(ours / race.queries), duration(theirs / race.queries)
    memory = [megabytes(peak_bytes(work)) for work in (race.ours, race.theirs)]
    ratio = theirs / ours
    cells = [
        race.work,
        times[0],
        race.peer,
        times[1],
        f"{ratio:.3g}×",
        "" if race.target is None else f"{race.target:g}×",
        *memory,
    ]
    return Row(cells, None if race.target is None else ratio >= race.target), ratio
