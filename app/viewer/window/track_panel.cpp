#include "app/viewer/window/panels.hpp"
#include "app/viewer/window/widgets.hpp"
#include "core/base/text.hpp"
#include "core/picture/theme.hpp"

namespace locus {

void showControls(TrackLab& lab) {
  const Measurement& shot = lab.shot();
  const auto row = [](std::string_view name, const std::string& value) {
    paragraph(std::string(name));
    ImGui::SameLine(170);
    paragraph(value);
  };
  section("Measured");
  row("cut angle", fixed(abs(shot.cut.degrees()), 1) + "°");
  row("restitution", fixed(shot.restitution, 3));
  row("momentum change", fixed(100 * shot.momentumChange, 1) + "%");
  row("energy change", fixed(100 * shot.energyChange, 1) + "%");
  if (shot.separation) {
    section("Short of 90° by");
    for (const Share& share : shot.separation->shortfall)
      row(share.name, fixed(share.shortfall.degrees(), 1) + "°");
  }
  for (const std::string& warning : shot.warnings)
    paragraph(warning, themeNamed(*lab.settings().theme).accent);
}

void showTransport(TrackLab& lab) {
  ImGui::NewLine();
  paragraph(lab.shot().columns);
}

}  // namespace locus
