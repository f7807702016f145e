#include "core/tracks/read/markers/pucks.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/cells.hpp"
#include "core/tracks/read/markers/centre.hpp"
#include "core/tracks/read/markers/groups.hpp"

namespace locus {
namespace {

constexpr std::size_t namesListed = 12;
/// A marker within this share of the body's size of the centre stands in for it in the frames that
/// show no other marker.
constexpr double nearCentre = 0.02;

std::string namesOf(const MarkerGroup& group) {
  std::string names;
  for (std::size_t i = 0; i < std::min(group.size(), namesListed); ++i)
    names += (i > 0 ? ", " : "") + printable(group[i]->name.substr(0, 60));
  return group.size() > namesListed ? names + ", ..." : names;
}

MarkerGroup allOf(const MarkerSet& recording) {
  MarkerGroup all;
  all.reserve(recording.markers.size());
  for (const MarkerTrack& marker : recording.markers) all.push_back(&marker);
  return all;
}

std::vector<AnglePoint> anglesOf(const RigidBody& body) {
  std::vector<AnglePoint> angles;
  angles.reserve(body.poses.size());
  for (const Pose& pose : body.poses) angles.push_back({pose.time, pose.angle});
  return angles;
}

const MarkerTrack& markerNamed(const MarkerSet& recording, std::string_view name) {
  const MarkerGroup all = allOf(recording);
  MarkerGroup named = all;
  std::erase_if(named,
                [&](const MarkerTrack* one) { return lowerCase(one->name) != lowerCase(name); });
  if (named.size() == 1) return *named.front();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (name == std::to_string(i + 1)) return *all[i];
  }
  fail(
      "{}: --pucks: {} does not name one marker here; expected a number from 1 to {}, or one of {}",
      recording.place, inQuotes(name), all.size(), namesOf(all));
}

/// The user's markers are the centres, and the others on their pucks give only the angle.
std::vector<Track> pucksAsTold(const MarkerSet& recording, const std::string& told) {
  Cells names;
  split(told, Separator::Comma, names);
  if (names.size() != 2) fail("--pucks: expected two names with a comma between, as in left,right");
  const MarkerGroup centres{&markerNamed(recording, names[0]), &markerNamed(recording, names[1])};
  if (centres[0] == centres[1]) fail("--pucks: {} names one marker twice", inQuotes(told));
  std::vector<Track> tracks;
  for (const MarkerTrack* centre : centres) {
    MarkerGroup group{centre};
    for (const MarkerTrack& other : recording.markers) {
      if (group.size() < limits::movingMarkers && std::ranges::count(centres, &other) == 0 &&
          areOnOneBody(*centre, other)) {
        group.push_back(&other);
      }
    }
    Track& track = tracks.emplace_back(centre->track);
    if (group.size() > 1 && track.angles.empty()) track.angles = anglesOf(fitRigidBody(group));
  }
  // Masses and radii follow the file's order, whichever way round the names are given.
  if (centres[1] < centres[0]) std::swap(tracks[0], tracks[1]);
  return tracks;
}

Track centreTrack(const MarkerGroup& group, const Track* partner, Warnings& warnings) {
  if (group.size() == 1) return group.front()->track;
  const RigidBody body = fitRigidBody(group);
  std::optional<Vec2> centre = centreFromMotion(body, partner);
  if (!centre) centre = centreFromShape(body);
  if (!centre) {
    warnings.push_back(
        fmt::format("the puck with the markers {} turns too little to show its centre, so the "
                    "first was taken; name the centres with --pucks if that is wrong",
                    namesOf(group)));
    centre = body.shape.front();
  }
  Track track{"the centre of the markers " + namesOf(group), {}, anglesOf(body)};
  for (const Pose& pose : body.poses)
    track.marks.push_back({pose.time, pose.origin + turnedBy(*centre, pose.angle)});
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (length(body.shape[i] - *centre) > nearCentre * body.size) continue;
    std::vector<TrackPoint> alone = group[i]->track.marks;
    std::erase_if(alone, [&](const TrackPoint& mark) { return positionAt(track, mark.time); });
    track.marks.insert(track.marks.end(), alone.begin(), alone.end());
    std::ranges::sort(track.marks, {}, &TrackPoint::time);
  }
  return track;
}

std::vector<Track> pucksFromMotion(const MarkerSet& recording, Warnings& warnings) {
  const std::vector<MarkerGroup> moving = movingGroups(recording);
  const std::vector<MarkerGroup> groups = collidingGroups(moving);
  const bool onePuck = groups.size() == 1 && groups[0].size() == recording.markers.size();
  if (groups.size() != 2 && !onePuck) {
    fail(
        "{}: the markers {} lie on {} moving bodies, where two pucks are expected; name the two "
        "centres with --pucks, or see --columns",
        recording.place, namesOf(allOf(recording)), groups.size());
  }
  for (const MarkerGroup& group : moving) {
    if (std::ranges::count(groups, group) > 0) continue;
    warnings.push_back(fmt::format("{} moves but is on neither puck, and was left out; see --pucks",
                                   namesOf(group)));
  }
  std::vector<Track> tracks;
  tracks.reserve(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i)
    tracks.push_back(
        centreTrack(groups[i], onePuck ? nullptr : &groups[1 - i][0]->track, warnings));
  return tracks;
}

}  // namespace

Recording pucksIn(MarkerSet recording, const ReadingHints& hints) {
  if (recording.markers.empty()) fail("{}: there are no marked positions", recording.place);
  Recording file = std::move(recording.file);
  if (hints.pucks && recording.markers.size() > 1) {
    file.tracks = pucksAsTold(recording, *hints.pucks);
  } else if (recording.markers.size() > 2) {
    file.tracks = pucksFromMotion(recording, file.warnings);
  } else {
    for (MarkerTrack& marker : recording.markers) file.tracks.push_back(std::move(marker.track));
  }
  return file;
}

}  // namespace locus
