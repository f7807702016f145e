#pragma once

#include "core/base/language.hpp"
#include "core/picture/picture.hpp"
#include "core/shot/sweep_results.hpp"

/// Every figure. The flag, the help, the controls and the side figures follow from this table.
namespace locus {

class WorldRun;
struct EditorOverlay;
struct ShownRecordings;

using SweepBuilder = Picture(const SweepResults&, const Cursor&, const Appearance&);
using RunBuilder = Picture(const WorldRun&, const Appearance&, const EditorOverlay&);
using RecordingsBuilder = Picture(const ShownRecordings&, const Appearance&);

/// What a figure can be of.
enum class Subject : std::uint8_t { Sweep, Run, Recordings };

/// How much a figure covers. `All` is every shot of a sweep, or every recording.
enum class Extent : std::uint8_t { Contact, One, All };

struct Figure {
  std::string_view name;
  std::string_view description;  ///< For those who cannot see it.
  SweepBuilder* ofSweep = nullptr;
  RunBuilder* ofRun = nullptr;
  RecordingsBuilder* ofRecordings = nullptr;
  Extent extent = Extent::One;
  bool posesQuestion = false;  ///< Whether it has anything to show while the answer is hidden.

  [[nodiscard]] constexpr bool isOf(Subject subject) const {
    return subject == Subject::Sweep ? ofSweep != nullptr
           : subject == Subject::Run ? ofRun != nullptr
                                     : ofRecordings != nullptr;
  }
};

// Each is in a file of its own.
SweepBuilder shotFigure, fanFigure, anglesFigure, velocitiesFigure, forceFigure, convergenceFigure,
    barsFigure, closeUpFigure, crossSectionFigure, proofFigure, framesFigure;
RunBuilder lociFigure, energyFigure, momentumFigure, tableFanFigure;
RecordingsBuilder measuredShotFigure, measuredAnglesFigure, measuredSweepFigure, motionFigure,
    tracksFigure, strobeFigure, fitFigure;

namespace figures {

inline constexpr Figure shot{
    .name = "shot",
    .description = translatable("The paths of the balls, as trails of dots."),
    .ofSweep = shotFigure,
    .ofRun = lociFigure,
    .ofRecordings = measuredShotFigure,
    .posesQuestion = true};
inline constexpr Figure fan{
    .name = "fan",
    .description = translatable("The paths of many shots, laid over each other."),
    .ofSweep = fanFigure,
    .ofRun = tableFanFigure,
    .extent = Extent::All};
inline constexpr Figure angles{
    .name = "angles",
    .description = translatable("A graph of the angles against the aim."),
    .ofSweep = anglesFigure,
    .ofRecordings = measuredAnglesFigure,
    .extent = Extent::All};
inline constexpr Figure velocities{
    .name = "velocities",
    .description = translatable("The momenta before and after the hit, as a triangle."),
    .ofSweep = velocitiesFigure};
inline constexpr Figure proof{
    .name = "proof",
    .description = translatable(
        "The triangle of momenta with a square on each side, which proves the right angle."),
    .ofSweep = proofFigure};
inline constexpr Figure frames{
    .name = "both-frames",
    .description =
        translatable("The shot in the lab, beside the same shot seen from the centre of mass."),
    .ofSweep = framesFigure};
inline constexpr Figure force{
    .name = "force",
    .description = translatable("Graphs of the force and the energy during the contact."),
    .ofSweep = forceFigure};
inline constexpr Figure convergence{
    .name = "convergence",
    .description = translatable("A graph of each integrator's error against its time step."),
    .ofSweep = convergenceFigure,
    .extent = Extent::All};
inline constexpr Figure bars{
    .name = "bars",
    .description = translatable("Bars of speed, energy and momentum, before and after the hit."),
    .ofSweep = barsFigure,
    .posesQuestion = true};
inline constexpr Figure closeUp{
    .name = "close-up",
    .description = translatable("The two balls close up, with the forces between them."),
    .ofSweep = closeUpFigure,
    .extent = Extent::Contact};
inline constexpr Figure crossSection{
    .name = "cross-section",
    .description = translatable("A graph of how many particles go to each angle."),
    .ofSweep = crossSectionFigure};
inline constexpr Figure energy{.name = "energy",
                               .description = translatable("A graph of the energy against time."),
                               .ofRun = energyFigure};
inline constexpr Figure motion{
    .name = "motion",
    .description = translatable("Graphs of momentum and energy against time."),
    .ofRun = momentumFigure,
    .ofRecordings = motionFigure};
inline constexpr Figure tracks{
    .name = "tracks",
    .description = translatable("Every track and every hit of the recording."),
    .ofRecordings = tracksFigure};
inline constexpr Figure strobe{
    .name = "strobe",
    .description = translatable("A multiple-exposure photograph of the shot, with its angles."),
    .ofRecordings = strobeFigure};
inline constexpr Figure sweep{
    .name = "sweep",
    .description =
        translatable("All the measured shots over each other, beside the same shots simulated."),
    .ofRecordings = measuredSweepFigure,
    .extent = Extent::All};
inline constexpr Figure fit{
    .name = "fit",
    .description = translatable("A graph of the predicted angles against the measured ones."),
    .ofRecordings = fitFigure,
    .extent = Extent::All};

inline constexpr std::array all{
    &shot,  &fan,    &angles, &velocities, &force,  &convergence, &bars,  &closeUp, &crossSection,
    &proof, &frames, &energy, &motion,     &tracks, &strobe,      &sweep, &fit};

}  // namespace figures

/// Whether a figure of recordings still shows something when the answer is hidden.
inline bool showsOnlyMarks(const Figure& figure) {
  return &figure == &figures::shot || &figure == &figures::strobe || &figure == &figures::tracks;
}

using Figures = std::vector<const Figure*>;

}  // namespace locus
