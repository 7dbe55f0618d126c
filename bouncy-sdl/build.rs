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

const HOW_TO_CROSS_COMPILE: &str = "\
pkg-config did not find SDL2 for the target, so the linker must find it alone. If it cannot, set \
PKG_CONFIG_SYSROOT_DIR and PKG_CONFIG_PATH for the target's SDL2, or add `--features bundled`.";

fn main() {
    println!("cargo::rerun-if-env-changed=LIB");
    if cfg!(feature = "bundled") || is_on_windows_library_path() {
        return;
    }
    // 2.0.18 brought SDL_RenderGeometry.
    match pkg_config::Config::new().atleast_version("2.0.18").probe("sdl2") {
        // SDL2_NO_PKG_CONFIG says that the user has seen to it.
        Ok(_) | Err(pkg_config::Error::EnvNoPkgConfig(_)) => {}
        // Installing SDL2 for this machine would not help, and it may well be there for the target.
        Err(_) if env::var_os("TARGET") != env::var_os("HOST") => {
            println!("cargo::warning={HOW_TO_CROSS_COMPILE}");
        }
        Err(_) => HOW_TO_INSTALL.lines().for_each(|line| println!("cargo::error={line}")),
    }
}

fn is_on_windows_library_path() -> bool {
    let folders = env::var_os("LIB").unwrap_or_default();
    env::split_paths(&folders).any(|folder| folder.join("SDL2.lib").exists())
}
