#!/usr/bin/env bash
# Makes the pictures in this folder from build/locus. The window's needs xvfb, xdotool and ffmpeg.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
here=$PWD
PATH=$here/../../build:$PATH
small=(--size 800x450)

locus export --size 800x400 --step 1 --fps 12.5 -o sweep.gif
for figure in shot fan angles velocities proof both-frames force convergence bars close-up; do
  locus export --figure $figure "${small[@]}" -o $figure.png
done
locus export break "${small[@]}" -o break.png
locus export cue "${small[@]}" -o cue.png
locus export bounce --figure energy --theme light "${small[@]}" -o energy.png
locus export pucks "${small[@]}" -o pucks.png
locus export pucks --figure angles "${small[@]}" -o pucks-angles.png
locus export pool --friction 0 --restitution 1 "${small[@]}" -o pool.png
locus export pool --roll -1 "${small[@]}" -o draw.png
locus export pool --figure angles "${small[@]}" -o pool-angles.png
locus export --friction 0.2 --figure force "${small[@]}" -o friction-force.png
locus export race "${small[@]}" -o race.png

locus export magnets "${small[@]}" -o magnets.png
locus export rutherford --figure cross-section "${small[@]}" -o cross-section.png
locus export electrons --figure velocities "${small[@]}" -o electrons.png
locus export alpha "${small[@]}" -o alpha.png
locus export --vary mass --compare restitution=0.7 --figure angles "${small[@]}" -o vary.png
guess=(--mass 2 --guess-striker 50 --guess-target -40 --size 560x360)
locus export "${guess[@]}" --hide answer,caption -o predict.png
locus export "${guess[@]}" --hide caption -o reveal.png

scratch=$(mktemp -d)
mkdir "$scratch/work"
(
  cd "$scratch/work"
  locus measure --sample -o simulated.txt
  locus measure simulated.txt "${small[@]}" -o "$here/measured.png" >/dev/null
  locus measure simulated.txt --figure motion "${small[@]}" -o "$here/motion.png" >/dev/null
  locus measure simulated-coins "${small[@]}" -o "$here/strobe.png" >/dev/null
  locus worksheet --seed 7 -o sheet.pdf
  pdftoppm -r 96 -H 560 -png -singlefile sheet.pdf "$here/worksheet"
  source "$here/../../tests/viewer/window.sh"
  open --offset 24 --restitution 0.9
  sleep 1
  screenshot "$here/window.png"
  click 42 23
  for height in 340 420 300; do click 640 $height && sleep 2; done
  screenshot "$here/aim.png"
  quit
)
rm -r "$scratch"
