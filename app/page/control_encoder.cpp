#include "app/page/control_encoder.hpp"

#include <utility>

#include "core/base/choice.hpp"
#include "core/base/jpeg.hpp"
#include "core/base/language.hpp"

namespace locus {
namespace {

/// Where the page puts a panel. A page with only a few chosen controls shows them all at once.
const char* placeOnPage(Panel panel, const Settings& settings) {
  if (panel == Panel::Question) return "question";
  if (panel == Panel::Screens) return "screens";
  if (panel == Panel::Playback) return "playback";
  const bool mayFold =
      !settings.controls.given || panel == Panel::Present || panel == Panel::Homework;
  return styleOf(panel).folded && mayFold ? "folded" : "open";
}

}  // namespace

JsonValue ControlEncoder::encode(Control control, const Settings& settings) {
  const auto nameIn = [](std::optional<Quality> quality) {
    return std::string(quality ? nameOf(*quality) : "");
  };
  std::vector<std::array<std::string, 3>> entries;
  entries.reserve(control.entries.size());
  for (const ListEntry& entry : control.entries)
    entries.push_back(
        {entry.detail, nameIn(entry.quality), entry.thumbnail ? toJpegText(*entry.thumbnail) : ""});
  Shown shown{.id = control.id,
              .label = std::move(control.label),
              .kind = std::string(nameOf(control.kind)),
              .group = tr(styleOf(control.panel).heading),
              .place = placeOnPage(control.panel, settings),
              .text = std::move(control.text),
              .help = std::move(control.help),
              .choices = std::move(control.choices),
              .choiceLabels = std::move(control.choiceLabels),
              .quality = nameIn(control.quality),
              .entries = std::move(entries),
              .enabled = control.enabled,
              .main = control.isMain(),
              .position = control.slider.position,
              .neverNegative = control.kind == ControlKind::Slider &&
                               !control.slider.textAt(0).starts_with('-')};
  Shown& written = written_[control.id];
  if (written == shown) return control.id;
  written = std::move(shown);
  return written;
}

}  // namespace locus
