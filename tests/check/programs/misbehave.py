"""Programs that misbehave. The first argument names one; a second is a folder for process ids."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def note(pid):
    (Path(sys.argv[2]) / str(pid)).touch()


def start_child(**options):
    note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], **options).pid)


def loops():
    while True:
        pass


def sleeps():
    time.sleep(60)


def floods(stream=sys.stdout):
    while True:
        stream.write("spam " * 1000 + "\n")


def floods_stderr():
    floods(sys.stderr)


def eats_memory():
    hoard = []
    for _ in range(1500):
        hoard.append(b"x" * 2**20)
    time.sleep(60)


def child_eats_memory():
    subprocess.run([sys.executable, __file__, "eats_memory"], check=False)


def leaves_child():
    start_child()
    print("done")


def leaves_detached_child():
    start_child(start_new_session=True)
    print("done")


def waits_with_children():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    note(os.getpid())
    start_child()
    start_child(start_new_session=True, env={})
    time.sleep(60)


def never_reads():
    print("Yes")


def silent():
    pass


def not_utf8():
    sys.stdout.buffer.write(b"\xff\xfe1\x80\n")


def colours():
    print("\x1b[31m0\x1b[0m\u200b")


def crashes():
    for line in range(500):
        print("debugging", line, file=sys.stderr)
    raise IndexError("the last words")


def segfaults():
    os.kill(os.getpid(), signal.SIGSEGV)


globals()[sys.argv[1]]()
