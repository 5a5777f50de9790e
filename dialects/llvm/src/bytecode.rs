//! The binary form of debug information, and of the flags that MLIR does not hold as attributes.

use marlstone_parser::bytecode::{
    Encoding,
    Field::{
        self, Bool, OptionalAttribute as Optional, OptionalAttributeList as List, OptionalUnsigned,
        OptionalUnsignedList, String, Unsigned,
    },
    NativeProperty, Record,
};

use crate::attributes::*;

const REQUIRED: Field = Field::Attribute;

pub(crate) const ENCODING: Encoding = Encoding {
    attributes: RECORDS,
    native_properties: &[
        NativeProperty::enumeration::<Overflow, _>("overflowFlags"),
        NativeProperty::enumeration::<NoWrapFlags, _>("noWrapFlags"),
    ],
    ..Encoding::NONE
};

#[rustfmt::skip]
const RECORDS: &[Record] = &[
    Record::new(0, DIBasicType::definition(), &[Unsigned, String, Unsigned, Unsigned]),
    Record::new(1, DICompileUnit::definition(), &[REQUIRED, Unsigned, REQUIRED, Optional, Bool, Unsigned, Unsigned]),
    Record::new(2, DICompositeType::definition(), &[
        Optional, Bool, Unsigned, Optional, Optional, Unsigned, Optional, Optional, Unsigned, Unsigned, Unsigned,
        Optional, Optional, Optional, Optional, List,
    ]),
    Record::new(3, DIDerivedType::definition(), &[
        Unsigned, Optional, Optional, Unsigned, Unsigned, Unsigned, OptionalUnsigned, Optional,
    ]),
    Record::new(4, DIExpressionElem::definition(), &[Unsigned, OptionalUnsignedList]),
    Record::new(5, DIExpression::definition(), &[List]),
    Record::new(6, DIFile::definition(), &[String, String]),
    Record::new(7, DIGlobalVariable::definition(), &[
        Optional, Optional, Optional, REQUIRED, Unsigned, REQUIRED, Bool, Bool, Unsigned,
    ]),
    Record::new(8, DIGlobalVariableExpression::definition(), &[REQUIRED, Optional]),
    Record::new(9, DIImportedEntity::definition(), &[Unsigned, REQUIRED, REQUIRED, Optional, Unsigned, Optional, List]),
    Record::new(10, DILabel::definition(), &[REQUIRED, Optional, Optional, Unsigned]),
    Record::new(11, DILexicalBlock::definition(), &[REQUIRED, Optional, Unsigned, Unsigned]),
    Record::new(12, DILexicalBlockFile::definition(), &[REQUIRED, Optional, Unsigned]),
    Record::new(13, DILocalVariable::definition(), &[
        REQUIRED, Optional, Optional, Unsigned, Unsigned, Unsigned, Optional, Unsigned,
    ]),
    Record::new(14, DINamespace::definition(), &[Optional, Optional, Bool]),
    Record::new(15, DISubprogram::definition(), &[
        Optional, Bool, Optional, Optional, Optional, Optional, Optional, Optional, Unsigned, Unsigned, Unsigned,
        Optional, List, List,
    ]),
    Record::new(16, DISubrange::definition(), &[Optional; 4]),
    Record::new(17, DISubroutineType::definition(), &[Unsigned, List]),
    Record::new(18, LoopAnnotation::definition(), &[
        Optional, Optional, Optional, Optional, Optional, Optional, Optional, Optional, Optional, Optional, Optional,
        Optional, Optional, Optional, List,
    ]),
];
