//! Recipes that clauses refer to by name, and the storage of variables.

use marlstone_parser::prelude::*;

use crate::{attributes::*, types::*, verify};

operations! {
    group omp_declaration_operations;

    /// Says how to make, fill and release a thread's own copy of a variable.
    op Private = "omp.private" {
        attributes { sym_name: SymbolName, type: AnyType, data_sharing_type: DataSharing }
        regions { init_region: ANY_REGION, copy_region: ANY_REGION, dealloc_region: ANY_REGION }
        traits { IsolatedFromAbove }
        syntax: format(
            "$data_sharing_type $sym_name `:` $type (`init` $init_region^)? (`copy` $copy_region^)? (`dealloc` \
             $dealloc_region^)? attr-dict"
        ),
        verify_regions: verify::private_regions,
    }

    /// Says how to start and combine the partial results of a reduction.
    op DeclareReduction = "omp.declare_reduction" {
        attributes { sym_name: SymbolName, type: AnyType, byref_element_type?: AnyType }
        regions {
            alloc_region: AT_MOST_ONE_BLOCK, initializer_region: ANY_REGION, reduction_region: ANY_REGION,
            atomic_reduction_region: ANY_REGION, cleanup_region: ANY_REGION, data_ptr_ptr_region: AT_MOST_ONE_BLOCK,
        }
        traits { IsolatedFromAbove, Symbol }
        syntax: format(
            "$sym_name `:` $type \
             attr-dict-with-keyword (`alloc` $alloc_region^)? `init` $initializer_region `combiner` $reduction_region \
             (`atomic` $atomic_reduction_region^)? (`cleanup` $cleanup_region^)? (`data_ptr_ptr` \
             $data_ptr_ptr_region^)?"
        ),
        verify_regions: verify::declare_reduction_regions,
    }

    /// Says how to map the values of a type.
    op DeclareMapper = "omp.declare_mapper" {
        attributes { sym_name: SymbolName, type: AnyType }
        regions { body: ANY_REGION }
        traits { IsolatedFromAbove, SingleBlock, Symbol }
        syntax: format("$sym_name `:` $type $body attr-dict"),
        verify_regions: verify::declare_mapper_regions,
    }

    /// Ends an `omp.declare_mapper` with the mappings that it stands for.
    op DeclareMapperInfo = "omp.declare_mapper.info" {
        operands { map_vars*: POINTER_LIKE }
        traits { Terminator }
        rules { parent(&["omp.declare_mapper"]) }
        syntax: format("oilist(`map_entries` `(` $map_vars `:` type($map_vars) `)`) attr-dict"),
        verify: verify::map_entries,
    }

    /// Gives the address of this thread's copy of a global.
    op Threadprivate = "omp.threadprivate" {
        operands { sym_addr: POINTER_LIKE }
        inferred results { tls_addr: POINTER_LIKE }
        rules { same_type(&["sym_addr", "tls_addr"]) }
        syntax: format("$sym_addr `:` type($sym_addr) `->` type($tls_addr) attr-dict"),
    }

    /// Chooses the allocator and the alignment of variables.
    op AllocateDir = "omp.allocate_dir" {
        operands { var_list*: ANY_TYPE, allocator?: I64 }
        attributes { align?: Positive<I64> }
        traits { OperandSegments }
        syntax: format(
            "`(` $var_list `:` type($var_list) `)` oilist(`align` `(` $align `)` | `allocator` `(` $allocator `)`) \
             attr-dict"
        ),
        verify: verify::allocate_dir,
    }
}
