//! The WebAssembly back end.
