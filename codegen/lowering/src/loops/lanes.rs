//! How the values in a nest's body differ from lane to lane, when one loop runs on vectors.
//!
//! What is the same in all lanes stays a scalar, so it needs no vector form: it may load, assert or divide. That is how a
//! lookup of whole rows, such as an embedding, gets vectors.

use hashbrown::HashMap;
use marlstone_arith::{AddIOperation, SelectOperation};
use marlstone_ir::{Arena, MemRefType, Operation, Result, Traits, Type, Value, ensure};
use marlstone_linalg::IndexOperation;
use marlstone_memref::LoadOperation;

use super::nest::{Motion, Nest};

/// How a value goes from one lane to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variation {
    None,
    /// It is an index that rises by one.
    Consecutive,
    /// It is either of those, as this scalar condition says: the same in all lanes if that holds.
    NoneIf(Value),
    Any,
}

pub(super) struct Variations(HashMap<Value, Variation>);

impl Variations {
    /// Fails unless the body means the same on vectors, lane by lane.
    pub(super) fn new(nest: &Nest, axis: usize, ir: &Arena) -> Result<Self> {
        let require_number = |ty: Type| {
            let is_integer = ty.is_signless_integer() && ty.bit_width() <= Some(64);
            ensure!(is_integer || ty.is_float() || ty.is_index(), "there are no vectors of {ty}");
            Ok(())
        };
        let body = nest.operation.body(ir);
        body.argument_types(ir).try_for_each(require_number)?;
        let mut variations = Self(HashMap::new());
        for (position, (operand, &element)) in nest.operands.iter().zip(body.arguments(ir)).enumerate() {
            if position >= nest.input_count || operand.motion(axis) != Motion::Still {
                variations.0.insert(element, Variation::Any);
            }
        }
        for operation in body.operations(ir).filter(|operation| !operation.has(ir, Traits::Terminator)) {
            operation.result_types(ir).try_for_each(require_number)?;
            let variation = variations.of_results(operation, axis, ir);
            let has_vector_form = match variation {
                Variation::None => {
                    operation.regions(ir).is_empty() && !operation.operand_types(ir).any(Type::is_vector)
                }
                _ if operation.has(ir, Traits::Elementwise) => {
                    operation.operand_types(ir).all(|ty| require_number(ty).is_ok())
                }
                _ => operation.is::<IndexOperation>(ir) || variations.loads_row(operation, ir),
            };
            ensure!(has_vector_form, "its body has '{}', which has no vector form", operation.name(ir));
            variations.0.extend(operation.results(ir).iter().map(|&result| (result, variation)));
        }
        Ok(variations)
    }

    pub(super) fn of(&self, value: Value) -> Variation {
        self.0.get(&value).copied().unwrap_or(Variation::None)
    }

    fn of_results(&self, operation: Operation, axis: usize, ir: &Arena) -> Variation {
        use Variation::*;
        if let Some(counter) = operation.cast::<IndexOperation>(ir) {
            return if counter.dim(ir) as usize == axis { Consecutive } else { None };
        }
        let operands: Vec<Variation> = operation.operands(ir).iter().map(|&operand| self.of(operand)).collect();
        match operands[..] {
            _ if operands.iter().all(|&operand| operand == None) => None,
            [Consecutive, None] | [None, Consecutive] if operation.is::<AddIOperation>(ir) => Consecutive,
            [None, None, Consecutive] if operation.is::<SelectOperation>(ir) => NoneIf(operation.operands(ir)[0]),
            _ => Any,
        }
    }

    /// Whether it is a load whose lanes are neighbours in memory, or may all be one element.
    pub(super) fn loads_row(&self, operation: Operation, ir: &Arena) -> bool {
        let Some(load) = operation.cast::<LoadOperation>(ir) else { return false };
        let Some((&last, outer)) = load.indices(ir).split_last() else { return false };
        let layout = load.memref(ir).ty(ir).cast::<MemRefType>().and_then(|ty| ty.strides_and_offset());
        matches!(self.of(last), Variation::Consecutive | Variation::NoneIf(_))
            && outer.iter().all(|&index| self.of(index) == Variation::None)
            && layout.is_some_and(|(strides, _)| strides.last() == Some(&1))
    }
}
