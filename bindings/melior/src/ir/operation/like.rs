use std::{
    fmt::Display,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use marlstone::{ir, parser};

use super::{
    OperationPrintingFlags, OperationRef, OperationRefMut, OperationResult, WalkOrder, WalkResult, attributes, walk,
};
use crate::{
    ContextRef, Error,
    error::OrOutOfBounds,
    ir::{
        Attribute, BlockRef, BytecodeWriterConfig, Identifier, Location, RegionRef, Value,
        r#type::{TypeId, id::Identity},
    },
    raw::MlirOperation,
    store::{Wrapper, lasting, live_block, live_value},
};

pub(super) fn not_found(name: &str) -> Error {
    Error::AttributeNotFound(name.to_owned())
}

/// What owned and borrowed operations offer.
pub trait OperationLike<'c: 'a, 'a>: Display + 'a {
    /// Its [stand-in handle](crate::raw).
    fn to_raw(&self) -> MlirOperation;

    /// Its context.
    fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.to_raw().store)
    }

    /// Its full name.
    fn name(&self) -> Identifier<'c> {
        self.to_raw().read(|scope, it, ir| {
            Identifier::of(
                scope.store,
                if it.is_registered(ir) { it.definition(ir).name } else { lasting(it.name(ir)) },
            )
        })
    }

    /// Where it comes from.
    fn location(&self) -> Location<'c> {
        self.to_raw().read(|scope, it, ir| scope.lift(it.location(ir)))
    }

    /// What all operations of its kind share, if it is registered.
    fn type_id(&self) -> Option<TypeId<'c>> {
        self.to_raw().read(|_, it, ir| it.is_registered(ir).then(|| Identity::of_operation(it.definition(ir))))
    }

    /// The block that holds it.
    fn block(&self) -> Option<BlockRef<'c, 'a>> {
        self.to_raw().find(ir::Operation::parent_block)
    }

    /// How many operands it has.
    fn operand_count(&self) -> usize {
        self.to_raw().read(|_, it, ir| it.operands(ir).len())
    }

    /// One of its operands. It panics if that value's operation or block has been dropped.
    fn operand(&self, index: usize) -> Result<Value<'c, 'a>, Error> {
        let operand =
            self.to_raw().read(|scope, it, ir| Some(scope.lift(live_value(scope, *it.operands(ir).get(index)?, ir))));
        operand.or_out_of_bounds("operation operand", index, self)
    }

    /// All its operands.
    fn operands(&self) -> impl Iterator<Item = Value<'c, 'a>> {
        (0..self.operand_count()).map_while(|index| self.operand(index).ok())
    }

    /// How many results it has.
    fn result_count(&self) -> usize {
        self.to_raw().read(|_, it, ir| it.results(ir).len())
    }

    /// One of its results.
    #[inline]
    fn result(&self, index: usize) -> Result<OperationResult<'c, 'a>, Error> {
        let result = self.to_raw().find(|it, ir| it.results(ir).get(index).copied());
        result.or_out_of_bounds("operation result", index, self)
    }

    /// All its results.
    fn results(&self) -> impl Iterator<Item = OperationResult<'c, 'a>> {
        (0..self.result_count()).map_while(|index| self.result(index).ok())
    }

    /// How many regions it has.
    fn region_count(&self) -> usize {
        self.to_raw().read(|_, it, ir| it.regions(ir).len())
    }

    /// One of its regions.
    fn region(&self, index: usize) -> Result<RegionRef<'c, 'a>, Error> {
        self.to_raw().find(|it, ir| it.regions(ir).get(index).copied()).or_out_of_bounds("region", index, self)
    }

    /// Its first region.
    fn first_region(&self) -> Option<RegionRef<'c, 'a>> {
        self.regions().next()
    }

    /// All its regions.
    fn regions(&self) -> impl Iterator<Item = RegionRef<'c, 'a>> {
        (0..self.region_count()).map_while(|index| self.region(index).ok())
    }

    /// How many blocks it may branch to.
    fn successor_count(&self) -> usize {
        self.to_raw().read(|_, it, ir| it.successors(ir).len())
    }

    /// One of its successors. It panics if that block has been dropped.
    fn successor(&self, index: usize) -> Result<BlockRef<'c, 'a>, Error> {
        let block =
            self.to_raw().read(|scope, it, ir| Some(scope.lift(live_block(scope, *it.successors(ir).get(index)?))));
        block.or_out_of_bounds("successor", index, self)
    }

    /// All its successors.
    fn successors(&self) -> impl Iterator<Item = BlockRef<'c, 'a>> {
        (0..self.successor_count()).map_while(|index| self.successor(index).ok())
    }

    /// How many attributes it has, inherent or not.
    fn attribute_count(&self) -> usize {
        self.attributes().count()
    }

    /// One of [`Self::attributes`].
    fn attribute_at(&self, index: usize) -> Result<(Identifier<'c>, Attribute<'c>), Error> {
        self.attributes().nth(index).or_out_of_bounds("attribute", index, self)
    }

    /// All its attributes, sorted by name.
    fn attributes(&self) -> impl Iterator<Item = (Identifier<'c>, Attribute<'c>)> + '_ {
        let all: Vec<_> = self.to_raw().read(|scope, it, ir| {
            let all = attributes::all(it, ir).into_iter();
            all.map(|(name, value)| (name, scope.lift::<Attribute>(value).handle())).collect()
        });
        all.into_iter().map(|(name, value)| (Identifier::of(value.store, name), Attribute::wrap(value)))
    }

    /// An attribute by name, inherent or not.
    fn attribute(&self, name: &str) -> Result<Attribute<'c>, Error> {
        let value = self.to_raw().read(|scope, it, ir| Some(scope.lift(attributes::get(it, ir, name)?)));
        value.ok_or_else(|| not_found(name))
    }

    /// Whether [`Self::attribute`] finds it.
    fn has_attribute(&self, name: &str) -> bool {
        self.to_raw().read(|_, it, ir| attributes::get(it, ir, name).is_some())
    }

    /// How many attributes it has that its definition does not name.
    fn discardable_attribute_count(&self) -> usize {
        self.to_raw().read(|_, it, ir| it.discardable_attributes(ir).len())
    }

    /// One of the attributes that its definition does not name.
    fn discardable_attribute_at(&self, index: usize) -> Result<(Identifier<'c>, Attribute<'c>), Error> {
        let entry = self.to_raw().read(|scope, it, ir| {
            let (name, value) = it.discardable_attributes(ir).iter().nth(index)?;
            Some((Identifier::of(scope.store, lasting(name.as_str())), scope.lift(value)))
        });
        entry.or_out_of_bounds("discardable attribute", index, self)
    }

    /// An attribute that its definition does not name.
    fn discardable_attribute(&self, name: &str) -> Result<Attribute<'c>, Error> {
        let value = self.to_raw().read(|scope, it, ir| Some(scope.lift(it.discardable_attributes(ir).get(name)?)));
        value.ok_or_else(|| not_found(name))
    }

    /// An attribute that its definition names.
    fn inherent_attribute(&self, name: &str) -> Result<Attribute<'c>, Error> {
        if self.has_inherent_attribute(name) { self.attribute(name) } else { Err(not_found(name)) }
    }

    /// Whether its definition names the attribute, set or not.
    fn has_inherent_attribute(&self, name: &str) -> bool {
        self.to_raw().read(|_, it, ir| attributes::is_inherent(it, ir, name))
    }

    /// The operation after it.
    fn next_in_block(&self) -> Option<OperationRef<'c, 'a>> {
        self.to_raw().find(ir::Operation::next)
    }

    /// The operation after it, to change.
    fn next_in_block_mut(&self) -> Option<OperationRefMut<'c, 'a>> {
        self.to_raw().find(ir::Operation::next)
    }

    /// The operation before it.
    fn previous_in_block(&self) -> Option<OperationRef<'c, 'a>> {
        self.to_raw().find(ir::Operation::previous)
    }

    /// Whether both are in one block and this one comes first.
    fn is_before_in_block(&self, other: OperationRef<'c, 'a>) -> bool {
        self.to_raw().read(|scope, it, ir| it.is_before(ir, scope.get(other)))
    }

    /// The operation that holds it.
    fn parent_operation(&self) -> Option<OperationRef<'c, 'a>> {
        self.to_raw().find(ir::Operation::parent_operation)
    }

    /// The operation that holds it, to change.
    fn parent_operation_mut(&mut self) -> Option<OperationRefMut<'c, 'a>> {
        self.to_raw().find(ir::Operation::parent_operation)
    }

    /// Checks it and all that it contains. The context's handlers are told of the first fault.
    fn verify(&self) -> bool {
        let this = self.to_raw();
        this.store.report(this.read(|_, it, ir| it.verify(ir))).is_some()
    }

    /// Writes it to standard error.
    fn dump(&self) {
        eprintln!("{self}");
    }

    /// Its text, printed as the flags say.
    fn to_string_with_flags(&self, flags: OperationPrintingFlags) -> Result<String, Error> {
        Ok(self.to_raw().read(|_, it, ir| parser::print_with(it, ir, flags.0).to_string()))
    }

    /// Its bytecode, which is empty if it has results or uses values from outside.
    fn write_bytecode(&self) -> Vec<u8> {
        self.write_bytecode_with_config(&BytecodeWriterConfig::new()).unwrap_or_default()
    }

    /// Its bytecode, in a chosen version of the format.
    fn write_bytecode_with_config(&self, config: &BytecodeWriterConfig) -> Result<Vec<u8>, Error> {
        let version = config.version().ok_or(Error::WriteBytecode)?;
        self.to_raw().read(|_, it, ir| parser::bytecode::write_version(it, ir, version)).or(Err(Error::WriteBytecode))
    }

    /// A hash of its identity, not of its contents.
    fn hash_value(&self) -> usize {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.to_raw()) as usize
    }

    /// Visits it and every operation inside. The callback may change or erase any of them.
    fn walk<F>(&self, order: WalkOrder, mut callback: F)
    where
        F: for<'x, 'y> FnMut(OperationRef<'x, 'y>) -> WalkResult,
    {
        walk(self.to_raw(), order, &mut |operation| callback(OperationRef::wrap(operation)));
    }
}
