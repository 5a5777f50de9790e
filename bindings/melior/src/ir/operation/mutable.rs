use marlstone::ir::{self, InsertionPoint};

use super::{OperationLike, OperationRef, OperationRefMut, WalkOrder, WalkResult, attributes, like::not_found, walk};
use crate::{
    Error,
    ir::{Attribute, Block, Location, Value},
    store::Wrapper,
};

/// What operations offer that may be changed.
pub trait OperationMutLike<'c: 'a, 'a>: OperationLike<'c, 'a> {
    /// Sets an attribute: inherent if the definition names it, and else discardable.
    fn set_attribute(&mut self, name: &str, attribute: Attribute<'c>) {
        self.to_raw().edit(|scope, it, ir| attributes::set(it, ir, name, scope.get(attribute)));
    }

    /// Removes an attribute, inherent or not.
    fn remove_attribute(&mut self, name: &str) -> Result<(), Error> {
        self.attribute(name)?;
        self.to_raw().edit(|_, it, ir| it.remove_attribute(ir, name));
        Ok(())
    }

    /// Sets an attribute that the definition names. Any other name is ignored.
    fn set_inherent_attribute(&mut self, name: &str, attribute: Attribute<'c>) {
        if self.has_inherent_attribute(name) {
            self.set_attribute(name, attribute);
        }
    }

    /// Sets an attribute outside the definition.
    fn set_discardable_attribute(&mut self, name: &str, attribute: Attribute<'c>) {
        self.to_raw().edit(|scope, it, ir| {
            it.set_discardable_attributes(ir, it.discardable_attributes(ir).with(name, scope.get(attribute)));
        });
    }

    /// Removes an attribute outside the definition.
    fn remove_discardable_attribute(&mut self, name: &str) -> Result<(), Error> {
        self.to_raw().edit(|_, it, ir| {
            let all = it.discardable_attributes(ir);
            all.contains(name)
                .then(|| it.set_discardable_attributes(ir, all.without(name)))
                .ok_or_else(|| not_found(name))
        })
    }

    /// Takes it out of its block. It lasts as long as the context, unless it is put somewhere or given an owner.
    fn remove_from_parent(&mut self) {
        self.to_raw().edit(|_, it, ir| it.detach(ir));
    }

    /// Puts it just after another operation.
    fn move_after(&mut self, other: OperationRef<'c, 'a>) {
        self.to_raw().edit(|scope, it, ir| it.move_to(ir, InsertionPoint::After(scope.get(other))));
    }

    /// Puts it just before another operation.
    fn move_before(&mut self, other: OperationRef<'c, 'a>) {
        self.to_raw().edit(|scope, it, ir| it.move_to(ir, InsertionPoint::Before(scope.get(other))));
    }

    /// Replaces one operand.
    fn set_operand(&mut self, index: usize, value: Value<'c, 'a>) {
        self.to_raw().edit(|scope, it, ir| it.set_operand(ir, index, scope.get(value)));
    }

    /// Replaces all operands.
    fn set_operands(&mut self, values: &[Value<'c, 'a>]) {
        self.to_raw().edit(|scope, it, ir| it.set_operands(ir, &scope.all(values)));
    }

    /// Replaces each of its operands that is `of`.
    fn replace_uses_of_with(&mut self, of: Value<'c, 'a>, with: Value<'c, 'a>) {
        self.to_raw().edit(|scope, it, ir| {
            let is_own = |usage: ir::Use, _: &ir::Arena| usage.operation == it;
            scope.get(of).replace_uses_if(ir, scope.get(with), is_own);
        });
    }

    /// Replaces one successor.
    fn set_successor(&mut self, index: usize, block: &Block<'c>) {
        let block = block.to_raw().bound_to(self.to_raw().store).id;
        self.to_raw().edit(|_, it, ir| it.set_successor(ir, index, block));
    }

    /// Replaces its location.
    fn set_location(&mut self, location: Location<'c>) {
        self.to_raw().edit(|scope, it, ir| it.set_location(ir, scope.get(location)));
    }

    /// As [`OperationLike::walk`], with handles that may change the operations.
    fn walk_mut<F>(&mut self, order: WalkOrder, mut callback: F)
    where
        F: for<'x, 'y> FnMut(OperationRefMut<'x, 'y>) -> WalkResult,
    {
        walk(self.to_raw(), order, &mut |operation| callback(OperationRefMut::wrap(operation)));
    }
}
