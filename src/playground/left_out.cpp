// SDL and Dear ImGui refer to large parts of themselves that a playground never runs. The linker's --wrap
// (see CMakeLists.txt) sends those references here, which takes the parts out of the download.
#include <GLES3/gl3.h>
#include <SDL_error.h>

#include <algorithm>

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

// Asking the GPU for the state that ImGui will put back, which stalls every frame until the balls are
// uploaded. The renderer sets all of it but the blend equation, so the defaults serve.
void __real_glGetIntegerv(GLenum name, GLint* values);
void __wrap_glGetIntegerv(GLenum name, GLint* values) {
  if (name == GL_VIEWPORT || name == GL_SCISSOR_BOX) {
    std::fill_n(values, 4, 0);
  } else if (name >= GL_BLEND_DST_RGB && name <= GL_BLEND_SRC_ALPHA) {
    *values = name == GL_BLEND_SRC_RGB || name == GL_BLEND_SRC_ALPHA ? GL_ONE : GL_ZERO;
  } else if (name == GL_BLEND_EQUATION_RGB || name == GL_BLEND_EQUATION_ALPHA) {
    *values = GL_FUNC_ADD;
  } else {
    __real_glGetIntegerv(name, values);
  }
}

// ImFontAtlas::AddFontDefault: the theme brings its own fonts.
void* __wrap__ZN11ImFontAtlas14AddFontDefaultEPK12ImFontConfig(void*, const void*) { return nullptr; }
}
