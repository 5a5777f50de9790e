//! Constant tensors and dense arrays as text.

use smallvec::SmallVec;

use super::Printer;
use crate::attributes::AttributeData;
use crate::number::{ApFloat, ApInt, FloatFormat};
use crate::{DenseArrayAttribute, DenseElementsAttribute, ElementsAttribute, SparseElementsAttribute, Type};

/// A constant of more elements prints as one hexadecimal string.
const MOST_LISTED_ELEMENTS: usize = 100;

/// How the bits of an element are written.
#[derive(Clone, Copy)]
enum Notation {
    Boolean,
    Integer { is_signed: bool },
    Float(FloatFormat),
}

impl Notation {
    fn of(scalar: Type) -> Self {
        match scalar.float_format() {
            Some(format) => Self::Float(format),
            None if scalar.bit_width() == Some(1) => Self::Boolean,
            None => Self::Integer { is_signed: !scalar.is_unsigned_integer() },
        }
    }
}

impl<'c> Printer<'c> {
    /// Writes a dense array's elements with `, ` between them.
    pub(crate) fn dense_array_elements(&mut self, array: DenseArrayAttribute<'c>) {
        let notation = Notation::of(array.element_type());
        self.comma_separated(array.bits(), |printer, bits| printer.scalar(notation, &bits));
    }

    pub(super) fn dense_array(&mut self, array: DenseArrayAttribute<'c>) {
        self.text("array<");
        self.ty(array.element_type());
        if !array.is_empty() {
            self.text(": ");
            self.dense_array_elements(array);
        }
        self.text(">");
    }

    pub(super) fn elements(&mut self, elements: ElementsAttribute<'c>) {
        self.unstable_count += 1;
        match elements.data() {
            AttributeData::DenseResource { key, .. } => {
                self.text("dense_resource<");
                self.resource_key(*key);
            }
            _ if self.elides(elements) => self.text("dense_resource<__elided__"),
            AttributeData::Sparse { .. } => {
                let sparse = SparseElementsAttribute(elements.0);
                self.text("sparse<");
                if !sparse.indices().is_empty() {
                    self.listed_numbers(sparse.indices());
                    self.text(", ");
                    self.dense_literal(sparse.values());
                }
            }
            _ => {
                self.text("dense<");
                self.dense_literal(elements);
            }
        }
        self.text(">");
    }

    fn elides(&self, elements: ElementsAttribute<'c>) -> bool {
        let Some(limit) = self.options.elide_elements_above else { return false };
        match elements.cast::<SparseElementsAttribute>() {
            Some(sparse) => self.elides(sparse.indices().into()) || self.elides(sparse.values()),
            None => {
                !elements.is_splat() && elements.ty().element_count().is_none_or(|count| count as u64 > limit as u64)
            }
        }
    }

    fn dense_literal(&mut self, elements: ElementsAttribute<'c>) {
        if let AttributeData::DenseStrings { strings, .. } = elements.data() {
            self.nested_lists(elements, strings.len(), |printer, index| printer.quoted(&strings[index]));
        } else if let Some(dense) = elements.cast::<DenseElementsAttribute>() {
            if dense.is_splat() || dense.len() <= MOST_LISTED_ELEMENTS {
                return self.listed_numbers(dense);
            }
            self.text("\"0x");
            self.hex(&dense.hex_bytes());
            self.text("\"");
        }
    }

    fn listed_numbers(&mut self, dense: DenseElementsAttribute<'c>) {
        let (scalar, bytes, is_complex) = (dense.scalar_type(), dense.bytes(), dense.element_type().is_complex());
        let (notation, width) = (Notation::of(scalar), scalar.storage_bit_width().unwrap_or(0));
        let size = width.div_ceil(8) as usize;
        let count = bytes.len().checked_div(size << usize::from(is_complex)).unwrap_or(dense.len());
        let bits = |index: usize| ApInt::from_le_bytes(width, &bytes[index * size..][..size]);
        self.nested_lists(dense.into(), count, |printer, index| {
            if !is_complex {
                return printer.scalar(notation, &bits(index));
            }
            printer.text("(");
            printer.scalar(notation, &bits(2 * index));
            printer.text(",");
            printer.scalar(notation, &bits(2 * index + 1));
            printer.text(")");
        });
    }

    /// Writes the `count` stored elements, in one pair of brackets for each dimension unless they are a splat.
    fn nested_lists(&mut self, elements: ElementsAttribute<'c>, count: usize, mut print: impl FnMut(&mut Self, usize)) {
        if elements.is_splat() {
            return print(self, 0);
        }
        let shape = elements.ty().shape().unwrap_or_default();
        let mut position = SmallVec::<[i64; 8]>::from_elem(0, shape.len());
        let mut closed = shape.len();
        self.comma_separated(0..count, |printer, index| {
            printer.bytes.extend(std::iter::repeat_n(b'[', closed));
            print(printer, index);
            closed = 0;
            for (coordinate, &size) in position.iter_mut().zip(shape).rev() {
                *coordinate += 1;
                if *coordinate < size {
                    break;
                }
                *coordinate = 0;
                closed += 1;
            }
            printer.bytes.extend(std::iter::repeat_n(b']', closed));
        });
    }

    fn scalar(&mut self, notation: Notation, bits: &ApInt) {
        match notation {
            Notation::Boolean => self.text(if bits.is_zero() { "false" } else { "true" }),
            Notation::Integer { is_signed } => self.wide_integer(bits, is_signed),
            Notation::Float(format) => self.float(ApFloat::from_ap_int(format, bits)),
        }
    }
}
