# Sourced by the other scripts: moves to the workspace's root, and installs what they lack.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

mkdir -p "${CARGO_TARGET_DIR:-target}"
target_dir=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
tools_dir=${XDG_CACHE_HOME:-$HOME/.cache}/bouncy

heading() { printf '\n== %s\n' "$*"; }

fail() {
    echo "error: $*" >&2
    exit 1
}

has() { command -v "$1" > /dev/null; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# Each line of standard input is: a Debian package, its Fedora and Homebrew names (- for none),
# and a command that succeeds where it is already there.
need_packages() {
    local debian fedora homebrew probe package missing=""
    while read -r debian fedora homebrew probe; do
        if has apt-get; then package=$debian
        elif has dnf; then package=$fedora
        elif has brew; then package=$homebrew
        else package=$debian
        fi
        [ "$package" = - ] || $probe > /dev/null 2>&1 < /dev/null || missing+=" $package"
    done
    [ -n "$missing" ] || return 0

    echo "Installing missing system packages:$missing"
    # shellcheck disable=SC2086 # A list of words.
    if has apt-get; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends $missing
    elif has dnf; then as_root dnf install -y $missing
    elif has brew; then brew install $missing
    else fail "there is no apt-get, dnf or brew here; install those (Debian's names) by hand"
    fi
}

need_sdl() {
    need_packages <<'END'
pkg-config   pkgconf-pkg-config  pkgconf  has pkg-config
libsdl2-dev  SDL2-devel          sdl2     pkg-config --exists sdl2
END
}

# Starts an X server and points DISPLAY at it; the caller kills $x_server_PID when it is done.
# xvfb-run is no substitute: its server signals it when the last window closes, and a signal that
# lands during its clean-up replaces the program's exit status.
start_x_server() {
    local display
    coproc x_server { exec Xvfb -displayfd 1 -nolisten tcp -nocursor -noreset -screen 0 1100x720x24; }
    read -r display <&"${x_server[0]}"
    export DISPLAY=:$display SDL_VIDEODRIVER=x11
}

# Installs packages from conda-forge, once: need_conda PREFIX PACKAGE...
need_conda() {
    [ ! -e "$1/complete" ] || return 0
    echo "Installing ${*:2} in $1"
    rm -rf "$1"
    micromamba create -q -y -p "$1" -c conda-forge --no-deps "${@:2}"
    touch "$1/complete"
}

# Puts Rust $1 from conda-forge first on the PATH, with the source of its standard library and any
# other packages that are named.
use_conda_rust() {
    local prefix=$tools_dir/rust-$1
    need_conda "$prefix" "rust=$1" "rust-std-$(rustc --print host-tuple)=$1" "rust-src=$1" "${@:2}"
    PATH=$prefix/bin:$PATH
}

# Lets cargo check code for the target $1, with rustup's standard library or conda-forge's copy.
need_target() {
    local version prefix
    [ ! -d "$(rustc --print target-libdir --target "$1")" ] || return 0
    if ! has micromamba; then
        echo "Installing the Rust target $1"
        rustup target add "$1"
        return
    fi
    version=$(rustc --version | cut -d' ' -f2)
    prefix=$tools_dir/rust-std-$1-$version
    need_conda "$prefix" "rust-std-$1=$version"
    export "CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<< "$1")_RUSTFLAGS=--sysroot=$prefix"
}
