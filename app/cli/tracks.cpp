#include "app/cli/tracks.hpp"

#include "app/desktop_host.hpp"
#include "app/terminal.hpp"

namespace locus {

std::vector<OwnSetting> ownSettingsOfRecordings() {
  return {{&Settings::fps, "frames a second, for a file that gives no times"},
          {&Settings::radius,
           "the striker's radius, in the file's unit (default: the target's if given, or else none "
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

std::vector<RecordedFile> readOperands(const Arguments& arguments) {
  ProgressLine line("reading");
  static_cast<void>(
      makePucks(arguments.settings));  // A mistake in the flags is named before a long wait.
  const DesktopHost host;
  return readFiles(
      arguments.operands, makeReading(arguments.settings),
      [&](const std::string& path, const Reading& reading) {
        return host.recording(path, reading);
      },
      line.callback());
}

void tellOf(const MeasuredFiles& work) {
  for (const std::string& error : work.errors) tell(error);
  warn(work.warnings());
}

}  // namespace locus
