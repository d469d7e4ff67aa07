"""The processes that one run of a program starts: measured together, and killed together."""

import os
import secrets
import signal
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO

import psutil

# Every descendant inherits this variable, so it finds those that left the process group and were
# orphaned before they were seen.
_MARKER = "GRIDWALK_CHECK"


class Family:
    def __init__(self, command: Sequence[str], streams: Sequence[IO[bytes]], prefix: str) -> None:
        """Starts the command. The families that share a `prefix` can be swept up in one call."""
        self._mark = prefix + secrets.token_hex(8)
        self._older = set(psutil.pids())
        stdin, stdout, stderr = streams
        self.process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env={**os.environ, _MARKER: self._mark},
            start_new_session=True,
        )
        self._members: set[psutil.Process] = set()
        with suppress(psutil.Error):
            self._members.add(psutil.Process(self.process.pid))

    def find_children(self) -> None:
        """This reads every process's parent, so it is too slow to call at each look."""
        with suppress(psutil.Error):
            self._members.update(psutil.Process(self.process.pid).children(recursive=True))

    def resident_bytes(self) -> int:
        total = 0
        for member in self._members:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def was_kept_waiting(self, seconds: float) -> bool:
        """Whether it wants a core, and has so far had less than `seconds` on one."""
        used, wants_core = 0.0, False
        for member in self._members:
            with suppress(psutil.Error):
                used += sum(member.cpu_times()[:4])
                wants_core |= member.status() == psutil.STATUS_RUNNING
        return wants_core and used < seconds

    def kill(self) -> None:
        if self.process.poll() is None:
            # Its newest children can be traced only while it lives, and it must start no more.
            self._signal_group("SIGSTOP")
            self.find_children()
        self._signal_group("SIGKILL")
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()
        self.process.kill()
        self.process.wait()
        kill_marked(self._mark, set(psutil.pids()) - self._older)

    def _signal_group(self, name: str) -> None:
        if hasattr(os, "killpg"):  # Process groups are POSIX only.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, getattr(signal, name))


def kill_marked(prefix: str, pids: Iterable[int]) -> None:
    for pid in pids:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.environ().get(_MARKER, "").startswith(prefix):
                process.kill()
