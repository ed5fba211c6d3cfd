//! `bind MODULE FOLDER` writes a WebAssembly module and its JavaScript bindings into a folder.
//!
//! It stands in for the `wasm-bindgen` command, so that `Cargo.lock` keeps the two versions equal.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.typescript(false).demangle(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
