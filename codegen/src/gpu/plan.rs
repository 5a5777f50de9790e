//! A compiled module as data: its kernels, and the steps that the host takes to dispatch them.

use marlstone_ir::{Diagnostic, SourcePosition};
use serde::{Serialize, Serializer};

use super::{
    operator::Operator,
    wgsl::{Kernel, Variant},
};
use crate::{Parameter, signature::Entry};

/// The version of the JSON form.
const FORMAT: u32 = 1;

/// What a shader shows as its workgroup's size where only the dispatch knows it.
const STAND_IN_BLOCK: [u32; 3] = [256, 1, 1];

/// Shaders, and the steps that allocate buffers and dispatch the shaders on them. It belongs to no device.
#[derive(Debug)]
pub struct Plan {
    pub(super) entries: Vec<Entry>,
    pub(super) functions: Vec<Routine>,
    pub(super) kernels: Vec<Kernel>,
    pub(super) globals: Vec<Global>,
    /// What a shader may report, by number.
    pub(super) checks: Vec<Diagnostic>,
    pub(super) remarks: Vec<Diagnostic>,
    pub(super) is_profiled: bool,
}

impl Plan {
    pub(super) fn empty() -> Self {
        Self {
            entries: vec![],
            functions: vec![],
            kernels: vec![],
            globals: vec![],
            checks: vec![],
            remarks: vec![],
            is_profiled: false,
        }
    }

    /// A warning for each loop that does not run in parallel, with the reason. If the arena
    /// [collects remarks](marlstone_ir::Arena::collect_remarks), also what the pipeline decided, such as how each nest
    /// was mapped.
    pub fn remarks(&self) -> &[Diagnostic] {
        &self.remarks
    }

    /// The name and WGSL of each kernel, with a binding for each of its arrays. It has no `f16` or cooperative matrix.
    pub fn shaders(&self) -> impl Iterator<Item = (&str, String)> {
        self.kernels.iter().map(|kernel| (kernel.name.as_str(), kernel.source(&plain_variant(kernel))))
    }

    /// The forms that take the place of those shaders on a device with `f16`, `f64`, subgroups or a matrix unit, each with its kernel's
    /// name. A kernel has none, one or several.
    pub fn native_shaders(&self) -> impl Iterator<Item = (&str, String)> {
        self.kernels.iter().flat_map(|kernel| {
            let tiles = kernel.cooperative.iter().flat_map(|it| &it.tiles);
            let sides = [None].into_iter().chain(tiles.flat_map(|it| it.sides().map(Some)));
            let forms = sides.map(|side| {
                kernel.source(&Variant {
                    has_f16: true,
                    has_f64: true,
                    has_subgroups: true,
                    side,
                    ..plain_variant(kernel)
                })
            });
            let plain = kernel.source(&plain_variant(kernel));
            forms.filter(move |form| *form != plain).map(|form| (kernel.name.as_str(), form))
        })
    }

    /// All but the shaders' text, as JSON.
    pub fn to_json(&self) -> String {
        let Self { entries, functions, kernels, globals, checks, .. } = self;
        let entries = entries.iter().map(|Entry { signature, code }| StoredEntry {
            name: signature.name(),
            function: *code,
            arguments: signature.arguments(),
            results: signature.results(),
        });
        let stored = StoredPlan { format: FORMAT, entries: entries.collect(), functions, kernels, globals, checks };
        serde_json::to_string_pretty(&stored).expect("a plan has only lists and records") + "\n"
    }
}

fn plain_variant(kernel: &Kernel) -> Variant {
    let slots = (0..kernel.bound_arrays().count()).collect();
    let block = kernel.block.unwrap_or(STAND_IN_BLOCK);
    Variant { slots, block, has_f64: kernel.needs_float64, ..Variant::default() }
}

/// What `plan.json` holds.
#[derive(Serialize)]
struct StoredPlan<'p> {
    format: u32,
    entries: Vec<StoredEntry<'p>>,
    functions: &'p [Routine],
    kernels: &'p [Kernel],
    globals: &'p [Global],
    #[serde(serialize_with = "as_texts")]
    checks: &'p [Diagnostic],
}

#[derive(Serialize)]
struct StoredEntry<'p> {
    name: &'p str,
    function: usize,
    #[serde(serialize_with = "as_texts")]
    arguments: &'p [Parameter],
    #[serde(serialize_with = "as_texts")]
    results: &'p [Parameter],
}

#[derive(Debug, Serialize)]
pub(super) struct Global {
    pub(super) name: String,
    #[serde(serialize_with = "as_hex")]
    pub(super) bytes: Vec<u8>,
    /// Whether each instance has a copy of its own.
    #[serde(skip)]
    pub(super) is_mutable: bool,
}

/// A function of the host. Its arguments arrive in its first registers.
#[derive(Debug, Default, Serialize)]
pub(super) struct Routine {
    pub(super) name: String,
    pub(super) registers: usize,
    pub(super) steps: Vec<PlanStep>,
    /// For each step, the operation that it came from.
    #[serde(skip)]
    pub(super) origins: Vec<(&'static str, Option<SourcePosition>)>,
}

/// It holds the bits of a scalar, or a view of a buffer.
pub(super) type Register = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(super) enum Operand {
    Register(Register),
    Bits(#[serde(serialize_with = "as_hex_number")] u128),
}

impl Operand {
    pub(super) fn index(value: i64) -> Self {
        Self::Bits((value as u64).into())
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub(super) enum PlanStep {
    /// All are read before any is written.
    Move {
        to: Vec<Register>,
        from: Vec<Operand>,
    },
    Compute {
        to: Register,
        operator: Operator,
        width: u32,
        left: Operand,
        right: Operand,
    },
    Resize {
        to: Register,
        from: Operand,
        widths: [u32; 2],
        is_signed: bool,
    },
    Select {
        to: Register,
        condition: Operand,
        choices: [Operand; 2],
    },
    Assert {
        condition: Operand,
        message: String,
    },
    /// Goes on at the step `target`, if there is no test or its two sides are equal.
    Jump {
        test: Option<[Operand; 2]>,
        target: usize,
    },
    Call {
        to: Vec<Register>,
        function: usize,
        arguments: Vec<Operand>,
    },
    Return {
        results: Vec<Operand>,
    },
    Allocate {
        to: Register,
        element_bytes: u32,
        sizes: Vec<Operand>,
    },
    Free {
        view: Operand,
    },
    Global {
        to: Register,
        global: usize,
        element_bytes: u32,
        sizes: Vec<i64>,
    },
    View {
        to: Register,
        of: Operand,
        change: Change,
    },
    Measure {
        to: Register,
        of: Operand,
        measure: Measure,
    },
    Copy {
        from: Operand,
        to: Operand,
    },
    Dispatch(Box<Dispatch>),
    /// Waits for the device, and fills each register from 16 bytes of a buffer.
    Read {
        to: Vec<Register>,
        from: Operand,
    },
}

/// How one view of a buffer follows from another.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Slice { offsets: Vec<Operand>, sizes: Vec<Operand>, steps: Vec<Operand>, dropped: Vec<bool> },
    Collapse { groups: Vec<Vec<usize>> },
    Expand { groups: Vec<Vec<usize>>, sizes: Vec<Operand> },
    Permute { order: Vec<usize> },
    Reinterpret { offset: Operand, sizes: Vec<Operand>, strides: Vec<Operand> },
    Cast(Layout),
}

/// What a type fixes of a view.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Layout {
    pub(super) sizes: Vec<Option<i64>>,
    pub(super) strides: Vec<Option<i64>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Measure {
    /// A number that only views of the same buffer share.
    Buffer,
    Rank,
    Offset,
    Size(Operand),
    Stride(usize),
}

/// The kernel's parameters are: the grid, `stage`, `first_check`; for each array its offset and the sizes and strides
/// that its layout leaves open; and the words of each scalar.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Dispatch {
    pub(super) kernel: usize,
    pub(super) grid: [Operand; 3],
    pub(super) block: [Operand; 3],
    /// Zero. Format 1 has the key, so that a kernel can tell its dispatches apart.
    pub(super) stage: u32,
    pub(super) first_check: usize,
    pub(super) arrays: Vec<(Operand, Layout)>,
    /// Each with its number of words.
    pub(super) scalars: Vec<(Operand, u32)>,
}

fn as_texts<S: Serializer>(items: &[impl ToString], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.iter().map(ToString::to_string))
}

fn as_hex<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&faster_hex::hex_string(bytes))
}

/// JSON's numbers hold too few bits.
fn as_hex_number<S: Serializer>(bits: &u128, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{bits:#x}"))
}
