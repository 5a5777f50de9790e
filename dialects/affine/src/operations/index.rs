//! Arithmetic on indices.

use marlstone_ir::definition::{AttributeKind, AttributeRule};
use marlstone_ir::{Arena, Attribute, Context};
use marlstone_parser::prelude::*;
use marlstone_support::MixedList;

use crate::{syntax, verify};

/// The kind of a flag that the generic form always shows: as `unit` if it is set, and else as `false`.
pub enum Promise {}

impl AttributeKind for Promise {
    type Value<'c> = bool;

    const RULE: AttributeRule = AttributeRule {
        summary: "`unit` or `false`",
        accepts: |attribute| Self::decode(attribute).is_some(),
        ..Unit::RULE
    };

    fn decode(attribute: Attribute) -> Option<bool> {
        if attribute.is_unit() { Some(true) } else { Bool::decode(attribute) }
    }

    fn encode<'c>(context: &'c Context, is_set: bool) -> Attribute<'c> {
        if is_set { Attribute::unit(context) } else { Bool::encode(context, false) }
    }
}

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
        ).with(&[marlstone_support::BASIS]),
        verify: verify::delinearize_index,
    }

    /// The row-major position of indices. `disjoint` promises that each is within the size of its dimension.
    op LinearizeIndex = "affine.linearize_index" {
        operands { multi_index*: INDEX, dynamic_basis*: INDEX }
        attributes { static_basis: I64Array, disjoint: Promise = false }
        inferred results { linear_index: INDEX }
        traits { Pure, OperandSegments }
        syntax: format(
            "`` custom<Disjoint>($disjoint) ` ` `[` $multi_index `]` `by` custom<Basis>($dynamic_basis, \
             $static_basis) attr-dict `:` type($linear_index)"
        ).with(&[syntax::DISJOINT, marlstone_support::BASIS]),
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
