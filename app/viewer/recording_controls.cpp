#include <fmt/ranges.h>

#include "app/viewer/recording_lab.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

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

Panel panelOnMeasure(const SettingSpec& spec) {
  if (spec.is(&Settings::fps, &Settings::units)) return Panel::Reading;
  if (spec.is(&Settings::title, &Settings::note, &Settings::paper)) return Panel::Report;
  return spec.is(&Settings::inertia) ? Panel::Contact : spec.panel;
}

}  // namespace

bool RecordingLab::offers(const SettingSpec& spec) const {
  if (isSimple() || spec.is(&Settings::mass, &Settings::targetMass)) return false;
  if (recording().source->tables.empty() &&
      spec.is(&Settings::columns, &Settings::timeUnit, &Settings::decimal))
    return false;
  if (hidesAnswer(settings()) && contains(modelSettings, spec.field)) return false;
  return contains(measuringSettings(), spec.field);
}

void RecordingLab::followEdit(const Field& field, Settings& edited) const {
  // Corners need the size of their rectangle.
  if (field != Field(&Settings::corners)) return;
  if (!edited.corners.given) unset(edited, {&Settings::rectangle});
  if (edited.corners.given && !edited.rectangle.given) {
    const Vec2 size = file().recording.sheetSize.value_or(a4Sheet);
    edited.rectangle.set(size == a4Sheet       ? "a4"
                         : size == letterSheet ? "letter"
                                               : exact(size.x) + "," + exact(size.y));
  }
}

ShownUnit RecordingLab::unitOf(Dimension dimension) const {
  const Recording& read = file().recording;
  const Units given = makeAppearance(settings()).units;
  if (dimension == Dimension::Mass)
    return {!given.mass.empty() ? given.mass : read.massUnit.empty() ? "g" : read.massUnit};
  // A video's scale is in metres, and its balls are small.
  if (recording().source->tables.empty() && (given.length.empty() || given.length == "m"))
    return {"mm", 1e-3};
  return {read.lengthUnit.empty() || footage() != nullptr ? given.length : read.lengthUnit};
}

Settings RecordingLab::derivedSettings() const {
  Settings derived = settings();
  derived.inertia.set(discInertia);
  return derived;
}

void RecordingLab::adaptSettingControls(Controls& controls) const {
  const std::optional<Question>& question = file().question;
  for (Control& control : controls) {
    const SettingSpec& spec = specNamed(control.id, "");
    const bool given = isGiven(settings(), spec.field);
    // A shot's defaults and ranges mean nothing in a file's units.
    if (spec.dimension == Dimension::Length || spec.is(&Settings::fps)) {
      control.kind = ControlKind::TextField;
      if (!given) control.text.clear();
    }
    if (spec.is(&Settings::massUncertainty)) control.dimension = Dimension::Mass;
    control.panel = panelOnMeasure(spec);
    // What settles a question is brought into plain sight.
    if (question && control.id == question->flag && !spec.is(&Settings::columns))
      control.panel = Panel::Verdict;
    if (spec.is(&Settings::hit)) {
      control.kind = ControlKind::Choice;
      for (std::size_t hit = 1; hit <= file().hits.size(); ++hit)
        control.choices.push_back(std::to_string(hit));
      control.choices.emplace_back("all");
    }
    if (!isAnswer(spec) || control.kind != ControlKind::Choice) continue;
    control.choices.emplace(control.choices.begin(), automaticText);
    if (!given) control.text = automaticText;
    control.set = [set = control.set](std::string_view text) {
      set(text == automaticText ? "" : text);
    };
  }
}

void RecordingLab::addOwnControls(Controls& controls) {
  if (isSimple()) return;
  adaptSettingControls(controls);
  Controls verdict;
  addVerdict(verdict);
  controls.insert(controls.begin(), verdict.begin(), verdict.end());
  addSaving(controls);
  addList(controls);
  const std::optional<Question>& question = file().question;
  addColumnControls(controls, question ? question->head : file().recording.head,
                    shot() == nullptr && (!question || question->flag == "columns")
                        ? Panel::Verdict
                        : Panel::Reading);
  addVideoControls(controls);
  addBallControls(controls);
  if (work_.recordings.size() > file().paths.size()) {
    using S = Settings;
    static const std::vector<Field> ofOneSetUp{
        &S::mass,         &S::targetMass, &S::masses,  &S::massUncertainty, &S::radius,
        &S::targetRadius, &S::units,      &S::inertia, &S::motion,          &S::fps,
        &S::columns,      &S::timeUnit,   &S::decimal};
    controls.button("use-for-all", "Use for all", Panel::Balls,
                    "give the other recordings these masses and radii, this motion and "
                    "this way of reading the file",
                    [this] { useForAll(ofOneSetUp); });
  }
  if (hidesAnswer(settings())) return;
  if (shot() != nullptr) addResults(controls, *shot());
  if (footage() == nullptr) addTableFit(controls);
}

void RecordingLab::useForAll(const std::vector<Field>& fields) {
  std::size_t count = 0;
  editWork([&](LabWork& work) {
    for (LabRecording& one : work.recordings) {
      // A table's lengths are in its own unit, and a video's in metres.
      if (one.source->tables.empty() != recording().source->tables.empty()) continue;
      copySettings(fields, settings(), one.answers);
      ++count;
    }
  });
  setNotice(trPlural("{count} recording now has these answers.",
                     "{count} recordings now have these answers.", count));
}

void RecordingLab::setMass(std::size_t ball, double mass) {
  const Measurement& hit = *shot();
  // Until something is known of the masses, the first that is typed holds for every ball.
  const bool areKnown = hit.pucks.hasMasses;
  std::map<std::string, double> named;
  const std::vector<Track>& tracks = file().recording.tracks;
  for (const Collision& one : file().hits) {
    for (const FittedBall& any : one.balls)
      named[lowerCase(tracks[any.track].name)] = tracks[any.track].mass.value_or(mass);
  }
  for (const auto& [name, known] : hit.pucks.massesByName) named[name] = known;
  for (std::size_t i = 0; i < 2 && areKnown; ++i)
    named[lowerCase(hit.names.at(i))] = i == 0 ? hit.pucks.strikerMass : hit.pucks.targetMass;
  named[lowerCase(hit.names.at(ball))] = mass;
  std::string list;
  for (const auto& [name, known] : named) addItem(list, ",", name + "=" + exact(known));
  Settings answers = defaultSettings();
  assign(answers, specOf(&Settings::masses), list, tr("Masses"));
  if (!settings().units.given) {
    const std::string& length = file().recording.lengthUnit;
    answers.units.set((footage() != nullptr ? "m"
                       : length.empty()     ? "unit"
                                            : printable(length)) +
                      "," + unitOf(Dimension::Mass).name + ",s");
  }
  take({.settings = withAnswers(chosen().settings, answers)});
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
    controls.choice(fmt::format("column-{}", i + 1), std::string(labels.at(i)), panel,
                    "which of the table's columns holds this", names,
                    std::min(begun_.columns.at(i), head.headings.size()),
                    [this, i](std::size_t column) {
                      begun_.columns.at(i) = column;
                      const auto& [time, x1, y1, x2, y2] = begun_.columns;
                      if (x1 > 0 && (y1 > 0 ? (x2 > 0) == (y2 > 0) : x2 > 0 && y2 == 0))
                        edit(&Settings::columns, columnsFlag(begun_.columns));
                    });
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
    const auto place = indexIn(names, pair.at(i)->name);
    controls.choice(fmt::format("ball-{}", i + 1), i == 0 ? tr("One ball") : tr("The other"),
                    Panel::Balls, "which track to measure", names, place % names.size(),
                    [this, names, other = pair.at(1 - i)->name](std::size_t picked) {
                      edit(&Settings::pucks, names[picked] + "," + other);
                    });
  }
  if (settings().pucks.given)
    controls.button("all-tracks", "Use all tracks", Panel::Balls,
                    "look for hits between any two again", [this] { edit(&Settings::pucks, ""); });
  if (shot() == nullptr) return;
  const std::array masses{shot()->pucks.strikerMass, shot()->pucks.targetMass};
  for (std::size_t i = 0; i < 2; ++i) {
    const std::string label = tr("Mass of {ball}", shot()->names.at(i));
    const auto set = [this, label, i](std::string_view text) {
      setMass(i, typedNumber(positive, text, label));
    };
    const bool isKnown = shot()->pucks.hasMasses || pair.at(i)->mass;
    controls.textField(i == 0 ? "striker-mass" : "target-mass", label, Panel::Balls,
                       "until you give them, the masses are taken to be equal",
                       isKnown ? exact(masses.at(i)) : "", set);
    controls.back().dimension = Dimension::Mass;
    std::rotate(controls.begin() + static_cast<std::ptrdiff_t>(i), controls.end() - 1,
                controls.end());
  }
}

}  // namespace locus
