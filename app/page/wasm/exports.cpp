// What the page's worker calls. It adds a command's words one by one, and then runs it.

#include <unordered_map>

#include <emscripten.h>

#include "app/page/session.hpp"
#include "core/picture/draw/font.hpp"

namespace {

std::vector<std::string> words;
std::string answer;

/// In ems, as the browser measured them in the font that it will draw with.
std::unordered_map<char32_t, double> advances;

}  // namespace

double locus::advanceOf(char32_t letter) {
  constexpr char32_t firstWideLetter = 0x2E80;  // Chinese, Japanese and Korean letters are square.
  const auto found = advances.find(letter);
  return found != advances.end() ? found->second : letter >= firstWideLetter ? 1 : 0.65;
}

/// The browser draws any script.
locus::Warnings locus::fontWarnings(std::string_view /*what*/, std::string_view /*text*/) {
  return {};
}

extern "C" {

EMSCRIPTEN_KEEPALIVE void setAdvance(char32_t letter, double ems) {
  advances[letter] = ems;
}

/// Returns where the word's bytes are to be written.
EMSCRIPTEN_KEEPALIVE char* addWord(std::size_t size) {
  return words.emplace_back(size, ' ').data();
}

/// Returns JSON, which holds until the next call.
EMSCRIPTEN_KEEPALIVE const char* runCommand() {
  static locus::Session session;
  answer = session.run(std::exchange(words, {})).text;
  return answer.c_str();
}

EMSCRIPTEN_KEEPALIVE std::size_t answerSize() {
  return answer.size();
}
}
