//! Writing bytecode.
//!
//! The operations are written first. Whatever they name gets the next index of its table, and the entries of the tables
//! are encoded afterwards, in order. An entry may add more, so nothing recurses over types and attributes.

mod attributes;
mod buffer;
mod entries;
mod operations;
mod properties;
mod resources;
mod types;

use buffer::Buffer;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use marlstone_ir::{
    ApInt, Arena, Attribute, AttributeId, Context, Location, LocationId, Operation, Result, StringAttribute, Type,
    TypeId, ensure,
};

use super::{
    NEWEST_VERSION,
    format::{MAGIC, section, since},
};

const PRODUCER: &str = concat!("Marlstone_v", env!("CARGO_PKG_VERSION"), "\0");

/// An operation and all that it holds as a file of bytecode. The operation must be valid, and have no operands or results.
pub fn write(root: impl Into<Operation>, ir: &Arena) -> Result<Vec<u8>> {
    write_version(root, ir, NEWEST_VERSION)
}

/// As [`write()`], for tools that read only an older version of the format.
pub fn write_version(root: impl Into<Operation>, ir: &Arena, version: u64) -> Result<Vec<u8>> {
    ensure!(version <= NEWEST_VERSION, "there is no bytecode version {version}; the newest is {NEWEST_VERSION}");
    let root = root.into();
    let mut writer = Writer {
        context: ir.context(),
        version,
        buffer: Buffer::default(),
        strings: Table::default(),
        dialects: Table::default(),
        operation_names: Table::default(),
        attributes: Table::default(),
        types: Table::default(),
        properties: Table::default(),
        resources: Table::default(),
    };
    let operations = operations::write(&mut writer, root, ir)?;
    let entries = writer.write_entries();
    let resources = writer.write_resources(root.external_resources(ir))?;

    let mut file = Buffer::default();
    file.append(MAGIC);
    file.unsigned(version);
    file.append(PRODUCER.as_bytes());
    file.section(section::DIALECTS, &writer.dialect_section());
    file.section(section::ENTRY_SIZES, &entries.sizes);
    file.section(section::ENTRIES, &entries.contents);
    file.section(section::OPERATIONS, &operations);
    file.section(section::RESOURCE_SIZES, &resources.sizes);
    file.aligned_section(section::RESOURCES, &resources.contents, resources.alignment);
    file.section(section::STRINGS, &writer.string_section());
    if version >= since::PROPERTIES {
        file.section(section::PROPERTIES, &writer.property_section());
    }
    Ok(file.bytes)
}

type Table<T> = IndexSet<T, RandomState>;

/// An item's index in its table, to which it is added if it is new.
fn index_in<T: std::hash::Hash + Eq>(table: &mut Table<T>, item: T) -> u64 {
    table.insert_full(item).0 as u64
}

/// What a dialect's [`Encoding`](super::Encoding) writes the parts of a property to. Each method is the inverse of the
/// [`Reader`](super::Reader)'s of its name.
pub struct Writer<'c> {
    context: &'c Context,
    version: u64,
    buffer: Buffer,
    strings: Table<&'c [u8]>,
    dialects: Table<&'c str>,
    operation_names: Table<&'c str>,
    attributes: Table<AttributeKey>,
    types: Table<TypeId>,
    properties: Table<Vec<u8>>,
    resources: Table<StringAttribute<'c>>,
}

/// Most entries are positions in a file, and making attributes of them would take longer than all else.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AttributeKey {
    Attribute(AttributeId),
    Location(LocationId),
}

impl<'c> Writer<'c> {
    /// A number without a sign.
    pub fn unsigned(&mut self, number: u64) {
        self.buffer.unsigned(number);
    }

    /// A number with a sign.
    pub fn signed(&mut self, number: i64) {
        self.unsigned((number << 1 ^ number >> 63) as u64);
    }

    /// A number and a flag that share their bytes.
    pub fn flagged(&mut self, number: u64, flag: bool) {
        self.buffer.flagged(number, flag);
    }

    /// One byte.
    pub fn bool(&mut self, value: bool) {
        self.buffer.byte(value.into());
    }

    /// A string of the file's table.
    pub fn string(&mut self, string: &'c [u8]) {
        self.buffer.unsigned(index_in(&mut self.strings, string));
    }

    /// An attribute of the file's table.
    pub fn attribute(&mut self, attribute: Attribute<'c>) {
        let index = self.attribute_index(attribute);
        self.unsigned(index);
    }

    /// An attribute, with a bit that says whether it is there.
    pub fn optional_attribute(&mut self, attribute: Option<Attribute<'c>>) {
        let index = attribute.map_or(0, |attribute| self.attribute_index(attribute));
        self.flagged(index, attribute.is_some());
    }

    /// A type of the file's table.
    pub fn ty(&mut self, ty: Type<'c>) {
        self.buffer.unsigned(index_in(&mut self.types, ty.id()));
    }

    /// A count, and that many items.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        write: fn(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.buffer.count(items.len());
        items.for_each(|item| write(self, item));
    }

    pub(super) fn signed_list(&mut self, numbers: &[i64]) {
        self.list(numbers.iter().copied(), Self::signed);
    }

    fn location(&mut self, location: Location<'c>) {
        self.buffer.unsigned(index_in(&mut self.attributes, AttributeKey::Location(location.id())));
    }

    fn attribute_index(&mut self, attribute: Attribute<'c>) -> u64 {
        let key = match Location::from_attribute(attribute) {
            Some(location) => AttributeKey::Location(location.id()),
            None => AttributeKey::Attribute(attribute.id()),
        };
        index_in(&mut self.attributes, key)
    }

    fn bits(&mut self, bits: &ApInt) {
        match bits.width() {
            ..=8 => self.buffer.byte(bits.low_bits() as u8),
            9..=64 => self.signed(bits.low_bits() as i64),
            _ => {
                let mut bytes = Vec::new();
                bits.append_le_bytes(&mut bytes);
                bytes.resize(bits.active_bits().div_ceil(64).max(1) as usize * 8, 0);
                self.list(bytes.as_chunks().0, |writer, &word| writer.signed(i64::from_le_bytes(word)));
            }
        }
    }

    /// What `write` writes, apart from all else.
    fn apart(&mut self, write: impl FnOnce(&mut Self)) -> Buffer {
        let outer = std::mem::take(&mut self.buffer);
        write(self);
        std::mem::replace(&mut self.buffer, outer)
    }

    /// The dialects, and then the operations' names, each in a group of its own.
    fn dialect_section(&mut self) -> Buffer {
        let mut names = Buffer::default();
        if self.version >= since::OPERATION_NAME_COUNT {
            names.count(self.operation_names.len());
        }
        for &full_name in &self.operation_names {
            let (dialect, name) =
                full_name.split_once('.').filter(|(_, name)| !name.is_empty()).unwrap_or((full_name, ""));
            names.unsigned(index_in(&mut self.dialects, dialect));
            names.count(1);
            let name = index_in(&mut self.strings, name.as_bytes());
            if self.version >= since::PROPERTIES {
                names.flagged(name, self.context.operation_definition(full_name).is_some());
            } else {
                names.unsigned(name);
            }
        }
        let mut section = Buffer::default();
        section.count(self.dialects.len());
        for dialect in &self.dialects {
            let name = index_in(&mut self.strings, dialect.as_bytes());
            if self.version >= since::DIALECT_VERSIONS {
                section.flagged(name, false);
            } else {
                section.unsigned(name);
            }
        }
        section.append(&names.bytes);
        section
    }

    fn string_section(&self) -> Buffer {
        let mut section = Buffer::default();
        section.count(self.strings.len());
        for string in self.strings.iter().rev() {
            section.count(string.len() + 1);
        }
        for string in &self.strings {
            section.append(string);
            section.byte(0);
        }
        section
    }

    fn property_section(&self) -> Buffer {
        let mut section = Buffer::default();
        section.count(self.properties.len());
        for properties in &self.properties {
            section.sized(properties);
        }
        section
    }
}
