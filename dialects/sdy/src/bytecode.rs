//! The binary form of the dialect's attributes, which portable artifacts of StableHLO hold as they are.

use marlstone_ir::{Attribute, Result, ensure_supported};
use marlstone_parser::bytecode::{
    Encoding,
    Field::{self, AttributeList, Bool, OptionalAttribute, OptionalUnsigned, Signed, SignedList, String},
    Reader, Record,
};

use crate::attributes::*;

pub(crate) const ENCODING: Encoding = Encoding { attributes: RECORDS, read_attribute, ..Encoding::READ_ONLY };

#[rustfmt::skip]
const RECORDS: &[Record] = &[
    Record::new(0, ManualAxes::definition(), &[AttributeList]),
    Record::new(1, MeshAxis::definition(), &[String, Signed]),
    Record::new(2, Mesh::definition(), &[AttributeList, SignedList]),
    Record::new(3, SubAxisInfo::definition(), &[Signed, Signed]),
    Record::new(4, AxisRef::definition(), &[String, OptionalAttribute]),
    Record::new(5, DimensionSharding::definition(), &[AttributeList, Bool, OptionalUnsigned]),
    Record::new(7, TensorShardingPerValue::definition(), &[AttributeList]),
    Record::new(8, DimMapping::definition(), &[SignedList]),
    Record::new(9, TensorMapping::definition(), &[AttributeList]),
    Record::new(10, OpShardingRule::definition(), &[
        SignedList, AttributeList, AttributeList, SignedList, SignedList, SignedList, SignedList, Bool,
    ]),
    Record::new(15, TensorSharding::definition(), &[Field::Attribute, AttributeList, AttributeList, AttributeList]),
];

/// A sharding that has no unreduced axes keeps the code from before there were any.
fn read_attribute<'c>(code: u64, reader: &mut Reader<'_, 'c>) -> Result<Attribute<'c>> {
    ensure_supported!(code == 6, "no attribute of sdy that Marlstone knows has the code {code}");
    let mesh = reader.attribute()?;
    let dimensions = reader.list(Reader::attribute_as)?;
    let replicated_axes = reader.list(Reader::attribute_as)?;
    Ok(*TensorShardingAttribute::new(reader.context(), mesh, dimensions, replicated_axes, Vec::new()))
}
