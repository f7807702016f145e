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
  grep -hoE '\bname = "[^"]*"' core/scene/built_in/*.toml | sed -E 's/name = (.*)/translatable(\1);/'
  sed -nE 's/^names = "(.*),(.*)"$/translatable("\1"); translatable("\2");/p' core/scene/built_in/*.toml
} >"$scratch/tables.cpp"

# A control's label and help are translated when it is shown, so the functions that make one mark them.
keywords=(tr translatable readout:2)
for maker in button actionButton toggle textField choice numberSlider; do keywords+=("$maker:2" "$maker:4"); done
find core app -name '*.[ch]pp' | LC_ALL=C sort |
  xgettext --c++ --from-code=UTF-8 --add-comments=TRANSLATORS --no-location --no-wrap --package-name=locus \
    --keyword "${keywords[@]/#/--keyword=}" -o - -f - "$scratch/tables.cpp" |
  # This makes gettext's tools check the named arguments.
  sed -E '/^#, /d; s/charset=CHARSET/charset=UTF-8/; /^msgid ".*\{[a-zA-Z]+\}/i #, python-brace-format'
