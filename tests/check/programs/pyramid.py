"""Attempts at pyramid. The argument names one; `correct` and `stripped` are accepted."""

import os
import sys

n = int(input())
attempt = sys.argv[1]
blank = "\0" if attempt == "nul" else " "
lines = [line.replace(" ", blank) for line in ("  *  ", " * * ", "*****")]
while len(lines) < n:
    pad = blank * len(lines)
    gap = "" if attempt == "no_gap" else blank
    lines = [pad + line + pad for line in lines] + [line + gap + line for line in lines]

for line in lines:
    if attempt == "by_character":
        for character in line + "\n":
            os.write(1, character.encode())
    else:
        print(line.rstrip() if attempt == "stripped" else line)
