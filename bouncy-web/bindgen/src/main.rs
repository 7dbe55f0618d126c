//! `bindgen MODULE FOLDER` does what `wasm-bindgen --target web` does, and is far quicker to build.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("bindings").web(true)?.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
