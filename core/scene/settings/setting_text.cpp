#include "core/scene/settings/setting_text.hpp"

#include <cmath>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

std::optional<double> within(Range range, std::string_view text) {
  const std::optional<double> number = parseNumber(text);
  return number && range.holds(*number) ? number : std::nullopt;
}

std::optional<std::size_t> wholeWithin(Range range, std::string_view text) {
  const std::optional<double> number = within(range, text);
  if (!number || *number != std::floor(*number)) return std::nullopt;
  return static_cast<std::size_t>(*number);
}

std::optional<ImageSize> imageSize(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return std::nullopt;
  const auto width =
      wholeWithin({limits::narrowestImage, limits::longestImageSide}, text.substr(0, cross));
  const auto height =
      wholeWithin({limits::lowestImage, limits::longestImageSide}, text.substr(cross + 1));
  if (!width || !height) return std::nullopt;
  return ImageSize{static_cast<int>(*width), static_cast<int>(*height)};
}

std::size_t mostLettersOf(const SettingSpec& spec) {
  return spec.range.most > 0 ? static_cast<std::size_t>(spec.range.most) : limits::titleLetters;
}

std::string describeText(std::size_t mostLetters) {
  return tr("one line of UTF-8 text, of up to {count} letters", mostLetters);
}

bool takesAuto(const SettingSpec& spec) {
  return spec.is(&Settings::stiffness);
}

[[noreturn]] void refuse(const std::string& place, std::string_view text,
                         const std::string& allowed) {
  failExpecting(place, inQuotes(text), allowed);
}

std::optional<bool> truth(std::string_view text) {
  return text == "true" || text == "false" ? std::optional(text == "true") : std::nullopt;
}

}  // namespace

std::string describe(Range range) {
  return tr(range.least > 0 && range.least < 1
                ? translatable("a positive number from {least} to {most}")
                : translatable("a number from {least} to {most}"),
            rough(range.least, 6), rough(range.most, 6));
}

std::string describeWhole(Range range) {
  return tr("a whole number from {least} to {most}", fixed(range.least, 0), fixed(range.most, 0));
}

double numberIn(Range range, std::string_view text, const std::string& place) {
  if (const std::optional<double> number = within(range, text)) return *number;
  refuse(place, text, describe(range));
}

std::size_t wholeNumberIn(Range range, std::string_view text, const std::string& place) {
  if (const std::optional<std::size_t> number = wholeWithin(range, text)) return *number;
  refuse(place, text, describeWhole(range));
}

std::string lineOfText(std::string_view text, std::size_t mostLetters, const std::string& place) {
  if (printable(text) != text || codePoints(text).size() > mostLetters)
    refuse(place, text, describeText(mostLetters));
  return std::string(text);
}

std::string allowedValues(const SettingSpec& spec) {
  return std::visit(
      Overloaded{
          [&](Setting<double> Settings::*) {
            return takesAuto(spec) ? tr("{numbers}, or auto", describe(spec.range))
                                   : describe(spec.range);
          },
          [&](Setting<std::size_t> Settings::*) { return describeWhole(spec.range); },
          [](Setting<bool> Settings::*) { return tr("true or false"); },
          [&](Setting<std::string> Settings::*) { return describeText(mostLettersOf(spec)); },
          [](Setting<ImageSize> Settings::*) {
            return tr("WIDTHxHEIGHT from {least} to {most}",
                      fmt::format("{}x{}", limits::narrowestImage, limits::lowestImage),
                      fmt::format("{0}x{0}", limits::longestImageSide));
          },
          []<Choice T>(Setting<T> Settings::*) { return alternatives(choiceNames(T{})); }},
      spec.field);
}

void assign(Settings& settings, const SettingSpec& spec, std::string_view text,
            const std::string& place) {
  if (takesAuto(spec) && lowerCase(text) == automaticText) {
    settings.stiffness = {1, place, true, true};
    return;
  }
  const auto read = Overloaded{
      [&](const Setting<double>&) { return within(spec.range, text); },
      [&](const Setting<std::size_t>&) { return wholeWithin(spec.range, text); },
      [&](const Setting<bool>&) { return truth(text); },
      [&](const Setting<std::string>&) {
        const std::string line = lineOfText(text, mostLettersOf(spec), place);
        if (spec.check != nullptr) spec.check(line, place);
        return std::optional(line);
      },
      [&](const Setting<ImageSize>&) { return imageSize(text); },
      [&]<Choice T>(const Setting<T>&) { return std::optional(choiceNamed<T>(text, place)); }};
  std::visit(
      [&](auto field) {
        const auto value = read(settings.*field);
        if (!value) {
          refuse(place, text, allowedValues(spec));
        }
        settings.*field = {value, place, true};
      },
      spec.field);
}

std::optional<std::string> givenText(const Settings& settings, const SettingSpec& spec) {
  const auto write =
      Overloaded{[](double value) { return exact(value); },
                 [](std::size_t value) { return std::to_string(value); },
                 [](bool value) { return std::string(value ? "true" : "false"); },
                 [](const std::string& value) { return value; },
                 [](ImageSize value) { return fmt::format("{}x{}", value.width, value.height); },
                 []<Choice T>(const T& value) { return std::string(nameOf(value)); }};
  return std::visit(
      [&](auto field) -> std::optional<std::string> {
        if (!(settings.*field).given) return std::nullopt;
        return (settings.*field).automatic ? std::string(automaticText) : write(*(settings.*field));
      },
      spec.field);
}

std::string asFlags(const Settings& settings) {
  std::string flags;
  for (const SettingSpec& spec : settingTable()) {
    const std::optional<std::string> text = givenText(settings, spec);
    if (!text || spec.topic == Topic::Machine || spec.topic == Topic::Verdict) continue;
    if (std::holds_alternative<Setting<bool> Settings::*>(spec.field)) {
      if (*text == "true") flags += " " + spec.flag();
    } else if (!text->empty()) {
      flags += " " + spec.flag() + (text->starts_with('-') && spec.isText() ? "=" : " ") +
               shellWord(*text);
    }
  }
  return flags;
}

}  // namespace locus
