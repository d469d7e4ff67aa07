"""On Windows: runs the tests, setting up whatever is missing. Arguments go to pytest."""

import os
import sys
from pathlib import Path

from _setup import ROOT, hand_over, set_up

set_up("test")
for name in ("GRIDWALK_DATA", "GRIDWALK_SITE"):
    if os.environ.get(name):
        os.environ[name] = str(Path(os.environ[name]).resolve())
hand_over("-m", "pytest", *sys.argv[1:], folder=ROOT)
