#pragma once

#include "core/scene/scene.hpp"
#include "core/tracks/fit/model_fit.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// The settings that decide which tracks and hits a file has.
inline std::vector<Field> readingSettings() {
  return {&Settings::fps,    &Settings::columns,     &Settings::decimal, &Settings::timeUnit,
          &Settings::pucks,  &Settings::between,     &Settings::corners, &Settings::rectangle,
          &Settings::motion, &Settings::inertia,     &Settings::follow,  &Settings::moveMark,
          &Settings::radius, &Settings::targetRadius};
}

/// Whether a setting is an answer: what the user says of one recording, which holds for no other.
bool isAnswer(const SettingSpec& spec);
void copyAnswers(const Settings& from, Settings& to);
/// `answers` with those that `over` gives in their place.
Settings withAnswers(Settings answers, const Settings& over);
/// Refuses answers that could suit no recording.
void checkAnswers(const Settings& answers);

/// Those of a rigid model, to predict the hits with.
inline constexpr auto modelSettings = std::to_array<Field>(
    {&Settings::restitution, &Settings::friction, &Settings::tangentialRestitution});

/// All that apply to recordings and their pictures.
std::vector<Field> measuringSettings();

/// Numbers parted by commas. Refuses any other text, naming the setting and `expected`.
std::vector<double> numbersIn(const Setting<std::string>& list, std::size_t count,
                              std::string_view expected);

Reading makeReading(const Settings& settings);

/// The masses of measured pucks, and their radii if any were given.
Pucks makePucks(const Settings& settings);

/// The contact to predict with: that of a sweep's scene, with any of `modelSettings` laid over it.
/// Nothing if there are neither.
std::optional<Setup> makeModel(const Settings& settings, std::optional<Scene> scene = {});

HitChoice makeHitChoice(const Settings& settings);

/// A sweep with the pucks of this shot, and the contact of `model`.
Scene sceneOf(const Measurement& shot, const Setup& model);

/// The `locus measure` command that reads these files in the same way, and draws the same picture.
std::string measureCommandLine(std::span<const std::string> paths, const Settings& settings);

}  // namespace locus
