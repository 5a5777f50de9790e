//! A kernel, and its bindings. They are written last, since only a dispatch knows which arrays share a buffer.

use std::fmt::Write;

use serde::Serialize;

use super::library;
use crate::gpu::number::Number;

const FIXED_FIELDS: [&str; 5] = ["grid_x", "grid_y", "grid_z", "stage", "first_check"];

/// Workgroups are numbered along two axes of the dispatch, so that any axis of the grid may exceed the adapter's limit.
const MAIN: &str = "
@compute @workgroup_size(BLOCK.x, BLOCK.y, BLOCK.z)
fn main(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
    @builtin(local_invocation_id) local: vec3<u32>,
    @builtin(local_invocation_index) thread: u32,
) {
    let number = workgroup.y * workgroups.x + workgroup.x;
    let row = number / parameters.grid_x;
    let group = vec3(number % parameters.grid_x, row % parameters.grid_y, row / parameters.grid_y);
    if group.z < parameters.grid_z {
        run(group, local, thread);
    }
    if failed != 0u {
        atomicMax(&status, ~(parameters.first_check + failed - 1u));
    }
}
";

#[derive(Debug, Serialize)]
pub(in crate::gpu) struct Kernel {
    pub(in crate::gpu) name: String,
    /// The size of a workgroup, if it is the same in every dispatch.
    pub(in crate::gpu) block: Option<[u32; 3]>,
    /// The `u32` fields of the uniform buffer.
    parameters: Vec<String>,
    pub(in crate::gpu) needs_int64: bool,
    pub(in crate::gpu) needs_float64: bool,
    #[serde(skip)]
    pub(in crate::gpu) arrays: Vec<Array>,
    #[serde(skip)]
    body: String,
}

/// What a dispatch decides of a shader.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::gpu) struct Variant {
    /// For each bound array, the number of its buffer.
    pub(in crate::gpu) slots: Vec<usize>,
    pub(in crate::gpu) block: [u32; 3],
}

#[derive(Debug)]
pub(in crate::gpu) struct Array {
    pub(in crate::gpu) element: Number,
    pub(super) space: Space,
    pub(in crate::gpu) is_written: bool,
    pub(super) is_atomic: bool,
    /// It is read and written as `vec4<u32>`s, and so is every other array of its kernel.
    pub(super) is_in_quads: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Space {
    Storage,
    /// Of so many elements, each in whole words.
    Workgroup(u32),
    Private(u32),
    /// Workgroup memory that the body declares itself.
    Reserved {
        bytes: u32,
        is_per_thread: bool,
    },
}

impl Array {
    pub(super) fn new(element: Number, space: Space) -> Self {
        Self { element, space, is_written: false, is_atomic: false, is_in_quads: false }
    }

    pub(in crate::gpu) fn is_bound(&self) -> bool {
        self.space == Space::Storage
    }

    /// Elements that share a word may be written by different invocations.
    fn needs_atomics(&self) -> bool {
        self.is_atomic || self.is_bound() && self.is_written && self.element.bytes() < 4
    }

    /// The functions that reach the elements of array `number`, which lie in the variable `memory`.
    fn accessors(&self, number: usize, memory: &str, is_atomic: bool) -> String {
        if self.is_in_quads {
            let load = format!("fn load{number}(at: u32) -> vec4<u32> {{\n    return {memory}[at];\n}}\n\n");
            let store = format!("fn store{number}(at: u32, value: vec4<u32>) {{\n    {memory}[at] = value;\n}}\n\n");
            return if self.is_written { load + &store } else { load };
        }
        let (element, ty) = (self.element, self.element.wgsl());
        let per_word = if self.is_bound() { (4 / element.bytes()).max(1) } else { 1 };
        let place = |word: u32| match (per_word, element.word_count()) {
            (1, 1) => format!("{memory}[at]"),
            (1, count) => format!("{memory}[at * {count}u + {word}u]"),
            _ => format!("{memory}[at / {per_word}u]"),
        };
        let read = |word| if is_atomic { format!("atomicLoad(&{})", place(word)) } else { place(word) };
        let (first, mask) = (place(0), u32::MAX >> (32 - 32 / per_word));
        let shift = format!("(at % {per_word}u * {}u)", 32 / per_word);
        let words: Vec<String> = match per_word {
            1 => (0..element.word_count()).map(read).collect(),
            _ => vec![format!("({} >> {shift}) & {mask}u", read(0))],
        };
        let mut text =
            format!("fn load{number}(at: u32) -> {ty} {{\n    return {};\n}}\n\n", element.with_words(&words));
        if self.is_written {
            _ = writeln!(text, "fn store{number}(at: u32, value: {ty}) {{");
            for (bits, word) in element.words("value").iter().zip(0..) {
                _ = match (per_word, is_atomic) {
                    (1, false) => writeln!(text, "    {} = {bits};", place(word)),
                    (1, true) => writeln!(text, "    atomicStore(&{}, {bits});", place(word)),
                    _ => writeln!(
                        text,
                        "    atomicAnd(&{first}, ~({mask}u << {shift}));\n    atomicOr(&{first}, {bits} << {shift});"
                    ),
                };
            }
            text += "}\n\n";
        }
        if self.is_atomic {
            _ = write!(
                text,
                "fn bits{number}(at: u32) -> u32 {{\n    return {};\n}}\n\n\
                 fn add{number}(at: u32, bits: u32) -> u32 {{\n    return atomicAdd(&{first}, bits);\n}}\n\n\
                 fn exchange{number}(at: u32, before: u32, after: u32) -> bool {{\n    \
                 let others = atomicLoad(&{first}) & ~({mask}u << {shift});\n    \
                 return atomicCompareExchangeWeak(&{first}, others | (before << {shift}), others | (after << {shift})).exchanged;\n}}\n\n",
                words[0]
            );
        }
        text
    }
}

impl Kernel {
    pub(super) fn new(body: String, arrays: Vec<Array>, fields: Vec<String>) -> Self {
        let parameters = FIXED_FIELDS.map(String::from).into_iter().chain(fields).collect();
        let mut kernel = Self {
            name: String::new(),
            block: None,
            parameters,
            needs_int64: false,
            needs_float64: false,
            arrays,
            body,
        };
        let source = kernel.source(&Variant { slots: vec![0; kernel.bound_arrays().count()], block: [1; 3] });
        let is_wide = |word: &str| matches!(word, "u64" | "i64") || word.ends_with("lu");
        kernel.needs_int64 = library::words(&source).any(is_wide);
        kernel.needs_float64 = source.starts_with("enable");
        kernel
    }

    pub(in crate::gpu) fn bound_arrays(&self) -> impl Iterator<Item = &Array> {
        self.arrays.iter().filter(|array| array.is_bound())
    }

    /// Whether any array in a buffer is written.
    pub(in crate::gpu) fn writes(&self, variant: &Variant, slot: usize) -> bool {
        self.bound_arrays().zip(&variant.slots).any(|(array, &own)| own == slot && array.is_written)
    }

    pub(in crate::gpu) fn workgroup_bytes(&self, threads: u64) -> u64 {
        let bytes = |array: &Array| match array.space {
            Space::Workgroup(count) => u64::from(count) * u64::from(4 * array.element.word_count()),
            Space::Reserved { bytes, is_per_thread } => u64::from(bytes) * if is_per_thread { threads } else { 1 },
            Space::Storage | Space::Private(_) => 0,
        };
        self.arrays.iter().map(|array| bytes(array).next_multiple_of(16)).sum()
    }

    pub(in crate::gpu) fn source(&self, variant: &Variant) -> String {
        let [x, y, z] = variant.block;
        let mut text = format!(
            "const BLOCK = vec3({x}u, {y}u, {z}u);\nconst THREADS = BLOCK.x * BLOCK.y * BLOCK.z;\n\nstruct Parameters {{\n"
        );
        self.parameters.iter().for_each(|field| _ = writeln!(text, "    {field}: u32,"));
        text += "}\n\nvar<private> failed: u32;\n\n@group(0) @binding(0) var<uniform> parameters: Parameters;\n\
                 @group(0) @binding(1) var<storage, read_write> status: atomic<u32>;\n";
        let plain = if self.arrays.iter().any(|array| array.is_in_quads) { "vec4<u32>" } else { "u32" };
        let word = |is_atomic| if is_atomic { "atomic<u32>" } else { plain };
        let is_atomic =
            |slot| self.bound_arrays().zip(&variant.slots).any(|(it, &own)| own == slot && it.needs_atomics());
        for slot in 0..variant.slot_count() {
            let access = if self.writes(variant, slot) { "read_write" } else { "read" };
            let (binding, word) = (slot + 2, word(is_atomic(slot)));
            _ = writeln!(text, "@group(0) @binding({binding}) var<storage, {access}> buffer{slot}: array<{word}>;");
        }
        text += "\n";
        let mut slots = variant.slots.iter();
        for (number, array) in self.arrays.iter().enumerate() {
            let (space, count) = match array.space {
                Space::Workgroup(count) => ("workgroup", count),
                Space::Private(count) => ("private", count),
                Space::Reserved { .. } => continue,
                Space::Storage => {
                    let slot = *slots.next().expect("each bound array has a slot");
                    text += &array.accessors(number, &format!("buffer{slot}"), is_atomic(slot));
                    continue;
                }
            };
            let length = count.max(1) * array.element.word_count();
            _ = writeln!(text, "var<{space}> memory{number}: array<{}, {length}>;\n", word(array.is_atomic));
            text += &array.accessors(number, &format!("memory{number}"), array.is_atomic);
        }
        let text = library::link(text + &self.body + MAIN);
        let has_doubles = library::words(&text).any(|word| word == "f64" || word.ends_with("lf"));
        if has_doubles { format!("enable wgpu_f64;\n\n{text}") } else { text }
    }
}

impl Variant {
    pub(in crate::gpu) fn slot_count(&self) -> usize {
        self.slots.iter().max().map_or(0, |last| last + 1)
    }
}
