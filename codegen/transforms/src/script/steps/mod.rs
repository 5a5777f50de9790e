//! What each operation of a script does. A family has a table from names to functions.

mod control;
mod conversion;
mod functions;
mod general;
mod handles;
mod layouts;
mod loops;
mod matching;
mod memory;
mod packing;
mod padding;
mod patterns;
mod structured;
mod tiling;
mod vectors;

use super::step::ScriptStep;
use super::{Entry, Failure, Outcome};

type Run = fn(&mut ScriptStep) -> Outcome;

/// Steps by their names, without `transform.`.
type Table = &'static [(&'static str, Run)];

const FAMILIES: &[Table] = &[
    control::STEPS,
    conversion::STEPS,
    general::STEPS,
    handles::STEPS,
    functions::STEPS,
    layouts::STEPS,
    loops::STEPS,
    matching::STEPS,
    memory::STEPS,
    packing::STEPS,
    padding::STEPS,
    patterns::STEPS,
    structured::STEPS,
    tiling::STEPS,
    vectors::STEPS,
];

pub(super) fn find(name: &str) -> Option<Run> {
    let name = name.strip_prefix("transform.")?;
    FAMILIES.iter().copied().flatten().find(|(known, _)| *known == name).map(|&(_, run)| run)
}
