#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/viewer/controls.hpp"
#include "core/picture/picture_json.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

/// Writes controls for the page's script. Few of them change from one picture to the next, so a
/// control that is as it was last written is given by its id alone.
class ControlEncoder {
public:
  JsonValue encode(Control control, const Settings& settings);

private:
  /// `Control` in app/page/script/protocol.ts.
  struct Shown {
    std::string id, label, kind, group, place, text, help;
    std::vector<std::string> choices, choiceLabels;
    std::string quality;
    std::vector<std::array<std::string, 3>>
        entries;  ///< The detail, the quality and a JPEG in base64.
    bool enabled = true;
    bool main = false;
    double position = 0;
    bool neverNegative = false;

    bool operator==(const Shown&) const = default;
    NLOHMANN_DEFINE_TYPE_INTRUSIVE(Shown, id, label, kind, group, place, text, help, choices,
                                   choiceLabels, quality, entries, enabled, main, position,
                                   neverNegative)
  };

  std::map<std::string, Shown> written_;  ///< By id.
};

}  // namespace locus
