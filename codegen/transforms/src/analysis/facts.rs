//! What the definitions of indices tell about them, as linear constraints.
//!
//! Each value becomes a term. Constants, affine maps and sums are taken apart. A loop's counter, a minimum, a maximum and a
//! size become variables with bounds, and all else becomes a free variable. Arithmetic on `index` is taken not to overflow.
//!
//! To compare two runs of the code within one operation, each value defined there has a term for each [`Instance`].

use hashbrown::HashMap;
use marlstone_affine::{self as affine, Application};
use marlstone_ir::rewrite::require;
use marlstone_ir::{AffineExpr, AffineMapAttribute, AffineOperator, Arena, Operation, Value};
use marlstone_support::Mixed;

use super::linear_system::{Linear, LinearSystem};
use crate::loop_like::{counters_of, is_inside, ranges_of};

/// A definition further away than this is a free variable.
const MAX_DEPTH: usize = 32;

/// One of two runs of the same code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Instance {
    First,
    Second,
}

pub(crate) struct Facts<'a, 'c> {
    ir: &'a Arena<'c>,
    pub system: LinearSystem,
    terms: HashMap<(Value, Instance), Linear>,
    /// The operations whose inner values differ between the instances.
    varying: Vec<Operation>,
    /// The instance that terms are made for.
    pub instance: Instance,
    depth: usize,
}

impl<'a, 'c> Facts<'a, 'c> {
    pub fn new(ir: &'a Arena<'c>) -> Self {
        Self::with_varying(ir, &[])
    }

    pub fn with_varying(ir: &'a Arena<'c>, varying: &[Operation]) -> Self {
        let varying = varying.to_vec();
        Self {
            ir,
            system: LinearSystem::default(),
            terms: HashMap::new(),
            varying,
            instance: Instance::First,
            depth: 0,
        }
    }

    /// Whether `lower <= upper` is certain, as signed numbers.
    pub fn is_at_most(lower: Value, upper: Value, ir: &'a Arena<'c>) -> bool {
        let mut facts = Self::new(ir);
        let span = facts.term(upper) - facts.term(lower);
        facts.system.implies(span)
    }

    pub fn varies(&self, value: Value) -> bool {
        self.varying.iter().any(|&operation| is_inside(value, operation, self.ir))
    }

    pub fn term(&mut self, value: Value) -> Linear {
        let key = (value, if self.varies(value) { self.instance } else { Instance::First });
        if let Some(term) = self.terms.get(&key) {
            return term.clone();
        }
        self.depth += 1;
        let term = if self.depth < MAX_DEPTH { self.take_apart(value) } else { None };
        self.depth -= 1;
        let term = term.unwrap_or_else(|| self.system.variable());
        self.terms.insert(key, term.clone());
        term
    }

    pub fn term_in(&mut self, instance: Instance, value: Value) -> Linear {
        self.instance = instance;
        self.term(value)
    }

    pub fn mixed(&mut self, item: Mixed) -> Linear {
        match item {
            Mixed::Static(number) => number.into(),
            Mixed::Dynamic(value) => self.term(value),
        }
    }

    /// A term for each result of a map.
    pub fn results(&mut self, application: Application) -> Vec<Linear> {
        let (dimensions, symbols) = application.operands.split_at(application.map.dimension_count());
        application.map.results().iter().map(|result| self.expression(result, dimensions, symbols)).collect()
    }

    pub fn expression(&mut self, expression: &AffineExpr, dimensions: &[Value], symbols: &[Value]) -> Linear {
        let [dimensions, symbols] =
            [dimensions, symbols].map(|values| values.iter().map(|&value| self.term(value)).collect::<Vec<_>>());
        self.system.expression(expression, &dimensions, &symbols)
    }

    /// Assumes what must hold for an operation to run: the bounds of the loops and the conditions around it.
    pub fn assume_reached(&mut self, operation: Operation) {
        let ir = self.ir;
        let mut inner = operation;
        while let Some(outer) = inner.parent_operation(ir) {
            for &counter in counters_of(outer, ir) {
                self.term(counter);
            }
            if let Some(choice) = outer.cast::<affine::IfOperation>(ir)
                && inner.parent_region(ir) == Some(choice.then_region(ir))
            {
                let set = choice.condition(ir).set();
                let (dimensions, symbols) = choice.arguments(ir).split_at(set.dimension_count());
                for constraint in set.constraints() {
                    let term = self.expression(&constraint.expression, dimensions, symbols);
                    self.system.assume(constraint, term);
                }
            }
            inner = outer;
        }
    }

    fn take_apart(&mut self, value: Value) -> Option<Linear> {
        let ir = self.ir;
        if let Some(number) = value.constant_i64(ir) {
            return Some(number.into());
        }
        require(value.ty(ir).is_index())?;
        let Some(operation) = value.defining_operation(ir) else { return self.counter(value) };
        let operands = operation.operands(ir);
        match operation.name(ir) {
            name @ ("affine.apply" | "affine.min" | "affine.max") => {
                let map = operation.attribute(ir, "map")?.cast::<AffineMapAttribute>()?.map();
                let mut results = self.results(Application::new(map, operands));
                if results.len() == 1 {
                    return results.pop();
                }
                Some(if name == "affine.min" { self.minimum(results) } else { self.maximum(results) })
            }
            name @ ("arith.addi" | "arith.subi" | "arith.muli" | "arith.minsi" | "arith.maxsi") => {
                let lhs = self.term(operands[0]);
                let rhs = self.term(operands[1]);
                Some(match name {
                    "arith.addi" => self.system.combine(AffineOperator::Add, lhs, rhs),
                    "arith.subi" => self.system.combine(AffineOperator::Add, lhs, -rhs),
                    "arith.muli" => self.system.combine(AffineOperator::Multiply, lhs, rhs),
                    "arith.minsi" => self.minimum(vec![lhs, rhs]),
                    _ => self.maximum(vec![lhs, rhs]),
                })
            }
            "memref.dim" | "tensor.dim" | "vector.vscale" => {
                let size = self.system.variable();
                self.system.assume_non_negative(size.clone());
                Some(size)
            }
            _ => None,
        }
    }

    /// A variable that is at most each candidate, and not negative if none of them is.
    fn minimum(&mut self, candidates: Vec<Linear>) -> Linear {
        let minimum = self.system.variable();
        if candidates.iter().all(|candidate| self.system.implies(candidate.clone())) {
            self.system.assume_non_negative(minimum.clone());
        }
        for candidate in candidates {
            self.system.assume_non_negative(candidate - minimum.clone());
        }
        minimum
    }

    fn maximum(&mut self, candidates: Vec<Linear>) -> Linear {
        -self.minimum(candidates.into_iter().map(|candidate| -candidate).collect())
    }

    fn counter(&mut self, value: Value) -> Option<Linear> {
        let ir = self.ir;
        let owner = value.parent_block(ir)?.parent_operation(ir)?;
        let axis = counters_of(owner, ir).iter().position(|&counter| counter == value)?;
        let (lower, upper, step) = if let Some(owner) = owner.cast::<affine::ForOperation>(ir) {
            (self.results(owner.lower_bound(ir)), self.results(owner.upper_bound(ir)), Some(owner.step(ir)))
        } else if let Some(owner) = owner.cast::<affine::ParallelOperation>(ir) {
            let lower =
                self.results(Application::new(&owner.lower_bound_maps(ir)[axis], owner.lower_bounds(ir).operands));
            let upper =
                self.results(Application::new(&owner.upper_bound_maps(ir)[axis], owner.upper_bounds(ir).operands));
            (lower, upper, owner.steps(ir).get(axis).copied())
        } else {
            let is_unsigned = owner.cast::<marlstone_scf::ForOperation>(ir).is_some_and(|it| it.unsigned_cmp(ir));
            let [lower, upper, step] = *ranges_of(owner, ir).get(axis).filter(|_| !is_unsigned)?;
            (vec![self.mixed(lower)], vec![self.mixed(upper)], step.constant(ir))
        };
        let mut counter = self.system.variable();
        if let ([start], Some(step @ 2..)) = (&lower[..], step) {
            let offset = self.system.combine(AffineOperator::Multiply, counter, step.into());
            counter = self.system.combine(AffineOperator::Add, start.clone(), offset);
        }
        for bound in lower {
            self.system.assume_non_negative(counter.clone() - bound);
        }
        for bound in upper {
            self.system.assume_non_negative(bound - 1 - counter.clone());
        }
        Some(counter)
    }
}
