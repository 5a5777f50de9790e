//! Erasing what may still be in use. Rust drops owners in any order, so that must not fail: the remaining users get
//! a stand-in, which the verifier refuses and which panics when it is read.

use marlstone::ir::{Arena, Block, Location, Operation, Region, Value, ValueOwner};

use super::{Handle, Scope, Store};

impl Store {
    fn grave(&self, ir: &mut Arena) -> Block {
        let grave = self.grave.get().filter(|grave| grave.is_alive(ir)).unwrap_or_else(|| ir.create_block());
        self.grave.set(Some(grave));
        grave
    }

    /// Redirects whatever uses the value to a stand-in of its type.
    pub(crate) fn abandon(&self, value: Value, ir: &mut Arena) {
        if !value.is_used(ir) {
            return;
        }
        let (grave, ty) = (self.grave(ir), value.ty(ir));
        let known = grave.arguments(ir).iter().copied().find(|stand_in| stand_in.ty(ir) == ty);
        let stand_in = known.unwrap_or_else(|| grave.add_argument(ir, ty, Location::unknown(ir.context())));
        value.replace_all_uses_with(ir, stand_in);
    }

    /// Cuts every reference to or from these operations and blocks, and the blocks directly in the operations.
    fn isolate(&self, operations: &[Operation], blocks: impl IntoIterator<Item = Block>, ir: &mut Arena) {
        let nested = operations.iter().flat_map(|it| it.regions(ir)).flat_map(|region| region.blocks(ir));
        let blocks: Vec<Block> = nested.chain(blocks).collect();
        operations.iter().for_each(|operation| operation.set_operands(ir, &[]));
        let results = operations.iter().flat_map(|operation| operation.results(ir));
        let values = results.chain(blocks.iter().flat_map(|block| block.arguments(ir)));
        let used: Vec<Value> = values.copied().filter(|value| value.is_used(ir)).collect();
        used.into_iter().for_each(|value| self.abandon(value, ir));
        for branch in blocks.iter().flat_map(|block| block.uses(ir)).collect::<Vec<_>>() {
            let grave = self.grave(ir);
            branch.operation.set_successor(ir, branch.index, grave);
        }
    }

    pub(crate) fn erase_operation(&self, operation: Operation, ir: &mut Arena) {
        if !operation.regions(ir).is_empty() || operation.is_used(ir) {
            self.isolate(&operation.walk(ir).collect::<Vec<_>>(), [], ir);
        }
        operation.erase(ir);
    }

    pub(crate) fn erase_block(&self, block: Block, ir: &mut Arena) {
        let operations: Vec<Operation> = block.operations(ir).flat_map(|operation| operation.walk(ir)).collect();
        self.isolate(&operations, [block], ir);
        block.erase(ir);
    }

    fn erase_region(&self, region: Region, ir: &mut Arena) {
        self.isolate(&region.walk(ir).collect::<Vec<_>>(), region.blocks(ir).collect::<Vec<_>>(), ir);
        region.erase(ir);
    }
}

macro_rules! discards {
    ($($id:ident by $erase:ident unless $parent:ident;)*) => {$(
        impl Handle<$id> {
            /// What an owner does when it is dropped. An item that is gone, or has found a parent, is left alone.
            pub(crate) fn discard(self) {
                if self.located().store.is_available() {
                    self.edit(|scope, id, ir| {
                        if id.is_alive(ir) && id.$parent(ir).is_none() {
                            scope.store.$erase(id, ir);
                        }
                    });
                }
            }
        }
    )*};
}

discards! {
    Operation by erase_operation unless parent_block;
    Block by erase_block unless parent_region;
    Region by erase_region unless parent_operation;
}

/// An operand, unless it is a stand-in.
pub(crate) fn live_value(scope: Scope, value: Value, ir: &Arena) -> Value {
    let is_stand_in = scope.store.grave.get().is_some_and(|grave| value.owner(ir) == ValueOwner::Block(grave));
    assert!(!is_stand_in, "the operation or block that defined this operand has been dropped");
    value
}

/// A successor, unless it is a stand-in.
pub(crate) fn live_block(scope: Scope, block: Block) -> Block {
    assert!(scope.store.grave.get() != Some(block), "this successor has been dropped");
    block
}
