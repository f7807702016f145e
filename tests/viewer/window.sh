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

# The window has no frame, so that places on the screen are places in the window.
start_window_manager() {
  cat >../openbox.xml <<'XML'
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>
XML
  XDG_CACHE_HOME=$PWD/.. openbox --config-file ../openbox.xml >/dev/null 2>&1 &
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

# screenshot WIDTHxHEIGHT FILE: of the top left of the screen.
screenshot() {
  ffmpeg -v error -y -f x11grab -draw_mouse 0 -video_size "$1" -i "$DISPLAY" -frames:v 1 "$2"
}

# has_color X Y RRGGBB
has_color() {
  [[ $(ffmpeg -v error -f x11grab -draw_mouse 0 -video_size 1x1 -i "$DISPLAY+$1,$2" -frames:v 1 \
    -f rawvideo -pix_fmt rgb24 - | od -An -tx1 | tr -d ' ') == "$3" ]]
}

quit() {
  wmctrl -i -c "$window"
  wait "$program"
  program=
}
