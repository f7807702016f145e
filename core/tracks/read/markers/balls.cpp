#include "core/tracks/read/markers/balls.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/cells.hpp"
#include "core/tracks/read/markers/centre.hpp"
#include "core/tracks/read/markers/groups.hpp"
#include "core/tracks/read/question.hpp"

namespace locus {
namespace {

constexpr std::size_t namesListed = 12;
constexpr std::size_t pairsOffered = 6;
/// A marker within this share of the body's size of the centre stands in for it in the frames that
/// show no other marker.
constexpr double nearCentre = 0.02;

std::string namesOf(const MarkerGroup& group) {
  std::string names;
  for (std::size_t i = 0; i < std::min(group.size(), namesListed); ++i)
    names += (i > 0 ? ", " : "") + group[i]->name;
  return group.size() > namesListed ? names + ", ..." : names;
}

std::vector<AnglePoint> anglesOf(const RigidBody& body) {
  std::vector<AnglePoint> angles;
  angles.reserve(body.poses.size());
  for (const Pose& pose : body.poses) angles.push_back({pose.time, pose.angle});
  return angles;
}

/// Runs of one marker each are the balls of one run. The rest are numbered from 0 as they come.
void numberRuns(std::vector<Track>& markers, bool areBalls) {
  std::map<std::size_t, std::size_t> sizes;
  for (const Track& marker : markers) ++sizes[marker.run];
  std::map<std::size_t, std::size_t> numbers;
  for (Track& marker : markers) {
    const std::size_t key = sizes[marker.run] == 1 && !areBalls ? 0 : marker.run + 1;
    marker.run = numbers.try_emplace(key, numbers.size()).first->second;
  }
}

/// A marker with no name gets its number in its run. Names that several runs use get the run's.
void nameUniquely(std::vector<Track>& markers) {
  constexpr std::size_t longestName = 100;
  std::map<std::size_t, std::size_t> counts;
  std::map<std::string, std::set<std::size_t>> runsWith;
  for (Track& marker : markers) {
    std::erase_if(marker.name, [](char letter) { return letter == ',' || letter == '"'; });
    marker.name = printable(trimmed(marker.name).substr(0, longestName));
    const std::size_t number = ++counts[marker.run];
    if (marker.name.empty()) marker.name = std::to_string(number);
    runsWith[lowerCase(marker.name)].insert(marker.run);
  }
  std::set<std::string> taken;
  for (Track& marker : markers) {
    if (runsWith[lowerCase(marker.name)].size() > 1)
      marker.name += fmt::format(" of run {}", marker.run + 1);
    const std::string stem = marker.name;
    for (int copy = 2; !taken.insert(lowerCase(marker.name)).second; ++copy)
      marker.name = fmt::format("{} {}", stem, copy);
  }
}

Track centreTrack(const MarkerGroup& group, const Track* partner, Findings& doubts) {
  const RigidBody body = fitRigidBody(group);
  std::optional<Vec2> centre = centreFromMotion(body, partner);
  if (!centre) centre = centreFromShape(body);
  if (!centre) {
    doubts.push_back({Cause::UnknownCentre,
                      tr("the puck with the markers {names} turns too little to show its centre, "
                         "so the first was taken; name the centres with --pucks if that is wrong",
                         namesOf(group))});
    centre = body.shape.front();
  }
  Track track{tr("the centre of the markers {names}", namesOf(group)),
              {},
              anglesOf(body),
              {},
              group[0]->run};
  for (const Track* marker : group) {
    track.name += (track.name.empty() ? "" : "+") + marker->name;
    track.mass = std::max(track.mass, marker->mass);
  }
  for (const Pose& pose : body.poses)
    track.marks.push_back({pose.time, pose.origin + turnedBy(*centre, pose.angle)});
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (length(body.shape[i] - *centre) > nearCentre * body.size) continue;
    track.name = group[i]->name;
    track.mass = group[i]->mass;
    std::vector<TrackPoint> alone = group[i]->marks;
    std::erase_if(alone, [&](const TrackPoint& mark) { return positionAt(track, mark.time); });
    append(track.marks, alone);
    std::ranges::sort(track.marks, {}, &TrackPoint::time);
  }
  return track;
}

/// Markers that are balls by themselves are moved out of `markers`.
std::vector<Track> ballsFromMotion(std::vector<Track>& markers, Warnings& warnings,
                                   Findings& doubts) {
  std::map<std::size_t, MarkerGroup> runs;
  for (const Track& marker : markers) runs[marker.run].push_back(&marker);
  std::vector<Track> balls;
  for (const auto& [run, group] : runs) {
    const std::vector<MarkerGroup> bodies = bodiesAmong(group, warnings);
    const std::size_t first = balls.size();
    for (const MarkerGroup& body : bodies)
      balls.push_back(body.size() > 1 ? centreTrack(body, nearestTo(body, bodies), doubts)
                                      : Track());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies[i].size() == 1)
        balls[first + i] =
            std::move(markers[static_cast<std::size_t>(bodies[i][0] - markers.data())]);
    }
  }
  return balls;
}

[[noreturn]] void askPucks(const Recording& file, const std::string& doubt) {
  std::vector<Answer> answers;
  const std::vector<Track>& balls = file.tracks;
  for (auto a = balls.begin(); a != balls.end(); ++a) {
    for (auto b = a + 1; b != balls.end() && answers.size() < pairsOffered; ++b) {
      if (a->run == b->run)
        answers.push_back({tr("{first} and {second}", a->name, b->name), a->name + "," + b->name});
    }
  }
  const Cells names(file.names.begin(), file.names.end());
  ask(tr("{doubt}; expected two of {names} in one run, or their numbers from 1", doubt,
         alternatives(names)),
      "pucks", answers, file.head);
}

/// A marker that the user names is the centre, and the others on its puck give only the angle.
Track ballAsTold(const Track& centre, const Track& other, const std::vector<Track>& markers) {
  MarkerGroup group{&centre};
  for (const Track& marker : markers) {
    if (group.size() < limits::movingMarkers && &marker != &centre && &marker != &other &&
        marker.run == centre.run && areOnOneBody(centre, marker)) {
      group.push_back(&marker);
    }
  }
  Track track = centre;
  if (group.size() > 1 && track.angles.empty()) track.angles = anglesOf(fitRigidBody(group));
  return track;
}

std::vector<Track> pucksAsTold(const Recording& file, const std::vector<Track>& markers,
                               bool areBalls, const std::string& name, const std::string& told) {
  Cells names;
  split(told, Separator::Comma, names);
  // Masses and radii follow the file's order, whichever way round the names are given.
  std::set<std::size_t> chosen;
  for (const std::string_view one : names) {
    std::size_t found = file.names.size();
    for (std::size_t i = 0; i < file.names.size(); ++i) {
      if (lowerCase(file.names[i]) == lowerCase(one) ||
          (found == file.names.size() && one == std::to_string(i + 1)))
        found = i;
    }
    if (found == file.names.size())
      askPucks(file, fmt::format("{}: {}", name, tr("no track is named {name}", inQuotes(one))));
    chosen.insert(found);
  }
  MarkerGroup pair;
  for (const std::size_t i : chosen)
    pair.push_back(i < markers.size()
                       ? &markers[i]
                       : &*std::ranges::find(file.tracks, file.names[i], &Track::name));
  if (names.size() != 2 || pair.size() != 2 || pair[0]->run != pair[1]->run ||
      pair[0]->marks.empty() || pair[1]->marks.empty())
    askPucks(file, fmt::format("{}: {}", name,
                               tr("{value} is not a pair that can meet", inQuotes(told))));
  if (areBalls) return {*pair[0], *pair[1]};
  return {ballAsTold(*pair[0], *pair[1], markers), ballAsTold(*pair[1], *pair[0], markers)};
}

}  // namespace

Recording ballsIn(Recording markers, bool areBalls, const std::string& name,
                  const ReadingHints& hints) {
  Recording file = std::move(markers);
  numberRuns(file.tracks, areBalls);
  nameUniquely(file.tracks);
  for (const Track& marker : file.tracks) file.names.push_back(marker.name);
  const bool isTold = hints.pucks && file.tracks.size() > 1;
  const std::vector<Track> asRead = isTold ? file.tracks : std::vector<Track>();
  Warnings leftOut;
  std::erase_if(file.tracks, [](const Track& marker) { return marker.marks.empty(); });
  // Two balls that the user has pointed at are not in doubt.
  if (!areBalls && (!hints.columns || file.tracks.size() > 2))
    file.tracks = ballsFromMotion(file.tracks, leftOut, file.doubts);
  for (const Track& ball : file.tracks) {
    if (!contains(file.names, ball.name)) file.names.push_back(ball.name);
  }
  if (isTold) {
    file.tracks = pucksAsTold(file, asRead, areBalls, name, hints.pucks.value_or(""));
    file.doubts.clear();
  } else {
    append(file.warnings, leftOut);
  }
  std::map<std::size_t, MarkerGroup> runs;
  for (const Track& ball : file.tracks) runs[ball.run].push_back(&ball);
  for (const auto& [run, balls] : runs) {
    if (const std::size_t count = movingAmong(balls).size(); count > limits::movingMarkers)
      askPucks(file, name + ": " +
                         tr("its {count} moving tracks pass the limit of {most}", count,
                            limits::movingMarkers));
  }
  return file;
}

}  // namespace locus
