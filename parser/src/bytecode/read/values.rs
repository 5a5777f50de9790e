//! Values by their numbers, and the order of their uses.
//!
//! A region's values are numbered after those of the regions around it, block by block. An isolated operation starts
//! again from 0. A use may come before the definition; it then gets a placeholder for the time being.

use marlstone_ir::{Arena, Block, Location, Result, Type, Use, Value, bail, ensure};

use super::{Cursor, cursor::no_such};

#[derive(Clone, Copy)]
enum Slot {
    Undefined,
    Awaited(Value),
    Defined(Value),
}

/// The numbers of one region.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    /// The slot of the value 0.
    base: usize,
    start: usize,
    next: usize,
}

impl Scope {
    /// Where the regions of an isolated operation count from.
    pub(super) fn isolated(values: &Values) -> Self {
        Self { base: values.slots.len(), ..Self::default() }
    }
}

pub(super) struct Values {
    /// Those of every open region, outermost first.
    slots: Vec<Slot>,
    placeholders: Block,
    use_orders: Vec<(Value, UseOrder)>,
}

/// For each use of a value, latest in the file first, its position in the value's list of uses.
pub(super) struct UseOrder {
    /// Which result or argument it is for.
    pub(super) value: usize,
    /// If set, `numbers` holds pairs of a position and the use that is there, for those uses alone that are out of place.
    /// That is what MLIR 22 writes, though its own reader takes each pair the other way round.
    has_pairs: bool,
    numbers: Vec<u64>,
}

impl Values {
    pub(super) fn new(ir: &mut Arena) -> Self {
        Self { slots: Vec::new(), placeholders: ir.create_block(), use_orders: Vec::new() }
    }

    pub(super) fn open(&mut self, outer: Scope, count: usize) -> Scope {
        let start = self.slots.len();
        self.slots.resize(start + count, Slot::Undefined);
        Scope { base: outer.base, start, next: start }
    }

    pub(super) fn close(&mut self, scope: Scope) -> Result<()> {
        let is_awaited = |slot: &Slot| matches!(slot, Slot::Awaited(_));
        ensure!(!self.slots[scope.next..].iter().any(is_awaited), "a value is used but never defined");
        self.slots.truncate(scope.start);
        Ok(())
    }

    #[inline]
    pub(super) fn get(&mut self, ir: &mut Arena, scope: Scope, number: u64) -> Result<Value> {
        let slot = usize::try_from(number).ok().and_then(|number| self.slots[scope.base..].get_mut(number));
        let slot = slot.ok_or_else(|| no_such("value", number))?;
        if let Slot::Defined(value) | Slot::Awaited(value) = *slot {
            return Ok(value);
        }
        let context = ir.context();
        let placeholder = self.placeholders.add_argument(ir, Type::none(context), Location::unknown(context));
        *slot = Slot::Awaited(placeholder);
        Ok(placeholder)
    }

    #[inline]
    pub(super) fn define(&mut self, ir: &mut Arena, scope: &mut Scope, value: Value) -> Result<()> {
        let Some(slot) = self.slots.get_mut(scope.next) else { bail!("a region has more values than it declares") };
        scope.next += 1;
        if let Slot::Awaited(placeholder) = std::mem::replace(slot, Slot::Defined(value)) {
            let uses: Vec<Use> = placeholder.uses(ir).collect();
            make_uses_of(value, &uses, ir);
        }
        Ok(())
    }

    pub(super) fn order_uses_later(&mut self, value: Value, order: UseOrder) {
        self.use_orders.push((value, order));
    }

    /// Operations were created in the order of the file, so each list of uses now has the latest first.
    pub(super) fn finish(self, ir: &mut Arena) -> Result<()> {
        self.placeholders.erase(ir);
        for (value, order) in self.use_orders {
            let uses: Vec<Use> = value.uses(ir).collect();
            let Some(ordered) = order.apply(&uses) else { bail!("an order of uses does not fit its value") };
            make_uses_of(value, &ordered, ir);
        }
        Ok(())
    }
}

/// Setting an operand puts it first in the value's list, so going backwards leaves the list in this order.
fn make_uses_of(value: Value, uses: &[Use], ir: &mut Arena) {
    for used in uses.iter().rev() {
        used.operation.set_operand(ir, used.index, value);
    }
}

impl UseOrder {
    /// The orders of some of `count` results or arguments.
    pub(super) fn read_all(cursor: &mut Cursor, count: usize) -> Result<Vec<Self>> {
        let mut orders = Vec::new();
        for _ in 0..if count > 1 { cursor.count()? } else { 1 } {
            let value = if count > 1 { cursor.unsigned()? } else { 0 };
            ensure!(value < count as u64, "an order of uses is for a value that does not exist");
            let (length, has_pairs) = cursor.flagged()?;
            let numbers = (0..cursor.check_count(length)?).map(|_| cursor.unsigned()).collect::<Result<_>>()?;
            orders.push(Self { value: value as usize, has_pairs, numbers });
        }
        // Each costs a walk over all uses, so no value may have many.
        orders.sort_by_key(|order| order.value);
        orders.dedup_by_key(|order| order.value);
        Ok(orders)
    }

    /// `None` unless it is a permutation of that many uses.
    fn apply(self, uses: &[Use]) -> Option<Vec<Use>> {
        let mut positions = self.numbers;
        if self.has_pairs {
            let pairs = std::mem::replace(&mut positions, (0..uses.len() as u64).collect());
            let (pairs, []) = pairs.as_chunks() else { return None };
            for &[position, used] in pairs {
                *positions.get_mut(usize::try_from(used).ok()?)? = position;
            }
        }
        if positions.len() != uses.len() {
            return None;
        }
        let mut ordered = vec![None; uses.len()];
        for (&used, position) in uses.iter().zip(positions) {
            *ordered.get_mut(usize::try_from(position).ok()?)? = Some(used);
        }
        ordered.into_iter().collect()
    }
}
