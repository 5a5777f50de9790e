//! The analysis behind `sccp`: a value is one constant, or varies.

use marlstone_ir::{
    Arena, Attribute, AttributeId, Builder, Create, InsertionPoint, Operation, OperationDefinition, Value,
    analysis::dataflow::{ForwardAnalysis, KnownFacts},
    rewrite::Folded,
};

mod probe {
    use marlstone_ir::definition::prelude::*;

    operations! {
        group sccp_probe;

        /// Stands for a constant of any dialect while a fold is tried.
        op Assumed = "sccp.assumed" {
            attributes { value: AnyAttribute }
            results { result: ANY_TYPE }
            traits { ConstantLike, Pure }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    /// `origin` is the kind of operation that produced it, whose dialect can create it again.
    Constant {
        value: AttributeId,
        origin: &'static OperationDefinition,
    },
    Varying,
}

/// It holds the arena mutably, since it tries folds on short-lived copies of operations.
pub(super) struct Constants<'a, 'c> {
    pub(super) ir: &'a mut Arena<'c>,
}

impl<'c> ForwardAnalysis<'c> for Constants<'_, 'c> {
    type Fact = Fact;

    fn ir(&self) -> &Arena<'c> {
        self.ir
    }

    fn join(&self, old: &Fact, new: &Fact) -> Fact {
        match (old, new) {
            (Fact::Constant { value: old_value, .. }, Fact::Constant { value, .. }) if old_value == value => *old,
            _ => Fact::Varying,
        }
    }

    fn initial(&self, _: Value, _: &KnownFacts<Fact>) -> Fact {
        Fact::Varying
    }

    fn constant(&self, _: Value, fact: &Fact) -> Option<Attribute<'c>> {
        let &Fact::Constant { value, .. } = fact else { return None };
        Some(Attribute::from_id(self.ir.context(), value))
    }

    /// Folds a copy whose operands are the constants assumed so far.
    fn transfer(&mut self, operation: Operation, known: &KnownFacts<Fact>) -> Vec<Option<Fact>> {
        let origin = operation.definition(self.ir);
        if let Some(constant) = operation.constant_value(self.ir) {
            return vec![Some(Fact::Constant { value: constant.id(), origin })];
        }
        let mut scratch = Vec::new();
        let mut state = operation.to_state(self.ir);
        for operand in state.operands_mut() {
            let assumed = known.get(*operand).and_then(|fact| self.constant(*operand, fact));
            if let Some(constant) = assumed.filter(|_| operand.constant(self.ir).is_none()) {
                let probe = probe::AssumedOperation::builder(operation.location(self.ir)).value(constant);
                let probe = probe.result(operand.ty(self.ir));
                let probe = probe.build(&mut Builder::new(self.ir, InsertionPoint::Before(operation)));
                *operand = probe.result(self.ir);
                scratch.push(probe.into());
            }
        }
        let copy = Builder::new(self.ir, InsertionPoint::Before(operation)).create(&state);
        scratch.push(copy);
        let folded = copy.fold(self.ir);
        let folded = folded.as_ref().map_or(&[][..], Folded::results);

        let mut facts = Vec::new();
        for (index, result) in operation.results(self.ir).iter().enumerate() {
            facts.push(match folded.get(index) {
                Some(&Folded::Constant(constant)) => Some(Fact::Constant { value: constant.id(), origin }),
                Some(&Folded::Value(value)) if value.ty(self.ir) == result.ty(self.ir) => {
                    let position = state.operands().iter().position(|&operand| operand == value);
                    known.get(position.map_or(value, |position| operation.operands(self.ir)[position])).copied()
                }
                _ => Some(Fact::Varying),
            });
        }
        Operation::erase_all(self.ir, &scratch);
        facts
    }
}
