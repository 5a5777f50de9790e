//! Gathers what the host cannot do, and what no other mapping took, into launches of one thread.
//!
//! The host never touches an element or computes with a float. A block is read from the top, and such operations wait
//! in a list, along with all that needs their results. An operation that the host must run ends the list, which becomes
//! a launch. Each result that is needed outside it goes through a buffer that the host may read.

use hashbrown::{HashMap, HashSet};
use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_cf::AssertOperation;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_gpu::{self as gpu, GpuDialectOperation as Gpu};
use marlstone_index::IndexDialectOperation as Index;
use marlstone_ir::{Arena, Block, ComplexType, MemRefType, Operation, Traits, Type, Value};
use marlstone_linalg::Structured;
use marlstone_memref::{LoadOperation, MemRefDialectOperation as MemRef};
use marlstone_scf::ScfDialectOperation as Scf;
use marlstone_support::Mixed;

use super::{holds_kernel_code, is_kernel_code, launch::Launch};
use crate::{Emitter, build::collect};

/// Who can run an operation. Control flow takes the greatest of what it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Either,
    /// It touches elements or computes with floats.
    Device,
    /// It allocates, calls or launches, or holds something that does.
    Host,
}

/// Moves the loads, stores and float arithmetic that are outside kernel code into launches of one thread.
pub fn launch_serial_code(root: Operation, ir: &mut Arena) {
    for function in collect(root, ir, |it| it.cast::<FuncOperation>(ir).filter(|_| !is_kernel_code(it, ir))) {
        let mut places = HashMap::new();
        for operation in function.walk_post_order(ir) {
            places.insert(operation, place(operation, &places, ir));
        }
        let mut pending: Vec<Block> = function.body(ir).blocks(ir).collect();
        while let Some(block) = pending.pop() {
            let operations: Vec<Operation> = block.operations(ir).collect();
            for &operation in &operations {
                if places[&operation] == Place::Host && !holds_kernel_code(operation, ir) {
                    pending.extend(operation.regions(ir).iter().flat_map(|region| region.blocks(ir)));
                }
            }
            split_block(&operations, &places, ir);
        }
    }
}

/// Whether it is the kind of load that the host does itself: that of the one element of a `gpu.alloc host_shared`.
pub fn is_read_by_host(load: LoadOperation, ir: &Arena) -> bool {
    let allocation = load.memref(ir).defined_by::<gpu::AllocOperation>(ir);
    load.indices(ir).is_empty() && allocation.is_some_and(|allocation| allocation.host_shared(ir))
}

fn is_number(ty: Type) -> bool {
    ty.is_integer() || ty.is_index() || ty.is_float() || ty.is::<ComplexType>() || ty.is_vector()
}

/// `inner` has the places of the operations in its regions.
fn place(operation: Operation, inner: &HashMap<Operation, Place>, ir: &Arena) -> Place {
    let gives_numbers = operation.result_types(ir).all(is_number);
    if operation.has(ir, Traits::ConstantLike) || operation.has(ir, Traits::Terminator) {
        return Place::Either;
    }
    match (MemRef::of(operation, ir), Scf::of(operation, ir)) {
        (Some(MemRef::Dim(_) | MemRef::SubView(_) | MemRef::Cast(_)), _) => Place::Either,
        _ if !gives_numbers => Place::Host,
        (Some(MemRef::Load(load)), _) if is_read_by_host(load, ir) => Place::Host,
        (Some(MemRef::Load(_) | MemRef::Store(_) | MemRef::AtomicRmw(_) | MemRef::GenericAtomicRmw(_)), _) => {
            Place::Device
        }
        (_, Some(Scf::Parallel(_))) => Place::Device,
        (Some(MemRef::AllocaScope(_)), _) | (_, Some(_)) => {
            let blocks = || operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
            if !blocks().flat_map(|block| block.argument_types(ir)).all(is_number) {
                return Place::Host;
            }
            blocks().flat_map(|block| block.operations(ir)).map(|it| inner[&it]).max().unwrap_or(Place::Either)
        }
        (Some(_), _) => Place::Host,
        _ if operation.is::<CallOperation>(ir) || Gpu::of(operation, ir).is_some() => Place::Host,
        _ if Structured::of(operation, ir).is_some() => Place::Host,
        _ if is_host_arithmetic(operation, ir) && has_wide_index(operation, ir) => Place::Host,
        _ if is_host_arithmetic(operation, ir) || operation.is::<AssertOperation>(ir) => Place::Either,
        _ => Place::Device,
    }
}

fn is_host_arithmetic(operation: Operation, ir: &Arena) -> bool {
    let is_on_integers =
        || operation.operand_types(ir).chain(operation.result_types(ir)).all(|ty| ty.is_integer() || ty.is_index());
    match (Arith::of(operation, ir), Index::of(operation, ir)) {
        (Some(Arith::Select(_)), _) => true,
        (Some(Arith::Bitcast(_)), _) | (None, None) => false,
        _ => operation.results(ir).len() == 1 && is_on_integers(),
    }
}

/// Whether an operand is a constant index beyond the 32 bits that a shader has for one.
fn has_wide_index(operation: Operation, ir: &Arena) -> bool {
    let indices = operation.operands(ir).iter().filter(|operand| operand.ty(ir).is_index());
    indices.filter_map(|index| index.constant_i64(ir)).any(|number| i32::try_from(number).is_err())
}

fn split_block(operations: &[Operation], places: &HashMap<Operation, Place>, ir: &mut Arena) {
    let mut waiting = Vec::new();
    let mut awaited: HashSet<Value> = HashSet::new();
    for &operation in operations {
        let is_ready = || !operation.walk(ir).flat_map(|it| it.operands(ir)).any(|it| awaited.contains(it));
        let waits = match places[&operation] {
            _ if operation.has(ir, Traits::Terminator) => false,
            Place::Host => false,
            Place::Device => true,
            // It has no effect on memory, so it may overtake those that wait.
            Place::Either if awaited.is_empty() || is_ready() => continue,
            Place::Either => operation.result_types(ir).all(is_number),
        };
        if waits {
            awaited.extend(operation.results(ir));
            waiting.push(operation);
        } else if !waiting.is_empty() {
            launch_before(operation, &std::mem::take(&mut waiting), ir);
            awaited.clear();
        }
    }
}

fn launch_before(anchor: Operation, operations: &[Operation], ir: &mut Arena) {
    let inside: HashSet<Operation> = operations.iter().flat_map(|it| it.walk(ir)).collect();
    let mut escaping: Vec<Value> = operations.iter().flat_map(|it| it.results(ir)).copied().collect();
    escaping.retain(|result| result.users(ir).any(|user| !inside.contains(&user)));
    for &operation in operations {
        warn_of_loop(operation, ir);
    }

    let e = &mut Emitter::before(ir, anchor);
    e.location = operations[0].location(e);
    let mut buffers = Vec::new();
    for result in &escaping {
        let ty = MemRefType::new(&[], result.ty(e), None, None);
        buffers.push(gpu::AllocOperation::builder(e.location).host_shared(true).memref(ty).build(e).memref(e));
    }
    let mut stores = HashSet::new();
    Launch { name: "serial", grid: [Mixed::Static(1); 3], threads: 1, tiles: &[] }.build(e, |e, _| {
        for &operation in operations {
            let point = e.insertion_point();
            operation.move_to(e, point);
        }
        for (&result, &buffer) in escaping.iter().zip(&buffers) {
            stores.insert(e.store(result, buffer, &[]));
        }
    });
    for (&result, &buffer) in escaping.iter().zip(&buffers) {
        let read = e.load(buffer, &[]);
        result.replace_uses_if(e, read, |it, _| !inside.contains(&it.operation) && !stores.contains(&it.operation));
    }
    for buffer in buffers {
        gpu::DeallocOperation::builder(e.location).memref(buffer).build(e);
    }
}

fn warn_of_loop(operation: Operation, ir: &Arena) {
    for nested in operation.walk(ir) {
        let reason = match Scf::of(nested, ir) {
            Some(Scf::For(_) | Scf::While(_)) => "its iterations are in sequence",
            Some(Scf::Parallel(_)) => "it reduces",
            _ => continue,
        };
        return nested.warn(ir, format_args!("runs on a single GPU thread, because {reason}"));
    }
}
