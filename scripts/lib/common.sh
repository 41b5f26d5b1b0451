# shellcheck shell=bash
# Shared by every script: paths, messages and system packages.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# Outside the checkout, so that every clone shares one toolchain.
cache=${CAROM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/carom}
mkdir -p "$cache"
cd "$root"

say() { printf '==> %s\n' "$*" >&2; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

# apt_install PACKAGE...: installs those that are missing.
apt_install() {
  have apt-get || fail "please install these, or their equivalents on your system: $*"
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${missing[@]}"
}

# need COMMAND PACKAGE...: installs the packages unless the command is on PATH.
need() { have "$1" || apt_install "${@:2}"; }

conda_tool() { command -v micromamba || command -v mamba || command -v conda; }

# conda_prefix NAME SPEC...: installs conda-forge packages in $cache/NAME, again only if the list changes.
conda_prefix() {
  local prefix=$cache/$1
  shift
  [[ $(cat "$prefix/.specs" 2>/dev/null) == "$*" ]] && return
  say "Installing $* from conda-forge"
  rm -rf "$prefix"
  "$(conda_tool)" create -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
  echo "$*" >"$prefix/.specs"
}
