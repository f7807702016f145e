#!/usr/bin/env bash
# Prints the template of the PO files: every text of the sources that is marked for translation.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Tables hold their texts bare, so a copy of them is marked here.
{
  sed -E 's/\.(help|control) =( \{)?/translatable(/; s/",( Panel::.*|$)|"\}+,$/");/' core/scene/settings/setting_table.cpp
  sed -nE 's/^(title|note|question) = (".*")$/translatable(\2);/p' core/scene/built_in/*.toml
  sed -nE 's/^names = "(.*),(.*)"$/translatable("\1"); translatable("\2");/p' core/scene/built_in/*.toml
} >"$scratch/tables.cpp"

# A control's label and help are translated when it is shown, so the functions that make one mark them. xgettext
# takes only one argument of a function in each pass.
for argument in 2 4; do
  keywords=(tr translatable readout:2)
  for maker in button actionButton toggle textField choice numberSlider; do keywords+=("$maker:$argument"); done
  find core app -name '*.[ch]pp' | LC_ALL=C sort |
    xgettext --c++ --from-code=UTF-8 --add-comments=TRANSLATORS --package-name=locus \
      --keyword "${keywords[@]/#/--keyword=}" -o - -f - "$scratch/tables.cpp" 2> >(grep -i error >&2) |
    sed 's/charset=CHARSET/charset=UTF-8/' >"$scratch/$argument.pot"
done
# Errors are translated as they are thrown, except those that only the command line or the window's set-up can give.
find core app/page app/viewer -name '*.[ch]pp' | grep -vE '^core/output|/window/' | LC_ALL=C sort |
  xgettext --c++ --from-code=UTF-8 --package-name=locus --keyword --keyword=fail -o - -f - 2> >(grep -i error >&2) |
  sed 's/charset=CHARSET/charset=UTF-8/' | msggrep -K -e '[a-z]' >"$scratch/errors.pot"
# The flag makes gettext's tools check the named arguments.
msgcat --use-first --no-location --no-wrap "$scratch"/*.pot |
  sed -E '/^#, /d; /^"POT-Creation-Date/d; /^msgid ".*\{[a-zA-Z_]+\}/i #, python-brace-format'
