#include "core/scene/file/toml_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/file/toml_guard.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

toml::table parseToml(std::string_view text, const std::string& file, std::size_t newest) {
  guardToml(text, file);
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    fail("{}:{}:{}: {}", file, error.source().begin.line, error.source().begin.column,
         printable(error.description()));
  }
  // First of all, since a newer format's keys would otherwise be reported as mistakes.
  const std::optional<Value> format = Value(table, "", file).find("format");
  if (format && format->whole({1, 1e9}) > newest) {
    fail("{}: {} is newer than this locus, which reads format {}; upgrade locus", format->place(),
         format->whole({1, 1e9}), newest);
  }
  return table;
}

std::string Value::position() const {
  return fmt::format("{}:{}:{}", *file_, begins().line, begins().column);
}

std::string Value::place() const {
  return fmt::format("{}: {}", position(), key_);
}

void Value::expected(const std::string& what) const {
  std::string found = "a date or time";
  if (const auto number = anyNumber()) found = exact(*number);
  if (const auto* text = node_->as_string()) found = "the text " + inQuotes(text->get());
  if (const auto* truth = node_->as_boolean()) found = truth->get() ? "true" : "false";
  if (const auto* list = node_->as_array()) found = fmt::format("a list of {}", list->size());
  if (node_->is_table()) found = "a table";
  fail("{}: {} is not allowed; expected {}", place(), found, what);
}

std::optional<double> Value::anyNumber() const {
  if (const auto* integer = node_->as_integer()) return static_cast<double>(integer->get());
  if (const auto* real = node_->as_floating_point()) return real->get();
  return std::nullopt;
}

double Value::number(Range range) const {
  const std::optional<double> number = anyNumber();
  if (!number || !range.holds(*number)) expected(describe(range));
  return *number;
}

std::size_t Value::whole(Range range) const {
  const std::optional<double> number = anyNumber();
  if (!number || !range.holds(*number) || *number != std::floor(*number))
    expected(describeWhole(range));
  return static_cast<std::size_t>(*number);
}

bool Value::truth() const {
  if (!node_->is_boolean()) expected("true or false");
  return node_->as_boolean()->get();
}

std::string Value::text(std::size_t mostLetters) const {
  return lineOfText(lines(), mostLetters, place());
}

const std::string& Value::lines() const {
  if (!node_->is_string()) expected("text, in quotes");
  return node_->as_string()->get();
}

std::vector<NumberRow> Value::rows(std::initializer_list<std::size_t> widths, Range range) const {
  const auto takeUntil = [](std::string_view& text, char end) {
    const std::string_view part = text.substr(0, text.find(end));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
  };
  std::vector<NumberRow> all;
  std::size_t line = begins().line;
  for (std::string_view text = lines(); !text.empty();) {
    NumberRow& row = all.emplace_back(NumberRow{{}, file_, ++line});
    for (std::string_view words = trimmed(takeUntil(text, '\n')); !words.empty();) {
      const std::string_view word = takeUntil(words, ' ');
      const std::optional<double> number = parseNumber(word);
      if (!number || !range.holds(*number))
        fail("{}: {} is not allowed; expected {}", row.place(), inQuotes(word), describe(range));
      row.numbers.push_back(*number);
    }
    if (std::ranges::count(widths, row.numbers.size()) == 0)
      fail("{}: this row of {} has {} numbers; expected {}", row.place(), key_, row.numbers.size(),
           fmt::join(widths, " or "));
  }
  return all;
}

Vec2 Value::twoNumbers(Range range, const std::string& what) const {
  const toml::array* list = node_->as_array();
  if (list == nullptr || list->size() != 2) expected(what);
  return {Value((*list)[0], key_, *file_).number(range),
          Value((*list)[1], key_, *file_).number(range)};
}

Vec2 Value::vector() const {
  return twoNumbers(anySign, "two numbers, as [x, y]");
}

Range Value::span(Range range) const {
  if (node_->is_number()) return {number(range), number(range)};
  const auto [least, most] = twoNumbers(range, "a number, or two as [least, most]");
  if (least > most)
    fail("{}: {} is above {}; expected [least, most]", place(), exact(least), exact(most));
  return {least, most};
}

Rect Value::rect() const {
  if (!node_->is_table()) expected("{ min = [x, y], max = [x, y] }");
  allowOnly({"min", "max"});
  const Rect rect{require("min").vector(), require("max").vector()};
  if (rect.width() <= 0 || rect.height() <= 0)
    fail("{}: max must lie above and right of min", place());
  return rect;
}

Color Value::color() const {
  std::string text = node_->value_or(std::string());
  if (text.size() == 4) text = {text[0], text[1], text[1], text[2], text[2], text[3], text[3]};
  std::uint32_t rgb = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(text.data() + 1, text.data() + 7, rgb, 16).ptr != text.data() + 7) {
    expected("a colour such as \"#d55e00\"");
  }
  return Color::hex(rgb);
}

std::vector<Value> Value::tables() const {
  if (!node_->is_array_of_tables()) expected(fmt::format("tables, each headed [[{}]]", key_));
  std::vector<Value> tables;
  for (const toml::node& table : *node_->as_array()) tables.emplace_back(table, key_, *file_);
  return tables;
}

std::string Value::textFor(const SettingSpec& spec) const {
  if (std::holds_alternative<Setting<bool> Settings::*>(spec.field))
    return truth() ? "true" : "false";
  if (const auto* words = node_->as_string(); words != nullptr && isQuoted(spec, words->get()))
    return words->get();
  if (const toml::array* list = node_->as_array(); list != nullptr && spec.check != nullptr) {
    std::string joined;
    for (const toml::node& item : *list) {
      if (!joined.empty()) joined += spec.repeats ? ';' : ',';
      const Value one(item, key_, *file_);
      joined += spec.field == Field(&Settings::frictionCurve) ? exact(one.number(anySign))
                                                              : one.text(limits::sentenceLetters);
    }
    return joined;
  }
  const std::optional<double> number = anyNumber();
  const bool isBall =
      spec.field == Field(&Settings::striker) || spec.field == Field(&Settings::target);
  if ((spec.isText() && !isBall) || !number)
    expected(allowedValues(spec) + (spec.isText() ? ", in quotes" : ""));
  return exact(*number);
}

const toml::table& Value::table() const {
  if (!node_->is_table()) expected("a table");
  return *node_->as_table();
}

Settings Value::settings(bool (*allowed)(const SettingSpec&),
                         std::vector<std::string_view> others) const {
  std::vector<std::string> keys;
  for (const SettingSpec& spec : settingTable()) {
    if (allowed(spec)) keys.push_back(spec.key());
  }
  others.insert(others.end(), keys.begin(), keys.end());
  allowOnly(others);
  Settings settings = defaultSettings();
  for (const SettingSpec& spec : settingTable()) {
    if (const auto value = find(spec.key()))
      assign(settings, spec, value->textFor(spec), value->place());
  }
  return settings;
}

void Value::allowOnly(const std::vector<std::string_view>& keys) const {
  for (const auto& [key, node] : table()) {
    if (std::ranges::count(keys, key.str()) > 0) continue;
    // TOML puts a key that follows a [[table]] into it, wherever its writer meant it to go.
    const bool stray =
        !key_.empty() && std::ranges::count(settingTable(), key.str(), &SettingSpec::key) > 0;
    std::string advice = "expected " + alternatives(keys) + ".";
    if (const auto meant = suggestionFor(key.str(), keys))
      advice = tr("did you mean '{key}'?", {{"key", *meant}});
    if (stray) advice += " The scene's own settings go above the first [[table]]";
    fail("{}:{}:{}: unknown key {}{}; {}", *file_, key.source().begin.line,
         key.source().begin.column, inQuotes(key.str()),
         key_.empty() ? "" : fmt::format(" in {}", key_), advice);
  }
}

std::optional<Value> Value::find(std::string_view key) const {
  const auto entry = table().find(key);
  if (entry == table().end()) return std::nullopt;
  return Value(entry->second, entry->first.str(), *file_);
}

Value Value::require(std::string_view key) const {
  if (const std::optional<Value> value = find(key)) return *value;
  fail("{} has no '{}', which it needs", place(), key);
}

}  // namespace locus
