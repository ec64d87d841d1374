# shellcheck shell=bash
# Installers for the steps. All but Debian's packages go into one folder outside the checkout.

TOOLS=${SCN_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/scn-ci}
mkdir -p "$TOOLS"
export PATH="$TOOLS/python/bin:$PATH:$TOOLS/bin"

# debian COMMAND PACKAGE...: installs the packages unless the command is there.
debian() {
  command -v "$1" >/dev/null && return
  shift
  local root=()
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# pypi REQUIREMENT...: installs into the virtual environment that `python3` then means.
pypi() {
  debian python3 python3 python3-venv
  [ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
  hash -r
  "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# conda_forge COMMAND PACKAGE: for programs that Debian lacks, or has too old a version of.
conda_forge() {
  [ -x "$TOOLS/conda/$1/bin/$1" ] || micromamba create -q -y -p "$TOOLS/conda/$1" -c conda-forge "$2"
  mkdir -p "$TOOLS/bin"
  ln -sf "$TOOLS/conda/$1/bin/$1" "$TOOLS/bin/$1"
}
