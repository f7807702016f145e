#include "app/cli/report.hpp"
#include "core/scene/file/library.hpp"

namespace locus {
namespace {

ExitStatus runScenes(const Arguments& arguments) {
  if (!arguments.operands.empty()) {
    if (arguments.has(formatOption))
      fail("--format is for the list; a scene is always printed as TOML");
    const std::string_view text = builtInScene(arguments.operands.front()).text;
    OutputFile(arguments.value(outputOption).value_or("/dev/stdout")).commit(text);
    return ExitStatus::Done;
  }
  Report report(arguments, "listing");
  if (report.format == TableFormat::Table) {
    for (const BuiltInScene& scene : builtInScenes()) {
      report.out.write(fmt::format("{:<12}{}\n", scene.name, scene.summary));
    }
  } else {
    TableWriter table(report.out, report.format, {{"name"}, {"summary"}}, "scenes");
    for (const BuiltInScene& scene : builtInScenes()) {
      table.row({std::string(scene.name), std::string(scene.summary)});
    }
    table.finish();
  }
  report.commit();
  return ExitStatus::Done;
}

}  // namespace

Command scenesCommand() {
  return {.name = "scenes",
          .operands = "[NAME]",
          .summary = "List the built-in scenes, or print one as a file to edit.",
          .options = {outputOption, formatOption},
          .examples = {{"locus scenes", "the list"},
                       {"locus scenes bounce -o mine.toml", "a copy to edit"}},
          .run = runScenes};
}

}  // namespace locus
