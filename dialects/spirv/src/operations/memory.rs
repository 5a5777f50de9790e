//! Variables, pointers and accesses.

use marlstone_parser::prelude::*;
use marlstone_support::Alignment32;

use crate::{constraints::*, enumerations::*, syntax, verify};

operations! {
    group spirv_memory_operations;

    /// A pointer to a part of a composite.
    op AccessChain = "spirv.AccessChain" {
        operands { base_ptr: POINTER, indices*: INTEGER }
        results { component_ptr: POINTER }
        traits { Pure }
        syntax: format(
            "$base_ptr `[` $indices `]` attr-dict `:` type($base_ptr) `,` type($indices) `->` type(results)"
        ),
        verify: verify::access_chain,
    }

    /// Copies one pointee over another.
    op CopyMemory = "spirv.CopyMemory" {
        operands { target: POINTER, source: POINTER }
        attributes {
            memory_access?: MemoryAccess,
            alignment?: Alignment32,
            source_memory_access?: MemoryAccess,
            source_alignment?: Alignment32,
        }
        syntax: custom(syntax::parse_copy, syntax::print_copy),
        verify: verify::copy,
    }

    family {
        operands { base_ptr: POINTER, element: INTEGER, indices*: INTEGER }
        results { result: POINTER }
        traits { Pure }
        syntax: format(
            "$base_ptr `[` $element ($indices^)? `]` attr-dict `:` type($base_ptr) `,` type($element) (`,` \
             type($indices)^)? `->` type($result)"
        ),
        verify: verify::access_chain,
    } for {
        /// As `spirv.PtrAccessChain`, with a promise to stay inside the object.
        op InBoundsPtrAccessChain = "spirv.InBoundsPtrAccessChain";
        /// Steps over `element` pointees, and then points to a part of that one.
        op PtrAccessChain = "spirv.PtrAccessChain";
    }

    /// Reads what a pointer points to.
    op Load = "spirv.Load" {
        operands { ptr: POINTER }
        attributes { memory_access?: MemoryAccess, alignment?: Alignment32 }
        inferred results { value: VALUE }
        rules { derived("value", "ptr", pointee) }
        syntax: custom(syntax::parse_load, syntax::print_load),
        verify: verify::access,
    }

    /// Overwrites what a pointer points to.
    op Store = "spirv.Store" {
        operands { ptr: POINTER, value: VALUE }
        attributes { memory_access?: MemoryAccess, alignment?: Alignment32 }
        rules { derived("value", "ptr", pointee) }
        syntax: custom(syntax::parse_store, syntax::print_store),
        verify: verify::access,
    }

    /// Memory that lives as long as the function's call.
    op Variable = "spirv.Variable" {
        operands { initializer?: ANY_TYPE }
        attributes { storage_class: StorageClass }
        results { pointer: POINTER }
        syntax: custom(syntax::parse_variable, syntax::print_variable),
        verify: verify::variable,
    }
}
