"""Edits a curses window at random, then writes what curses believes is on the screen."""

import curses
import os
import random
import sys


def scribble(window):
    rows, columns = window.getmaxyx()
    chance = random.Random(1)
    window.idlok(True)
    window.scrollok(True)
    edits = [
        window.clrtoeol,
        window.insertln,
        window.deleteln,
        window.delch,
        lambda: window.insch("+"),
        lambda: window.scroll(chance.choice([-2, -1, 1, 3])),
    ]
    for _ in range(400):
        window.move(chance.randrange(rows), chance.randrange(columns))
        if chance.random() < 0.6:
            window.attrset(chance.choice([0, 0, curses.A_REVERSE, curses.A_UNDERLINE]) * HIGHLIGHTS)
            window.addstr("".join(chance.choices("abc XYZ%$,", k=chance.randrange(1, 100))))
            window.attrset(0)
        else:
            chance.choice(edits)()
        # Not every terminal can show its last cell.
        window.move(rows - 1, columns - 1)
        window.clrtoeol()
        window.refresh()
    with open("expected.txt", "w") as expected:
        for row in range(rows):
            print(window.instr(row, 0).decode().rstrip(), file=expected)


curses.setupterm()
HIGHLIGHTS = curses.tigetnum("xmc") <= 0
scribble(curses.initscr())
# Leaves at once, so that the picture stays as it is.
sys.stdout.flush()
os._exit(0)
