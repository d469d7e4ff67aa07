"""Maps work that runs programs over all cores."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from gridwalk.solvers.batch import usable_cores

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def in_parallel(work: Callable[[_Item, Event], _Result], items: Iterable[_Item]) -> list[_Result]:
    """The event is set on Ctrl-C or an error, so that the programs still running are stopped."""
    cancelled, pool = Event(), ThreadPoolExecutor(usable_cores())
    try:
        return list(pool.map(lambda item: work(item, cancelled), items))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
