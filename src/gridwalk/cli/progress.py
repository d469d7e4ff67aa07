"""A progress bar on stderr, shown only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Report(Protocol):
    def __call__(self, done: float, doing: str = ..., /) -> None: ...


@contextmanager
def progress_bar(label: str, total: float) -> Iterator[Report]:
    if not sys.stderr.isatty():
        yield lambda done, doing=label: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done, doing=label: bar.update(task, completed=done, description=doing)
