#include "app/viewer/window/gui.hpp"

#include <array>
#include <cmath>
#include <memory>

#include <backends/imgui_impl_opengl3.h>
#include <fontconfig/fontconfig.h>
#include <imgui.h>

#include "app/viewer/window/sfml_versions.hpp"
#include "app/viewer/window/widgets.hpp"
#include "core/base/assets.hpp"
#include "core/base/language.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/font.hpp"

namespace locus {
namespace {

/// In points.
constexpr float fontSize = 15;

/// The keys of text fields, in the order of `Key`.
constexpr std::array<ImGuiKey, 14> imguiKeys{
    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_Home,  ImGuiKey_End,    ImGuiKey_Tab,
    ImGuiKey_Backspace, ImGuiKey_Delete,     ImGuiKey_Enter, ImGuiKey_Escape, ImGuiKey_A,
    ImGuiKey_C,         ImGuiKey_V,          ImGuiKey_X,     ImGuiKey_Z};

// Input became a queue of events in ImGui 1.87, and the modifiers were renamed in 1.89.
#if IMGUI_VERSION_NUM >= 18700

void sendModifiers(ImGuiIO& io, const Modifiers& modifiers) {
#if IMGUI_VERSION_NUM >= 18900
  io.AddKeyEvent(ImGuiMod_Ctrl, modifiers.control);
  io.AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
#else
  io.AddKeyEvent(ImGuiKey_ModCtrl, modifiers.control);
  io.AddKeyEvent(ImGuiKey_ModShift, modifiers.shift);
#endif
}
void sendKey(ImGuiIO& io, std::size_t index, bool down) {
  io.AddKeyEvent(imguiKeys.at(index), down);
}
void sendPlace(ImGuiIO& io, ImVec2 place) {
  io.AddMousePosEvent(place.x, place.y);
}
void sendButton(ImGuiIO& io, bool down) {
  io.AddMouseButtonEvent(0, down);
}
void sendScroll(ImGuiIO& io, float clicks) {
  io.AddMouseWheelEvent(0, clicks);
}
#else
void sendModifiers(ImGuiIO& io, const Modifiers& modifiers) {
  io.KeyCtrl = modifiers.control;
  io.KeyShift = modifiers.shift;
}
void sendKey(ImGuiIO& io, std::size_t index, bool down) {
  io.KeyMap[imguiKeys.at(index)] = static_cast<int>(index);
  io.KeysDown[index] = down;
}
void sendPlace(ImGuiIO& io, ImVec2 place) {
  io.MousePos = place;
}
void sendButton(ImGuiIO& io, bool down) {
  io.MouseDown[0] = down;
}
void sendScroll(ImGuiIO& io, float clicks) {
  io.MouseWheel += clicks;
}
#endif

void connectClipboard() {
  const auto set = [](auto* /*context*/, const char* text) {
    sf::Clipboard::setString(fromUtf8(text));
  };
  const auto get = [](auto* /*context*/) {
    static std::string kept;  // ImGui reads it after this returns.
    const auto bytes = sf::Clipboard::getString().toUtf8();
    return kept.assign(bytes.begin(), bytes.end()).c_str();
  };
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
#else
  ImGui::GetIO().SetClipboardTextFn = set;
  ImGui::GetIO().GetClipboardTextFn = get;
#endif
}

void applyStyle(const Theme& theme) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 3;
  style.WindowPadding = {10, 8};
  style.ItemSpacing = {6, 5};
  const auto paint = [&](Color color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = toImgui(color);
  };
  paint(theme.ink, {ImGuiCol_Text});
  paint(theme.muted, {ImGuiCol_TextDisabled});
  paint(theme.grid,
        {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_ScrollbarBg});
  paint(theme.background, {ImGuiCol_FrameBg, ImGuiCol_PopupBg});
  paint(theme.tool, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark});
  paint(theme.tool.faded(0.22), {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered});
  paint(theme.tool.faded(0.4),
        {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered,
         ImGuiCol_HeaderActive, ImGuiCol_FrameBgActive});
  paint(theme.muted.faded(0.4), {ImGuiCol_Separator, ImGuiCol_Border});
}

/// Adds the system's Chinese font, if it has one, for those of `letters` that the last font lacks.
void mergeChineseFont(float size, const ImWchar* letters) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>("WenQuanYi Micro Hei:lang=zh-cn")),
      FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  FcCharSet* covered = nullptr;
  ImFontConfig config;
  config.MergeMode = true;
  // An index above 0xFFFF is an instance of a variable font, which ImGui cannot read.
  if (found && FcPatternGetString(found.get(), FC_FILE, 0, &file) == FcResultMatch &&
      FcPatternGetInteger(found.get(), FC_INDEX, 0, &config.FontNo) == FcResultMatch &&
      config.FontNo <= 0xFFFF &&
      FcPatternGetCharSet(found.get(), FC_CHARSET, 0, &covered) == FcResultMatch &&
      FcCharSetHasChar(covered, U'中') == FcTrue) {
    ImGui::GetIO().Fonts->AddFontFromFileTTF(reinterpret_cast<const char*>(file), size, &config,
                                             letters);
  }
}

}  // namespace

Gui::Gui() : font_(fontBytes()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  connectClipboard();

  // The OpenGL 2 back end aborts above 65,535 vertices; this one runs on old GLSL too.
  if (!ImGui_ImplOpenGL3_Init("#version 120")) fail("the window's controls need OpenGL 2.1");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Gui::take(const Input& input, const Modifiers& modifiers) const {
  ImGuiIO& io = ImGui::GetIO();
  sendModifiers(io, modifiers);
  std::visit(Overloaded{[&](const KeyChange& change) {
                          if (static_cast<std::size_t>(change.key) < imguiKeys.size())
                            sendKey(io, static_cast<std::size_t>(change.key), change.down);
                        },
                        [&](FocusLost) {
                          for (std::size_t key = 0; key < imguiKeys.size(); ++key)
                            sendKey(io, key, false);
                        },
                        [&](Typed typed) {
                          const bool printable = typed.letter >= U' ' && typed.letter != 0x7F;
                          if (printable && !modifiers.control && !modifiers.alt)
                            io.AddInputCharacter(typed.letter);
                        },
                        [&](PointerMove move) {
                          sendPlace(io, toImgui(move.place / greater(density_, 1.0)));
                        },
                        [&](ButtonChange change) { sendButton(io, change.down); },
                        [&](Scroll scroll) { sendScroll(io, static_cast<float>(scroll.clicks)); },
                        [](const auto&) {}},
             input);
}

bool Gui::wantsKeyboard() {
  return ImGui::GetIO().WantTextInput;
}

bool Gui::hasOpenList() {
  return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Gui::loadFont() {
  ImGuiIO& io = ImGui::GetIO();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  const auto bytes = static_cast<int>(font_.size());
#if IMGUI_VERSION_NUM >= 19200
  // From 1.92 on, ImGui draws each letter when it is needed, at the density of the moment.
  if (!io.Fonts->Fonts.empty()) return;
  io.Fonts->AddFontFromMemoryTTF(font_.data(), bytes, fontSize, &config);
  mergeChineseFont(fontSize, nullptr);
#else
  // Latin, Greek, Cyrillic, punctuation, an arrow and the minus sign.
  static constexpr std::array<ImWchar, 11> always{0x20,   0x17F,  0x370,  0x4FF,  0x2010, 0x2026,
                                                  0x2192, 0x2192, 0x2212, 0x2212, 0};
  ImFontGlyphRangesBuilder needed;
  needed.AddRanges(always.data());
  for (const Language& language : languages()) needed.AddText(language.name.c_str());
  for (const Asset& file : allAssets()) {
    if (file.name == language_ + ".po") needed.AddText(std::string(file.bytes).c_str());
  }
  static ImVector<ImWchar> letters;  // ImGui reads them after this returns.
  letters.clear();
  needed.BuildRanges(&letters);

  const auto size = static_cast<float>(std::round(fontSize * density_));
  const bool first = io.Fonts->Fonts.empty();
  io.Fonts->Clear();
  io.Fonts->AddFontFromMemoryTTF(font_.data(), bytes, size, &config, letters.Data);
  mergeChineseFont(size, letters.Data);
  io.FontGlobalScale = static_cast<float>(1 / density_);
  if (first) return;  // The first frame makes the texture.
  // Only the texture is replaced: 1.86 cannot draw again once its buffers have been destroyed.
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Gui::beginFrame(ImageSize window, double density, const Theme& theme, double seconds) {
  if (density != density_ || currentLanguage() != language_) {
    language_ = currentLanguage();
    density_ = density;
    loadFont();
  }
  applyStyle(theme);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = toImgui(window.bounds().max / density);
  io.DisplayFramebufferScale = toImgui(Vec2{density, density});
  io.DeltaTime = static_cast<float>(greater(seconds, 1e-4));  // It aborts on zero.
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Gui::endFrame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace locus
