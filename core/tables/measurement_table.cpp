#include "core/tables/measurement_table.hpp"

#include <algorithm>

#include "core/base/choice.hpp"
#include "core/base/ranges.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {

namespace {

/// Fields such as striker_vx_before and striker_vx_before_uncertainty.
Record puckFields(const Measurement& shot) {
  Record fields;
  for (const PuckState& state : puckStates(shot)) {
    const auto add = [&](const char* quantity, const std::optional<Estimate>& estimate) {
      const std::string name =
          std::string(state.name).replace(state.name.find(' '), 1, fmt::format("_{}_", quantity));
      fields.push_back({name, estimate ? Cell(estimate->value) : Cell()});
      fields.push_back({name + "_uncertainty", estimate ? Cell(estimate->error) : Cell()});
    };
    add("vx", state.velocity[0]);
    add("vy", state.velocity[1]);
    add("px", state.momentum[0]);
    add("py", state.momentum[1]);
    add("spin", state.spin);
    add("energy", state.energy());
  }
  const Totals totals = totalsOf(shot);
  for (const auto& [quantity, total] :
       {std::pair{"px", totals.px}, {"py", totals.py}, {"energy", totals.energy}}) {
    for (const auto& [when, estimate] :
         {std::pair{"before", total.before}, {"after", total.after}, {"change", total.change}}) {
      fields.push_back({fmt::format("total_{}_{}", quantity, when), estimate.value});
      fields.push_back({fields.back().name + "_uncertainty", estimate.error});
    }
  }
  return fields;
}

/// On cloth the paths curve until both balls roll, and then keep this angle.
Cell finalSeparation(const Measurement& shot) {
  const Collision& hit = shot.collision;
  if (!shot.separation || hit.motion != TableMotion::Roll) return {};
  const auto rolling = [](const FittedBall& ball) {
    return ball.path.leaving.onceRolling().velocity;
  };
  return angleBetween(rolling(hit.balls[0]), rolling(hit.balls[1])).degrees();
}

/// These stand after all the others, so that a script which counts columns finds those in place.
Record laterFields(const Measurement& shot) {
  const Verdict verdict = verdictOn(shot.findings);
  Record fields{{"author", shot.author},
                {"quality", std::string(nameOf(verdict.quality))},
                {"reason", verdict.reason},
                {"notes", shot.notes()},
                {"final_separation_deg", finalSeparation(shot)}};
  for (const PuckState& state : puckStates(shot)) {
    fields.push_back(
        {std::string(state.name).replace(state.name.find(' '), 1, "_speed_"), state.speed.value});
    fields.push_back({fields.back().name + "_uncertainty", state.speed.error});
  }
  return fields;
}

}  // namespace

void writeSummary(TextSink& out, TableFormat format, const LabResults& results) {
  using enum Notation;
  const auto widest = [&](const auto& textOf) {
    std::size_t width = 7;
    for (const ListedShot& one : results.list)
      width = std::max(width, codePoints(textOf(one)).size());
    return static_cast<int>(width);
  };
  const auto file = [](const ListedShot& one) { return one.file->name(); };
  TableWriter table(
      out, format,
      {{"author", "author", widest([](const ListedShot& one) { return one.author; })},
       {"file", "file", widest(file)},
       {"quality", "quality", 8},
       {"reason", "reason",
        std::min(widest([](const ListedShot& one) { return one.verdict.reason; }), 60)},
       {"separation_deg", "separation°", 11, 2, Decimals},
       {"separation_uncertainty_deg", "±", 5, 2, Decimals},
       {"restitution"},
       {"restitution_uncertainty"},
       {"hit"},
       {"left_out"},
       {"same_as", "same as", widest([](const ListedShot& one) { return one.sameAs; })}},
      "recordings");
  for (const ListedShot& one : results.list) {
    const std::optional<Measurement>& shot = one.shot;
    const Separation* parted = shot && shot->separation ? &*shot->separation : nullptr;
    table.row({one.author, file(one), std::string(nameOf(one.verdict.quality)), one.verdict.reason,
               parted != nullptr ? Cell(parted->angle.degrees()) : Cell(),
               parted != nullptr ? Cell(parted->uncertainty.degrees()) : Cell(),
               shot ? Cell(shot->restitution) : Cell(),
               shot ? Cell(shot->restitutionUncertainty) : Cell(), shot ? Cell(shot->hit) : Cell(),
               one.isLeftOut, one.sameAs});
  }
  table.finish();
}

void writeMeasurements(TextSink& out, TableFormat format, const MeasuredFiles& work) {
  using enum Notation;
  int width = 4;
  for (const Measurement& shot : work.shots)
    width = std::max(width, static_cast<int>(codePoints(shot.file).size()));
  std::vector<Column> columns{{"file", "file", width},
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
                              {"columns"},
                              {"outcome", "outcome", 9},
                              {"length_unit"},
                              {"contact_duration"}};
  const Record names = puckFields({});
  for (const Entry& field : names) columns.push_back({field.name});
  append(columns, {{"hit", "hit", 3}, {"hits"}, {"motion", "motion", 6}, {"striker"}, {"target"}});
  const bool predicted = std::ranges::any_of(
      work.shots, [](const Measurement& shot) { return shot.prediction.has_value(); });
  if (predicted) columns.push_back({"predicted_separation_deg", "predicted°", 10, 2, Decimals});
  const Record later = laterFields({});
  for (const Entry& field : later) columns.push_back({field.name});
  *std::ranges::find(columns, "quality", &Column::name) = {"quality", "quality", 8};
  TableWriter table(out, format, columns, "shots", {{"errors", work.errors}});
  for (const Measurement& shot : work.shots) {
    const std::optional<Separation>& parted = shot.separation;
    const Separation found = parted.value_or(Separation{});
    const auto angle = [&](Angle value) {
      return inDegrees(parted ? std::optional(value) : std::nullopt);
    };
    const auto share = [&](std::size_t cause) {
      return inDegrees(found.shortfall.at(cause).shortfall);
    };
    std::vector<Cell> cells({shot.file,
                             angle(found.angle),
                             angle(found.uncertainty),
                             abs(shot.cut.degrees()),
                             shot.restitution,
                             shot.momentumChange,
                             shot.energyChange,
                             shot.warnings(),
                             share(0),
                             share(1),
                             share(2),
                             share(3),
                             share(4),
                             shot.restitutionUncertainty,
                             shot.collision.time,
                             shot.collision.balls[0].track + 1,
                             shot.columns,
                             std::string(nameOf(shot.outcome)),
                             shot.pucks.units.length,
                             shot.collision.duration});
    for (const Entry& field : puckFields(shot)) cells.push_back(field.value);
    append(cells, {shot.hit, shot.hits, std::string(nameOf(shot.collision.motion)), shot.names[0],
                   shot.names[1]});
    if (predicted) cells.push_back(shot.prediction ? angle(shot.prediction->separation()) : Cell());
    for (const Entry& field : laterFields(shot)) cells.push_back(field.value);
    table.row(cells);
  }
  table.finish();
}

void writeTracks(TextSink& out, const Recording& recording, TableFormat format) {
  const auto any = [&](const auto& has) { return std::ranges::any_of(recording.tracks, has); };
  const std::array shown{true,
                         true,
                         true,
                         true,
                         any([](const Track& one) { return one.radius.has_value(); }),
                         any([](const Track& one) { return !one.angles.empty(); }),
                         any([](const Track& one) { return one.mass.has_value(); }),
                         any([](const Track& one) { return one.run > 0; })};
  const auto kept = [&]<class T>(std::vector<T> all) {
    std::vector<T> some;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (shown.at(i)) some.push_back(std::move(all[i]));
    }
    return some;
  };
  TableWriter table(
      out, format,
      kept(std::vector<Column>{
          {"t"}, {"ball"}, {"x"}, {"y"}, {"radius"}, {"angle (rad)"}, {"mass"}, {"run"}}),
      "marks");
  for (const Track& track : recording.tracks) {
    for (const auto& [time, position] : track.marks) {
      const auto angle = std::ranges::lower_bound(track.angles, time, {}, &AnglePoint::time);
      table.row(kept(std::vector<Cell>{
          time, track.name, position.x, position.y, cell(track.radius),
          angle != track.angles.end() && angle->time == time ? Cell(angle->angle) : Cell(),
          cell(track.mass), track.run + 1}));
    }
  }
  table.finish();
}

}  // namespace locus
