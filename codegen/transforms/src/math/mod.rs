//! Transforms of the math dialect.

mod expand;
mod fusion;
mod libm;
mod widen;

use marlstone_ir::pass::Pass;

use crate::tensor::rewrite_greedily;

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &Pass::new("convert-math-to-libm", "Rewrite math as calls of C's math library", libm::convert_math_to_libm),
    &Pass::new(
        "convert-complex-to-libm",
        "Rewrite complex functions as calls of C's math library",
        libm::convert_complex_to_libm,
    ),
    &Pass::of::<expand::ExpandOps>(),
    &Pass::of::<widen::ExtendToSupportedTypes>(),
    &Pass::new("math-uplift-to-fma", "Fuse a product and a sum that both allow contraction", |root, ir| {
        rewrite_greedily(root, ir, |patterns| _ = patterns.add(fusion::fuse_multiply_add))
    })
    .local(),
    &Pass::new("math-sincos-fusion", "Compute the sine and the cosine of one value together", |root, ir| {
        rewrite_greedily(root, ir, |patterns| _ = patterns.add(fusion::fuse_sine_and_cosine))
    })
    .local(),
];
