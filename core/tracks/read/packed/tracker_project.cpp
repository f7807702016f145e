#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/math/angle.hpp"
#include "core/tracks/read/headings.hpp"
#include "core/tracks/read/packed/packed_files.hpp"
#include "core/tracks/read/packed/xml.hpp"
#include "core/tracks/read/question.hpp"

namespace locus {
namespace {

const XmlNode& propertyOf(const XmlNode& object, const char* name) {
  for (const auto& [tag, child] : object) {
    if (tag == "property" && attributeOf(child, "name") == name) return child;
  }
  return childNamed(object, name);
}

const XmlNode& objectOf(const XmlNode& object, const char* name) {
  return childNamed(propertyOf(object, name), "object");
}

bool isOfClass(const XmlNode& object, std::string_view ending) {
  return attributeOf(object, "class").ends_with(ending);
}

/// Tracker's axes in one frame. Pixels are counted rightwards and downwards.
struct Axes {
  Vec2 origin;
  double angle = 0;
  Vec2 pixelsPerUnit{1, 1};

  [[nodiscard]] Vec2 place(Vec2 pixel) const {
    const Vec2 upright{(pixel.x - origin.x) / pixelsPerUnit.x,
                       (origin.y - pixel.y) / pixelsPerUnit.y};
    return upright * std::cos(angle) - perpendicular(upright) * std::sin(angle);
  }
};

/// The frames of the video that the project uses, and their times.
struct Clip {
  double firstFrame = 0;
  double stepSize = 1;
  double steps = infinity;
  double startTime = 0;
  double frameTime = 0;

  [[nodiscard]] bool holds(double frame) const {
    const double step = (frame - firstFrame) / stepSize;
    return step >= 0 && step < steps && step == std::floor(step);
  }
};

class ProjectReader {
public:
  ProjectReader(const XmlNode& document, std::string name)
      : panel_(childNamed(document, "object")), name_(std::move(name)) {}

  Recording read(const ReadingHints& hints) {
    if (!isOfClass(panel_, ".TrackerPanel"))
      failAt(name_, "this XML is not a Tracker project; export the table as CSV, TSV or .xlsx");
    readClip(hints);
    readAxes();
    Recording recording;
    recording.clock = tr("the frame at {rate} frames a second", rough(1 / clip_.frameTime, 5));
    const bool calibrated = axes_.begin()->second.pixelsPerUnit.x != 1;
    const std::string unit(calibrated ? textIn(propertyOf(panel_, "length_unit")) : "px");
    recording.lengthUnit = printable(unit.substr(0, 20));
    recording.metresPerUnit = Heading("x (" + unit + ")").scale().value_or(0);
    for (const auto& [tag, item] : propertyOf(panel_, "tracks")) {
      const XmlNode& track = childNamed(item, "object");
      if (!isOfClass(track, ".PointMass")) continue;
      Track marker = markerOf(track);
      if (!marker.marks.empty()) recording.tracks.push_back(std::move(marker));
      if (recording.tracks.size() > limits::markers)
        failAt(name_, "this passes the limit of {} point masses", limits::markers);
    }
    if (recording.tracks.empty())
      failAt(name_, "this project has no marked point mass; mark each puck as one in Tracker");
    // Tracker gives each point mass 1 kg until the user enters another.
    if (std::ranges::all_of(recording.tracks, [](const Track& one) { return one.mass == 1.0; })) {
      for (Track& track : recording.tracks) track.mass.reset();
    } else {
      const std::string massUnit = textIn(propertyOf(panel_, "mass_unit"));
      recording.massUnit = massUnit.empty() ? "kg" : printable(massUnit.substr(0, 20));
    }
    return recording;
  }

private:
  [[nodiscard]] double number(const XmlNode& object, const char* key,
                              std::optional<double> otherwise = {}) const {
    const XmlNode& property = propertyOf(object, key);
    if (property.empty() && otherwise) return *otherwise;
    const std::optional<double> value = parseNumber(trimmed(textIn(property)));
    if (value && std::abs(*value) <= limits::largest) return *value;
    failAt(name_, "the {} of a {} is {}, where a number is expected", key,
           inQuotes(attributeOf(object, "class")), inQuotes(textIn(property)));
  }

  /// The entries of an object's `framedata`, which are named "[0]", "[1]" and so on.
  [[nodiscard]] std::map<double, const XmlNode*> framesOf(const XmlNode& object) const {
    std::map<double, const XmlNode*> frames;
    for (const auto& [tag, entry] : propertyOf(object, "framedata")) {
      if (tag != "property") continue;
      const std::string_view index = attributeOf(entry, "name");
      const auto frame =
          index.size() > 2 ? parseNumber(index.substr(1, index.size() - 2)) : std::nullopt;
      if (!frame || !std::isfinite(*frame) || *frame < 0 || *frame > limits::rows)
        failAt(name_, "{} is no frame number", inQuotes(index));
      if (const XmlNode& data = childNamed(entry, "object"); !data.empty()) frames[*frame] = &data;
    }
    return frames;
  }

  void readClip(const ReadingHints& hints) {
    constexpr double millisecond = 1e-3;
    const XmlNode& clip = objectOf(panel_, "videoclip");
    const double frameTime = number(objectOf(panel_, "clipcontrol"), "delta_t", 0) * millisecond;
    clip_ = {number(clip, "startframe", 0), number(clip, "stepsize", 1),
             number(clip, "stepcount", infinity), number(clip, "starttime", 0) * millisecond,
             hints.fps ? 1 / *hints.fps : frameTime};
    if (!(clip_.frameTime >= limits::smallest))
      askFrameRate(name_ + ": " + tr("the project gives no time between frames"));
  }

  void readAxes() {
    for (const auto& [frame, data] : framesOf(objectOf(panel_, "coords"))) {
      const Vec2 scale{number(*data, "xscale"), number(*data, "yscale")};
      if (std::min(std::abs(scale.x), std::abs(scale.y)) < limits::smallest)
        failAt(name_, "the scale in frame {} is zero; calibrate the video again", frame);
      axes_[frame] = {{number(*data, "xorigin"), number(*data, "yorigin")},
                      Angle::fromDegrees(number(*data, "angle", 0)).radians(),
                      scale};
    }
    axes_.try_emplace(0);
  }

  [[nodiscard]] Track markerOf(const XmlNode& mass) const {
    const std::string name(textIn(propertyOf(mass, "name")));
    Track marker{.columns = tr("the point mass {name}", inQuotes(name)), .name = name};
    if (const double value = number(mass, "mass", 1); value > 0) marker.mass = value;
    for (const auto& [frame, data] : framesOf(mass)) {
      if (!clip_.holds(frame)) continue;
      // Axes that move are saved only for the frames in which they change.
      const Axes& axes = std::prev(axes_.upper_bound(frame))->second;
      const TrackPoint mark{clip_.startTime + (frame - clip_.firstFrame) * clip_.frameTime,
                            axes.place({number(*data, "x"), number(*data, "y")})};
      std::vector<TrackPoint>& marks = marker.marks;
      if (!(length(mark.position) <= limits::largest) ||
          (!marks.empty() && mark.time <= marks.back().time)) {
        failAt(name_, "the time or place of {} in frame {} is out of range", inQuotes(name), frame);
      }
      marks.push_back(mark);
    }
    return marker;
  }

  const XmlNode& panel_;
  std::string name_;
  Clip clip_;
  std::map<double, Axes> axes_;
};

}  // namespace

Recording readTrackerProject(std::string_view xml, const std::string& name,
                             const ReadingHints& hints) {
  return ProjectReader(parseXml(xml, name), name).read(hints);
}

}  // namespace locus
