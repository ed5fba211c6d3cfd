//! Has the crate rebuilt when a file of the embedded page changes.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
