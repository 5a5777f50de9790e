//! The memory of a kernel, and the functions that reach its elements: `load7`, `store7` and so on for array 7.

use std::fmt::Write;

use crate::gpu::number::Number;

/// A word has a bit for each copy.
pub(super) const MAX_COPIES: u32 = 32;

#[derive(Debug)]
pub(in crate::gpu) struct Array {
    pub(in crate::gpu) element: Number,
    pub(super) space: Space,
    /// The memrefs that it has room for. A loop may allocate one while it still carries earlier ones.
    pub(super) copies: u32,
    pub(in crate::gpu) is_written: bool,
    pub(super) is_atomic: bool,
    /// Whether single elements are reached, and whether aligned runs of four words are.
    pub(super) has_element_access: bool,
    pub(super) has_quad_access: bool,
    /// Whether a view of it goes through a variable, so that an array of [`Space::Chosen`] may stand for it.
    pub(super) is_choosable: bool,
    /// Whether a matrix unit reads it where it lies.
    pub(super) holds_matrices: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Space {
    Storage,
    /// Of so many elements.
    Workgroup(u32),
    Private(u32),
    /// Workgroup memory with an element for each thread.
    Exchange,
    /// No memory of its own. Its functions take the number of the array that is meant.
    Chosen,
}

/// What a variable of memory is an array of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    /// Elements are packed in words, or spread over them.
    Word,
    Atomic,
    Quad,
    Half,
    /// Each element as the shader computes with it.
    Number(Number),
}

impl Cell {
    pub(super) fn wgsl(self) -> &'static str {
        match self {
            Self::Word => "u32",
            Self::Atomic => "atomic<u32>",
            Self::Quad => "vec4<u32>",
            Self::Half => "f16",
            Self::Number(number) => number.wgsl(),
        }
    }
}

impl Array {
    pub(super) fn new(element: Number, space: Space) -> Self {
        Self {
            element,
            space,
            copies: 1,
            is_written: false,
            is_atomic: false,
            has_element_access: false,
            has_quad_access: false,
            is_choosable: false,
            holds_matrices: false,
        }
    }

    pub(in crate::gpu) fn is_bound(&self) -> bool {
        self.space == Space::Storage
    }

    /// Elements that share a word may be written by different invocations.
    pub(super) fn needs_atomics(&self) -> bool {
        self.is_atomic || self.is_bound() && self.is_written && self.element.bytes() < 4
    }

    pub(super) fn workgroup_bytes(&self, threads: u64) -> u64 {
        let count = match self.space {
            Space::Workgroup(count) => count.into(),
            Space::Exchange => threads,
            Space::Storage | Space::Private(_) | Space::Chosen => 0,
        };
        let words = if self.element == Number::Index { 1 } else { self.element.word_count() };
        (count * u64::from(4 * words)).next_multiple_of(16)
    }

    /// The variable and the functions of an array that only the kernel has.
    pub(super) fn local_declarations(&self, number: usize) -> String {
        let cell = match self.element {
            _ if self.is_atomic => Cell::Atomic,
            _ if self.has_quad_access && !self.has_element_access && !self.is_choosable => Cell::Quad,
            Number::F16 if self.holds_matrices => Cell::Half,
            element => Cell::Number(element),
        };
        let (space, length) = match self.space {
            Space::Workgroup(count) if cell == Cell::Quad => ("workgroup", (count / 4).max(1).to_string()),
            Space::Workgroup(count) => ("workgroup", count.max(1).to_string()),
            Space::Private(count) => ("private", count.max(1).to_string()),
            _ => ("workgroup", "THREADS".to_owned()),
        };
        let memory = format!("memory{number}");
        format!("var<{space}> {memory}: array<{}, {length}>;\n\n{}", cell.wgsl(), self.accessors(number, &memory, cell))
    }

    /// The functions of an array of [`Space::Chosen`], among the arrays of its kernel.
    pub(super) fn choosing_accessors(&self, number: usize, arrays: &[Self]) -> String {
        let ty = self.element.wgsl();
        let mut loads = String::new();
        let mut stores = String::new();
        for (candidate, array) in arrays.iter().enumerate() {
            if array.is_choosable && array.element == self.element {
                _ = writeln!(loads, "    if choice == {candidate}u {{ value = load{candidate}(at); }}");
                _ = writeln!(stores, "    if choice == {candidate}u {{ store{candidate}(at, value); }}");
            }
        }
        let mut text = format!(
            "fn load{number}(choice: u32, at: u32) -> {ty} {{\n    var value: {ty};\n{loads}    return value;\n}}\n\n"
        );
        if self.is_written {
            _ = write!(text, "fn store{number}(choice: u32, at: u32, value: {ty}) {{\n{stores}}}\n\n");
        }
        text
    }

    /// The functions that reach its elements, which lie in the variable `memory`.
    pub(super) fn accessors(&self, number: usize, memory: &str, cell: Cell) -> String {
        let ty = self.element.wgsl();
        let mut text = match cell {
            Cell::Quad => {
                let place = format!("{memory}[at / 4u]");
                return self.pair(&format!("{number}_quad"), "vec4<u32>", &place, &[format!("{place} = value")]);
            }
            Cell::Half | Cell::Number(_) => {
                let store = format!("{memory}[at] = {}(value)", cell.wgsl());
                self.pair(&number.to_string(), ty, &format!("{ty}({memory}[at])"), &[store])
            }
            Cell::Word | Cell::Atomic => self.word_accessors(number, memory, cell == Cell::Atomic),
        };
        if self.has_quad_access {
            let element = self.element;
            let loads = (0..4).map(|lane| element.bits(&format!("load{number}(at + {lane}u)")));
            let load = format!("vec4({})", loads.collect::<Vec<_>>().join(", "));
            let store = |lane| format!("store{number}(at + {lane}u, {})", element.with_bits(&format!("value[{lane}]")));
            text += &self.pair(&format!("{number}_quad"), "vec4<u32>", &load, &[0, 1, 2, 3].map(store));
        }
        text
    }

    /// A function that loads, and one that stores if anything does.
    fn pair(&self, suffix: &str, ty: &str, loaded: &str, stores: &[String]) -> String {
        let mut text = format!("fn load{suffix}(at: u32) -> {ty} {{\n    return {loaded};\n}}\n\n");
        if self.is_written {
            _ = write!(text, "fn store{suffix}(at: u32, value: {ty}) {{\n    {};\n}}\n\n", stores.join(";\n    "));
        }
        text
    }

    fn word_accessors(&self, number: usize, memory: &str, is_atomic: bool) -> String {
        let element = self.element;
        let per_word = if self.is_bound() { (4 / element.bytes()).max(1) } else { 1 };
        let place = |word: u32| match (per_word, element.word_count()) {
            (1, 1) => format!("{memory}[at]"),
            (1, count) => format!("{memory}[at * {count}u + {word}u]"),
            _ => format!("{memory}[at / {per_word}u]"),
        };
        let read = |word| if is_atomic { format!("atomicLoad(&{})", place(word)) } else { place(word) };
        let first = place(0);
        let mask = u32::MAX >> (32 - 32 / per_word);
        let shift = format!("(at % {per_word}u * {}u)", 32 / per_word);
        let words: Vec<String> = match per_word {
            1 => (0..element.word_count()).map(read).collect(),
            _ => vec![format!("({} >> {shift}) & {mask}u", read(0))],
        };
        let mut stores = Vec::new();
        for (bits, word) in element.words("value").iter().zip(0..) {
            if per_word > 1 {
                stores.push(format!("atomicAnd(&{first}, ~({mask}u << {shift}))"));
                stores.push(format!("atomicOr(&{first}, {bits} << {shift})"));
            } else if is_atomic {
                stores.push(format!("atomicStore(&{}, {bits})", place(word)));
            } else {
                stores.push(format!("{} = {bits}", place(word)));
            }
        }
        let mut text = self.pair(&number.to_string(), element.wgsl(), &element.with_words(&words), &stores);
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
