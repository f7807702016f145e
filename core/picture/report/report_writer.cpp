#include "core/picture/report/report_writer.hpp"

#include <numeric>

namespace locus {
namespace {

constexpr double columnGap = 10;

/// Each column is as wide as its cells, except that the widest are narrowed until all fit.
std::vector<double> columnWidths(const std::vector<std::vector<std::string>>& rows,
                                 const PrintedPage& page) {
  std::vector<double> widths(rows.front().size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::clamp(
          page.canvas.widthOf(row[i], page.style(ReportWriter::tableSize).size) + columnGap + 1,
          widths[i], page.width);
  }
  const auto total = [&] { return std::accumulate(widths.begin(), widths.end(), 0.0); };
  while (total() > page.width) *std::ranges::max_element(widths) -= 1;
  const double spare = (page.width - total()) / static_cast<double>(widths.size());
  for (double& one : widths) one += spare;
  return widths;
}

}  // namespace

void ReportWriter::endPage() {
  const Vec2 foot{page_.left + width / 2, page_.canvas.bounds().height() - PrintedPage::margin / 2};
  page_.canvas.text(page_.style(tableSize, PrintedPage::grey), std::to_string(pages_.size() + 1),
                    foot, Align::Centre);
  pages_.push_back(page_.canvas.finish());
  page_ = PrintedPage(paper_, width);
}

void ReportWriter::needRoom(double height) {
  if (page_.roomLeft() < height && page_.top > PrintedPage::margin) endPage();
}

void ReportWriter::heading(const std::string& words) {
  if (page_.top > PrintedPage::margin) skip(PrintedPage::bodySize);
  needRoom(5 * PrintedPage::headingSize);
  paragraph(words, PrintedPage::headingSize);
}

void ReportWriter::paragraph(const std::string& words, double points, Color color) {
  if (words.empty()) return;
  for (const std::string& line : page_.linesOf(words, points)) {
    needRoom(points * PrintedPage::lineSpacing);
    page_.write(line, points, color);
  }
  skip(points / 4);
}

void ReportWriter::table(const std::vector<std::vector<std::string>>& rows) {
  constexpr double lineHeight = tableSize * PrintedPage::lineSpacing;
  // Enough for any of locus's own messages, and few enough for a row to fit on a page.
  constexpr std::size_t mostLines = 40;
  const std::vector<double> widths = columnWidths(rows, page_);
  const auto linesOf = [&](const std::vector<std::string>& row, std::size_t column) {
    return page_.canvas.wrapped(row[column], page_.style(tableSize).size,
                                widths[column] - columnGap, mostLines);
  };
  const auto heightOf = [&](const std::vector<std::string>& row) {
    std::size_t lines = 1;
    for (std::size_t i = 0; i < widths.size(); ++i) lines = std::max(lines, linesOf(row, i).size());
    return static_cast<double>(lines) * lineHeight;
  };
  const auto write = [&](const std::vector<std::string>& row, Color color) {
    double x = page_.left;
    for (std::size_t i = 0; i < widths.size(); x += widths[i++]) {
      double y = page_.top + lineHeight / 2;
      for (const std::string& line : linesOf(row, i)) {
        page_.canvas.fittedText(page_.style(tableSize, color), line, {x, y}, widths[i] - columnGap);
        y += lineHeight;
      }
    }
    const double bottom = page_.top + heightOf(row) + 1;
    page_.canvas.line({page_.canvas.theme().grid, 0.8}, {{page_.left, bottom}, {x, bottom}});
    page_.top = bottom + 1;
  };
  skip();
  for (std::size_t i = 1; i < rows.size(); ++i) {
    needRoom(heightOf(rows[i]) + 3 * lineHeight);
    if (i == 1 || page_.top == PrintedPage::margin) write(rows.front(), page_.canvas.theme().muted);
    write(rows[i], PrintedPage::black);
  }
  skip();
}

void ReportWriter::figure(const Picture& picture) {
  needRoom(picture.size.height);
  page_.canvas.place(picture, {page_.left, page_.top});
  skip(picture.size.height);
}

std::vector<Picture> ReportWriter::finish() {
  endPage();
  return std::move(pages_);
}

}  // namespace locus
