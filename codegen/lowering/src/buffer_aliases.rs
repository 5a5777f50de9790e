//! Which memrefs may share memory with another.

use hashbrown::HashSet;
use marlstone_ir::{Arena, Operation, Traits, Type, Value, interfaces::EffectKind};
use marlstone_memref::{CastOperation, MemRefDialectOperation as MemRef};

pub(crate) fn is_buffer(ty: Type) -> bool {
    marlstone_ir::constraints::ANY_BASE_MEMREF.accepts(ty)
}

/// The memref that a chain of `memref.cast`s starts from.
pub fn before_casts(mut memref: Value, ir: &Arena) -> Value {
    while let Some(cast) = memref.defined_by::<CastOperation>(ir) {
        memref = cast.source(ir);
    }
    memref
}

/// The memref that a chain of casts and reshapes starts from. It has the same elements, in the same order.
pub fn before_reshapes(mut memref: Value, ir: &Arena) -> Value {
    while let Some(view) = memref.defining_operation(ir)
        && let Some(MemRef::Cast(_) | MemRef::CollapseShape(_) | MemRef::ExpandShape(_)) = MemRef::of(view, ir)
    {
        memref = view.operands(ir)[0];
    }
    memref
}

/// A memref and all that may be made from it: views, casts, and whatever it is passed to or yielded as.
pub fn aliases_of(memref: Value, ir: &Arena) -> HashSet<Value> {
    let mut aliases = HashSet::from([memref]);
    let mut pending = vec![memref];
    while let Some(alias) = pending.pop() {
        for user in alias.users(ir) {
            let is_yield = user.has(ir, Traits::Terminator) && user.successors(ir).is_empty();
            let Some(receiver) = (if is_yield { user.parent_operation(ir) } else { Some(user) }) else { continue };
            let regions = if receiver.has(ir, Traits::IsolatedFromAbove) { &[] } else { receiver.regions(ir) };
            let arguments = regions.iter().flat_map(|region| region.arguments(ir));
            let passed = user.successors(ir).iter().flat_map(|block| block.arguments(ir));
            let derived = receiver.results(ir).iter().chain(arguments).chain(passed).copied();
            pending.extend(derived.filter(|&value| is_buffer(value.ty(ir)) && aliases.insert(value)));
        }
    }
    aliases
}

/// Whether anything may change or free a memref's memory through it.
pub fn may_be_written(memref: Value, ir: &Arena) -> bool {
    let changes = |user: Operation, alias: Value| {
        let is_harmless = |&(kind, target): &(EffectKind, Option<Value>)| {
            matches!(kind, EffectKind::Read | EffectKind::Allocate) || target.is_some_and(|target| target != alias)
        };
        !user.own_effects(ir).is_some_and(|effects| effects.iter().all(is_harmless))
    };
    aliases_of(memref, ir).into_iter().any(|alias| alias.users(ir).any(|user| changes(user, alias)))
}
