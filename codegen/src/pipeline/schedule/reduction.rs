//! Outputs that fold values in with one associative operation, so that partial results can be kept apart.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Mapping, Operation, Value};
use marlstone_lowering::Emitter;

use super::nest::Nest;

#[derive(Clone, Copy)]
pub(super) struct Combiner {
    operation: Operation,
    neutral: Neutral,
}

#[derive(Clone, Copy)]
enum Neutral {
    Integer(i64),
    Float(f64),
    /// Folding a value in twice changes nothing, so any that is already in will do.
    Repeat,
}

impl Combiner {
    /// Float sums and products count as associative here.
    pub(super) fn of(nest: &Nest, output: usize, ir: &Arena) -> Option<Self> {
        let (old, new) =
            (nest.body.arguments(ir)[nest.input_count + output], nest.operation.yielded_values(ir)[output]);
        let operation = old.single_use(ir)?.operation;
        new.single_use(ir)
            .filter(|_| operation.results(ir) == [new] && operation.parent_block(ir) == Some(nest.body))?;
        let neutral = match Arith::of(operation, ir)? {
            Arith::AddF(_) => Neutral::Float(-0.0),
            Arith::MulF(_) => Neutral::Float(1.0),
            Arith::AddI(_) | Arith::XOrI(_) => Neutral::Integer(0),
            Arith::MulI(_) => Neutral::Integer(1),
            Arith::AndI(_)
            | Arith::OrI(_)
            | Arith::MinSI(_)
            | Arith::MaxSI(_)
            | Arith::MinUI(_)
            | Arith::MaxUI(_)
            | Arith::MinimumF(_)
            | Arith::MaximumF(_)
            | Arith::MinNumF(_)
            | Arith::MaxNumF(_) => Neutral::Repeat,
            _ => return None,
        };
        (!old.ty(ir).is_vector()).then_some(Self { operation, neutral })
    }

    /// What a partial result starts from, if the whole starts from `initial`.
    pub(super) fn start(self, emitter: &mut Emitter, initial: Value) -> Value {
        let ty = initial.ty(emitter);
        match self.neutral {
            Neutral::Integer(value) => emitter.integer(ty, value),
            Neutral::Float(value) => emitter.float(ty, value),
            Neutral::Repeat => initial,
        }
    }

    pub(super) fn combine(self, emitter: &mut Emitter, x: Value, y: Value) -> Value {
        let (mut mapping, ty) = (Mapping::new(), x.ty(emitter));
        mapping.insert_all(self.operation.operands(emitter), &[x, y]);
        let result = emitter.insert_clone(self.operation, &mut mapping).results(emitter)[0];
        result.set_type(emitter, ty);
        result
    }

    /// Folds a vector's lanes into one value, pair by pair.
    pub(super) fn across(self, emitter: &mut Emitter, vector: Value) -> Value {
        let ty = vector.ty(emitter);
        let types = vec![ty.element_type_or_self(); ty.shape().unwrap_or_default().iter().product::<i64>() as usize];
        let mut lanes = emitter
            .plain(marlstone_vector::ToElementsOperation::definition(), &[vector], &types)
            .results(emitter)
            .to_vec();
        while lanes.len() > 1 {
            lanes = lanes
                .chunks(2)
                .map(|pair| if let [x, y] = *pair { self.combine(emitter, x, y) } else { pair[0] })
                .collect();
        }
        lanes[0]
    }
}
