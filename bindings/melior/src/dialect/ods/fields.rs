//! The work behind the generated wrappers. A field is named by its position in the operation's definition.

use std::{ops::Range, vec};

use marlstone::ir::{self, Arena, OperationDefinition, OperationState, Traits, definition::field_range};
use smallvec::SmallVec;

use crate::store::Wrapper;
pub(super) use crate::{
    Context, Error,
    ir::{
        Attribute, Block, BlockRef, Location, Operation, Region, RegionRef, Type, Value,
        operation::{OperationLike, OperationMutLike, OperationResult},
    },
};

/// What a builder has been told.
pub(super) struct Fields<'c> {
    definition: &'static OperationDefinition,
    location: Location<'c>,
    parts: SmallVec<[(usize, Part<'c>); 4]>,
}

enum Part<'c> {
    Operands(SmallVec<[ir::Value; 2]>),
    Results(SmallVec<[ir::TypeId; 4]>),
    Successors(Vec<ir::Block>),
    Regions(Vec<Region<'c>>),
    Attribute(Attribute<'c>),
}

impl<'c> Fields<'c> {
    pub(super) fn new(context: &Context, definition: &'static OperationDefinition, location: Location<'c>) -> Self {
        context.0.expect(location.handle().store);
        Self { definition, location, parts: SmallVec::new() }
    }

    fn ids<W: Wrapper, List: FromIterator<W::Id>>(&self, wrappers: &[W]) -> List {
        wrappers.iter().map(|wrapper| wrapper.handle().id_in(self.location.handle().store)).collect()
    }

    pub(super) fn operands(&mut self, field: usize, values: &[Value]) {
        self.parts.push((field, Part::Operands(self.ids(values))));
    }

    pub(super) fn results(&mut self, field: usize, types: &[Type]) {
        self.parts.push((field, Part::Results(self.ids(types))));
    }

    pub(super) fn successors(&mut self, field: usize, blocks: &[&Block]) {
        let blocks = blocks.iter().map(|block| block.to_raw().bound_to(self.location.handle().store).id);
        self.parts.push((field, Part::Successors(blocks.collect())));
    }

    pub(super) fn regions(&mut self, field: usize, regions: Vec<Region<'c>>) {
        regions.iter().for_each(|region| _ = region.handle().bound_to(self.location.handle().store));
        self.parts.push((field, Part::Regions(regions)));
    }

    pub(super) fn attribute(&mut self, slot: usize, value: Attribute<'c>) {
        self.parts.push((slot, Part::Attribute(value)));
    }

    /// Result types that are neither given nor inferable are left out, for the verifier to report.
    pub(super) fn build(self, infers: bool) -> Operation<'c> {
        self.location.handle().store.edit(|scope, ir| {
            let mut state = OperationState::new(self.definition, scope.get(self.location));
            for (field, part) in &self.parts {
                match part {
                    Part::Operands(values) => state.set_operand_field(*field, values),
                    Part::Results(ids) => {
                        let types: SmallVec<[_; 2]> =
                            ids.iter().map(|&id| ir::Type::from_id(scope.context, id)).collect();
                        state.set_result_field(*field, &types);
                    }
                    Part::Successors(blocks) => state.set_successor_field(*field, blocks),
                    Part::Regions(regions) => state.set_region_field(*field, &self.ids::<_, Vec<_>>(regions)),
                    Part::Attribute(value) => state.set_property(*field, Some(scope.get(*value))),
                }
            }
            let lacks_results = infers && state.result_types().is_empty() && state.infer_result_types(ir).is_err();
            if lacks_results && self.definition.traits.contains(Traits::ConstantLike) {
                state.set_result_field(0, state.property(0).and_then(ir::Attribute::ty).as_slice());
            }
            scope.lift(ir.create_operation(&state))
        })
    }
}

/// The operation, if it is of that kind.
pub(super) fn expect<'c>(operation: Operation<'c>, expected: &'static str) -> Result<Operation<'c>, Error> {
    match operation.name().text() {
        name if name == expected => Ok(operation),
        actual => Err(Error::OperationExpected { expected, actual: actual.to_owned() }),
    }
}

/// Accessors for one sort of field: all its items, and its one item.
macro_rules! accessors {
    ($($all:ident, $one:ident -> $item:ident, $missing:expr, |$operation:ident, $ir:ident, $field:ident| $range:expr;)*) => {$(
        pub(super) fn $all<'c, 'a>(operation: &'a Operation<'c>, field: usize) -> vec::IntoIter<$item<'c, 'a>> {
            fn range($operation: ir::Operation, $ir: &Arena, $field: usize) -> Range<usize> {
                $range
            }
            let range = operation.handle().read(|_, operation, ir| range(operation, ir, field));
            range.filter_map(|index| OperationLike::$one(operation, index).ok()).collect::<Vec<_>>().into_iter()
        }

        pub(super) fn $one<'c, 'a>(operation: &'a Operation<'c>, field: usize, name: &'static str) -> Result<$item<'c, 'a>, Error> {
            $all(operation, field).next().ok_or_else(|| $missing(operation, field, name))
        }
    )*};
}

accessors! {
    operands, operand -> Value, |_, _, name| Error::OperandNotFound(name), |it, ir, field| it.operand_field_range(ir, field);
    results, result -> OperationResult, |_, _, name| Error::ResultNotFound(name), |it, ir, field| {
        field_range(it.definition(ir).results, it.result_segments(ir), it.results(ir).len(), field)
    };
    regions, region -> RegionRef, |it, index, _| out_of_bounds("region", it, index), |it, ir, field| {
        field_range(it.definition(ir).regions, &[], it.regions(ir).len(), field)
    };
    successors, successor -> BlockRef, |it, index, _| out_of_bounds("successor", it, index), |it, ir, field| {
        field_range(it.definition(ir).successors, &[], it.successors(ir).len(), field)
    };
}

fn out_of_bounds(name: &'static str, operation: &Operation, index: usize) -> Error {
    Error::PositionOutOfBounds { name, value: operation.to_string(), index }
}

pub(super) fn attribute<'c, A>(operation: &Operation<'c>, name: &str) -> Result<A, Error>
where
    A: TryFrom<Attribute<'c>, Error: Into<Error>>,
{
    A::try_from(operation.attribute(name)?).map_err(Into::into)
}
