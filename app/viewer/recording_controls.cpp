#include <fmt/ranges.h>

#include "app/viewer/recording_lab.hpp"
#include "core/base/text.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {
namespace {

/// What --columns takes for these columns, which are counted from 1 with 0 for none.
std::string columnsFlag(const std::array<std::size_t, 5>& picked) {
  std::vector<std::size_t> numbers(picked.begin(), picked.end());
  std::erase(numbers, 0);
  if (picked[2] > 0) return fmt::format("{}", fmt::join(numbers, ","));
  // Gliders have no y, which only labels can say.
  std::vector<std::string_view> labels(std::ranges::max(picked), "-");
  for (std::size_t i = 0; i < picked.size(); ++i) {
    if (picked.at(i) > 0)
      labels[picked.at(i) - 1] = std::array{"time", "x1", "y1", "x2", "y2"}.at(i);
  }
  return fmt::format("{}", fmt::join(labels, ","));
}

/// Of every ball that takes part in a hit, with its name in lower case.
std::map<std::string, double> massesByName(const std::vector<RecordedFile>& files,
                                           const Measurement& shown) {
  std::map<std::string, double> named;
  for (const RecordedFile& one : files) {
    for (const Collision& hit : one.hits) {
      for (const FittedBall& ball : hit.balls)
        named[lowerCase(one.recording.tracks[ball.track].name)] =
            one.recording.tracks[ball.track].mass.value_or(1);
    }
  }
  for (const auto& [known, mass] : shown.pucks.massesByName) named[known] = mass;
  named[lowerCase(shown.names[0])] = shown.pucks.strikerMass;
  named[lowerCase(shown.names[1])] = shown.pucks.targetMass;
  return named;
}

}  // namespace

bool RecordingLab::offers(const SettingSpec& spec) const {
  const std::array<Field, 2> byName{&Settings::mass, &Settings::targetMass};
  const std::array<Field, 3> ofTables{&Settings::columns, &Settings::timeUnit, &Settings::decimal};
  if (isVideoName(file().paths.front()) && std::ranges::count(ofTables, spec.field) > 0)
    return false;
  return std::ranges::count(measuringSettings(), spec.field) > 0 &&
         std::ranges::count(byName, spec.field) == 0;
}

Settings RecordingLab::derivedSettings() const {
  Settings derived = settings();
  derived.inertia.set(discInertia);
  return derived;
}

void RecordingLab::addOwnControls(Controls& controls) {
  for (Control& control : controls) {
    const SettingSpec& spec = specNamed(control.id, "");
    const bool given = isGiven(settings(), spec.field);
    // A shot's defaults and ranges mean nothing in a file's units.
    if (spec.dimension == Dimension::Length || spec.field == Field(&Settings::fps)) {
      control.kind = ControlKind::TextField;
      if (!given) control.text.clear();
    }
    if (spec.field == Field(&Settings::fps)) control.panel = Panel::Reading;
    if (spec.field == Field(&Settings::inertia)) control.panel = Panel::Contact;
    if (spec.field == Field(&Settings::hit)) {
      control.kind = ControlKind::Choice;
      for (std::size_t hit = 1; hit <= file().hits.size(); ++hit)
        control.choices.push_back(std::to_string(hit));
      control.choices.emplace_back("all");
    }
    if (spec.topic != Topic::Measuring || control.kind != ControlKind::Choice) continue;
    control.choices.emplace(control.choices.begin(), automaticText);
    if (!given) control.text = automaticText;
    control.set = [set = control.set](std::string_view text) {
      set(text == automaticText ? "" : text);
    };
  }
  // What settles a question is brought into plain sight.
  const std::optional<Question>& question = file().question;
  for (Control& control : controls) {
    if (question && control.id == question->flag && control.id != "columns")
      control.panel = Panel::Scene;
  }
  addFileControls(controls);
  addVideoControls(controls);
  addBallControls(controls);
  if (shot() != nullptr) addResults(controls, *shot());
}

void RecordingLab::addFileControls(Controls& controls) {
  std::vector<std::string> names;
  names.reserve(count());
  for (std::size_t i = 0; i < count(); ++i)
    names.push_back(
        fmt::format("{}: {}", i + 1,
                    i < work_.shots.size() ? work_.shots[i].label() : printable(fileAt(i).name())));
  if (count() > 1)
    controls.push_back(choice("recording", "Recording", Panel::Scene, "which of them is on screen",
                              names, shown_, [this](std::size_t place) { shown_ = place; }));
  if (files_->size() > 1)
    controls.push_back(button("close", "Close this one", Panel::Scene,
                              "take the recording on screen out of the set",
                              [this] { closeShown(); }));
  const std::optional<Question>& question = file().question;
  for (std::size_t i = 0; question && i < question->answers.size(); ++i) {
    controls.push_back(button(fmt::format("answer-{}", i + 1), question->answers[i].label,
                              Panel::Scene, "read the file in this way",
                              [this, flag = question->flag, value = question->answers[i].value] {
                                edit(specNamed(flag, "").field, value);
                              }));
  }
  addColumnControls(controls, question ? question->head : file().recording.head,
                    shot() == nullptr && (!question || question->flag == "columns")
                        ? Panel::Scene
                        : Panel::Reading);
}

void RecordingLab::addColumnControls(Controls& controls, const TableHead& head, Panel panel) {
  if (head.headings.empty()) return;
  std::vector<std::string> names{std::string(absentText)};
  for (const std::string& heading : head.headings)
    names.push_back(fmt::format("{}: {}", names.size(), printable(heading)));
  constexpr std::array labels{translatable("Time column"), translatable("Ball 1 x"),
                              translatable("Ball 1 y"), translatable("Ball 2 x"),
                              translatable("Ball 2 y")};
  for (std::size_t i = 0; i < labels.size(); ++i) {
    controls.push_back(choice(fmt::format("column-{}", i + 1), std::string(labels.at(i)), panel,
                              "which of the table's columns holds this", names,
                              std::min(pickedColumns_.at(i), head.headings.size()),
                              [this, i](std::size_t column) {
                                pickedColumns_.at(i) = column;
                                const auto& [time, x1, y1, x2, y2] = pickedColumns_;
                                if (x1 > 0 && (y1 > 0 ? (x2 > 0) == (y2 > 0) : x2 > 0 && y2 == 0))
                                  edit(&Settings::columns, columnsFlag(pickedColumns_));
                              }));
  }
}

void RecordingLab::addBallControls(Controls& controls) {
  const std::vector<std::string>& names = file().recording.names;
  const std::vector<Track>& tracks = file().recording.tracks;
  if (tracks.size() < 2) return;
  std::array pair{&tracks.at(0), &tracks.at(1)};
  if (shot() != nullptr)
    pair = {&tracks[shot()->collision.balls[0].track], &tracks[shot()->collision.balls[1].track]};
  for (std::size_t i = 0; i < 2 && names.size() > 2; ++i) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(names, pair.at(i)->name) - names.begin());
    controls.push_back(choice(fmt::format("ball-{}", i + 1),
                              i == 0 ? tr("One ball") : tr("The other"), Panel::Balls,
                              "which track to measure", names, place % names.size(),
                              [this, names, other = pair.at(1 - i)->name](std::size_t picked) {
                                edit(&Settings::pucks, names[picked] + "," + other);
                              }));
  }
  if (settings().pucks.given)
    controls.push_back(button("all-tracks", "Use all tracks", Panel::Balls,
                              "look for hits between any two again",
                              [this] { edit(&Settings::pucks, ""); }));
  if (shot() == nullptr) return;
  const std::array masses{shot()->pucks.strikerMass, shot()->pucks.targetMass};
  for (std::size_t i = 0; i < 2; ++i) {
    const std::string label = tr("Mass of {ball}", {{"ball", shot()->names.at(i)}});
    const auto set = [this, label, name = lowerCase(pair.at(i)->name)](std::string_view text) {
      std::map<std::string, double> named = massesByName(*files_, *shot());
      named[name] = typedNumber(positive, text, label);
      std::string list;
      for (const auto& [known, mass] : named)
        list += fmt::format("{}{}={}", list.empty() ? "" : ",", known, exact(mass));
      Scene weighed = chosen();
      for (const Field& field : std::array<Field, 2>{&Settings::mass, &Settings::targetMass})
        unset(weighed.settings, field);
      assign(weighed.settings, specOf(&Settings::masses), list, label);
      take(weighed);
    };
    controls.insert(controls.begin() + static_cast<std::ptrdiff_t>(i),
                    textField(i == 0 ? "striker-mass" : "target-mass", label, Panel::Balls,
                              "in any unit that both balls share", exact(masses.at(i)), set));
  }
}

void RecordingLab::addResults(Controls& controls, const Measurement& hit) {
  controls.push_back(button("fit-model", "Fit a model", Panel::Contact,
                            "find the restitution and friction that reproduce these recordings",
                            [this] { fitAndShow(figures::fit); }));
  controls.push_back(button("simulate", "Simulate", Panel::Contact,
                            "lay the fitted model over the marks; the sliders then act on it",
                            [this] { fitAndShow(figures::shot); }));
  controls.push_back(button(
      "save-report", "report", Panel::Save,
      "save the angles, and each recording's pictures and numbers, to print", [this] {
        const Appearance look = makeAppearance(settings());
        setNotice(
            tr("Saved {file}",
               {{"file", host_->saveDocument(
                             "report", {classReport(work_, model_, look),
                                        {look.title, measureCommandLine(paths_, settings())}})}}));
      }));
  const Totals totals = totalsOf(hit);
  controls.push_back(readout("cut", "Cut angle", fixed(abs(hit.cut.degrees()), 1) + "°"));
  controls.push_back(readout("measured-restitution", "Restitution",
                             withError({hit.restitution, hit.restitutionUncertainty})));
  for (const auto& [id, label, total, dimension] :
       {std::tuple{"px", tr("Momentum x"), totals.px, Dimension::Momentum},
        {"py", tr("Momentum y"), totals.py, Dimension::Momentum},
        {"energy", tr("Energy"), totals.energy, Dimension::Energy}}) {
    controls.push_back(
        readout(id, label,
                tr("{before} before, {after} after: a change of {change}",
                   {{"before", withError(total.before)},
                    {"after", withError(total.after)},
                    {"change", withError(total.change) + hit.pucks.units.suffix(dimension)}})));
  }
  controls.push_back(readout("columns-used", "Read from", hit.columns));
}

}  // namespace locus
