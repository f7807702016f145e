#include "app/viewer/window/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/overloaded.hpp"
#include "core/base/ranges.hpp"
#include "core/picture/draw/theme.hpp"
#include "core/video/pixels.hpp"

namespace locus {
namespace {

// In points.
constexpr float labelWidth = 98;
constexpr float fieldWidth = 64;

constexpr float leastButtonWidth = 48;

/// Bytes, which is room for the longest text.
constexpr std::size_t fieldCapacity = 4 * limits::noteLetters + 1;

/// The help shows while the pointer is on the label, where it covers nothing that is being used.
void showHelp(const Control& control) {
  if (control.help.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(24 * ImGui::GetFontSize());
  ImGui::TextUnformatted(control.help.c_str());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

/// Breaks lines at spaces. Dear ImGui would also break after a decimal point, and split a number.
std::string brokenAtSpaces(std::string text) {
  std::size_t line = 0;
  for (std::size_t space = text.find(' '); space != std::string::npos;) {
    const std::size_t next = text.find(' ', space + 1);
    const std::string withNextWord = text.substr(line, next - line);
    if (ImGui::CalcTextSize(withNextWord.c_str()).x > ImGui::GetContentRegionAvail().x) {
      text[space] = '\n';
      line = space + 1;
    }
    space = next;
  }
  return text;
}

/// Returns how far the control after it is indented.
float showLabel(const Control& control) {
  if (control.label.empty()) return labelWidth;
  const float start = ImGui::GetCursorPosX();
  if (control.kind != ControlKind::Readout) ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(control.label.c_str());
  showHelp(control);
  // A long label takes a line of its own, except in the bar under the picture, which has no room
  // for one.
  const float needed = ImGui::GetItemRectSize().x;
  const float indent = control.panel == Panel::Playback
                           ? std::max(labelWidth, needed + ImGui::GetStyle().ItemSpacing.x)
                           : labelWidth;
  if (needed < indent) ImGui::SameLine();
  ImGui::SetCursorPosX(start + indent);
  return indent;
}

/// A main button is filled with colour.
bool showButton(const std::string& label, ImVec2 size, bool isMain) {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::PushStyleColor(ImGuiCol_Text, style.Colors[isMain ? ImGuiCol_FrameBg : ImGuiCol_Text]);
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
    ImGui::PushStyleColor(part, style.Colors[isMain ? ImGuiCol_SliderGrab : part]);
  const bool pressed = ImGui::Button(label.c_str(), size);
  ImGui::PopStyleColor(4);
  return pressed;
}

Color colorOf(Quality quality) {
  const bool isDark = ImGui::GetStyle().Colors[ImGuiCol_WindowBg].x < 0.5F;
  const Theme theme = themeNamed(isDark ? ThemeName::Dark : ThemeName::Light);
  return std::array{theme.target, theme.accent, theme.striker}.at(indexOf(quality));
}

/// As squares of colour, so that it needs no texture.
void drawThumbnail(const Image& image, ImVec2 corner, float side) {
  const Image small = halved(image);
  const float step = side / static_cast<float>(small.width);
  forPixels(small, boundsOf(small), [&](int x, int y, Vec2 /*centre*/) {
    const std::uint8_t* rgb = &small.bytes[small.placeOf(x, y)];
    const ImVec2 from{corner.x + step * static_cast<float>(x),
                      corner.y + step * static_cast<float>(y)};
    ImGui::GetWindowDrawList()->AddRectFilled(from, {from.x + step, from.y + step},
                                              IM_COL32(rgb[0], rgb[1], rgb[2], 255));
  });
}

float widthOfButton(const Control& control) {
  return std::max(leastButtonWidth, ImGui::CalcTextSize(control.label.c_str()).x +
                                        4 * ImGui::GetStyle().FramePadding.x);
}

}  // namespace

void Widgets::show(const Control& control, float width) {
  ImGui::PushID(control.id.c_str());
  ImGui::BeginDisabled(!control.enabled);
  if (width == 0) width = ImGui::GetContentRegionAvail().x;
  if (control.kind != ControlKind::Button && control.kind != ControlKind::Switch &&
      control.kind != ControlKind::List && control.panel != Panel::Screens && !control.quality)
    width -= showLabel(control);
  switch (control.kind) {
    case ControlKind::Slider:
      showSlider(control, width);
      break;
    case ControlKind::TextField:
      showField(control, width);
      break;
    case ControlKind::Choice:
      control.id == "screen" ? showTabs(control) : showChoice(control);
      break;
    case ControlKind::Switch:
      if (bool on = control.text == "true"; ImGui::Checkbox(control.label.c_str(), &on))
        changes_.push_back({control.id, on ? "true" : "false"});
      break;
    case ControlKind::Button:
      if (showButton(control.label + "###button", {widthOfButton(control), 0}, control.isMain()))
        changes_.push_back({control.id, ""});
      break;
    case ControlKind::List:
      showList(control);
      break;
    case ControlKind::Readout:
      if (control.quality) paragraph(control.label, colorOf(*control.quality));
      paragraph(brokenAtSpaces(control.text));
      break;
  }
  ImGui::EndDisabled();
  ImGui::PopID();
}

void Widgets::applyChanges(Viewer& viewer) {
  for (const Change& change : std::exchange(changes_, {})) {
    std::visit(Overloaded{[&](const std::string& text) { viewer.set(change.id, text); },
                          [&](double position) { viewer.slide(change.id, position); }},
               change.value);
  }
}

void Widgets::finishTyping(Viewer& viewer) {
  for (const auto& [id, text] : std::exchange(typing_, {})) viewer.set(id, text);
  ImGui::SetWindowFocus(nullptr);
}

void Widgets::showAll(std::span<const Control> controls) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  for (std::size_t i = 0; i < controls.size(); ++i) {
    const bool follows = i > 0 && controls[i].kind == ControlKind::Button &&
                         (controls[i - 1].kind == ControlKind::Button ||
                          controls[i - 1].kind == ControlKind::Switch);
    if (i > 0 && controls[i].id == "language" && controls[i - 1].kind == ControlKind::Button)
      ImGui::SameLine();
    if (follows &&
        ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + widthOfButton(controls[i]) <=
            right)
      ImGui::SameLine();
    show(controls[i]);
  }
}

void Widgets::showField(const Control& control, float width) {
  const auto typed = typing_.find(control.id);
  std::array<char, fieldCapacity> buffer{};
  (typed == typing_.end() ? control.text : typed->second).copy(buffer.data(), buffer.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText("##field", buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll))
    typing_[control.id] = buffer.data();
  if (ImGui::IsItemActive()) return;
  if (auto finished = typing_.extract(control.id); finished && !escaped_)
    changes_.push_back({control.id, finished.mapped()});
}

void Widgets::showSlider(const Control& control, float width) {
  auto position = static_cast<float>(control.slider.position);
  // A number that was cut short would read as another, so a long one takes room from the slider.
  const float needed =
      ImGui::CalcTextSize(control.text.c_str()).x + 3 * ImGui::GetStyle().FramePadding.x;
  constexpr float widthStep = 32;  // So that the slider seldom changes length under the pointer.
  const float field = std::max(std::ceil(needed / widthStep) * widthStep, fieldWidth);
  ImGui::SetNextItemWidth(width - field - ImGui::GetStyle().ItemSpacing.x);
  if (ImGui::SliderFloat("##slider", &position, 0, 1, "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    changes_.push_back({control.id, double{position}});
  }
  ImGui::SameLine();
  showField(control, field);
}

void Widgets::showChoice(const Control& control) {
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
  const auto chosen = indexIn(control.choices, control.text);
  const std::string& shown =
      chosen < control.choices.size() ? control.choiceLabels[chosen] : control.text;
  if (!ImGui::BeginCombo("##choice", shown.c_str(), ImGuiComboFlags_HeightLarge)) return;
  for (std::size_t i = 0; i < control.choices.size(); ++i) {
    if (ImGui::Selectable((control.choiceLabels[i] + "##" + control.choices[i]).c_str(),
                          i == chosen))
      changes_.push_back({control.id, control.choices[i]});
  }
  if (escaped_) ImGui::CloseCurrentPopup();
  ImGui::EndCombo();
}

void Widgets::showList(const Control& control) {
  constexpr float side = 40;
  // Four and a half rows show that there are more. They also keep within the 65,535 vertices that
  // one of ImGui's windows may have on old graphics cards.
  const float rows = std::min(static_cast<float>(control.choices.size()), 4.5F);
  ImGui::BeginChild("list", {0, rows * (side + ImGui::GetStyle().ItemSpacing.y)});
  for (std::size_t i = 0; i < control.choices.size(); ++i) {
    const ListEntry& entry = control.entries[i];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool isChosen = control.choices[i] == control.text;
    if (ImGui::Selectable(fmt::format("##{}", i).c_str(), isChosen, 0, {0, side}))
      changes_.push_back({control.id, control.choices[i]});
    if (isChosen && std::exchange(listChoice_, control.text) != control.text)
      ImGui::SetScrollHereY();
    if (!ImGui::IsItemVisible()) continue;
    if (entry.thumbnail) drawThumbnail(*entry.thumbnail, corner, side);
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    const float left = corner.x + side + ImGui::GetStyle().ItemSpacing.x;
    drawing.AddText({left, corner.y + 2}, ImGui::GetColorU32(ImGuiCol_Text),
                    control.choiceLabels[i].c_str());
    drawing.AddText({left, corner.y + side / 2 + 2},
                    entry.quality ? ImGui::GetColorU32(toImgui(colorOf(*entry.quality)))
                                  : ImGui::GetColorU32(ImGuiCol_TextDisabled),
                    entry.detail.c_str());
  }
  ImGui::EndChild();
}

void Widgets::showTabs(const Control& control) {
  const auto count = static_cast<float>(control.choices.size());
  constexpr float gap = 2;
  const ImVec2 size{(ImGui::GetContentRegionAvail().x + gap) / count - gap,
                    1.5F * ImGui::GetFrameHeight()};
  for (std::size_t i = 0; i < control.choices.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    if (showButton(control.choiceLabels[i], size, control.choices[i] == control.text))
      changes_.push_back({control.id, control.choices[i]});
  }
}

void paragraph(const std::string& text, std::optional<Color> color) {
  if (color) ImGui::PushStyleColor(ImGuiCol_Text, toImgui(*color));
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  if (color) ImGui::PopStyleColor();
}

}  // namespace locus
