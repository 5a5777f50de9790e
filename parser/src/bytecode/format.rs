//! The numbers that the format fixes.

use marlstone_ir::FloatFormat;

pub(super) const MAGIC: &[u8] = b"ML\xEFR";

/// The version that MLIR 22 writes. Every one from 0 to this is read and written.
pub const NEWEST_VERSION: u64 = 6;

/// Whether a file starts as bytecode does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The first version that has each feature.
pub(super) mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const REGION_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const OPERATION_NAME_COUNT: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const NATIVE_SEGMENT_SIZES: u64 = 6;
}

pub(super) mod section {
    pub const STRINGS: u8 = 0;
    pub const DIALECTS: u8 = 1;
    pub const ENTRIES: u8 = 2;
    pub const ENTRY_SIZES: u8 = 3;
    pub const OPERATIONS: u8 = 4;
    pub const RESOURCES: u8 = 5;
    pub const RESOURCE_SIZES: u8 = 6;
    pub const DIALECT_VERSION: u8 = 7;
    pub const PROPERTIES: u8 = 8;
    pub const COUNT: usize = 9;
    /// Set in a section's first byte if an alignment follows its length.
    pub const IS_ALIGNED: u8 = 0x80;
}

pub(super) const PADDING: u8 = 0xCB;

/// The bits that say which parts an operation has.
pub(super) mod has {
    pub const ATTRIBUTES: u8 = 0x01;
    pub const RESULTS: u8 = 0x02;
    pub const OPERANDS: u8 = 0x04;
    pub const SUCCESSORS: u8 = 0x08;
    pub const REGIONS: u8 = 0x10;
    pub const USE_ORDERS: u8 = 0x20;
    pub const PROPERTIES: u8 = 0x40;
}

pub(super) mod resource_kind {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

pub(super) mod attribute_code {
    pub const ARRAY: u64 = 0;
    pub const DICTIONARY: u64 = 1;
    pub const STRING: u64 = 2;
    pub const TYPED_STRING: u64 = 3;
    pub const FLAT_SYMBOL_REF: u64 = 4;
    pub const SYMBOL_REF: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const UNIT: u64 = 7;
    pub const INTEGER: u64 = 8;
    pub const FLOAT: u64 = 9;
    pub const CALL_SITE: u64 = 10;
    pub const FILE_POSITION: u64 = 11;
    pub const FUSED: u64 = 12;
    pub const FUSED_WITH_METADATA: u64 = 13;
    pub const NAME: u64 = 14;
    pub const UNKNOWN_LOCATION: u64 = 15;
    pub const DENSE_RESOURCE: u64 = 16;
    pub const DENSE_ARRAY: u64 = 17;
    pub const DENSE_ELEMENTS: u64 = 18;
    pub const DENSE_STRINGS: u64 = 19;
    pub const SPARSE_ELEMENTS: u64 = 20;
    pub const DISTINCT: u64 = 21;
    pub const FILE_RANGE: u64 = 22;
}

pub(super) mod type_code {
    pub const INTEGER: u64 = 0;
    pub const INDEX: u64 = 1;
    pub const FUNCTION: u64 = 2;
    pub const COMPLEX: u64 = 9;
    pub const MEMREF: u64 = 10;
    pub const MEMREF_WITH_SPACE: u64 = 11;
    pub const NONE: u64 = 12;
    pub const TENSOR: u64 = 13;
    pub const TENSOR_WITH_ENCODING: u64 = 14;
    pub const TUPLE: u64 = 15;
    pub const UNRANKED_MEMREF: u64 = 16;
    pub const UNRANKED_MEMREF_WITH_SPACE: u64 = 17;
    pub const UNRANKED_TENSOR: u64 = 18;
    pub const VECTOR: u64 = 19;
    pub const SCALABLE_VECTOR: u64 = 20;
}

/// The float types that have a code. The others are stored as text.
pub(super) const FLOAT_CODES: [(u64, FloatFormat); 6] = [
    (3, FloatFormat::BF16),
    (4, FloatFormat::F16),
    (5, FloatFormat::F32),
    (6, FloatFormat::F64),
    (7, FloatFormat::F80),
    (8, FloatFormat::F128),
];

/// The codes that releases after MLIR 22 give the other float types, as jaxlib's does. They are read, but not written.
pub(super) const LATER_FLOAT_CODES: [(u64, FloatFormat); 12] = [
    (21, FloatFormat::TF32),
    (22, FloatFormat::F8E5M2),
    (23, FloatFormat::F8E4M3),
    (24, FloatFormat::F8E4M3FN),
    (25, FloatFormat::F8E5M2FNUZ),
    (26, FloatFormat::F8E4M3FNUZ),
    (27, FloatFormat::F8E4M3B11FNUZ),
    (28, FloatFormat::F8E3M4),
    (29, FloatFormat::F4E2M1FN),
    (30, FloatFormat::F6E2M3FN),
    (31, FloatFormat::F6E3M2FN),
    (32, FloatFormat::F8E8M0FNU),
];

/// MLIR numbers the distinct attributes in each stored text from 0, and so forgets which of two texts share one. Our
/// texts give each the number of its entry in the attribute table plus this. To MLIR that is a number like any other.
pub(super) const FIRST_SHARED_DISTINCT: u64 = 1 << 32;
