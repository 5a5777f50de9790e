//! Operations that rearrange a tensor for a faster kernel.

use marlstone_ir::{Arena, Operation};
use marlstone_parser::prelude::*;
use marlstone_support::{DYNAMIC_INDEX_LIST, DestinationStyle, MixedList, constant_integer};

use crate::{WinogradSize, verify};

const TENSOR_4D: TypeConstraint = all_of(&[ANY_TENSOR, rank(4, 4)]);
const TENSOR_6D: TypeConstraint = all_of(&[ANY_TENSOR, rank(6, 6)]);

operations! {
    group linalg_relayout;

    /// Prepares an FHWC filter for a Winograd convolution.
    op WinogradFilterTransform = "linalg.winograd_filter_transform" {
        operands { filter: TENSOR_4D, output: TENSOR_4D }
        attributes { fmr: WinogradSize }
        results { result: TENSOR_4D }
        rules { same_element_type(&["filter", "output"]), check(DestinationStyle::verify) }
        implements { DestinationStyle { destinations: "output" } }
        syntax: format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $filter `:` type($filter) `)` `outs` `(` $output `:` \
             type($output) `)` `->` type($result)"
        ),
        verify: verify::winograd_filter_transform,
    }

    /// Cuts an NHWC input into the transformed tiles of a Winograd convolution.
    op WinogradInputTransform = "linalg.winograd_input_transform" {
        operands { input: TENSOR_4D, output: TENSOR_6D }
        attributes { fmr: WinogradSize }
        results { result: TENSOR_6D }
        rules { same_element_type(&["input", "output"]), check(DestinationStyle::verify) }
        implements { DestinationStyle { destinations: "output" } }
        syntax: format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` type($output) \
             `)` `->` type($result)"
        ),
        verify: verify::winograd_input_transform,
    }

    /// Turns the tiles that a Winograd convolution computed into an NHWC output.
    op WinogradOutputTransform = "linalg.winograd_output_transform" {
        operands { value: TENSOR_6D, output: TENSOR_4D }
        attributes { fmr: WinogradSize }
        results { result: TENSOR_4D }
        rules { same_element_type(&["value", "output"]), check(DestinationStyle::verify) }
        implements { DestinationStyle { destinations: "output" } }
        syntax: format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $value `:` type($value) `)` `outs` `(` $output `:` type($output) \
             `)` `->` type($result)"
        ),
        verify: verify::winograd_output_transform,
    }

    /// Cuts dimensions into tiles, which become the innermost dimensions. `padding_value` fills partial tiles.
    op Pack = "linalg.pack" {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, padding_value?: ANY_TYPE, inner_tiles*: INDEX }
        attributes { outer_dims_perm?: I64Array = &[], inner_dims_pos: I64Array, static_inner_tiles: I64Array }
        inferred results { result: RANKED_TENSOR }
        traits { OperandSegments, NoMemoryEffect }
        rules { same_type(&["dest", "result"]) }
        implements {
            ResultNames::one("pack"),
            DestinationStyle { destinations: "dest" },
            SpeculatableIf(has_static_tiling),
        }
        syntax: format(
            "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? (`outer_dims_perm` `=` \
             $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=` \
             custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) \
             `->` type($dest)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::pack,
    }

    /// Joins the tiles that a `linalg.pack` cut, and drops their padding.
    op Unpack = "linalg.unpack" {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, inner_tiles*: INDEX }
        attributes { outer_dims_perm?: I64Array = &[], inner_dims_pos: I64Array, static_inner_tiles: I64Array }
        inferred results { result: RANKED_TENSOR }
        traits { NoMemoryEffect }
        rules { same_type(&["dest", "result"]) }
        implements {
            ResultNames::one("unpack"),
            DestinationStyle { destinations: "dest" },
            SpeculatableIf(has_static_tiling),
        }
        syntax: format(
            "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` \
             `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) \
             `->` type($dest)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::unpack,
    }
}

impl PackOperation {
    /// The size of the tiles in each of `inner_dims_pos`.
    pub fn tile_sizes<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_inner_tiles(ir), self.inner_tiles(ir))
    }
}

impl UnpackOperation {
    /// The size of the tiles in each of `inner_dims_pos`.
    pub fn tile_sizes<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_inner_tiles(ir), self.inner_tiles(ir))
    }
}

/// Whether the tiles are known to fit, or padding makes them.
fn has_static_tiling(operation: Operation, ir: &Arena) -> bool {
    let is_constant = |&tile| constant_integer(tile, ir).is_some();
    operation.cast::<PackOperation>(ir).is_some_and(|pack| pack.padding_value(ir).is_some())
        || operation.values_of(ir, "inner_tiles").iter().all(is_constant)
            && operation.operand_types(ir).take(2).all(|ty| ty.has_static_shape())
}
