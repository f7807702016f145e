// What Measure says of its recordings: the list, the verdict, the numbers and the report.

#include "app/viewer/recording_lab.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/report/report.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {

void RecordingLab::addList(Controls& controls) {
  std::vector<std::string> names;
  std::vector<ListEntry> entries;
  const auto known = std::exchange(thumbnails_, {});
  for (const ListedShot& one : results_.list) {
    const RecordingSource& source = *work_.recordings[one.recording].source;
    const std::pair key{one.file, source.strobe.size()};
    thumbnails_[key] = known.contains(key) ? known.at(key) : thumbnailOf(source, *one.file);
    names.push_back(fmt::format("{}: {}", names.size() + 1, one.label()));
    const bool isJudged = !one.file->isWaiting && !one.isLeftOut;
    const std::string angle = hidesAnswer(settings()) ? "" : one.angle();
    entries.push_back({angle + (angle.empty() ? "" : " · ") +
                           (isJudged        ? labelOf(one.verdict.quality)
                            : one.isLeftOut ? tr("left out")
                                            : tr("waiting")),
                       isJudged ? std::optional(one.verdict.quality) : std::nullopt,
                       thumbnails_[key]});
  }
  Control& list =
      controls.choice("recording", "Recording", Panel::Recordings, "which of them is on screen",
                      names, shown_, [this](std::size_t place) { select(place); });
  list.kind = ControlKind::List;
  list.entries = std::move(entries);
  for (const ListedShot& one : results_.list) list.choiceLabels.push_back(one.label());

  controls.textField(
      "recording-name", "Name", Panel::Recordings,
      "what the list, the graph and the report call it", recording().name,
      [this](std::string_view text) {
        const std::string name = lineOfText(trimmed(text), limits::titleLetters, tr("Name"));
        if (!name.empty())
          editWork([&](LabWork& work) { work.recordings[listed().recording].name = name; });
      });
  controls.textField(
      "recording-notes", "Notes", Panel::Recordings, "your own words on this shot, for the report",
      recording().notes, [this](std::string_view text) {
        const std::string notes = lineOfText(trimmed(text), limits::noteLetters, tr("Notes"));
        editWork([&](LabWork& work) { work.recordings[listed().recording].notes = notes; });
      });
  controls.toggle("leave-out", "Leave out", Panel::Recordings,
                  "keep it in the list, but not in the graph or the fit", listed().isLeftOut,
                  [this](bool on) { editShown([=](LabRecording& one) { one.isLeftOut = on; }); });
  controls.button("close", "Remove", Panel::Recordings,
                  "take it out of the list; Undo brings it back", [this] {
                    editWork([&](LabWork& work) {
                      const auto first =
                          work.recordings.begin() + static_cast<std::ptrdiff_t>(listed().recording);
                      work.recordings.erase(first, first + std::ssize(file().paths));
                    });
                  });
}

void RecordingLab::addVerdict(Controls& controls) {
  if (file().isWaiting) return;
  const Verdict& verdict = listed().verdict;
  const std::string same =
      listed().sameAs.empty() ? "" : tr("The same as {other}.", listed().sameAs) + " ";
  const bool lacksScale = shot() != nullptr && shot()->pucks.units.length == "px";
  const std::string advice = verdict.advice.empty() && lacksScale && footage() != nullptr
                                 ? tr("For speeds in m/s, give the radius.")
                                 : verdict.advice;
  controls.readout("verdict", labelOf(verdict.quality), same + verdict.reason + " " + advice,
                   Panel::Verdict);
  controls.back().quality = verdict.quality;
  if (footage() != nullptr && verdict.remedy == Remedy::MarkCorners && !begun_.corners)
    controls.button("remedy",
                    footage()->sheet ? tr("Use the sheet's corners") : tr("Mark four corners"),
                    Panel::Verdict, "", [this] { markCorners(); });
  if (footage() != nullptr && verdict.remedy == Remedy::PointAtBalls && !begun_.pointed)
    controls.button("remedy", "Point at the balls", Panel::Verdict, "",
                    [this] { togglePointing(); });
  if (std::ranges::any_of(shot() != nullptr ? shot()->findings : std::vector<Finding>{},
                          [](const Finding& one) { return one.cause == Cause::UnknownMotion; })) {
    for (const auto& [motion, label] : {std::pair{TableMotion::Slide, translatable("Coins")},
                                        {TableMotion::Glide, translatable("Pucks on air")},
                                        {TableMotion::Roll, translatable("Rolling balls")}})
      controls.button(fmt::format("answer-{}", nameOf(motion)), tr(label), Panel::Verdict, "",
                      [this, name = nameOf(motion)] { edit(&Settings::motion, name); });
  }
  const std::optional<Question>& question = file().question;
  for (std::size_t i = 0; question && i < question->answers.size(); ++i) {
    controls.button(fmt::format("answer-{}", i + 1), question->answers[i].label, Panel::Verdict,
                    "read the file in this way",
                    [this, flag = question->flag, value = question->answers[i].value] {
                      edit(specNamed(flag, "").field, value);
                    });
  }
  if (shot() == nullptr && !question && !verdict.advice.empty())
    controls.readout("details", "Details", withoutFileName(listed().error, file().name()));
}

void RecordingLab::addResults(Controls& controls, const Measurement& hit) {
  controls.button("fit-model", "Fit a model", Panel::Contact,
                  "find the restitution and friction that reproduce these recordings",
                  [this] { fitAndShow(figures::fit); });
  controls.button("simulate", "Simulate", Panel::Contact,
                  "lay the fitted model over the marks; the sliders then act on it",
                  [this] { fitAndShow(figures::shot); });
  const auto inUnit = [&](const Estimate& estimate, Dimension dimension) {
    return withError(estimate) + hit.pucks.units.suffix(dimension);
  };
  controls.readout("cut", "Cut angle", fixed(abs(hit.cut.degrees()), 1) + "°");
  controls.readout("measured-restitution", "Restitution",
                   withError({hit.restitution, hit.restitutionUncertainty}));
  const std::array<PuckState, 4> states = puckStates(hit);
  for (const std::size_t ball : {0U, 1U}) {
    controls.readout(
        ball == 0 ? "striker-speed" : "target-speed",
        ball == 0 ? tr("Striker's speed") : tr("Target speed"),
        tr("{before} before, {after} after", inUnit(states.at(2 * ball).speed, Dimension::Speed),
           inUnit(states.at(2 * ball + 1).speed, Dimension::Speed)));
  }
  const Totals totals = totalsOf(hit);
  for (const auto& [id, label, total, dimension] :
       {std::tuple{"px", tr("Momentum x"), totals.px, Dimension::Momentum},
        {"py", tr("Momentum y"), totals.py, Dimension::Momentum},
        {"energy", tr("Energy"), totals.energy, Dimension::Energy}}) {
    controls.readout(
        id, label,
        tr("{before} before, {after} after: a change of {change}", withError(total.before),
           withError(total.after), inUnit(total.change, dimension)));
  }
  controls.readout("columns-used", "Read from", hit.columns);
  std::string details;
  for (const Finding& finding : hit.findings) addItem(details, "\n", finding.detail);
  if (!details.empty()) controls.readout("details", "Details", details);
}

void RecordingLab::addTableFit(Controls& controls) {
  constexpr auto kinds = choiceNames(TableKind{});
  controls.choice("fit-table", "Fit a table", Panel::Contact,
                  "find the cloth and the cushions from marks in metres from the table's corner",
                  {kinds.begin(), kinds.end()}, table_ ? indexOf(*table_->scene.settings.table) : 0,
                  [this](std::size_t kind) {
                    Settings wanted = settings();
                    wanted.table.set(allChoices(TableKind{}).at(kind));
                    table_ = *wanted.table == TableKind::None
                                 ? std::nullopt
                                 : std::optional(fitTableTo(results_, wanted));
                    edit(&Settings::figure, figures::shot.name);
                  });
  for (std::size_t i = 0; table_ && i < tableKeys.size(); ++i)
    controls.readout("fitted-" + std::string(tableKeys.at(i)),
                     std::string(specNamed(tableKeys.at(i), "").label),
                     rough(table_->fit.values.at(i)));
}

void RecordingLab::addSaving(Controls& controls) {
  controls.button("save-work", "Save my work", Panel::Playback,
                  "save a lab file, which opens anywhere without the videos", [this] {
                    const std::string text = writeLabFile(work());
                    if (text.size() > limits::trackBytes)
                      fail("the lab file would be too large to open; remove some recordings");
                    setNotice(tr("Saved {file}", host_->save("lab.toml", text)));
                  });
  controls.button("save-report", "Report", Panel::Playback, "save a PDF to hand in", [this] {
    const LabWork now = work();
    setNotice(tr("Saved {file}",
                 host_->savePrintout("report", makeReport(now, measureLab(now, model_), model_))));
  });
}

}  // namespace locus
