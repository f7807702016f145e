#include "core/tracks/read/question.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"

namespace locus {

void ask(const std::string& doubt, const std::string& flag, std::vector<Answer> answers,
         const TableHead& head) {
  std::string examples;
  for (const Answer& answer : answers) {
    // A value that starts with a hyphen would be taken for another flag.
    const std::string typed =
        "--" + flag + (answer.value.starts_with('-') ? '=' : ' ') + shellWord(answer.value);
    const std::string example = tr("{flag} for {meaning}", typed, answer.label);
    examples = examples.empty() ? example : tr("{list}, or {last}", examples, example);
  }
  const std::string message = doubt + "; " +
                              tr(answers.empty() ? translatable("give {flag}")
                                                 : translatable("give {flag}, such as {examples}"),
                                 "--" + flag, examples);
  throw Question(message, doubt, flag, std::move(answers), head);
}

void askFrameRate(const std::string& doubt, const TableHead& head) {
  std::vector<Answer> answers;
  for (const std::string rate : {"30", "60", "120", "240"})
    answers.push_back({tr("{rate} frames a second", rate), rate});
  ask(doubt, "fps", std::move(answers), head);
}

}  // namespace locus
