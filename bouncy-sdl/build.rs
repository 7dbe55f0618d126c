//! Finds SDL2, so that a machine without it gets instructions instead of a linker error.

use std::env;

const HOW_TO_INSTALL: &str = "\
bouncy-sdl needs SDL2 2.0.18 or newer, and it was not found. To install it:
  Debian, Ubuntu   sudo apt install libsdl2-dev pkg-config
  Fedora           sudo dnf install SDL2-devel pkgconf
  macOS            brew install sdl2 pkgconf
  Windows          vcpkg install sdl2, then add its lib folder to LIB and its bin folder to PATH
Or add `--features bundled` to build SDL2 from source, with CMake and a C compiler.
The terminal viewer needs none of this: cargo run --release -p bouncy-term";

fn main() {
    println!("cargo::rerun-if-env-changed=LIB");
    if cfg!(feature = "bundled") || is_on_windows_library_path() {
        return;
    }
    // 2.0.18 brought SDL_RenderGeometry.
    if pkg_config::Config::new().atleast_version("2.0.18").probe("sdl2").is_err() {
        for line in HOW_TO_INSTALL.lines() {
            println!("cargo::error={line}");
        }
    }
}

fn is_on_windows_library_path() -> bool {
    let folders = env::var_os("LIB").unwrap_or_default();
    env::split_paths(&folders).any(|folder| folder.join("SDL2.lib").exists())
}
