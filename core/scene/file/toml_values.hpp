#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

#include "core/base/color.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

/// Refuses text that is not TOML, or whose `format` is newer than `newest`.
toml::table parseToml(std::string_view text, const std::string& file, std::size_t newest);

/// One line of numbers within a text of many lines.
struct NumberRow {
  std::vector<double> numbers;
  const std::string* file = nullptr;
  std::size_t line = 0;

  [[nodiscard]] std::string place() const { return fmt::format("{}:{}", *file, line); }
};

/// A value in a scene or a lab file, which knows its place. Each reading refuses any other type or
/// range.
class Value {
public:
  Value(const toml::node& node, std::string_view key, const std::string& file)
      : node_(&node), key_(key), file_(&file) {}

  /// "rack.toml:3:9".
  [[nodiscard]] std::string position() const;
  /// "rack.toml:3:9: radius".
  [[nodiscard]] std::string place() const;
  [[nodiscard]] toml::source_position begins() const { return node_->source().begin; }

  [[nodiscard]] double number(Range range) const;
  [[nodiscard]] std::size_t whole(Range range) const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] std::string text(std::size_t mostLetters) const;
  /// Text of any length, which may have many lines.
  [[nodiscard]] const std::string& lines() const;
  /// The same as numbers parted by spaces. Each line has one of the `widths`.
  [[nodiscard]] std::vector<NumberRow> rows(std::initializer_list<std::size_t> widths,
                                            Range range) const;
  [[nodiscard]] Vec2 twoNumbers(Range range, const std::string& what) const;
  [[nodiscard]] Vec2 vector() const;
  /// `[least, most]`, or one number for both.
  [[nodiscard]] Range span(Range range) const;
  [[nodiscard]] Rect rect() const;
  [[nodiscard]] Color color() const;
  [[nodiscard]] std::vector<Value> tables() const;

  /// The value as it would be typed after the setting's flag.
  [[nodiscard]] std::string textFor(const SettingSpec& spec) const;

  /// For a table: its settings. Refuses those that are not `allowed`, and any other key but
  /// `others`.
  [[nodiscard]] Settings settings(bool (*allowed)(const SettingSpec&),
                                  std::vector<std::string_view> others = {}) const;

  /// For a table: refuses any key but these, and suggests the nearest.
  void allowOnly(const std::vector<std::string_view>& keys) const;
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value require(std::string_view key) const;

private:
  [[noreturn]] void expected(const std::string& what) const;
  [[nodiscard]] std::optional<double> anyNumber() const;
  [[nodiscard]] const toml::table& table() const;

  const toml::node* node_;
  std::string_view key_;
  const std::string* file_;
};

}  // namespace locus
