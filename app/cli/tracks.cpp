#include "app/cli/tracks.hpp"

#include "app/desktop_host.hpp"
#include "app/terminal.hpp"

namespace locus {

std::vector<OwnSetting> ownSettingsOfRecordings() {
  return {
      {&Settings::fps,
       "frames a second, for a table that gives no times, or a video or Tracker project that was "
       "filmed at another rate than it plays"},
      {&Settings::time,
       "the frame of a video that the figure tracks shows (default: that of the hit)"},
      {&Settings::radius,
       "the striker's radius, in the file's unit; it sets a video's scale (default: the "
       "target's if given, or else none "
       "is assumed)"},
      {&Settings::targetRadius,
       "the target's radius (default: the striker's if given, or else none is assumed)"},
      {&Settings::inertia,
       "moment of inertia over mass x radius^2 (default: 0.5, or 0.4 for rolling)"},
      {&Settings::units, "LENGTH,MASS,TIME: labels for what the file does not say"},
      {&Settings::restitution, "of a rigid model, to predict each hit with"},
      {&Settings::friction, "of that model"},
      {&Settings::tangentialRestitution, "of that model"}};
}

std::vector<RecordedFile> readOperands(const Arguments& arguments, DesktopHost& host) {
  ProgressLine line("reading");
  const Progress overall = line.callback();
  double done = 0;
  host.reportTo(
      [&](double part) { overall(done + part / static_cast<double>(arguments.operands.size())); });
  std::vector<RecordedFile> files = readFiles(
      arguments.operands, makeReading(arguments.settings),
      [&](const std::string& path, const Reading& reading) {
        return host.recording(path, reading);
      },
      [&](double fraction) { overall(done = fraction); });
  host.reportTo(noProgress);
  return files;
}

void tellOf(const MeasuredFiles& work) {
  for (const std::string& error : work.errors) tell(error);
  warn(work.warnings());
}

}  // namespace locus
