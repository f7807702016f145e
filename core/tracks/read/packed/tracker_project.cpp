#include <cmath>
#include <map>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/math/angle.hpp"
#include "core/tracks/read/headings.hpp"
#include "core/tracks/read/packed/packed_files.hpp"
#include "core/tracks/read/packed/xml.hpp"

namespace locus {
namespace {

pugi::xml_node propertyOf(pugi::xml_node object, const char* name) {
  return object.find_child_by_attribute("property", "name", name);
}

pugi::xml_node objectOf(pugi::xml_node object, const char* name) {
  return propertyOf(object, name).child("object");
}

bool isOfClass(pugi::xml_node object, std::string_view ending) {
  return std::string_view(object.attribute("class").value()).ends_with(ending);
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
  ProjectReader(pugi::xml_node panel, std::string name) : panel_(panel), name_(std::move(name)) {}

  MarkerSet read(const ReadingHints& hints) {
    readClip(hints);
    readAxes();
    MarkerSet recording;
    recording.place = name_;
    recording.file.clock =
        fmt::format("the frame at {} frames a second", rough(1 / clip_.frameTime, 5));
    const bool calibrated = axes_.begin()->second.pixelsPerUnit.x != 1;
    const std::string unit = calibrated ? propertyOf(panel_, "length_unit").child_value() : "px";
    recording.file.lengthUnit = printable(unit.substr(0, 20));
    recording.file.metresPerUnit = Heading("x (" + unit + ")").scale().value_or(0);
    for (const pugi::xml_node item : propertyOf(panel_, "tracks").children()) {
      if (!isOfClass(item.child("object"), ".PointMass")) continue;
      MarkerTrack marker = markerOf(item.child("object"));
      if (!marker.track.marks.empty()) recording.markers.push_back(std::move(marker));
      if (recording.markers.size() > limits::markers)
        fail("{}: this passes the limit of {} point masses", name_, limits::markers);
    }
    if (recording.markers.empty())
      fail("{}: this project has no marked point mass; mark each puck as one in Tracker", name_);
    return recording;
  }

private:
  [[nodiscard]] double number(pugi::xml_node object, const char* key,
                              std::optional<double> otherwise = {}) const {
    const pugi::xml_node property = propertyOf(object, key);
    if (property.empty() && otherwise) return *otherwise;
    const std::optional<double> value = parseNumber(trimmed(property.child_value()));
    if (value && std::abs(*value) <= limits::largest) return *value;
    fail("{}: the {} at byte {} is {}, where a number is expected", name_, key,
         object.offset_debug(), inQuotes(property.child_value()));
  }

  /// The entries of an object's `framedata`, which are named "[0]", "[1]" and so on.
  [[nodiscard]] std::map<double, pugi::xml_node> framesOf(pugi::xml_node object) const {
    std::map<double, pugi::xml_node> frames;
    for (const pugi::xml_node entry : propertyOf(object, "framedata").children("property")) {
      const std::string_view index = entry.attribute("name").value();
      const auto frame =
          index.size() > 2 ? parseNumber(index.substr(1, index.size() - 2)) : std::nullopt;
      if (!frame || !std::isfinite(*frame) || *frame < 0 || *frame > limits::rows)
        fail("{}: {} at byte {} is no frame number", name_, inQuotes(index), entry.offset_debug());
      if (!entry.child("object").empty()) frames[*frame] = entry.child("object");
    }
    return frames;
  }

  void readClip(const ReadingHints& hints) {
    constexpr double millisecond = 1e-3;
    const pugi::xml_node clip = objectOf(panel_, "videoclip");
    const double frameTime = number(objectOf(panel_, "clipcontrol"), "delta_t", 0) * millisecond;
    clip_ = {number(clip, "startframe", 0), number(clip, "stepsize", 1),
             number(clip, "stepcount", infinity), number(clip, "starttime", 0) * millisecond,
             frameTime > 0 || !hints.fps ? frameTime : 1 / *hints.fps};
    if (!(clip_.frameTime >= limits::smallest))
      fail("{}: the project gives no time between frames; give the frames per second with --fps",
           name_);
  }

  void readAxes() {
    for (const auto& [frame, data] : framesOf(objectOf(panel_, "coords"))) {
      const Vec2 scale{number(data, "xscale"), number(data, "yscale")};
      if (std::min(std::abs(scale.x), std::abs(scale.y)) < limits::smallest)
        fail("{}: the scale in frame {} is zero; calibrate the video again", name_, frame);
      axes_[frame] = {{number(data, "xorigin"), number(data, "yorigin")},
                      Angle::fromDegrees(number(data, "angle", 0)).radians(),
                      scale};
    }
    axes_.try_emplace(0);
  }

  [[nodiscard]] MarkerTrack markerOf(pugi::xml_node mass) const {
    const std::string name = propertyOf(mass, "name").child_value();
    MarkerTrack marker{name, {"the point mass " + inQuotes(name), {}}};
    for (const auto& [frame, data] : framesOf(mass)) {
      if (!clip_.holds(frame)) continue;
      // Axes that move are saved only for the frames in which they change.
      const Axes& axes = std::prev(axes_.upper_bound(frame))->second;
      const TrackPoint mark{clip_.startTime + (frame - clip_.firstFrame) * clip_.frameTime,
                            axes.place({number(data, "x"), number(data, "y")})};
      std::vector<TrackPoint>& marks = marker.track.marks;
      if (!(length(mark.position) <= limits::largest) ||
          (!marks.empty() && mark.time <= marks.back().time)) {
        fail("{}: the time or place of {} in frame {} is out of range", name_, inQuotes(name),
             frame);
      }
      marks.push_back(mark);
    }
    return marker;
  }

  pugi::xml_node panel_;
  std::string name_;
  Clip clip_;
  std::map<double, Axes> axes_;
};

}  // namespace

MarkerSet readTrackerProject(std::string_view xml, const std::string& name,
                             const ReadingHints& hints) {
  const pugi::xml_document document = parseXml(xml, name);
  if (!isOfClass(document.child("object"), ".TrackerPanel"))
    fail("{}: this XML is not a Tracker project; export the table as CSV, TSV or .xlsx", name);
  return ProjectReader(document.child("object"), name).read(hints);
}

}  // namespace locus
