#include "core/picture/report/report.hpp"

#include <ctime>

#include <fmt/chrono.h>

#include "core/base/jpeg.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/picture/report/report_writer.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {
namespace {

// Heights in points. A shot's picture leaves room for its tables on the same page.
constexpr int shotHeight = 300;
constexpr int graphHeight = 380;

Appearance lookOfFigure(Appearance look, int height) {
  constexpr double leastText = 7.5;
  look.size = {static_cast<int>(ReportWriter::width), height};
  look.theme = ThemeName::Light;
  look.title = look.question = look.note = "";
  look.camera = {};
  look.textSize = 1;
  look.leastTextSize = leastText;
  return look;
}

std::string verdictText(const ListedShot& listed) {
  return (listed.isLeftOut ? tr("left out") + ", " : "") + labelOf(listed.verdict.quality);
}

void addSummary(ReportWriter& out, const LabResults& results) {
  const bool isOfClass = results.isOfClass();
  TextRows rows{{tr("author"), tr("recording"), tr("separation"), tr("restitution"), tr("verdict"),
                 tr("reason")}};
  for (const ListedShot& listed : results.list) {
    const std::optional<Measurement>& shot = listed.shot;
    std::string reason = listed.verdict.quality == Quality::Good ? "" : listed.verdict.reason + " ";
    if (!listed.sameAs.empty()) reason += tr("The same as {other}.", recordingLabel(listed.sameAs));
    rows.push_back({printable(listed.author), recordingLabel(listed.label()), listed.angle(),
                    shot ? withError({shot->restitution, shot->restitutionUncertainty}) : "",
                    verdictText(listed), reason});
  }
  for (std::vector<std::string>& row : rows) {
    if (!isOfClass) row.erase(row.begin());
  }
  out.table(rows);
}

void addBalls(ReportWriter& out, const Measurement& shot, const Recording& recording) {
  const Pucks& pucks = shot.pucks;
  const auto mass = [&](double value) {
    return withError({value, pucks.massError}) + pucks.units.suffix(Dimension::Mass);
  };
  out.paragraph(tr("Masses: striker {striker}, target {target}.", mass(pucks.strikerMass),
                   mass(pucks.targetMass)) +
                (pucks.units.mass == unknownMassUnit
                     ? " " + tr("M is a unit of mass that was not named.")
                     : ""));
  const Vec2 pixel = recording.fromFile.inverse()(shot.collision.target.position);
  const std::string distance =
      rough(shot.collision.distance(), 3) + pucks.units.suffix(Dimension::Length);
  out.paragraph(
      recording.footage && pucks.units.length != "px"
          ? tr("Scale: one pixel is {length}, and the centres are {distance} apart at the hit.",
               rough(sqrt(abs(recording.fromFile.areaScale(pixel))), 3) +
                   pucks.units.suffix(Dimension::Length),
               distance)
          : tr("Scale: that of the recording, in which the centres are {distance} apart at the "
               "hit.",
               distance));
}

void addAnalysis(ReportWriter& out, const Measurement& shot) {
  for (const TextRows& table : puckTables(shot)) out.table(table);
  out.paragraph(verdictOnMomentum(shot) + " " + verdictOnEnergy(shot));
  if (!shot.separation) return;
  const double sign = shot.separation->angle > rightAngle ? -1 : 1;
  TextRows causes{
      {""},
      {tr(sign > 0 ? translatable("Short of 90° by {angle}") : translatable("Over 90° by {angle}"),
          degreesLabel(apart(rightAngle, shot.separation->angle), 1))}};
  for (const Share& share : shot.separation->shortfall) {
    causes[0].push_back(tr(share.name));
    causes[1].push_back(share.shortfall ? degreesLabel(*share.shortfall * sign, 1) : "?");
  }
  out.table(causes);
}

/// The marks that a student needs to do the analysis.
void addPositions(ReportWriter& out, const Measurement& shot) {
  constexpr std::size_t mostRows = 24;
  const Units& units = shot.pucks.units;
  const auto& [striker, target] = shot.collision.balls;
  TextRows rows{{"t (s)"}};
  for (const std::string& name : shot.names) {
    for (const char* axis : {": x", ": y"})
      rows[0].push_back(units.titled(name + axis, Dimension::Length));
  }
  const std::vector<TrackPoint> marks =
      marksBetween({"", striker.marks}, striker.before.farTime, striker.after.farTime);
  for (std::size_t i = 0; i < marks.size(); i += 1 + marks.size() / mostRows) {
    std::vector<std::string>& row = rows.emplace_back(1, localNumber(fixed(marks[i].time, 4)));
    for (const FittedBall* ball : {&striker, &target}) {
      const auto mark = std::ranges::find(ball->marks, marks[i].time, &TrackPoint::time);
      for (const auto axis : {&Vec2::x, &Vec2::y})
        row.push_back(mark == ball->marks.end() ? "" : localNumber(rough(mark->position.*axis, 5)));
    }
  }
  out.table(rows);
}

void addShot(ReportWriter& out, const ListedShot& listed, const RecordingSource& source,
             Appearance look) {
  const Measurement& shot = listed.shot.value();
  constexpr double textHeight = 380;
  out.needRoom(shotHeight + textHeight);
  out.heading(recordingLabel(listed.label()));
  look.hidden.insert(Part::Caption);
  const ShownRecordings shown{.shots = {&shot, 1}, .file = listed.file.get(), .source = &source};
  out.figure(
      (source.footage ? strobeFigure : measuredShotFigure)(shown, lookOfFigure(look, shotHeight)));
  out.paragraph(tr("Verdict: {quality}.", labelOf(listed.verdict.quality)) + " " +
                listed.verdict.reason + " " + listed.verdict.advice);
  addBalls(out, shot, listed.file->recording);
  look.shows(Part::Answer) ? addAnalysis(out, shot) : addPositions(out, shot);
}

void addFrames(ReportWriter& out, const LabWork& lab, const LabResults& results) {
  constexpr std::size_t across = 4;
  constexpr double gap = 6;
  constexpr double side = (ReportWriter::width + gap) / across - gap;
  constexpr double captionSize = 7;
  constexpr Vec2 room{side, 0.75 * side};
  constexpr double rowHeight = room.y + 2 * captionSize * PrintedPage::lineSpacing + gap;
  std::size_t count = 0;
  for (const ListedShot& listed : results.list) {
    const std::shared_ptr<const Image> strobe =
        fromJpegText(lab.recordings[listed.recording].source->strobe);
    if (!strobe) continue;
    if (count == 0) out.heading(tr("The videos"));
    if (count % across == 0) {
      if (count > 0) out.skip(rowHeight);
      out.needRoom(rowHeight);
    }
    PrintedPage& page = out.page();
    Vec2 at{page.left + (side + gap) * static_cast<double>(count++ % across), page.top + room.y};
    const Vec2 shape = boundsOf(*strobe).size();
    const Vec2 size = shape * lesser(room.x / shape.x, room.y / shape.y);
    page.canvas.photo({at - Vec2{0, size.y}, at + Vec2{size.x, 0}},
                      std::make_shared<const Image>(shrunk(*strobe, 1.5 * side)));
    for (const std::string& words : {printable(listed.author), recordingLabel(listed.label())}) {
      at.y += captionSize * PrintedPage::lineSpacing;
      page.canvas.fittedText(page.style(captionSize), words, at - Vec2{0, captionSize / 2}, side);
    }
  }
}

void addNotes(ReportWriter& out, const LabWork& lab) {
  std::vector<std::string> notes;
  for (const LabRecording& recording : lab.recordings) {
    if (!recording.notes.empty())
      notes.push_back(recordingLabel(printable(recording.name)) + ": " + recording.notes);
  }
  if (lab.settings.note.given) notes.push_back(*lab.settings.note);
  if (!notes.empty()) out.heading(tr("Notes"));
  for (const std::string& note : notes) out.paragraph(note);
}

}  // namespace

Printout makeReport(const LabWork& lab, const LabResults& results,
                    const std::optional<Setup>& model) {
  const Appearance look = makeAppearance(lab.settings);
  const bool isOfClass = results.isOfClass();
  const std::string title = look.title.empty() ? tr("Collisions in two dimensions") : look.title;
  const std::string author = isOfClass ? "" : printable(results.list.front().author);
  ReportWriter out(*lab.settings.paper);
  constexpr double titleSize = 20;
  out.paragraph(title, titleSize);
  out.paragraph(fmt::format("{}{}{:%Y-%m-%d}", author, author.empty() ? "" : " · ",
                            fmt::localtime(std::time(nullptr))));
  out.paragraph(look.question);
  const auto addGraph = [&] {
    if (!results.used.shots.empty() && look.shows(Part::Answer))
      out.figure(measuredAnglesFigure({.shots = results.used.shots, .model = model},
                                      lookOfFigure(look, graphHeight)));
  };
  if (isOfClass) addGraph();
  if (look.shows(Part::Answer) && results.list.size() > 1) addSummary(out, results);
  if (isOfClass) {
    addFrames(out, lab, results);
    return {out.finish(), {title}};
  }
  for (const ListedShot& listed : results.list) {
    if (listed.shot && !listed.isLeftOut)
      addShot(out, listed, *lab.recordings[listed.recording].source, look);
  }
  addGraph();
  addNotes(out, lab);
  return {out.finish(), {title}};
}

}  // namespace locus
