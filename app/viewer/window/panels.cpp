#include "app/viewer/window/panels.hpp"

#include "app/viewer/input.hpp"
#include "app/viewer/window/widgets.hpp"
#include "core/base/text.hpp"
#include "core/picture/theme.hpp"
#include "core/scene/library.hpp"

namespace locus {
namespace {

Vec2 pointerIn(const Rect& area) {
  return Vec2{ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y} - area.min;
}

/// Unseen buttons over the pictures, so that ImGui settles what the pointer is on.
void catchPointer(Viewer& viewer, const Layout& layout) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{});
  constexpr ImGuiWindowFlags bare = ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar;
  beginArea("main", layout.main, bare);
  ImGui::InvisibleButton("picture", toImgui(layout.main.size()));
  if (ImGui::IsItemActivated()) viewer.press(pointerIn(layout.main));
  if (ImGui::IsItemActive()) viewer.drag(pointerIn(layout.main));
  if (ImGui::IsItemDeactivated()) viewer.release();
  if (const float clicks = ImGui::GetIO().MouseWheel; clicks != 0 && ImGui::IsItemHovered()) {
    viewer.zoomAt(pointerIn(layout.main), std::pow(1.2, clicks));
  }
  ImGui::End();

  const std::vector<Figure> figures = viewer.lab().companions();
  for (std::size_t i = 0; i < std::min(figures.size(), layout.sides.size()); ++i) {
    const Rect& area = layout.sides[i];
    beginArea(("side" + std::to_string(i)).c_str(), area, bare);
    ImGui::GetBackgroundDrawList()->AddRect(toImgui(area.min - Vec2{1, 1}),
                                            toImgui(area.max + Vec2{1, 1}),
                                            ImGui::GetColorU32(ImGuiCol_WindowBg));
    if (ImGui::InvisibleButton("figure", toImgui(area.size()))) {
      viewer.lab().edit(&Settings::figure, nameOf(figures[i]));
    }
    ImGui::End();
  }
  ImGui::PopStyleVar();
}

void showChoices(Viewer& viewer) {
  constexpr std::string_view sweep = "the sweep";
  std::vector<std::string_view> names{sweep};
  for (const BuiltInScene& scene : builtInScenes()) names.push_back(scene.name);
  const std::string current = viewer.lab().name();
  if (const auto name = chooser("Scene", current.empty() ? sweep : current, names)) {
    viewer.open(*name == sweep ? "" : std::string(*name));
  }
  names.clear();
  Lab& lab = viewer.lab();
  for (const Figure figure : lab.figures()) names.push_back(nameOf(figure));
  if (const auto name = chooser("Figure", nameOf(*lab.settings().figure), names))
    lab.edit(&Settings::figure, *name);
}

void showTools(Viewer& viewer) {
  section("View");
  settingChooser(viewer.lab(), "Theme", &Settings::theme);
  const float third = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  actionButton(viewer, viewer.protractor() ? "Put away###protractor" : "Protractor###protractor",
               Action::ToggleProtractor, third);
  ImGui::SameLine();
  actionButton(viewer, "Fit", Action::Fit, third);
  ImGui::SameLine();
  if (ImGui::Button("Reset", {third, 0})) viewer.lab().reset();

  rowLabel("Save");
  for (const ImageFormat format : {ImageFormat::Png, ImageFormat::Svg, ImageFormat::Pdf}) {
    if (ImGui::Button(std::string(nameOf(format)).c_str())) viewer.savePicture(format);
    ImGui::SameLine();
  }
  actionButton(viewer, "scene", Action::SaveScene);
  actionButton(viewer, "Copy command", Action::CopyCommand,
               2 * third + ImGui::GetStyle().ItemSpacing.x);
  ImGui::SameLine();
  actionButton(viewer, "Keys", Action::ToggleHelp, third);
}

void showBar(Viewer& viewer) {
  actionButton(viewer, viewer.lab().playing() ? "Pause###play" : "Play###play", Action::TogglePlay,
               56);
  for (const auto& [direction, action] : {std::pair{ImGuiDir_Left, Action::StepBack},
                                          std::pair{ImGuiDir_Right, Action::StepForward}}) {
    ImGui::SameLine();
    if (ImGui::ArrowButton(action == Action::StepBack ? "back" : "on", direction))
      viewer.act(action);
  }
  ImGui::SameLine();
  actionButton(viewer, "Restart", Action::Restart);
  ImGui::SameLine();
  std::visit([](auto& lab) { showTransport(lab); }, viewer.anyLab());
}

/// Over the foot of the main picture, so that it is seen with the controls hidden too.
void showMessages(const Viewer& viewer, const Rect& main) {
  const Lab& lab = viewer.lab();
  const std::optional<Protractor>& protractor = viewer.protractor();
  if (lab.problem().empty() && lab.warnings().empty() && viewer.notice().empty() && !protractor)
    return;
  const Theme theme = themeNamed(*lab.settings().theme);
  ImGui::SetNextWindowPos(toImgui(Vec2{main.min.x + 8, main.max.y - 40}), ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize(toImgui(Vec2{main.width() - 16, 0}));
  ImGui::Begin("messages", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  paragraph(lab.problem(), theme.striker);
  for (const std::string& warning : lab.warnings()) paragraph(warning, theme.accent);
  paragraph(viewer.notice());
  if (protractor) {
    const std::optional<Angle> reading = protractor->reading();
    paragraph(fmt::format("Protractor: {}{}", reading ? fixed(reading->degrees(), 3) + "°. " : "",
                          protractor->prompt()),
              theme.tool);
  }
  ImGui::End();
}

void showHelp(Viewer& viewer, const Rect& main) {
  bool open = true;
  ImGui::SetNextWindowPos(toImgui(main.centre()), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::Begin("Keys and pointer", &open,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
  const auto row = [](std::string_view keys, std::string_view meaning) {
    ImGui::TextDisabled("%s", std::string(keys).c_str());
    ImGui::SameLine(120);
    ImGui::TextUnformatted(std::string(meaning).c_str());
  };
  for (const Shortcut& shortcut : shortcuts) row(shortcut.keys, shortcut.meaning);
  ImGui::Separator();
  row("Drag a ball", "move it; the striker sets the offset");
  row("Drag, wheel", "pan and zoom");
  row("Click a figure", "give it the main place");
  ImGui::End();
  if (!open) viewer.act(Action::ToggleHelp);
}

}  // namespace

void showCentreSwitch(Lab& lab) {
  if (bool shown = *lab.draft().showCentre; ImGui::Checkbox("Mark the centre of mass", &shown)) {
    lab.edit(&Settings::showCentre, shown ? "true" : "");
  }
}

void showPhysics(Lab& lab, const Integrator& integrator, double step) {
  section("Contact");
  settingChooser(lab, "Law", &Settings::contact);
  settingSlider(lab, "Restitution", &Settings::restitution, {0, 1});
  ImGui::BeginDisabled(!exponentOf(*lab.draft().contact));
  settingSlider(lab, "Stiffness", &Settings::stiffness, around(*lab.initial().stiffness, 1e3));
  settingChooser(lab, "Integrator", &Settings::integrator, integrator);
  // The range follows the step in use, but not while the slider is held.
  static double middle = 1;
  if (!ImGui::IsMouseDown(0) && step > 0) middle = step;
  settingSlider(lab, "Step", &Settings::dt, around(middle, 30), middle);
  ImGui::EndDisabled();
}

void showPanels(Viewer& viewer, const Layout& layout) {
  catchPointer(viewer, layout);
  if (layout.panel.width() > 0) {
    beginArea("panel", layout.panel);
    showChoices(viewer);
    std::visit([](auto& lab) { showControls(lab); }, viewer.anyLab());
    showTools(viewer);
    ImGui::End();
    beginArea("bar", layout.transport, ImGuiWindowFlags_NoScrollbar);
    showBar(viewer);
    ImGui::End();
  }
  showMessages(viewer, layout.main);
  if (viewer.helpShown()) showHelp(viewer, layout.main);
}

}  // namespace locus
