#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

#include "core/base/color.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

/// A value in a scene file, which knows its place. Each reading refuses any other type or range.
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
  [[nodiscard]] Vec2 vector() const;
  /// `[least, most]`, or one number for both.
  [[nodiscard]] Range span(Range range) const;
  [[nodiscard]] Rect rect() const;
  [[nodiscard]] Color color() const;
  [[nodiscard]] std::vector<Value> tables() const;

  /// The value as it would be typed after the setting's flag.
  [[nodiscard]] std::string textFor(const SettingSpec& spec) const;

  /// For a table: refuses any key but these, and suggests the nearest.
  void allowOnly(const std::vector<std::string_view>& keys) const;
  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value require(std::string_view key) const;

private:
  [[noreturn]] void expected(const std::string& what) const;
  [[nodiscard]] std::optional<double> anyNumber() const;
  [[nodiscard]] Vec2 twoNumbers(Range range, const std::string& what) const;

  const toml::node* node_;
  std::string_view key_;
  const std::string* file_;
};

}  // namespace locus
