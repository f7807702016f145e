# Verbs for driving the real window on an Xvfb of its own. Any step that fails ends the script.
set -euo pipefail

# await COMMAND...: until it succeeds, for up to 20 seconds.
await() {
  local deadline=$((SECONDS + 20))
  until "$@"; do
    if ((SECONDS > deadline)); then
      echo "gave up on: $*; the title is: $(title)" >&2
      exit 1
    fi
    sleep 0.05
  done
}

title() { xdotool getwindowname "$window"; }
has_title() { [[ $(title) == *"$1"* ]]; }
await_title() { await has_title "$1"; }
click() { xdotool mousemove "$1" "$2" sleep 0.1 click 1 sleep 0.1; }
drag() { xdotool mousemove "$1" "$2" sleep 0.1 mousedown 1 sleep 0.2 mousemove "$3" "$4" sleep 0.2 mouseup 1; }

open() {
  Xvfb -displayfd 3 -noreset -screen 0 1400x1000x24 3>../display 2>/dev/null &
  server=$!
  trap 'kill $server ${program:-} 2>/dev/null' EXIT
  await test -s ../display
  DISPLAY=:$(<../display)
  export DISPLAY
  locus view "$@" &
  program=$!
  window=$(timeout 30 xdotool search --sync --onlyvisible --name '^locus: ')
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

quit() {
  xdotool key Escape
  wait "$program"
  program=
}
