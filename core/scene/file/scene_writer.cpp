#include "core/scene/file/scene_writer.hpp"

#include "core/scene/settings/setting_text.hpp"

// Written by hand because toml++ prints 0.1 as 0.10000000000000001, and these files are for
// editing.

namespace locus {
namespace {

std::string toml(double number) {
  return exact(number);
}

std::string toml(Vec2 vector) {
  return fmt::format("[{}, {}]", exact(vector.x), exact(vector.y));
}

std::string toml(Range range) {
  return toml(Vec2{range.least, range.most});
}

std::string toml(const Rect& rect) {
  return fmt::format("{{ min = {}, max = {} }}", toml(rect.min), toml(rect.max));
}

std::string toml(Color color) {
  return fmt::format("\"#{:06x}\"", color.rgb());
}

std::string toml(const std::string& text) {
  return tomlText(text);
}

template <class T>
std::string line(std::string_view key, const T& value) {
  return fmt::format("{} = {}\n", key, toml(value));
}

template <class T>
std::string line(std::string_view key, const std::optional<T>& value) {
  return value ? line(key, *value) : "";
}

std::string lines(const OwnProperties& own) {
  return line("inertia", own.inertia) + line("restitution", own.restitution) +
         line("friction", own.friction) + line("roll", own.roll);
}

std::string tomlTable(const Ball& ball) {
  const bool moves = ball.start.velocity != Vec2{};
  return "\n[[ball]]\n" + (ball.own->name.empty() ? "" : line("name", ball.own->name)) +
         line("position", ball.start.position) +
         (moves ? line("velocity", ball.start.velocity) : "") + line("radius", ball.radius) +
         line("mass", ball.mass) + line("color", ball.color) + line("style", ball.style) +
         (ball.start.spin != 0 ? line("spin", ball.start.spin) : "") + lines(*ball.own) +
         (ball.fixed ? "fixed = true\n" : "");
}

std::string tomlTable(const Crowd& crowd) {
  return fmt::format("\n[[crowd]]\ncount = {}\nseed = {}\n", crowd.count, crowd.seed) +
         line("radius", crowd.radius) + line("mass", crowd.mass) +
         line("velocity", crowd.velocity) + line("region", crowd.region) +
         line("pitch", crowd.pitch) + line("color", crowd.color) +
         (crowd.spin.least != 0 || crowd.spin.most != 0 ? line("spin", crowd.spin) : "") +
         lines(*crowd.own) + (crowd.fixed ? "fixed = true\n" : "") +
         (crowd.overlap ? "overlap = true\n" : "");
}

}  // namespace

std::string tomlText(std::string_view text) {
  const bool hasLines = text.find('\n') != std::string_view::npos;
  std::string quoted = hasLines ? "\"\"\"\n" : "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (const auto code = static_cast<unsigned char>(letter);
        (code < ' ' && letter != '\n' && letter != '\t') || code == 0x7F) {
      quoted += fmt::format("\\u{:04x}", code);
    } else {
      quoted += letter;
    }
  }
  return quoted + (hasLines ? R"(""")" : "\"");
}

std::string settingLines(const Settings& settings, bool (*isWanted)(const SettingSpec&)) {
  std::string text;
  for (const SettingSpec& spec : settingTable()) {
    const std::optional<std::string> value = givenText(settings, spec);
    if (!value || !isWanted(spec)) continue;
    text += isQuoted(spec, *value) ? line(spec.key(), *value)
                                   : fmt::format("{} = {}\n", spec.key(), *value);
  }
  return text;
}

std::string writeScene(const Scene& scene) {
  std::string text = fmt::format("format = {}\n", sceneFormat) +
                     settingLines(scene.settings, [](const SettingSpec& spec) {
                       return spec.topic != Topic::Machine;
                     });
  if (scene.gravity != Vec2{}) text += line("gravity", scene.gravity);
  text += line("box", scene.walls.box);
  for (const Member& member : scene.members) {
    text += std::visit([](const auto& content) { return tomlTable(content); }, member.content);
  }
  for (const Segment& wall : scene.walls.segments)
    text += "\n[[wall]]\n" + line("from", wall.from) + line("to", wall.to) +
            line("restitution", wall.restitution) + line("friction", wall.friction);
  for (const Pocket& pocket : scene.pockets)
    text += "\n[[pocket]]\n" + line("position", pocket.position) + line("radius", pocket.radius);
  return text;
}

}  // namespace locus
