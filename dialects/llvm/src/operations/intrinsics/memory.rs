//! Blocks of memory, and facts about it.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*};

operations! {
    group llvm_memory_intrinsics;

    /// An alias scope starts here.
    op NoAliasScopeDecl = "llvm.intr.experimental.noalias.scope.decl" {
        attributes { scope: AliasScope }
        syntax: format("$scope attr-dict"),
    }

    /// Memory may change again.
    op InvariantEnd = "llvm.intr.invariant.end" {
        operands { start: DEFAULT_POINTER, ptr: POINTER }
        attributes { size: I64 }
        syntax: format("$start `,` $size `,` $ptr attr-dict `:` qualified(type($ptr))"),
    }

    /// Memory does not change from here.
    op InvariantStart = "llvm.intr.invariant.start" {
        operands { ptr: POINTER }
        attributes { size: I64 }
        inferred results { res: DEFAULT_POINTER }
        syntax: format("$size `,` $ptr attr-dict `:` qualified(type($ptr))"),
    }

    family {
        operands { ptr: POINTER }
        inferred results { res: POINTER }
        traits { SameOperandsAndResultType }
        syntax: format("$ptr attr-dict `:` qualified(type($ptr))"),
    } for {
        /// The same address, in a new invariant group.
        op LaunderInvariantGroup = "llvm.intr.launder.invariant.group";
        /// The same address, in no invariant group.
        op StripInvariantGroup = "llvm.intr.strip.invariant.group";
    }

    family {
        operands { ptr: POINTER }
        syntax: format("$ptr attr-dict `:` qualified(type($ptr))"),
    } for {
        /// Stack memory is no longer in use.
        op LifetimeEnd = "llvm.intr.lifetime.end";
        /// Stack memory is in use from here.
        op LifetimeStart = "llvm.intr.lifetime.start";
        /// Frees the stack back to a saved top.
        op StackRestore = "llvm.intr.stackrestore";
    }

    family {
        operands { dst: POINTER, src: POINTER, len: SIGNLESS_INTEGER }
        attributes {
            is_volatile as "isVolatile": Bool,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        implements { Effects(&[Effect::write("dst"), Effect::read("src")]) }
    } for {
        /// Copies bytes between places that do not overlap.
        op Memcpy = "llvm.intr.memcpy";
        /// Copies bytes between places that may overlap.
        op Memmove = "llvm.intr.memmove";
    }

    /// Copies a fixed number of bytes without calling a library.
    op MemcpyInline = "llvm.intr.memcpy.inline" {
        operands { dst: POINTER, src: POINTER }
        attributes {
            len: AnyInteger,
            is_volatile as "isVolatile": Bool,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        implements { Effects(&[Effect::write("dst"), Effect::read("src")]) }
    }

    /// Fills bytes.
    op Memset = "llvm.intr.memset" {
        operands { dst: POINTER, val: I8, len: SIGNLESS_INTEGER }
        attributes {
            is_volatile as "isVolatile": Bool,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        implements { Effects(&[Effect::write("dst")]) }
    }

    /// Fills a fixed number of bytes without calling a library.
    op MemsetInline = "llvm.intr.memset.inline" {
        operands { dst: POINTER, val: I8 }
        attributes {
            len: AnyInteger,
            is_volatile as "isVolatile": Bool,
            access_groups?: ArrayOf<AccessGroup>,
            alias_scopes?: ArrayOf<AliasScope>,
            noalias_scopes?: ArrayOf<AliasScope>,
            tbaa?: ArrayOf<TBAATag>,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        implements { Effects(&[Effect::write("dst")]) }
    }

    /// Asks to bring an address into the cache.
    op Prefetch = "llvm.intr.prefetch" {
        operands { addr: POINTER }
        attributes { rw: I32, hint: I32, cache: I32 }
    }

    /// A pointer with some bits cleared.
    op PtrMask = "llvm.intr.ptrmask" {
        operands { ptr: POINTERS, mask: one_of(&[ANY_INTEGER, INTEGER_VECTOR]) }
        inferred results { res: POINTERS }
        traits { Pure }
        rules { same_type(&["ptr", "res"]) }
        syntax: format("$ptr `,` $mask attr-dict `:` functional-type(operands, results)"),
    }

    /// The top of the stack.
    op StackSave = "llvm.intr.stacksave" {
        results { res: TYPE }
        syntax: format("attr-dict `:` qualified(type($res))"),
    }

    /// This thread's address of a thread-local global.
    op ThreadlocalAddress = "llvm.intr.threadlocal.address" {
        operands { global: POINTER }
        results { res: TYPE }
        traits { Pure }
    }

    /// Copies a position among variadic arguments.
    op VaCopy = "llvm.intr.vacopy" {
        operands { dest_list: POINTER, src_list: POINTER }
        syntax: format("$src_list `to` $dest_list attr-dict `:` type(operands)"),
    }

    family {
        operands { arg_list: POINTER }
        syntax: format("$arg_list attr-dict `:` qualified(type($arg_list))"),
    } for {
        /// Ends reading variadic arguments.
        op VaEnd = "llvm.intr.vaend";
        /// Starts reading variadic arguments.
        op VaStart = "llvm.intr.vastart";
    }
}
