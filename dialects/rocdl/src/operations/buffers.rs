//! Accesses through buffer descriptors, held as pointers or as four words.

use marlstone_llvm::{AliasScope, SHORT_POINTER, TBAATag, constraints::*};
use marlstone_parser::prelude::*;

use crate::{constraints::*, syntax};

operations! {
    group rocdl_buffer_operations;

    /// A descriptor for `num_records` records at an address.
    op MakeBufferRsrc = "rocdl.make.buffer.rsrc" {
        operands { base: POINTER, stride: I16, num_records: I64, flags: I32 }
        results { res: POINTER }
        traits { Pure }
        syntax: format(
            "operands attr-dict `:` custom<Pointer>(type($base)) `to` custom<Pointer>(type($res))"
        ).with(&[SHORT_POINTER]),
    }

    /// Reads from a buffer.
    op RawPtrBufferLoad = "rocdl.raw.ptr.buffer.load" {
        operands { rsrc: BUFFER_POINTER, offset: I32, soffset: I32, aux: I32 }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        results { res: TYPE }
        implements { Effects(&[Effect::read("rsrc")]) }
        syntax: format("operands attr-dict `:` type($res)"),
    }

    /// Copies from a buffer to local memory.
    op RawPtrBufferLoadLds = "rocdl.raw.ptr.buffer.load.lds" {
        operands {
            rsrc: BUFFER_POINTER,
            lds_ptr: SHARED_POINTER,
            size: I32,
            voffset: I32,
            soffset: I32,
            offset: I32,
            aux: I32,
        }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        implements { Effects(&[Effect::read("rsrc"), Effect::write("lds_ptr")]) }
        syntax: format("operands attr-dict"),
    }

    /// Writes to a buffer.
    op RawPtrBufferStore = "rocdl.raw.ptr.buffer.store" {
        operands { vdata: TYPE, rsrc: BUFFER_POINTER, offset: I32, soffset: I32, aux: I32 }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        implements { Effects(&[Effect::write("rsrc")]) }
        syntax: format("operands attr-dict `:` type($vdata)"),
    }

    family {
        operands { vdata: TYPE, rsrc: BUFFER_POINTER, offset: I32, soffset: I32, aux: I32 }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        implements { Effects(&[Effect::read("rsrc"), Effect::write("rsrc")]) }
        syntax: format("operands attr-dict `:` type($vdata)"),
    } for {
        /// Adds floats to a buffer in one step.
        op RawPtrBufferAtomicFadd = "rocdl.raw.ptr.buffer.atomic.fadd";
        /// Keeps the larger of two floats in a buffer, in one step.
        op RawPtrBufferAtomicFmax = "rocdl.raw.ptr.buffer.atomic.fmax";
        /// Keeps the larger of two signed integers in a buffer, in one step.
        op RawPtrBufferAtomicSmax = "rocdl.raw.ptr.buffer.atomic.smax";
        /// Keeps the smaller of two unsigned integers in a buffer, in one step.
        op RawPtrBufferAtomicUmin = "rocdl.raw.ptr.buffer.atomic.umin";
    }

    /// Stores `src` in one step if the buffer holds `cmp`, and gives the old value.
    op RawPtrBufferAtomicCmpSwap = "rocdl.raw.ptr.buffer.atomic.cmpswap" {
        operands { src: TYPE, cmp: TYPE, rsrc: BUFFER_POINTER, offset: I32, soffset: I32, aux: I32 }
        attributes { alias_scopes?: ArrayOf<AliasScope>, noalias_scopes?: ArrayOf<AliasScope>, tbaa?: ArrayOf<TBAATag> }
        inferred results { res: TYPE }
        rules { same_type(&["res", "src", "cmp"]) }
        implements { Effects(&[Effect::read("rsrc"), Effect::write("rsrc")]) }
        syntax: format("operands attr-dict `:` type($res)"),
    }

    /// As `raw.ptr.buffer.load`, with the descriptor in four words.
    op RawBufferLoad = "rocdl.raw.buffer.load" {
        operands { rsrc: TYPE, offset: TYPE, soffset: TYPE, aux: TYPE }
        results { res: TYPE }
        implements { syntax::HAS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_buffer_access, syntax::print_buffer_access),
    }

    family {
        operands { vdata: TYPE, rsrc: TYPE, offset: TYPE, soffset: TYPE, aux: TYPE }
        implements { syntax::HAS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_buffer_access, syntax::print_buffer_access),
    } for {
        /// As `raw.ptr.buffer.store`, with the descriptor in four words.
        op RawBufferStore = "rocdl.raw.buffer.store";
        /// As `raw.ptr.buffer.atomic.fadd`, with the descriptor in four words.
        op RawBufferAtomicFAdd = "rocdl.raw.buffer.atomic.fadd";
        /// As `raw.ptr.buffer.atomic.fmax`, with the descriptor in four words.
        op RawBufferAtomicFMax = "rocdl.raw.buffer.atomic.fmax";
        /// As `raw.ptr.buffer.atomic.smax`, with the descriptor in four words.
        op RawBufferAtomicSMax = "rocdl.raw.buffer.atomic.smax";
        /// As `raw.ptr.buffer.atomic.umin`, with the descriptor in four words.
        op RawBufferAtomicUMin = "rocdl.raw.buffer.atomic.umin";
    }

    /// As `raw.ptr.buffer.atomic.cmpswap`, with the descriptor in four words.
    op RawBufferAtomicCmpSwap = "rocdl.raw.buffer.atomic.cmpswap" {
        operands { src: TYPE, cmp: TYPE, rsrc: TYPE, offset: I32, soffset: I32, aux: I32 }
        inferred results { res: TYPE }
        rules { same_type(&["res", "src", "cmp"]) }
        syntax: format("attr-dict `(` operands `)` `:` type($res) `,` type($rsrc)"),
    }
}
