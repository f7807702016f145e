// What the page's worker calls. It adds a command's words one by one, and then runs it.

#include <unordered_map>

#include <emscripten.h>

#include "app/page/session.hpp"
#include "core/picture/draw/font.hpp"
#include "core/tracks/read/packed/archive.hpp"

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

// clang-format off
/// Returns 1 if all went well, 0 if a limit was passed, and -1 for a damaged archive.
EM_JS(int, unzipInWorker, (const char* bytes, std::size_t size, std::size_t mostBytes, std::size_t mostEntries), {
  try { return unzipForLab(HEAPU8.slice(bytes, bytes + size), mostBytes, mostEntries); } catch (error) { return -1; }
});

/// Adds a file to the next zip file. With no name, it adds that zip file to the words instead.
EM_JS(void, zipInWorker, (const char* name, const char* bytes, std::size_t size), {
  zipForLab(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size));
});
EM_JS(void, sendPhoto, (const char* key, int width, int height, const std::uint8_t* bytes), {
  sendPhotoToPage(UTF8ToString(key), width, height, HEAPU8.subarray(bytes, bytes + 3 * width * height));
});
// clang-format on

locus::Archive locus::unzip(std::string_view bytes, const std::string& name) {
  const int outcome =
      unzipInWorker(bytes.data(), bytes.size(), limits::unpackedBytes, limits::archiveEntries);
  std::vector<std::string> entries = std::exchange(words, {});
  if (outcome < 0) refuseDamagedArchive(name);
  if (outcome == 0) refuseLargeArchive(name);
  Archive archive;
  for (std::size_t i = 0; i + 1 < entries.size(); i += 2)
    archive[entries[i]] = std::move(entries[i + 1]);
  return archive;
}

std::string locus::zipped(const std::vector<std::pair<std::string, std::string>>& files) {
  for (const auto& [name, bytes] : files) zipInWorker(name.c_str(), bytes.data(), bytes.size());
  zipInWorker("", nullptr, 0);
  return std::exchange(words, {}).front();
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
  answer = locus::textOf(session.run(std::exchange(words, {})));
  for (const auto& photo : session.host().takePhotos())
    sendPhoto(locus::keyOf(*photo).c_str(), photo->width, photo->height, photo->bytes.data());
  return answer.c_str();
}

EMSCRIPTEN_KEEPALIVE std::size_t answerSize() {
  return answer.size();
}
}
