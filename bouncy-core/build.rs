//! Sets `cfg(small)` in a build for size, where kernels' helpers are shared and not forced inline.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(small)");
    let is_for_size = var("OPT_LEVEL").is_ok_and(|level| level == "z");
    // A helper that is not inlined would miss the instructions that x86-64 chooses at run time.
    if is_for_size && var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch != "x86_64") {
        println!("cargo::rustc-cfg=small");
    }
}
