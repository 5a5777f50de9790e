#!/usr/bin/env bash
# Compares this crate with melior 0.27.8, in a crate outside the workspace. docs/melior.md says what to install.
#   test      runs tests/compatible on melior
#   coverage  counts melior's public items that exist here and are tested; with --all it lists every gap
#   bench     times appending an arith.addi on both, and on the native API
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../../.." && pwd)
work=${MELIOR_WORK:-$root/target/melior-comparison}
prefix=$(llvm-config-22 --prefix)
export MLIR_SYS_220_PREFIX=$prefix TABLEGEN_220_PREFIX=$prefix

mkdir -p "$work"
cat >"$work/Cargo.toml" <<TOML
[package]
name = "melior-comparison"
version = "0.0.0"
edition = "2024"

[features]
bench = ["dep:ours", "dep:cpu-time"]

[dependencies]
marlstone-melior = { package = "melior", version = "=0.27.8", features = ["helpers", "ods-dialects"] }
ours = { package = "marlstone-melior", path = "$here/..", default-features = false, optional = true }
cpu-time = { version = "1", optional = true }
tempfile = "3"

[[bin]]
name = "append"
path = "$here/append.rs"
required-features = ["bench"]

[[test]]
name = "compatible"
path = "$here/../tests/compatible/main.rs"

[workspace]
TOML
on_melior() { cargo "$1" --release --manifest-path "$work/Cargo.toml" --target-dir "$work/target" "${@:2}"; }

case ${1:-} in
test) on_melior test --test compatible --config profile.release.package.melior-comparison.opt-level=0 -- "${@:2}" ;;
bench) on_melior run --features bench --bin append ;;
coverage)
    theirs=(--release --target-dir "$work/target")
    ours=("$here/../Cargo.toml" --features helpers)
    [ -f "$work/melior.json" ] || python3 "$here/extract.py" items melior "$work" "$work/Cargo.toml" "${theirs[@]}"
    python3 "$here/extract.py" items marlstone_melior "$work" "${ours[@]}"
    python3 "$here/extract.py" references compatible "$work" "${ours[@]}"
    python3 "$here/coverage.py" "$work"/{melior.json,marlstone_melior.json,compatible.mir} "${@:2}"
    ;;
*) echo "usage: $0 test|coverage|bench" >&2 && exit 2 ;;
esac
