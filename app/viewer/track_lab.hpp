#pragma once

#include "app/viewer/lab.hpp"
#include "core/tracks/measurement.hpp"

namespace locus {

/// Measured collisions. Nothing plays; stepping goes from one shot to the next.
class TrackLab final : public Lab {
public:
  /// `shots` must not be empty. `command` measures them again, without the picture's flags.
  TrackLab(std::vector<Measurement> shots, const Settings& settings, std::string command);

  [[nodiscard]] const Measurement& shot() const { return shots_[shown_]; }

  void setPlaying(bool /*playing*/) override {}
  bool advance(double /*seconds*/) override { return false; }
  void step(Direction direction) override;
  void restart() override { shown_ = 0; }

  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] std::vector<Figure> figures() const override {
    return {Figure::Shot, Figure::Angles};
  }
  [[nodiscard]] std::vector<Figure> companions() const override;

  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::string status() const override;
  [[nodiscard]] std::optional<std::string> command() const override { return provenance(); }
  [[nodiscard]] std::string provenance() const override;
  [[nodiscard]] std::optional<Scene> scene() const override { return std::nullopt; }

private:
  Warnings adopt(const Settings& /*settings*/) override { return {}; }

  std::vector<Measurement> shots_;
  std::string command_;
  std::size_t shown_ = 0;
};

}  // namespace locus
