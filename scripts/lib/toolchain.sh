# shellcheck shell=bash source-path=SCRIPTDIR
# Finds or installs the compilers and libraries. What no package manager here supplies, CMake and Emscripten
# fetch from upstream.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

emscripten_version=4.0.9
sdl_version=2.32.4
imgui_version=1.90.1

# Unlike -G, this lets a folder that a plain `cmake -B` made keep its generator.
export CMAKE_GENERATOR=Ninja
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CCACHE_BASEDIR=$root # where ccache is in use, checkouts share what it has compiled

cmake_options=(--log-level=WARNING --no-warn-unused-cli) # for every build

wasm_options=()     # for the wasm build's CMake
wasm_environment=() # kept off the native build: Emscripten's folder holds a clang of its own

set_up_native() {
  need c++ g++
  need cmake cmake
  need ninja ninja-build
  need git git ca-certificates
  scripts/fetch-libraries >/dev/null
}

set_up_emscripten() {
  have emcc && return
  if conda_tool >/dev/null; then
    conda_prefix "emscripten-$emscripten_version" "emscripten=$emscripten_version"
    # The package's own Binaryen is too old for an optimised link.
    wasm_environment+=("PATH=$cache/emscripten-$emscripten_version/bin:$PATH" "EM_BINARYEN_ROOT=$cache/libraries")
    return
  fi
  local emsdk=$cache/emsdk-$emscripten_version
  if [[ ! -f $emsdk/.emscripten ]]; then
    say "Installing Emscripten $emscripten_version with emsdk"
    need python3 python3
    need xz xz-utils
    rm -rf "$emsdk"
    git clone --depth 1 --branch "$emscripten_version" https://github.com/emscripten-core/emsdk.git "$emsdk"
    "$emsdk/emsdk" install "$emscripten_version"
    "$emsdk/emsdk" activate "$emscripten_version"
  fi
  wasm_environment+=("PATH=$emsdk/upstream/emscripten:$PATH")
}

# On Debian, SDL and Dear ImGui come from the system's mirror, which works where GitHub is out of reach.
set_up_ui_sources() {
  local sources=$cache/sdl-$sdl_version-imgui-$imgui_version
  if [[ ! -d $sources ]]; then
    [[ $(sed -n 's/^ID=//p' /etc/os-release 2>/dev/null) == debian ]] || return 0
    fetch_debian_sources "$sources"
  fi
  wasm_environment+=("EMCC_LOCAL_PORTS=sdl2=$sources/sdl")
  wasm_options+=("-DFETCHCONTENT_SOURCE_DIR_IMGUI=$sources/imgui")
}

fetch_debian_sources() (
  say "Fetching SDL $sdl_version and Dear ImGui $imgui_version from Debian's source packages"
  need xz xz-utils
  # shellcheck disable=SC2016 # apt expands these fields
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
    awk '$2 !~ /-/ && $1 ~ /debian\/?$/ && !found++ { print $1 }')
  [[ $mirror ]] || fail "apt lists no Debian mirror"
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  mkdir -p lists/partial cache unpacked/sdl unpacked/imgui
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >sources.list
  apt=(apt-get -q "-oDir::Etc::SourceList=$work/sources.list" -oDir::Etc::SourceParts=/dev/null
    "-oDir::State::Lists=$work/lists" "-oDir::Cache=$work/cache" "-oAPT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" source --download-only libsdl2 imgui
  # The Android project's dangling links would break Emscripten's copy.
  tar -xf libsdl2_"$sdl_version"*.orig.tar.?z -C unpacked/sdl --strip-components=1 --exclude=android-project-ant
  tar -xf imgui_"$imgui_version"*.orig.tar.?z -C unpacked/imgui --strip-components=1
  mv unpacked "$1"
)

set_up_node() {
  if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || ! have npm; then
    conda_tool >/dev/null || fail "please install Node.js 20 or later, with npm"
    conda_prefix node nodejs
    PATH=$cache/node/bin:$PATH
  fi
  npm_install .
}

# npm_install FOLDER: installs what its lock file names, again only if that changes.
npm_install() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed-lock" && return
  say "Installing npm packages in $1"
  (cd "$1" && npm ci --ignore-scripts && cp package-lock.json node_modules/.installed-lock)
}

# build_native FOLDER CMAKE_OPTION...
build_native() {
  say "Building $1"
  cmake -B "$1" "${cmake_options[@]}" "${@:2}"
  cmake --build "$1"
}

# build_wasm TARGET CMAKE_OPTION...
build_wasm() {
  say "Building build/wasm (the first build also compiles libraries: a few minutes)"
  env "${wasm_environment[@]}" emcmake cmake -B build/wasm "${cmake_options[@]}" "${wasm_options[@]}" "${@:2}"
  env "${wasm_environment[@]}" cmake --build build/wasm --target "$1"
}

set_up() {
  set_up_native
  set_up_emscripten
  set_up_ui_sources
  set_up_node
}
