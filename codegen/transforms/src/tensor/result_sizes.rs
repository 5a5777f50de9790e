//! The sizes of a result, computed from the operands, so that asking for one keeps no computation alive.

use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::rewrite::{PatternSet, apply_greedily, prelude::*};
use marlstone_ir::{AffineExpr, AffineMap, DYNAMIC, DenseArrayAttribute, Result};
use marlstone_linalg::{PackOperation, SoftmaxOperation, UnpackOperation};
use marlstone_lowering::Emitter;
use marlstone_memref as memref;
use marlstone_support::editing::ListField;
use marlstone_support::{
    DestinationStyle, Mixed, MixedList, ReifyShape, SharedOutputs, Size, Structured, range_sources, shape_of,
};
use marlstone_tensor::casts::{reshaped, retype};
use marlstone_tensor::{self as tensor, ConcatOperation, PadOperation};

use super::emit;

/// Emits the size of one dimension of a result without using the result. `None`, with nothing emitted, if its
/// operation does not tell.
pub fn reify_result_size(e: &mut Emitter, result: Value, axis: usize) -> Option<Mixed> {
    let operation = result.defining_operation(e)?;
    let declared = *result.ty(e).shape()?.get(axis)?;
    if declared != DYNAMIC {
        return Some(Mixed::Static(declared));
    }
    if let Some(structured) = Structured::of(operation, e) {
        return size_from_loops(e, structured, result.index(e), axis);
    }
    let size = describe_size(operation, result, axis, e)?;
    Some(emit_size(e, &size))
}

fn describe_size(operation: Operation, result: Value, axis: usize, ir: &Arena) -> Option<Size> {
    let from_list =
        |operands| Size::entry(MixedList::new(shape_of(result, ir), operation.values_of(ir, operands)), axis);
    if operation.is::<tensor::CastOperation>(ir) || operation.is::<tensor::BitcastOperation>(ir) {
        None
    } else if let Some(softmax) = operation.cast::<SoftmaxOperation>(ir) {
        softmax.input(ir).ty(ir).shape().map(|_| Size::Of(softmax.input(ir), axis))
    } else if let Some(transpose) = operation.cast::<marlstone_tosa::TransposeOperation>(ir) {
        let order = operation.attribute(ir, "perms")?.cast::<DenseArrayAttribute>()?.as_i32s()?;
        let source_axis = usize::try_from(*order.get(axis)?).ok()?;
        transpose.input1(ir).ty(ir).shape()?.get(source_axis)?;
        Some(Size::Of(transpose.input1(ir), source_axis))
    } else if let Some(allocation) = operation.cast::<marlstone_bufferization::AllocTensorOperation>(ir) {
        allocation.copy(ir).map(|copy| Size::Of(copy, axis)).or_else(|| from_list("dynamic_sizes"))
    } else if let Some(assumption) = operation.cast::<memref::AssumeAlignmentOperation>(ir) {
        Some(Size::Of(assumption.memref(ir), axis))
    } else if operation.is::<memref::ExpandShapeOperation>(ir) {
        ListField("output_shape", "static_output_shape").get(operation, ir).get(axis).copied().map(Size::Given)
    } else if let Some(concat) = operation.cast::<ConcatOperation>(ir).filter(|it| it.dim(ir) as usize != axis) {
        let inputs = concat.inputs(ir);
        let known = inputs.iter().find(|&&input| shape_of(input, ir)[axis] != DYNAMIC);
        Some(Size::Of(*known.or(inputs.first())?, axis))
    } else if let Some(pad) = operation.cast::<PadOperation>(ir) {
        let low = Size::entry(pad.low_padding(ir), axis)?;
        let high = Size::entry(pad.high_padding(ir), axis)?;
        Some(Size::Sum(vec![Size::Of(pad.source(ir), axis), low, high]))
    } else if let Some(ReifyShape(reify)) = operation.interface(ir) {
        reify(result, axis, ir)
    } else {
        let is_update = operation.is::<PackOperation>(ir)
            || operation.is::<UnpackOperation>(ir)
            || operation.is::<tensor::InsertSliceOperation>(ir);
        let destination = DestinationStyle::tied_operand(result, ir).filter(|_| is_update)?;
        Some(Size::Of(operation.operands(ir)[destination.index], axis))
    }
}

fn emit_size(e: &mut Emitter, size: &Size) -> Mixed {
    match size {
        Size::Given(given) => *given,
        Size::Of(shaped, axis) => emit::size(e, *shaped, *axis),
        Size::Sum(terms) => {
            let terms: Vec<Mixed> = terms.iter().map(|term| emit_size(e, term)).collect();
            let sum = (0..terms.len()).map(AffineExpr::dimension).fold(AffineExpr::constant(0), |sum, term| sum + term);
            emit::apply_map(e, &AffineMap::new(terms.len(), 0, [sum]), &terms)
        }
        Size::Product(factors) => {
            let factors: Vec<Mixed> = factors.iter().map(|factor| emit_size(e, factor)).collect();
            let symbols = (0..factors.len()).map(AffineExpr::symbol);
            emit::apply_to_symbols(e, symbols.fold(AffineExpr::constant(1), |product, it| product * it), &factors)
        }
        _ => unreachable!("the crates of the workspace know the same kinds of size"),
    }
}

/// A dimension that one loop runs along has the size of the first operand along that loop.
fn size_from_loops(e: &mut Emitter, structured: Structured, result: usize, axis: usize) -> Option<Mixed> {
    let maps = structured.indexing_maps(e);
    let result = structured.results(e)[result];
    let output = DestinationStyle::tied_operand(result, e)?.index;
    let sources = range_sources(&maps, maps[output].dimension_count());
    let along_loop = maps[output].results()[axis].as_dimension().and_then(|position| sources[position]);
    let (operand, axis) =
        along_loop.filter(|&(operand, _)| operand < structured.inputs(e).len()).unwrap_or((output, axis));
    let operand = structured.operands(e)[operand];
    Some(emit::size(e, operand, axis))
}

/// Adds the patterns that compute a `tensor.dim` or `memref.dim` of a result from its operation's operands.
pub fn add_result_size_patterns(patterns: &mut PatternSet) {
    patterns.add_for(tensor::DimOperation::definition(), resolve_dim);
    patterns.add_for(memref::DimOperation::definition(), resolve_dim);
    patterns.add(dim_of_shared_output);
}

fn resolve_dim(dim: Operation, rewriter: &mut Rewriter) -> Matched {
    let &[source, axis] = dim.operands(rewriter) else { return None };
    let axis = usize::try_from(axis.constant_i64(rewriter)?).ok()?;
    let e = &mut Emitter::before(rewriter, dim);
    let size = reify_result_size(e, source, axis)?;
    let size = e.value(size);
    rewriter.replace(dim, &[size])
}

/// A tensor that the iterations of a parallel loop share keeps the sizes that it starts with.
fn dim_of_shared_output(dim: tensor::DimOperation, rewriter: &mut Rewriter) -> Matched {
    let source = dim.source(rewriter);
    let owner = source.parent_block(rewriter)?.parent_operation(rewriter)?;
    let shared = SharedOutputs::of(owner, rewriter).into_iter().find(|output| output.argument == source)?;
    let initial = owner.operands(rewriter)[shared.initial.index];
    dim.set_source(rewriter, initial);
    Some(())
}

/// `resolve-shaped-type-result-dims`, or with `RANKED` the pass of the longer name. They apply the same patterns, since
/// every operation here that tells its sizes has ranked results.
#[derive(Clone, Debug)]
pub struct ResolveDims<const RANKED: bool> {
    /// Whether it is an error if the patterns still match after the last sweep.
    pub error_on_iteration_limit: bool,
}

/// `resolve-shaped-type-result-dims`.
pub type ResolveResultDims = ResolveDims<false>;
/// `resolve-ranked-shaped-type-result-dims`.
pub type ResolveRankedResultDims = ResolveDims<true>;

impl<const RANKED: bool> Default for ResolveDims<RANKED> {
    fn default() -> Self {
        Self { error_on_iteration_limit: true }
    }
}

impl<const RANKED: bool> Transform for ResolveDims<RANKED> {
    const NAME: &str =
        if RANKED { "resolve-ranked-shaped-type-result-dims" } else { "resolve-shaped-type-result-dims" };
    const SUMMARY: &str = "Compute the sizes of results from the operands";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] =
        &[TypedOption::new("error-on-pattern-iteration-limit", "Fail if the rewriting does not settle", |it| {
            &mut it.error_on_iteration_limit
        })];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let mut patterns = PatternSet::new();
        add_result_size_patterns(&mut patterns);
        if !apply_greedily(root, ir, &patterns).converged && self.error_on_iteration_limit {
            return Err(root.error(ir, "still has sizes to resolve after the last sweep"));
        }
        Ok(())
    }
}

/// `reify-result-shapes`.
pub(super) fn refine_all(root: Operation, ir: &mut Arena) -> Result<()> {
    let is_refinable = |it: &Operation| it.is::<PadOperation>(ir) || it.is::<ConcatOperation>(ir);
    for operation in root.walk_post_order(ir).filter(is_refinable).collect::<Vec<_>>() {
        refine_result_shape(operation.results(ir)[0], ir);
    }
    Ok(())
}

/// Moves the sizes of a pad or a concatenation that turn out to be constant into its type. Its users see the old type,
/// through a cast.
pub fn refine_result_shape(result: Value, ir: &mut Arena) -> Matched {
    let operation = result.defining_operation(ir)?;
    let e = &mut Emitter::before(ir, operation);
    let mut shape = shape_of(result, e).to_vec();
    for (axis, size) in shape.iter_mut().enumerate() {
        *size = reify_result_size(e, result, axis)?.constant(e).filter(|&size| size >= 0).unwrap_or(DYNAMIC);
    }
    let refined = reshaped(result.ty(ir), &shape);
    retype(ir, result, refined);
    Some(())
}
