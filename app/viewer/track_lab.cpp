#include "app/viewer/track_lab.hpp"

#include "core/base/unicode.hpp"
#include "core/picture/track_figures.hpp"
#include "core/scene/setting_text.hpp"

namespace locus {

TrackLab::TrackLab(std::vector<Measurement> shots, const Settings& settings, std::string command)
    : Lab(settings), shots_(std::move(shots)), command_(std::move(command)) {
  Lab::setPlaying(false);
}

void TrackLab::step(Direction direction) {
  shown_ = (shown_ + (direction == Direction::Forward ? 1 : shots_.size() - 1)) % shots_.size();
}

Picture TrackLab::picture(const Appearance& look) const {
  return look.figure == Figure::Angles ? measuredAnglesFigure(shots_, look)
                                       : measuredShotFigure(shot(), look);
}

std::vector<Figure> TrackLab::companions() const {
  return {*settings().figure == Figure::Angles ? Figure::Shot : Figure::Angles};
}

std::string TrackLab::name() const {
  return printable(shot().file);
}

std::string TrackLab::status() const {
  const std::optional<Separation>& separation = shot().separation;
  return name() + (separation ? ", separation " + fixed(separation->angle.degrees(), 1) : "");
}

std::string TrackLab::provenance() const {
  return command_ + asFlags(settings());
}

}  // namespace locus
