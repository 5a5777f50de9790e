//! One operation of a script while it runs: its operands' entries, its attributes, and its results so far.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool, I64, I64Array};
use marlstone_ir::{Arena, Attribute, IntegerAttribute, Operation, Type, Value, analysis::Dominance};
use marlstone_linalg::Structured;
use marlstone_support::Mixed;

use super::interpreter::{Interpreter, Lists};
use super::{Entry, Failure, Outcome};

pub(super) struct ScriptStep<'s, 'a, 'c> {
    pub state: &'s mut Interpreter<'a, 'c>,
    pub script: Operation,
    pub inputs: Lists<'c>,
    pub outputs: Lists<'c>,
}

impl<'c> Deref for ScriptStep<'_, '_, 'c> {
    type Target = Arena<'c>;

    fn deref(&self) -> &Arena<'c> {
        self.state.ir
    }
}

impl<'c> DerefMut for ScriptStep<'_, '_, 'c> {
    fn deref_mut(&mut self) -> &mut Arena<'c> {
        self.state.ir
    }
}

impl<'c> ScriptStep<'_, '_, 'c> {
    /// A silenceable failure.
    pub fn decline<T>(&self, why: impl Display) -> Outcome<T> {
        Err(Failure::Silenceable(self.script.error(self, why)))
    }

    /// A definite failure.
    pub fn fail<T>(&self, why: impl Display) -> Outcome<T> {
        Err(Failure::Definite(self.script.error(self, why)))
    }

    /// The definite failure of an option that is not implemented.
    pub fn lacks<T>(&self, what: impl Display) -> Outcome<T> {
        Err(Failure::Definite(self.script.unsupported(self, format_args!("cannot run with {what} yet"))))
    }

    pub fn require(&self, condition: bool, why: impl Display) -> Outcome {
        if condition { Ok(()) } else { self.decline(why) }
    }

    pub fn attribute(&self, name: &str) -> Option<Attribute<'c>> {
        let slot = self.script.definition(self).attributes.iter().position(|field| field.name == name);
        debug_assert!(slot.is_some(), "{} has no attribute `{name}`", self.script.name(self));
        self.script.property_or_default(self, slot?)
    }

    pub fn get<K: AttributeKind>(&self, name: &str) -> Option<K::Value<'c>> {
        self.attribute(name).and_then(K::decode)
    }

    /// Whether a unit attribute is present, or a Boolean one true.
    pub fn flag(&self, name: &str) -> bool {
        self.attribute(name).is_some_and(|value| Bool::decode(value) != Some(false))
    }

    pub fn number(&self, name: &str) -> i64 {
        self.get::<I64>(name).unwrap_or(0)
    }

    /// A number as a position. A negative one is past the end of every list.
    pub fn position(&self, name: &str) -> usize {
        usize::try_from(self.number(name)).unwrap_or(usize::MAX)
    }

    /// An array of integers, dense or not.
    pub fn numbers(&self, name: &str) -> Vec<i64> {
        self.get::<I64Array>(name).map(<[i64]>::to_vec).or_else(|| self.get::<ArrayOf<I64>>(name)).unwrap_or_default()
    }

    pub fn positions(&self, name: &str) -> Vec<usize> {
        self.numbers(name).into_iter().map(|number| usize::try_from(number).unwrap_or(usize::MAX)).collect()
    }

    /// The lists of the operands in a field.
    pub fn field(&self, name: &str) -> &[Vec<Entry<'c>>] {
        let field = self.script.definition(self).operands.iter().position(|field| field.name == name);
        field.map_or(&[], |field| &self.inputs[self.script.operand_field_range(self, field)])
    }

    pub fn operations(&self, operand: usize) -> Vec<Operation> {
        self.inputs[operand].iter().filter_map(|entry| entry.operation()).collect()
    }

    pub fn values(&self, operand: usize) -> Vec<Value> {
        self.inputs[operand].iter().filter_map(|entry| entry.value()).collect()
    }

    /// The operation of a handle that must list exactly one.
    pub fn single(&self, operand: usize) -> Outcome<Operation> {
        match self.operations(operand)[..] {
            [operation] => Ok(operation),
            ref listed => self.fail(format_args!("needs one operation in operand {operand}, but has {}", listed.len())),
        }
    }

    pub fn structured(&self, operation: Operation) -> Outcome<Structured> {
        Structured::of(operation, self).ok_or_else(|| operation.unsupported(self, "is no structured operation").into())
    }

    /// Checks that a rewrite of everything in an operation cannot reach the script.
    pub fn check_outside(&self, target: Operation) -> Outcome {
        if target.contains(self, self.script) {
            self.fail("cannot rewrite an operation that holds the script")
        } else {
            Ok(())
        }
    }

    pub fn give(&mut self, result: usize, operations: impl IntoIterator<Item = Operation>) {
        if let Some(output) = self.outputs.get_mut(result) {
            output.extend(operations.into_iter().map(Entry::Operation));
        }
    }

    pub fn give_numbers(&mut self, result: usize, numbers: impl IntoIterator<Item = i64>) {
        let ty = Type::integer(self.context(), 64);
        if let Some(output) = self.outputs.get_mut(result) {
            output.extend(numbers.into_iter().map(|number| Entry::Attribute(IntegerAttribute::new(ty, number).into())));
        }
    }

    /// Applies a transform to each operation of the first operand, and adds what it gives to the results in order.
    /// A silenceable failure does not keep it from the other operations.
    pub fn each<const N: usize>(
        &mut self,
        mut apply: impl FnMut(&mut Self, Operation) -> Outcome<[Operation; N]>,
    ) -> Outcome {
        let mut outcome = Ok(());
        for target in self.operations(0) {
            if !target.is_alive(self) {
                return self.fail("has destroyed one of its operations while it changed another");
            }
            match apply(self, target) {
                Ok(made) => made.into_iter().enumerate().for_each(|(result, operation)| self.give(result, [operation])),
                Err(failure @ Failure::Silenceable(_)) => outcome = outcome.and(Err(failure)),
                Err(failure) => return Err(failure),
            }
        }
        outcome
    }

    /// The size that an entry stands for at `target`: a number, or the one result of an operation before it.
    pub fn size_of(&self, entry: Entry, target: Operation) -> Outcome<Mixed> {
        if let Some(number) = entry.number() {
            return Ok(Mixed::Static(number));
        }
        match entry.operation().filter(|it| it.is_alive(self)).map(|operation| operation.results(self)) {
            Some(&[value]) if value.ty(self).is_index() && Dominance::new().value_dominates(self, value, target) => {
                Ok(Mixed::Dynamic(value))
            }
            _ => self.decline("needs an integer, or an index that is computed before the target, as a size"),
        }
    }

    /// A list such as `[4, %size]` for one of the targets. A handle in it lists one size for all, or one for each.
    pub fn sizes(&self, field: &str, attribute: &str, target: Operation) -> Outcome<Vec<Mixed>> {
        let mut handles = self.field(field).iter();
        let place = || self.inputs[0].iter().position(|&entry| entry == Entry::Operation(target));
        let size = |number: i64| {
            if number != marlstone_ir::DYNAMIC {
                return Ok(Mixed::Static(number));
            }
            match (handles.next().map(Vec::as_slice), place()) {
                (Some(&[entry]), _) => self.size_of(entry, target),
                (Some(entries), Some(place)) if entries.len() == self.inputs[0].len() => {
                    self.size_of(entries[place], target)
                }
                _ => self.decline("needs as many sizes in a handle as it has targets"),
            }
        };
        self.numbers(attribute).into_iter().map(size).collect()
    }

    /// Likewise for sizes that must be known now.
    pub fn constant_sizes(&self, field: &str, attribute: &str, target: Operation) -> Outcome<Vec<i64>> {
        let sizes: Option<Vec<i64>> =
            self.sizes(field, attribute, target)?.iter().map(|size| size.constant(self)).collect();
        sizes.map_or_else(|| self.decline("needs constant sizes"), Ok)
    }
}

impl<'c> Entry<'c> {
    pub(super) fn operation(self) -> Option<Operation> {
        if let Self::Operation(operation) = self { Some(operation) } else { None }
    }

    pub(super) fn value(self) -> Option<Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    pub(super) fn attribute(self) -> Option<Attribute<'c>> {
        if let Self::Attribute(attribute) = self { Some(attribute) } else { None }
    }

    pub(super) fn number(self) -> Option<i64> {
        Some(self.attribute()?.cast::<IntegerAttribute>()?.to_i64())
    }
}
