//! The functions with which a module shares its parallel loops among threads.
//!
//! Each thread is an instance of the module on one shared memory. The caller posts a loop and opens it. Helpers that find it
//! open join, and all take pieces of its iterations until none is left. The caller then closes the loop, and waits only for
//! those that have joined. So a helper that is late, or never starts, delays nothing. A page's main thread may not sleep, so
//! the caller only ever spins.

use std::borrow::Cow;

use wasm_encoder::{
    BlockType::Empty,
    Function, InstructionSink, MemArg,
    ValType::{I32, I64},
};

use super::{
    builtins::function,
    memory::{CALL, HEAP_END, MemoryMap, PAGE, STACK_POINTER, at},
};

/// Held while the allocator runs, or a failure is written down.
const LOCK: i32 = 48;
/// How many loops there have been. Each of these words has a cache line of its own.
const GENERATION: i32 = 2048;
/// [`OPEN`] while helpers may join, and [`ONE_HELPER`] for each that has.
const JOINED: i32 = GENERATION + 128;
/// The first iteration that nobody has taken.
const NEXT: i32 = JOINED + 128;
const BODY: i32 = NEXT + 128;
const CAPTURES: i32 = BODY + 8;
const COUNT: i32 = BODY + 16;
const PIECE: i32 = BODY + 24;
const HAS_FAILED: i32 = BODY + 128;

const OPEN: i32 = 1;
const ONE_HELPER: i32 = 2;

/// Less work than this, counted in simple operations, is done before a helper has heard of it.
const WORTH_SHARING: i64 = 60_000;
const PIECES_PER_THREAD: i64 = 8;
/// How often a helper looks for the next loop before it sleeps. That takes about as long as waking it would.
const SPINS: i32 = 200_000;

const WORD: MemArg = MemArg { align: 2, ..at(0) };
const LONG_WORD: MemArg = MemArg { align: 3, ..at(0) };

/// Calls another function with its own `parameters`, while no other thread does.
pub(super) fn locked(inner: u32, parameters: u32) -> Function {
    function(&[], |code| {
        code.loop_(Empty).i32_const(LOCK).i32_const(1).i32_atomic_rmw_xchg(WORD).br_if(0).end();
        notice_growth(code);
        (0..parameters).for_each(|parameter| _ = code.local_get(parameter));
        code.call(inner).i32_const(LOCK).i32_const(0).i32_atomic_store(WORD);
    })
}

/// An instance may learn late that another has grown the memory, unless it asks to grow it too.
fn notice_growth(code: &mut InstructionSink) {
    code.i32_const(HEAP_END as i32).i64_load(at(0));
    code.memory_size(0).i64_extend_i32_u().i64_const(PAGE as i64).i64_mul().i64_gt_u();
    code.if_(Empty).i32_const(0).memory_grow(0).drop().end();
}

/// Runs `count` independent iterations, each of about `cost` operations, and gives whether any has failed.
pub(super) fn parallel(threads: u32, body_type: u32, work: u32) -> Function {
    let [call, body, captures, count, cost] = [0, 1, 2, 3, 4];
    function(&[], |code| {
        code.local_get(count).local_get(cost).i64_mul().i64_const(WORTH_SHARING).i64_lt_u();
        code.local_get(count).i64_const(2).i64_lt_u().i32_or().if_(Empty);
        code.local_get(call).local_get(captures).i64_const(0).local_get(count);
        code.local_get(body).i32_wrap_i64().call_indirect(0, body_type).return_().end();

        for (address, local) in [(BODY, body), (CAPTURES, captures), (COUNT, count)] {
            code.i32_const(address).local_get(local).i64_store(at(0));
        }
        code.i32_const(PIECE).local_get(count).i64_const(PIECES_PER_THREAD * i64::from(threads)).i64_div_u();
        code.i64_const(1).i64_add().i64_store(at(0));
        code.i32_const(NEXT).i64_const(0).i64_store(at(0));
        code.i32_const(HAS_FAILED).i32_const(0).i32_store(at(0));
        code.i32_const(JOINED).i32_const(OPEN).i32_atomic_rmw_or(WORD).drop();
        code.i32_const(GENERATION).i32_const(1).i32_atomic_rmw_add(WORD).drop();
        code.i32_const(GENERATION).i32_const(-1).memory_atomic_notify(WORD).drop();

        code.call(work);
        code.i32_const(JOINED).i32_const(!OPEN).i32_atomic_rmw_and(WORD).drop();
        code.loop_(Empty).i32_const(JOINED).i32_atomic_load(WORD).br_if(0).end();
        notice_growth(code);
        code.i32_const(HAS_FAILED).i32_atomic_load(WORD);
    })
}

/// Takes pieces of the posted loop until none is left, or one has failed.
pub(super) fn work(body_type: u32) -> Function {
    let [start, end, count] = [0, 1, 2];
    function(&[I64; 3], |code| {
        code.i32_const(COUNT).i64_load(at(0)).local_set(count);
        code.loop_(Empty);
        code.i32_const(NEXT).i32_const(PIECE).i64_load(at(0)).i64_atomic_rmw_add(LONG_WORD).local_tee(start);
        code.local_get(count)
            .i64_ge_u()
            .i32_const(HAS_FAILED)
            .i32_atomic_load(WORD)
            .i32_or()
            .if_(Empty)
            .return_()
            .end();
        code.local_get(start).i32_const(PIECE).i64_load(at(0)).i64_add().local_set(end);
        code.i64_const(CALL as i64).i32_const(CAPTURES).i64_load(at(0)).local_get(start);
        code.local_get(end).local_get(count).local_get(end).local_get(count).i64_lt_u().select();
        code.i32_const(BODY).i32_load(at(0)).call_indirect(0, body_type).i32_eqz().br_if(0);
        code.end();
        code.i32_const(HAS_FAILED).i32_const(1).i32_atomic_store(WORD);
    })
}

/// The life of the helper of some number, from 1 on. It never returns.
pub(super) fn help(memory: &MemoryMap, work: u32) -> Function {
    let [thread, seen, spins] = [0, 1, 2];
    function(&[I32; 2], |code| {
        code.local_get(thread).i64_extend_i32_u().i64_const(memory.helper_stack as i64).i64_mul();
        code.i64_const(memory.stack_top as i64).i64_add().global_set(STACK_POINTER);
        code.loop_(Empty);
        code.i32_const(GENERATION).i32_atomic_load(WORD).local_set(seen);
        code.i32_const(JOINED).i32_const(ONE_HELPER).i32_atomic_rmw_add(WORD).i32_const(OPEN).i32_and().if_(Empty);
        notice_growth(code);
        code.call(work).end();
        code.i32_const(JOINED).i32_const(ONE_HELPER).i32_atomic_rmw_sub(WORD).drop();

        code.i32_const(SPINS).local_set(spins).loop_(Empty);
        code.i32_const(GENERATION).i32_atomic_load(WORD).local_get(seen).i32_ne().br_if(1);
        code.local_get(spins).i32_const(1).i32_sub().local_tee(spins).br_if(0).end();
        code.i32_const(GENERATION).local_get(seen).i64_const(-1).memory_atomic_wait32(WORD).drop();
        code.br(0).end();
    })
}

/// Copies the passive segments to their places. Active ones would be copied again by each helper's instance.
pub(super) fn initialize(segments: &[(u64, Cow<[u8]>)]) -> Function {
    function(&[], |code| {
        for (index, (address, bytes)) in (0..).zip(segments) {
            code.i32_const(*address as i32).i32_const(0).i32_const(bytes.len() as i32).memory_init(0, index);
            code.data_drop(index);
        }
    })
}
