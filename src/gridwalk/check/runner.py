"""Runs a program once, within limits, and leaves none of its processes behind.

Its streams are temporary files and not pipes, so a program that never reads, or a child that keeps
stdout open, can block nothing. Memory is watched and not capped: the JVM and Node reserve far more
address space than they use, and would not start under a cap.
"""

import os
import re
import secrets
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import IO, NamedTuple

import psutil

from gridwalk.check.limits import Limits
from gridwalk.model.errors import InputError
from gridwalk.model.words import quoted

_MARKER = "GRIDWALK_CHECK"
_MOST_STDERR, _STDERR_KEPT = 2**26, 2000
_OUT_OF_MEMORY = re.compile(rb"MemoryError|std::bad_alloc|heap out of memory")


class Run(NamedTuple):
    # RE, TLE, MLE or OLE, and what happened. Both are empty after a clean exit.
    verdict: str
    cause: str
    stdout: bytes
    stderr_tail: bytes


class Runner:
    def __init__(self, command: Sequence[str], limits: Limits) -> None:
        self.command, self.limits = list(command), limits
        self._environment = {**os.environ, _MARKER: secrets.token_hex(8)}

    def run(self, given: str, most_output: int, cancelled: Event) -> Run | None:
        """None if it was cancelled."""
        scratch = tempfile.TemporaryFile
        with scratch() as stdin, scratch() as stdout, scratch() as stderr:
            stdin.write(given.encode())
            stdin.seek(0)
            process = self._start(stdin, stdout, stderr)
            family: set[psutil.Process] = set()
            try:
                broken = self._watch(
                    process, family, {stdout: most_output, stderr: _MOST_STDERR}, cancelled
                )
            finally:
                _kill(process, family)
            if cancelled.is_set():
                return None
            stdout.seek(0)
            stderr.seek(max(0, _size(stderr) - _STDERR_KEPT))
            printed, tail = stdout.read(most_output), stderr.read(_STDERR_KEPT)
        return Run(*(broken or _exit_verdict(process.returncode, tail)), printed, tail)

    def kill_strays(self) -> None:
        """Finds by its environment any process that left its group before it was seen."""
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(_MARKER) == self._environment[_MARKER]:
                    process.kill()

    def _start(
        self, stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes]
    ) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                self.command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=self._environment,
                start_new_session=True,
            )
        except OSError as error:
            hint = ": give the program and its arguments as separate words" * (
                " " in self.command[0]
            )
            cause = str(error.strerror).lower()
            raise InputError(f"cannot run {quoted(self.command[0])}: {cause}{hint}") from None

    def _watch(
        self,
        process: subprocess.Popen[bytes],
        family: set[psutil.Process],
        caps: dict[IO[bytes], int],
        cancelled: Event,
    ) -> tuple[str, str] | None:
        """Waits for the exit, or for the first limit that is broken."""
        seconds, megabytes = self.limits
        began = counted = time.monotonic()
        root = psutil.Process(process.pid)
        family.add(root)
        while True:
            has_exited, now = process.poll() is not None, time.monotonic()
            if any(_size(stream) > cap for stream, cap in caps.items()):
                return "OLE", "it printed far more than the answer"
            if has_exited or cancelled.is_set():
                return None
            if now - began > seconds:
                return "TLE", f"it was still running after {seconds:g} s"
            if now - counted > 0.05:  # Listing children means reading every process's parent.
                counted = now
                with suppress(psutil.Error):
                    family.update(root.children(recursive=True))
            if sum(map(_resident_bytes, family)) > megabytes * 2**20:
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


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _kill(process: subprocess.Popen[bytes], family: set[psutil.Process]) -> None:
    if hasattr(os, "killpg"):  # Process groups are POSIX only.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    process.kill()
    process.wait()
