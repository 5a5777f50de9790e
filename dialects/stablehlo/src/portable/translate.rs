//! From an operation of VHLO to one of StableHLO or `func`.
//!
//! Names carry over, of operations and of attributes. The declaration of the new operation says which kind each of its
//! attributes has, and which are structures to be gathered from their parts. What an older version lacks is empty.

use marlstone_ir::{
    ArrayAttribute, Attribute, DenseArrayAttribute, DenseElementsAttribute, DialectAttribute, DictionaryAttribute,
    IntegerAttribute, OperationDefinition, OperationState, Result, StringAttribute, SymbolRefAttribute, Type,
    TypeAttribute, bail, bail_unsupported,
    definition::{AttributeField, AttributeKind, AttributeRule, ParametricDefinition, Spelling},
};
use marlstone_parser::bytecode::{PortableOperation, Translation};

use super::operations::Versioned;
use crate::attributes::*;

/// A list has an item for each dimension. This keeps a splat of any length from being spelled out.
const MAX_LIST_LENGTH: usize = 1024;

impl Translation for Versioned {
    fn attribute_names(&self) -> &'static [&'static str] {
        self.attributes
    }

    fn translate<'c>(&self, operation: &PortableOperation<'_, 'c>) -> Result<OperationState<'c>> {
        let given = Given { names: self.attributes, values: operation.attributes };
        let definition = self.definition(operation)?;
        let mut state = OperationState::new(definition, operation.location);
        for (slot, field) in definition.attributes.iter().enumerate() {
            state.set_property(slot, given.value_of(field)?);
        }
        state.set_discardable_attributes(operation.discardable);
        Ok(state)
    }
}

impl Versioned {
    fn definition(&self, operation: &PortableOperation) -> Result<&'static OperationDefinition> {
        let name = self.name.rsplit_once("_v").map_or(self.name, |(name, _)| name);
        let is_in_function = operation.parent.is_some_and(|parent| parent.name == "func.func");
        let is_func = matches!(name, "func" | "call") || name == "return" && is_in_function;
        let name = [if is_func { "func." } else { "stablehlo." }, name].concat();
        let Some(definition) = operation.location.context().operation_definition(&name) else {
            bail_unsupported!("`vhlo.{}` is read as `{name}`, which is not registered", self.name)
        };
        Ok(definition)
    }
}

/// The attributes of an operation of VHLO.
struct Given<'a, 'c> {
    names: &'static [&'static str],
    values: &'a [Attribute<'c>],
}

impl<'c> Given<'_, 'c> {
    fn get(&self, name: &str) -> Option<Attribute<'c>> {
        Some(self.values[self.names.iter().position(|&given| given == name)?])
    }

    fn value_of(&self, field: &AttributeField) -> Result<Option<Attribute<'c>>> {
        let Some(value) = self.get(field.name) else {
            return match field.rule.spelling {
                Spelling::Stripped(structure) if field.name == "channel_handle" => self.channel(structure(), field),
                Spelling::Stripped(structure) => self.gather(structure()),
                _ => Ok(None),
            };
        };
        let value = adapt(value, &field.rule);
        Ok((!field.is_optional || !self.stands_for_absence(field, value)).then_some(value))
    }

    fn channel(
        &self,
        structure: &'static ParametricDefinition,
        field: &AttributeField,
    ) -> Result<Option<Attribute<'c>>> {
        let Some(id) = self.get("channel_id") else { return Ok(None) };
        let zero = *IntegerAttribute::new(Type::i64(id.context()), 0);
        if field.is_optional && id == zero {
            return Ok(None);
        }
        build(structure, &[Some(id), Some(self.get("channel_type").unwrap_or(zero))])
    }

    /// A structure from the attributes that have the names of its parameters.
    fn gather(&self, structure: &'static ParametricDefinition) -> Result<Option<Attribute<'c>>> {
        // The parts of a dot product's algorithm are all the type `none` if it has none.
        let is_none = |part: Attribute| part.cast::<TypeAttribute>().is_some_and(|holder| holder.value().is_none());
        let mut parts = structure.parameters.iter().filter_map(|parameter| self.get(parameter.name));
        let Some(part) = parts.find(|&part| !is_none(part)) else { return Ok(None) };
        let empty = *DenseArrayAttribute::i64s(part.context(), &[]);
        let parameters = structure.parameters.iter();
        let parameters = parameters.map(|it| Some(self.get(it.name).map_or(empty, |part| adapt(part, &it.rule))));
        build(structure, &parameters.collect::<Vec<_>>())
    }

    /// Whether VHLO has this value where StableHLO has none.
    fn stands_for_absence(&self, field: &AttributeField, value: Attribute<'c>) -> bool {
        if let Some(default) = field.default {
            return value == default(value.context());
        }
        match field.name {
            "window_strides" | "lhs_dilation" | "rhs_dilation" | "base_dilations" | "window_dilations" => {
                is_filled_with(value, 1)
            }
            "padding" | "window_reversal" => is_filled_with(value, 0),
            "precision_config" => value.cast::<ArrayAttribute>().is_some_and(|precisions| {
                precisions.iter().all(|precision| Precision::decode(precision) == Some(Precision::Default))
            }),
            "compare_type" => ComparisonType::decode(value) == Some(ComparisonType::ByElementType),
            "result_accuracy" => value.cast::<ResultAccuracyAttribute>().is_some_and(|accuracy| {
                let has_tolerance = accuracy.atol() != 0.0 || accuracy.rtol() != 0.0 || accuracy.ulps() != 0;
                accuracy.mode() == ResultAccuracyMode::Default && !has_tolerance
            }),
            // A custom call has both or neither.
            "operand_layouts" | "result_layouts" => {
                ["operand_layouts", "result_layouts"].iter().all(|name| self.get(name).is_none_or(is_empty))
            }
            "use_global_device_ids" => !value.is_unit(),
            _ => is_empty(value),
        }
    }
}

fn build<'c>(
    structure: &'static ParametricDefinition,
    parameters: &[Option<Attribute<'c>>],
) -> Result<Option<Attribute<'c>>> {
    let Some(Some(first)) = parameters.first() else { bail!("`{}` has no parameters", structure.name) };
    let attribute = DialectAttribute::new(first.context(), structure, parameters);
    attribute.verify()?;
    Ok(Some(*attribute))
}

/// The same value as an attribute of the right kind. If there is none, it stays as it is for the verifier to refuse.
fn adapt<'c>(value: Attribute<'c>, rule: &AttributeRule) -> Attribute<'c> {
    if (rule.accepts)(value) {
        return value;
    }
    let context = value.context();
    let adapted = if let Some(dense) = value.cast::<DenseElementsAttribute>() {
        let is_list = dense.len() <= MAX_LIST_LENGTH && dense.element_type().bit_width().is_some_and(|it| it <= 64);
        is_list.then(|| *DenseArrayAttribute::new(dense.element_type(), dense.bits()))
    } else if let Some(array) = value.cast::<ArrayAttribute>() {
        let symbols: Option<Vec<_>> = array.iter().map(as_symbol).collect();
        symbols.map(|symbols| *ArrayAttribute::new(context, symbols))
    } else if let Some(integer) = value.cast::<IntegerAttribute>() {
        match value.is_bool() {
            true => integer.value().is_one().then(|| Attribute::unit(context)),
            false => {
                i32::try_from(integer.to_i64()).ok().map(|it| *IntegerAttribute::new(Type::i32(context), it.into()))
            }
        }
    } else {
        as_symbol(value)
    };
    adapted.filter(|&adapted| (rule.accepts)(adapted)).unwrap_or(value)
}

/// VHLO refers to a symbol by a string.
pub(super) fn as_symbol(name: Attribute) -> Option<Attribute> {
    Some(*SymbolRefAttribute::flat(name.cast()?))
}

fn is_filled_with(value: Attribute, number: u64) -> bool {
    if let Some(array) = value.cast::<DenseArrayAttribute>() {
        return array.bits().all(|bits| bits.to_u64() == Some(number));
    }
    value.cast::<DenseElementsAttribute>().is_some_and(|dense| {
        dense.is_empty() || dense.is_splat() && dense.bits().take(1).all(|bits| bits.to_u64() == Some(number))
    })
}

fn is_empty(value: Attribute) -> bool {
    value.cast().is_some_and(ArrayAttribute::is_empty)
        || value.cast().is_some_and(DictionaryAttribute::is_empty)
        || value.cast().is_some_and(StringAttribute::is_empty)
        || value.cast().is_some_and(DenseArrayAttribute::is_empty)
        || value.cast().is_some_and(DenseElementsAttribute::is_empty)
}
