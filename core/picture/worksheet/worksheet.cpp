#include "core/picture/worksheet/worksheet.hpp"

#include "core/base/language.hpp"
#include "core/math/random.hpp"
#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/picture/worksheet/wording.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

constexpr double handwriting = 0.85 * pointsPerCentimetre;  ///< From one ruled line to the next.
constexpr double bodySize = PrintedPage::bodySize;
constexpr double headingSize = PrintedPage::headingSize;
constexpr double lineSpacing = PrintedPage::lineSpacing;
constexpr Color black = PrintedPage::black;
constexpr Color grey = PrintedPage::grey;

class Sheet : public PrintedPage {
public:
  explicit Sheet(Paper paper) : PrintedPage(paper, problemArea.width() * pointsPerCentimetre) {}

  /// A line to write on, after `prompt` if there is one.
  void rule(const std::string& prompt = {}) {
    top += handwriting;
    canvas.text(style(bodySize), prompt, {left, top - bodySize / 2});
    const double indent = prompt.empty() ? 0 : canvas.widthOf(prompt + " ", style(bodySize).size);
    canvas.line({grey, 0.4}, {{left + indent, top}, {left + width, top}});
  }
};

void drawRow(Sheet& sheet, const Viewport& view, const DotRow& row, Marker marker) {
  Path pixels;
  for (const Vec2 dot : row.dots) pixels.push_back(view.toPixel(dot));
  sheet.canvas.dots(black, marker, marker == Marker::Disc ? 1.6 : 2.2, pixels);
}

void letterRow(Sheet& sheet, const Viewport& view, const DotRow& row, std::string_view letters,
               double side) {
  // Close to its dot, so that there is no doubt which one it names, but clear of it at any angle.
  constexpr double gap = 11;  // Points.
  const Vec2 across = Viewport::flip(perpendicular(unit(row.span()))) * (side * gap);
  for (const std::size_t end : {0U, 1U}) {
    const Vec2 dot = view.toPixel(end == 0 ? row.dots.front() : row.dots.back());
    sheet.canvas.label(sheet.style(bodySize - 1), std::string(letters.substr(end, 1)),
                       std::array{dot + across, dot - across});
  }
}

void drawProblem(Sheet& sheet, const Problem& problem, const Units& units) {
  Canvas& canvas = sheet.canvas;
  const Rect frame{{sheet.left, sheet.top + 3},
                   Vec2{sheet.left, sheet.top + 3} + problemArea.size() * pointsPerCentimetre};
  const Viewport view{frame, problemArea.centre(), pointsPerCentimetre, {}};
  canvas.line({grey, 0.6}, outline(frame));
  const Setup& setup = problem.setup;
  const Snapshot touch =
      beforeTouch(setup, problem.shot.offset, meetingTime(setup, problem.shot.offset));
  const double perUnit = pointsPerCentimetre / problem.unitsPerCentimetre;

  canvas.ring({grey, 0.6}, view.toPixel(touch.striker.position / problem.unitsPerCentimetre),
              setup.striker.radius * perUnit);
  canvas.ring({grey, 0.6}, view.toPixel({}), setup.target.radius * perUnit);
  drawRow(sheet, view, problem.incoming, Marker::Disc);
  drawRow(sheet, view, problem.striker, Marker::Disc);
  drawRow(sheet, view, problem.target, Marker::Diamond);
  const double side = problem.shot.offset < 0 ? -1 : 1;
  letterRow(sheet, view, problem.incoming, "AB", -side);
  letterRow(sheet, view, problem.striker, "CD", side);
  letterRow(sheet, view, problem.target, "EF", -side);
  sheet.top = frame.max.y + 2;
  const auto amount = [&](double value, Dimension dimension) {
    const std::string label = quantityLabel(value, units, dimension);
    return units.of(dimension).empty() ? tr("{value} units", label) : label;
  };
  sheet.write(tr("Scale: 1 cm on the paper stands for {length}. The time between dots is {time}.",
                 amount(problem.unitsPerCentimetre, Dimension::Length),
                 amount(problem.dotInterval, Dimension::Time)),
              bodySize - 1);
}

/// A line of known length, which shows whether the printer has kept the size.
void drawRuler(Sheet& sheet) {
  constexpr int centimetres = 10;
  const Vec2 start{sheet.left, sheet.canvas.bounds().height() - Sheet::margin + 6};
  const auto at = [&](int mark) { return start + Vec2{mark * pointsPerCentimetre, 0}; };
  sheet.canvas.line({black, 0.8}, {start, at(centimetres)});
  for (int mark = 0; mark <= centimetres; ++mark)
    sheet.canvas.line({black, 0.8}, {at(mark), at(mark) - Vec2{0, mark % 5 == 0 ? 7.0 : 4.0}});
  sheet.canvas.fittedText(
      sheet.style(bodySize - 2), tr("Print at actual size: this line is 10 cm long."),
      at(centimetres) + Vec2{8, -3}, sheet.width - centimetres * pointsPerCentimetre);
}

double heightOf(const Sheet& sheet, const std::vector<std::string>& paragraphs) {
  std::size_t lines = 0;
  for (const std::string& paragraph : paragraphs) lines += sheet.linesOf(paragraph).size();
  return static_cast<double>(lines) * bodySize * lineSpacing;
}

std::string numbered(std::size_t index, const std::string& words) {
  return fmt::format("{}. {}", index + 1, words);
}

std::vector<Picture> sheetPages(const std::vector<Problem>& problems, const std::string& heading,
                                const Appearance& look, Paper paper, const std::string& student) {
  std::vector<Picture> pages;
  for (const Problem& problem : problems) {
    Sheet sheet(paper);
    if (student.empty()) sheet.rule(tr("Name:"));
    if (!student.empty()) sheet.write(tr("Name:") + " " + student, headingSize - 2);
    sheet.top += bodySize;
    sheet.write(heading, headingSize);
    if (pages.empty() && !look.question.empty()) sheet.write(tr(look.question));
    sheet.write(
        tr("The {striker} (●) comes in from A and hits the {target} (◆), which was at rest. Each "
           "leaves a dot at equal times. The circles show them as they first touch.",
           tr(look.names.striker), tr(look.names.target)),
        bodySize - 1);
    sheet.top += bodySize;
    sheet.write(numbered(pages.size(), statementOf(problem, look)));
    drawProblem(sheet, problem, look.units);
    sheet.rule(tr("Working:"));
    while (sheet.roomLeft() > 2.7 * handwriting) sheet.rule();
    sheet.rule(tr("Answer:"));
    drawRuler(sheet);
    pages.push_back(sheet.canvas.finish());
  }
  return pages;
}

std::vector<Picture> keyPages(const std::vector<Problem>& problems, const std::string& heading,
                              const Appearance& look, Paper paper) {
  std::vector<Picture> pages;
  for (std::size_t next = 0; next < problems.size();) {
    Sheet sheet(paper);
    sheet.write(heading, headingSize);
    for (const std::size_t first = next; next < problems.size(); ++next) {
      std::vector<std::string> lines = workingOf(problems[next], look);
      lines.insert(lines.begin(), numbered(next, statementOf(problems[next], look)));
      if (next > first && sheet.roomLeft() < heightOf(sheet, lines) + 2 * bodySize) break;
      sheet.canvas.line({grey, 0.6}, {{sheet.left, sheet.top + bodySize},
                                      {sheet.left + sheet.width, sheet.top + bodySize}});
      sheet.top += 1.5 * bodySize;
      for (const std::string& line : lines) sheet.write(line);
    }
    pages.push_back(sheet.canvas.finish());
  }
  return pages;
}

Settings forWorksheet(const Settings& settings) {
  Settings used = defaultSettings();
  copySettings(worksheetSettings(), settings, used);
  return used;
}

}  // namespace

std::vector<Field> worksheetSettings() {
  using S = Settings;
  return {&S::speed,   &S::mass,      &S::targetMass,  &S::radius,   &S::targetRadius,
          &S::contact, &S::stiffness, &S::restitution, &S::friction, &S::tangentialRestitution,
          &S::inertia, &S::spin,      &S::targetSpin,  &S::title,    &S::question,
          &S::units,   &S::names,     &S::language,    &S::paper};
}

std::size_t seedFor(std::size_t seed, std::size_t place) {
  Random random((std::uint64_t{seed} << 32U) + place);
  return static_cast<std::size_t>(random.between(0, WorksheetOptions::seeds.most));
}

void checkTotal(std::size_t copies, const WorksheetOptions& options, const std::string& place) {
  constexpr std::size_t most = 10'000;
  if (copies * options.count > most)
    failAt(place,
           "{copies} times {problems} problems pass the limit of {most}; choose fewer problems",
           copies, options.count, most);
}

Appearance worksheetLook(const Scene& scene) {
  if (!scene.isSweep())
    fail("{} is a many-ball scene; a worksheet is made from a sweep, such as pucks",
         inQuotes(scene.name));
  Appearance look = makeAppearance(scene.settings);
  // The working multiplies the numbers, so they keep one system of units.
  look.units.nuclear = false;
  return look;
}

Picture pictureOf(const Problem& problem) {
  Canvas canvas(Appearance{.size = {480, 300}, .theme = ThemeName::Light});
  const Theme& theme = canvas.theme();
  const Setup& setup = problem.setup;
  const Vec2 striker =
      beforeTouch(setup, problem.shot.offset, meetingTime(setup, problem.shot.offset))
          .striker.position;
  const double time = 3 * setup.reach() / setup.speed;
  const std::array tips{striker - Vec2{setup.speed * time, 0},
                        striker + problem.shot.strikerVelocity * time,
                        problem.shot.targetVelocity * time};
  Rect bounds = Rect::around({}, 1.5 * setup.reach());
  bounds.includeAll(tips);
  SceneView view(canvas, canvas.bounds(), bounds.grown(0.6 * setup.reach()), {});
  view.ball(theme.striker, striker, setup.striker.radius);
  view.ball(theme.target, {}, setup.target.radius);
  view.arrow({theme.ink, 3}, tips[0], striker);
  canvas.labelBeside({theme.ink}, "u", view.toPixel((tips[0] + striker) / 2), {0, -1});
  view.labelledArrow({theme.striker, 3}, striker, tips[1], "v₁");
  view.labelledArrow({theme.target, 3}, {}, tips[2], "v₂");
  return canvas.finish();
}

Worksheet makeWorksheet(const Scene& scene, const WorksheetOptions& options) {
  const Appearance look = worksheetLook(scene);
  const std::vector<Problem> problems =
      makeProblems(scene.settings, options.kinds, options.count, options.seed);
  const std::size_t number = 1000 + seedFor(options.seed, 0) % 9000;
  const auto titles = [&] {
    const std::string title =
        tr("{title}, sheet {number}",
           look.title.empty() ? tr("Collisions in two dimensions") : tr(look.title), number);
    return std::pair{title, tr("Answer key: {title}", title)};
  };
  const auto [heading, keyHeading] = titles();
  const auto [title, keyTitle] = [&] {
    const InEnglish english;
    return titles();
  }();
  // Only the key records the settings, since they hold some of the answers.
  const std::string command =
      fmt::format("locus worksheet --count {} --seed {} --kinds {}{}", options.count, options.seed,
                  writeKinds(options.kinds), asFlags(forWorksheet(scene.settings)));
  return {
      number,
      problems,
      {sheetPages(problems, heading, look, *scene.settings.paper, options.student), {title, {}}},
      {keyPages(problems, keyHeading, look, *scene.settings.paper), {keyTitle, command}}};
}

}  // namespace locus
