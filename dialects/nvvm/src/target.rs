//! The chip that a module is compiled for, and the chips that an operation exists on.

use marlstone_gpu::{
    CompilationTarget, GPUModuleOperation, LinkedFiles, OptimizationLevel, TargetName, TargetVerifier,
};
use marlstone_ir::{Arena, Attribute, Interface, Result, ensure};
use marlstone_parser::prelude::*;

attributes! {
    /// An NVIDIA chip to compile a `gpu.module` for, and how.
    attribute Target = "nvvm.target" {
        parameters {
            level as "O": OptimizationLevel = 2,
            triple: TargetName = "nvptx64-nvidia-cuda",
            chip: TargetName = "sm_50",
            features: Str = "",
            flags?: Dictionary,
            link?: LinkedFiles,
            verify_target as "verifyTarget": Bool = true,
        }
        implements { CompilationTarget, TargetVerifier(verify_module) }
        syntax: format("(`<` struct($O, $triple, $chip, $features, $flags, $link, $verifyTarget)^ `>`)?"),
    }
}

/// The chips that have an operation, by the number in a name such as `sm_90`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequiresChip {
    /// This version, and every later one.
    AtLeast(u32),
    /// Only these versions, and only with their own extensions, which a name such as `sm_90a` asks for.
    OneOf(&'static [u32]),
}

impl Interface for RequiresChip {}

const OLDEST_VERSION: u32 = 20;

fn verify_module(target: Attribute, module: GPUModuleOperation, ir: &Arena) -> Result<()> {
    let Some(target) = target.cast::<TargetAttribute>().filter(|target| target.verify_target()) else { return Ok(()) };
    let chip = target.chip();
    // A name without a version says nothing about what the chip can do.
    let Some(version) = version_of(chip) else { return Ok(()) };
    ensure!(version >= OLDEST_VERSION, "is for {chip}, but the oldest chip is sm_{OLDEST_VERSION}");
    for operation in module.walk(ir) {
        let is_available = match operation.interface::<RequiresChip>(ir) {
            None => true,
            Some(&RequiresChip::AtLeast(oldest)) => version >= oldest,
            Some(RequiresChip::OneOf(versions)) => chip.ends_with('a') && versions.contains(&version),
        };
        if !is_available {
            return Err(operation.error(ir, format_args!("does not exist on {chip}")));
        }
    }
    Ok(())
}

fn version_of(chip: &str) -> Option<u32> {
    chip.get("sm_".len()..)?.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
