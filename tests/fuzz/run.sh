#!/usr/bin/env bash
# run.sh BUILD TARGET [LIBFUZZER_FLAG...]: fuzzes one reader from a corpus that the program makes.
set -euo pipefail
build=$1 target=$2
here=$(dirname "${BASH_SOURCE[0]}")
corpus=$build/corpus/$target
mkdir -p "$corpus"
case $target in
  flags)
    for command in view sweep verify export run measure; do
      "$build/locus" "$command" --help | sed -n 's/^  locus //p' | tr ' ' '\n' >"$corpus/$command"
    done
    printf '%s\n' --contact hertz --restitution 0.5 --dt 0.01 --step 2 --title a --size 640x480 >"$corpus/all"
    words=$("$build/locus" view --help | grep -oE -- '--[a-z-]+')
    ;;
  scenes)
    cp "$here"/../scene/*.toml "$here"/../../core/scene/built_in/*.toml "$corpus"
    words=$(cat "$here"/../scene/*.toml | grep -oE '^[a-z_]+')
    ;;
  tracks)
    "$build/locus" measure --sample | sed -n '2,4p;24,42p' >"$corpus/tracker"
    tr '\t.' ';,' <"$corpus/tracker" >"$corpus/commas"
    awk 'NR > 3 { printf "%.2f %.3f %.3f %.3f %.3f\n", $1, $2, $3, $4, $5 }' "$corpus/tracker" >"$corpus/bare"
    for file in "$here"/../tracks/recordings/*; do head -c 4096 "$file" >"$corpus/${file##*/}"; done
    words='frame time x1 y1 x2 y2 (cm) [ms] NaN v_{x} theta (deg) id FREQUENCY NO_OF_MARKERS 0:00:01:50'
    ;;
esac
for word in $words 1e40 1e-40 nan inf; do echo "\"$word\""; done >"$corpus.dict"
exec "$build/locus_fuzz_$target" -dict="$corpus.dict" -max_len=4096 -timeout=20 -artifact_prefix="$build/" \
  "${@:3}" "$corpus"
