#pragma once

#include "app/viewer/simple_lab.hpp"

namespace locus {

/// The screen Measure before a recording is open.
class FilmingGuide final : public SimpleLab {
public:
  explicit FilmingGuide(const Scene& scene) : SimpleLab(scene) { open(); }

  void setPlaying(bool /*playing*/) override { Lab::setPlaying(false); }
  bool advance(double /*seconds*/) override { return false; }
  void step(Direction /*direction*/) override {}
  void restart() override {}
  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] std::string description() const override;

private:
  Warnings adopt(const Scene& /*scene*/) override {
    Lab::setPlaying(false);
    return {};
  }
  [[nodiscard]] bool offers(const SettingSpec& /*spec*/) const override { return false; }
  void addOwnControls(Controls& /*controls*/) override {}
};

}  // namespace locus
