#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/text_sink.hpp"
#include "core/math/angle.hpp"

namespace locus {

enum class TableFormat : std::uint8_t { Table, Csv, Json };

constexpr auto choiceNames(TableFormat /*type*/) {
  return std::to_array<std::string_view>({"table", "csv", "json"});
}

/// Text that is JSON already, for nesting one record in another.
struct RawJson {
  std::string text;
};

/// `monostate` is a value that does not exist: null in JSON, and empty in CSV.
using Cell = std::variant<std::monostate, bool, double, std::size_t, std::string,
                          std::vector<std::string>, RawJson>;

Cell cell(std::optional<double> value);
Cell inDegrees(std::optional<Angle> angle);

struct Entry {
  std::string name;
  Cell value;
};
using Record = std::vector<Entry>;

/// A JSON object on one line. Numbers round-trip, and text is escaped.
RawJson toJson(const Record& record);

/// One record as a JSON object, a CSV header and row, or a list of names and values.
void writeRecord(TextSink& out, TableFormat format, const Record& record);

enum class Notation : std::uint8_t { Decimals, Significant };

struct Column {
  std::string_view name;
  /// The rest is for tables that people read. A column with no heading is left out of those.
  std::string_view heading = {};
  int width = 0;
  int digits = 6;
  Notation notation = Notation::Significant;
};

/// Streams rows. In JSON they are the list `listName`, in an object that starts with `head`.
class TableWriter {
public:
  TableWriter(TextSink& out, TableFormat format, std::vector<Column> columns,
              std::string_view listName, const Record& head = {});

  void row(std::span<const Cell> cells);
  void row(std::initializer_list<Cell> cells) { row({cells.begin(), cells.size()}); }

  /// `row` in two parts, so that several threads can prepare the text of rows.
  void appendRow(std::string& text, std::span<const Cell> cells) const;
  void writeRows(std::string_view text);

  /// Ends the document, but does not commit the file.
  void finish();

private:
  TextSink* out_;
  TableFormat format_;
  std::vector<Column> columns_;
  std::string line_;
  bool empty_ = true;
};

}  // namespace locus
