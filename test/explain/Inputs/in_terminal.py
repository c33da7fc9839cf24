"""Runs a command on a terminal of some width, checks that it fits, and prints what it wrote."""

import contextlib
import os
import re
import subprocess
import sys
import termios
import unicodedata

width = int(sys.argv[1])
ours, theirs = os.openpty()
termios.tcsetwinsize(theirs, (24, width))
process = subprocess.Popen(sys.argv[2:], stdout=theirs)
os.close(theirs)
output = b""
with contextlib.suppress(OSError):
    while more := os.read(ours, 65536):
        output += more
assert process.wait() == 0


def cells(text):
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


lines = re.sub("\033\\[[0-9;]*m", "", output.decode()).splitlines()
assert max(map(cells, lines)) == width
assert len({cells(line.split("│")[0]) for line in lines if "│" in line}) <= 1
print(output.decode().replace("\033", "ESC").replace("\r", ""))
