//! A kernel, and its bindings. They are written last, since only a dispatch knows which arrays share a buffer.

use std::fmt::Write;

use serde::Serialize;

use super::{library, tiles::Tiles};
use crate::gpu::number::Number;

const FIXED_FIELDS: [&str; 5] = ["grid_x", "grid_y", "grid_z", "stage", "first_check"];

/// Workgroups are numbered along two axes of the dispatch, so that any axis of the grid may exceed the adapter's limit.
/// The last one counts the dispatch as done, if the host has given the status a word for that.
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
        atomicMax(&status[0], ~(parameters.first_check + failed - 1u));
    }
    if thread == 0u && number + 1u == workgroups.x * workgroups.y && arrayLength(&status) > 1u {
        atomicAdd(&status[1], 1u);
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
    /// The same kernel for a matrix unit. It takes the same arrays and parameters.
    #[serde(skip)]
    pub(in crate::gpu) cooperative: Option<Box<Kernel>>,
    /// Set if this is that form.
    #[serde(skip)]
    pub(in crate::gpu) tiles: Option<Tiles>,
}

/// What a dispatch decides of a shader.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::gpu) struct Variant {
    /// For each bound array, the number of its buffer.
    pub(in crate::gpu) slots: Vec<usize>,
    pub(in crate::gpu) block: [u32; 3],
    /// Whether it may use WGSL's `f16`.
    pub(in crate::gpu) has_f16: bool,
    /// The side of a tile, for the kernel's cooperative form.
    pub(in crate::gpu) side: Option<u32>,
}

/// What a variable of memory is an array of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Word,
    Atomic,
    Quad,
    Half,
}

impl Cell {
    fn wgsl(self) -> &'static str {
        match self {
            Self::Word => "u32",
            Self::Atomic => "atomic<u32>",
            Self::Quad => "vec4<u32>",
            Self::Half => "f16",
        }
    }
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
    fn accessors(&self, number: usize, memory: &str, cell: Cell) -> String {
        if matches!(cell, Cell::Quad | Cell::Half) {
            let (stored, ty) = (cell.wgsl(), if cell == Cell::Half { "f32" } else { cell.wgsl() });
            let load = format!("fn load{number}(at: u32) -> {ty} {{\n    return {ty}({memory}[at]);\n}}\n\n");
            let store =
                format!("fn store{number}(at: u32, value: {ty}) {{\n    {memory}[at] = {stored}(value);\n}}\n\n");
            return if self.is_written { load + &store } else { load };
        }
        let (element, ty, is_atomic) = (self.element, self.element.wgsl(), cell == Cell::Atomic);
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
    pub(super) fn new(body: String, arrays: Vec<Array>, fields: Vec<String>, tiles: Option<Tiles>) -> Self {
        let parameters = FIXED_FIELDS.map(String::from).into_iter().chain(fields).collect();
        let mut kernel = Self {
            name: String::new(),
            block: None,
            parameters,
            needs_int64: false,
            needs_float64: false,
            arrays,
            body,
            cooperative: None,
            tiles,
        };
        let source = kernel.source(&Variant { slots: vec![0; kernel.bound_arrays().count()], ..Variant::default() });
        let is_wide = |word: &str| matches!(word, "u64" | "i64") || is_literal(word, "lu");
        kernel.needs_int64 = library::words(&source).any(is_wide);
        kernel.needs_float64 = source.contains("enable wgpu_f64;");
        kernel
    }

    pub(in crate::gpu) fn bound_arrays(&self) -> impl Iterator<Item = &Array> {
        self.arrays.iter().filter(|array| array.is_bound())
    }

    /// Whether any array in a buffer is written.
    pub(in crate::gpu) fn writes(&self, variant: &Variant, slot: usize) -> bool {
        self.bound_arrays().zip(&variant.slots).any(|(array, &own)| own == slot && array.is_written)
    }

    /// The form of it that a variant asks for.
    fn form(&self, side: Option<u32>) -> &Self {
        side.and(self.cooperative.as_deref()).unwrap_or(self)
    }

    pub(in crate::gpu) fn workgroup_bytes(&self, threads: u64, side: Option<u32>) -> u64 {
        let kernel = self.form(side);
        let stages = kernel.tiles.as_ref().zip(side).map_or(0, |(tiles, side)| tiles.workgroup_bytes(side, threads));
        let bytes = |array: &Array| match array.space {
            Space::Workgroup(count) => u64::from(count) * u64::from(4 * array.element.word_count()),
            Space::Reserved { bytes, is_per_thread } => u64::from(bytes) * if is_per_thread { threads } else { 1 },
            Space::Storage | Space::Private(_) => 0,
        };
        stages + kernel.arrays.iter().map(|array| bytes(array).next_multiple_of(16)).sum::<u64>()
    }

    fn cell(&self, variant: &Variant, slot: usize) -> Cell {
        let arrays = || self.bound_arrays().zip(&variant.slots).filter(|it| *it.1 == slot).map(|it| it.0);
        if variant.has_f16 && arrays().all(|it| it.element == Number::F16 && !it.is_atomic) {
            Cell::Half
        } else if arrays().any(Array::needs_atomics) {
            Cell::Atomic
        } else if arrays().any(|it| it.is_in_quads) {
            Cell::Quad
        } else {
            Cell::Word
        }
    }

    pub(in crate::gpu) fn source(&self, variant: &Variant) -> String {
        let kernel = self.form(variant.side);
        let mut text = kernel.declarations(variant);
        if let Some((tiles, side)) = kernel.tiles.as_ref().zip(variant.side) {
            text += &tiles.declarations(side);
        }
        text += &(library::half_arithmetic(&kernel.body, variant.has_f16) + &kernel.body + MAIN);
        let text = library::link(text);
        let code = || text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(library::words);
        let directives = [
            (code().any(|word| word == "f16"), "enable f16;\n"),
            (code().any(|word| word == "f64" || is_literal(word, "lf")), "enable wgpu_f64;\n"),
            // naga takes the place of a subgroup's own tile for one that differs between its lanes.
            (variant.side.is_some(), "enable wgpu_cooperative_matrix;\ndiagnostic(off, derivative_uniformity);\n"),
        ];
        let directives: String = directives.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        if directives.is_empty() { text } else { format!("{directives}\n{text}") }
    }

    /// Its constants, bindings and memory, and the functions that reach them.
    fn declarations(&self, variant: &Variant) -> String {
        let [x, y, z] = variant.block;
        let mut text = format!(
            "const BLOCK = vec3({x}u, {y}u, {z}u);\nconst THREADS = BLOCK.x * BLOCK.y * BLOCK.z;\n\nstruct Parameters {{\n"
        );
        self.parameters.iter().for_each(|field| _ = writeln!(text, "    {field}: u32,"));
        text += "}\n\nvar<private> failed: u32;\n\n@group(0) @binding(0) var<uniform> parameters: Parameters;\n\
                 @group(0) @binding(1) var<storage, read_write> status: array<atomic<u32>>;\n";
        for slot in 0..variant.slot_count() {
            let access = if self.writes(variant, slot) { "read_write" } else { "read" };
            let (binding, word) = (slot + 2, self.cell(variant, slot).wgsl());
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
                    text += &array.accessors(number, &format!("buffer{slot}"), self.cell(variant, slot));
                    continue;
                }
            };
            let length = count.max(1) * array.element.word_count();
            let cell = if array.is_atomic { Cell::Atomic } else { Cell::Word };
            _ = writeln!(text, "var<{space}> memory{number}: array<{}, {length}>;\n", cell.wgsl());
            text += &array.accessors(number, &format!("memory{number}"), cell);
        }
        text
    }
}

fn is_literal(word: &str, suffix: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit()) && word.ends_with(suffix)
}

impl Variant {
    pub(in crate::gpu) fn slot_count(&self) -> usize {
        self.slots.iter().max().map_or(0, |last| last + 1)
    }
}
