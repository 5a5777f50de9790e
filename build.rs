//! Links the `marlstone` command at a fixed address on GNU/Linux. Programs that use the library are not affected.
//!
//! The dialects' and back ends' tables hold tens of thousands of pointers. In a position-independent executable the loader
//! rewrites them all, which takes longer than the rest of a run on a small file.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |key: &str, value: &str| {
        std::env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|values| values.split(',').any(|it| it == value))
    };
    // A static executable is linked with `-static-pie`, which this would contradict.
    if has("OS", "linux") && has("ENV", "gnu") && !has("FEATURE", "crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
