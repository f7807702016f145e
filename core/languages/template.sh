#!/usr/bin/env bash
# Prints the template of the PO files: every text of the sources that is marked for translation.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# extract NAME XGETTEXT_OPTION...
extract() {
  xgettext --from-code=UTF-8 --add-comments=TRANSLATORS --package-name=locus --keyword -o - "${@:2}" \
    2> >(grep -i error >&2) | sed 's/charset=CHARSET/charset=UTF-8/' >"$scratch/$1.pot"
}

# The functions that make a control or a setting mark its label and its help. xgettext takes only one
# argument of a function in each pass.
mapfile -t sources < <(find core app -name '*.[ch]pp' | LC_ALL=C sort)
makers=(button toggle textField choice numberSlider)
extract 1 --c++ -k{tr,translatable,fail,failAt:2,trPlural:1\,2,readout:2} \
  $(printf -- '-k%s:2 ' "${makers[@]}") "${sources[@]}"
extract 2 --c++ $(printf -- '-k%s:4 ' "${makers[@]}") "${sources[@]}"
extract 3 --c++ -krow:4 core/scene/settings/setting_table.cpp
extract 4 --c++ -krow:5 core/scene/settings/setting_table.cpp
extract 5 -L JavaScript -ktranslatable app/page/script/*.ts

# The words of the built-in scenes, and the lines of choices.txt, are also valid Python.
{
  grep -hE '^(title|note|question) = ' core/scene/built_in/*.toml
  grep -h '^names = ' core/scene/built_in/*.toml | sed 's/,/", "/'
  sed 's/$/,/' core/languages/choices.txt
} | extract 6 -L Python --extract-all -ktr -

# The flag makes gettext's tools check the named placeholders.
msgcat --use-first --no-location --no-wrap "$scratch"/*.pot |
  sed -E '/^#, /d; /^"POT-Creation-Date/d; /^msgid ".*\{[a-zA-Z_]+\}/i #, python-brace-format'
