#include <algorithm>
#include <exception>
#include <new>

#include "app/cli/arguments.hpp"
#include "app/cli/help.hpp"
#include "app/terminal.hpp"
#include "core/base/language.hpp"
#include "core/output/output_file.hpp"

namespace locus {
namespace {

ExitStatus print(const std::string& text) {
  OutputFile("/dev/stdout").commit(text);
  return ExitStatus::Done;
}

ExitStatus dispatch(std::vector<std::string> words) {
  if (!words.empty() && words[0] == "--version") return print("locus " LOCUS_VERSION "\n");
  if (!words.empty() && (words[0] == "help" || words[0] == "--help" || words[0] == "-h")) {
    if (words.size() == 1) return print(overview());
    words = {words[1], "--help"};
  }
  const auto [command, arguments] = parseCommandLine(words);
  if (arguments.has(helpOption)) return print(helpFor(*command));
  setLanguage(arguments.settings.language.value.value_or("en"));
  if (arguments.has(outputOption) || arguments.has(collisionsOption)) {
    for (const std::string& operand : arguments.operands) protectInput(operand);
    if (const auto model = arguments.value(modelOption)) protectInput(*model);
  }
  return command->run(arguments);
}

ExitStatus run(int count, char** words) {
  std::string message;
  try {
    return dispatch({words + std::min(count, 1), words + count});
  } catch (const ClosedPipe&) {
    return ExitStatus::Done;  // The reader has all that it wanted.
  } catch (const std::bad_alloc&) {
    message = tr("out of memory; try fewer balls or rows, or a smaller --size");
  } catch (const std::exception& error) {
    message = error.what();
  }

  tell(message);
  return ExitStatus::Refused;
}

}  // namespace
}  // namespace locus

int main(int argc, char** argv) {
  locus::catchSignals();
  return static_cast<int>(locus::run(argc, argv));
}
