//! The table of attributes and types.

use marlstone_ir::{
    Attribute, DialectAttribute, DialectType, Location, OpaqueAttribute, OpaqueType, StringAttribute, Type,
    definition::Instance,
    display::{DisplayOptions, Mentioned, Printer},
};

use super::{AttributeKey, Buffer, Writer, index_in};
use crate::{
    Parser,
    bytecode::{Encoding, format::FIRST_SHARED_DISTINCT},
};

pub(super) struct EntrySections {
    pub(super) sizes: Buffer,
    pub(super) contents: Buffer,
}

/// The attributes or the types that are encoded so far.
#[derive(Default)]
struct Encoded {
    entries: Vec<Entry>,
    contents: Buffer,
}

struct Entry {
    dialect: u64,
    size: usize,
    has_encoding: bool,
}

impl<'c> Writer<'c> {
    pub(super) fn write_entries(&mut self) -> EntrySections {
        let context = self.context;
        let mut attributes = Encoded::default();
        let mut types = Encoded::default();
        loop {
            if let Some(&key) = self.attributes.get_index(attributes.entries.len()) {
                self.add_entry(&mut attributes, |writer| match key {
                    AttributeKey::Attribute(id) => writer.encode_attribute(Attribute::from_id(context, id)),
                    AttributeKey::Location(id) => {
                        writer.builtin_location(Location::from_id(context, id));
                        ("builtin", true)
                    }
                });
            } else if let Some(&id) = self.types.get_index(types.entries.len()) {
                self.add_entry(&mut types, |writer| writer.encode_type(Type::from_id(context, id)));
            } else {
                break;
            }
        }

        let mut sizes = Buffer::default();
        sizes.count(attributes.entries.len());
        sizes.count(types.entries.len());
        for entries in [&attributes.entries, &types.entries] {
            for group in entries.chunk_by(|one, next| one.dialect == next.dialect) {
                sizes.unsigned(group[0].dialect);
                sizes.count(group.len());
                group.iter().for_each(|entry| sizes.flagged(entry.size as u64, entry.has_encoding));
            }
        }
        attributes.contents.append(&types.contents.bytes);
        EntrySections { sizes, contents: attributes.contents }
    }

    /// `encode` gives the entry's dialect, and whether it used that dialect's encoding or else text.
    fn add_entry(&mut self, encoded: &mut Encoded, encode: impl FnOnce(&mut Self) -> (&'c str, bool)) {
        std::mem::swap(&mut self.buffer, &mut encoded.contents);
        let start = self.buffer.len();
        let (dialect, has_encoding) = encode(self);
        let size = self.buffer.len() - start;
        std::mem::swap(&mut self.buffer, &mut encoded.contents);
        encoded.entries.push(Entry { dialect: index_in(&mut self.dialects, dialect), size, has_encoding });
    }

    fn encode_attribute(&mut self, attribute: Attribute<'c>) -> (&'c str, bool) {
        let (dialect, has_encoding) = if let Some(attribute) = attribute.cast::<DialectAttribute>() {
            (attribute.definition().dialect(), self.record(Instance::Attribute(attribute)))
        } else if let Some(opaque) = attribute.cast::<OpaqueAttribute>() {
            (opaque.dialect(), false)
        } else {
            ("builtin", self.builtin_attribute(attribute))
        };
        if !has_encoding {
            self.text(|printer| printer.attribute(attribute));
        }
        (dialect, has_encoding)
    }

    fn encode_type(&mut self, ty: Type<'c>) -> (&'c str, bool) {
        let (dialect, has_encoding) = if let Some(ty) = ty.cast::<DialectType>() {
            (ty.definition().dialect(), self.record(Instance::Type(ty)))
        } else if let Some(opaque) = ty.cast::<OpaqueType>() {
            (opaque.dialect(), false)
        } else {
            ("builtin", self.builtin_type(ty))
        };
        if !has_encoding {
            self.text(|printer| printer.ty(ty));
        }
        (dialect, has_encoding)
    }

    /// Writes an instance as its dialect's encoding has it, and says whether that has it.
    fn record(&mut self, instance: Instance<'c>) -> bool {
        let encoding = Encoding::of(self.context, instance.definition().dialect());
        let Some(encoding) = encoding.filter(|encoding| !encoding.is_read_only) else { return false };
        let mut records = encoding.attributes.iter().chain(encoding.types);
        let Some(record) = records.find(|record| record.covers(instance)) else { return false };
        record.write(instance, self);
        true
    }

    fn text(&mut self, print: impl FnOnce(&mut Printer<'c>)) {
        let mut printer = Printer::new(self.context, DisplayOptions::default());
        printer.defer_distinct_numbers();
        print(&mut printer);
        let (text, mentions) = printer.into_parts();
        let mut written = 0;
        for mention in mentions {
            if let Mentioned::DistinctNumber(id) = mention.item {
                let number = FIRST_SHARED_DISTINCT + index_in(&mut self.attributes, AttributeKey::Attribute(id));
                self.buffer.append(&text[written..mention.offset]);
                self.buffer.append(itoa::Buffer::new().format(number).as_bytes());
                written = mention.offset;
            }
        }
        self.buffer.append(&text[written..]);
        self.buffer.byte(0);
        self.keep_resources_named_in(&String::from_utf8_lossy(&text));
    }

    fn keep_resources_named_in(&mut self, text: &str) {
        for rest in text.split("dense_resource<").skip(1) {
            if let Ok(name) = Parser::new(self.context, rest, "").parse_keyword_or_string() {
                self.resources.insert(StringAttribute::new(self.context, name));
            }
        }
    }
}
