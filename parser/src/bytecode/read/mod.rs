//! Reading bytecode.
//!
//! Any file may be hostile, so its cost is bounded by its size. Counts are checked against the bytes that remain, regions
//! are read without recursion, and [`entries`] limits what types and attributes may stand for.

mod attributes;
mod cursor;
mod entries;
mod kinds;
mod locations;
mod operations;
mod resources;
mod sections;
mod types;
mod values;

use cursor::{Cursor, item};
use marlstone_ir::{
    ApInt, Arena, Attribute, Block, Context, DenseElementsAttribute, Diagnostic, ExternalResource, FloatAttribute,
    IntegerAttribute, Result, Severity, ShapedType, SharedBytes, StringAttribute, Type, bail, ensure,
};

use super::PortableDialect;

/// What a dialect's [`Encoding`](super::Encoding) reads the parts of a type, attribute or property from.
pub struct Reader<'b, 'c> {
    context: &'c Context,
    file: &'b SharedBytes,
    version: u64,
    /// After an error it stays where the error is.
    cursor: Cursor<'b>,
    producer: &'b [u8],
    strings: Vec<&'b [u8]>,
    dialects: Vec<sections::FileDialect<'b>>,
    properties: Vec<Cursor<'b>>,
    entries: entries::Entries<'b>,
    /// Each resource's name in the file, and its key in the context.
    resources: Vec<(&'b [u8], StringAttribute<'c>)>,
}

/// Appends a file's top-level operations to `body`.
pub(crate) fn read_file(ir: &mut Arena, file: &SharedBytes, body: Block) -> Result<Vec<ExternalResource>> {
    let mut reader = Reader {
        context: ir.context(),
        file,
        version: 0,
        cursor: Cursor::new(file),
        producer: &[],
        strings: Vec::new(),
        dialects: Vec::new(),
        properties: Vec::new(),
        entries: entries::Entries::new(file.len()),
        resources: Vec::new(),
    };
    let outcome = reader.read_sections(ir, body);
    let outcome = outcome.map_err(|error| error.about(format_args!("bytecode at byte {}:", reader.cursor.position)));

    let portables: Vec<&PortableDialect> = reader.dialects.iter().filter_map(|dialect| dialect.portable).collect();
    let producer = String::from_utf8_lossy(reader.producer);
    let newer = portables.iter().find_map(|portable| (portable.describe_if_newer)(&producer));
    let resources = match (outcome, newer) {
        (Ok(resources), None) => resources,
        (Ok(resources), Some(sentence)) => {
            ir.report(Diagnostic::new(Severity::Warning, sentence));
            resources
        }
        (Err(error), None) => return Err(error),
        (Err(error), Some(sentence)) => return Err(Diagnostic::unsupported(sentence).with_note(error.message(), None)),
    };
    if let Some(portable) = portables.first() {
        for operation in Vec::from_iter(body.operations(ir)) {
            (portable.finish)(operation, ir);
        }
    }
    Ok(resources)
}

impl<'b, 'c> Reader<'b, 'c> {
    /// The context that the file is read into.
    pub fn context(&self) -> &'c Context {
        self.context
    }

    /// A number without a sign.
    #[inline]
    pub fn unsigned(&mut self) -> Result<u64> {
        self.cursor.unsigned()
    }

    /// A number with a sign.
    pub fn signed(&mut self) -> Result<i64> {
        let zigzag = self.unsigned()?;
        Ok((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    /// A number and a flag that share their bytes.
    #[inline]
    pub fn flagged(&mut self) -> Result<(u64, bool)> {
        self.cursor.flagged()
    }

    /// One byte.
    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.cursor.byte()? != 0)
    }

    /// A string of the file's table.
    pub fn string(&mut self) -> Result<&'b [u8]> {
        let index = self.unsigned()?;
        self.string_at(index)
    }

    fn string_at(&mut self, index: u64) -> Result<&'b [u8]> {
        let string = *item(&self.strings, index, "string")?;
        self.reserve(string.len())?;
        Ok(string)
    }

    /// Call this before making anything of a size that the bytes just read do not bound, as in spelling out a splat.
    /// It fails once the file has asked for too much.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.entries.spend(bytes)?;
        self.entries.expand(bytes as u64)
    }

    /// A count, and that many items. Each must take at least one byte.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.cursor.count()?;
        let mut items = Vec::new();
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// The bits of an integer, as the attribute of a type that is known.
    pub fn integer(&mut self, ty: Type<'c>) -> Result<Attribute<'c>> {
        let Some(width) = ty.storage_bit_width() else { bail!("an integer cannot be of type {ty}") };
        let limit = IntegerAttribute::MAX_WIDTH;
        ensure!(width <= limit, "an integer constant may have at most {limit} bits");
        Ok(*IntegerAttribute::from_bits(ty, self.bits(width)?))
    }

    /// The bits of a float, as the attribute of a type that is known.
    pub fn float(&mut self, ty: Type<'c>) -> Result<Attribute<'c>> {
        let Some(format) = ty.float_format() else { bail!("a float cannot be of type {ty}") };
        Ok(*FloatAttribute::from_bits(ty, self.bits(format.bit_width())?.low_bits_128()))
    }

    /// The bits of an `f64`.
    pub fn f64(&mut self) -> Result<f64> {
        Ok(f64::from_bits(self.signed()? as u64))
    }

    fn bits(&mut self, width: u32) -> Result<ApInt> {
        if width <= 8 {
            return Ok(ApInt::from_u64(width, self.cursor.byte()?.into()));
        }
        if width <= 64 {
            return Ok(ApInt::from_u64(width, self.signed()? as u64));
        }
        let mut bytes = self.list(|reader| reader.signed().map(i64::to_le_bytes))?.concat();
        bytes.resize(width.div_ceil(8) as usize, 0);
        self.entries.spend(bytes.len())?;
        Ok(ApInt::from_le_bytes(width, &bytes))
    }

    /// The packed elements of a constant whose type is known. Many of them stay where they are in the file.
    pub fn dense_elements(&mut self, ty: Type<'c>) -> Result<Attribute<'c>> {
        let bytes = self.cursor.sized()?;
        let Some(ty) = ShapedType::of_elements(ty) else { bail!("a constant's elements cannot be of type {ty}") };
        Ok(*DenseElementsAttribute::from_hex_bytes(ty, self.keep(bytes))?)
    }

    /// Small constants are copied, so that they alone do not keep the whole file in memory.
    fn keep(&self, bytes: Cursor) -> SharedBytes {
        const LARGEST_COPY: usize = 4096;
        if bytes.remaining() <= LARGEST_COPY {
            SharedBytes::copy_from_slice(bytes.rest())
        } else {
            self.file.slice(bytes.range())
        }
    }
}
