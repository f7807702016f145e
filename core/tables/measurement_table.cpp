#include "core/tables/measurement_table.hpp"

#include <algorithm>

#include "core/base/unicode.hpp"

namespace locus {

void writeMeasurements(TextSink& out, TableFormat format, const MeasuredFiles& work) {
  using enum Notation;
  int width = 4;
  for (const Measurement& shot : work.shots)
    width = std::max(width, static_cast<int>(codePoints(shot.file).size()));
  TableWriter table(out, format,
                    {{"file", "file", width},
                     {"separation_deg", "separation°", 11, 2, Decimals},
                     {"separation_uncertainty_deg", "±", 5, 2, Decimals},
                     {"cut_angle_deg", "cut°", 5, 1, Decimals},
                     {"restitution", "restitution", 11, 3, Decimals},
                     {"momentum_change", "Δ momentum", 10, 3, Decimals},
                     {"energy_change", "Δ energy", 8, 3, Decimals},
                     {"warnings"},
                     {"shortfall_unequal_masses_deg", "masses°", 7, 1, Decimals},
                     {"shortfall_restitution_deg", "restit.°", 8, 1, Decimals},
                     {"shortfall_moving_target_deg", "moving°", 7, 1, Decimals},
                     {"shortfall_friction_deg", "friction°", 9, 1, Decimals},
                     {"shortfall_unexplained_deg", "rest°", 5, 1, Decimals},
                     {"restitution_uncertainty"},
                     {"hit_time"},
                     {"striker_track"},
                     {"columns"}},
                    "shots", {{"errors", work.errors}});
  for (const Measurement& shot : work.shots) {
    const std::optional<Separation>& parted = shot.separation;
    const Separation found = parted.value_or(Separation{});
    const auto angle = [&](Angle value) {
      return inDegrees(parted ? std::optional(value) : std::nullopt);
    };
    const auto share = [&](std::size_t cause) {
      return angle(found.shortfall.at(cause).shortfall);
    };
    table.row({shot.file, angle(found.angle), angle(found.uncertainty), abs(shot.cut.degrees()),
               shot.restitution, shot.momentumChange, shot.energyChange, shot.warnings, share(0),
               share(1), share(2), share(3), share(4), shot.restitutionUncertainty,
               shot.collision.time, shot.collision.striker.track + 1, shot.columns});
  }
  table.finish();
}

}  // namespace locus
