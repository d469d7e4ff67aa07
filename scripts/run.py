"""On Windows: runs gridwalk from this checkout, setting up whatever is missing."""

import sys

from _setup import hand_over, set_up

set_up()
hand_over("-m", "gridwalk", *sys.argv[1:])
