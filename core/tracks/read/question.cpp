#include "core/tracks/read/question.hpp"

#include "core/base/text.hpp"

namespace locus {

void ask(const std::string& doubt, const std::string& flag, std::vector<Answer> answers,
         const TableHead& head) {
  std::string message = doubt + "; give --" + flag;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    // A value that starts with a hyphen would be taken for another flag.
    message += fmt::format("{} --{}{}{} for {}", i == 0 ? ", such as" : ", or", flag,
                           answers[i].value.starts_with('-') ? '=' : ' ',
                           shellWord(answers[i].value), answers[i].label);
  }
  throw Question(message, flag, std::move(answers), head);
}

void askFrameRate(const std::string& doubt, const TableHead& head) {
  std::vector<Answer> answers;
  for (const std::string rate : {"30", "60", "120", "240"})
    answers.push_back({rate + " frames a second", rate});
  ask(doubt, "fps", std::move(answers), head);
}

}  // namespace locus
