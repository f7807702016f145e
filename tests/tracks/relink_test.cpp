// Faults of a tracker at the hit. Each must leave the result of the clean recording.

#include "core/tracks/measured_files.hpp"
#include "tests/support/given.hpp"
#include "tests/support/synthetic.hpp"

namespace locus::test {
namespace {

using Fault = std::function<void(std::vector<Track>&, std::size_t atHit)>;

void expectMended(const Fault& fault) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const auto number = static_cast<double>(seed);
    const Synthetic shot{.fps = seed % 2 == 0 ? 60.0 : 120.0,
                         .noise = 2e-4,
                         .cut = 15 + 6 * number,
                         .restitution = 0.8,
                         .seed = seed};
    Recording recording = shot.tracks();
    fault(recording.tracks, static_cast<std::size_t>(shot.fps) + seed % 2);
    const RecordedFile file = readWith("", {}, [&] { return recording; });
    ASSERT_FALSE(file.hits.empty()) << seed;
    EXPECT_NEAR(file.hits[0].separation().degrees(), shot.separation(), 1) << seed;
    EXPECT_NEAR(file.hits[0].restitution(), 0.8, 0.04) << seed;
    EXPECT_THAT(file.recording.warnings, testing::Contains(HasSubstr("by their motion"))) << seed;
  }
}

TEST(Relinking, LeavesACleanRecordingAlone) {
  const RecordedFile file =
      readWith("", {}, [] { return Synthetic{.fps = 30, .noise = 1e-3}.tracks(); });
  EXPECT_THAT(file.recording.warnings, IsEmpty());
}

TEST(Relinking, MendsLabelsThatChangePlaces) {
  expectMended([](std::vector<Track>& tracks, std::size_t atHit) {
    for (std::size_t i = atHit; i < tracks[0].marks.size(); ++i)
      std::swap(tracks[0].marks[i], tracks[1].marks[i]);
  });
}

TEST(Relinking, MendsLabelsThatStartAnew) {
  expectMended([](std::vector<Track>& tracks, std::size_t atHit) {
    for (const std::size_t ball : {1U, 0U}) {
      const std::vector<TrackPoint>& all = tracks[ball].marks;
      tracks.push_back(
          {.marks = {all.begin() + static_cast<std::ptrdiff_t>(atHit) + 1, all.end()}});
      tracks[ball].marks.resize(atHit);
    }
  });
}

TEST(Relinking, MendsMarksThatMergeStrayOrAreLost) {
  expectMended([](std::vector<Track>& tracks, std::size_t atHit) {
    for (std::size_t i = atHit - 1; i <= atHit + 1; ++i)
      tracks[0].marks[i].position = tracks[1].marks[i].position =
          (tracks[0].marks[i].position + tracks[1].marks[i].position) / 2;
  });
  expectMended([](std::vector<Track>& tracks, std::size_t atHit) {
    tracks[0].marks[atHit].position += Vec2{-0.1, 0.07};
  });
  expectMended([](std::vector<Track>& tracks, std::size_t atHit) {
    for (Track& track : tracks) {
      for (TrackPoint& mark : track.marks) mark.position += Vec2{1, 1};
    }
    for (std::size_t i = atHit - 2; i <= atHit + 1; ++i)
      tracks[0].marks[i].position = tracks[1].marks[i + 1].position = {};
  });
}

TEST(Relinking, ABoxIsReadAtItsCentreAndEmptyColumnsArePassedOver) {
  const auto first = [](const std::string& text) {
    return readTracks(text, "", {}).tracks.at(0).marks.at(0).position;
  };
  EXPECT_EQ(first("t,bbox_x,bbox_y,bbox_w,bbox_h\n0,1,2,4,6\n0.1,2,2,4,6\n0.2,3,2,4,6\n"),
            (Vec2{3, 5}));
  EXPECT_EQ(first("t,x (m),y (m),x (px),y (px)\n0,,,1,2\n0.1,,,2,2\n0.2,,,3,2\n"), (Vec2{1, 2}));
}

}  // namespace
}  // namespace locus::test
