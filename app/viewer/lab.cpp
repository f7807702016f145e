#include "app/viewer/lab.hpp"

#include <algorithm>

#include "core/scene/setting_text.hpp"

namespace locus {

void Lab::edit(const Field& field, std::string_view text) {
  const SettingSpec& spec = specOf(field);
  const auto copy = [&](const Settings& from, Settings& to) {
    std::visit([&](auto member) { to.*member = from.*member; }, field);
  };
  text = trimmed(text);
  try {
    if (text.empty() || text == "auto") {
      copy(defaultSettings(), draft_);
    } else {
      assign(draft_, spec, text, spec.flag());
    }
  } catch (const Error& error) {
    problem_ = error.what();
    return;
  }
  if (spec.topic == Topic::Picture || spec.topic == Topic::Animation) {
    copy(draft_, good_);
  } else {
    tryDraft();
  }
}

void Lab::tryDraft() {
  try {
    warnings_ = adopt(draft_);
    good_ = draft_;
    problem_.clear();
  } catch (const Error& error) {
    problem_ = error.what();
  }
}

void Lab::moveCamera(const Camera& camera) {
  const auto move = [&](Setting<double> Settings::* field, double value) {
    const Range range = specOf(field).range;
    const bool usual = value == *(defaultSettings().*field);
    edit(field, usual ? "" : exact(std::clamp(value, range.least, range.most)));
  };
  move(&Settings::zoom, camera.zoom);
  move(&Settings::panX, camera.pan.x);
  move(&Settings::panY, camera.pan.y);
}

void Lab::reset() {
  draft_ = initial_;
  tryDraft();
}

}  // namespace locus
