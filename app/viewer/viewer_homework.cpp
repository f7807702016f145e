// Worksheets and question banks about the balls on screen.

#include <filesystem>

#include "app/viewer/csv_text.hpp"
#include "app/viewer/viewer.hpp"
#include "core/picture/worksheet/question_bank.hpp"
#include "core/picture/worksheet/roster.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

/// A key takes its sheet's own name, which may have gained a number.
std::string keyNameFor(const std::string& sheet) {
  return std::filesystem::path(sheet).stem().string() + "-key";
}

}  // namespace

void Viewer::addHomeworkControls(Controls& controls) {
  const auto addWhole = [&](const char* id, const std::string& label, const std::string& help,
                            std::size_t WorksheetOptions::* member, Range allowed) {
    controls.textField(id, label, Panel::Homework, help, std::to_string(worksheet_.*member),
                       [this, label, member, allowed](std::string_view text) {
                         worksheet_.*member = wholeNumberIn(allowed, trimmed(text), label);
                       });
  };
  addWhole("problems", tr("Problems"), tr("how many problems the worksheet has"),
           &WorksheetOptions::count, WorksheetOptions::counts);
  addWhole("seed", tr("Seed"), tr("each seed gives different problems"), &WorksheetOptions::seed,
           WorksheetOptions::seeds);
  controls.textField(
      "kinds", "Kinds", Panel::Homework,
      "what the problems ask for: angle, mass or energy, or several parted by commas",
      writeKinds(worksheet_.kinds),
      [this](std::string_view text) { worksheet_.kinds = readKinds(text, tr("Kinds")); });
  controls.button("worksheet", "Save a worksheet", Panel::Homework,
                  "problems about these balls, to measure with a ruler, and their answer key",
                  [this] { saveWorksheet(); });
  controls.button("roster", "Sheets for a class", Panel::Homework,
                  "choose a file with a name on each line; each student gets other problems",
                  [this] {
                    awaitsRoster_ = true;
                    host_->chooseFiles();
                  });
  addWhole("variants", tr("Variants"), tr("in a question bank, the versions of each problem"),
           &WorksheetOptions::variants, WorksheetOptions::counts);
  controls.button("moodle", "Quiz for Moodle", Panel::Homework,
                  "a question bank that the course system marks", [this] { saveBank("quiz.xml"); });
  controls.button("canvas", "Quiz for Canvas", Panel::Homework,
                  "a question bank that the course system marks", [this] { saveBank("quiz.zip"); });
}

void Viewer::saveWorksheet() {
  save([&] {
    const Worksheet worksheet = makeWorksheet(lab_->scene().value(), worksheet_);
    const std::string sheet =
        host_->savePrintout(fmt::format("worksheet-{}", worksheet.number), worksheet.sheet);
    return tr("{first} and {second}", sheet, host_->savePrintout(keyNameFor(sheet), worksheet.key));
  });
}

void Viewer::saveClassSheets(const std::string& roster) {
  save([&] {
    const std::vector<std::string> names =
        namesInRoster(host_->read(roster, limits::sceneBytes), roster);
    CsvText key;
    const std::string sheets = host_->savePrintout(
        "class", sheetsForClass(lab_->scene().value_or(Scene{}), worksheet_, names, key));
    return tr("{first} and {second}", sheets, host_->save(keyNameFor(sheets) + ".csv", key.text));
  });
}

void Viewer::saveBank(const std::string& name) {
  const QuestionBank bank = makeQuestionBank(lab_->scene().value(), worksheet_);
  const auto encode = name.ends_with(".xml") ? encodeForMoodle : encodeForCanvas;
  host_->paint(bank.pictures, [this, name, bank, encode](const std::vector<std::string>& pngs) {
    save([&] { return host_->save(name, encode(bank, pngs)); });
  });
}

}  // namespace locus
