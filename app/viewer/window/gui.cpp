#include "app/viewer/window/gui.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include "app/viewer/window/sfml_versions.hpp"
#include "app/viewer/window/widgets.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/font.hpp"

namespace locus {
namespace {

/// In the order of `Key`, where F1 has no part in text fields.
constexpr std::array<ImGuiKey, 15> imguiKeys{
    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_Home,  ImGuiKey_End,    ImGuiKey_Tab,
    ImGuiKey_Backspace, ImGuiKey_Delete,     ImGuiKey_Enter, ImGuiKey_Escape, ImGuiKey_PageUp,
    ImGuiKey_A,         ImGuiKey_C,          ImGuiKey_V,     ImGuiKey_X,      ImGuiKey_Z};

// Input became a queue of events in ImGui 1.87.
#if IMGUI_VERSION_NUM >= 18700
void sendKey(ImGuiIO& io, const KeyChange& change) {
  io.AddKeyEvent(ImGuiMod_Ctrl, change.control);
  io.AddKeyEvent(ImGuiMod_Shift, change.shift);
  const auto index = static_cast<std::size_t>(change.key);
  if (index < imguiKeys.size()) io.AddKeyEvent(imguiKeys.at(index), change.down);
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
void sendKey(ImGuiIO& io, const KeyChange& change) {
  io.KeyCtrl = change.control;
  io.KeyShift = change.shift;
  const auto index = static_cast<std::size_t>(change.key);
  if (index >= imguiKeys.size()) return;
  io.KeyMap[imguiKeys.at(index)] = static_cast<int>(index);
  io.KeysDown[index] = change.down;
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

}  // namespace

Gui::Gui() : font_(fontBytes()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ClipboardUserData = &clipboard_;
  io.SetClipboardTextFn = [](void*, const char* text) { sf::Clipboard::setString(fromUtf8(text)); };
  io.GetClipboardTextFn = [](void* kept) {
    const auto bytes = sf::Clipboard::getString().toUtf8();
    return static_cast<std::string*>(kept)->assign(bytes.begin(), bytes.end()).c_str();
  };
  // The OpenGL 2 back end aborts above 65,535 vertices; this one runs on old GLSL too.
  if (!ImGui_ImplOpenGL3_Init("#version 120")) fail("the window's controls need OpenGL 2.1");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Gui::take(const Input& input) const {
  ImGuiIO& io = ImGui::GetIO();
  std::visit(Overloaded{[&](const KeyChange& change) { sendKey(io, change); },
                        [&](Typed typed) {
                          if (typed.letter >= U' ' && typed.letter != 0x7F)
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

void Gui::loadFont() {
  static constexpr std::array<ImWchar, 9> letters{0x20,   0x17F,  0x370,  0x4FF, 0x2010,
                                                  0x2026, 0x2212, 0x2212, 0};
  ImGuiIO& io = ImGui::GetIO();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  io.Fonts->Clear();
  io.Fonts->AddFontFromMemoryTTF(font_.data(), static_cast<int>(font_.size()),
                                 static_cast<float>(std::round(15 * density_)), &config,
                                 letters.data());
  io.FontGlobalScale = static_cast<float>(1 / density_);
  ImGui_ImplOpenGL3_DestroyDeviceObjects();  // The next frame makes them again, with the new font.
}

void Gui::beginFrame(ImageSize window, double density, const Theme& theme, double seconds) {
  if (density != density_) {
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
