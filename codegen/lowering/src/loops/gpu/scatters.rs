//! Scatters, which come as sequential loops around one store, with a thread for each update.
//!
//! Where two updates may meet, one that combines with the old element does so atomically. Of those that overwrite it the last
//! wins, as in the loops: each first claims the element with its number, and only the one whose claim stands stores.

use marlstone_arith::{self as arith, AtomicRmwKind, IntegerPredicate};
use marlstone_ir::{Arena, InsertionPoint, Mapping, Operation, Type, Value, interfaces::EffectKind};
use marlstone_memref::{
    AtomicRmwOperation, AtomicYieldOperation, DeallocOperation, GenericAtomicRmwOperation, LoadOperation,
    StoreOperation,
};
use marlstone_scf::{ForOperation, ParallelOperation};
use marlstone_support::{Mixed, constant_integer};

use super::is_kernel_code;
use crate::{
    Emitter,
    build::{Overlap, collect},
};

/// `gpu-parallelize-scatters`
pub(crate) fn parallelize_scatters(root: Operation, ir: &mut Arena) {
    for outermost in collect(root, ir, |it| it.cast::<ForOperation>(ir).filter(|_| Overlap::of(it, ir).is_some())) {
        if outermost.is_alive(ir) && !is_kernel_code(*outermost, ir) {
            Scatter::of(outermost, ir).into_iter().for_each(|scatter| scatter.parallelize(ir));
        }
    }
}

struct Scatter {
    /// Each is inside the one before.
    loops: Vec<ForOperation>,
    store: StoreOperation,
    may_overlap: bool,
    /// The load of the element that is replaced, and all that depends on it up to the store.
    update: Vec<Operation>,
}

impl Scatter {
    fn of(outermost: ForOperation, ir: &Arena) -> Option<Self> {
        let only_reads = |it: Operation| {
            it.own_effects(ir).is_some_and(|effects| effects.iter().all(|&(kind, _)| kind == EffectKind::Read))
        };
        let mut writers = outermost.walk(ir).filter(|&it| !only_reads(it));
        let store = writers.next()?.cast::<StoreOperation>(ir).filter(|_| writers.next().is_none())?;
        let loops: Vec<ForOperation> = outermost.walk(ir).filter_map(|it| it.cast(ir)).collect();
        let is_outside = |value: Value| {
            value.constant(ir).is_some()
                || value.parent_region(ir).is_some_and(|it| !outermost.region(ir).contains(ir, it))
        };
        let is_plain = |it: &ForOperation| {
            let [lower, step] = [it.lower_bound(ir), it.step(ir)].map(|bound| constant_integer(bound, ir));
            let holds_store = store.ancestors(ir).any(|outer| outer == **it);
            holds_store
                && it.results(ir).is_empty()
                && (lower, step) == (Some(0), Some(1))
                && is_outside(it.upper_bound(ir))
        };
        let target = store.memref(ir);
        if !loops.iter().all(is_plain) || !is_outside(target) {
            return None;
        }

        let mut update: Vec<Operation> = Vec::new();
        for operation in store.parent_block(ir)?.operations(ir).take_while(|&it| it != *store) {
            let is_old = |load: LoadOperation| load.memref(ir) == target && load.indices(ir) == store.indices(ir);
            let mut used = operation.walk(ir).flat_map(|nested| nested.operands(ir));
            let depends = used.any(|it| it.defining_operation(ir).is_some_and(|maker| update.contains(&maker)));
            if depends || update.is_empty() && operation.cast(ir).is_some_and(is_old) {
                update.push(operation);
            }
        }
        let is_known = |user: Operation| user == *store || update.first() == Some(&user);
        if !target.users(ir).filter(|user| user.ancestors(ir).any(|outer| outer == *outermost)).all(is_known) {
            return None;
        }
        let may_overlap = Overlap::of(*outermost, ir)? == Overlap::Possible;
        let combines = store.value(ir).defining_operation(ir).is_some_and(|maker| update.contains(&maker));
        let element = store.value(ir).ty(ir);
        let is_word = (element.is_signless_integer() || element.is_float()) && element.bit_width() <= Some(32);
        if !combines {
            update.clear();
        }
        (!may_overlap || !combines || is_word).then_some(Self { loops, store, may_overlap, update })
    }

    fn parallelize(self, ir: &mut Arena) {
        let parallel = self.flatten(ir);
        if !self.may_overlap {
            return;
        }
        if self.update.is_empty() { self.let_the_last_win(parallel, ir) } else { self.combine_atomically(ir) }
    }

    /// Replaces the loops by one `scf.parallel`.
    fn flatten(&self, ir: &mut Arena) -> ParallelOperation {
        let outermost = self.loops[0];
        let bounds = |it: &ForOperation| {
            let upper = it.upper_bound(ir);
            [
                Mixed::Static(0),
                constant_integer(upper, ir).map_or(Mixed::Dynamic(upper), Mixed::Static),
                Mixed::Static(1),
            ]
        };
        let bounds: Vec<[Mixed; 3]> = self.loops.iter().map(bounds).collect();
        Emitter::before(ir, outermost).parallel_loop(&bounds, |_, _| {});
        let parallel =
            outermost.previous(ir).and_then(|it| it.cast::<ParallelOperation>(ir)).expect("it was just made");
        let body = parallel.region(ir).entry_block(ir).expect("it has a body");
        outermost.move_to(ir, InsertionPoint::Start(body));
        for (position, sequential) in self.loops.iter().enumerate() {
            let inner = sequential.region(ir).entry_block(ir).expect("a verified loop has a body");
            let counter = body.arguments(ir)[position];
            inner.arguments(ir)[0].replace_all_uses_with(ir, counter);
            inner.terminator(ir).into_iter().for_each(|terminator| terminator.erase(ir));
            inner.move_operations_to(ir, InsertionPoint::Before(**sequential));
            sequential.erase(ir);
        }
        parallel
    }

    fn combine_atomically(&self, ir: &mut Arena) {
        let store = self.store;
        let e = &mut Emitter::before(ir, store);
        let (place, new) = (store.operands(e)[1..].to_vec(), store.value(e));
        let element = new.ty(e);
        let builder = GenericAtomicRmwOperation::builder(e.location).memref(place[0]).indices(&place[1..]);
        let atomic = builder.result(element).build(e);
        e.fill_region::<AtomicYieldOperation>(atomic.atomic_body(e), &[element], |e, old| {
            let mut mapping = Mapping::new();
            mapping.insert(self.update[0].results(e)[0], old[0]);
            self.update[1..].iter().for_each(|&operation| _ = e.insert_clone(operation, &mut mapping));
            vec![mapping.value(new)]
        });
        store.erase(ir);
        self.update.iter().rev().for_each(|operation| operation.erase(ir));
    }

    fn let_the_last_win(&self, parallel: ParallelOperation, ir: &mut Arena) {
        let word = Type::i32(ir.context());
        let e = &mut Emitter::before(ir, parallel);
        let sizes = e.sizes(self.store.memref(e));
        let claims = e.allocate(&sizes, word);
        let [clearing, claiming] = [(); 2].map(|()| e.insert_clone(parallel, &mut Mapping::new()));

        // Only the elements that some update reaches are ever looked at.
        replace_store(clearing, ir, |e, store, _| {
            let word = Type::i32(e.context());
            let (none, place) = (e.integer(word, 0), store.indices(e).to_vec());
            e.store(none, claims, &place);
        });
        replace_store(claiming, ir, |e, store, number| {
            let place = store.indices(e).to_vec();
            let word = number.ty(e);
            let builder = AtomicRmwOperation::builder(e.location).kind(AtomicRmwKind::MaxS).value(number);
            builder.memref(claims).indices(&place).result(word).build(e);
        });
        replace_store(*parallel, ir, |e, store, number| {
            let place = store.indices(e).to_vec();
            let claim = e.load(claims, &place);
            let has_won = e.compare(IntegerPredicate::Equal, claim, number);
            e.when(has_won, |e| _ = e.insert_clone(store, &mut Mapping::new()));
        });
        let location = parallel.location(ir);
        Emitter::new(ir, InsertionPoint::After(*parallel), location).plain(
            DeallocOperation::definition(),
            &[claims],
            &[],
        );
    }
}

/// `emit` also gets the number of the update, as an i32. A launch has fewer iterations than that can count.
fn replace_store(parallel: Operation, ir: &mut Arena, emit: impl FnOnce(&mut Emitter, StoreOperation, Value)) {
    let store = parallel.walk(ir).find_map(|it| it.cast::<StoreOperation>(ir)).expect("a scatter has a store");
    let parallel = parallel.cast::<ParallelOperation>(ir).expect("it is a parallel loop");
    let loops = parallel.region(ir).arguments(ir).iter().copied().zip(parallel.upper_bound(ir).iter().copied());
    let loops: Vec<(Value, Value)> = loops.collect();
    let e = &mut Emitter::before(ir, store);
    let mut number = Mixed::Static(0);
    for (counter, size) in loops {
        number = e.multiply(number, Mixed::Dynamic(size));
        number = e.add(number, Mixed::Dynamic(counter));
    }
    let (number, word) = (e.value(number), Type::i32(e.context()));
    let number = e.yielding::<arith::IndexCastOperation>(&[number], word);
    emit(e, store, number);
    store.erase(ir);
}
