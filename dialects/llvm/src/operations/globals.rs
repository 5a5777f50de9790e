//! Symbols, their addresses, and the settings of a module.

use marlstone_ir::{Arena, Operation};
use marlstone_parser::prelude::*;

use crate::{ReturnOperation, attributes::*, constraints::*, syntax::*, types::*, verify};

operations! {
    group llvm_global_operations;

    /// The address of a tagged block.
    op BlockAddress = "llvm.blockaddress" {
        attributes { block_addr: BlockAddress }
        results { res: POINTER }
        traits { Pure, ConstantLike }
        implements { SymbolUses(verify::block_address) }
        syntax: format("$block_addr attr-dict `:` qualified(type($res))"),
    }

    /// Holds the selectors of a module.
    op Comdat = "llvm.comdat" {
        attributes { sym_name: SymbolName }
        regions { body: SINGLE_BLOCK }
        traits { NoRegionArguments, NoTerminator, SingleBlock, Symbol, SymbolTable }
        syntax: format("$sym_name $body attr-dict"),
        verify_regions: verify::comdat_regions,
    }

    /// Tells the linker which of several definitions to keep.
    op ComdatSelector = "llvm.comdat_selector" {
        attributes { sym_name: SymbolName, comdat: Bare<ComdatKind> }
        traits { Symbol }
        syntax: format("$sym_name $comdat attr-dict"),
    }

    /// The address of a function that behaves as the named one and lives in this linked object.
    op DSOLocalEquivalent = "llvm.dso_local_equivalent" {
        attributes { function_name: FlatSymbolRef }
        results { res: POINTER }
        traits { Pure, ConstantLike }
        implements { SymbolUses(verify::dso_local_equivalent) }
        syntax: format("$function_name attr-dict `:` qualified(type($res))"),
    }

    /// A function. One with no body is defined elsewhere.
    op LLVMFunc = "llvm.func" {
        attributes {
            sym_name: Str,
            sym_visibility?: Str,
            function_type: LlvmFunction,
            linkage: Linkage = Linkage::External,
            calling_convention as "CConv": CallingConvention = CallingConvention::C,
            comdat?: SymbolRef,
            personality?: FlatSymbolRef,
            garbage_collector as "garbageCollector"?: Str,
            passthrough?: Array,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            function_entry_count?: I64,
            memory_effects?: MemoryEffects,
            linker_visibility as "visibility_": LinkerVisibility = LinkerVisibility::Default,
            section?: Str,
            unnamed_addr?: UnnamedAddress,
            alignment?: I64,
            vscale_range?: VScaleRange,
            frame_pointer?: FramePointer,
            target_cpu?: Str,
            tune_cpu?: Str,
            reciprocal_estimates?: Str,
            prefer_vector_width?: Str,
            target_features?: TargetFeatures,
            no_infs_fp_math?: Bool,
            no_nans_fp_math?: Bool,
            no_signed_zeros_fp_math?: Bool,
            denormal_fp_math?: Str,
            denormal_fp_math_f32?: Str,
            fp_contract?: Str,
            instrument_function_entry?: Str,
            instrument_function_exit?: Str,
            vec_type_hint?: VecTypeHint,
            work_group_size_hint?: I32Array,
            reqd_work_group_size?: I32Array,
            intel_reqd_sub_group_size?: I32,
            uwtable_kind?: UnwindTableKind,
        }
        flags {
            dso_local,
            convergent,
            arm_streaming,
            arm_locally_streaming,
            arm_streaming_compatible,
            arm_new_za,
            arm_in_za,
            arm_out_za,
            arm_inout_za,
            arm_preserves_za,
            no_inline,
            always_inline,
            inline_hint,
            no_unwind,
            will_return,
            optimize_none,
        }
        regions { body: ANY_REGION }
        traits { AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        implements { CALLABLE, SymbolUses(verify::selector) }
        syntax: custom(parse_llvm_func, print_llvm_func),
        verify: verify::llvm_func,
    }

    /// Arguments for the linker.
    op LinkerOptions = "llvm.linker_options" {
        attributes { options: ArrayOf<Str> }
        syntax: format("$options attr-dict"),
        verify: verify::at_module_level,
    }

    /// The address of a symbol.
    op AddressOf = "llvm.mlir.addressof" {
        attributes { global_name: FlatSymbolRef }
        results { res: POINTER }
        traits { Pure, ConstantLike }
        implements { SymbolUses(verify::address_of) }
        syntax: format("$global_name attr-dict `:` qualified(type($res))"),
    }

    /// Another name for the address that its initializer returns.
    op Alias = "llvm.mlir.alias" {
        attributes {
            alias_type: AnyType,
            sym_name: Str,
            linkage: Linkage,
            unnamed_addr?: UnnamedAddress,
            linker_visibility as "visibility_": LinkerVisibility = LinkerVisibility::Default,
        }
        flags { dso_local, thread_local as "thread_local_" }
        regions { initializer: SINGLE_BLOCK }
        traits { IsolatedFromAbove, Symbol }
        rules { terminated_by(ReturnOperation::definition) }
        syntax: custom(parse_alias, print_alias),
        verify: verify::alias,
        verify_regions: verify::alias_regions,
    }

    /// A global variable, with a value, an initializer or neither.
    op Global = "llvm.mlir.global" {
        attributes {
            global_type: AnyType,
            sym_name: Str,
            linkage: Linkage,
            value?: AnyAttribute,
            alignment?: I64,
            addr_space: NonNegative<I32> = 0,
            unnamed_addr?: UnnamedAddress,
            section?: Str,
            comdat?: SymbolRef,
            dbg_exprs?: ArrayOf<DIGlobalVariableExpression>,
            linker_visibility as "visibility_": LinkerVisibility = LinkerVisibility::Default,
            target_specific_attrs?: Array,
        }
        flags { constant, dso_local, thread_local as "thread_local_", externally_initialized }
        regions { initializer: AT_MOST_ONE_BLOCK }
        traits { IsolatedFromAbove, Symbol }
        rules { terminated_by(ReturnOperation::definition) }
        implements { SymbolUses(verify::selector) }
        syntax: custom(parse_global, print_global),
        verify: verify::global,
        verify_regions: verify::global_regions,
    }

    /// The functions to run when the program is loaded.
    op GlobalCtors = "llvm.mlir.global_ctors" {
        attributes { ctors: ArrayOf<FlatSymbolRef>, priorities: ArrayOf<I32>, data: Array }
        implements { SymbolUses(verify::structors) }
        syntax: format("`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"),
    }

    /// The functions to run when the program is unloaded.
    op GlobalDtors = "llvm.mlir.global_dtors" {
        attributes { dtors: ArrayOf<FlatSymbolRef>, priorities: ArrayOf<I32>, data: Array }
        implements { SymbolUses(verify::structors) }
        syntax: format("`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"),
    }

    /// A function that a resolver chooses when the program is loaded.
    op IFunc = "llvm.mlir.ifunc" {
        attributes {
            sym_name: SymbolName,
            i_func_type: AnyType,
            resolver: FlatSymbolRef,
            resolver_type: AnyType,
            linkage: Linkage,
            address_space: NonNegative<I32> = 0,
            unnamed_addr: UnnamedAddress = UnnamedAddress::None,
            linker_visibility as "visibility_": LinkerVisibility = LinkerVisibility::Default,
        }
        flags { dso_local }
        traits { IsolatedFromAbove, Symbol }
        implements { SymbolUses(verify::resolver) }
        syntax: format(
            "custom<Linkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name `:` $i_func_type `,` \
             $resolver_type $resolver attr-dict"
        ).with(&[LINKAGE]),
        verify: verify::i_func,
    }

    /// Settings of the whole module.
    op ModuleFlags = "llvm.module_flags" {
        attributes { flags: ArrayOf<ModuleFlag> }
        syntax: format("$flags attr-dict"),
        verify: verify::at_module_level,
    }
}

const CALLABLE: Callable = Callable {
    argument_types: |function, ir| signature(function, ir).map(LlvmFunctionType::parameters).unwrap_or_default(),
    result_types: |function, ir| signature(function, ir).and_then(LlvmFunctionType::returned).into_iter().collect(),
};

fn signature<'c>(function: Operation, ir: &Arena<'c>) -> Option<LlvmFunctionType<'c>> {
    function.cast::<LLVMFuncOperation>(ir).map(|function| function.function_type(ir))
}
