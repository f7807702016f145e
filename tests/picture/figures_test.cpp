#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/theme.hpp"
#include "core/picture/figures/shot_loci.hpp"
#include "core/picture/figures/sweep_figures.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/picture/figures/world_figures.hpp"
#include "core/picture/picture_json.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/synthetic.hpp"

namespace locus::test {
namespace {

template <class Kind>
std::vector<Kind> shapesIn(const Picture& picture) {
  std::vector<Kind> found;
  for (const Layer& layer : picture.layers) {
    for (const Shape& shape : layer.shapes) {
      if (const auto* one = std::get_if<Kind>(&shape)) found.push_back(*one);
    }
  }
  return found;
}

std::string wordsIn(const Picture& picture) {
  std::string words;
  for (const Text& text : shapesIn<Text>(picture)) words += text.text + "\n";
  return words;
}

Picture drawn(const std::string& flags, double offset) {
  const Settings settings = given(flags);
  return drawFigure(SweepResults(sweepGiven(flags)), {offset, settings.time.value},
                    makeAppearance(settings));
}

bool hasRightAngleMark(const Picture& picture) {
  return std::ranges::any_of(shapesIn<Lines>(picture), [](const Lines& lines) {
    const Path& path = lines.paths.front();
    return lines.color == themeNamed(ThemeName::Dark).accent && path.size() == 3 &&
           abs(dot(unit(path[1] - path[0]), unit(path[2] - path[1]))) < 1e-4;
  });
}

void expectLegible(const Picture& picture) {
  const std::vector<Text> texts = shapesIn<Text>(picture);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    EXPECT_TRUE(picture.size.bounds().contains(boundsOf(texts[i]))) << texts[i].text;
    EXPECT_THAT(texts[i].text, Not(HasSubstr("…")));
    for (std::size_t j = 0; j < i; ++j) {
      EXPECT_FALSE(boundsOf(texts[i]).overlaps(boundsOf(texts[j])))
          << texts[i].text << texts[j].text;
    }
  }
}

TEST(Figures, NameTheIntegratorOnlyIfItOrItsStepWasChosen) {
  EXPECT_THAT(wordsIn(drawn("", 30)), Not(HasSubstr("step")));
  EXPECT_THAT(wordsIn(drawn("--dt 0.01", 30)), HasSubstr("step 0.01"));
  EXPECT_THAT(wordsIn(drawn("--integrator verlet", 30)), HasSubstr("verlet"));
}

TEST(Figures, ShowNucleiInNuclearUnits) {
  Settings settings = openScene("alpha").settings;
  const Units units = makeAppearance(settings).units;
  EXPECT_EQ(quantityLabel(0, units, Dimension::Length), "0 fm");
  EXPECT_EQ(quantityLabel(6.645e-27, units, Dimension::Mass), "4.002 u");
  EXPECT_EQ(quantityLabel(8.011e-13, units, Dimension::Energy), "5 MeV");
  EXPECT_EQ(quantityLabel(8.011e-16, units, Dimension::Energy), "5 keV");
  settings = openScene("heavy").settings;
  EXPECT_EQ(quantityLabel(7, makeAppearance(settings).units, Dimension::Mass), "7 kg");
}

TEST(Canvas, WrapsChineseBetweenCharactersButNotBeforeAFullStop) {
  const Canvas canvas(makeAppearance(given("")));
  EXPECT_EQ(canvas.wrapped("动量守恒。", 19, canvas.widthOf("动量守恒", 19), 9),
            (std::vector<std::string>{"动量守", "恒。"}));
}

TEST(Figures, KeepTheirLabelsWholeAndApartAtAnySizeAndOffset) {
  const std::array<std::vector<std::string>, 11> required{
      {{"striker", "target", "separation"},
       {"striker", "target", "circles"},
       {"angle\n", "offset (", "rigid", "\n0°"},
       {"before", "striker after"},
       {"force\n", "energy\n", "time since"},
       {"time step\n", "median error", "order"},
       {"speed\n", "kinetic energy", "momentum along y", "after"},
       {"overlap", "time since first touch"},
       {"cross-section", "deflection", "simulated shots"},
       {"Momentum", "Energy"},
       {"In the lab", "centre of mass"}}};
  for (const char* flags : {"", "--target-mass 5 --restitution 0.8"}) {
    const SweepResults results(sweepGiven(flags));
    Appearance look = makeAppearance(given("--title Collisions"));
    for (const ImageSize size :
         {ImageSize{480, 270}, {480, 900}, {1280, 720}, {2400, 270}, {3840, 2160}}) {
      look.size = size;
      for (const Figure* figure : figuresOf({Subject::Sweep})) {
        look.figure = figure;
        for (const double offset : {-59.9, -50.0, -30.0, -0.5, 0.0, 3.0, 14.0, 44.0, 70.0}) {
          SCOPED_TRACE(fmt::format("{} {}x{} at {} {}", figure->name, size.width, size.height,
                                   offset, flags));
          const Picture picture = drawFigure(results, {offset, {}}, look);
          expectLegible(picture);
          const std::string words = wordsIn(picture);
          for (const std::string& label : required.at(static_cast<std::size_t>(
                   std::ranges::find(figures::all, figure) - figures::all.begin())))
            EXPECT_THAT(words, HasSubstr(label));
          if (figure == &figures::shot && results.shot(offset).separation()) {
            EXPECT_THAT(words, HasSubstr("line of centres"));
            EXPECT_EQ(
                std::ranges::count_if(shapesIn<Text>(picture),
                                      [](const Text& text) { return text.text.ends_with("°"); }),
                5);
          }
        }
      }
    }
  }
}

TEST(Figures, MarkARightAngleOnlyWhenItReadsAs90) {
  for (const std::string figure : {"--figure shot ", "--figure velocities "}) {
    EXPECT_TRUE(hasRightAngleMark(drawn(figure, 30)));
    EXPECT_FALSE(hasRightAngleMark(drawn(figure + "--mass 1.0001", 30)));
    EXPECT_FALSE(hasRightAngleMark(drawn(figure + "--integrator constant-force", 30)));
    EXPECT_FALSE(hasRightAngleMark(drawn(figure, 0)));
  }
}

TEST(Figures, SayHeadOnAndMiss) {
  EXPECT_THAT(wordsIn(drawn("", 30)), AllOf(HasSubstr("90.000°"), HasSubstr("−32.797°")));
  EXPECT_THAT(wordsIn(drawn("", 0)), AllOf(HasSubstr("head-on"), Not(HasSubstr("90"))));
  EXPECT_THAT(wordsIn(drawn("", 61)), AllOf(HasSubstr("miss"), Not(HasSubstr("90"))));
}

TEST(Figures, FromTheCentreOfMassEqualBallsMirrorEachOther) {
  const Picture picture = drawn("--frame centre-of-mass --zoom 0.2", 30);
  ASSERT_GT(picture.snapPoints.size(), 100);
  Vec2 sum;
  for (const Vec2 dot : picture.snapPoints) sum += dot;
  EXPECT_TRUE(near(sum, {}, 1e-9));
}

TEST(Figures, FromTheCentreOfMassGiveThatFramesOwnAngles) {
  const std::string frame = "--frame centre-of-mass --contact rigid --figure ";
  // A half-ball hit turns the relative velocity by 180 - 2 x 30 degrees.
  EXPECT_THAT(wordsIn(drawn(frame + "shot", 30)),
              AllOf(HasSubstr("180.000°"), HasSubstr("striker  120.000°"),
                    HasSubstr("target  −60.000°"), HasSubstr("In the lab they part at 90.000°")));
  EXPECT_THAT(wordsIn(drawn(frame + "velocities", 30)), HasSubstr("turned by 120.0°"));
  for (const std::string figure : {"velocities", "angles", "fan"}) {
    EXPECT_THAT(wordsIn(drawn(frame + figure, 30)), Not(HasSubstr("90.000")));
    EXPECT_FALSE(hasRightAngleMark(drawn(frame + figure, 30)));
  }
}

TEST(Figures, AShotInTimeKeepsBothBallsInViewToTheEnd) {
  for (const std::string flags : {"", "--target-mass 50", "--mass 50", "--frame centre-of-mass"}) {
    for (const double offset : {0.0, 30.0, -50.0, 70.0}) {
      const Viewport view = drawn(flags + " --time 200", offset).viewport.value();
      const locus::Setup setup = sweepGiven(flags).setup;
      const Snapshot end = seenFrom(*given(flags).frame, setup, Trajectory(setup, offset).at(200));
      for (const Vec2 centre : {end.striker.position, end.target.position}) {
        EXPECT_TRUE(view.area.contains(Rect::around(view.toPixel(centre), 30 * view.scale)))
            << flags << offset;
      }
    }
  }
}

TEST(Figures, CallAFittedCurveAFit) {
  const Measurement shot = Synthetic{.restitution = 0.8}.measured();
  EXPECT_THAT(wordsIn(measuredAnglesFigure({{&shot, 1}}, makeAppearance(given("")))),
              HasSubstr("fit: median restitution 0.80"));
}

TEST(Figures, StayWithinWhatPaintersCanDraw) {
  const Picture picture =
      drawn("--zoom 1000 --radius 1e-3 --target-radius 1e9 --time 1e30 --stiffness 1e9", 30);
  for (const Ring& ring : shapesIn<Ring>(picture))
    EXPECT_LT(ring.radius + length(ring.centre), 8e6);
  for (const Lines& lines : shapesIn<Lines>(picture)) {
    for (const Vec2 point : lines.paths.front()) EXPECT_LT(length(point), 2000);
  }
  EXPECT_THAT(wordsIn(picture), HasSubstr("head-on"));
}

TEST(Figures, AHiddenAnswerLeavesNoTraceInAnyFigure) {
  for (const Figure* figure : figuresOf({Subject::Sweep})) {
    // Restitution acts only in the hit, so it can change nothing that is still shown.
    const std::string flags =
        fmt::format("--figure {} --hide answer,caption --note 90 --restitution ", figure->name);
    const Picture picture = drawn(flags + "1", 30);
    EXPECT_EQ(PictureEncoder().encode(picture), PictureEncoder().encode(drawn(flags + "0.3", 30)))
        << flags;
    EXPECT_THAT(wordsIn(picture), AllOf(Not(HasSubstr("°")), Not(HasSubstr("90"))));
  }
}

TEST(Figures, TheScaleBarIsAsLongAsItsLabelSays) {
  const Picture picture = drawn("--units cm,g,s --contact rigid", 30);
  const std::string words = wordsIn(picture);
  const std::size_t end = words.find(" cm · a dot every 4 s");
  const std::size_t start = words.rfind('\n', end) + 1;
  const double labelled = parseNumber(words.substr(start, end - start)).value();
  EXPECT_TRUE(std::ranges::any_of(shapesIn<Lines>(picture), [&](const Lines& lines) {
    const Path& path = lines.paths.front();
    return path.size() == 6 &&
           abs(path.back().x - path.front().x - labelled * picture.viewport.value().scale) < 1e-6;
  }));
}

TEST(Figures, GiveTheTextbookNumbers) {
  EXPECT_THAT(wordsIn(drawn("--mass 4", 30)), HasSubstr("greatest deflection 14.48°"));
  // A half-ball hit leaves speeds of v sin 30 and v cos 30, and shares 12.5 J as 1 to 3.
  EXPECT_THAT(wordsIn(drawn("--contact rigid --figure bars --units m,kg,s", 30)),
              AllOf(HasSubstr("\n2.5\n4.33\n"), HasSubstr("(J)"), HasSubstr("\n9.38\n12.5\n")));
  // Head-on, a spring is pressed in by v sqrt(mu / k).
  EXPECT_THAT(
      wordsIn(drawn("--figure close-up", 0)),
      AllOf(HasSubstr("force on the striker: 3.54"), HasSubstr("force on the target: 3.54")));
  EXPECT_THAT(wordsIn(drawn("--contact rigid --guess-striker 45 --guess-target -35", 30)),
              HasSubstr("misses the striker by 15.0° · The guess misses the target by 5.0°"));
  EXPECT_THAT(wordsIn(drawn("--speed 100 --allow-unstable", 30)), HasSubstr("Unstable"));
}

TEST(Figures, JudgeAGuessByThePathThatTheBallEndsOn) {
  // A rolling half-ball hit leaves at 60 degrees, and ends at atan(5 sin 30 cos 30 / (5 sin^2 30 +
  // 2)).
  const std::string cloth = "--contact rigid --cloth 0.2 --radius 0.03 --target-radius 0.03 ";
  EXPECT_THAT(wordsIn(drawn(cloth + "--guess-striker 33.67 --guess-target -30", 0.03)),
              HasSubstr("striker by 0.0° once it rolls (26.3° as it leaves) · The guess misses the "
                        "target by 0.0°\n"));
  EXPECT_THAT(wordsIn(drawn(cloth + "--roll -1 --guess-striker 180", 0)),
              HasSubstr("striker by 0.0°"));
  EXPECT_THAT(wordsIn(drawn("--contact sticky --guess-striker 0 --guess-target 10", 30)),
              HasSubstr("striker by 0.0° · The guess misses the target by 10.0°"));
}

Picture withArrows(const Experiment& experiment, double time, const Appearance& look) {
  WorldRun run(experiment.world, experiment.dots, {});
  run.seek(time, ignoreTime);
  return drawWorld(run, look, {.arrowTime = arrowTimeFor(run)});
}

TEST(Figures, KeepEachSpeedInItsOwnLane) {
  Warnings ignored;
  const Scene scene = openScene("race");
  const Experiment race = makeExperiment(scene, ignored);
  Appearance look = makeAppearance(scene.settings);
  look.leastTextSize = 12;
  const std::array inertias{0.0, 0.4, 0.5, 1.0};
  for (const ImageSize size : {ImageSize{320, 320}, {360, 300}, {390, 420}, {1280, 720}}) {
    look.size = size;
    for (const double time : {0.2, 0.6, 1.0, 1.4, 1.7}) {
      const Picture picture = withArrows(race, time, look);
      std::size_t lane = 0;
      for (const Text& text : shapesIn<Text>(picture)) {
        if (!text.text.starts_with("speed ")) continue;
        const double speed = 9.81 * std::sin(std::atan(0.125)) * time / (1 + inertias.at(lane));
        EXPECT_NEAR(std::stod(text.text.substr(6)), speed, 0.006);
        const Vec2 at = picture.viewport.value().toScene(boundsOf(text).centre());
        const double height = at.y - (race.world.walls.segments[lane].from.y - 0.125 * at.x);
        EXPECT_TRUE(height > 0 && (lane == 0 || height < 0.22))
            << size.width << " " << time << " " << lane;
        ++lane;
      }
      EXPECT_EQ(lane, 4) << size.width << " " << time;
    }
  }
}

TEST(Figures, GiveABallAtRestNoArrow) {
  const Appearance look = makeAppearance(given(""));
  const Picture resting = withArrows(experimentOf(rigid(10) + ball({}, {2e-13, 0})), 1, look);
  EXPECT_THAT(wordsIn(resting), Not(HasSubstr("speed")));
  EXPECT_TRUE(shapesIn<Polygon>(resting).empty());
  EXPECT_THAT(wordsIn(withArrows(experimentOf(rigid(10) + ball({}, {1e-3, 0})), 1, look)),
              HasSubstr("speed 0.001"));
}

}  // namespace
}  // namespace locus::test
