#include "app/viewer/window/panels.hpp"
#include "app/viewer/window/widgets.hpp"
#include "core/base/text.hpp"

namespace locus {
namespace {

void showBalance(const Setup& setup, const Shot& shot) {
  const auto row = [](const char* name, const std::string& before, const std::string& after) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(110);
    ImGui::TextUnformatted(before.c_str());
    ImGui::SameLine(190);
    ImGui::TextUnformatted(after.c_str());
  };
  const double start = setup.striker.mass * setup.speed;
  const Vec2 after =
      shot.strikerVelocity * setup.striker.mass + shot.targetVelocity * setup.target.mass;
  // Both components are shown to the digits of the whole, so rounding does not look like a result.
  const double sideways = abs(after.y) < 5e-6 * start ? 0 : after.y;
  ImGui::Separator();
  row("", "before", "after");
  row("Energy", rough(setup.energy(), 5), rough(setup.energy() * (1 + shot.energyChange), 5));
  row("Momentum x", rough(start, 5), rough(after.x, 5));
  row("Momentum y", "0", rough(sideways, 5));
}

}  // namespace

void showControls(SweepLab& lab) {
  const Settings& initial = lab.initial();

  settingChooser(lab, "Frame", &Settings::frame);
  showCentreSwitch(lab);

  section("Balls");
  settingSlider(lab, "Speed", &Settings::speed, around(*initial.speed, 10));
  settingSlider(lab, "Mass", &Settings::mass, around(*initial.mass, 10));
  settingSlider(lab, "Target mass", &Settings::targetMass, around(*initial.targetMass, 10));
  settingSlider(lab, "Radius", &Settings::radius, around(*initial.radius, 4));
  settingSlider(lab, "Target radius", &Settings::targetRadius, around(*initial.targetRadius, 4));
  showPhysics(lab, Precise{}, lab.study().setup().step());
  showBalance(lab.study().setup(), lab.study().shot(lab.cursor().offset));
}

void showTransport(SweepLab& lab) {
  if (ImGui::RadioButton("Sweep", lab.playback() == Playback::Sweep))
    lab.setPlayback(Playback::Sweep);
  ImGui::SameLine();
  if (ImGui::RadioButton("One shot", lab.playback() == Playback::OneShot)) {
    lab.setPlayback(Playback::OneShot);
  }
  ImGui::SameLine();
  if (bool back = lab.direction() == Direction::Back; ImGui::Checkbox("Backwards", &back)) {
    lab.setDirection(back ? Direction::Back : Direction::Forward);
  }
  if (ImGui::GetWindowWidth() > 720) {
    ImGui::SameLine(0, 24);
    settingSlider(lab, "Pace", &Settings::fps, {1, 100});
  }

  const Cursor cursor = lab.cursor();
  const Offsets& offsets = lab.study().sweep().offsets;
  const float width = ImGui::GetContentRegionAvail().x * (cursor.time ? 0.49F : 1);
  // As a fraction, since a range of positive offsets would otherwise slide logarithmically.
  const double span = offsets.to - offsets.from;
  if (const auto moved = scrubRow("Offset", span > 0 ? (cursor.offset - offsets.from) / span : 0,
                                  cursor.offset, width)) {
    lab.scrubOffset(moved->typed ? moved->value
                                 : offsets[offsets.nearest(offsets.from + moved->value * span)]);
  }
  if (!cursor.time) return;
  ImGui::SameLine(0, 16);
  if (const auto moved = scrubRow("Time", lab.progress(), *cursor.time)) {
    lab.scrubProgress(moved->typed ? lab.progressAt(moved->value) : moved->value);
  }
}

}  // namespace locus
