//! An operation before it exists.

use smallvec::{SmallVec, smallvec};

use super::{Arena, Block, Region, Value};
use crate::{
    Attribute, Context, DictionaryAttribute, Location, OperationDefinition, Result, StringAttribute, Type, bail,
    builtin::{self, UNREGISTERED},
    definition::{Arity, AttributeKind, Field, FieldTypes, field_range, plumbing},
};

/// The parts of a new operation, for [`Create::create`](crate::Create::create). Typed builders fill one in.
#[derive(Clone)]
pub struct OperationState<'c> {
    pub(super) definition: &'static OperationDefinition,
    pub(super) location: Location<'c>,
    pub(super) operands: Fields<Value>,
    pub(super) results: Fields<Type<'c>>,
    pub(super) regions: Fields<Region>,
    pub(super) successors: Fields<Block>,
    pub(super) properties: SmallVec<[u32; 4]>,
    pub(super) discardable: Option<DictionaryAttribute<'c>>,
}

/// Items, and how many each field has if they were given by field.
#[derive(Clone)]
pub(super) struct Fields<T> {
    pub(super) items: SmallVec<[T; 2]>,
    pub(super) sizes: SmallVec<[u32; 4]>,
}

impl<T: Copy> Fields<T> {
    #[inline]
    fn new() -> Self {
        Self { items: SmallVec::new(), sizes: SmallVec::new() }
    }

    #[inline]
    fn set(&mut self, field: usize, items: &[T]) {
        if self.sizes.len() <= field {
            while self.sizes.len() < field {
                self.sizes.push(0);
            }
            self.sizes.push(items.len() as u32);
            items.iter().for_each(|&item| self.items.push(item));
            return;
        }
        let start = self.sizes[..field].iter().sum::<u32>() as usize;
        self.items.drain(start..start + self.sizes[field] as usize);
        self.items.insert_from_slice(start, items);
        self.sizes[field] = items.len() as u32;
    }

    #[inline]
    fn clear(&mut self) {
        self.items.clear();
        self.sizes.clear();
    }

    fn is_unset(&self, field: usize) -> bool {
        self.sizes.get(field).is_none_or(|&size| size == 0)
    }
}

impl<'c> OperationState<'c> {
    /// An operation of a known kind, with nothing set.
    #[inline]
    pub fn new(definition: &'static OperationDefinition, location: Location<'c>) -> Self {
        Self {
            definition,
            location,
            operands: Fields::new(),
            results: Fields::new(),
            regions: Fields::new(),
            successors: Fields::new(),
            properties: smallvec![0; definition.attributes.len()],
            discardable: None,
        }
    }

    /// Starts over as [`Self::new`] does, but keeps its memory.
    #[inline]
    #[doc(hidden)]
    pub fn reset(&mut self, definition: &'static OperationDefinition, location: Location<'c>) {
        (self.definition, self.location, self.discardable) = (definition, location, None);
        self.operands.clear();
        self.results.clear();
        self.regions.clear();
        self.successors.clear();
        self.properties.clear();
        definition.attributes.iter().for_each(|_| self.properties.push(0));
    }

    /// An operation by its full name. If no registered dialect has it, it is an unregistered operation.
    pub fn named(name: &str, location: Location<'c>) -> Self {
        let context = location.context();
        if let Some(definition) = context.operation_definition(name) {
            return Self::new(definition, location);
        }
        let mut state = Self::new(&UNREGISTERED, location);
        state.set_property(builtin::NAME_SLOT, Some(StringAttribute::new(context, name).into()));
        state
    }

    /// The kind of operation.
    pub fn definition(&self) -> &'static OperationDefinition {
        self.definition
    }

    /// The context of its location.
    pub fn context(&self) -> &'c Context {
        self.location.context()
    }

    /// Where it comes from.
    pub fn location(&self) -> Location<'c> {
        self.location
    }

    /// Replaces the location.
    pub fn set_location(&mut self, location: Location<'c>) {
        self.location = location;
    }

    /// All operands so far.
    pub fn operands(&self) -> &[Value] {
        &self.operands.items
    }

    /// All operands, to replace in place.
    #[doc(hidden)]
    pub fn operands_mut(&mut self) -> &mut [Value] {
        &mut self.operands.items
    }

    /// Replaces all operands. The sizes of the fields stay as they are.
    pub fn set_operands(&mut self, operands: &[Value]) {
        self.operands.items = operands.into();
    }

    /// The operands of the named field; none if there is no such field.
    pub fn operands_of(&self, name: &str) -> &[Value] {
        match self.definition.field(name) {
            Some(Field::Operand(index)) => self.operand_field(index as usize),
            _ => &[],
        }
    }

    fn operand_field(&self, index: usize) -> &[Value] {
        let Fields { items, sizes } = &self.operands;
        &items[field_range(self.definition.operands, sizes, items.len(), index)]
    }

    /// Appends operands, without regard to fields.
    #[inline]
    pub fn add_operands(&mut self, operands: &[Value]) {
        operands.iter().for_each(|&operand| self.operands.items.push(operand));
    }

    /// Closes the next operand field: it holds those added since the last was closed.
    #[inline]
    pub fn end_operand_field(&mut self) {
        let Fields { items, sizes } = &mut self.operands;
        sizes.push((items.len() as u32).saturating_sub(sizes.iter().sum()));
    }

    /// Says how many operands each field has, for an operation with [`Traits::OperandSegments`](crate::Traits).
    pub fn set_operand_segments(&mut self, sizes: &[u32]) {
        self.operands.sizes = sizes.into();
    }

    /// Replaces one operand field. Fields may be set in any order, but do not mix with [`Self::add_operands`].
    #[inline]
    #[doc(hidden)]
    pub fn set_operand_field(&mut self, field: usize, operands: &[Value]) {
        self.operands.set(field, operands);
    }

    /// All result types so far.
    pub fn result_types(&self) -> &[Type<'c>] {
        &self.results.items
    }

    /// Appends result types, without regard to fields.
    #[inline]
    pub fn add_results(&mut self, types: &[Type<'c>]) {
        types.iter().for_each(|&ty| self.results.items.push(ty));
    }

    /// Replaces all result types.
    pub fn set_result_types(&mut self, types: &[Type<'c>]) {
        self.results.items = types.into();
    }

    /// As [`Self::set_operand_segments`], for results.
    pub fn set_result_segments(&mut self, sizes: &[u32]) {
        self.results.sizes = sizes.into();
    }

    /// As [`Self::set_operand_field`], for results.
    #[inline]
    #[doc(hidden)]
    pub fn set_result_field(&mut self, field: usize, types: &[Type<'c>]) {
        self.results.set(field, types);
    }

    /// All regions so far.
    pub fn regions(&self) -> &[Region] {
        &self.regions.items
    }

    /// Appends a detached region.
    pub fn add_region(&mut self, region: Region) {
        self.regions.items.push(region);
    }

    /// As [`Self::set_operand_field`], for regions.
    #[doc(hidden)]
    pub fn set_region_field(&mut self, field: usize, regions: &[Region]) {
        self.regions.set(field, regions);
    }

    /// Appends a successor.
    pub fn add_successor(&mut self, block: Block) {
        self.successors.items.push(block);
    }

    /// As [`Self::set_operand_field`], for successors.
    #[doc(hidden)]
    pub fn set_successor_field(&mut self, field: usize, blocks: &[Block]) {
        self.successors.set(field, blocks);
    }

    /// The inherent attribute in a slot, if it is set.
    #[inline]
    #[doc(hidden)]
    pub fn property(&self, slot: usize) -> Option<Attribute<'c>> {
        super::attributes::from_slot(self.context(), self.properties[slot])
    }

    /// Fills or empties a slot.
    #[inline]
    #[doc(hidden)]
    pub fn set_property(&mut self, slot: usize, value: Option<Attribute<'c>>) {
        self.properties[slot] = super::attributes::to_slot(&self.definition.attributes[slot], value);
    }

    /// An inherent or discardable attribute, or the default of an inherent one.
    pub fn attribute(&self, name: &str) -> Option<Attribute<'c>> {
        match self.definition.attribute_slot(name) {
            Some(slot) => {
                self.property(slot).or_else(|| Some(self.definition.attributes[slot].default?(self.context())))
            }
            None => self.discardable?.get(name),
        }
    }

    /// Sets an attribute: inherent if the definition has one of that name, and else discardable.
    pub fn set_attribute(&mut self, name: &str, value: impl Into<Attribute<'c>>) {
        let value = value.into();
        match self.definition.attribute_slot(name) {
            Some(slot) => self.set_property(slot, Some(value)),
            None => {
                self.discardable = Some(self.discardable_attributes().with(name, value));
            }
        }
    }

    /// The attributes that are not inherent.
    pub fn discardable_attributes(&self) -> DictionaryAttribute<'c> {
        self.discardable.unwrap_or_else(|| DictionaryAttribute::empty(self.context()))
    }

    /// Replaces the attributes that are not inherent.
    pub fn set_discardable_attributes(&mut self, attributes: DictionaryAttribute<'c>) {
        self.discardable = (!attributes.is_empty()).then_some(attributes);
    }

    /// Sets what an unregistered operation holds between `<` and `>`. A registered one ignores it.
    #[doc(hidden)]
    pub fn set_opaque_properties(&mut self, properties: Attribute<'c>) {
        if self.definition == &UNREGISTERED {
            self.set_property(builtin::PROPERTIES_SLOT, Some(properties));
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn encode<'v, K: AttributeKind>(&mut self, slot: usize, value: Option<K::Value<'v>>)
    where
        'c: 'v,
    {
        self.set_property(slot, value.map(|value| plumbing::interned::<K>(self.context(), value)));
    }

    #[doc(hidden)]
    pub fn set_flag(&mut self, slot: usize, is_set: bool) {
        self.set_property(slot, is_set.then(|| Attribute::unit(self.context())));
    }

    /// Replaces the result types with those that follow from the operands and attributes.
    pub fn infer_result_types(&mut self, ir: &Arena<'c>) -> Result<()> {
        let definition = self.definition;
        if let Some(infer) = definition.infer {
            self.results = Fields { items: infer(self, ir)?.into(), sizes: SmallVec::new() };
            return Ok(());
        }
        let plan = definition.result_plan();
        if let Some(model) = plan.copied_operand().and_then(|index| self.operands.items.get(index)) {
            let ty = model.ty(ir);
            self.results = Fields::new();
            self.results.set(0, &[ty]);
            return Ok(());
        }
        let mut types = FieldTypes::new();
        for field in plan.sources() {
            match field {
                _ if types.iter().any(|known| known.0 == field) => {}
                Field::Operand(index) => {
                    self.operand_field(index as usize).iter().for_each(|value| types.push((field, value.ty(ir))));
                }
                Field::Attribute(slot) => {
                    types.extend(self.property(slot as usize).and_then(|it| Some((field, it.ty()?))))
                }
                _ => {}
            }
        }
        plan.apply(definition, self.context(), &mut types)?;
        self.results = Fields::new();
        for (index, result) in definition.results.iter().enumerate() {
            let before = self.results.items.len();
            self.results.items.extend(types.iter().filter(|it| it.0 == Field::Result(index as u8)).map(|it| it.1));
            self.results.sizes.push((self.results.items.len() - before) as u32);
            if result.arity == Arity::One && self.results.items.len() == before {
                bail!("needs the type of `{}`, which cannot be inferred", result.name);
            }
        }
        Ok(())
    }

    /// Supplies the regions and result types that a typed builder was not given. The error says why results cannot be
    /// inferred; they then get the type `none`, which the verifier refuses for the same reason.
    pub(crate) fn complete(&mut self, ir: &mut Arena<'c>) -> Result<()> {
        let definition = self.definition;
        for (index, field) in definition.regions.iter().enumerate() {
            if field.arity == Arity::One && self.regions.is_unset(index) {
                self.regions.set(index, &[ir.create_region()]);
            }
        }
        let is_inferred = self.results.sizes.is_empty()
            && (definition.infer.is_some() || definition.results.iter().any(|field| field.arity != Arity::Optional));
        let inferred = if is_inferred { self.infer_result_types(ir) } else { Ok(()) };
        if is_inferred && inferred.is_ok() {
            return Ok(());
        }
        for (index, field) in definition.results.iter().enumerate() {
            if field.arity == Arity::One && self.results.is_unset(index) {
                self.results.set(index, &[Type::none(self.context())]);
            }
        }
        inferred
    }
}
