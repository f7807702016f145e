#pragma once

#include "app/viewer/lab.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/shot/shot.hpp"

namespace locus {

/// One shot on the table of the screen Aim, whose target rests at the origin.
struct AimedShot {
  /// `aim` is the striker's direction, from the line to the target.
  AimedShot(const Setup& balls, Angle aim);

  /// Where the striker starts, in metres.
  static constexpr Vec2 start{-0.55, 0};
  static constexpr Rect table{{-0.75, -0.5}, {0.7, 0.5}};
  /// Seconds between the samples of the paths.
  static constexpr double interval = 0.01;

  Setup setup;
  Angle direction;
  Shot result;
  std::size_t hit = 0;  ///< The first sample after the hit; past the last for a miss.
  /// The striker's and the target's, until one of them reaches the table's edge.
  std::array<std::vector<Motion>, 2> paths;
  std::optional<Angle> guess;  ///< Of the striker's direction after the hit.
};

/// A first minute: drag to aim, and let go to shoot.
class AimLab final : public Lab {
public:
  explicit AimLab(const Scene& scene);

  void store(Document& document) const override;
  void load(const Document& document) override;
  [[nodiscard]] bool isSimple() const override { return true; }
  [[nodiscard]] Subject subject() const override { return Subject::Sweep; }
  [[nodiscard]] ScreenName screen() const override { return ScreenName::Aim; }
  [[nodiscard]] std::string status() const override { return tr("aim"); }
  void writeCsv(TextSink& /*out*/) const override {}
  [[nodiscard]] std::optional<std::string> command() const override { return std::nullopt; }
  [[nodiscard]] std::string provenance() const override;

  /// Playing is shooting.
  void setPlaying(bool playing) override;
  bool advance(double seconds) override;
  void step(Direction direction) override;
  void restart() override;
  bool grab(Vec2 point, double slack) override;
  void drag(Vec2 point) override;
  void release() override;
  void cancelDrag() override {}

  // These are in aim_picture.cpp.
  [[nodiscard]] Picture picture(const Appearance& look) const override;
  [[nodiscard]] std::string prompt() const override;
  [[nodiscard]] std::string description() const override;

private:
  /// In seconds: when the explanation's triangle is closed, its squares have grown, and its corner
  /// is back.
  static constexpr std::array explanationTimes{3.5, 7.0, 14.0};

  enum class Stage : std::uint8_t { Aiming, Guessing, Flying, Done, Explaining };

  Warnings adopt(const Scene& scene) override;
  [[nodiscard]] bool offers(const SettingSpec& spec) const override;
  void addOwnControls(Controls& controls) override;
  void aimAt(Angle direction);
  void goOn();
  void finishShot();
  void drawExplanation(Canvas& canvas, const Rect& room) const;
  void drawTable(Canvas& canvas, const Rect& room) const;
  void drawGraph(Canvas& canvas, const Rect& room) const;

  Setup balls_;
  std::optional<AimedShot> shot_;   ///< Empty only while the lab is being opened.
  std::vector<AimedShot> earlier_;  ///< With the one on screen, once that is done.
  Stage stage_ = Stage::Aiming;
  double time_ = 0;
  bool guessesFirst_ = false;
  /// The direction in the picture that is along the table, which an upright picture turns.
  mutable Vec2 along_{1, 0};
};

}  // namespace locus
