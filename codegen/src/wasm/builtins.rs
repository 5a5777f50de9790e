//! The functions that every module carries, so that it needs no runtime.

use wasm_encoder::{
    BlockType::Empty,
    Function, InstructionSink,
    ValType::{self, F32, F64, I32, I64},
};

use super::{
    link::Linker,
    memory::{ALIGNMENT, CALL, FAILURE, FREE_LISTS, HEAP_END, MemoryMap, PAGE, STACK_POINTER, at},
    threads,
};
use crate::translate::imports;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Allocate,
    Free,
    Fail,
    Move,
    /// The upper half of an unsigned product.
    MultiplyHigh,
    FusedMultiplyAdd,
    /// The host's way to [`Self::Allocate`].
    AllocateForHost,
    Reset,
    // The rest are only in a module with threads.
    LockedAllocate,
    LockedFree,
    LockedFail,
    Parallel,
    Work,
    Help,
}

/// Before each allocation lie two 32-bit words. The first is the complement of its address while it is live, and else
/// the next free block. The second is the address of its free list.
const HEADER: i32 = 8;

impl Builtin {
    const ALL: [Self; 14] = [
        Self::Allocate,
        Self::Free,
        Self::Fail,
        Self::Move,
        Self::MultiplyHigh,
        Self::FusedMultiplyAdd,
        Self::AllocateForHost,
        Self::Reset,
        Self::LockedAllocate,
        Self::LockedFree,
        Self::LockedFail,
        Self::Parallel,
        Self::Work,
        Self::Help,
    ];

    /// Those of a module, in the order of their indices.
    pub(super) fn all(has_threads: bool) -> &'static [Self] {
        if has_threads { &Self::ALL } else { &Self::ALL[..Self::LockedAllocate as usize] }
    }

    /// The one that stands for an import of translated code.
    pub(super) fn named(name: &str, has_threads: bool) -> Option<Self> {
        match name {
            imports::ALLOCATE if has_threads => Some(Self::LockedAllocate),
            imports::FREE if has_threads => Some(Self::LockedFree),
            imports::FAIL if has_threads => Some(Self::LockedFail),
            imports::PARALLEL => Some(Self::Parallel),
            imports::ALLOCATE => Some(Self::Allocate),
            imports::FREE => Some(Self::Free),
            imports::FAIL => Some(Self::Fail),
            "memmove" => Some(Self::Move),
            _ => None,
        }
    }

    /// Its parameters and results.
    pub(super) fn ty(self) -> (&'static [ValType], &'static [ValType]) {
        match self {
            Self::Allocate | Self::LockedAllocate | Self::MultiplyHigh => (&[I64; 2], &[I64]),
            Self::Free | Self::LockedFree => (&[I64; 2], &[I32]),
            Self::Fail | Self::LockedFail => (&[I64; 4], &[]),
            Self::Move => (&[I64; 3], &[I64]),
            Self::FusedMultiplyAdd => (&[F32; 3], &[F32]),
            Self::AllocateForHost => (&[I32], &[I32]),
            Self::Reset | Self::Work => (&[], &[]),
            Self::Parallel => (&[I64; 5], &[I32]),
            Self::Help => (&[I32], &[]),
        }
    }

    pub(super) fn encode(self, linker: &mut Linker) -> Function {
        let locked = |inner: Self| threads::locked(linker.builtin(inner), inner.ty().0.len() as u32);
        let work = linker.builtin(Self::Work);
        match self {
            Self::LockedAllocate => locked(Self::Allocate),
            Self::LockedFree => locked(Self::Free),
            Self::LockedFail => locked(Self::Fail),
            Self::Parallel => threads::parallel(linker.threads, linker.type_index(&[I64; 4], &[I32]), work),
            Self::Work => threads::work(linker.type_index(&[I64; 4], &[I32])),
            Self::Help => threads::help(&linker.memory, work),
            Self::Allocate => allocate(),
            Self::Free => free(&linker.memory),
            Self::Fail => function(&[], |code| {
                for word in 0..3 {
                    code.i32_const(FAILURE as i32).local_get(1 + word).i64_store(at(8 * u64::from(word)));
                }
            }),
            Self::Move => function(&[], |code| {
                (0..3).for_each(|parameter| _ = code.local_get(parameter).i32_wrap_i64());
                code.memory_copy(0, 0).local_get(0);
            }),
            Self::MultiplyHigh => multiply_high(),
            Self::FusedMultiplyAdd => fused_multiply_add(),
            Self::AllocateForHost => function(&[], |code| {
                code.i64_const(CALL as i64).local_get(0).i64_extend_i32_u();
                code.call(linker.builtin(Self::Allocate)).i32_wrap_i64();
            }),
            Self::Reset => function(&[], |code| {
                let length = FREE_LISTS.end - FREE_LISTS.start;
                code.i32_const(FREE_LISTS.start as i32).i32_const(0).i32_const(length as i32).memory_fill(0);
                code.i32_const(HEAP_END as i32).i64_const(linker.memory.heap_start() as i64).i64_store(at(0));
                code.i64_const(linker.memory.stack_top as i64).global_set(STACK_POINTER);
            }),
        }
    }
}

/// The export that calls a translated entry with the addresses of its results and arguments.
pub(super) fn entry(index: u32) -> Function {
    function(&[], |code| {
        code.i64_const(CALL as i64).local_get(0).i64_extend_i32_u().local_get(1).i64_extend_i32_u().call(index);
    })
}

pub(super) fn function(locals: &[ValType], emit: impl FnOnce(&mut InstructionSink)) -> Function {
    let mut function = Function::new_with_locals_types(locals.iter().copied());
    emit(&mut function.instructions());
    function.instructions().end();
    function
}

/// Blocks come in eight sizes an octave, and are never split or joined. It gives 0 if the memory is not to be had.
fn allocate() -> Function {
    let [size, shift, steps, end, list, header] = [1, 2, 3, 4, 5, 6];
    let alignment = ALIGNMENT as i64;
    function(&[I64, I64, I64, I32, I32], |code| {
        code.local_get(size).i64_const(u32::MAX.into()).i64_gt_u().if_(Empty).i64_const(0).return_().end();
        code.local_get(size).i64_const(2 * alignment - 1).i64_add().i64_const(-alignment).i64_and().local_set(size);
        code.i64_const(60).local_get(size).i64_clz().i64_sub().local_set(shift);
        code.local_get(size).i64_const(1).i64_sub().local_get(shift).i64_shr_u().i64_const(1).i64_add();
        code.local_tee(steps).local_get(shift).i64_const(8).i64_mul().i64_add().i32_wrap_i64();
        code.i32_const(4).i32_mul().i32_const(FREE_LISTS.start as i32).i32_add().local_tee(list);

        code.i32_load(at(0)).local_tee(header).if_(Empty);
        code.local_get(list).local_get(header).i32_load(at(0)).i32_store(at(0));
        code.else_();
        code.i32_const(HEAP_END as i32)
            .i64_load(at(0))
            .local_get(steps)
            .local_get(shift)
            .i64_shl()
            .i64_add()
            .local_tee(end);
        code.i64_const(PAGE as i64 - 1).i64_add().i64_const(PAGE.ilog2().into()).i64_shr_u().i32_wrap_i64();
        code.memory_size(0).i32_sub().local_tee(header).i32_const(0).i32_gt_s().if_(Empty);
        code.local_get(header).memory_grow(0).i32_const(-1).i32_eq().if_(Empty).i64_const(0).return_().end();
        code.end();
        code.i32_const(HEAP_END as i32)
            .i64_load(at(0))
            .i32_wrap_i64()
            .i32_const(alignment as i32 - HEADER)
            .i32_add()
            .local_tee(header);
        code.local_get(list).i32_store(at(4));
        code.i32_const(HEAP_END as i32).local_get(end).i64_store(at(0));
        code.end();

        code.local_get(header).local_get(header).i32_const(-1).i32_xor().i32_store(at(0));
        code.local_get(header).i32_const(HEADER).i32_add().i64_extend_i32_u();
    })
}

/// It gives whether the address was not that of a live allocation.
fn free(memory: &MemoryMap) -> Function {
    let [address, header, list] = [1, 2, 3];
    function(&[I32, I32], |code| {
        code.block(Empty);
        code.local_get(address).i64_const(memory.heap_start() as i64).i64_le_u().br_if(0);
        code.local_get(address).i32_const(HEAP_END as i32).i64_load(at(0)).i64_gt_u().br_if(0);
        code.local_get(address).i32_wrap_i64().i32_const(HEADER).i32_sub().local_tee(header);
        code.i32_load(at(0)).local_get(header).i32_xor().i32_const(-1).i32_ne().br_if(0);
        code.local_get(header).local_get(header).i32_load(at(4)).local_tee(list).i32_load(at(0)).i32_store(at(0));
        code.local_get(list).local_get(header).i32_store(at(0)).i32_const(0).return_();
        code.end().i32_const(1);
    })
}

/// Long multiplication in 32-bit digits.
fn multiply_high() -> Function {
    const LOW: i64 = 0xFFFF_FFFF;
    let middle = 2;
    let product = |code: &mut InstructionSink, shifts: [i64; 2]| {
        for (factor, shift) in (0..).zip(shifts) {
            code.local_get(factor).i64_const(shift).i64_shr_u().i64_const(LOW).i64_and();
        }
        code.i64_mul();
    };
    function(&[I64], |code| {
        product(code, [0, 0]);
        product(code.i64_const(32).i64_shr_u(), [32, 0]);
        product(code.i64_add().local_tee(middle).i64_const(LOW).i64_and(), [0, 32]);
        product(code.i64_add().i64_const(32).i64_shr_u(), [32, 32]);
        code.i64_add().local_get(middle).i64_const(32).i64_shr_u().i64_add();
    })
}

/// The product is exact in f64. An inexact sum gets an odd last bit, so that rounding it again is as good as once.
fn fused_multiply_add() -> Function {
    let [product, addend, sum, part, error] = [3, 4, 5, 6, 7];
    function(&[F64; 5], |code| {
        code.local_get(0).f64_promote_f32().local_get(1).f64_promote_f32().f64_mul().local_tee(product);
        code.local_get(2).f64_promote_f32().local_tee(addend).f64_add().local_tee(sum);
        // Knuth's two-sum gives what the addition lost.
        code.local_get(product).f64_sub().local_set(part);
        code.local_get(product).local_get(sum).local_get(part).f64_sub().f64_sub();
        code.local_get(addend).local_get(part).f64_sub().f64_add().local_tee(error);
        code.f64_abs().f64_const(0.0.into()).f64_gt().if_(Empty);
        // One step towards zero if the signs differ.
        code.local_get(sum).i64_reinterpret_f64().local_get(sum).i64_reinterpret_f64();
        code.local_get(error).i64_reinterpret_f64().i64_xor().i64_const(63).i64_shr_s().i64_add();
        code.i64_const(1).i64_or().f64_reinterpret_i64().local_set(sum);
        code.end().local_get(sum).f32_demote_f64();
    })
}
