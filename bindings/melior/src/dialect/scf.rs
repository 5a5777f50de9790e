//! Structured control flow.

use crate::{
    Context,
    ir::{Location, Operation, Region, Type, Value, attribute::DenseI64ArrayAttribute, operation::OperationBuilder},
};

/// `scf.condition`
pub fn condition<'c>(condition: Value<'c, '_>, values: &[Value<'c, '_>], location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("scf.condition", location).add_operands(&[condition]).add_operands(values).finish()
}

/// `scf.execute_region`
pub fn execute_region<'c>(result_types: &[Type<'c>], region: Region<'c>, location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("scf.execute_region", location).add_results(result_types).add_regions([region]).finish()
}

/// `scf.for`, with no carried values.
pub fn r#for<'c>(
    start: Value<'c, '_>,
    end: Value<'c, '_>,
    step: Value<'c, '_>,
    region: Region<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("scf.for", location).add_operands(&[start, end, step]).add_regions([region]).finish()
}

/// `scf.if`
pub fn r#if<'c>(
    condition: Value<'c, '_>,
    result_types: &[Type<'c>],
    then_region: Region<'c>,
    else_region: Region<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("scf.if", location)
        .add_operands(&[condition])
        .add_results(result_types)
        .add_regions([then_region, else_region])
        .finish()
}

/// `scf.index_switch`. The default's region comes first.
pub fn index_switch<'c>(
    _context: &'c Context,
    condition: Value<'c, '_>,
    result_types: &[Type<'c>],
    cases: DenseI64ArrayAttribute<'c>,
    regions: Vec<Region<'c>>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("scf.index_switch", location)
        .add_operands(&[condition])
        .add_results(result_types)
        .with("cases", cases)
        .add_regions_vec(regions)
        .finish()
}

/// `scf.while`
pub fn r#while<'c>(
    initial_values: &[Value<'c, '_>],
    result_types: &[Type<'c>],
    before_region: Region<'c>,
    after_region: Region<'c>,
    location: Location<'c>,
) -> Operation<'c> {
    OperationBuilder::new("scf.while", location)
        .add_operands(initial_values)
        .add_results(result_types)
        .add_regions([before_region, after_region])
        .finish()
}

/// `scf.yield`
pub fn r#yield<'c>(values: &[Value<'c, '_>], location: Location<'c>) -> Operation<'c> {
    OperationBuilder::new("scf.yield", location).add_operands(values).finish()
}
