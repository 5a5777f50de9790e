#![no_main]

use marlstone_fuzz::{checks, findings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| findings::check(checks::bytecode, bytes, "mlirbc"));
