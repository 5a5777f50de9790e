//! Products, reductions and counting.

use marlstone_arith::FastMath;
use marlstone_ir::Arena;
use marlstone_parser::prelude::*;

use super::VECTOR;
use crate::mask::{MASKED_AS_LOOPS, MASKED_AS_RESULT, MASKED_AS_SOURCE};
use crate::shapes::{Dimension, dimensions_of};
use crate::{CombiningKind, IteratorType, syntax, verify};

operations! {
    group vector_arithmetic;

    /// A sum of products, whose `indexing_maps` say which dimensions are batched, kept and combined.
    op Contract = "vector.contract" {
        operands { lhs: VECTOR, rhs: VECTOR, acc: ANY_TYPE }
        attributes {
            indexing_maps: ArrayOf<Map>,
            iterator_types: ArrayOf<IteratorType>,
            kind: CombiningKind = CombiningKind::Add,
        }
        results { result: ANY_TYPE }
        traits { Pure }
        rules { same_element_type(&["lhs", "rhs"]), same_element_type(&["acc", "result"]) }
        implements { MASKED_AS_LOOPS }
        syntax: custom(syntax::parse_contract, syntax::print_contract),
        verify: verify::contract,
    }

    /// `lhs * rhs + acc` for each element, rounded once.
    op Fma = "vector.fma" {
        operands { lhs: vector_of(&ANY_FLOAT), rhs: vector_of(&ANY_FLOAT), acc: vector_of(&ANY_FLOAT) }
        inferred results { result: vector_of(&ANY_FLOAT) }
        traits { Pure, Elementwise }
        rules { same_type(&["lhs", "rhs", "acc", "result"]) }
        syntax: format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"),
    }

    /// Combines the elements along `reduction_dims` with `acc`.
    op MultiReduction = "vector.multi_reduction" {
        operands { source: VECTOR, acc: ANY_TYPE }
        attributes { kind: CombiningKind, reduction_dims: I64Array }
        inferred results { dest: ANY_TYPE }
        traits { Pure }
        rules { same_type(&["dest", "acc"]) }
        implements { MASKED_AS_SOURCE }
        syntax: format("$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)"),
        verify: verify::multi_reduction,
    }

    /// The product of each element of `lhs` with each of `rhs`, or with a scalar, combined with `acc`.
    op OuterProduct = "vector.outerproduct" {
        operands { lhs: VECTOR, rhs: ANY_TYPE, acc?: VECTOR }
        attributes { kind: CombiningKind = CombiningKind::Add }
        results { result: VECTOR }
        traits { Pure }
        rules { same_element_type(&["lhs", "rhs", "result"]), same_type(&["result", "acc"]) }
        implements { MASKED_AS_RESULT }
        syntax: custom(syntax::parse_outer_product, syntax::print_outer_product),
        verify: verify::outer_product,
    }

    /// Combines all elements of a vector of rank 0 or 1, and `acc`, into a scalar.
    op Reduction = "vector.reduction" {
        operands { vector: ANY_VECTOR, acc?: ANY_TYPE }
        attributes { kind: CombiningKind, fastmath: FastMath = FastMath::NONE }
        inferred results { dest: ANY_TYPE }
        traits { Pure }
        rules { same_type(&["dest", "acc"]), derived("dest", "vector", element_type) }
        implements { MASKED_AS_SOURCE }
        syntax: format(
            "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` \
             type($dest)"
        ),
        verify: verify::reduction,
    }

    /// The running combination along a dimension, and the last value of it.
    op Scan = "vector.scan" {
        operands { source: VECTOR, initial_value: ANY_VECTOR }
        attributes { kind: CombiningKind, reduction_dim: I64, inclusive: Bool }
        inferred results { dest: VECTOR, accumulated_value: ANY_VECTOR }
        traits { Pure }
        rules { same_type(&["source", "dest"]), same_type(&["initial_value", "accumulated_value"]) }
        implements { ResultNames::each(&["dest", "accumulated_value"]) }
        syntax: format("$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)"),
        verify: verify::scan,
    }

    /// The indices 0, 1, 2 and so on.
    op Step = "vector.step" {
        results { result: all_of(&[vector_of(&INDEX), rank(1, 1)]) }
        traits { Pure }
        syntax: format("attr-dict `:` type($result)"),
    }

    /// The factor by which the hardware multiplies scalable dimensions.
    op VectorScale = "vector.vscale" {
        inferred results { res: INDEX }
        traits { Pure }
        implements { ResultNames::one("vscale") }
        syntax: format("attr-dict"),
    }
}

impl ContractOperation {
    /// For each loop, the dimension that it indexes in `rhs`, or else in `lhs`.
    pub(crate) fn loop_dimensions(self, ir: &Arena) -> Vec<Option<Dimension>> {
        let mut loops = vec![None; self.iterator_types(ir).len()];
        for (map, input) in self.indexing_maps(ir).into_iter().zip([self.lhs(ir), self.rhs(ir)]) {
            for (result, dimension) in map.map().results().iter().zip(dimensions_of(input, ir)) {
                if let Some(slot) = result.as_dimension().and_then(|position| loops.get_mut(position)) {
                    *slot = Some(dimension);
                }
            }
        }
        loops
    }
}
