//! A kernel, and its bindings. They are written last, since only a dispatch knows which arrays share a buffer.

use std::fmt::Write;

use serde::Serialize;

use super::{
    arrays::{Array, Cell, Space},
    library,
    tiles::Tiles,
};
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

/// The end of the parameters of [`MAIN`], and what takes its place in a shader that uses the device's subgroups.
const WITH_SUBGROUPS: [&str; 2] = [
    "thread: u32,\n) {\n",
    "thread: u32,
    @builtin(subgroup_invocation_id) lane: u32,
    @builtin(subgroup_id) own_subgroup: u32,
    @builtin(num_subgroups) subgroups: u32,
) {
    subgroup = vec3(lane, own_subgroup, subgroups);
",
];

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
    pub(super) body: String,
    /// The body for a device with operations on subgroups, if that differs.
    #[serde(skip)]
    pub(super) subgroup_body: Option<String>,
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
    /// Whether it may use `f64` and `u64`.
    pub(in crate::gpu) has_f64: bool,
    pub(in crate::gpu) has_subgroups: bool,
    /// The side of a tile, for the kernel's cooperative form.
    pub(in crate::gpu) side: Option<u32>,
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
            subgroup_body: None,
            cooperative: None,
            tiles,
        };
        let source = kernel.source(&Variant { slots: vec![0; kernel.bound_arrays().count()], ..Variant::default() });
        kernel.needs_float64 = source.contains("enable wgpu_f64;");
        // The functions on f64 work on its bits.
        kernel.needs_int64 = kernel.needs_float64;
        kernel
    }

    pub(in crate::gpu) fn bound_arrays(&self) -> impl Iterator<Item = &Array> {
        self.arrays.iter().filter(|array| array.is_bound())
    }

    /// Whether any array in a buffer is written.
    pub(in crate::gpu) fn writes(&self, variant: &Variant, slot: usize) -> bool {
        self.arrays_in(variant, slot).any(|array| array.is_written)
    }

    fn arrays_in(&self, variant: &Variant, slot: usize) -> impl Iterator<Item = &Array> {
        self.bound_arrays().zip(&variant.slots).filter(move |&(_, &own)| own == slot).map(|(array, _)| array)
    }

    /// The form of it that a variant asks for.
    fn form(&self, side: Option<u32>) -> &Self {
        side.and(self.cooperative.as_deref()).unwrap_or(self)
    }

    pub(in crate::gpu) fn workgroup_bytes(&self, threads: u64, side: Option<u32>) -> u64 {
        let kernel = self.form(side);
        let stages = kernel.tiles.as_ref().zip(side).map_or(0, |(tiles, side)| tiles.workgroup_bytes(side, threads));
        stages + kernel.arrays.iter().map(|array| array.workgroup_bytes(threads)).sum::<u64>()
    }

    fn cell(&self, variant: &Variant, slot: usize) -> Cell {
        let arrays = || self.arrays_in(variant, slot);
        if variant.has_f16 && arrays().all(|it| it.element == Number::F16 && !it.is_atomic) {
            Cell::Half
        } else if arrays().any(Array::needs_atomics) {
            Cell::Atomic
        } else if arrays().all(|it| it.has_quad_access && !it.has_element_access) {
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
        text += &library::half_arithmetic(&kernel.body, variant.has_f16);
        // naga has subgroups only in a workgroup of one row.
        text += &match kernel.subgroup_body.as_ref().filter(|_| variant.has_subgroups && variant.block[1..] == [1, 1]) {
            Some(body) => body.clone() + &MAIN.replace(WITH_SUBGROUPS[0], WITH_SUBGROUPS[1]),
            None => kernel.body.clone() + MAIN,
        };
        let text = library::link(text, variant.has_f64);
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
            let binding = slot + 2;
            let word = self.cell(variant, slot).wgsl();
            _ = writeln!(text, "@group(0) @binding({binding}) var<storage, {access}> buffer{slot}: array<{word}>;");
        }
        text += "\n";
        let mut slots = variant.slots.iter();
        for (number, array) in self.arrays.iter().enumerate() {
            text += &match array.space {
                Space::Storage => {
                    let slot = *slots.next().expect("each bound array has a slot");
                    array.accessors(number, &format!("buffer{slot}"), self.cell(variant, slot))
                }
                Space::Chosen => array.choosing_accessors(number, &self.arrays),
                Space::Workgroup(_) | Space::Private(_) | Space::Exchange => array.local_declarations(number),
            };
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
