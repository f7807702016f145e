#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/host.hpp"
#include "app/viewer/lab.hpp"
#include "core/scene/track_source.hpp"
#include "core/tracks/fit/model_fit.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// Measured collisions. Nothing plays; stepping goes from one shot to the next.
class TrackLab final : public Lab {
public:
  /// `work` is what `source` gave. If it holds no shot, the controls can say how to read the files.
  TrackLab(TrackSource source, MeasuredFiles work, const Settings& settings, const Host& host);

  [[nodiscard]] Warnings warnings() const override;
  void setPlaying(bool /*playing*/) override {}
  bool advance(double /*seconds*/) override { return false; }
  void step(Direction direction) override;
  void restart() override { shown_ = 0; }

  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] Subject subject() const override { return Subject::Recordings; }
  std::optional<Scene> takeSceneToOpen() override { return std::exchange(toOpen_, std::nullopt); }
  [[nodiscard]] Figures sideFigures() const override;

  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::string status() const override;
  [[nodiscard]] std::string description() const override;
  void writeCsv(TextSink& out) const override;
  [[nodiscard]] std::optional<std::string> command() const override { return provenance(); }
  [[nodiscard]] std::string provenance() const override;
  [[nodiscard]] std::optional<Scene> scene() const override { return std::nullopt; }

private:
  Warnings adopt(const Scene& scene) override;
  [[nodiscard]] bool offers(const SettingSpec& spec) const override;
  void addOwnControls(Controls& controls) override;
  void addReadingControls(Controls& controls);
  void addModelControls(Controls& controls);
  void fit();
  /// Null if no file could be measured.
  [[nodiscard]] const Measurement* shot() const {
    return work_.shots.empty() ? nullptr : &work_.shots[shown_];
  }

  const Host* host_;
  TrackSource source_;
  MeasuredFiles work_;
  std::optional<ModelFit> fit_;
  std::optional<Scene> toOpen_;
  std::size_t shown_ = 0;
};

/// Measures files that are read through the host.
MeasuredFiles measureThrough(const Host& host, const TrackSource& source, const Settings& settings);

}  // namespace locus
