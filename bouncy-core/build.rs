//! Sets `cfg(small)` in a build for size, where kernels' helpers are shared and not forced inline.
//! Sets `cfg(threads)` where a step can use a pool: not there, and not on a microcontroller.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(small, threads)");
    let is_for_size = var("OPT_LEVEL").is_ok_and(|level| level == "z");
    // A helper that is not inlined would miss the instructions that x86-64 chooses at run time.
    if is_for_size && var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch != "x86_64") {
        println!("cargo::rustc-cfg=small");
    } else if var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os != "none")
        || var("CARGO_CFG_TARGET_POINTER_WIDTH").is_ok_and(|width| width == "64")
    {
        println!("cargo::rustc-cfg=threads");
    }
}
