//! What a kernel gets from outside its function: parameters and memory.

use std::fmt::Write;

use marlstone_ir::{Arena, Diagnostic, Operation, Result, Value};

use super::{
    Kernel,
    arrays::{Array, MAX_COPIES, Space},
    tiles::Tiles,
    views::{View, literal},
};
use crate::gpu::{number::Number, plan::Layout};

/// What a dispatch must give a kernel, and what the kernel may report.
#[derive(Default)]
pub(in crate::gpu) struct Inputs {
    pub(in crate::gpu) arrays: Vec<Value>,
    pub(in crate::gpu) scalars: Vec<Value>,
    /// Whether the number of each array's buffer follows the scalars.
    pub(in crate::gpu) has_buffer_numbers: bool,
    pub(in crate::gpu) checks: Vec<Diagnostic>,
}

pub(super) struct Bindings {
    pub(super) arrays: Vec<Array>,
    /// The fields of the uniform buffer.
    array_fields: Vec<String>,
    scalar_fields: Vec<String>,
    inputs: Inputs,
}

impl Bindings {
    pub(super) fn new(launch: Operation, ir: &Arena) -> Self {
        // The library knows this check by its number.
        let checks = vec![launch.error(ir, "computes an index beyond the 32 bits that shaders have for one")];
        let inputs = Inputs { checks, ..Inputs::default() };
        Self { arrays: Vec::new(), array_fields: Vec::new(), scalar_fields: Vec::new(), inputs }
    }

    pub(super) fn into_kernel(mut self, mut body: String, tiles: Option<Tiles>) -> (Kernel, Inputs) {
        // What is written through a choice may be any of the arrays that can be chosen.
        let choices = self.arrays.iter().filter(|array| array.space == Space::Chosen && array.is_written);
        let written: Vec<Number> = choices.map(|array| array.element).collect();
        for array in &mut self.arrays {
            array.is_written |= array.is_choosable && written.contains(&array.element);
        }
        if self.inputs.has_buffer_numbers {
            body = self.pointer_function() + &body;
        }
        let fields = [self.array_fields, self.scalar_fields].concat();
        (Kernel::new(body, self.arrays, fields, tiles), self.inputs)
    }

    /// An expression that only views of one allocation share.
    pub(super) fn pointer(&mut self, view: &View) -> String {
        self.inputs.has_buffer_numbers = true;
        let array = view.choice.clone().unwrap_or_else(|| format!("{}u", view.array));
        format!("pointer({array}, {})", view.offset)
    }

    /// The host numbers its buffers upwards from one, and the kernel its own memory downwards from minus one.
    fn pointer_function(&mut self) -> String {
        let mut text = "fn pointer(array_number: u32, offset: u32) -> u32 {\n    var found = 0u;\n".to_owned();
        for (number, array) in self.arrays.iter().enumerate() {
            let pointer = match array.space {
                Space::Storage => {
                    self.scalar_fields.push(format!("array{number}_buffer"));
                    format!("parameters.array{number}_buffer")
                }
                Space::Workgroup(length) | Space::Private(length) => {
                    format!("~({number}u * {MAX_COPIES}u + offset / {}u)", length / array.copies)
                }
                Space::Exchange | Space::Chosen => continue,
            };
            _ = writeln!(text, "    found = select(found, {pointer}, array_number == {number}u);");
        }
        text + "    return found;\n}\n\n"
    }

    /// Gives the number that the shader reports it by.
    pub(super) fn add_check(&mut self, error: Diagnostic) -> usize {
        self.inputs.checks.push(error);
        self.inputs.checks.len()
    }

    pub(super) fn add_array(&mut self, element: Number, space: Space) -> usize {
        self.arrays.push(Array::new(element, space));
        self.arrays.len() - 1
    }

    /// The array that stands for a choice among those with this element type.
    pub(super) fn chosen_array(&mut self, element: Number) -> usize {
        let known = self.arrays.iter().position(|array| array.space == Space::Chosen && array.element == element);
        known.unwrap_or_else(|| self.add_array(element, Space::Chosen))
    }

    /// Has the host pass a number, and gives the expression for it.
    pub(super) fn capture_scalar(&mut self, value: Value, number: Number) -> String {
        let mut words = Vec::new();
        for word in 0..number.word_count() {
            let field = format!("scalar{}_word{word}", self.inputs.scalars.len());
            words.push(format!("parameters.{field}"));
            self.scalar_fields.push(field);
        }
        self.inputs.scalars.push(value);
        number.with_words(&words)
    }

    /// Has the host bind a memref's buffer, and pass what the type leaves open.
    pub(super) fn capture_array(&mut self, memref: Value, ir: &Arena) -> Result<View> {
        let ty = memref.ty(ir);
        let layout = Layout::of(ty)?;
        let array = self.add_array(Number::of(ty.element_type_or_self())?, Space::Storage);
        self.inputs.arrays.push(memref);

        let offset = self.array_field(array, "offset");
        let sizes = self.array_numbers(array, "size", &layout.sizes);
        let strides = self.array_numbers(array, "stride", &layout.strides);
        Ok(View { array, choice: None, offset, sizes, strides })
    }

    fn array_numbers(&mut self, array: usize, noun: &str, fixed: &[Option<i64>]) -> Vec<String> {
        let number = |(axis, fixed): (usize, &Option<i64>)| match *fixed {
            Some(number) => literal(number),
            None => self.array_field(array, &format!("{noun}{axis}")),
        };
        fixed.iter().enumerate().map(number).collect()
    }

    fn array_field(&mut self, array: usize, name: &str) -> String {
        self.array_fields.push(format!("array{array}_{name}"));
        format!("parameters.array{array}_{name}")
    }
}
