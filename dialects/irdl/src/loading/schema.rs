//! What a loaded operation, type or attribute must satisfy.

use marlstone_ir::{
    Arena, Attribute, DenseArrayAttribute, Operation, Region, Result, TypeAttribute, Value, bail, definition::Instance,
    ensure,
};

use super::{
    constraints::{Constraint, Matcher, Variable},
    kinds, schema_of, tables,
};
use crate::Variadicity;

#[derive(Default)]
pub(super) struct Schema {
    pub(super) constraints: Vec<Constraint>,
    pub(super) parameters: Vec<Field>,
    pub(super) operands: Vec<Field>,
    pub(super) results: Vec<Field>,
    pub(super) attributes: Vec<Field>,
    pub(super) regions: Vec<RegionField>,
}

pub(super) struct Field {
    pub(super) name: String,
    pub(super) variable: Variable,
    pub(super) variadicity: Variadicity,
}

pub(super) struct RegionField {
    pub(super) name: String,
    pub(super) arguments: Option<Vec<Variable>>,
    pub(super) block_count: Option<usize>,
}

pub(super) fn verify_instance(instance: Instance<'_>) -> Result<()> {
    let name = kinds::marked_name(instance);
    let Some(schema) = schema_of(instance.context(), &name) else { bail!("`{name}` was loaded into another context") };
    let parameters = tables::parameters(instance);
    let expected = schema.parameters.len();
    ensure!(parameters.len() == expected, "`{name}` takes {expected} parameter(s), not {}", parameters.len());
    let mut matcher = Matcher::new(&schema.constraints);
    for (field, parameter) in schema.parameters.iter().zip(parameters) {
        field.bind("parameter", parameter, &mut matcher).map_err(|error| error.about(format_args!("`{name}`")))?;
    }
    Ok(())
}

pub(super) fn verify_operation(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(schema) = schema_of(ir.context(), operation.name(ir)) else { bail!("was loaded into another context") };
    let mut matcher = Matcher::new(&schema.constraints);
    for field in &schema.attributes {
        let Some(value) = operation.attribute(ir, &field.name) else { bail!("needs the attribute `{}`", field.name) };
        field.bind("attribute", value, &mut matcher)?;
    }
    for (noun, fields, values) in
        [("operand", &schema.operands, operation.operands(ir)), ("result", &schema.results, operation.results(ir))]
    {
        let sizes = segment_sizes(noun, fields, values.len(), operation, ir)?;
        let mut values = values.iter();
        for (field, size) in fields.iter().zip(sizes) {
            values.by_ref().take(size).try_for_each(|&value| field.bind(noun, type_of(value, ir), &mut matcher))?;
        }
    }
    let regions = operation.regions(ir);
    ensure!(regions.len() == schema.regions.len(), "takes {} region(s), not {}", schema.regions.len(), regions.len());
    schema.regions.iter().zip(regions).try_for_each(|(field, &region)| field.verify(region, ir, &mut matcher))
}

fn type_of<'c>(value: Value, ir: &Arena<'c>) -> Attribute<'c> {
    TypeAttribute::new(value.ty(ir)).into()
}

/// How many of `total` operands or results each field has. Where several fields may vary, an attribute says.
fn segment_sizes(noun: &str, fields: &[Field], total: usize, operation: Operation, ir: &Arena) -> Result<Vec<usize>> {
    let is_single = |field: &Field| field.variadicity == Variadicity::Single;
    let singles = fields.iter().filter(|field| is_single(field)).count();
    let sizes: Vec<usize> = if fields.len() - singles <= 1 {
        fields.iter().map(|field| if is_single(field) { 1 } else { total.saturating_sub(singles) }).collect()
    } else {
        let name = format!("{noun}SegmentSizes");
        let stored = operation.attribute(ir, &name).and_then(Attribute::cast).and_then(DenseArrayAttribute::as_i32s);
        let sizes = stored.and_then(|sizes| sizes.iter().map(|&size| usize::try_from(size).ok()).collect());
        match sizes.filter(|sizes: &Vec<usize>| sizes.len() == fields.len()) {
            Some(sizes) => sizes,
            None => bail!("needs `{name}`, an i32 array of {} sizes", fields.len()),
        }
    };
    let sum: usize = sizes.iter().sum();
    ensure!(sum == total, "has {total} {noun}(s), where its fields take {sum}");
    for (field, &size) in fields.iter().zip(&sizes) {
        let fits = match field.variadicity {
            Variadicity::Single => size == 1,
            Variadicity::Optional => size <= 1,
            Variadicity::Variadic => true,
        };
        ensure!(fits, "cannot have {size} {noun}s for `{}`", field.name);
    }
    Ok(sizes)
}

impl Field {
    fn bind<'c>(&self, noun: &str, value: Attribute<'c>, matcher: &mut Matcher<'_, 'c>) -> Result<()> {
        let bound = matcher.bind(self.variable, value);
        bound.map_err(|error| error.about(format_args!("needs {noun} `{}` to be", self.name)))
    }
}

impl RegionField {
    fn verify<'c>(&self, region: Region, ir: &Arena<'c>, matcher: &mut Matcher<'_, 'c>) -> Result<()> {
        let name = &self.name;
        if let Some(expected) = self.block_count {
            let count = region.blocks(ir).count();
            ensure!(count == expected, "needs {expected} block(s) in region `{name}`, not {count}");
        }
        let Some(variables) = &self.arguments else { return Ok(()) };
        let arguments = region.entry_block(ir).map_or(&[][..], |entry| entry.arguments(ir));
        let expected = variables.len();
        ensure!(
            arguments.len() == expected,
            "needs {expected} argument(s) in region `{name}`, not {}",
            arguments.len()
        );
        for (index, (&variable, &argument)) in variables.iter().zip(arguments).enumerate() {
            let bound = matcher.bind(variable, type_of(argument, ir));
            bound.map_err(|error| error.about(format_args!("needs argument {index} of region `{name}` to be")))?;
        }
        Ok(())
    }
}
