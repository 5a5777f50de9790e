//! Collectives, and exchanges with the host.

use std::collections::BTreeSet;

use marlstone_ir::{
    Arena, ArrayAttribute, DYNAMIC, DenseElementsAttribute, IntegerAttribute, Operation, Result, SymbolRefAttribute,
    SymbolTables, Type, bail, ensure,
};
use marlstone_support::extent;

use super::{
    reductions::{combiner, scalar},
    results_fit, signature_of,
};
use crate::{
    ChannelHandleAttribute, FutureType, ReplicaGroupMeshAxesAttribute, TokenType,
    infer::same_elements,
    operations::*,
    shapes::{one_dimension, sizes_of},
};

/// The values of `#stablehlo.channel_handle`'s `type`.
const DEVICE_TO_DEVICE: i64 = 1;
const DEVICE_TO_HOST: i64 = 2;
const HOST_TO_DEVICE: i64 = 3;

/// Fills up the rows of groups that are shorter than others.
const NO_REPLICA: i64 = -1;

pub(crate) fn named_mesh(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let axes =
        operation.attribute(ir, "replica_groups").and_then(|groups| groups.cast::<ReplicaGroupMeshAxesAttribute>());
    if let Some(name) = axes.and_then(|axes| axes.mesh().cast::<SymbolRefAttribute>()) {
        ensure!(symbols.resolve(ir, operation, name).is_some(), "names the mesh {name}, which does not exist");
    }
    Ok(())
}

/// The replicas in the operation's groups, each of which is in just one, and the size of a group if they are listed.
fn replicas(operation: Operation, may_be_ragged: bool, ir: &Arena) -> Result<(BTreeSet<i64>, Option<i64>)> {
    let mut replicas = BTreeSet::new();
    let Some(groups) = operation.attribute(ir, "replica_groups").and_then(|it| it.cast::<DenseElementsAttribute>())
    else {
        return Ok((replicas, None));
    };
    let Some(&[_, size]) = groups.ty().shape() else { bail!("needs its replica groups as a matrix") };
    // Two elements of a splat tell as much as all of them.
    let count = if groups.is_splat() { 2 } else { usize::MAX };
    for replica in groups.i64s().into_iter().flatten().take(count).filter(|&it| !may_be_ragged || it != NO_REPLICA) {
        ensure!(replica >= 0, "names the replica {replica}");
        ensure!(replicas.insert(replica), "names the replica {replica} twice");
    }
    Ok((replicas, Some(size).filter(|&size| size > 0)))
}

/// Checks that the groups hold all replicas from 0 on, and gives the size of one.
fn partition(operation: Operation, may_be_ragged: bool, ir: &Arena) -> Result<Option<i64>> {
    let (replicas, size) = replicas(operation, may_be_ragged, ir)?;
    if let Some(missing) = (0..replicas.len() as i64).find(|replica| !replicas.contains(replica)) {
        bail!("has no group for the replica {missing}");
    }
    if operation.attribute(ir, "use_global_device_ids").is_some() {
        let channel = operation.attribute(ir, "channel_handle").and_then(|it| it.cast::<ChannelHandleAttribute>());
        ensure!(
            channel.is_some_and(|channel| channel.handle() > 0),
            "uses global device ids, so it needs a positive channel handle"
        );
        let is_listed = operation.attribute(ir, "replica_groups").is_some_and(|it| it.is::<DenseElementsAttribute>());
        ensure!(!is_listed || !replicas.is_empty(), "uses global device ids, so it needs replica groups");
    }
    Ok(size)
}

/// Checks that two tensors differ in one dimension at most, and gives their sizes there.
fn sizes_along(name: &str, axis: i64, operand: Type, result: Type) -> Result<(i64, i64)> {
    let (from, to) = (sizes_of(operand), sizes_of(result));
    let axis = one_dimension(name, axis, from.len())?;
    let is_alike =
        from.len() == to.len() && (0..from.len()).all(|it| it == axis || extent::are_compatible(from[it], to[it]));
    ensure!(is_alike, "needs {operand} and {result} to differ only in dimension {axis}");
    ensure!(from[axis] != 0 && to[axis] != 0, "needs elements along dimension {axis}");
    Ok((from[axis], to[axis]))
}

fn is_multiple(whole: i64, part: i64) -> bool {
    whole == DYNAMIC || part == DYNAMIC || whole % part == 0
}

pub(crate) fn all_gather(gather: AllGatherOperation, ir: &Arena) -> Result<()> {
    partition(*gather, false, ir)?;
    ensure!(gather.operands(ir).len() == gather.results(ir).len(), "needs a result for each operand");
    for (operand, result) in gather.operand_types(ir).zip(gather.result_types(ir)) {
        same_elements(operand, result)?;
        let (part, whole) = sizes_along("all_gather_dim", gather.all_gather_dim(ir), operand, result)?;
        ensure!(is_multiple(whole, part), "cannot make {whole} from parts of {part}");
    }
    Ok(())
}

/// The type of an operand, once its elements have been combined by the operation's region.
fn combined<'c>(operation: Operation, operand: Type<'c>, ir: &Arena<'c>) -> Result<Type<'c>> {
    let elements = combiner(operation.regions(ir)[0], &[operand], &[scalar(operand.element_type_or_self())], &[], ir)?;
    Ok(operand.with_element_type(elements[0]))
}

fn all_combined(operation: Operation, operands: &[Type], ir: &Arena) -> Result<()> {
    let results = operands.iter().map(|&operand| combined(operation, operand, ir)).collect::<Result<Vec<_>>>()?;
    results_fit(operation, &results, ir)
}

pub(crate) fn all_reduce(reduce: AllReduceOperation, ir: &Arena) -> Result<()> {
    partition(*reduce, true, ir)?;
    all_combined(*reduce, &reduce.operand_types(ir).collect::<Vec<_>>(), ir)
}

pub(crate) fn all_to_all(exchange: AllToAllOperation, ir: &Arena) -> Result<()> {
    let count = exchange.split_count(ir);
    ensure!(partition(*exchange, false, ir)?.is_none_or(|size| size == count), "needs groups of {count} replicas");
    Ok(())
}

pub(crate) fn reduce_scatter(reduce: ReduceScatterOperation, ir: &Arena) -> Result<()> {
    partition(*reduce, false, ir)?;
    let operand = combined(*reduce, reduce.operand(ir).ty(ir), ir)?;
    let result = reduce.result(ir).ty(ir);
    same_elements(operand, result)?;
    let (whole, part) = sizes_along("scatter_dimension", reduce.scatter_dimension(ir), operand, result)?;
    ensure!(is_multiple(whole, part), "cannot cut {whole} into parts of {part}");
    Ok(())
}

/// The types of the operands, but for the one that names the root.
fn rooted_data<'c>(operation: Operation, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let mut types: Vec<Type> = operation.operand_types(ir).collect();
    if operation.attribute(ir, "has_dynamic_root").is_some() {
        let roots = types.pop().filter(|ty| ty.element_type_or_self() == Type::i32(ir.context()));
        ensure!(
            roots.is_some_and(|ty| matches!(*sizes_of(ty), [size] if extent::are_compatible(size, types.len() as i64))),
            "needs a vector of i32 as its last operand, with a root for each other operand"
        );
    }
    ensure!(!types.is_empty(), "needs at least one tensor of data");
    Ok(types)
}

pub(crate) fn collective_broadcast(broadcast: CollectiveBroadcastOperation, ir: &Arena) -> Result<()> {
    replicas(*broadcast, false, ir)?;
    results_fit(*broadcast, &rooted_data(*broadcast, ir)?, ir)
}

pub(crate) fn collective_reduce(reduce: CollectiveReduceOperation, ir: &Arena) -> Result<()> {
    partition(*reduce, true, ir)?;
    all_combined(*reduce, &rooted_data(*reduce, ir)?, ir)
}

pub(crate) fn collective_permute(permute: CollectivePermuteOperation, ir: &Arena) -> Result<()> {
    let pairs = permute.source_target_pairs(ir);
    ensure!(matches!(pairs.ty().shape(), Some([_, 2])), "needs a source and a target in each row of its pairs");
    let mut seen = BTreeSet::new();
    for (replica, role) in pairs.i64s().into_iter().flatten().zip(["source", "target"].into_iter().cycle()) {
        ensure!(replica >= 0, "names the replica {replica}");
        ensure!(seen.insert((role, replica)), "has the {role} {replica} twice");
    }
    Ok(())
}

pub(crate) fn async_start(start: AsyncStartOperation, ir: &Arena) -> Result<()> {
    use crate::StablehloDialectOperation::{self as Stablehlo, *};
    let (arguments, returned) = signature_of(start.body(ir), ir)?;
    let operations: Vec<Operation> = start.body(ir).operations(ir).collect();
    let [started, _] = operations[..] else { bail!("needs one operation and a return in its region") };
    let may_start = matches!(
        Stablehlo::of(started, ir),
        Some(
            AllGather(_)
                | AllReduce(_)
                | AllToAll(_)
                | CollectiveBroadcast(_)
                | CollectivePermute(_)
                | CollectiveReduce(_)
                | ReduceScatter(_)
                | Slice(_)
                | DynamicSlice(_)
                | DynamicUpdateSlice(_)
        )
    );
    ensure!(may_start, "can start only a collective or a slice, not '{}'", started.name(ir));
    ensure!(start.operand_types(ir).eq(arguments), "needs its region to take the types of its operands");
    results_fit(*start, &[*FutureType::new(ir.context(), returned)], ir)
}

fn channel(handle: ChannelHandleAttribute, is_host_transfer: bool, with_host: i64) -> Result<()> {
    let expected = if is_host_transfer { with_host } else { DEVICE_TO_DEVICE };
    ensure!(handle.channel_type() == expected, "needs a channel of type {expected}, not {}", handle.channel_type());
    Ok(())
}

pub(crate) fn send(send: SendOperation, ir: &Arena) -> Result<()> {
    channel(send.channel_handle(ir), send.is_host_transfer(ir), DEVICE_TO_HOST)
}

/// Checks that the results are tensors and then a token, and gives the number of tensors.
fn received(operation: Operation, ir: &Arena) -> Result<usize> {
    let mut types: Vec<Type> = operation.result_types(ir).collect();
    let ends_in_token = types.pop().is_some_and(|ty| ty.is::<TokenType>());
    ensure!(ends_in_token && types.iter().all(|ty| ty.is_tensor()), "needs to give tensors, and then a token");
    Ok(types.len())
}

pub(crate) fn recv(recv: RecvOperation, ir: &Arena) -> Result<()> {
    received(*recv, ir)?;
    channel(recv.channel_handle(ir), recv.is_host_transfer(ir), HOST_TO_DEVICE)
}

pub(crate) fn infeed(infeed: InfeedOperation, ir: &Arena) -> Result<()> {
    let count = received(*infeed, ir)?;
    let Some(layouts) = infeed.layout(ir) else { return Ok(()) };
    let is_layout = |layout: ArrayAttribute| layout.iter().all(|dimension| dimension.is::<IntegerAttribute>());
    let fits = layouts.len() == count && layouts.iter().all(|layout| layout.cast().is_some_and(is_layout));
    ensure!(fits, "needs a layout, as an array of integers, for each of its {count} tensors");
    Ok(())
}
