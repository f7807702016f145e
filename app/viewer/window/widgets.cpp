#include "app/viewer/window/widgets.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace locus {
namespace {

constexpr float labelWidth = 90;
constexpr float fieldWidth = 62;

struct Row {
  std::optional<double> slid;
  std::optional<std::string> typed;
};

/// `width` is that of the whole row, or 0 for the rest of the line.
Row slideOrType(std::string_view label, double fraction, const std::string& shown, float width) {
  ImGui::PushID(label.data(), label.data() + label.size());
  if (width == 0) width = ImGui::GetContentRegionAvail().x;
  rowLabel(label);
  Row row;
  auto position = static_cast<float>(std::clamp(fraction, 0.0, 1.0));
  ImGui::SetNextItemWidth(width - labelWidth - fieldWidth - ImGui::GetStyle().ItemSpacing.x);
  if (ImGui::SliderFloat("##slider", &position, 0, 1, "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    row.slid = position;
  }
  ImGui::SameLine();
  row.typed = typedEntry("##field", shown, fieldWidth);
  ImGui::PopID();
  return row;
}

}  // namespace

void beginArea(const char* name, const Rect& area, ImGuiWindowFlags more) {
  ImGui::SetNextWindowPos(toImgui(area.min));
  ImGui::SetNextWindowSize(toImgui(area.size()));
  ImGui::Begin(name, nullptr,
               more | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void paragraph(const std::string& text, std::optional<Color> color) {
  if (text.empty()) return;
  if (color) ImGui::PushStyleColor(ImGuiCol_Text, toImgui(*color));
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  if (color) ImGui::PopStyleColor();
}

void section(const char* heading) {
  ImGui::Separator();
  ImGui::TextDisabled("%s", heading);
}

void rowLabel(std::string_view label) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label.data(), label.data() + label.size());
  ImGui::SameLine(start + labelWidth);
}

std::optional<std::string> typedEntry(const char* id, const std::string& shown, float width) {
  // Only one field is edited at a time. Its text is kept here, since ImGui hands it back on the
  // frames of typing but not on the one where the field is left.
  static std::string typed;
  std::array<char, 40> buffer{};
  shown.copy(buffer.data(), buffer.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText(id, buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll)) {
    typed = buffer.data();
  }
  if (!ImGui::IsItemDeactivatedAfterEdit()) {
    return std::nullopt;
  }
  return typed;
}

std::optional<std::string> sliderRow(std::string_view label, double value, Range range,
                                     const std::string& shown) {
  const bool logarithmic = range.least > 0;
  const auto scaled = [&](double number) { return logarithmic ? std::log(number) : number; };
  const double span = scaled(range.most) - scaled(range.least);
  const Row row = slideOrType(label, (scaled(value) - scaled(range.least)) / span, shown, 0);
  if (!row.slid) return row.typed;
  const double slid = scaled(range.least) + span * *row.slid;
  return rough(logarithmic ? std::exp(slid) : slid, 2);
}

std::optional<Scrub> scrubRow(std::string_view label, double fraction, double shown, float width) {
  const Row row = slideOrType(label, fraction, rough(shown, 5), width);
  if (row.slid) return Scrub{*row.slid, false};
  const std::optional<double> number = parseNumber(trimmed(row.typed.value_or("")));
  return number && std::isfinite(*number) ? std::optional(Scrub{*number, true}) : std::nullopt;
}

void settingSlider(Lab& lab, std::string_view label, Setting<double> Settings::* field, Range range,
                   double current) {
  const std::optional<double> value = (lab.draft().*field).value;
  const std::string shown = value ? rough(*value, 6) : "auto";
  if (const auto text = sliderRow(label, value.value_or(current), range, shown)) {
    lab.edit(field, *text);
  }
}

Range around(double middle, double factor) {
  return {middle / factor, middle * factor};
}

std::optional<std::string_view> chooser(std::string_view label, std::string_view current,
                                        std::span<const std::string_view> names) {
  rowLabel(label);
  std::optional<std::string_view> chosen;
  ImGui::SetNextItemWidth(-1);
  if (ImGui::BeginCombo(("##" + std::string(label)).c_str(), std::string(current).c_str())) {
    for (const std::string_view name : names) {
      if (ImGui::Selectable(std::string(name).c_str(), name == current)) chosen = name;
    }
    ImGui::EndCombo();
  }
  return chosen;
}

void actionButton(Viewer& viewer, const char* label, Action action, float width) {
  if (ImGui::Button(label, {width, 0})) viewer.act(action);
}

}  // namespace locus
