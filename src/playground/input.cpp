#include "playground/input.hpp"

#include <algorithm>
#include <utility>

#include "playground/page.hpp"

namespace carom::playground {
namespace {

using sandbox::Action;

ImVec2 toDevice(Vec2 css) {
  return ImVec2(static_cast<float>(css.x), static_cast<float>(css.y)) * theme().appearance.pixelRatio;
}

void leavePanel() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }

constexpr std::pair<SDL_Keycode, ImGuiKey> panelKeys[] = {
    {SDLK_TAB, ImGuiKey_Tab},     {SDLK_LEFT, ImGuiKey_LeftArrow}, {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow},  {SDLK_DOWN, ImGuiKey_DownArrow}, {SDLK_SPACE, ImGuiKey_Space},
    {SDLK_RETURN, ImGuiKey_Enter}};

constexpr std::pair<SDL_Keycode, Action> actionKeys[] = {
    {SDLK_n, Action::NextBall},    {SDLK_p, Action::PreviousBall}, {SDLK_LEFT, Action::Left},
    {SDLK_RIGHT, Action::Right},   {SDLK_UP, Action::Up},          {SDLK_DOWN, Action::Down},
    {SDLK_RETURN, Action::Shoot},  {SDLK_EQUALS, Action::ZoomIn},  {SDLK_PLUS, Action::ZoomIn},
    {SDLK_MINUS, Action::ZoomOut}, {SDLK_0, Action::Fit}};

}  // namespace

bool Input::hoveringPanel() const { return onStage_.empty() && layout_.covers(toDevice(latest_)); }

void Input::pointer(Phase phase, const sandbox::Pointer& pointer) {
  latest_ = pointer.position;
  const bool covered = layout_.covers(toDevice(pointer.position));
  if (phase == Phase::Down) {
    if (!covered) onStage_.push_back(pointer.id);
    if (covered && !onPanel_ && pointer.button == sandbox::Button::Primary) onPanel_ = pointer.id;
    ImGui::GetCurrentContext()->NavDisableHighlight = true;
  }
  if (onPanel_ == pointer.id) return toPanel(phase, pointer);

  sandbox::Sandbox& sandbox = app_.sandbox;
  if (std::ranges::find(onStage_, pointer.id) != onStage_.end()) {
    if (phase == Phase::Down) sandbox.pointerDown(pointer);
    if (phase == Phase::Move) sandbox.pointerMove(pointer);
    if (phase == Phase::Up) sandbox.pointerUp(pointer);
    if (phase == Phase::Cancel) sandbox.pointerCancel(pointer.id);
    if (phase == Phase::Up || phase == Phase::Cancel) std::erase(onStage_, pointer.id);
  } else if (pointer.kind != sandbox::PointerKind::Touch && !onPanel_) {
    toPanel(phase == Phase::Cancel ? phase : Phase::Move, pointer);
    phase == Phase::Cancel || covered ? sandbox.pointerCancel(pointer.id) : sandbox.pointerMove(pointer);
  }
}

void Input::toPanel(Phase phase, const sandbox::Pointer& pointer) {
  ImGuiIO& io = ImGui::GetIO();
  const bool mouse = pointer.kind == sandbox::PointerKind::Mouse;
  const ImVec2 position = toDevice(pointer.position);
  io.AddMouseSourceEvent(mouse ? ImGuiMouseSource_Mouse : ImGuiMouseSource_TouchScreen);
  // A button let go with the pointer nowhere is not a click.
  phase == Phase::Cancel ? leavePanel() : io.AddMousePosEvent(position.x, position.y);
  if (phase == Phase::Move) return;
  io.AddMouseButtonEvent(0, phase == Phase::Down);
  if (phase == Phase::Down) return;
  onPanel_.reset();
  if (!mouse) leavePanel();
}

void Input::handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) key(event.key);
  if (event.type == SDL_MOUSEWHEEL) {
    constexpr double notch = 100;  // CSS pixels, as SDL reckons
    if (hoveringPanel()) {
      ImGui::GetIO().AddMouseWheelEvent(0, event.wheel.preciseY);
    } else {
      app_.sandbox.wheel(latest_, -notch * event.wheel.preciseY);
    }
  }
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
    app_.sandbox.cancelPointers();
    onStage_.clear();
  }
}

/// Tab hands the keys to the panel, and Escape takes them back.
void Input::key(const SDL_KeyboardEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  const SDL_Keycode code = event.keysym.sym;
  const bool down = event.state == SDL_PRESSED;
  io.AddKeyEvent(ImGuiMod_Shift, (event.keysym.mod & KMOD_SHIFT) != 0);
  for (const auto& [ours, theirs] : panelKeys) {
    if (code == ours && (io.NavVisible || code == SDLK_TAB || !down)) return io.AddKeyEvent(theirs, down);
  }
  if (!down) return;
  if (code != SDLK_ESCAPE) return shortcut(event.keysym);
  if (io.NavVisible) {
    ImGui::GetCurrentContext()->NavDisableHighlight = true;
  } else if (!app_.sandbox.act(Action::Cancel)) {
    callPage("leaveCanvas");
  }
}

void Input::shortcut(const SDL_Keysym& key) {
  sandbox::Sandbox& sandbox = app_.sandbox;
  if ((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
    const bool shift = (key.mod & KMOD_SHIFT) != 0;
    if (key.sym == SDLK_z && !shift) app_.editor.undo();
    if (key.sym == SDLK_y || (key.sym == SDLK_z && shift)) app_.editor.redo();
    return;
  }
  if (key.sym == SDLK_SPACE) sandbox.playing() ? sandbox.pause() : sandbox.play();
  if (key.sym == SDLK_PERIOD) sandbox.step();
  if (key.sym == SDLK_COMMA) sandbox.stepBack();
  if (key.sym == SDLK_r) sandbox.reset();
  if ((key.sym == SDLK_DELETE || key.sym == SDLK_BACKSPACE) && app_.editor.isOpen()) app_.editor.remove();
  for (const auto& [code, action] : actionKeys) {
    if (key.sym == code) sandbox.act(action);
  }
}

}  // namespace carom::playground
