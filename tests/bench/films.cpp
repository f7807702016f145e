// The accuracy of `locus measure` on films whose answers are known.

#include <filesystem>
#include <fstream>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/parts.hpp"

namespace locus::bench {
namespace {

/// The folder's answers.csv starts with the columns file, separation_deg and restitution.
void score(const std::filesystem::path& folder, double degrees, double inRestitution) {
  std::ifstream answers(folder / "answers.csv");
  int films = 0;
  int right = 0;
  int overconfident = 0;
  int doubted = 0;
  for (std::string name, rest; std::getline(answers, name, ',') && std::getline(answers, rest);) {
    double angle = 0;
    double restitution = 0;
    if (char comma = 0; !(std::istringstream(rest) >> angle >> comma >> restitution)) continue;
    ++films;
    measure(fmt::format("locus measure {} --format json >film.json 2>/dev/null || true",
                        shellWord((folder / name).string())),
            1);
    const auto all = nlohmann::json::parse(std::ifstream("film.json"), nullptr, false);
    if (!all.contains("/shots/0"_json_pointer) || all["shots"][0]["separation_deg"].is_null())
      continue;
    const nlohmann::json& shot = all["shots"][0];
    const double angleMiss = std::abs(shot["separation_deg"].get<double>() - angle);
    const double restitutionMiss = std::abs(shot["restitution"].get<double>() - restitution);
    const bool isRight = angleMiss <= degrees && restitutionMiss <= inRestitution;
    right += isRight ? 1 : 0;
    doubted += isRight && shot["quality"] != "good" ? 1 : 0;
    if (angleMiss > 3 * shot["separation_uncertainty_deg"].get<double>() ||
        restitutionMiss > 3 * shot["restitution_uncertainty"].get<double>())
      ++overconfident;
  }
  if (films == 0) return;
  result(fmt::format("{}: right, of {}", folder.filename().string(), films), right, "nine in ten");
  result("  wrong by over three standard errors", overconfident, "0");
  result("  right, but called doubtful", doubted, "one in five at most");
}

}  // namespace

void scoreFilms() {
  const std::filesystem::path cases = LOCUS_SOURCE_DIR "/../shared/cases";
  score(cases / "videos", 1, 0.05);
  score(cases / "photo-films", 1.5, 0.07);
}

}  // namespace locus::bench
