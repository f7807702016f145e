#include "core/picture/worksheet/question_bank.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/tracks/read/packed/archive.hpp"

namespace locus {
namespace {

constexpr std::string_view xmlDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// HTML, as the text of an XML element.
std::string paragraphsOf(const std::vector<std::string>& paragraphs,
                         const std::string& picture = "") {
  std::string html;
  for (const std::string& words : paragraphs) html += "<p>" + escapeMarkup(words) + "</p>";
  if (!picture.empty())
    html += fmt::format(
        R"(<p><img src="{}" alt="{}"></p>)", picture,
        escapeMarkup(tr("The two balls as they touch, with their velocities as arrows")));
  return escapeMarkup(html);
}

std::string questionName(std::size_t problem, std::size_t variant) {
  return escapeMarkup(tr("Problem {number}", problem + 1)) + fmt::format(".{}", variant + 1);
}

std::string qtiItem(const BankQuestion& question, const std::string& id, const std::string& name) {
  const NumericalAnswer& answer = question.answer;
  return fmt::format(
      R"(<item ident="{}" title="{}">
<itemmetadata><qtimetadata>
<qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>numerical_question</fieldentry></qtimetadatafield>
<qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation><material><mattext texttype="text/html">{}</mattext></material>
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
</presentation>
<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
<respcondition continue="No"><conditionvar><vargte respident="response1">{}</vargte><varlte respident="response1">{}</varlte></conditionvar>
<setvar action="Set" varname="SCORE">100</setvar></respcondition>
</resprocessing>
<itemfeedback ident="general_fb"><flow_mat><material><mattext texttype="text/html">{}</mattext></material></flow_mat></itemfeedback>
</item>
)",
      id, name, paragraphsOf(question.statement, "%24IMS-CC-FILEBASE%24/images/" + id + ".png"),
      rough(answer.value - answer.tolerance, 6), rough(answer.value + answer.tolerance, 6),
      paragraphsOf(question.working));
}

}  // namespace

QuestionBank makeQuestionBank(const Scene& scene, const WorksheetOptions& options) {
  checkTotal(options.variants, options, "--variants");
  const Appearance look = worksheetLook(scene);
  QuestionBank bank{look.title.empty() ? tr("Collisions in two dimensions") : tr(look.title)};
  const std::vector<ProblemKind> kinds(options.kinds.begin(), options.kinds.end());
  for (std::size_t i = 0; i < options.count; ++i) {
    std::vector<BankQuestion>& versions = bank.problems.emplace_back();
    for (const Problem& problem : makeProblems(scene.settings, {kinds[i % kinds.size()]},
                                               options.variants, seedFor(options.seed, i + 1))) {
      versions.push_back(bankQuestionOf(problem, look));
      bank.pictures.push_back(pictureOf(problem));
      if (!look.question.empty())
        versions.back().statement.insert(versions.back().statement.begin(), tr(look.question));
    }
  }
  return bank;
}

std::string encodeForMoodle(const QuestionBank& bank, const std::vector<std::string>& pngs) {
  auto png = pngs.begin();
  std::string xml = std::string(xmlDeclaration) + "<quiz>\n";
  for (std::size_t i = 0; i < bank.problems.size(); ++i) {
    // In a category's path, a slash within a name is doubled.
    xml += fmt::format(
        "<question "
        "type=\"category\"><category><text>$course$/top/{}/{}</text></category></question>\n",
        escapeMarkup(boost::replace_all_copy(bank.title, "/", "//")),
        escapeMarkup(tr("Problem {number}", i + 1)));
    for (std::size_t variant = 0; const BankQuestion& question : bank.problems[i]) {
      const auto& [value, tolerance, unit] = question.answer;
      xml += fmt::format(
          R"(<question type="numerical">
<name><text>{}</text></name>
<questiontext format="html"><text>{}</text><file name="shot.png" path="/" encoding="base64">{}</file></questiontext>
<generalfeedback format="html"><text>{}</text></generalfeedback>
<defaultgrade>1</defaultgrade>
<answer fraction="100" format="moodle_auto_format"><text>{}</text><tolerance>{}</tolerance></answer>
{}</question>
)",
          questionName(i, variant++), paragraphsOf(question.statement, "@@PLUGINFILE@@/shot.png"),
          base64(*png++), paragraphsOf(question.working), rough(value, 6), rough(tolerance, 3),
          unit.empty() ? ""
                       : fmt::format("<units><unit><multiplier>1</multiplier><unit_name>{}</"
                                     "unit_name></unit></units>\n",
                                     escapeMarkup(unit)));
    }
  }
  return xml + "</quiz>\n";
}

std::string encodeForCanvas(const QuestionBank& bank, const std::vector<std::string>& pngs) {
  // Canvas replaces whatever it has imported before under the same identifier.
  std::string contents = bank.title;
  for (const std::vector<BankQuestion>& versions : bank.problems)
    contents += versions.front().statement.front() + versions.front().working.front();
  const std::string quiz = fmt::format("locus{:x}", std::hash<std::string>()(contents));
  std::vector<std::pair<std::string, std::string>> files;
  auto png = pngs.begin();
  std::string groups;
  std::string resources;
  for (std::size_t i = 0; i < bank.problems.size(); ++i) {
    groups += fmt::format(
        R"(<section ident="{}_{}" title="{}"><selection_ordering><selection><selection_number>1</selection_number>
<selection_extension><points_per_item>1</points_per_item></selection_extension></selection></selection_ordering>
)",
        quiz, i + 1, escapeMarkup(tr("Problem {number}", i + 1)));
    for (std::size_t variant = 0; variant < bank.problems[i].size(); ++variant) {
      const std::string id = fmt::format("{}_{}_{}", quiz, i + 1, variant + 1);
      groups += qtiItem(bank.problems[i][variant], id, questionName(i, variant));
      files.emplace_back("images/" + id + ".png", *png++);
      resources +=
          fmt::format(
              R"(<resource identifier="{0}_png" type="webcontent" href="{1}"><file href="{1}"/></resource>)",
              id, files.back().first) +
          "\n";
    }
    groups += "</section>\n";
  }
  files.emplace_back(
      "quiz.xml",
      fmt::format(R"({}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{}" title="{}"><section ident="root_section">
{}</section></assessment></questestinterop>
)",
                  xmlDeclaration, quiz, escapeMarkup(bank.title), groups));
  files.emplace_back(
      "imsmanifest.xml",
      fmt::format(
          R"({0}<manifest identifier="{1}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata><organizations/>
<resources><resource identifier="{1}" type="imsqti_xmlv1p2"><file href="quiz.xml"/></resource>
{2}</resources></manifest>
)",
          xmlDeclaration, quiz, resources));
  return zipped(files);
}

}  // namespace locus
