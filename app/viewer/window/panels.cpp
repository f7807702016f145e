#include "app/viewer/window/panels.hpp"

#include <algorithm>
#include <cmath>

#include "app/viewer/input.hpp"
#include "app/viewer/window/widgets.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/theme.hpp"
#include "core/scene/file/library.hpp"

namespace locus {
namespace {

/// Starts a window that fills `area` and has no frame. It ends with ImGui::End.
void beginArea(const char* name, const Rect& area, ImGuiWindowFlags more = 0) {
  ImGui::SetNextWindowPos(toImgui(area.min));
  ImGui::SetNextWindowSize(toImgui(area.size()));
  ImGui::Begin(name, nullptr,
               more | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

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

  const Figures figures = viewer.sideFigures();
  for (std::size_t i = 0; i < std::min(figures.size(), layout.sides.size()); ++i) {
    const Rect& area = layout.sides[i];
    beginArea(("side" + std::to_string(i)).c_str(), area, bare);
    ImGui::GetBackgroundDrawList()->AddRect(toImgui(area.min - Vec2{1, 1}),
                                            toImgui(area.max + Vec2{1, 1}),
                                            ImGui::GetColorU32(ImGuiCol_WindowBg));
    if (ImGui::InvisibleButton("figure", toImgui(area.size()))) {
      viewer.lab().edit(&Settings::figure, figures[i]->name);
    }
    ImGui::End();
  }
  ImGui::PopStyleVar();
}

std::span<const Control> controlsOf(Panel panel, const Controls& all) {
  return std::ranges::equal_range(all, panel, {}, &Control::panel);
}

void showGroups(Viewer& viewer, Widgets& widgets, const Controls& all, bool folded) {
  for (auto first = std::ranges::upper_bound(all, Panel::Playback, {}, &Control::panel);
       first != all.end();) {
    const Panel panel = first->panel;
    const std::span<const Control> members = controlsOf(panel, all);
    first += std::ssize(members);
    if (styleOf(panel).folded != folded) continue;
    const std::string heading = tr(styleOf(panel).heading);
    if (!folded) ImGui::Separator();
    if (!folded && panel != Panel::Tools && panel != Panel::Scene && panel != Panel::Verdict &&
        !viewer.lab().isSimple())
      ImGui::TextDisabled("%s", heading.c_str());
    if (!folded || ImGui::CollapsingHeader(heading.c_str())) widgets.showAll(members);
    if (panel == Panel::Tools && ImGui::Button(tr("Keys").c_str())) viewer.act(Action::ToggleHelp);
  }
}

void showSidePanel(Viewer& viewer, Widgets& widgets, const Controls& all) {
  widgets.showAll(controlsOf(Panel::Screens, all));
  showGroups(viewer, widgets, all, false);
  if (std::ranges::none_of(all,
                           [](const Control& control) { return styleOf(control.panel).folded; }))
    return;
  ImGui::Separator();
  if (ImGui::CollapsingHeader((tr("More") + "###more").c_str()))
    showGroups(viewer, widgets, all, true);
}

/// Buttons and switches share the first row, and sliders the second.
void showTransport(Widgets& widgets, std::span<const Control> controls) {
  const auto sliders =
      static_cast<float>(std::ranges::count(controls, ControlKind::Slider, &Control::kind));
  const float gap = 2 * ImGui::GetStyle().ItemSpacing.x;
  const float width = (ImGui::GetContentRegionAvail().x + gap) / std::max(sliders, 1.0F) - gap;
  for (std::size_t i = 0; i < controls.size(); ++i) {
    const bool slider = controls[i].kind == ControlKind::Slider;
    if (i > 0 && slider == (controls[i - 1].kind == ControlKind::Slider))
      ImGui::SameLine(0, slider ? gap : -1);
    widgets.show(controls[i], width);
  }
}

/// Over the foot of the main picture, so that they are seen with the controls hidden too.
void showMessages(Viewer& viewer, const Rect& main) {
  const std::vector<Message> messages = viewer.messages();
  if (messages.empty()) return;
  const Theme theme = themeNamed(*viewer.lab().settings().theme);
  ImGui::SetNextWindowPos(toImgui(Vec2{main.min.x + 8, main.max.y - 40}), ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize(toImgui(Vec2{main.width() - 16, 0}));
  ImGui::Begin("messages", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  for (const auto& [severity, text] : messages) {
    paragraph(text, severity == Severity::Problem   ? theme.striker
                    : severity == Severity::Warning ? theme.accent
                                                    : theme.ink);
  }
  ImGui::End();
}

void showQuestion(Widgets& widgets, std::span<const Control> controls, const Rect& main) {
  constexpr float width = 320;
  ImGui::SetNextWindowPos(toImgui(main.centre()), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::Begin(tr(styleOf(Panel::Question).heading).c_str(), nullptr,
               ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
  widgets.showAll(controls);
  ImGui::End();
}

void showHelp(Viewer& viewer, const Rect& main) {
  bool open = true;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({static_cast<float>(main.centre().x), window.y / 2}, ImGuiCond_Always,
                          {0.5F, 0.5F});
  ImGui::Begin(tr("Keys").c_str(), &open,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
  const auto row = [](std::string_view keys, std::string_view meaning) {
    ImGui::TextDisabled("%s", tr(keys).c_str());
    ImGui::SameLine(11 * ImGui::GetFontSize());  // Room for the longest translation.
    ImGui::TextUnformatted(tr(meaning).c_str());
  };
  for (const Shortcut& shortcut : shortcuts) row(shortcut.keys, shortcut.meaning);
  ImGui::Separator();
  row(translatable("Drag a ball"),
      translatable("move it; the striker aims, and the target gets a velocity"));
  row(translatable("Drag, wheel"), translatable("pan and zoom"));
  row(translatable("Click a figure"), translatable("give it the main place"));
  ImGui::End();
  if (!open) viewer.act(Action::ToggleHelp);
}

}  // namespace

void showPanels(Viewer& viewer, Widgets& widgets, const Layout& layout) {
  const Controls controls = viewer.controls();
  const std::span<const Control> question = controlsOf(Panel::Question, controls);
  if (layout.panel.width() > 0) {
    ImGui::BeginDisabled(!question.empty());
    beginArea("panel", layout.panel);
    showSidePanel(viewer, widgets, controls);
    ImGui::End();
    beginArea("bar", layout.transport, ImGuiWindowFlags_NoScrollbar);
    showTransport(widgets, controlsOf(Panel::Playback, controls));
    ImGui::End();
    ImGui::EndDisabled();
  }
  if (!question.empty()) showQuestion(widgets, question, layout.main);
  // A click on the picture ends typing, and what was typed is for the ball selected before it.
  widgets.applyChanges(viewer);
  catchPointer(viewer, layout);
  if (!ImGui::IsAnyItemActive()) viewer.history().endGesture();
  showMessages(viewer, layout.main);
  if (viewer.helpShown()) showHelp(viewer, layout.main);
}

}  // namespace locus
