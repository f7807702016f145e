#include "app/cli/report.hpp"

#include <algorithm>

#include <unistd.h>

#include "core/picture/image_format.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

namespace fs = std::filesystem;

/// Nothing unless -o names a picture. Refuses one that is not `allowed`.
std::optional<ImageFormat> chosenImage(const Arguments& arguments,
                                       const std::vector<ImageFormat>& allowed) {
  const fs::path path = arguments.value(outputOption).value_or("");
  const std::optional<ImageFormat> image = choiceCalled<ImageFormat>(extensionOf(path));
  if (!image || contains(allowed, *image)) return image;
  if (!allowed.empty())
    failAt("-o " + inQuotes(path.string()), "this command draws only as {formats}",
           alternatives(transformed(allowed, nameOf<ImageFormat>)));
  if (arguments.has(formatOption)) return std::nullopt;
  failAt("-o " + inQuotes(path.string()),
         "this command writes .csv, .json or text; 'locus export' makes pictures");
}

TableFormat chosenFormat(const Arguments& arguments) {
  if (const auto name = arguments.value(formatOption))
    return choiceNamed<TableFormat>(*name, formatOption.flag());
  return formatByExtension(arguments.value(outputOption).value_or("")).value_or(TableFormat::Table);
}

}  // namespace

std::string extensionOf(const fs::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  return extension.empty() ? extension : extension.substr(1);
}

std::optional<TableFormat> formatByExtension(const fs::path& path) {
  return choiceCalled<TableFormat>(extensionOf(path));
}

Report::Report(const Arguments& arguments, const std::string& job,
               const std::vector<ImageFormat>& pictures)
    : image(chosenImage(arguments, pictures)),
      file(image || (!pictures.empty() &&
                     extensionOf(arguments.value(outputOption).value_or("")) == "toml")
               ? std::make_unique<OutputFile>(*arguments.value(outputOption))
               : nullptr),
      format(chosenFormat(arguments)),
      out(file ? "/dev/stdout" : arguments.value(outputOption).value_or("/dev/stdout")),
      progressLine(job),
      onTerminal_(out.temporaryPath().empty() && ::isatty(STDOUT_FILENO) == 1) {
  if (format != TableFormat::Table) english.emplace();
}

Progress Report::streamingProgress() {
  if (onTerminal_) progressLine.hidePercentage();
  return progressLine.callback();
}

void Report::commit() {
  progressLine.clear();
  out.commit();
}

RawJson settingsJson(const Settings& settings) {
  Record record;
  for (const SettingSpec& spec : settingTable()) {
    const std::optional<std::string> text = givenText(settings, spec);
    if (text) record.push_back({spec.key(), isQuoted(spec, *text) ? Cell(*text) : RawJson{*text}});
  }
  return toJson(record);
}

}  // namespace locus
