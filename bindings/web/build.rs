//! Gives the module a stack that holds the deepest nesting that the parser accepts.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
}
