//! Making sparse tensors, and reaching their buffers.

use marlstone_parser::prelude::*;
use marlstone_support::constant_integer;

use crate::{SparseTensorEncoding, infer, types::*, verify};

operations! {
    group sparse_tensor_storage_operations;

    /// A sparse tensor made of given buffers.
    op Assemble = "sparse_tensor.assemble" {
        operands { levels*: ranked_tensor_of(&one_of(&[SIGNLESS_INTEGER, INDEX])), values: RANKED_TENSOR }
        results { result: SPARSE }
        traits { Pure }
        syntax: format(
            "` ` `(` $levels `)` `,` $values attr-dict `:` `(` type($levels) `)` `,` type($values) `to` \
             type($result)"
        ),
        verify: verify::assemble,
    }

    /// Inserts an expanded last level into a tensor, and clears the expansion.
    op Compress = "sparse_tensor.compress" {
        operands {
            values: all_of(&[STRIDED_MEMREF, rank(1, 1)]),
            filled: all_of(&[memref_of(&I1), rank(1, 1)]),
            added: all_of(&[memref_of(&INDEX), rank(1, 1)]),
            count: INDEX,
            tensor: SPARSE,
            lvl_coords*: INDEX,
        }
        inferred results { result: SPARSE }
        rules { same_type(&["tensor", "result"]) }
        syntax: format(
            "$values `,` $filled `,` $added `,` $count `into` $tensor `[` $lvl_coords `]` attr-dict `:` \
             type($values) `,` type($filled) `,` type($added) `,` type($tensor)"
        ),
        verify: verify::compress,
    }

    /// Joins tensors along a dimension.
    op Concatenate = "sparse_tensor.concatenate" {
        operands { inputs*: RANKED_TENSOR }
        attributes { dimension: Index }
        results { result: RANKED_TENSOR }
        traits { Pure }
        syntax: format("$inputs attr-dict `:` type($inputs) `to` type($result)"),
        verify: verify::concatenate,
    }

    /// The same elements in another encoding, or none.
    op Convert = "sparse_tensor.convert" {
        operands { source: RANKED_TENSOR }
        results { dest: RANKED_TENSOR }
        traits { Pure }
        syntax: format("$source attr-dict `:` type($source) `to` type($dest)"),
        verify: verify::convert,
    }

    family {
        operands { tensor: SPARSE }
        attributes { level: Index }
        inferred results { result: BUFFER }
        traits { Pure }
        syntax: format("$tensor attr-dict `:` type($tensor) `to` type($result)"),
        infer: infer::buffer,
        verify: verify::buffer,
    } for {
        /// The buffer of a level's coordinates.
        op ToCoordinates = "sparse_tensor.coordinates";
        /// The buffer that says where a level's runs start.
        op ToPositions = "sparse_tensor.positions";
    }

    family {
        operands { tensor: SPARSE }
        inferred results { result: BUFFER }
        traits { Pure }
        syntax: format("$tensor attr-dict `:` type($tensor) `to` type($result)"),
        infer: infer::buffer,
        verify: verify::buffer,
    } for {
        /// The buffer of coordinates that the last levels share.
        op ToCoordinatesBuffer = "sparse_tensor.coordinates_buffer";
        /// The buffer of stored elements.
        op ToValues = "sparse_tensor.values";
    }

    /// Turns indices into the coordinates of levels, or back.
    op CrdTranslate = "sparse_tensor.crd_translate" {
        operands { in_crds*: INDEX }
        attributes { direction: Direction, encoder: SparseTensorEncoding }
        results { out_crds*: INDEX }
        traits { Pure }
        syntax: format("$direction `[` $in_crds `]` `as` $encoder attr-dict `:` type($out_crds)"),
        verify: verify::crd_translate,
    }

    /// Copies a sparse tensor's buffers out, and tells how much of each is used.
    op Disassemble = "sparse_tensor.disassemble" {
        operands {
            tensor: SPARSE,
            out_levels*: ranked_tensor_of(&one_of(&[SIGNLESS_INTEGER, INDEX])),
            out_values: RANKED_TENSOR,
        }
        results {
            ret_levels*: ranked_tensor_of(&one_of(&[SIGNLESS_INTEGER, INDEX])),
            ret_values: RANKED_TENSOR,
            lvl_lens*: LENGTH,
            val_len: LENGTH,
        }
        traits { Pure }
        implements { ResultNames::each(&["ret_levels", "ret_values", "lvl_lens", "val_len"]) }
        syntax: format(
            "$tensor attr-dict `:` type($tensor)`out_lvls` `(` $out_levels `:` type($out_levels) `)` `out_vals` `(` \
             $out_values `:` type($out_values) `)` `->``(` type($ret_levels) `)` `,` type($ret_values) `,` `(` \
             type($lvl_lens) `)` `,` type($val_len)"
        ),
        verify: verify::disassemble,
    }

    /// Dense scratch buffers for one run of the last level.
    op Expand = "sparse_tensor.expand" {
        operands { tensor: SPARSE }
        results {
            values: all_of(&[STRIDED_MEMREF, rank(1, 1)]),
            filled: all_of(&[memref_of(&I1), rank(1, 1)]),
            added: all_of(&[memref_of(&INDEX), rank(1, 1)]),
            count: INDEX,
        }
        implements { ResultNames::each(&["values", "filled", "added", "count"]) }
        syntax: format("$tensor attr-dict `:` type($tensor) `to` type($values) `,` type($filled) `,` type($added)"),
    }

    /// Whether the program uses the support library.
    op HasRuntimeLibrary = "sparse_tensor.has_runtime_library" {
        inferred results { result: I1 }
        syntax: format("attr-dict"),
    }

    /// Makes a tensor whole again after its buffers were changed.
    op Load = "sparse_tensor.load" {
        operands { tensor: SPARSE }
        flags { has_inserts as "hasInserts" }
        inferred results { result: ANY_TENSOR }
        traits { SameOperandsAndResultType }
        syntax: format("$tensor (`hasInserts` $has_inserts^)? attr-dict `:` type($tensor)"),
    }

    /// The size of a level.
    op Lvl = "sparse_tensor.lvl" {
        operands { source: SPARSE, index: INDEX }
        inferred results { result: INDEX }
        traits { NoMemoryEffect }
        implements { SpeculatableIf(|query, ir| constant_integer(query.operands(ir)[1], ir).is_some()) }
        syntax: format("attr-dict $source `,` $index `:` type($source)"),
        verify: verify::lvl,
    }

    /// Reads a sparse tensor from a source, such as a file.
    op New = "sparse_tensor.new" {
        operands { source: ANY_TYPE }
        results { result: SPARSE }
        traits { Pure }
        syntax: format("$source attr-dict `:` type($source) `to` type($result)"),
    }

    /// The number of stored elements.
    op NumberOfEntries = "sparse_tensor.number_of_entries" {
        operands { tensor: SPARSE }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("$tensor attr-dict `:` type($tensor)"),
    }

    /// Writes a sparse tensor to a destination, such as a file.
    op Out = "sparse_tensor.out" {
        operands { tensor: SPARSE, dest: ANY_TYPE }
        syntax: format("$tensor `,` $dest attr-dict `:` type($tensor) `,` type($dest)"),
    }

    /// Writes a sparse tensor's buffers to standard output.
    op Print = "sparse_tensor.print" {
        operands { tensor: SPARSE }
        syntax: format("$tensor attr-dict `:` type($tensor)"),
    }

    /// Appends copies of a value to a buffer, growing it if need be.
    op PushBack = "sparse_tensor.push_back" {
        operands { cur_size: INDEX, in_buffer: all_of(&[ANY_MEMREF, rank(1, 1)]), value: ANY_TYPE, n?: INDEX }
        flags { inbounds }
        inferred results { out_buffer: all_of(&[ANY_MEMREF, rank(1, 1)]), new_size: INDEX }
        rules { derived("value", "in_buffer", element_type), same_type(&["in_buffer", "out_buffer"]) }
        implements { ResultNames::each(&["outBuffer", "newSize"]) }
        syntax: format(
            "(`inbounds` $inbounds^)? $cur_size `,` $in_buffer `,` $value (`,` $n^ )? attr-dict `:` type($cur_size) \
             `,` type($in_buffer) `,` type($value) (`,` type($n)^ )?"
        ),
        verify: verify::push_back,
    }

    /// The same buffers under another map.
    op ReinterpretMap = "sparse_tensor.reinterpret_map" {
        operands { source: SPARSE }
        results { dest: SPARSE }
        traits { NoMemoryEffect }
        syntax: format("$source attr-dict `:` type($source) `to` type($dest)"),
        verify: verify::reinterpret_map,
    }

    /// Sorts a list of coordinates.
    op ReorderCOO = "sparse_tensor.reorder_coo" {
        operands { input_coo: SPARSE }
        attributes { algorithm: SortAlgorithm }
        results { result_coo: SPARSE }
        traits { Pure }
        syntax: format("$algorithm $input_coo attr-dict`:` type($input_coo) `to` type($result_coo)"),
        verify: verify::reorder_coo,
    }

    /// Where a slice starts along a dimension.
    op ToSliceOffset = "sparse_tensor.slice.offset" {
        operands { slice: SLICE }
        attributes { dim: Index }
        inferred results { offset: INDEX }
        traits { Pure }
        syntax: format("$slice `at` $dim attr-dict `:` type($slice)"),
        verify: verify::slice_dimension,
    }

    /// The step of a slice along a dimension.
    op ToSliceStride = "sparse_tensor.slice.stride" {
        operands { slice: SLICE }
        attributes { dim: Index }
        inferred results { stride: INDEX }
        traits { Pure }
        syntax: format("$slice `at` $dim attr-dict `:` type($slice)"),
        verify: verify::slice_dimension,
    }

    /// Sorts rows of keys, and other buffers along with them.
    op Sort = "sparse_tensor.sort" {
        operands {
            n: INDEX,
            xy: all_of(&[memref_of(&one_of(&[ANY_INTEGER, INDEX])), rank(1, 1)]),
            ys*: all_of(&[ANY_MEMREF, rank(1, 1)]),
        }
        attributes { perm_map: Map, ny?: Index, algorithm: SortAlgorithm }
        syntax: format("$algorithm $n`,`$xy (`jointly` $ys^)? attr-dict`:` type($xy) (`jointly` type($ys)^)?"),
        verify: verify::sort,
    }

    /// One number of a storage specifier.
    op GetStorageSpecifier = "sparse_tensor.storage_specifier.get" {
        operands { specifier: SPECIFIER }
        attributes { specifier_kind as "specifierKind": SpecifierKind, level?: Index }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("$specifier $specifier_kind (`at` $level^)? attr-dict`:` qualified(type($specifier))"),
        verify: verify::specifier_field,
    }

    /// A storage specifier of zeros, or a slice's from that of its tensor.
    op StorageSpecifierInit = "sparse_tensor.storage_specifier.init" {
        operands { source?: SPECIFIER }
        results { result: SPECIFIER }
        traits { Pure }
        syntax: format(
            "attr-dict (`with` $source^)? `:` (`from` qualified(type($source))^ `to`)? qualified(type($result))"
        ),
    }

    /// A storage specifier with one number replaced.
    op SetStorageSpecifier = "sparse_tensor.storage_specifier.set" {
        operands { specifier: SPECIFIER, value: INDEX }
        attributes { specifier_kind as "specifierKind": SpecifierKind, level?: Index }
        inferred results { result: SPECIFIER }
        traits { Pure }
        rules { same_type(&["result", "specifier"]) }
        syntax: format(
            "$specifier $specifier_kind (`at` $level^)? `with` $value attr-dict `:` qualified(type($result))"
        ),
        verify: verify::specifier_field,
    }
}
