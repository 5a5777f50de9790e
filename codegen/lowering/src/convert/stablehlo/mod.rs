//! StableHLO and CHLO as linalg, tensor, scf and arith.
//!
//! Tensors keep their element types, unsigned ones included, so no signature changes on their account. A scalar loses
//! its sign for the length of one formula only: see [`scalars`].
//!
//! Operations are lowered from the outside in, and users before producers. So a reduction still finds StableHLO in its
//! region, which it turns into scalar code, and a dynamic operation can still see how its sizes were computed. A lowering
//! may leave other StableHLO operations behind, which the next round takes.

mod algebra;
mod broadcasts;
mod callbacks;
mod calls;
mod collectives;
mod control;
mod fourier;
mod indexing;
mod layout;
mod nest;
mod normalization;
mod products;
mod quantized;
mod random;
mod reductions;
mod regions;
mod scalars;
mod sharding;
mod sizes;
mod sorting;
mod tuples;
mod types;
mod windows;

use marlstone_chlo::ChloDialectOperation as Chlo;
use marlstone_ir::{Arena, Operation, Result, SymbolTables, Value, bail_unsupported};
use marlstone_stablehlo::StablehloDialectOperation as Stablehlo;

pub(super) use self::{broadcasts::joint_size, scalars::to_index};
use crate::{Emitter, Target};

fn is_source(operation: Operation, ir: &Arena) -> bool {
    Stablehlo::of(operation, ir).is_some() || Chlo::of(operation, ir).is_some()
}

/// `stablehlo-legalize-to-linalg`.
pub(crate) fn legalize(root: Operation, ir: &mut Arena, target: &Target) -> Result<()> {
    sharding::remove(root, ir)?;
    if !root.walk(ir).any(|operation| is_source(operation, ir)) {
        return Ok(());
    }
    calls::expand_composites(root, ir);
    regions::inline_calls(root, ir);
    tuples::flatten(root, ir);
    quantized::expand(root, ir)?;
    types::simplify(root, ir);
    let mut symbols = SymbolTables::new();
    callbacks::lower_all(root, &mut symbols, ir, target)?;
    loop {
        let outermost = outermost_sources(root, ir);
        if outermost.is_empty() {
            return Ok(());
        }
        for operation in outermost.into_iter().rev() {
            lower(operation, &mut symbols, ir, target).map_err(|error| operation.blame(ir, error))?;
        }
    }
}

fn outermost_sources(root: Operation, ir: &Arena) -> Vec<Operation> {
    let mut sources = Vec::new();
    let mut walk = root.walk(ir);
    while let Some(operation) = walk.next() {
        if is_source(operation, ir) {
            sources.push(operation);
            walk.skip_nested();
        }
    }
    sources
}

fn lower(operation: Operation, symbols: &mut SymbolTables, ir: &mut Arena, target: &Target) -> Result<()> {
    if !operation.is_used(ir) && operation.is_removable(ir) {
        operation.erase(ir);
        return Ok(());
    }
    types::ensure_lowerable(operation, ir)?;
    regions::ensure_scalar(operation, ir)?;
    let e = &mut Emitter::before(ir, operation);
    e.has_many_threads = target.workgroups.is_some();
    let types: Vec<_> = operation.result_types(e).collect();
    let has_no_elements = types.iter().all(|ty| ty.has_static_shape() && ty.shape().is_some_and(|it| it.contains(&0)));
    let mut results = if has_no_elements && !types.is_empty() && operation.is_effect_free(e) {
        types.iter().map(|&ty| e.empty_of(ty, &[])).collect()
    } else if scalars::is_elementwise(operation, e) {
        vec![broadcasts::elementwise(e, operation)]
    } else if let Some(source) = Stablehlo::of(operation, e) {
        lower_stablehlo(e, source, symbols)?
    } else if let Some(source) = Chlo::of(operation, e) {
        lower_chlo(e, source)?
    } else {
        unreachable!("only sources are lowered")
    };
    for (result, ty) in results.iter_mut().zip(types) {
        *result = e.cast_to(*result, ty);
    }
    operation.replace_with(ir, &results);
    Ok(())
}

fn lower_stablehlo(e: &mut Emitter, source: Stablehlo, symbols: &mut SymbolTables) -> Result<Vec<Value>> {
    use Stablehlo::*;
    let operation = Operation::from(source);
    let results = match source {
        Constant(constant) => vec![layout::constant(e, constant.value(e))?],
        Iota(_) | DynamicIota(_) => vec![layout::iota(e, operation)],
        Reshape(_) | DynamicReshape(_) => vec![layout::reshape(e, operation)?],
        Transpose(transpose) => vec![layout::transpose(e, transpose)],
        Reverse(reverse) => vec![layout::reverse(e, reverse.operand(e), reverse.dimensions(e))],
        Concatenate(concatenate) => vec![layout::concatenate(e, concatenate)],
        Pad(pad) => vec![layout::pad(e, pad)],
        DynamicPad(pad) => vec![layout::dynamic_pad(e, pad)],
        BitcastConvert(convert) => vec![layout::regroup_bits(e, convert)?],
        GetDimensionSize(size) => vec![sizes::get_dimension_size(e, size)],
        SetDimensionSize(size) => vec![sizes::set_dimension_size(e, size)],
        Broadcast(broadcast) => vec![broadcasts::prepend(e, broadcast)],
        BroadcastInDim(broadcast) => vec![broadcasts::in_dimensions(e, broadcast)?],
        DynamicBroadcastInDim(broadcast) => vec![broadcasts::to_given_sizes(e, broadcast)],

        Slice(slice) => vec![indexing::slice(e, slice)],
        RealDynamicSlice(slice) => vec![indexing::real_dynamic_slice(e, slice)],
        DynamicSlice(slice) => vec![indexing::dynamic_slice(e, slice)],
        DynamicUpdateSlice(update) => vec![indexing::dynamic_update_slice(e, update)],
        Gather(gather) => vec![indexing::gather(e, gather)],
        DynamicGather(gather) => vec![indexing::dynamic_gather(e, gather)],
        TorchIndexSelect(select) => vec![indexing::index_select(e, select)?],
        Scatter(scatter) => indexing::scatter(e, scatter),

        Dot(dot) => vec![products::dot(e, dot)],
        DotGeneral(dot) => vec![products::dot_general(e, dot)],
        Einsum(einsum) => vec![products::einsum(e, operation, einsum.einsum_config(e))?],
        UnaryEinsum(einsum) => vec![products::einsum(e, operation, einsum.einsum_config(e))?],
        Convolution(convolution) => vec![products::convolution(e, operation, convolution.dimension_numbers(e))?],
        DynamicConv(convolution) => vec![products::convolution(e, operation, convolution.dimension_numbers(e))?],
        BatchNormInference(norm) => vec![normalization::inference(e, norm)],
        BatchNormTraining(norm) => normalization::training(e, norm),
        BatchNormGrad(norm) => normalization::gradient(e, norm),
        Cholesky(cholesky) => algebra::cholesky(e, cholesky)?,
        TriangularSolve(solve) => algebra::triangular_solve(e, solve)?,
        Fft(fft) => fourier::fft(e, fft)?,
        Rng(rng) => random::draw(e, rng, symbols)?,
        RngBitGenerator(generator) => random::bits::generate(e, generator)?,

        Map(map) => vec![reductions::map(e, map)],
        Reduce(reduce) => reductions::reduce(e, reduce),
        ReduceWindow(reduce) => windows::reduce_window(e, reduce)?,
        SelectAndScatter(scatter) => vec![windows::select_and_scatter(e, scatter)?],
        Sort(sort) => sorting::sort(e, sort),

        If(conditional) => control::conditional(e, conditional),
        Case(case) => control::case(e, case),
        While(repetition) => control::repeat(e, repetition),
        AsyncStart(start) => control::start(e, start)?,
        OptimizationBarrier(_) | AsyncDone(_) => operation.operands(e).to_vec(),
        CustomCall(call) => calls::custom_call(e, call, symbols)?,

        CreateToken(_) | AfterAll(_) => vec![e.empty_of(operation.results(e)[0].ty(e), &[])],
        ReplicaId(_) | PartitionId(_) => vec![collectives::own_number(e, operation)],
        CollectivePermute(permute) => vec![collectives::permute(e, permute)],
        AllGather(_)
        | AllReduce(_)
        | AllToAll(_)
        | ReduceScatter(_)
        | CollectiveBroadcast(_)
        | CollectiveReduce(_)
        | CrossReplicaSum(_) => collectives::alone(e, operation)?,
        Send(_) | Recv(_) | Infeed(_) | Outfeed(_) => {
            bail_unsupported!("needs another process. Use a custom call to exchange data with the host")
        }
        Return(_) => bail_unsupported!("cannot end a function. Use `func.return`"),
        _ => bail_unsupported!("has no lowering for these types"),
    };
    Ok(results)
}

fn lower_chlo(e: &mut Emitter, source: Chlo) -> Result<Vec<Value>> {
    let results = match source {
        Chlo::Constant(constant) => vec![layout::constant(e, constant.value(e))?],
        Chlo::ConstantLike(constant) => vec![layout::constant_like(e, constant)?],
        Chlo::TopK(top) => {
            let count = marlstone_support::Mixed::Static(top.k(e));
            sorting::top_k(e, top.operand(e), count)?
        }
        Chlo::RaggedDot(dot) => vec![products::ragged_dot(e, dot)],
        Chlo::Scan(scan) => control::scan(e, scan)?,
        _ => vec![broadcasts::make_explicit(e, source)?],
    };
    Ok(results)
}
