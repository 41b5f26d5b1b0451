// SDL and Dear ImGui refer to large parts of themselves that a playground never runs. The linker's --wrap
// (see CMakeLists.txt) sends those references here, which takes the parts out of the download.
#include <SDL_error.h>

extern "C" {

// Sound and game controllers: only video is started.
int __wrap_SDL_AudioInit(const char*) { return SDL_Unsupported(); }
int __wrap_SDL_JoystickInit() { return SDL_Unsupported(); }
int __wrap_SDL_GameControllerInit() { return SDL_Unsupported(); }
void __wrap_SDL_AudioQuit() {}
void __wrap_SDL_JoystickQuit() {}
void __wrap_SDL_GameControllerQuit() {}
void __wrap_SDL_JoystickUpdate() {}

// Software blitting: WebGL draws everything.
int __wrap_SDL_CalculateBlit(void*) { return SDL_Unsupported(); }
void __wrap_SDL_UnRLESurface(void*, int) {}
int __wrap_SDL_RLESurface(void*) { return SDL_Unsupported(); }

// Finding GL functions by name, which would keep every one of them.
void* __wrap_eglGetProcAddress(const char*) { return nullptr; }

// ImFontAtlas::AddFontDefault: the theme brings its own fonts.
void* __wrap__ZN11ImFontAtlas14AddFontDefaultEPK12ImFontConfig(void*, const void*) { return nullptr; }
}
