//! About how many simple operations a parallel loop's iterations take, which decides how many threads they get.
//!
//! The estimate is a word that is computed before the loop, from the sizes that are known there. It is a constant if
//! those are.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Block, Operation, Result, Value, ValueOwner};
use marlstone_lowering::loops::operation_cost;
use marlstone_memref::DimOperation;
use marlstone_scf::{ForOperation, ParallelOperation};
use marlstone_support::constant_integer;

use super::{Translator, code::Reg, representation::Numbers};

/// The iterations that a loop of unknown length is taken to have.
const USUAL_TRIP_COUNT: i64 = 256;
/// Estimates stop here, so that their products cannot wrap.
const MOST: i64 = 1 << 30;
/// How many definitions are followed in search of a loop's bound.
const MOST_DEPTH: u32 = 6;

pub(super) struct Cost {
    pub(super) operations: Reg,
    /// Some loop's length is only guessed.
    pub(super) is_guess: bool,
}

impl Translator<'_, '_, '_> {
    /// The cost of one iteration.
    pub(super) fn iteration_cost(&mut self, parallel: ParallelOperation, body: Block) -> Result<Cost> {
        let mut estimate = Estimate { translator: self, parallel, is_guess: false };
        Ok(Cost { operations: estimate.of_block(body)?, is_guess: estimate.is_guess })
    }
}

struct Estimate<'e, 't, 'f, 'u> {
    translator: &'e mut Translator<'t, 'f, 'u>,
    parallel: ParallelOperation,
    is_guess: bool,
}

impl Estimate<'_, '_, '_, '_> {
    fn of_block(&mut self, block: Block) -> Result<Reg> {
        let ir = self.translator.ir;
        let code = self.translator.code;
        let mut straight = 1;
        let mut nested = code.word(0);
        for operation in block.operations(ir) {
            let result = operation.results(ir).first().and_then(|result| Numbers::of(result.ty(ir)).ok());
            straight += result.map_or(1, Numbers::part_count) as i64 * operation_cost(operation, ir);
            for inner in operation.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
                let mut cost = self.of_block(inner)?;
                for bounds in inner.arguments(ir).iter().filter_map(|&argument| loop_bounds(argument, ir)) {
                    let trips = self.trips(bounds)?;
                    cost = self.limited(code.times(cost, trips));
                }
                nested = code.plus(nested, cost);
            }
        }
        Ok(self.limited(code.plus(nested, code.word(straight))))
    }

    fn limited(&self, word: Reg) -> Reg {
        let code = self.translator.code;
        match code.constant_of(word) {
            Some(known) => code.word(known.clamp(0, MOST)),
            None => code.smin(code.smax(word, code.word(0)), code.word(MOST)),
        }
    }

    fn trips(&mut self, [lower, upper, step]: [Value; 3]) -> Result<Reg> {
        let ir = self.translator.ir;
        let code = self.translator.code;
        let shift = constant_integer(step, ir).unwrap_or(1).max(1).ilog2();
        let length = match fixed_length(lower, upper, ir) {
            Some(length) => Some(code.word(length)),
            None => self.upper_bound(upper, MOST_DEPTH)?,
        };
        let Some(length) = length else {
            self.is_guess = true;
            return Ok(code.word(USUAL_TRIP_COUNT));
        };
        let length = self.limited(length);
        Ok(code.constant_of(length).map_or_else(|| code.shift_right(length, shift, false), |it| code.word(it >> shift)))
    }

    /// A word that is available before the parallel loop, and no less than an index in it.
    fn upper_bound(&mut self, value: Value, depth: u32) -> Result<Option<Reg>> {
        let ir = self.translator.ir;
        if let Some(constant) = constant_integer(value, ir) {
            return Ok(Some(self.translator.code.word(constant)));
        }
        let Some(depth) = depth.checked_sub(1).filter(|_| value.ty(ir).is_index()) else { return Ok(None) };
        if self.is_outside(value) {
            return self.translator.scalar(value).map(Some);
        }
        if let Some([_, upper, _]) = loop_bounds(value, ir) {
            return self.upper_bound(upper, depth);
        }
        if let Some(dim) = value.defined_by::<DimOperation>(ir).filter(|dim| self.is_outside(dim.source(ir))) {
            let sizes = self.translator.memref(dim.source(ir))?.sizes;
            return Ok(constant_integer(dim.index(ir), ir).and_then(|index| sizes.get(index as usize).copied()));
        }
        match value.defining_operation(ir).and_then(|operation| Arith::of(operation, ir)) {
            Some(Arith::AndI(rounded)) => self.upper_bound(rounded.lhs(ir), depth),
            Some(Arith::MinSI(lesser)) => match self.upper_bound(lesser.lhs(ir), depth)? {
                None => self.upper_bound(lesser.rhs(ir), depth),
                found => Ok(found),
            },
            _ => Ok(None),
        }
    }

    fn is_outside(&self, value: Value) -> bool {
        let ir = self.translator.ir;
        value.parent_region(ir).is_none_or(|home| !self.parallel.region(ir).contains(ir, home))
    }
}

/// The most that a loop can span, where the form of its bounds tells: both are constants, it ends a constant after its
/// start, or it takes what is left after rounding down.
fn fixed_length(lower: Value, upper: Value, ir: &Arena) -> Option<i64> {
    let definition = |value: Value| Arith::of(value.defining_operation(ir)?, ir);
    match (definition(lower), definition(upper)) {
        (_, Some(Arith::AddI(sum))) if sum.lhs(ir) == lower => constant_integer(sum.rhs(ir), ir),
        (Some(Arith::AndI(rounded)), _) => constant_integer(rounded.rhs(ir), ir)?.checked_neg(),
        _ => constant_integer(upper, ir)?.checked_sub(constant_integer(lower, ir)?),
    }
}

/// The lower bound, upper bound and step, if the value is a loop's counter.
fn loop_bounds(counter: Value, ir: &Arena) -> Option<[Value; 3]> {
    let ValueOwner::Block(body) = counter.owner(ir) else { return None };
    let owner: Operation = body.parent_operation(ir)?;
    let position = counter.index(ir);
    if let Some(parallel) = owner.cast::<ParallelOperation>(ir) {
        return Some([parallel.lower_bound(ir), parallel.upper_bound(ir), parallel.step(ir)].map(|all| all[position]));
    }
    let sequential = owner.cast::<ForOperation>(ir).filter(|_| position == 0)?;
    Some([sequential.lower_bound(ir), sequential.upper_bound(ir), sequential.step(ir)])
}
