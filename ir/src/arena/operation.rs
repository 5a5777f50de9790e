//! An operation's kind, operands, results, regions and successors.

use std::{fmt, ops::Range};

use smallvec::SmallVec;

use super::{Arena, Block, Change, Operation, OperationData, Region, Value, pool::Span, table::Handle};
use crate::{
    Diagnostic, Interface, Location, LocationId, OperationDefinition, OperationView, StringAttribute, Traits, Type,
    builtin::NAME_SLOT,
    definition::{Field, field_range},
};

impl OperationData {
    /// Detached, and with nothing but its slots.
    #[inline]
    pub(super) fn new(definition: &'static OperationDefinition, location: LocationId, first_slot: u32) -> Self {
        let none = Span::default();
        Self {
            definition,
            order: 0,
            location,
            parent: None,
            previous: None,
            next: None,
            operands: none,
            results: none,
            regions: none,
            successors: none,
            first_slot,
            discardable: None,
        }
    }

    #[inline]
    pub(super) fn slots(&self) -> Span {
        Span { start: self.first_slot, length: self.definition.derived.counts.slots.into() }
    }

    #[inline(always)]
    fn operand_field_range(&self, ir: &Arena, field: usize) -> Range<usize> {
        let is_fixed = field < self.definition.derived.counts.fixed_operands.into();
        if is_fixed && field < self.operands.length as usize { field..field + 1 } else { self.varying_range(ir, field) }
    }

    fn varying_range(&self, ir: &Arena, field: usize) -> Range<usize> {
        let (fields, total) = (self.definition.operands, self.operands.length as usize);
        match &ir.slots[self.operand_segments()] {
            [] if field == self.definition.derived.counts.fixed_operands.into() && field + 1 == fields.len() => {
                field.min(total)..total
            }
            segments => field_range(fields, segments, total, field),
        }
    }

    #[inline]
    fn operand_segments(&self) -> Span {
        let start = self.first_slot + self.definition.attributes.len() as u32;
        Span { start, length: self.definition.operand_segment_count() as u32 }
    }

    #[inline]
    fn result_segments(&self) -> Span {
        let Span { start, length } = self.operand_segments();
        Span { start: start + length, length: self.definition.result_segment_count() as u32 }
    }
}

impl Operation {
    /// Its kind. All unregistered operations share one definition, with no traits.
    #[inline]
    pub fn definition(self, ir: &Arena) -> &'static OperationDefinition {
        ir.operations[self].definition
    }

    /// Whether a dialect defines it.
    #[inline]
    pub fn is_registered(self, ir: &Arena) -> bool {
        self.definition(ir).is_registered()
    }

    /// Its full name, such as `arith.addi`.
    pub fn name<'c>(self, ir: &Arena<'c>) -> &'c str {
        if self.is_registered(ir) {
            return self.definition(ir).name;
        }
        self.property(ir, NAME_SLOT).and_then(|name| name.cast::<StringAttribute>()).map_or("", |name| name.as_str())
    }

    /// Whether it is of the kind `V`.
    #[inline]
    pub fn is<V: OperationView>(self, ir: &Arena) -> bool {
        self.definition(ir) == V::definition()
    }

    /// The typed view, if it is of the kind `V`.
    #[inline]
    pub fn cast<V: OperationView>(self, ir: &Arena) -> Option<V> {
        self.is::<V>(ir).then(|| V::wrap(self))
    }

    /// Whether it has all of these traits.
    #[inline]
    pub fn has(self, ir: &Arena, traits: Traits) -> bool {
        self.definition(ir).traits.contains(traits)
    }

    /// Whether it has these traits, or is unregistered and so might.
    #[inline]
    pub fn might_have(self, ir: &Arena, traits: Traits) -> bool {
        self.has(ir, traits) || !self.is_registered(ir)
    }

    /// Its implementation of an interface, declared or attached.
    #[inline]
    pub fn interface<I: Interface>(self, ir: &Arena) -> Option<&'static I> {
        ir.context.interface(self.definition(ir))
    }

    /// Where it comes from.
    #[inline]
    pub fn location<'c>(self, ir: &Arena<'c>) -> Location<'c> {
        Location::from_id(ir.context, ir.operations[self].location)
    }

    /// Replaces its location.
    pub fn set_location<'c>(self, ir: &mut Arena<'c>, location: Location<'c>) {
        ir.operations[self].location = location.id();
    }

    /// Its place in a source file, or else that of the nearest operation around it that has one.
    pub fn position(self, ir: &Arena) -> Option<crate::SourcePosition> {
        self.ancestors(ir).find_map(|operation| operation.location(ir).position())
    }

    /// An error at its location. The message follows its name.
    #[cold]
    pub fn error(self, ir: &Arena, message: impl fmt::Display) -> Diagnostic {
        self.blame(ir, Diagnostic::error(message))
    }

    /// As [`Self::error`], for an operation that may be valid but is [not supported](Diagnostic::unsupported).
    #[cold]
    pub fn unsupported(self, ir: &Arena, message: impl fmt::Display) -> Diagnostic {
        self.blame(ir, Diagnostic::unsupported(message))
    }

    /// Gives its name and location to a diagnostic that has no position yet.
    #[cold]
    pub fn blame(self, ir: &Arena, diagnostic: Diagnostic) -> Diagnostic {
        if diagnostic.position().is_some() {
            return diagnostic;
        }
        diagnostic.about(format_args!("'{}'", self.name(ir))).at(self.position(ir))
    }

    /// All its operands.
    #[inline]
    pub fn operands<'a>(self, ir: &'a Arena) -> &'a [Value] {
        ir.operands.targets(ir.operations[self].operands)
    }

    /// The types of all its operands.
    pub fn operand_types<'c>(self, ir: &Arena<'c>) -> impl ExactSizeIterator<Item = Type<'c>> + Clone {
        self.operands(ir).iter().map(move |operand| operand.ty(ir))
    }

    /// Replaces one operand.
    pub fn set_operand(self, ir: &mut Arena, index: usize, value: Value) {
        let operands = ir.operations[self].operands;
        assert!(index < operands.length as usize, "the operation has no operand {index}");
        ir.check_alive(&[value], &[]);
        ir.operands.retarget(operands.start + index as u32, value);
        ir.journal.record(Change::Modified(self));
    }

    /// Replaces all operands. Stored segment sizes stay as they are.
    pub fn set_operands(self, ir: &mut Arena, values: &[Value]) {
        ir.check_alive(values, &[]);
        ir.operands.release(ir.operations[self].operands);
        ir.operations[self].operands = ir.operands.store(self.link(), values);
        ir.journal.record(Change::Modified(self));
    }

    /// The stored size of each operand field; empty without [`Traits::OperandSegments`].
    #[inline]
    pub fn operand_segments<'a>(self, ir: &'a Arena) -> &'a [u32] {
        &ir.slots[ir.operations[self].operand_segments()]
    }

    /// Replaces [`Self::operand_segments`].
    ///
    /// # Panics
    /// If the number of sizes differs.
    pub fn set_operand_segments(self, ir: &mut Arena, sizes: &[u32]) {
        ir.slots[ir.operations[self].operand_segments()].copy_from_slice(sizes);
        ir.journal.record(Change::Modified(self));
    }

    /// The positions of the operands of the definition's `field`th operand field.
    #[inline]
    #[doc(hidden)]
    pub fn operand_field_range(self, ir: &Arena, field: usize) -> Range<usize> {
        ir.operations[self].operand_field_range(ir, field)
    }

    /// The operands of the definition's `field`th operand field.
    #[doc(hidden)]
    #[inline]
    pub fn operand_field<'a>(self, ir: &'a Arena, field: usize) -> &'a [Value] {
        let data = &ir.operations[self];
        &ir.operands.targets(data.operands)[data.operand_field_range(ir, field)]
    }

    /// Replaces the operands of one field, and updates its segment size.
    #[doc(hidden)]
    pub fn set_operand_field(self, ir: &mut Arena, field: usize, values: &[Value]) {
        let range = self.operand_field_range(ir, field);
        if range.len() == values.len() {
            return range.zip(values).for_each(|(index, &value)| self.set_operand(ir, index, value));
        }
        let mut operands = SmallVec::<[Value; 8]>::from(self.operands(ir));
        operands.drain(range.clone());
        operands.insert_from_slice(range.start, values);
        self.set_operands(ir, &operands);
        if let Some(size) = ir.slots[ir.operations[self].operand_segments()].get_mut(field) {
            *size = values.len() as u32;
        }
    }

    /// All its results.
    #[inline]
    pub fn results<'a>(self, ir: &'a Arena) -> &'a [Value] {
        &ir.results[ir.operations[self].results]
    }

    /// The types of all its results.
    pub fn result_types<'c>(self, ir: &Arena<'c>) -> impl ExactSizeIterator<Item = Type<'c>> + Clone {
        self.results(ir).iter().map(move |result| result.ty(ir))
    }

    /// Whether any of its results is used.
    #[inline]
    pub fn is_used(self, ir: &Arena) -> bool {
        self.results(ir).iter().any(|result| result.is_used(ir))
    }

    /// The stored size of each result field; empty without [`Traits::ResultSegments`].
    #[inline]
    pub fn result_segments<'a>(self, ir: &'a Arena) -> &'a [u32] {
        &ir.slots[ir.operations[self].result_segments()]
    }

    /// As [`Self::set_operand_segments`], for results.
    pub fn set_result_segments(self, ir: &mut Arena, sizes: &[u32]) {
        ir.slots[ir.operations[self].result_segments()].copy_from_slice(sizes);
        ir.journal.record(Change::Modified(self));
    }

    /// The results of the definition's `field`th result field.
    #[inline]
    #[doc(hidden)]
    pub fn result_field<'a>(self, ir: &'a Arena, field: usize) -> &'a [Value] {
        let results = self.results(ir);
        if field == 0 && results.len() == 1 && self.definition(ir).results.len() == 1 {
            return results;
        }
        &results[self.result_field_range(ir, field)]
    }

    fn result_field_range(self, ir: &Arena, field: usize) -> Range<usize> {
        field_range(self.definition(ir).results, self.result_segments(ir), self.results(ir).len(), field)
    }

    /// The values of an operand or result field; none for a field of another sort.
    #[inline]
    #[doc(hidden)]
    pub fn field_values<'a>(self, ir: &'a Arena, field: Field) -> &'a [Value] {
        match field {
            Field::Operand(index) => self.operand_field(ir, index as usize),
            Field::Result(index) => self.result_field(ir, index as usize),
            _ => &[],
        }
    }

    /// The values of the operand or result field of that name; none if there is no such field.
    pub fn values_of<'a>(self, ir: &'a Arena, name: &str) -> &'a [Value] {
        self.definition(ir).field(name).map_or(&[], |field| self.field_values(ir, field))
    }

    /// All its regions.
    #[inline]
    pub fn regions<'a>(self, ir: &'a Arena) -> &'a [Region] {
        &ir.owned_regions[ir.operations[self].regions]
    }

    /// The regions of the definition's `field`th region field.
    #[doc(hidden)]
    pub fn region_field<'a>(self, ir: &'a Arena, field: usize) -> &'a [Region] {
        let regions = self.regions(ir);
        &regions[field_range(self.definition(ir).regions, &[], regions.len(), field)]
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors<'a>(self, ir: &'a Arena) -> &'a [Block] {
        ir.successors.targets(ir.operations[self].successors)
    }

    /// The successors of the definition's `field`th successor field.
    #[doc(hidden)]
    pub fn successor_field<'a>(self, ir: &'a Arena, field: usize) -> &'a [Block] {
        let successors = self.successors(ir);
        &successors[field_range(self.definition(ir).successors, &[], successors.len(), field)]
    }

    /// Replaces one successor.
    pub fn set_successor(self, ir: &mut Arena, index: usize, block: Block) {
        let successors = ir.operations[self].successors;
        assert!(index < successors.length as usize, "the operation has no successor {index}");
        ir.check_alive(&[], &[block]);
        ir.successors.retarget(successors.start + index as u32, block);
        ir.journal.record(Change::Modified(self));
    }

    /// The region that holds its block.
    #[inline]
    pub fn parent_region(self, ir: &Arena) -> Option<Region> {
        self.parent_block(ir)?.parent_region(ir)
    }

    /// The operation that holds it.
    #[inline]
    pub fn parent_operation(self, ir: &Arena) -> Option<Self> {
        self.parent_region(ir)?.parent_operation(ir)
    }

    /// Itself, then each operation around it, innermost first.
    pub fn ancestors(self, ir: &Arena) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |operation| operation.parent_operation(ir))
    }

    /// The nearest operation of kind `V` strictly around it.
    pub fn enclosing<V: OperationView>(self, ir: &Arena) -> Option<V> {
        self.ancestors(ir).skip(1).find_map(|operation| operation.cast(ir))
    }

    /// Whether `other` is this operation or nested in it.
    pub fn contains(self, ir: &Arena, other: Self) -> bool {
        other.ancestors(ir).any(|operation| operation == self)
    }
}
