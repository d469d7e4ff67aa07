"""Runs a program once, within limits, and leaves none of its processes behind.

Its streams are temporary files and not pipes, so a program that never reads, or a child that keeps
stdout open, can block nothing. Memory is watched and not capped: the JVM and Node reserve far more
address space than they use, and would not start under a cap.
"""

import os
import re
import secrets
import signal
import tempfile
import time
from collections.abc import Sequence
from threading import Event
from typing import IO, NamedTuple

import psutil

from gridwalk.check.command import cannot_run
from gridwalk.check.family import Family, kill_marked
from gridwalk.check.limits import Limits

_MOST_STDERR, _STDERR_KEPT = 2**26, 2000
_OUT_OF_MEMORY = re.compile(rb"MemoryError|std::bad_alloc|heap out of memory")
# On a busy machine, a program that is kept from a core gets up to this many times its limit.
_MOST_PATIENCE = 2


class Run(NamedTuple):
    # RE, TLE, MLE or OLE, and what happened. Both are empty after a clean exit.
    verdict: str
    cause: str
    stdout: bytes
    stderr_tail: bytes


class Runner:
    def __init__(self, command: Sequence[str], limits: Limits) -> None:
        self.command, self.limits = list(command), limits
        self._prefix = secrets.token_hex(8)

    def run(self, given: str, most_output: int, cancelled: Event) -> Run | None:
        """None if it was cancelled."""
        scratch = tempfile.TemporaryFile
        with scratch() as stdin, scratch() as stdout, scratch() as stderr:
            stdin.write(given.encode())
            stdin.seek(0)
            try:
                family = Family(self.command, (stdin, stdout, stderr), self._prefix)
            except OSError as error:
                raise cannot_run(self.command, error) from None
            try:
                broken = self._watch(family, stdout, stderr, most_output, cancelled)
            finally:
                family.kill()
            if cancelled.is_set():
                return None
            stdout.seek(0)
            stderr.seek(max(0, _size(stderr) - _STDERR_KEPT))
            printed, tail = stdout.read(most_output), stderr.read(_STDERR_KEPT)
        return Run(*(broken or _exit_verdict(family.process.returncode, tail)), printed, tail)

    def kill_strays(self) -> None:
        """A last sweep, for a process that was still starting when its run ended."""
        kill_marked(self._prefix, psutil.pids())

    def _watch(
        self,
        family: Family,
        stdout: IO[bytes],
        stderr: IO[bytes],
        most_output: int,
        cancelled: Event,
    ) -> tuple[str, str] | None:
        """Waits for the exit, or for the first limit that is broken."""
        seconds, megabytes = self.limits
        began = counted = time.monotonic()
        while True:
            has_exited, now = family.process.poll() is not None, time.monotonic()
            if _size(stdout) > most_output:
                return "OLE", "it printed far more than the answer"
            if _size(stderr) > _MOST_STDERR:
                return "OLE", f"it wrote more than {_MOST_STDERR >> 20} MB to stderr"
            if has_exited or cancelled.is_set():
                return None
            if now - began > seconds and (
                now - began > _MOST_PATIENCE * seconds or not family.was_kept_waiting(seconds)
            ):
                # A program that has just exited wants no core either.
                if family.process.poll() is not None:
                    continue
                return "TLE", f"it was still running after {seconds:g} s"
            if now - counted > 0.05:
                counted = now
                family.find_children()
            if family.resident_bytes() > megabytes * 2**20:
                return "MLE", f"it used more than {megabytes:g} MB"
            time.sleep(min(0.002 + (now - began) / 20, 0.01))


def _exit_verdict(status: int, stderr_tail: bytes) -> tuple[str, str]:
    if status == 0:
        return "", ""
    if _OUT_OF_MEMORY.search(stderr_tail):
        return "MLE", "it ran out of memory"
    if status < 0:
        return "RE", f"it was ended by signal {-status} ({signal.strsignal(-status)})"
    return "RE", f"it exited with status {status}"


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size
