//! Arithmetic on indices.

use marlstone_ir::Arena;
use marlstone_parser::prelude::*;
use marlstone_support::MixedList;

use crate::{syntax, verify};

operations! {
    group affine_index;

    /// The one result of a map.
    op Apply = "affine.apply" {
        operands { map_operands*: INDEX }
        attributes { map: Map }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: custom(syntax::parse_apply, syntax::print_apply),
        verify: verify::apply,
    }

    family {
        operands { map_operands*: INDEX }
        attributes { map: Map }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: custom(syntax::parse_extremum, syntax::print_apply),
        verify: verify::extremum,
    } for {
        /// The largest of a map's results.
        op Max = "affine.max";
        /// The smallest of a map's results.
        op Min = "affine.min";
    }

    /// Splits a row-major position into indices, given the sizes of the dimensions. The first size may be left out.
    op DelinearizeIndex = "affine.delinearize_index" {
        operands { linear_index: INDEX, dynamic_basis*: INDEX }
        attributes { static_basis: I64Array }
        results { multi_index*: INDEX }
        traits { Pure }
        syntax: format(
            "$linear_index `into` custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)"
        ).with(&[syntax::BASIS]),
        verify: verify::delinearize_index,
    }

    /// The row-major position of indices. `disjoint` promises that each is within the size of its dimension.
    op LinearizeIndex = "affine.linearize_index" {
        operands { multi_index*: INDEX, dynamic_basis*: INDEX }
        attributes { static_basis: I64Array }
        flags { disjoint }
        inferred results { linear_index: INDEX }
        traits { Pure, OperandSegments }
        syntax: format(
            "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` custom<Basis>($dynamic_basis, $static_basis) \
             attr-dict `:` type($linear_index)"
        ).with(&[syntax::BASIS]),
        verify: verify::linearize_index,
    }
}

impl DelinearizeIndexOperation {
    /// The sizes of the dimensions, perhaps without the first.
    pub fn basis<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_basis(ir), self.dynamic_basis(ir))
    }
}

impl LinearizeIndexOperation {
    /// The sizes of the dimensions, perhaps without the first.
    pub fn basis<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_basis(ir), self.dynamic_basis(ir))
    }
}
