#include "app/viewer/window/panels.hpp"
#include "app/viewer/window/widgets.hpp"
#include "core/scene/setting_text.hpp"

namespace locus {
namespace {

/// A slider for one of a ball's numbers. Returns whether it changed.
bool ballSlider(SceneLab& lab, const char* label, double& value, Range shown, Range allowed) {
  const std::optional<std::string> text = sliderRow(label, value, shown, rough(value, 5));
  try {
    if (text) value = numberIn(allowed, trimmed(*text), label);
    return text.has_value();
  } catch (const Error& error) {
    lab.setProblem(error.what());
    return false;
  }
}

void showBall(SceneLab& lab, Ball ball) {
  // The ranges follow the ball, but not while a slider is held.
  static Ball middle;
  if (!ImGui::IsMouseDown(0) || middle.radius == 0) middle = ball;
  const double fast =
      greater(2 * length(middle.start.velocity), 20 * middle.radius / lab.recording().duration());
  bool changed = ballSlider(lab, "Velocity x", ball.start.velocity.x, {-fast, fast}, anySign);
  changed |= ballSlider(lab, "Velocity y", ball.start.velocity.y, {-fast, fast}, anySign);
  changed |= ballSlider(lab, "Mass", ball.mass, around(middle.mass, 10), positive);
  changed |= ballSlider(lab, "Radius", ball.radius, around(middle.radius, 3), positive);
  changed |= ImGui::Checkbox("Fixed", &ball.fixed);
  if (changed) lab.changeSelected(ball);
  ImGui::SameLine();
  if (ImGui::Button("Remove")) lab.removeSelected();
  ImGui::SameLine();
}

}  // namespace

void showControls(SceneLab& lab) {
  showCentreSwitch(lab);
  showPhysics(lab, Verlet{}, lab.recording().world().dt);
  settingSlider(lab, "Duration", &Settings::duration,
                around(lab.initial().duration.value.value_or(10), 10), lab.recording().duration());
  if (const std::optional<Ball> ball = lab.selectedBall()) {
    section(fmt::format("Ball {}", lab.selected().value_or(0)).c_str());
    showBall(lab, *ball);
  } else {
    section("Balls");
    paragraph("Click a ball to change it. Drag it, or the tip of its arrow.");
  }
  if (ImGui::Button("Add a ball")) lab.addBall();
}

void showTransport(SceneLab& lab) {
  settingSlider(lab, "Pace", &Settings::pace, around(*lab.initial().pace, 20));
  const double duration = lab.recording().duration();
  if (const auto moved = scrubRow("Time", lab.shownTime() / duration, lab.recording().time())) {
    lab.scrub(moved->typed ? moved->value : moved->value * duration);
  }
}

}  // namespace locus
