#pragma once

#include "core/picture/draw/printed_page.hpp"

namespace locus {

/// Lets paragraphs, tables and figures flow from one page to the next. Lengths are points.
class ReportWriter {
public:
  static constexpr double width = 500;
  static constexpr double tableSize = 8.5;

  explicit ReportWriter(Paper paper) : paper_(paper), page_(paper, width) {}

  /// Starts another page, unless this one has that much room or is still empty.
  void needRoom(double height);
  void skip(double height = PrintedPage::bodySize / 2) { page_.top += height; }
  void heading(const std::string& words);
  void paragraph(const std::string& words, double points = PrintedPage::bodySize,
                 Color color = PrintedPage::black);
  /// The first row holds the headings. Long cells are wrapped.
  void table(const std::vector<std::vector<std::string>>& rows);
  /// The picture must be `width` wide.
  void figure(const Picture& picture);

  [[nodiscard]] PrintedPage& page() { return page_; }
  [[nodiscard]] std::vector<Picture> finish();

private:
  void endPage();

  Paper paper_;
  PrintedPage page_;
  std::vector<Picture> pages_;
};

}  // namespace locus
