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

namespace {

std::string positionIn(const std::string& file, const toml::source_region& region) {
  return fmt::format("{}:{}:{}", file, region.begin.line, region.begin.column);
}

}  // namespace

toml::table parseToml(std::string_view text, const std::string& file, std::size_t newest) {
  guardToml(text, file);
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    failAt(positionIn(file, error.source()), "this is not valid TOML ({reason})",
           printable(error.description()));
  }
  // First of all, since a newer format's keys would otherwise be reported as mistakes.
  const std::optional<Value> format = Value(table, "", file).find("format");
  if (format && format->whole({1, 1e9}) > newest) {
    failAt(format->place(), "{} is newer than this locus, which reads format {}; upgrade locus",
           format->whole({1, 1e9}), newest);
  }
  return table;
}

std::string Value::position() const {
  return positionIn(*file_, node_->source());
}

std::string Value::place() const {
  return fmt::format("{}: {}", position(), key_);
}

void Value::expected(const std::string& what) const {
  std::string found = tr("a date or time");
  if (const auto number = anyNumber()) found = exact(*number);
  if (const auto* text = node_->as_string()) found = tr("the text {text}", inQuotes(text->get()));
  if (const auto* truth = node_->as_boolean()) found = truth->get() ? "true" : "false";
  if (const auto* list = node_->as_array()) found = tr("a list of {count}", list->size());
  if (node_->is_table()) found = tr("a table");
  failExpecting(place(), found, what);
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
  if (!node_->is_boolean()) expected(tr("true or false"));
  return node_->as_boolean()->get();
}

std::string Value::text(std::size_t mostLetters) const {
  return lineOfText(lines(), mostLetters, place());
}

const std::string& Value::lines() const {
  if (!node_->is_string()) expected(tr("text, in quotes"));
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
        failExpecting(row.place(), inQuotes(word), describe(range));
      row.numbers.push_back(*number);
    }
    if (!contains(widths, row.numbers.size()))
      failAt(row.place(), "this row of {} has {} numbers; expected {}", key_, row.numbers.size(),
             fmt::join(widths, ", "));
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
  return twoNumbers(anySign, tr("two numbers, as [x, y]"));
}

Range Value::span(Range range) const {
  if (node_->is_number()) return {number(range), number(range)};
  const auto [least, most] = twoNumbers(range, tr("a number, or two as [least, most]"));
  if (least > most) failAt(place(), "{} is above {}; expected [least, most]", least, most);
  return {least, most};
}

Rect Value::rect() const {
  if (!node_->is_table()) expected("{ min = [x, y], max = [x, y] }");
  allowOnly({"min", "max"});
  const Rect rect{require("min").vector(), require("max").vector()};
  if (rect.width() <= 0 || rect.height() <= 0)
    failAt(place(), "max must lie above and right of min");
  return rect;
}

Color Value::color() const {
  std::string text = node_->value_or(std::string());
  if (text.size() == 4) text = {text[0], text[1], text[1], text[2], text[2], text[3], text[3]};
  std::uint32_t rgb = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(text.data() + 1, text.data() + 7, rgb, 16).ptr != text.data() + 7) {
    expected(tr("a colour such as \"#d55e00\""));
  }
  return Color::hex(rgb);
}

std::vector<Value> Value::tables() const {
  if (!node_->is_array_of_tables()) expected(tr("tables, each headed [[{key}]]", key_));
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
      joined += spec.is(&Settings::frictionCurve) ? exact(one.number(anySign))
                                                  : one.text(limits::sentenceLetters);
    }
    return joined;
  }
  const std::optional<double> number = anyNumber();
  const bool isBall = spec.is(&Settings::striker, &Settings::target);
  if ((spec.isText() && !isBall) || !number)
    expected(spec.isText() ? tr("{allowed}, in quotes", allowedValues(spec)) : allowedValues(spec));
  return exact(*number);
}

const toml::table& Value::table() const {
  if (!node_->is_table()) expected(tr("a table"));
  return *node_->as_table();
}

Settings Value::settings(bool (*allowed)(const SettingSpec&),
                         std::vector<std::string_view> others) const {
  std::vector<std::string> keys;
  for (const SettingSpec& spec : settingTable()) {
    if (allowed(spec)) keys.push_back(spec.key());
  }
  append(others, keys);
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
    if (contains(keys, key.str())) continue;
    // TOML puts a key that follows a [[table]] into it, wherever its writer meant it to go.
    const bool stray = !key_.empty() && contains(settingTable(), key.str(), &SettingSpec::key);
    std::string advice = tr("expected {allowed}.", alternatives(keys));
    if (const auto meant = suggestionFor(key.str(), keys))
      advice = tr("did you mean '{key}'?", *meant);
    if (stray) advice += " " + tr("The scene's own settings go above the first [[table]]");
    const std::string place = positionIn(*file_, key.source());
    if (key_.empty()) failAt(place, "unknown key {key}; {advice}", inQuotes(key.str()), advice);
    failAt(place, "unknown key {key} in {table}; {advice}", inQuotes(key.str()), key_, advice);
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
