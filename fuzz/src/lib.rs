//! What the fuzz targets share. `tests/properties` runs the same checks on seeded inputs.

pub mod checks;
pub mod findings;
pub mod mutation;

/// Makes a check a target. Half of its mutations keep to whole tokens, which gets them past the parser.
#[macro_export]
macro_rules! target {
    ($check:ident) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            $crate::findings::check($crate::checks::$check, &*String::from_utf8_lossy(bytes), "mlir");
        });

        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], length: usize, room: usize, seed: u32| {
            if seed.is_multiple_of(2) {
                return libfuzzer_sys::fuzzer_mutate(bytes, length, room);
            }
            let random = &mut fastrand::Rng::with_seed(seed.into());
            let text = $crate::mutation::mutate(&String::from_utf8_lossy(&bytes[..length]), random);
            let length = text.len().min(room);
            bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
            length
        });
    };
}
