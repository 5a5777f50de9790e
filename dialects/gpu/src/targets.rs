//! What the targets that compile through LLVM have in common.

use marlstone_ir::kinds::{Array, I32, Str};

marlstone_ir::kind! {
    /// How hard the compiler tries.
    pub OptimizationLevel: I32 = "a level from 0 to 3", |level| (0..=3).contains(&level);
    /// The name of a chip, or a target triple.
    pub TargetName: Str = "a string that is not empty", |name| !name.is_empty();
    /// The files to link with a module.
    pub LinkedFiles: Array = "an array of strings", |files| files.iter().all(|file| file.is_string());
}
