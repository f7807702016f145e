// Writes the manual page and the bash completion from the commands' own descriptions, at build
// time.

#include <algorithm>
#include <cstdio>

#include "app/cli/help.hpp"
#include "core/output/output_file.hpp"
#include "core/scene/file/library.hpp"

namespace locus {
namespace {

std::string roff(std::string_view text) {
  std::string escaped;
  for (const char letter : text)
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
  return escaped;
}

std::string manualPage() {
  std::string page = fmt::format(R"(.TH LOCUS 1 "" "locus {}"
.SH NAME
locus \- {}
.SH SYNOPSIS
.B locus
[\fICOMMAND\fR] [\fISCENE\fR] [\fIflags\fR]
.SH DESCRIPTION
A moving ball hits a resting one at a range of offsets. Each shot is simulated, and the angle at which
the balls part is measured. With no command, the window opens.
SCENE is a TOML file or a built\-in name, and flags override it.
Units are any consistent set; angles are degrees from +x, anticlockwise.
.SH COMMANDS
)",
                                 LOCUS_VERSION, tagline);
  std::string settings;
  for (const Command& command : allCommands()) {
    page +=
        fmt::format(".SS locus {} {}\n{}\n", command.name, command.operands, roff(command.summary));
    std::string shared;
    for (const FlagHelp& flag : flagsOf(command)) {
      const std::string letter = flag.letter == 0 ? "" : fmt::format("\\-{}, ", flag.letter);
      const std::string entry = fmt::format(".TP\n\\fB{}\\-\\-{}\\fR {}\n{}\n", letter,
                                            roff(flag.name), roff(flag.valueName), roff(flag.help));
      if (!flag.shared && flag.name != helpOption.name) {
        page += entry;
        continue;
      }
      shared += (shared.empty() ? "\\-\\-" : ", \\-\\-") + roff(flag.name);
      if (settings.find(entry) == std::string::npos) settings += entry;
    }
    page += ".PP\nSettings: " + shared + ".\n";
    for (const Example& example : command.examples) {
      page += fmt::format(".TP\n.B {}\n{}\n", roff(example.line), roff(example.purpose));
    }
  }
  return page + ".SH SETTINGS\n" + settings + R"(.SH EXIT STATUS
0 when done; 1 when \fBverify\fR ran and the rule was not confirmed; 2 for bad input, or a job that
could not be done.
.SH SEE ALSO
The pages in share/doc/locus, under the prefix where locus is installed.
)";
}

std::string completion() {
  std::string commands;
  std::string scenes;
  std::string flags;
  std::string values;
  for (const BuiltInScene& scene : builtInScenes()) scenes += fmt::format(" {}", scene.name);
  for (const Command& command : allCommands()) {
    commands += fmt::format(" {}", command.name);
    flags += fmt::format("    {}) flags='", command.name);
    for (FlagHelp flag : flagsOf(command)) {
      flags += fmt::format(" --{}", flag.name);
      if (flag.valueName.empty()) continue;
      std::ranges::replace(flag.valueName, '|', ' ');
      const bool choice = flag.valueName.find(' ') != std::string::npos;
      values += fmt::format("    '{} --{}') words='{}' ;;\n", command.name, flag.name,
                            choice ? flag.valueName : "");
    }
    flags += "' ;;\n";
  }
  return fmt::format(R"(# Bash completion for locus.
_locus() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  local command=view flags words='{1}'
  [[ '{0} ' == *" ${{COMP_WORDS[1]}} "* ]] && command=${{COMP_WORDS[1]}}
  ((COMP_CWORD == 1)) && words+='{0}'
  case $command in
{2}  esac
  [[ $current == -* ]] && words=$flags
  [[ $previous == -o || ($command =~ measure|fit && $current != -*) ]] && words=
  case "$command $previous" in
{3}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _locus locus
)",
                     commands, scenes, flags, values);
}

}  // namespace
}  // namespace locus

int main() try {
  for (const auto& [name, text] :
       {std::pair{"locus.1", locus::manualPage()}, std::pair{"locus.bash", locus::completion()}}) {
    locus::OutputFile{name}.commit(text);
  }
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
