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

# Places are in pixels from the top left of the window, inside its frame.
point() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.15; }
click() { point "$1" "$2" && xdotool click 1 sleep 0.3; }
drag() { point "$1" "$2" && xdotool mousedown 1 sleep 0.2 && point "$3" "$4" && xdotool mouseup 1; }
enter() { click "$1" "$2" && xdotool type "$3" && xdotool key Return sleep 0.3; }

start_window_manager() {
  XDG_CACHE_HOME=$PWD/.. openbox >/dev/null 2>&1 &
  manager=$!
  await wmctrl -m >/dev/null 2>&1
}

# open [ARGUMENTS]: SCREEN and LAYOUT choose the screen's size and the keyboard's layout.
open() {
  Xvfb -displayfd 3 -noreset -screen 0 "${SCREEN:-1920x1080}x24" 3>../display 2>/dev/null &
  server=$!
  trap 'kill ${program:-} ${manager:-} $server 2>/dev/null' EXIT
  await test -s ../display
  DISPLAY=:$(<../display)
  export DISPLAY
  setxkbmap "${LAYOUT:-us}"
  start_window_manager
  locus view "$@" &
  program=$!
  window=$(timeout 30 xdotool search --sync --onlyvisible --name '^locus: ')
  xdotool windowmove "$window" 0 0 windowactivate --sync "$window" sleep 0.2
}

# screenshot FFMPEG_ARGUMENT...: one frame of the window, such as "screenshot window.png".
screenshot() { ffmpeg -v error -y -f x11grab -draw_mouse 0 -window_id "$window" -i "$DISPLAY" -frames:v 1 "$@"; }

# has_color X Y RRGGBB
has_color() {
  [[ $(screenshot -vf "format=rgb24,crop=1:1:$1:$2" -f rawvideo - 2>/dev/null | od -An -tx1 | tr -d ' ') == "$3" ]]
}

has_width() { [[ $(xdotool getwindowgeometry "$window") == *"Geometry: $1x"* ]]; }

quit() {
  wmctrl -i -c "$window"
  wait "$program"
  program=
}
