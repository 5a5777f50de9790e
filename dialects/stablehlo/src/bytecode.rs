//! The binary form of the dialect's types and attributes. That of portable artifacts is in [`crate::portable`].

use marlstone_parser::bytecode::{
    Encoding,
    Field::{
        Attribute, AttributeAfterBool, AttributeList, Bool, F64, Signed, SignedList, String, Type, TypeList, Unsigned,
    },
    Record,
};

use crate::{attributes::*, types::*};

pub(crate) const ENCODING: Encoding = Encoding {
    attributes: ATTRIBUTES,
    types: &[Record::new(0, Token::definition(), &[]), Record::new(1, Future::definition(), &[TypeList])],
    ..Encoding::READ_ONLY
};

#[rustfmt::skip]
const ATTRIBUTES: &[Record] = &[
    Record::new(1, ChannelHandle::definition(), &[Signed, Signed]),
    Record::new(2, ComparisonDirection::definition(), &[Unsigned]),
    Record::new(3, ComparisonType::definition(), &[Unsigned]),
    Record::new(4, ConvDimensionNumbers::definition(), &[
        Signed, Signed, SignedList, Signed, Signed, SignedList, Signed, Signed, SignedList,
    ]),
    Record::new(5, DotDimensionNumbers::definition(), &[SignedList; 4]),
    Record::new(6, FftType::definition(), &[Unsigned]),
    Record::new(7, GatherDimensionNumbers::definition(), &[
        SignedList, SignedList, SignedList, SignedList, SignedList, Signed,
    ]),
    Record::new(8, Precision::definition(), &[Unsigned]),
    Record::new(9, RngAlgorithm::definition(), &[Unsigned]),
    Record::new(10, RngDistribution::definition(), &[Unsigned]),
    Record::new(11, ScatterDimensionNumbers::definition(), &[
        SignedList, SignedList, SignedList, SignedList, SignedList, Signed,
    ]),
    Record::new(12, Transposition::definition(), &[Unsigned]),
    Record::new(13, Bounds::definition(), &[SignedList]),
    Record::new(14, OutputOperandAlias::definition(), &[SignedList, Signed, SignedList]),
    Record::new(15, DotAlgorithm::definition(), &[Type, Type, Type, Signed, Signed, Signed, Bool]),
    Record::new(16, ResultAccuracyMode::definition(), &[Unsigned]),
    Record::new(17, ResultAccuracy::definition(), &[F64, F64, Signed, Attribute]),
    Record::new(18, ReplicaGroupMeshAxes::definition(), &[Attribute, AttributeList]),
    Record::new(19, SubAxisInfo::definition(), &[Signed, Signed]),
    Record::new(20, AxisRef::definition(), &[String, AttributeAfterBool]),
    Record::new(21, MeshAxis::definition(), &[String, Signed]),
    Record::new(22, Mesh::definition(), &[Attribute, AttributeAfterBool]),
];
