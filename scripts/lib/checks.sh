# shellcheck shell=bash source-path=SCRIPTDIR
# Finds or installs what the tests and the linters need beyond the toolchain.
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

set_up_tests() {
  # The test of installing from git compiles the same sources again, in another folder.
  need ccache ccache
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache
  # Without apt, CMake fetches GoogleTest itself.
  if have apt-get; then apt_install libgtest-dev libgmock-dev libbenchmark-dev; fi
  have chromium-browser || have google-chrome || need chromium chromium
  have firefox || need firefox-esr firefox-esr
  need_from_conda geckodriver
  need WebKitWebDriver webkit2gtk-driver
  # Firefox and WebKit offer WebGL2 only with a display and Mesa's software drivers.
  need Xvfb xvfb
  if have apt-get; then apt_install libgl1-mesa-dri libgl1 libegl1 libgles2 fonts-dejavu-core; fi
}

# need_from_conda COMMAND: for a program that Debian does not package.
need_from_conda() {
  have "$1" && return
  conda_tool >/dev/null || fail "please install $1, or micromamba to fetch it from conda-forge"
  conda_prefix "$1" "$1"
  PATH=$PATH:$cache/$1/bin
}

# run_ctest FOLDER
run_ctest() {
  say "Testing $1"
  ctest --test-dir "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --progress --output-on-failure --no-tests=error
}
