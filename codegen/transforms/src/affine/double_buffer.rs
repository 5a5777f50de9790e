//! `affine-pipeline-data-transfer`: each iteration starts the DMAs that fetch the next iteration's data.
//!
//! The buffer and the tag of such a DMA get a leading dimension of size 2, which iterations use in turn. The first DMA
//! starts before the loop, and the last iteration, which has nothing to fetch, is split off after it.

use indexmap::IndexSet;
use marlstone_affine::{Access, Application, Applied, DmaStartOperation, DmaWaitOperation, ForOperation};
use marlstone_ir::{
    AffineMapAttribute, Arena, InsertionPoint, IntegerAttribute, Mapping, MemRefType, Operation, Result, Use, Value,
};
use marlstone_lowering::Emitter;
use marlstone_memref::{AllocOperation, DeallocOperation};
use marlstone_support::constant_integer;

use super::{promote_single_iteration, trip_count};
use crate::affine_bounds::{apply, set_lower_bound, set_upper_bound, shifted};
use crate::analysis::dependence::{Arguments, MemoryAccess, accesses_in, is_affine_transfer};
use crate::loop_like::{all_of, is_inside};

pub(super) fn pipeline_transfers(root: Operation, ir: &mut Arena) -> Result<()> {
    for r#loop in all_of::<ForOperation>(root, ir) {
        let Some(count) = trip_count(r#loop, ir).filter(|&count| count > 1 && r#loop.inits(ir).is_empty()) else {
            continue;
        };
        let mut fetches = Vec::new();
        for start in r#loop.body(ir).operations(ir).filter(|it| it.is::<DmaStartOperation>(ir)).collect::<Vec<_>>() {
            match Fetch::of(start, r#loop, ir) {
                Ok(fetch) => fetches.push(fetch),
                Err(why) => start.remark(ir, format_args!("is not started an iteration early, because {why}")),
            }
        }
        if !fetches.is_empty() {
            pipeline(r#loop, count, &fetches, ir)?;
        }
    }
    Ok(())
}

/// A DMA into a faster memory that may start an iteration early.
struct Fetch {
    start: Operation,
    buffer: AllocOperation,
    tag: AllocOperation,
}

fn space_number(memref: Value, ir: &Arena) -> i64 {
    memref.ty(ir).memory_space().and_then(|space| space.cast::<IntegerAttribute>()).map_or(0, |space| space.to_i64())
}

impl Fetch {
    fn of(start: Operation, r#loop: ForOperation, ir: &Arena) -> Result<Self, &'static str> {
        let require = |condition: bool, why| if condition { Ok(()) } else { Err(why) };
        let (places, rest) = Access::of_dma(start, ir).ok_or("it is malformed")?;
        let [source, target, tag] = [places[0], places[1], places[2]];
        require(space_number(target.memref, ir) > space_number(source.memref, ir), "it copies to no faster memory")?;
        let allocation = |memref: Value| {
            let is_plain =
                memref.ty(ir).cast::<MemRefType>()?.has_identity_layout() && memref.ty(ir).has_static_shape();
            memref.defined_by::<AllocOperation>(ir).filter(|_| is_plain)
        };
        let (buffer, tag) =
            allocation(target.memref).zip(allocation(tag.memref)).ok_or("its buffer or tag is no static allocation")?;

        let is_later = |user: Operation| {
            let statement = std::iter::once(user).chain(user.ancestors(ir));
            let mut statement = statement.filter(|it| it.parent_block(ir) == start.parent_block(ir));
            statement.next().is_some_and(|statement| start.is_before(ir, statement))
        };
        let other_uses = |allocation: AllocOperation| {
            let uses = allocation.memref(ir).uses(ir);
            uses.filter(|it| it.operation != start && !it.operation.is::<DeallocOperation>(ir))
        };
        let is_access =
            |it: Use| is_affine_transfer(it.operation, ir) || it.operation.is::<DmaStartOperation>(ir) && it.index == 0;
        let is_private = other_uses(buffer).all(|it| is_access(it) && is_later(it.operation))
            && other_uses(tag).all(|it| it.operation.is::<DmaWaitOperation>(ir) && is_later(it.operation));
        require(is_private, "its buffer or tag is used otherwise than by accesses after it")?;
        require(other_uses(tag).next().is_some(), "nothing waits for it")?;

        let mut first_element = Applied::from(target.indices);
        first_element.substitute_constants(ir);
        let length = target.memref.ty(ir).shape().unwrap_or_default().iter().product::<i64>();
        let fills_buffer = first_element.results.iter().all(|index| index.as_constant() == Some(0))
            && constant_integer(rest[0], ir) == Some(length);
        let is_fresh = is_inside(target.memref, *r#loop, ir);
        require(is_fresh || fills_buffer, "its buffer may keep elements from one iteration to the next")?;

        require(!may_write(r#loop, source.memref, ir), "the loop may write to its source")?;
        let is_repeatable =
            |it: &Operation| [*buffer, *tag].contains(it) || it.is_effect_free(ir) && it.regions(ir).is_empty();
        require(producers(start, r#loop, ir).iter().all(is_repeatable), "its operands cannot be computed early")?;
        Ok(Self { start, buffer, tag })
    }
}

fn may_write(r#loop: ForOperation, memref: Value, ir: &Arena) -> bool {
    let read = MemoryAccess { operation: *r#loop, memref: Some(memref), writes: false };
    let conflicts = |access: MemoryAccess| access.conflicts_with(&read, Arguments::Disjoint, ir);
    accesses_in(*r#loop, ir).into_iter().any(|access| match Access::of_dma(access.operation, ir) {
        // A DMA writes its tag and its destination, which are its last two places.
        Some((places, _)) => {
            let mut written = places.iter().rev().take(2);
            written.any(|place| conflicts(MemoryAccess { memref: Some(place.memref), writes: true, ..access }))
        }
        None => conflicts(access),
    })
}

/// The operations of a loop's body that an operation there depends on, in their order.
fn producers(operation: Operation, r#loop: ForOperation, ir: &Arena) -> Vec<Operation> {
    let mut needed = IndexSet::<Operation>::from_iter([operation]);
    let mut next = 0;
    while let Some(&user) = needed.get_index(next) {
        needed.extend(
            user.operands(ir)
                .iter()
                .filter(|&&it| is_inside(it, *r#loop, ir))
                .filter_map(|it| it.defining_operation(ir)),
        );
        next += 1;
    }
    r#loop.body(ir).operations(ir).filter(|it| *it != operation && needed.contains(it)).collect()
}

fn pipeline(r#loop: ForOperation, count: u64, fetches: &[Fetch], ir: &mut Arena) -> Result<()> {
    for allocation in fetches.iter().flat_map(|fetch| [fetch.buffer, fetch.tag]) {
        double(allocation, r#loop, ir);
    }
    let (counter, step) = (r#loop.induction_variable(ir), r#loop.step(ir));
    let first = Applied::from(r#loop.lower_bound(ir));
    let last = Applied { results: vec![&first.results[0] + (count as i64 - 1) * step], ..first.clone() };
    for fetch in fetches {
        start_at(&mut Emitter::before(ir, r#loop), fetch.start, r#loop, &first);
    }

    let is_fetch: Vec<bool> = r#loop.body(ir).operations(ir).map(|it| fetches.iter().any(|f| f.start == it)).collect();
    let epilogue = r#loop.clone_with(ir, &mut Mapping::new());
    epilogue.move_to(ir, InsertionPoint::After(*r#loop));
    let epilogue = epilogue.cast::<ForOperation>(ir).expect("it is a copy of a loop");
    let copies = epilogue.body(ir).operations(ir).zip(is_fetch).filter_map(|(it, is_fetch)| is_fetch.then_some(it));
    let copies: Vec<Operation> = copies.collect();
    Operation::erase_all(ir, &copies);
    set_lower_bound(epilogue, &last, ir);
    set_upper_bound(epilogue, &Applied { results: vec![&last.results[0] + 1], ..last.clone() }, ir);
    set_upper_bound(r#loop, &last, ir);

    for fetch in fetches {
        start_at(&mut Emitter::before(ir, fetch.start), fetch.start, r#loop, &shifted(counter, step));
        fetch.start.erase(ir);
    }
    promote_single_iteration(epilogue, ir).map(drop)
}

/// Repeats the start of a DMA for another value of the loop's counter.
fn start_at(e: &mut Emitter, start: Operation, r#loop: ForOperation, iteration: &Applied) {
    let mut mapping = Mapping::new();
    mapping.insert(r#loop.induction_variable(e), apply(e, iteration));
    for operation in producers(start, r#loop, e).into_iter().chain([start]) {
        e.insert_clone(operation, &mut mapping);
    }
}

/// Gives an allocation a half for the even iterations and one for the odd, and has it live through the whole loop.
fn double(allocation: AllocOperation, r#loop: ForOperation, ir: &mut Arena) {
    let memref = allocation.memref(ir);
    let is_local = is_inside(memref, *r#loop, ir);
    let mut is_freed = false;
    for Use { operation, index } in memref.uses(ir).collect::<Vec<_>>() {
        if !operation.is::<DeallocOperation>(ir) {
            select_half(operation, index, r#loop, ir);
        } else if r#loop.contains(ir, operation) {
            operation.erase(ir);
            is_freed = true;
        }
    }
    if is_local {
        allocation.move_to(ir, InsertionPoint::Before(*r#loop));
    }
    if is_freed {
        let location = allocation.location(ir);
        Emitter::new(ir, InsertionPoint::After(*r#loop), location).plain(
            DeallocOperation::definition(),
            &[memref],
            &[],
        );
    }
    let ty = memref.ty(ir);
    let shape = [&[2], ty.shape().unwrap_or_default()].concat();
    memref.set_type(ir, MemRefType::new(&shape, ty.element_type_or_self(), None, ty.memory_space()));
}

/// Puts the parity of the iteration before the subscripts of the memref that is an access's operand `index`.
fn select_half(access: Operation, index: usize, r#loop: ForOperation, ir: &mut Arena) {
    let map_of = |name: &str| access.attribute(ir, name)?.cast::<AffineMapAttribute>().map(AffineMapAttribute::map);
    let name = match map_of("src_map") {
        Some(_) if index == 0 => "src_map",
        Some(source) if index == 1 + source.input_count() => "dst_map",
        _ if map_of("tag_map").is_some() => "tag_map",
        _ => "map",
    };
    let map = map_of(name).expect("an access has a map for each memref");
    let mut operands = access.operands(ir).to_vec();
    let inputs = index + 1..index + 1 + map.input_count();
    let mut subscripts = Applied::from(Application::new(map, &operands[inputs.clone()]));
    let counter = subscripts.absorb(&shifted(r#loop.induction_variable(ir), 0)).remove(0);
    subscripts.results.insert(0, counter.floor_div(r#loop.step(ir)).modulo(2));
    operands.splice(inputs, subscripts.operands());
    access.set_operands(ir, &operands);
    subscripts.set_map_of(access, name, ir);
}
