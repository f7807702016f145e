#include "core/scene/lab/duplicates.hpp"

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/tracks/sample.hpp"
#include "core/video/simulated_film.hpp"

namespace locus {
namespace {

/// Of a video's width. Encoding moves a mark by a tenth of this, and no hand repeats a shot as
/// well.
constexpr double samePlaceInVideo = 0.003;

/// A few numbers that tell one recording from another, whatever its name and its answers.
struct Signature {
  std::vector<Vec2> places;
  double tolerance = 0;

  [[nodiscard]] bool matches(const Signature& other) const {
    return !places.empty() &&
           std::equal(places.begin(), places.end(), other.places.begin(), other.places.end(),
                      [&](Vec2 a, Vec2 b) { return length(a - b) <= tolerance; });
  }
};

/// The ends of each track, as the file gave them. For a table the sum of its marks is added, since
/// simulated ones may share their ends.
Signature signatureOf(const Recording& recording) {
  Signature signature{.tolerance = recording.footage ? samePlaceInVideo : 0};
  const Homography toFile = recording.fromFile.inverse();
  const double width = recording.footage ? recording.footage->size.x : 1;
  for (const Track& track : recording.tracks) {
    if (track.marks.empty()) continue;
    for (const TrackPoint& end : {track.marks.front(), track.marks.back()})
      signature.places.push_back(toFile(end.position) / width);
    Vec2 sum;
    for (const TrackPoint& mark : track.marks) sum = sum + mark.position;
    if (!recording.footage) signature.places.push_back(sum);
  }
  return signature;
}

bool isOwnSample(const Signature& signature) {
  if (signature.tolerance > 0) {
    static const Signature video{SimulatedFilm({.width = 16}).ends()};
    return signature.matches(video);
  }
  static const Signature table = signatureOf(readTracks(sampleTracks(), "", {}));
  return signature.matches(table);
}

}  // namespace

void findDuplicates(LabResults& results) {
  std::vector<ListedShot>& list = results.list;
  std::vector<Signature> signatures = transformed(
      list, [&](const ListedShot& listed) { return signatureOf(listed.file->recording); });
  for (std::size_t i = 0; i < list.size(); ++i) {
    std::string& sameAs = list[i].sameAs;
    if (isOwnSample(signatures[i])) sameAs = tr("locus's own simulated sample");
    for (std::size_t k = 0; k < list.size() && sameAs.empty(); ++k) {
      if (list[k].recording == list[i].recording || !signatures[i].matches(signatures[k])) continue;
      sameAs =
          list[k].label() + (list[k].author == list[i].author ? "" : " (" + list[k].author + ")");
    }
    if (std::optional<Measurement>& shot = list[i].shot; shot && !sameAs.empty())
      shot->findings.push_back({Cause::None, tr("it has the same marks as {other}", sameAs)});
  }
}

}  // namespace locus
