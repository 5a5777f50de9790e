#!/usr/bin/env bash
# Writes the npm package into dist/ and the playground into site/. It needs cargo and npm, and sets up the rest.
set -euo pipefail
cd "$(dirname "$0")"
target=wasm32-unknown-unknown
builds="$PWD/../../target/web"

cargo build --locked --manifest-path bindgen/Cargo.toml --target-dir "$builds/bindgen"
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund

# Where rustup cannot add the target, conda-forge has a Rust with it.
if [ ! -d "$(rustc --print sysroot)/lib/rustlib/$target" ]; then
    toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/marlstone/rust-wasm"
    [ -d "$toolchain/lib/rustlib/$target" ] || rustup target add "$target" ||
        micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$target=1.96.0"
    [ ! -d "$toolchain/lib/rustlib/$target" ] || PATH="$toolchain/bin:$PATH"
fi

# module FOLDER [CARGO FLAGS]
module() {
    cargo build --locked --package marlstone-web --profile web --target "$target" --target-dir "$builds/module" "${@:2}"
    "$builds/bindgen/debug/marlstone-bindgen" "$builds/module/$target/web/marlstone_web.wasm" "generated/$1"
}
module full
module text --no-default-features
npm run --silent bundle
echo "The package is in bindings/web/dist, and the playground in bindings/web/site."
