# shellcheck shell=bash source-path=SCRIPTDIR
# Finds or installs what the tests and the linters need beyond the toolchain.
source "$(dirname "${BASH_SOURCE[0]}")/toolchain.sh"

set_up_tests() {
  # Without apt, CMake fetches GoogleTest itself.
  if have apt-get; then apt_install libgtest-dev libgmock-dev libbenchmark-dev; fi
  have chromium-browser || have google-chrome || need chromium chromium
  have firefox || need firefox-esr firefox-esr
  need WebKitWebDriver webkit2gtk-driver
  # Firefox and WebKit offer WebGL2 only with a display and Mesa's software drivers.
  need xvfb-run xvfb xauth
  if have apt-get; then apt_install xauth libgl1-mesa-dri libgl1 libegl1 libgles2 fonts-dejavu-core; fi
}

set_up_actionlint() {
  have actionlint && return
  conda_tool >/dev/null || fail "please install actionlint, or micromamba to fetch it from conda-forge"
  conda_prefix actionlint actionlint
  PATH=$PATH:$cache/actionlint/bin
}

# run_ctest FOLDER
run_ctest() {
  say "Testing $1"
  ctest --test-dir "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --progress --output-on-failure --no-tests=error
}
