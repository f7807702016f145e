#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/packed/archive.hpp"
#include "core/tracks/read/packed/packed_files.hpp"
#include "core/tracks/read/packed/xml.hpp"

namespace locus {
namespace {

/// Longer text in a cell is a note, of which nothing is needed.
constexpr std::size_t longestCell = 100;

/// Writes sheets as tab-separated text whose lines are the sheet's rows. Empty cells and rows cost
/// nothing until something follows them, as spreadsheets pad their sheets with millions.
class SheetWriter {
public:
  explicit SheetWriter(std::string name) : name_(std::move(name)) {}

  void startSheet(std::string_view name) {
    if (sheets_.size() == limits::sheets)
      failAt(name_, "this passes the limit of {} sheets", limits::sheets);
    sheets_.push_back({std::string(name), {}});
    row_ = column_ = 0;
  }

  /// Rows and columns are counted from 0, and must come in order.
  void put(std::size_t row, std::size_t column, std::string_view value) {
    if (value.empty()) return;
    std::string& text = sheets_.back().text;
    if (row > row_) column_ = 0;
    if (row < row_ || column < column_ || row >= limits::trackRows ||
        column >= limits::trackColumns) {
      failAt(name_, "sheet {} has a cell out of order, or past the limit of {} rows and {} columns",
             inQuotes(sheets_.back().sheet), limits::trackRows, limits::trackColumns);
    }
    const std::size_t before = text.size();
    text.append(row - row_, '\n').append(column - column_, '\t');
    for (const char letter : value.substr(0, longestCell))
      text += letter == '\t' || letter == '\n' || letter == '\r' || letter == '"' ? ' ' : letter;
    row_ = row;
    column_ = column;
    written_ += text.size() - before;
    if (written_ > limits::unpackedBytes)
      failAt(name_, "its cells pass the limit of {} MiB", limits::unpackedBytes >> 20U);
  }

  /// Refuses a block of repeated cells before any time is spent on writing it.
  void checkRoomFor(std::size_t rows, std::size_t columns) {
    cells_ += rows * columns;
    if (cells_ > limits::sheetCells)
      failAt(name_, "this passes the limit of {} cells", limits::sheetCells);
  }

  std::vector<TableText> take() { return std::move(sheets_); }

private:
  std::string name_;
  std::vector<TableText> sheets_;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
  std::size_t written_ = 0;
  std::size_t cells_ = 0;
};

/// A count from the file. One that is too large for any sheet stays so, without overflowing.
std::size_t countIn(std::string_view text, std::size_t otherwise) {
  const std::optional<double> number = parseNumber(text);
  if (!number || !(*number >= 0)) return otherwise;
  return static_cast<std::size_t>(std::min(*number, 2.0 * limits::trackRows));
}

std::string textOfRuns(const XmlNode& holder) {
  std::string text;
  for (const XmlNode* run : elementsNamed(holder, "t")) text += textIn(*run);
  return text;
}

/// The column of a reference such as "AB7".
std::size_t columnIn(std::string_view reference, std::size_t otherwise) {
  constexpr std::size_t letters = 26;
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter < 'A' || letter > 'Z') break;
    column = column * letters + static_cast<std::size_t>(letter - 'A' + 1);
  }
  return column > 0 ? column - 1 : otherwise;
}

/// Whether each of a workbook's cell styles shows a time, which Excel stores in days.
std::vector<bool> timeStyles(const XmlNode& styles) {
  std::set<std::string_view> formats{"18", "19", "20", "21", "22", "45", "46", "47"};  // Built in.
  for (const XmlNode* format : elementsNamed(styles, "numFmt")) {
    const std::string code = lowerCase(attributeOf(*format, "formatCode"));
    if (code.find(":s") != std::string::npos || code.starts_with("[s") || code.starts_with("ss."))
      formats.insert(attributeOf(*format, "numFmtId"));
  }
  std::vector<bool> isTime;
  for (const XmlNode* style :
       elementsNamed(childNamed(childNamed(styles, "styleSheet"), "cellXfs"), "xf"))
    isTime.push_back(formats.contains(attributeOf(*style, "numFmtId")));
  return isTime;
}

void writeExcelSheet(const XmlNode& sheet, const std::vector<std::string>& strings,
                     const std::vector<bool>& isTime, SheetWriter& writer) {
  std::size_t rowNumber = 0;
  for (const XmlNode* row : elementsNamed(sheet, "row")) {
    rowNumber = countIn(attributeOf(*row, "r"), rowNumber + 1);
    std::size_t column = 0;
    for (const XmlNode* cell : elementsNamed(*row, "c")) {
      column = columnIn(attributeOf(*cell, "r"), column);
      const std::string_view type = attributeOf(*cell, "t");
      std::string value = type == "inlineStr" ? textOfRuns(*cell) : textIn(childNamed(*cell, "v"));
      if (type == "s") {
        const std::size_t index = countIn(value, strings.size());
        value = index < strings.size() ? strings[index] : "#REF!";
      } else if (const std::size_t style = countIn(attributeOf(*cell, "s"), 0);
                 style < isTime.size() && isTime[style]) {
        constexpr double day = 86400;
        if (const auto days = parseNumber(value); days >= 0.0)
          value = "0:" + fixed(days.value_or(0) * day, 6);
      }
      writer.put(rowNumber - 1, column++, value);
    }
  }
}

std::vector<TableText> excelSheets(const Archive& archive, const std::string& name) {
  const auto part = [&](const std::string& entry) {
    const auto found = archive.find(entry);
    return found == archive.end()
               ? XmlNode()
               : parseXml(found->second, fmt::format("{}[{}]", name, inQuotes(entry)));
  };
  const XmlNode shared = part("xl/sharedStrings.xml");
  std::vector<std::string> strings;
  for (const XmlNode* one : elementsNamed(shared, "si"))
    strings.push_back(textOfRuns(*one).substr(0, longestCell));

  const XmlNode links = part("xl/_rels/workbook.xml.rels");
  std::map<std::string_view, std::string> entries;
  for (const XmlNode* link : elementsNamed(links, "Relationship")) {
    const std::string target(attributeOf(*link, "Target"));
    entries[attributeOf(*link, "Id")] = target.starts_with('/') ? target.substr(1) : "xl/" + target;
  }

  const XmlNode workbook = part("xl/workbook.xml");
  const std::vector<bool> isTime = timeStyles(part("xl/styles.xml"));
  SheetWriter writer(name);
  for (const XmlNode* sheet : elementsNamed(workbook, "sheet")) {
    writer.startSheet(attributeOf(*sheet, "name"));
    writeExcelSheet(part(entries[attributeOf(*sheet, "id")]), strings, isTime, writer);
  }
  return writer.take();
}

/// A number's full value, and not the rounded one that the cell shows.
std::string openDocumentValue(const XmlNode& cell) {
  std::string value(attributeOf(cell, "time-value"));  // As in PT00H01M02.5S.
  std::erase_if(value, [](char letter) { return letter == 'P' || letter == 'T' || letter == 'S'; });
  for (const char letter : {'H', 'M'}) std::ranges::replace(value, letter, ':');
  if (value.empty()) value = attributeOf(cell, "value");
  return value.empty() ? textIn(childNamed(cell, "p")) : value;
}

void writeOpenDocumentSheet(const XmlNode& sheet, SheetWriter& writer) {
  std::size_t rowNumber = 0;
  for (const XmlNode* row : elementsNamed(sheet, "table-row")) {
    std::vector<std::pair<std::size_t, std::string>> filled;
    std::size_t column = 0;
    for (const auto& [tag, cell] : *row) {
      if (!tag.ends_with("table-cell")) continue;
      const std::size_t end = column + countIn(attributeOf(cell, "number-columns-repeated"), 1);
      const std::string value = openDocumentValue(cell).substr(0, longestCell);
      for (; !value.empty() && column < end && filled.size() <= limits::trackColumns; ++column)
        filled.emplace_back(column, value);
      column = end;
    }
    const std::size_t end = rowNumber + countIn(attributeOf(*row, "number-rows-repeated"), 1);
    if (!filled.empty()) writer.checkRoomFor(end - rowNumber, filled.size());
    for (; !filled.empty() && rowNumber < end; ++rowNumber) {
      for (const auto& [place, value] : filled) writer.put(rowNumber, place, value);
    }
    rowNumber = end;
  }
}

std::vector<TableText> openDocumentSheets(const XmlNode& content, const std::string& name) {
  SheetWriter writer(name);
  for (const XmlNode* sheet : elementsNamed(content, "table")) {
    writer.startSheet(attributeOf(*sheet, "name"));
    writeOpenDocumentSheet(*sheet, writer);
  }
  return writer.take();
}

}  // namespace

std::vector<TableText> unpack(std::string_view bytes, const std::string& name) {
  const Archive archive = unzip(bytes, name);
  std::vector<TableText> texts;
  if (archive.contains("xl/workbook.xml")) {
    texts = excelSheets(archive, name);
  } else if (archive.contains("content.xml")) {
    texts = openDocumentSheets(parseXml(archive.at("content.xml"), name), name);
  } else {
    for (const auto& [entry, text] : archive) {
      if (lowerCase(entry).ends_with(".trk") && texts.size() < limits::sheets)
        texts.push_back({entry, decodeText(text)});
    }
  }
  if (texts.empty())
    failAt(name, "this archive holds no sheet and no Tracker project; export the table as CSV");
  return texts;
}

}  // namespace locus
