//! C's math functions from the `libm` crate, so that results are the same on every host.

mod corrected {
    pub(super) use libm::*;
    pub(super) use marlstone_math::real::{acosh, acoshf};
}

macro_rules! functions {
    ($($double:ident $single:ident($($argument:ident),+);)*) => {
        pub(super) fn symbol(name: &str) -> Option<*const u8> {
            $(
                extern "C" fn $double($($argument: f64),+) -> f64 {
                    corrected::$double($($argument),+)
                }
                extern "C" fn $single($($argument: f32),+) -> f32 {
                    corrected::$single($($argument),+)
                }
            )*
            match name {
                $(
                    stringify!($double) => Some($double as *const u8),
                    stringify!($single) => Some($single as *const u8),
                )*
                _ => None,
            }
        }
    };
}

functions! {
    acos acosf(x);
    acosh acoshf(x);
    asin asinf(x);
    asinh asinhf(x);
    atan atanf(x);
    atan2 atan2f(y, x);
    atanh atanhf(x);
    cbrt cbrtf(x);
    ceil ceilf(x);
    cos cosf(x);
    cosh coshf(x);
    erf erff(x);
    erfc erfcf(x);
    exp expf(x);
    exp2 exp2f(x);
    expm1 expm1f(x);
    floor floorf(x);
    fma fmaf(x, y, z);
    fmod fmodf(x, y);
    log logf(x);
    log10 log10f(x);
    log1p log1pf(x);
    log2 log2f(x);
    pow powf(x, y);
    round roundf(x);
    sin sinf(x);
    sinh sinhf(x);
    tan tanf(x);
    tanh tanhf(x);
    trunc truncf(x);
}
