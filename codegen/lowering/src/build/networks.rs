//! Scans and sorts for a machine of many threads: a few rounds, in each of which every element is computed apart.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Arena, Operation, StringAttribute, Type, Value};
use marlstone_linalg::IteratorType;
use marlstone_scf::ForOperation;
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::{Comparison, Emitter, LoopBody, sequences::with_index};

/// On the outermost loop of a scatter: its iterations may run in any order.
const SCATTER: &str = "marlstone.scatter";

/// Whether two updates of a scatter can reach one element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overlap {
    None,
    Possible,
}

impl Overlap {
    /// That of a loop that is marked as a scatter.
    pub(crate) fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        let mark = operation.attribute(ir, SCATTER)?.cast::<StringAttribute>()?;
        Some(if mark.bytes() == b"unique" { Self::None } else { Self::Possible })
    }
}

impl<'a, 'c> Emitter<'a, 'c> {
    /// Says that the loop which gives these tensors is a scatter, if that can be of use.
    pub(crate) fn mark_scatter(&mut self, results: Vec<Value>, overlap: Overlap) -> Vec<Value> {
        if let Some(outermost) = results[0].defined_by::<ForOperation>(self).filter(|_| self.has_many_threads) {
            let mark = StringAttribute::new(self.context(), if overlap == Overlap::None { "unique" } else { "any" });
            outermost.set_attribute(self, SCATTER, mark);
        }
        results
    }

    /// Tensors of these sizes and element types, with the elements at each place computed together.
    pub(crate) fn tabulate_each(
        &mut self,
        sizes: &[Mixed],
        elements: &[Type<'c>],
        body: impl FnOnce(&mut Self, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        let rank = sizes.len();
        let outputs: Vec<Value> = elements.iter().map(|&element| self.empty(sizes, element)).collect();
        let maps = vec![marlstone_ir::AffineMap::identity(rank); outputs.len()];
        let generic = self.generic([&[], &outputs], maps, vec![IteratorType::Parallel; rank], |e, _| {
            let place: Vec<Value> = (0..rank).map(|axis| e.loop_index(axis)).collect();
            body(e, &place)
        });
        generic.results(self).to_vec()
    }

    /// The running totals by an associative `step`, which gets the later elements and then the earlier. Each round doubles
    /// how many elements a total has.
    pub(crate) fn scan_by_doubling(
        &mut self,
        inputs: &[Value],
        axis: usize,
        is_backward: bool,
        step: LoopBody<'_, 'a, 'c>,
    ) -> Vec<Value> {
        let sizes = self.sizes(inputs[0]);
        let inputs: Vec<Value> = inputs.iter().map(|&input| self.with_sizes(input, &sizes)).collect();
        let elements: Vec<Type> = inputs.iter().map(|&input| self.element_of(input)).collect();
        let rounds = self.doublings_to(sizes[axis]);
        self.for_loop([Static(0), rounds, Static(1)], &inputs, |e, round, totals| {
            let distance = Dynamic(e.power_of_two(round));
            e.tabulate_each(&sizes, &elements, |e, place| {
                let own = Dynamic(place[axis]);
                let other = if is_backward { e.add(own, distance) } else { e.subtract(own, distance) };
                let (other, exists) = e.if_inside(other, sizes[axis], place[axis]);
                let later = e.load_each(totals, place);
                let earlier = e.load_each(totals, &with_index(place, axis, other));
                let combined = step(e, &later, &earlier);
                combined.into_iter().zip(later).map(|(combined, later)| e.select(exists, combined, later)).collect()
            })
        })
    }

    /// A bitonic network on the positions of the elements. It only ever exchanges two, so it loses none whatever the
    /// comparison says. Each exchange puts the lesser first, so partners past the end can be left out.
    pub(super) fn sort_by_network(
        &mut self,
        inputs: &[Value],
        axis: usize,
        precedes: Comparison<'_, 'a, 'c>,
    ) -> Vec<Value> {
        let sizes = self.sizes(inputs[0]);
        let index = Type::index(self.context());
        let order = self.tabulate_each(&sizes, &[index], |_, place| vec![place[axis]]);
        let stages = self.doublings_to(sizes[axis]);
        let order = self.for_loop([Static(0), stages, Static(1)], &order, |e, stage, order| {
            let rounds = e.add(Dynamic(stage), Static(1));
            e.for_loop([Static(0), rounds, Static(1)], order, |e, round, order| {
                let mask = e.partner_mask(stage, round);
                e.tabulate_each(&sizes, &[index], |e, place| {
                    let partner = e.apply::<arith::XOrIOperation>(&[place[axis], mask]);
                    let (partner, _) = e.if_inside(Dynamic(partner), sizes[axis], place[axis]);
                    let pair = [place[axis], partner].map(|at| e.load(order[0], &with_index(place, axis, at)));
                    let earlier = e.apply::<arith::MinSIOperation>(&pair);
                    let later = e.apply::<arith::MaxSIOperation>(&pair);
                    let [earliers, laters] =
                        [earlier, later].map(|at| e.load_each(inputs, &with_index(place, axis, at)));
                    let is_reversed = precedes(e, &laters, &earliers);
                    let is_second = e.compare(IntegerPredicate::SignedLess, partner, place[axis]);
                    let takes_later = e.apply::<arith::XOrIOperation>(&[is_reversed, is_second]);
                    vec![e.select(takes_later, later, earlier)]
                })
            })
        });
        let elements: Vec<Type> = inputs.iter().map(|&input| self.element_of(input)).collect();
        self.tabulate_each(&sizes, &elements, |e, place| {
            let source = e.load(order[0], place);
            e.load_each(inputs, &with_index(place, axis, source))
        })
    }

    /// The bits in which partners differ. A stage's first round mirrors each block, and the others halve the distance.
    fn partner_mask(&mut self, stage: Value, round: Value) -> Value {
        let exponent = self.apply::<arith::SubIOperation>(&[stage, round]);
        let distance = self.power_of_two(exponent);
        let block = self.add(Dynamic(distance), Dynamic(distance));
        let mirror = self.subtract(block, Static(1));
        let [mirror, zero] = [mirror, Static(0)].map(|it| self.value(it));
        let is_first = self.compare(IntegerPredicate::Equal, round, zero);
        self.select(is_first, mirror, distance)
    }

    fn power_of_two(&mut self, exponent: Value) -> Value {
        let one = self.index(1);
        self.apply::<arith::ShLIOperation>(&[one, exponent])
    }

    /// A position if it is below the length, or else another; and whether it is.
    fn if_inside(&mut self, position: Mixed, length: Mixed, otherwise: Value) -> (Value, Value) {
        let [position, length] = [position, length].map(|it| self.value(it));
        let is_inside = self.compare(IntegerPredicate::UnsignedLess, position, length);
        (self.select(is_inside, position, otherwise), is_inside)
    }
}
