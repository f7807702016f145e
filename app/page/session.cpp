#include "app/page/session.hpp"

#include <cstring>

#include "app/page/address.hpp"
#include "app/viewer/input.hpp"
#include "app/viewer/sweep_lab.hpp"
#include "core/base/choice.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/export_source.hpp"
#include "core/picture/picture_json.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

/// In CSS pixels. Smaller text cannot be read on a phone.
constexpr double leastTextSize = 12;

double numberOf(const std::string& text) {
  return numberIn(anySign, text, "page");
}

JsonValue messageJson(const Message& message) {
  constexpr std::array severities{"problem", "warning", "notice"};
  return {{"severity", std::string(severities.at(static_cast<std::size_t>(message.severity)))},
          {"text", message.text}};
}

/// The page itself belongs to the browser, so it cannot be quit, and shows its own list of keys.
bool worksInPage(Action action) {
  return action != Action::Quit && action != Action::Dismiss && action != Action::ToggleHelp &&
         action != Action::ToggleControls;
}

/// What the page says by itself, by the id of the element that says it.
JsonValue pageWords(ScreenName screen) {
  std::vector<std::string> keys{tr("Shift with an arrow key: move a pointer"),
                                tr("Enter: click with that pointer")};
  for (const Shortcut& shortcut : shortcuts) {
    if (worksInPage(shortcut.action))
      keys.push_back(fmt::format("{}: {}", tr(shortcut.keys), tr(shortcut.meaning)));
  }
  const bool aims = screen == ScreenName::Aim;
  if (aims) keys = {tr("Arrow keys: aim"), tr("Space: shoot")};
  return {
      {"keys", keys},
      {"title", tr("locus collision lab")},
      {"texts",
       {{"unshared", tr("These edits are too many for the address. They are kept on this device; "
                        "to share them, save the scene.")},
        {"slow", tr("This is taking a while.")},
        {"stop", tr("Stop")},
        {"more-title", tr("More")},
        {"show-all", tr("Show all")},
        {"help-title", tr("Keys and touch")},
        {"help-text",
         aims ? tr("Drag to aim, and let go to shoot.")
              : tr("Drag a ball to move it. Pinch or turn the wheel to zoom, and then drag the "
                   "background to pan. These keys work while the main figure has the focus:")}}},
      {"labels",
       {{"picture", tr("The main figure")},
        {"playback", tr("Playback")},
        {"sides", tr("Other figures")},
        {"screens", tr("Screens")},
        {"question", tr("Before you go on")},
        {"dismiss", tr("Hide or show the messages")}}}};
}

/// Why the worker could not decode a video, from its word for that.
std::string videoFailure(std::string_view word) {
  if (word == "no-decoder")
    return tr(
        "this browser decodes videos only on a page that came by https or from a file, and needs "
        "Chrome 94, Safari 16.4, Firefox 130 or later");
  if (word == "no-pictures") return tr("it holds no pictures, and perhaps only sound");
  if (word == "codec")
    return tr(
        "this browser cannot decode it. On an iPhone, choose Settings, Camera, Formats, Most "
        "Compatible; on Android, turn off High efficiency or HEVC in the camera's settings. Then "
        "film again");
  return word.empty() ? ""
                      : tr("it is damaged, cut short, or of a kind that a browser cannot read; use "
                           "the MP4, QuickTime or WebM file that the camera wrote");
}

}  // namespace

JsonValue Session::run(Command command) {
  const std::string& name = command.front();
  const Command arguments = command.subspan(1);
  if (name == "video") return decode(arguments);
  try {
    if (name == "start") {
      start(arguments);
      return {{"mostFileBytes", limits::trackBytes}, {"videoExtensions", videoExtensions}};
    }
    if (name == "main") return mainPicture(arguments);
    if (name == "sides") return sidePictures(arguments);
    if (name == "address") return address();
    const std::string before = viewer_.lab().name();
    change(command);
    if (prefersStill_ && viewer_.lab().name() != before) viewer_.lab().setPlaying(false);
  } catch (const Error& error) {
    viewer_.lab().setProblem(error.what());
  } catch (const std::bad_alloc&) {
    viewer_.lab().setProblem(tr("this needs more memory than the browser gives; try fewer balls"));
  }
  return JsonValue::object();
}

JsonValue Session::decode(Command command) {
  const std::string& step = command.front();
  if (step == "next") {
    decoding_ = host_.takeJob();
    if (!decoding_) return JsonValue::object();
    return {{"name", decoding_->name},
            {"from", greater(decoding_->from, 0.0)},
            {"to", lesser(decoding_->to, 2 * limits::videoSeconds)},
            {"pixels", tracking::workingPixels}};
  }
  try {
    if (step == "begin")
      decoding_->begin({numberOf(command[1]), numberOf(command[2])}, numberOf(command[3]));
    if (step == "frame") {
      Image frame(static_cast<int>(numberOf(command[2])), static_cast<int>(numberOf(command[3])));
      const char* withAlpha = command[4].data();
      for (std::size_t i = 0; i < frame.bytes.size(); i += 3, withAlpha += 4)
        std::memcpy(&frame.bytes[i], withAlpha, 3);
      decoding_->add(numberOf(command[1]), std::move(frame));
    }
    if (step == "end") {
      decoding_->isCutShort = command[1] == "cut-short";
      decoding_->end(decoding_->isCutShort ? "" : videoFailure(command[1]));
    }
  } catch (const Error& error) {
    decoding_->end(error.what());
  }
  return {{"done", decoding_->isDone() || decoding_->cancelled}};
}

void Session::start(Command arguments) {
  prefersStill_ = arguments[0] == "still";
  exported_.clear();
  readersLanguage_ = languageFor(arguments[1]);
  viewer_.changeLanguage(readersLanguage_);
  for (std::size_t i = 2; i + 1 < arguments.size(); i += 2)
    exported_.push_back(readScene(arguments[i], arguments[i + 1]));
  viewer_.setLecture(exported_.size() == 1 ? std::vector{asFirstShown(exported_.front())}
                                           : exported_);
}

void Session::change(Command command) {
  const std::string& name = command.front();
  if (name == "advance") {
    moved_ = viewer_.advance(numberOf(command[1]));
  } else if (name == "set") {
    viewer_.set(command[1], command[1] == "theme" && command[2] == "auto" ? "" : command[2]);
  } else if (name == "slide") {
    viewer_.slide(command[1], numberOf(command[2]));
  } else if (name == "key") {
    pressKey(command[1]);
  } else if (name == "go" || name == "return") {
    goTo(command.subspan(1), name == "go" ? Arrival::Link : Arrival::History);
  } else if (name == "resume") {
    viewer_.resume(command[1], "autosave");
  } else if (name == "no-storage") {
    viewer_.tellThatNothingIsKept();
  } else if (name == "file") {
    host_.addFile(command[1], numberOf(command[2]), command[3]);
  } else if (name == "open") {
    viewer_.openFiles({command.begin() + 1, command.end()});
  } else if (name == "painted") {
    host_.takePngs({command.begin() + 1, command.end()});
  } else if (name == "problem") {
    viewer_.lab().setProblem(tr(command[1]));
  } else if (name == "recovered") {
    viewer_.lab().setProblem(tr("{reason}, so this is the last good picture.", tr(command[1])));
  } else if (name == "release") {
    viewer_.release();
  } else if (name == "cancel") {
    viewer_.cancelDrag();
  } else {
    point(command);
  }
}

void Session::point(Command command) {
  const Vec2 place{numberOf(command[1]), numberOf(command[2])};
  if (command[0] == "press")
    viewer_.press(place, command[3] == "finger" ? Pointer::Finger : Pointer::Mouse);
  if (command[0] == "drag") viewer_.drag(place);
  if (command[0] == "zoom") viewer_.zoomAt(place, numberOf(command[3]));
}

void Session::pressKey(const std::string& key) {
  const std::map<std::string, Key> named{{"ArrowLeft", Key::Left},
                                         {"ArrowRight", Key::Right},
                                         {"Home", Key::Home},
                                         {"PageUp", Key::PageUp},
                                         {"PageDown", Key::PageDown}};
  const std::u32string letters = codePoints(key);
  const Input input = named.contains(key) ? Input(KeyChange{named.at(key), true})
                                          : Typed{letters.size() == 1 ? letters[0] : U'\0'};
  if (const std::optional<Action> action = Keyboard().take(input); action && worksInPage(*action))
    viewer_.act(*action);
}

void Session::goTo(Command pairs, Arrival arrival) {
  Address address;
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2)
    address.emplace_back(pairs[i], pairs[i + 1]);
  try {
    std::size_t place = 0;
    for (const auto& [key, text] : address) {
      if (key == "slide")
        place = wholeNumberIn({1, static_cast<double>(exported_.size())}, text, key) - 1;
    }
    const Destination destination = destinationOf(address, exported_[place]);
    viewer_.turnTo(place);
    show(destination, arrival);
  } catch (const Error& error) {
    if (!opened_) show({exported_[viewer_.place()], exported_[viewer_.place()]}, arrival);
    viewer_.lab().setProblem(tr("In the address: {problem}", error.what()));
  }
}

void Session::show(const Destination& destination, Arrival arrival) {
  viewer_.show(destination.original, destination.shown, arrival);
  if (!std::exchange(opened_, true)) {
    viewer_.history() = {};  // The reader never saw what came before.
    viewer_.tellOfEarlierWork();
  }
  Lab& lab = viewer_.lab();
  if (!prefersStill_ || !lab.playing()) return;
  lab.setPlaying(false);
  if (auto* sweep = dynamic_cast<SweepLab*>(&lab))
    sweep->scrubOffset(cursorOf(destination.shown.settings, sweep->results().sweep()).offset);
}

Appearance Session::look(Command sizeAndDetail) const {
  const auto pixels = [](const std::string& text) {
    return static_cast<int>(
        std::clamp<double>(numberOf(text), limits::lowestImage, limits::longestImageSide));
  };
  Appearance look = makeAppearance(viewer_.lab().settings());
  look.size = {pixels(sizeAndDetail[0]), pixels(sizeAndDetail[1])};
  look.detail = sizeAndDetail[2] == "draft" ? Detail::Draft : Detail::Full;
  look.hidden.insert(Part::Caption);  // The description says the same.
  look.drawsPrompt = false;
  look.note = look.question = "";  // The page has room for them outside the picture.
  look.leastTextSize = leastTextSize;
  return look;
}

JsonValue Session::mainPicture(Command command) {
  const Lab& lab = viewer_.lab();
  JsonValue reply;
  try {
    reply["picture"] = host_.encode(viewer_.composeMain(look(command)));
  } catch (const Error& error) {
    return {{"failure", error.what()}};
  }
  // With no theme of its own, the page follows the reader's preference.
  const std::string theme(lab.settings().theme.given ? nameOf(*lab.settings().theme) : "auto");
  JsonValue::array_t controls;
  for (Control& control : viewer_.controls()) {
    if (control.id == "theme") {
      control.choices.insert(control.choices.begin(), "auto");
      control.choiceLabels.insert(control.choiceLabels.begin(), tr("auto"));
      control.text = theme;
    }
    controls.push_back(controlEncoder_.encode(std::move(control), lab.settings()));
  }
  JsonValue::array_t messages;
  for (const Message& message : viewer_.messages()) messages.push_back(messageJson(message));
  JsonValue::array_t sides;
  for (const Figure* figure : viewer_.sideFigures())
    sides.push_back(
        {{"name", figure->name}, {"label", tr("Enlarge: {figure}", tr(figure->description))}});
  if (const JsonValue words = pageWords(lab.screen()); std::exchange(sentWords_, words) != words)
    reply["words"] = words;
  const Camera camera = makeAppearance(lab.settings()).camera;
  // Here a finger may take hold anywhere in the picture, so it does not scroll the page.
  const bool takesFingers = viewer_.protractor() || camera.zoom > 1 ||
                            (&lab.figure() == &figures::tracks && !lab.isSimple()) ||
                            (lab.screen() == ScreenName::Build && !lab.playing());
  reply["view"] = {
      {"controls", std::move(controls)},
      {"messages", messages},
      {"description", viewer_.description()},
      {"screen", nameOf(lab.screen())},
      {"simple", lab.isSimple()},
      {"language", currentLanguage()},
      {"takesFingers", takesFingers},
      {"isMoved", camera.zoom != 1 || camera.pan != Vec2{}},
      {"command", viewer_.commandToCopy().value_or("")},
      {"theme", theme},
      {"question",
       lab.screen() == ScreenName::Aim ? lab.prompt() : tr(lab.settings().question.text())},
      {"note", viewer_.note()},
      {"textSize", *lab.settings().textSize},
      {"hasSlides", exported_.size() > 1},
      {"sideFigures", sides},
      {"playing", lab.playing()},
      {"moving", lab.playing() || moved_ || lab.isWaiting()}};
  if (command[2] != "draft" || !viewer_.history().isInGesture()) {
    if (const std::optional<std::string> text = viewer_.takeAutosave()) reply["autosave"] = *text;
  }
  reply["outputs"] = host_.takeOutputs();
  return reply;
}

JsonValue Session::sidePictures(Command command) {
  JsonValue::array_t pictures;
  for (const Figure* figure : viewer_.sideFigures())
    pictures.push_back(host_.encode(viewer_.sidePicture(figure, look(command))));
  return {{"sides", pictures}, {"waiting", viewer_.lab().isWaiting()}};
}

JsonValue Session::address() const {
  const auto words = [](const Address& address) {
    std::vector<std::string> all;
    for (const auto& [key, value] : address) append(all, {key, value});
    return all;
  };
  const Scene& exported = exported_[viewer_.place()];
  Address address = addressOf(viewer_.lab(), exported);
  // The language holds for every screen, so it stays in the address when the screen changes.
  if (currentLanguage() !=
      exported.settings.language.value.value_or(std::string(readersLanguage_))) {
    std::erase_if(address, [](const auto& entry) { return entry.first == "language"; });
    address.emplace_back("language", currentLanguage());
  }
  if (viewer_.place() > 0)
    address.insert(address.begin(), {"slide", std::to_string(viewer_.place() + 1)});
  return {{"address", words(address)}, {"origin", words(originOf(viewer_.lab(), exported))}};
}

}  // namespace locus
