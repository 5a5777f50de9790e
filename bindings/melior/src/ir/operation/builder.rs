use marlstone::ir::{self, Arena, OperationDefinition, OperationState};
use smallvec::SmallVec;

use super::{Operation, attributes};
use crate::{
    Error,
    ir::{Attribute, Block, Identifier, Location, Region, Type, Value},
    store::{Scope, Store, Wrapper, lasting},
};

/// Gathers the parts of an operation of any kind.
///
/// # Panics
/// If a part belongs to another context than the location, or has been dropped.
pub struct OperationBuilder<'c> {
    location: Location<'c>,
    name: &'static str,
    definition: Option<&'static OperationDefinition>,
    infers: bool,
    operands: SmallVec<[ir::Value; 2]>,
    results: SmallVec<[ir::TypeId; 4]>,
    /// Most operations have none of these, and the builder is passed by value.
    rare: Option<Box<RareParts<'c>>>,
}

#[derive(Default)]
struct RareParts<'c> {
    regions: Vec<Region<'c>>,
    successors: Vec<ir::Block>,
    attributes: SmallVec<[(&'static str, ir::AttributeId); 4]>,
}

impl<'c> OperationBuilder<'c> {
    /// Starts an operation by its full name.
    #[inline]
    pub fn new(name: &str, location: Location<'c>) -> Self {
        let definition = location.handle().store.with(|scope| scope.context.operation_definition(name));
        Self::start(definition.map_or_else(|| lasting(name), |definition| definition.name), definition, location)
    }

    #[inline]
    pub(crate) fn start(
        name: &'static str,
        definition: Option<&'static OperationDefinition>,
        location: Location<'c>,
    ) -> Self {
        Self {
            location,
            name,
            definition,
            infers: false,
            operands: SmallVec::new(),
            results: SmallVec::new(),
            rare: None,
        }
    }

    #[inline]
    fn store(&self) -> &'static Store {
        self.location.handle().store
    }

    fn rare(&mut self) -> &mut RareParts<'c> {
        self.rare.get_or_insert_default()
    }

    /// Appends result types.
    #[inline]
    pub fn add_results(mut self, results: &[Type<'c>]) -> Self {
        let store = self.store();
        results.iter().for_each(|ty| self.results.push(ty.handle().id_in(store)));
        self
    }

    /// Appends operands.
    #[inline]
    pub fn add_operands(mut self, operands: &[Value<'c, '_>]) -> Self {
        let store = self.store();
        operands.iter().for_each(|operand| self.operands.push(operand.handle().id_in(store)));
        self
    }

    /// Appends regions.
    pub fn add_regions<const N: usize>(mut self, regions: [Region<'c>; N]) -> Self {
        self.rare().regions.extend(regions);
        self
    }

    /// Appends any number of regions.
    pub fn add_regions_vec(mut self, regions: Vec<Region<'c>>) -> Self {
        self.rare().regions.extend(regions);
        self
    }

    /// Appends successors.
    pub fn add_successors(mut self, successors: &[&Block<'c>]) -> Self {
        let store = self.store();
        self.rare().successors.extend(successors.iter().map(|block| block.to_raw().bound_to(store).id));
        self
    }

    /// Sets attributes, inherent or not.
    pub fn add_attributes(self, attributes: &[(Identifier<'c>, Attribute<'c>)]) -> Self {
        attributes.iter().fold(self, |builder, &(name, value)| builder.with(name.text(), value))
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Attribute<'c>>) -> Self {
        let id = value.into().handle().id_in(self.store());
        self.rare().attributes.push((name, id));
        self
    }

    pub(crate) fn with_optional(self, name: &'static str, value: Option<impl Into<Attribute<'c>>>) -> Self {
        value.into_iter().fold(self, |builder, value| builder.with(name, value))
    }

    /// Derives the result types from the operands and attributes.
    #[inline]
    pub fn enable_result_type_inference(mut self) -> Self {
        self.infers = true;
        self
    }

    /// Creates the operation, without verifying it. Only inference can fail.
    pub fn build(mut self) -> Result<Operation<'c>, Error> {
        let (store, rare) = (self.store(), self.rare.take());
        for region in rare.iter().flat_map(|rare| &rare.regions) {
            region.handle().bound_to(store);
        }
        let operation = store.edit(|scope, ir| self.create(rare.as_deref(), scope, ir));
        // Dropping `rare` now leaves alone the regions that the operation took, and erases them if it failed.
        store.report(operation).ok_or(Error::OperationBuild)
    }

    /// For helpers whose operations melior takes to be always buildable.
    #[track_caller]
    pub(crate) fn finish(self) -> Operation<'c> {
        let name = self.name;
        self.build().unwrap_or_else(|_| panic!("the result types of '{name}' cannot be inferred"))
    }

    fn create<'n>(&self, rare: Option<&RareParts>, scope: Scope<'n>, ir: &mut Arena<'n>) -> ir::Result<Operation<'c>> {
        let location = scope.get(self.location);
        let mut state = match self.definition {
            Some(definition) => OperationState::new(definition, location),
            None => OperationState::named(self.name, location),
        };
        state.add_operands(&self.operands);
        self.results.iter().for_each(|&id| state.add_results(&[ir::Type::from_id(scope.context, id)]));
        let mut late = SmallVec::<[_; 2]>::new();
        if let Some(rare) = rare {
            rare.regions.iter().for_each(|region| state.add_region(region.handle().id_in(scope.store)));
            rare.successors.iter().for_each(|&block| state.add_successor(block));
            for &(name, id) in &rare.attributes {
                let value = ir::Attribute::from_id(scope.context, id);
                match state.definition().attribute_slot(name) {
                    Some(slot) => state.set_property(slot, Some(value)),
                    None => late.push((name, value)),
                }
            }
        }
        if self.infers {
            infer(&mut state, &late, ir).map_err(|it| it.about(format_args!("'{}'", self.name)).at(location))?;
        }
        let operation = ir.create_operation(&state);
        late.into_iter().for_each(|(name, value)| attributes::set(operation, ir, name, value));
        Ok(scope.lift(operation))
    }
}

fn infer<'n>(state: &mut OperationState<'n>, late: &[(&str, ir::Attribute<'n>)], ir: &Arena<'n>) -> ir::Result<()> {
    ir::ensure!(state.definition().is_registered(), "is not registered, so its result types cannot be inferred");
    for &(name, value) in late {
        attributes::set_operand_segments(state, name, value);
    }
    state.infer_result_types(ir)
}
