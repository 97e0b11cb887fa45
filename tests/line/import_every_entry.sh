#!/bin/sh
# Imports every terminfo entry of 80x24 that can move the cursor, and runs scribble.py on its model.
# Names those that are refused or show other text than curses holds, then gives the counts.
# Usage: tests/line/import_every_entry.sh [GLASSTTY]. It takes a few minutes.
set -eu
glasstty=$(realpath "$(command -v "${1:-glasstty}")")
scribble=$(realpath "$(dirname "$0")/scribble.py")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
echo '<Wait 20000>' > keys

entries=0 imported=0 right=0
for name in $(toe -a | cut -f1 | sort -u); do
  [ "$(infocmp -1 "$name" | grep -cE '^.(cols#80,|lines#24,|cup=)')" = 3 ] || continue
  entries=$((entries + 1))
  if ! "$glasstty" terminal import "$name" > entry.toml 2> /dev/null; then
    echo "refused: $name"
    continue
  fi
  imported=$((imported + 1))
  rm -f expected.txt
  if NCURSES_NO_PADDING=1 "$glasstty" run --headless --keys keys --dump-text shown.txt \
    --emulate entry.toml --term "$name" -- python3 "$scribble" 2> /dev/null &&
    cmp -s shown.txt expected.txt; then
    right=$((right + 1))
  else
    echo "wrong: $name"
  fi
done
echo "$entries entries, $imported imported, $right right"
