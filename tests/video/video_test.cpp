// The tracker, stage by stage and from end to end. All of these films are simulated.

#include <nlohmann/json.hpp>

#include "core/output/animation.hpp"
#include "core/picture/simulated_video.hpp"
#include "core/video/appearance.hpp"
#include "core/video/sheet.hpp"
#include "core/video/tilt.hpp"
#include "core/video/video_tracks.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

/// For equal, smooth coins of reach 0.025, from the impulse along their line of centres.
double theoryFor(const Filming& filming) {
  const double cut = std::asin(filming.offset / 0.025);
  return std::atan(2 * std::tan(cut) / (1 - filming.restitution)) / oneDegree;
}

/// `edit` may change each frame, or with false leave it out.
Recording tracked(const Filming& filming, const Reading& reading = {},
                  const std::function<bool(std::size_t, Image&)>& edit = {}) {
  const SimulatedFilm film(filming);
  Videos videos([&](const std::shared_ptr<VideoJob>& job) {
    job->begin(boundsOf(film.frame(0)).max, filming.seconds);
    for (std::size_t i = 0; i < film.frameCount(); ++i) {
      Image frame = film.frame(i);
      if (!edit || edit(i, frame)) job->add(film.timeOf(i), std::move(frame));
    }
    job->end();
  });
  return recordingOf(videos.footage("film.mp4", reading.follow), reading);
}

void expectRight(const Filming& filming, const Recording& recording) {
  ASSERT_EQ(recording.tracks.size(), 2);
  const Collision hit = findHits(recording).at(0);
  EXPECT_NEAR(hit.separation().degrees(), theoryFor(filming), 1);
  EXPECT_NEAR(hit.restitution(), filming.restitution, 0.05);
}

TEST(Video, FindsABlurredDiscToAFractionOfAPixel) {
  Image table(160, 120);
  forPixels(table, boundsOf(table),
            [&](int x, int y, Vec2 /*place*/) { setPixel(table, x, y, {120, 80, 50}); });
  BallLooks looks{14};
  looks.rings.fill({60, 160, 200});
  for (const auto& [blur, gleam] : {std::pair{0, 0}, {10, 0}, {25, 0}, {0, 3}, {25, 3}}) {
    const Vec2 centre{71.3, 58.6};
    Image frame = table;
    forPixels(frame, boundsOf(frame), [&](int x, int y, Vec2 place) {
      double cover = 0;
      for (int moment = -10; moment <= 10; ++moment)
        cover += std::clamp(14.5 - length(place - centre - Vec2{0.8, 0.6} * (blur * moment / 20.0)),
                            0.0, 1.0) /
                 21;
      // In levels for each pixel across the streak. It was not there when the disc was first seen.
      const auto brighter = static_cast<float>(gleam * cross({0.8, 0.6}, place - centre));
      setPixel(frame, x, y,
               mixed(pixelAt(frame, x, y), Rgb{60, 160, 200} + Rgb{1, 1, 1} * brighter, cover));
    });
    const AlignedFrame aligned{&frame};
    const Match found =
        refine({looks, centre + Vec2{2, -1.5}, Vec2{0.8, 0.6} * blur}, {&aligned, &table});
    EXPECT_LT(length(found.centre - centre), 0.15) << blur << " " << gleam;
  }
}

TEST(Video, ABallThatHasComeToRestIsNotTakenForTheTable) {
  const SimulatedFilm film({.width = 480});
  const Image before = film.frame(0);
  const Image after = film.frame(film.frameCount() - 1);
  const Background first(std::array{AlignedFrame{&before}, AlignedFrame{&after}});
  const Background second(std::array{AlignedFrame{&after}}, AlignedFrame{&first.whole()});
  const Vec2 resting = film.ends()[3] * 480;
  EXPECT_LT((colourAt(second.whole(), resting) - colourAt(before, resting)).size(), 8);
}

TEST(Video, TheCornersOfAClothAreFoundBeyondItsPockets) {
  const std::array<Vec2, 4> corners{{{150, 40}, {330, 40}, {420, 240}, {60, 240}}};
  const Homography toTable = Homography::between(corners, {{{0, 0}, {1, 0}, {1, 2}, {0, 2}}});
  Image image(480, 270);
  forPixels(image, boundsOf(image), [&](int x, int y, Vec2 place) {
    const Vec2 at = toTable(place);
    const bool isPocket = length(at - Vec2{std::round(at.x), std::round(at.y)}) < 0.08;
    setPixel(image, x, y,
             Rect{{}, {1, 2}}.contains(at) && !isPocket ? Rgb{30, 140, 90} : Rgb{60, 30, 20});
  });
  const std::array<Vec2, 4> found = findSheet(image, {240, 140}).value();
  for (const Vec2 corner : corners)
    EXPECT_LT(std::ranges::min(transformed(found, [&](Vec2 one) { return length(one - corner); })),
              2);
}

TEST(Video, BallsThatLookAlikeDoNotPassThroughEachOther) {
  // Head-on, at two diameters a frame. The striker all but stops.
  const Filming filming{
      .offset = 0, .speed = 1.5, .restitution = 1, .fps = 30, .width = 480, .alike = true};
  const Collision hit = findHits(tracked(filming, {.reach = 0.025})).at(0);
  EXPECT_NEAR(length(hit.striker.outgoing), 0, 0.05);
  EXPECT_NEAR(length(hit.target.outgoing), filming.speed, 0.1);
}

TEST(Video, ACoinOfNearlyTheTablesColourIsFollowedFromATouch) {
  const Filming filming{.fps = 30, .width = 640};
  const std::vector<Vec2> ends = SimulatedFilm(filming).ends();
  const Reading touches{
      .follow = {{0, ends[0] * 640 + Vec2{4, -3}}, {0, ends[2] * 640 + Vec2{-3, 4}}}};
  expectRight(filming, tracked(filming, touches, [](std::size_t /*number*/, Image& frame) {
                for (std::uint8_t& level : frame.bytes)
                  level = static_cast<std::uint8_t>(100 + level / 6);
                return true;
              }));
}

TEST(Video, MarksByHandTakeThePlaceOfTheTracker) {
  const Filming filming{.fps = 30, .width = 480};
  Reading byHand;
  byHand.followsBalls = false;
  const Recording found = tracked(filming, {.usesSheet = false});
  for (std::size_t ball = 1; const Track& track : found.tracks) {
    for (const auto& [time, place] : track.marks)
      byHand.movedMarks.push_back({ball, {time, {place.x, 270 - place.y}}});
    ++ball;
  }
  expectRight(filming, tracked(filming, byHand));
}

TEST(Video, MeasuresCoinsThatLookAlikeFromAHandHeldCamera) {
  const Filming filming{
      .offset = 0.011, .restitution = 0.8, .fps = 30, .width = 640, .drift = 0.004, .alike = true};
  expectRight(filming, tracked(filming));
}

TEST(Video, SeesPastATitleFlickerAndRepeatedFrames) {
  const Filming filming{.offset = 0.009, .fps = 120, .seconds = 0.9, .width = 480};
  Image last;
  expectRight(filming, tracked(filming, {}, [&](std::size_t number, Image& frame) {
                const auto gain = static_cast<float>(
                    number < 10 ? 0.1 : 1 + 0.08 * std::sin(2.0 * static_cast<double>(number)));
                last = frame = number % 2 == 1 ? last : resampled(frame, {}, {gain, gain, gain});
                return true;
              }));
}

TEST(Video, SeesPastFramesThatStandFiveTimes) {
  const Filming filming{.fps = 150, .seconds = 0.9, .width = 480};
  Image last;
  const Recording recording =
      tracked(filming, {.reach = 0.025}, [&](std::size_t number, Image& frame) {
        last = frame = number % 5 == 0 ? frame : last;
        return true;
      });
  expectRight(filming, recording);
  EXPECT_NEAR(length(findHits(recording).at(0).striker.incoming), filming.speed, 0.03);
}

TEST(Video, ASheetInViewIsUsedUnasked) {
  for (const double tilt : {0, 28}) {
    const Filming filming{.width = 640, .tilt = tilt, .sheet = true};
    const Recording flat = tracked(filming);
    EXPECT_EQ(flat.sheetSize, a4Sheet) << tilt;
    EXPECT_THAT(warningsIn(flat.doubts), IsEmpty()) << tilt;
    expectRight(filming, flat);
  }
}

TEST(Video, ATiltedCameraIsCorrectedByTheCoinsAloneOrByCorners) {
  Filming filming{.width = 640, .tilt = 28};
  expectRight(filming, tracked(filming));
  filming.sheet = true;
  const Recording slanted = tracked(filming, {.usesSheet = false});
  const std::array<Vec2, 4> corners = slanted.footage->sheet.value();
  for (std::size_t i = 0; i < 4; ++i)
    EXPECT_LT(length(corners.at(i) - SimulatedFilm(filming).corners().at(i)), 4);
  const Recording flat = withoutPerspective(slanted, {corners, {0.297, 0.21}});
  expectRight(filming, flat);
  EXPECT_NEAR(length(findHits(flat).at(0).striker.incoming), filming.speed, 0.03);
}

class VideoFiles : public testing::Test {
protected:
  void film(const std::string& name, const Filming& filming) const {
    OutputFile out(shell.path() / name);
    writeMp4(out, {picturesOf(filming),
                   {filming.width, filming.width * 9 / 16},
                   {},
                   filming.fps,
                   {},
                   {1},
                   noProgress});
    out.commit();
  }
  [[nodiscard]] nlohmann::json shot(const std::string& words) const {
    return nlohmann::json::parse(shell("locus measure --format json " + words))["shots"][0];
  }

  const Filming small{.fps = 30, .width = 480};
  Workspace shell;
};

TEST_F(VideoFiles, AreMeasuredTrackedAndDrawn) {
  film("-a: b.mp4", small);
  const nlohmann::json direct = shot("./'-a: b.mp4' -o strobe.svg");
  EXPECT_NEAR(direct["separation_deg"].get<double>(), theoryFor(small), 1);
  shell(
      "grep -q image/png strobe.svg; mv ./-a*.mp4 a.mp4; locus track a.mp4 -o tracks.csv; locus "
      "measure a.mp4 --size 320x240 -o a.gif");
  EXPECT_EQ(shot("tracks.csv")["separation_deg"], direct["separation_deg"]);
  // On its side with a tag that turns it upright, and in slow motion.
  shell(
      "ffmpeg -v error -i a.mp4 -vf transpose=1,setpts=4*PTS -r 7.5 b.mp4; ffmpeg -v error -i "
      "b.mp4 -c copy -metadata:s:v rotate=90 c.mov");
  const nlohmann::json turned = shot("c.mov --fps 30 --radius 0.0125");
  EXPECT_NEAR(std::hypot(turned["striker_vx_before"].get<double>(),
                         turned["striker_vy_before"].get<double>()),
              small.speed, 0.05);
}

TEST_F(VideoFiles, OfSeveralFlicksMakeASweep) {
  film("a.mp4", small);
  shell("ffmpeg -v error -stream_loop 3 -i a.mp4 -c copy b.mp4");
  const auto shots = nlohmann::json::parse(shell(
      "locus measure b.mp4 --figure sweep --size 320x240 -o a.gif --format json; test -s a.gif"))
      ["shots"];
  ASSERT_EQ(shots.size(), 4);
  for (const nlohmann::json& one : shots)
    EXPECT_NEAR(one["separation_deg"].get<double>(), theoryFor(small), 1);
}

TEST_F(VideoFiles, GiveOneResultHoweverTheyAreStored) {
  film("a.mp4", {.width = 512});
  const nlohmann::json plain = shot("a.mp4");
  for (const char* making :
       {"-vf scale=384:288,setsar=4/3 b.mp4", "-vf scale=640:288,setsar=4/5 b.mp4",
        "-vf tinterlace=interleave_top,setfield=tff -flags +ilme+ildct -crf 12 b.mp4",
        "-vf lutyuv=y=16+val*0.55 -pix_fmt yuv420p10le -color_trc smpte2084 b.mp4",
        "-f lavfi -i color=s=512x288:d=1 -map 1 -map 0 -disposition:0 0 -disposition:1 default "
        "b.mp4",
        "-itsoffset -0.5 -f lavfi -i sine=d=2 -c:v copy -avoid_negative_ts make_zero b.mp4",
        "-c copy -movflags faststart c.mp4; head -c -300 c.mp4 >b.mp4"}) {
    shell(fmt::format("ffmpeg -y -v error -i a.mp4 {}", making));
    const nlohmann::json other = shot("b.mp4 -o strobe.svg");
    EXPECT_NEAR(other["separation_deg"].get<double>(), theoryFor(small), 1) << making;
    EXPECT_NEAR(other["hit_time"].get<double>(), plain["hit_time"].get<double>(), 0.005) << making;
  }
}

TEST_F(VideoFiles, ThatCannotBeMeasuredSayWhy) {
  film("miss.mp4", {.offset = 0.04, .fps = 30, .width = 480});
  shell(
      "head -c 9000 miss.mp4 >cut.mp4; ffmpeg -v error -f lavfi -i sine=d=1 sound.mp4; printf "
      "'#EXTM3U\\n#EXT-X-TARGETDURATION:1\\n#EXTINF:1,\\nmiss.mp4\\n#EXT-X-ENDLIST\\n' >list.m3u8; "
      "locus track miss.mp4");
  for (const auto& [line, cause] :
       {std::pair{"locus measure miss.mp4", "come nearest"},
        {"locus measure cut.mp4", "cut short"},
        {"locus measure sound.mp4", "only sound"},
        {"locus measure list.m3u8", "playlist"},
        {"locus measure miss.mp4 --follow 0,5,5", "nothing round"},
        {"PATH= $(which locus) measure miss.mp4", "apt install ffmpeg"}}) {
    const auto result = shell.run(line);
    EXPECT_EQ(result.status, 2) << line;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST_F(VideoFiles, AreCorrectedByPointingAndThatCanBeUndone) {
  film("a.mp4", small);
  DesktopHost host(shell.path());
  Viewer viewer = viewerOf("", host);
  viewer.openFiles({shell.path() / "a.mp4"});
  viewer.set("video-time", "0");
  const auto placeOf = [&](Vec2 pixel) {
    return viewer.composeMain(makeAppearance(viewer.lab().settings()))
        .viewport.value()
        .toPixel(Viewport::flip(pixel));
  };
  viewer.set("point", "");
  for (const Vec2 pixel : {Vec2{64, 120}, {240, 135}}) {
    viewer.press(placeOf(pixel));
    viewer.release();
  }
  const std::string pointed = viewer.lab().command().value();
  EXPECT_THAT(pointed, HasSubstr("--follow"));
  viewer.press(placeOf({240, 135}));
  viewer.drag(placeOf({250, 150}));
  viewer.release();
  EXPECT_THAT(viewer.lab().command().value(), HasSubstr("--move-mark 2,0.0000,250.0,150.0"));
  shell(viewer.commandToCopy().value());
  viewer.act(Action::Undo);
  EXPECT_EQ(viewer.lab().command(), pointed);
}

TEST_F(VideoFiles, ThatWereReallyFilmedAgreeWithTheirOwnersMarks) {
  const std::filesystem::path folder = LOCUS_SOURCE_DIR "/../shared/lab-data/videos";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "the published videos are not here";
  EXPECT_NEAR(shot(folder / "carrom-oblique.mp4")["separation_deg"].get<double>(), 82, 2);
  EXPECT_NEAR(shot(folder / "hover-bounce.avi")["separation_deg"].get<double>(), 141,
              std::hypot(3, 2.5));  // Her marks are good to 3, and a straight fit to 2.5.
  EXPECT_EQ(shot(folder / "carrom-head-on.mp4")["outcome"], "head-on");
  EXPECT_EQ(shot(folder / "hover-stick.avi")["outcome"], "stuck");
}

}  // namespace
}  // namespace locus::test
