#include "core/tables/table.hpp"

#include <iterator>

#include <fmt/compile.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/base/error.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

void appendNumber(std::string& line, double value) {
  if (!std::isfinite(value)) fail("a result is too large to represent; use units nearer to 1");
  std::array<char, 32> digits{};
  line.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value + 0.0));
}

std::string jsonString(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Any cell but a number, as plain text.
std::string wordsOf(const Cell& cell) {
  return std::visit(Overloaded{[](std::monostate) { return std::string(); },
                               [](const RawJson& json) { return json.text; },
                               [](const std::string& text) { return text; },
                               [](const std::vector<std::string>& list) {
                                 return fmt::format("{}", fmt::join(list, "; "));
                               },
                               [](const auto& value) { return fmt::format("{}", value); }},
                    cell);
}

void appendJson(std::string& line, const Cell& cell) {
  std::visit(Overloaded{[&](std::monostate) { line += "null"; },
                        [&](double value) { appendNumber(line, value); },
                        [&](const std::string& text) { line += jsonString(text); },
                        [&](const std::vector<std::string>& list) {
                          line += '[';
                          for (const std::string& text : list) {
                            line += (line.back() == '[' ? "" : ", ") + jsonString(text);
                          }
                          line += ']';
                        },
                        [&](const auto&) { line += wordsOf(cell); }},
             cell);
}

void appendCsv(std::string& line, const Cell& cell) {
  if (const auto* number = std::get_if<double>(&cell)) {
    appendNumber(line, *number);
    return;
  }
  std::string text = wordsOf(cell);
  // An apostrophe keeps a spreadsheet from running the text as a formula.
  const std::size_t first = text.find_first_not_of(' ');
  if (first != std::string::npos && text.find_first_of("=+-@\t\r", first) == first) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
    line += text;
    return;
  }
  line += '"';
  for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
  line += '"';
}

std::string forPeople(const Cell& cell, const Column& column) {
  if (const auto* number = std::get_if<double>(&cell)) {
    return column.notation == Notation::Decimals ? fixed(*number, column.digits)
                                                 : rough(*number, column.digits);
  }
  return std::holds_alternative<std::monostate>(cell) ? "-" : printable(wordsOf(cell));
}

void appendMember(std::string& line, std::string_view name, const Cell& cell) {
  if (line.back() != '{') line += ", ";
  line.append("\"").append(name).append("\": ");
  appendJson(line, cell);
}

void appendAligned(std::string& line, const Column& column, std::string_view text) {
  if (column.heading.empty()) return;
  fmt::format_to(std::back_inserter(line), "{}{:>{}}",
                 line.empty() || line.back() == '\n' ? "" : "  ", text, column.width);
}

}  // namespace

Cell cell(std::optional<double> value) {
  return value ? Cell(*value) : Cell();
}

Cell inDegrees(std::optional<Angle> angle) {
  return angle ? Cell(angle->degrees()) : Cell();
}

RawJson toJson(const Record& record) {
  std::string text = "{";
  for (const Entry& entry : record) appendMember(text, entry.name, entry.value);
  return {text + "}"};
}

void writeRecord(TextSink& out, TableFormat format, const Record& record) {
  if (format == TableFormat::Json) {
    out.write(toJson(record).text + "\n");
  } else if (format == TableFormat::Csv) {
    std::vector<Column> columns;
    std::vector<Cell> cells;
    for (const Entry& entry : record) {
      columns.push_back({entry.name});
      cells.push_back(entry.value);
    }
    TableWriter(out, format, columns, "").row(cells);
  } else {
    for (const Entry& entry : record) {
      out.write(fmt::format("{:<20}{}\n", entry.name, forPeople(entry.value, {"", "", 0, 13})));
    }
  }
}

TableWriter::TableWriter(TextSink& out, TableFormat format, std::vector<Column> columns,
                         std::string_view listName, const Record& head)
    : out_(&out), format_(format), columns_(std::move(columns)) {
  if (format == TableFormat::Json) {
    line_ = toJson(head).text;
    line_.pop_back();
    appendMember(line_, listName, RawJson{"["});
  } else {
    for (const Column& column : columns_) {
      if (format == TableFormat::Table) appendAligned(line_, column, column.heading);
      if (format == TableFormat::Csv) line_.append(line_.empty() ? "" : ",").append(column.name);
    }
    line_ += '\n';
  }
  out.write(line_);
}

void TableWriter::appendRow(std::string& text, std::span<const Cell> cells) const {
  if (format_ == TableFormat::Json) text += ",\n  {";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    switch (format_) {
      case TableFormat::Json:
        appendMember(text, columns_[i].name, cells[i]);
        break;
      case TableFormat::Csv:
        if (i > 0) text += ',';
        appendCsv(text, cells[i]);
        break;
      case TableFormat::Table:
        appendAligned(text, columns_[i], forPeople(cells[i], columns_[i]));
        break;
    }
  }
  text += format_ == TableFormat::Json ? '}' : '\n';
}

void TableWriter::writeRows(std::string_view text) {
  if (text.empty()) return;
  // In JSON, no comma goes before the first row.
  out_->write(text.substr(std::exchange(empty_, false) && format_ == TableFormat::Json ? 1 : 0));
}

void TableWriter::row(std::span<const Cell> cells) {
  line_.clear();
  appendRow(line_, cells);
  writeRows(line_);
}

void TableWriter::finish() {
  if (format_ == TableFormat::Json) out_->write("\n]}\n");
}

}  // namespace locus
