#include "core/tracks/relink.hpp"

#include <map>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/math/quantile.hpp"
#include "core/tracks/measure/meetings.hpp"
#include "core/tracks/measure/noise.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

/// Paths meet if they come within this fraction of the balls' least distance. Marks that change
/// places at a hit jump by all of it.
constexpr double jumpFraction = 0.4;

/// A stretch of one track with no jump in it.
struct Piece {
  std::size_t track = 0;
  std::span<const TrackPoint> marks;
  const Piece* next = nullptr;
  bool isLinkedTo = false;
};

/// How near a path that ends and one that starts later come, if each is carried on in a straight
/// line through `count` marks. It is small across a hit too, where the two lines cross.
double missBetween(std::span<const TrackPoint> before, std::span<const TrackPoint> after,
                   std::size_t count) {
  const auto velocityOf = [](std::span<const TrackPoint> marks) {
    return marks.size() < 2 ? Vec2{}
                            : (marks.back().position - marks.front().position) /
                                  (marks.back().time - marks.front().time);
  };
  const Vec2 leaving = velocityOf(before.last(std::min(count, before.size())));
  const Vec2 arriving = velocityOf(after.first(std::min(count, after.size())));
  const double gap = after.front().time - before.back().time;
  const Vec2 apart = after.front().position - arriving * gap - before.back().position;
  const Vec2 closing = leaving - arriving;
  const double time =
      closing == Vec2{} ? 0 : std::clamp(dot(apart, closing) / squaredLength(closing), 0.0, gap);
  return length(apart - closing * time);
}

/// Drops the marks at which two balls are in one place. Returns the least distance that remains.
double dropMerged(const std::vector<Track*>& tracks, double noise) {
  std::map<Track*, std::vector<double>> merged;
  double least = infinity;
  for (std::size_t a = 0; a < tracks.size(); ++a) {
    for (std::size_t b = a + 1; b < tracks.size(); ++b) {
      for (const auto& [time, apart] : relativeMarks(*tracks[a], *tracks[b])) {
        if (length(apart) > tuning::clearSigmas * noise) {
          least = lesser(least, length(apart));
          continue;
        }
        for (Track* track : {tracks[a], tracks[b]}) merged[track].push_back(time);
      }
    }
  }
  for (auto& [track, times] : merged) {
    std::ranges::sort(times);
    // Tracks that are mostly in one place are two names for one ball.
    if (2 * times.size() < track->marks.size())
      std::erase_if(track->marks, [&all = times](const TrackPoint& mark) {
        return std::ranges::binary_search(all, mark.time);
      });
  }
  return least;
}

std::vector<Piece> piecesOf(const std::vector<Track*>& tracks, double jump) {
  std::vector<Piece> pieces;
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    const std::span<const TrackPoint> marks = tracks[track]->marks;
    std::size_t start = 0;
    for (std::size_t end = 1; end <= marks.size(); ++end) {
      // At a track's own ends there is no velocity to carry a path on with.
      const bool jumps = end < marks.size() &&
                         ((marks[end - 1].position == Vec2{}) != (marks[end].position == Vec2{}) ||
                          (end > 1 && end + 1 < marks.size())) &&
                         missBetween(marks.first(end), marks.subspan(end), 2) > jump;
      if (end < marks.size() && !jumps) continue;
      pieces.push_back({track, marks.subspan(start, end - start)});
      start = end;
    }
  }
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.marks.front().time; });
  return pieces;
}

/// Joins the pieces whose paths meet: across the shortest gaps first, and then the best fitting.
void linkPieces(std::vector<Piece>& pieces, double jump) {
  constexpr std::ptrdiff_t mostTried = 64;  // Of the pieces that start next.
  std::vector<std::tuple<double, double, Piece*, Piece*>> links;
  for (Piece& piece : pieces) {
    const double end = piece.marks.back().time;
    const auto first = std::ranges::upper_bound(
        pieces, end, {}, [](const Piece& one) { return one.marks.front().time; });
    for (auto next = first; next != pieces.end() && next - first < mostTried; ++next) {
      const double gap = next->marks.front().time - end;
      // More marks give a steadier line, unless there is a hit among them.
      const double miss = lesser(missBetween(piece.marks, next->marks, 2),
                                 missBetween(piece.marks, next->marks, tuning::fewMarks));
      const bool keepsLabel = next->track == piece.track;
      // A path says little of where a ball is after longer than it was seen for.
      const bool isKnown = gap < lesser(end - piece.marks.front().time,
                                        next->marks.back().time - next->marks.front().time);
      if (miss < jump && (keepsLabel || isKnown))
        links.emplace_back(gap, miss + (keepsLabel ? 0 : jump / 2), &piece, &*next);
    }
  }
  std::ranges::sort(links);
  for (const auto& [gap, cost, piece, next] : links) {
    if (piece->next != nullptr || next->isLinkedTo) continue;
    piece->next = next;
    next->isLinkedTo = true;
  }
}

/// Each chain of pieces goes to the track of its first. One that overlaps an earlier chain of that
/// track is a stray, and so is a lone mark, or a piece that stays at 0,0.
std::vector<Track> joinedTracks(const std::vector<Track*>& tracks,
                                const std::vector<Piece>& pieces) {
  std::vector<Track> joined;
  joined.reserve(tracks.size());
  std::vector<std::size_t> holder;  // Of the path that each label was last on.
  for (const Track* track : tracks) {
    holder.push_back(joined.size());
    joined.push_back(*track);
    joined.back().marks.clear();
    joined.back().angles.clear();
  }
  std::map<const Piece*, std::size_t> owners;
  for (const Piece& first : pieces) {
    const bool isStray = (first.marks.size() == 1 && first.next == nullptr) ||
                         std::ranges::all_of(first.marks, [](const TrackPoint& mark) {
                           return mark.position == Vec2{};
                         });
    if (first.isLinkedTo)
      holder[first.track] = owners.contains(&first) ? owners[&first] : holder[first.track];
    Track& owner = joined[holder[first.track]];
    if (first.isLinkedTo || (isStray && first.marks.size() < tracks[first.track]->marks.size()) ||
        (!owner.marks.empty() && owner.marks.back().time >= first.marks.front().time))
      continue;
    for (const Piece* piece = &first; piece != nullptr; piece = piece->next) {
      owners[piece] = holder[first.track];
      append(owner.marks, piece->marks);
      const std::vector<AnglePoint>& angles = tracks[piece->track]->angles;
      owner.angles.insert(
          owner.angles.end(),
          std::ranges::lower_bound(angles, piece->marks.front().time, {}, &AnglePoint::time),
          std::ranges::upper_bound(angles, piece->marks.back().time, {}, &AnglePoint::time));
    }
  }
  return joined;
}

/// Returns the first time at which anything was changed.
std::optional<double> relinkRun(const std::vector<Track*>& tracks) {
  std::vector<double> roughness;
  std::vector<std::vector<TrackPoint>> asRead;
  for (const Track* track : tracks) {
    append(roughness, roughnessOf(asRead.emplace_back(track->marks)));
  }
  const double noise = quantileOf(roughness, 0.5);
  double reach = dropMerged(tracks, noise);
  // In a video, stray things may come far closer to each other than two balls can.
  for (const Track* track : tracks) reach = greater(reach, track->radius.value_or(0));
  const double jump = greater(jumpFraction * reach, 2 * tuning::clearSigmas * noise);
  if (jump == infinity) return std::nullopt;
  std::vector<Piece> pieces = piecesOf(tracks, jump);
  linkPieces(pieces, jump);
  std::vector<Track> joined = joinedTracks(tracks, pieces);
  double first = infinity;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const auto differs =
        std::mismatch(
            asRead[i].begin(), asRead[i].end(), joined[i].marks.begin(), joined[i].marks.end(),
            [](const TrackPoint& a, const TrackPoint& b) { return a.position == b.position; })
            .first;
    if (differs != asRead[i].end()) first = lesser(first, differs->time);
  }
  for (std::size_t i = 0; i < tracks.size() && first < infinity; ++i)
    *tracks[i] = std::move(joined[i]);
  return first < infinity ? std::optional(first) : std::nullopt;
}

}  // namespace

void relink(Recording& recording) {
  std::map<std::size_t, std::vector<Track*>> runs;
  for (Track& track : recording.tracks) runs[track.run].push_back(&track);
  std::optional<double> first;
  for (const auto& [run, tracks] : runs) {
    const std::optional<double> time = relinkRun(tracks);
    if (!first) first = time;
  }
  if (!first) return;
  std::erase_if(recording.tracks, [](const Track& track) { return track.marks.empty(); });
  recording.warnings.push_back(
      tr("marks from {time} s on jump, merge or change their labels, so they were given to the "
         "balls by their motion",
         rough(*first, 4)));
}

}  // namespace locus
