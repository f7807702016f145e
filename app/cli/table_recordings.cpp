#include "app/cli/table_recordings.hpp"

#include "app/cli/report.hpp"
#include "app/cli/tracks.hpp"
#include "core/math/quantile.hpp"
#include "core/output/still.hpp"
#include "core/picture/figures/table_drawing.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/lab/fitted_table.hpp"

namespace locus {
namespace {

Record recordOf(const TableFit& fit) {
  Record record{{"shots_fitted", fit.fitted.size()}};
  for (std::size_t i = 0; i < tableKeys.size(); ++i)
    record.push_back({std::string(tableKeys.at(i)), fit.values.at(i)});
  for (std::size_t i = 0; i < fit.misses.size(); ++i) {
    std::vector<double> misses = fit.misses.at(i);
    record.push_back({fmt::format("shots_tested_{}", i + 1), misses.size()});
    record.push_back({fmt::format("median_miss_after_{}", i + 1),
                      misses.empty() ? Cell() : quantileOf(misses, 0.5)});
  }
  return record;
}

}  // namespace

ExitStatus fitWholeTable(const Arguments& arguments, Report& report) {
  const auto [fit, scene] =
      fitTableTo(measureLab(readOperands(arguments, Strobes::Skipped)), arguments.settings);
  if (report.file) {
    const Appearance look = makeAppearance(arguments.settings);
    const std::string model = writeScene(scene);
    report.file->commit(report.image
                            ? encodeStill(*report.image,
                                          predictionOnTable(fit.table, fit.fitted.front(), look),
                                          {look.title, model})
                            : model);
  }
  writeRecord(report.out, report.format, recordOf(fit));
  report.commit();
  return ExitStatus::Done;
}

Picture wholePrediction(const LabResults& results, const Scene& model, const Appearance& look) {
  const World table = tableOf(model);
  return predictionOnTable(table, runOnTable(results.list.front(), table), look);
}

}  // namespace locus
