"""Draws each screen in a file with curses, on standard output.

A screen is a line with the cursor's row and column, and then a line for each row.
"""

import curses
import os
import sys

ROWS = 24

with open(sys.argv[1]) as file:
    lines = file.read().split("\n")[:-1]
window = curses.initscr()
curses.nonl()
window.idlok(True)
for start in range(0, len(lines), 1 + ROWS):
    cursor, *rows = lines[start : start + 1 + ROWS]
    window.erase()
    for number, row in enumerate(rows):
        window.insstr(number, 0, row)
    window.move(*map(int, cursor.split()))
    window.refresh()
# Leaves at once, so that the picture stays as it is.
os._exit(0)
