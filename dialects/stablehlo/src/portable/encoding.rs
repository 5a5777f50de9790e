//! VHLO's types and attributes, read as the builtin and StableHLO ones that they stand for.

use marlstone_ir::{
    ArrayAttribute, Attribute, BoolAttribute, ComplexType, FloatFormat, FunctionType, IntegerAttribute, IntegerType,
    MemRefType, RankedTensorType, Result, StringAttribute, TupleType, Type, TypeAttribute, UnrankedTensorType,
    bail_unsupported,
};
use marlstone_parser::bytecode::{
    Encoding,
    Field::{self, AttributeAfterCount, F64, OptionalAttribute, Signed, SignedList, TypeList, Unsigned},
    Reader, Record,
};
use marlstone_quant::bytecode::{read_per_axis, read_per_tensor};

use super::translate::as_symbol;
use crate::{attributes::*, types::*};

pub(super) const ENCODING: Encoding = Encoding {
    attributes: &[
        Record::new(3, ComparisonDirection::definition(), &[Unsigned]),
        Record::new(4, ComparisonType::definition(), &[Unsigned]),
        Record::new(7, FftType::definition(), &[Unsigned]),
        Record::new(10, OutputOperandAlias::definition(), &[SignedList, Signed, SignedList]),
        Record::new(11, Precision::definition(), &[Unsigned]),
        Record::new(12, RngAlgorithm::definition(), &[Unsigned]),
        Record::new(13, RngDistribution::definition(), &[Unsigned]),
        Record::new(16, Transposition::definition(), &[Unsigned]),
        Record::new(18, Bounds::definition(), &[SignedList]),
        Record::new(19, ResultAccuracyMode::definition(), &[Unsigned]),
        Record::new(20, ResultAccuracy::definition(), &[F64, F64, Signed, Field::Attribute]),
        Record::new(21, SubAxisInfo::definition(), &[Signed, Signed]),
        Record::new(22, AxisRef::definition(), &[Field::Attribute, AttributeAfterCount]),
        Record::new(24, MeshAxis::definition(), &[Field::Attribute, Signed]),
        Record::new(25, Mesh::definition(), &[Field::Attribute, OptionalAttribute]),
    ],
    types: &[Record::new(22, Token::definition(), &[]), Record::new(42, Future::definition(), &[TypeList])],
    read_attribute,
    read_type,
    ..Encoding::READ_ONLY
};

fn read_attribute<'c>(code: u64, reader: &mut Reader<'_, 'c>) -> Result<Attribute<'c>> {
    let context = reader.context();
    Ok(match code {
        1 => *ArrayAttribute::new(context, reader.list(Reader::attribute)?),
        2 => *BoolAttribute::new(context, reader.unsigned()? != 0),
        // The version of a custom call's interface.
        5 => *IntegerAttribute::new(Type::i32(context), reader.unsigned()? as i64),
        6 => reader.dictionary()?,
        8 => reader.ty().and_then(|ty| reader.float(ty))?,
        9 => reader.ty().and_then(|ty| reader.integer(ty))?,
        14 => *StringAttribute::new(context, reader.string()?),
        15 => reader.ty().and_then(|ty| reader.dense_elements(ty))?,
        17 => *TypeAttribute::new(reader.ty()?),
        23 => {
            let mesh = reader.attribute()?;
            *ReplicaGroupMeshAxesAttribute::new(context, as_symbol(mesh).unwrap_or(mesh), reader.attribute_as()?)
        }
        _ => bail_unsupported!("no attribute of VHLO has the code {code}"),
    })
}

fn read_type<'c>(code: u64, reader: &mut Reader<'_, 'c>) -> Result<Type<'c>> {
    let context = reader.context();
    Ok(match code {
        0 => Type::i1(context),
        1 => *ComplexType::new(reader.ty()?),
        8 => *FunctionType::new(context, reader.list(Reader::ty)?, reader.list(Reader::ty)?),
        9 => Type::index(context),
        10..=14 => Type::integer(context, 4 << (code - 10)),
        15..=19 => *IntegerType::unsigned(context, 4 << (code - 15)),
        20 | 21 => {
            let encoding = if code == 21 { Some(reader.attribute()?) } else { None };
            RankedTensorType::new(&reader.list(Reader::signed)?, reader.ty()?, encoding).into()
        }
        23 => *TupleType::new(context, reader.list(Reader::ty)?),
        24 => read_per_tensor(reader)?,
        25 => UnrankedTensorType::new(reader.ty()?).into(),
        26 => marlstone_parser::parse_type(context, "!shape.witness")?,
        30 => read_per_axis(reader)?,
        31 => Type::integer(context, 2),
        32 => *IntegerType::unsigned(context, 2),
        33 => Type::none(context),
        41 => MemRefType::new(&reader.list(Reader::signed)?, reader.ty()?, None, None).into(),
        _ => Type::float(context, float_format(code)?),
    })
}

fn float_format(code: u64) -> Result<FloatFormat> {
    Ok(match code {
        2 => FloatFormat::BF16,
        3 => FloatFormat::F16,
        4 => FloatFormat::F32,
        5 => FloatFormat::F64,
        6 => FloatFormat::F8E4M3FN,
        7 => FloatFormat::F8E5M2,
        27 => FloatFormat::F8E4M3FNUZ,
        28 => FloatFormat::F8E5M2FNUZ,
        29 => FloatFormat::F8E4M3B11FNUZ,
        34 => FloatFormat::TF32,
        35 => FloatFormat::F8E4M3,
        36 => FloatFormat::F8E3M4,
        37 => FloatFormat::F4E2M1FN,
        38 => FloatFormat::F6E2M3FN,
        39 => FloatFormat::F6E3M2FN,
        40 => FloatFormat::F8E8M0FNU,
        _ => bail_unsupported!("no type of VHLO has the code {code}"),
    })
}
