//! Undoes what an exporter does for sizes that it does not know.
//!
//! PyTorch's views allow a size of -1, and its broadcasts a size of 1. With dynamic shapes, each is decided at run time:
//! by arithmetic that ends in a `tensor.reshape`, and by a `tensor.extract` for every element. Nothing fuses across those.
//! Mostly the sizes can be worked out as [products](Monomial) of the arguments' sizes, and then neither is needed.

use marlstone_arith::{self as arith, ArithDialectOperation as Arith, IntegerPredicate};
use marlstone_cf::AssertOperation;
use marlstone_ir::{AffineExpr, AffineMap, Arena, Mapping, Operation, Value, rewrite::Rewriter};
use marlstone_linalg::IndexOperation;
use marlstone_support::{Mixed, Structured, constant_integer};
use marlstone_tensor as tensor;

use super::{
    monomials::{Monomial, Monomials},
    nest::{Access, accesses, body_operations, emit_generic, is_plain_tensor, is_well_formed, rewritable},
    sizes::{functions_with_dynamic_sizes, in_dominance_order, is_size_arithmetic},
};
use crate::{
    Emitter,
    reassociation::{collapse, expand, groups_of},
    size_sources::SizeTracer,
    tidy::erase_if_unused,
};

/// `simplify-dynamic-sizes`
pub(crate) fn simplify_dynamic_sizes(root: Operation, ir: &mut Arena) {
    for function in functions_with_dynamic_sizes(root, ir) {
        let mut simplifier = Simplifier::default();
        let mut lookups = Vec::new();
        for operation in in_dominance_order(function, ir) {
            if !operation.is_alive(ir) {
                continue;
            }
            simplifier.visit(operation, function, ir);
            if operation.is_alive(ir) {
                lookups.extend(rewritable(operation, ir).map(|nest| simplifier.plain_lookups(nest, ir)));
            }
        }
        // The tracer knows tensors by their handles, so none is replaced until it has been asked all.
        for (reshape, reshaped) in simplifier.reshapes {
            reshape.replace_with(ir, &[reshaped]);
        }
        lookups.into_iter().rev().for_each(|lookups| lookups.make_inputs(ir));
    }
}

#[derive(Default)]
struct Simplifier {
    monomials: Monomials,
    tracer: SizeTracer,
    /// With what is to replace each.
    reshapes: Vec<(tensor::ReshapeOperation, Value)>,
}

impl Simplifier {
    fn visit(&mut self, operation: Operation, function: Operation, ir: &mut Arena) {
        if let Some(assertion) = operation.cast::<AssertOperation>(ir) {
            let test = assertion.arg(ir).defined_by::<arith::CmpIOperation>(ir);
            let always_runs = operation.parent_block(ir) == function.regions(ir)[0].entry_block(ir);
            if assertion.arg(ir).is_one(ir) {
                assertion.erase(ir);
            } else if let Some(test) = test.filter(|test| test.predicate(ir) == IntegerPredicate::Equal && always_runs)
                && Monomials::is_size(test.lhs(ir), ir)
            {
                self.monomials.equate(test.lhs(ir), test.rhs(ir), ir);
            }
        } else if let Some(reshape) = operation.cast(ir) {
            let reshaped = self.regroup(reshape, ir);
            self.reshapes.extend(reshaped.map(|reshaped| (reshape, reshaped)));
        } else if operation.is::<tensor::DimOperation>(ir) {
            self.tracer.simplify(operation, ir);
        } else if is_size_arithmetic(operation, ir) || operation.is::<arith::DivSIOperation>(ir) {
            self.simplify_arithmetic(operation, ir);
        }
    }

    fn simplify_arithmetic(&mut self, operation: Operation, ir: &mut Arena) {
        match Arith::of(operation, ir) {
            Some(Arith::CmpI(test)) if let Some(holds) = self.decide(test, ir) => {
                let verdict = Emitter::before(ir, operation).truth(holds);
                operation.replace_with(ir, &[verdict]);
            }
            Some(Arith::DivSI(division)) => self.cancel(division, ir),
            _ => {
                Rewriter::before(ir, operation).fold_result(operation);
                if operation.is_alive(ir) {
                    self.monomials.learn(operation.results(ir)[0], ir);
                }
            }
        }
    }

    fn decide(&self, test: arith::CmpIOperation, ir: &Arena) -> Option<bool> {
        use IntegerPredicate::*;
        if !Monomials::is_size(test.lhs(ir), ir) {
            return None;
        }
        let [left, right] = [test.lhs(ir), test.rhs(ir)].map(|side| self.monomials.of(side, ir));
        let is_size_and_zero = right.as_constant() == Some(0)
            && left.as_value().is_some_and(|size| size.defined_by::<tensor::DimOperation>(ir).is_some());
        let order = left.as_constant().zip(right.as_constant()).map(|(left, right)| left.cmp(&right));
        match (test.predicate(ir), order.or((left == right).then_some(std::cmp::Ordering::Equal))) {
            (Equal, Some(order)) => Some(order.is_eq()),
            (NotEqual, Some(order)) => Some(order.is_ne()),
            (SignedLess, Some(order)) => Some(order.is_lt()),
            (SignedLessOrEqual, Some(order)) => Some(order.is_le()),
            (SignedGreater, Some(order)) => Some(order.is_gt()),
            (SignedGreaterOrEqual, Some(order)) => Some(order.is_ge()),
            (SignedLess, None) if is_size_and_zero => Some(false),
            (SignedGreaterOrEqual, None) if is_size_and_zero => Some(true),
            _ => None,
        }
    }

    /// Cancels the factors of a division of sizes. It stays, in an assertion, since it may divide by zero or its dividend
    /// may have wrapped.
    fn cancel(&mut self, division: arith::DivSIOperation, ir: &mut Arena) {
        let result = division.result(ir);
        let [dividend, divisor] = [division.lhs(ir), division.rhs(ir)].map(|side| self.monomials.of(side, ir));
        let are_sizes = dividend.factors.iter().all(|factor| factor.defined_by::<tensor::DimOperation>(ir).is_some());
        let quotient = dividend.over(&divisor).filter(|_| Monomials::is_size(result, ir) && are_sizes);
        let (Some(quotient), Some(next)) = (quotient, division.next(ir)) else { return };
        let e = &mut Emitter::before(ir, next);
        e.location = division.location(e);
        let mut exact = quotient.emit(e);
        if !result.ty(e).is_index() {
            let ty = result.ty(e);
            exact = Mixed::Dynamic(match exact {
                Mixed::Static(number) => e.integer(ty, number),
                Mixed::Dynamic(index) => e.yielding::<arith::IndexCastOperation>(&[index], ty),
            });
        }
        let exact = e.value(exact);
        result.replace_all_uses_with(e, exact);
        let agrees = e.compare(IntegerPredicate::Equal, result, exact);
        e.assert(agrees, "a product of sizes overflows 64 bits");
        self.monomials.define(exact, quotient);
    }

    fn sizes_of(&mut self, tensor: Value, ir: &mut Arena) -> Vec<Monomial> {
        let rank = tensor.ty(ir).shape().unwrap_or_default().len();
        (0..rank).map(|dimension| self.size_of(tensor, dimension, ir)).collect()
    }

    fn size_of(&mut self, tensor: Value, dimension: usize, ir: &mut Arena) -> Monomial {
        let size = self.tracer.size(tensor, dimension, ir);
        if let Mixed::Dynamic(size) = size {
            self.monomials.learn_with_operands(size, ir);
        }
        self.monomials.of_size(size, ir)
    }

    /// Emits a reshape as a collapse and an expansion, if its sizes show which dimensions belong together.
    fn regroup(&mut self, reshape: tensor::ReshapeOperation, ir: &mut Arena) -> Option<Value> {
        let (source, result) = (reshape.source(ir), reshape.result(ir));
        if !is_plain_tensor(source, ir) || !is_plain_tensor(result, ir) {
            return None;
        }
        let listed = listed_sizes(reshape.shape(ir), ir)?;
        let to: Vec<Monomial> = listed.iter().map(|&size| self.monomials.of(size, ir)).collect();
        let from = self.sizes_of(source, ir);
        let [merged, split] = common_runs(&from, &to)?;
        let shape = result.ty(ir).shape()?;
        let agrees =
            |(&fixed, size): (&i64, &Monomial)| size.number > 0 && (fixed < 0 || size.as_constant() == Some(fixed));
        if !shape.iter().zip(&to).all(agrees) {
            return None;
        }

        let e = &mut Emitter::before(ir, reshape);
        let sizes: Vec<Mixed> = to.iter().map(|size| size.emit(e)).collect();
        for (dimension, (&size, monomial)) in sizes.iter().zip(&to).enumerate() {
            self.tracer.define(result, dimension, size);
            if let Mixed::Dynamic(size) = size {
                self.monomials.define(size, monomial.clone());
            }
        }
        let mut value = if merged.len() < from.len() { collapse(e, source, groups_of(merged)) } else { source };
        let mut rest = &sizes[..];
        let mut common = Vec::new();
        for &length in &split {
            let run = rest.split_off(..length)?;
            let statics: Option<Vec<i64>> =
                run.iter().map(|size| if let Mixed::Static(it) = *size { Some(it) } else { None }).collect();
            common.push(statics.map_or(marlstone_ir::DYNAMIC, |run| run.iter().product()));
        }
        let element = e.element_of(source);
        value = e.cast_to(value, *marlstone_ir::RankedTensorType::new(&common, element, None));
        if split.len() < to.len() {
            value = expand(e, value, groups_of(split), &sizes);
        }
        let ty = result.ty(e);
        Some(e.cast_to(value, ty))
    }

    /// The extractions in a body whose indices are just the loop counters.
    fn plain_lookups(&mut self, nest: Structured, ir: &mut Arena) -> Lookups {
        let ranges = nest.loop_ranges(ir);
        let mut found = Vec::new();
        for extraction in body_operations(nest, ir) {
            let Some(extract) = extraction.cast::<tensor::ExtractOperation>(ir) else { continue };
            let source = extract.tensor(ir);
            if source.parent_block(ir) == Some(nest.body(ir)) || !is_plain_tensor(source, ir) {
                continue;
            }
            let indices = extract.indices(ir).to_vec().into_iter().enumerate().map(|(dimension, index)| {
                let size = self.size_of(source, dimension, ir);
                if let Some(position) = constant_integer(index, ir) {
                    return (0..size.as_constant()?).contains(&position).then(|| AffineExpr::constant(position));
                }
                let counter = self.unless_stretched(index, &size, ir).defined_by::<IndexOperation>(ir)?;
                let axis = Some(counter.dim(ir) as usize).filter(|_| counter.parent_operation(ir) == Some(*nest))?;
                (self.size_of(ranges[axis].0, ranges[axis].1, ir) == size).then(|| AffineExpr::dimension(axis))
            });
            if let Some(indices) = indices.collect::<Option<Vec<_>>>() {
                found.push((extract, AffineMap::new(ranges.len(), 0, indices)));
            }
        }
        Lookups { nest, found }
    }

    /// Of `size == 1 ? 0 : counter`, the counter. The two are the same in a loop of that size.
    fn unless_stretched(&self, index: Value, size: &Monomial, ir: &Arena) -> Value {
        let counter = || {
            let choice = index.defined_by::<arith::SelectOperation>(ir)?;
            let test = choice.condition(ir).defined_by::<arith::CmpIOperation>(ir)?;
            let is_stretch = test.predicate(ir) == IntegerPredicate::Equal
                && constant_integer(test.rhs(ir), ir) == Some(1)
                && constant_integer(choice.true_value(ir), ir) == Some(0)
                && self.monomials.of(test.lhs(ir), ir) == *size;
            is_stretch.then(|| choice.false_value(ir))
        };
        counter().unwrap_or(index)
    }
}

/// The elements of a list of sizes that is put together one by one.
fn listed_sizes(mut list: Value, ir: &Arena) -> Option<Vec<Value>> {
    let mut sizes = vec![None; usize::try_from(*list.ty(ir).shape()?.first()?).ok().filter(|&length| length <= 64)?];
    for _ in 0..sizes.len() {
        let insertion = list.defined_by::<tensor::InsertOperation>(ir)?;
        let position = usize::try_from(constant_integer(insertion.indices(ir)[0], ir)?).ok()?;
        sizes.get_mut(position)?.get_or_insert(insertion.scalar(ir));
        list = insertion.dest(ir);
    }
    sizes.into_iter().map(|size| size.filter(|&size| Monomials::is_size(size, ir))).collect()
}

/// The finest way to cut two shapes into runs of dimensions with equal products, as the lengths of the runs.
fn common_runs(mut from: &[Monomial], mut to: &[Monomial]) -> Option<[Vec<usize>; 2]> {
    let product = |run: &[Monomial]| run.iter().try_fold(Monomial::constant(1), |product, size| product.times(size));
    let mut runs = [Vec::new(), Vec::new()];
    while !from.is_empty() && !to.is_empty() {
        let mut pairs = (1..=from.len()).flat_map(|taken| (1..=to.len()).map(move |given| (taken, given)));
        let (taken, given) = pairs
            .find(|&(taken, given)| product(&from[..taken]).is_some_and(|it| Some(it) == product(&to[..given])))?;
        runs[0].push(taken);
        runs[1].push(given);
        (from, to) = (&from[taken..], &to[given..]);
    }
    *runs[0].last_mut()? += from.len();
    *runs[1].last_mut()? += to.len();
    from.iter().chain(to).all(|size| size.as_constant() == Some(1)).then_some(runs)
}

/// Extractions that can be inputs, with the map of each.
struct Lookups {
    nest: Structured,
    found: Vec<(tensor::ExtractOperation, AffineMap)>,
}

impl Lookups {
    fn make_inputs(self, ir: &mut Arena) {
        let Self { nest, found } = self;
        if found.is_empty() {
            return;
        }
        let mut inputs = accesses(nest, ir);
        let outputs = inputs.split_off(nest.inputs(ir).len());
        let old_inputs = inputs.len();
        inputs.extend(found.iter().map(|(extract, map)| Access { operand: extract.tensor(ir), map: map.clone() }));
        if !is_well_formed(inputs.iter().chain(&outputs), ir) {
            return;
        }
        let iterators = nest.iterator_types(ir);
        let results = emit_generic(&mut Emitter::before(ir, nest), &inputs, &outputs, iterators, |e, elements| {
            let mut mapping = Mapping::new();
            let (looked_up, old_outputs) = elements[old_inputs..].split_at(found.len());
            mapping.insert_all(nest.body(e).arguments(e), &[&elements[..old_inputs], old_outputs].concat());
            for operation in body_operations(nest, e) {
                match found.iter().position(|(extract, _)| **extract == operation) {
                    Some(position) => mapping.insert(operation.results(e)[0], looked_up[position]),
                    None => _ = e.insert_clone(operation, &mut mapping),
                }
            }
            nest.yielded_values(e).iter().map(|&value| mapping.value(value)).collect()
        });
        let new = results[0].defining_operation(ir).and_then(|new| Structured::of(new, ir)).expect("it was just made");
        nest.replace_with(ir, &results);
        for operation in body_operations(new, ir).into_iter().rev() {
            if operation.is_alive(ir) && operation.has(ir, marlstone_ir::Traits::Pure) {
                erase_if_unused(operation, ir);
            }
        }
    }
}
