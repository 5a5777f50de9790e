//! The table of attributes and types. An entry is decoded when it is first used.
//!
//! Entries name each other by index, so a few bytes can describe a cycle, a chain of any depth, or a tree of exponential
//! size. Three limits answer that.
//!
//! - Decoding recurses at most [`MAX_RECURSION`] entries deep. One that lies deeper is *deferred*: the recursion is
//!   given up, that entry is decoded from the top, and the first attempt is made again. A cycle defers without end, and
//!   so is refused like any other chain that is too long.
//! - An entry's *expansion* is its size with all that it names written out. It is limited for each entry, and for all
//!   uses by operations together, as that of aliases is in text.
//! - All *work* that is not in proportion to the bytes just read, repeated attempts included, is paid from one budget.

use marlstone_ir::{
    Attribute, AttributeId, Diagnostic, DialectAttribute, DialectType, DistinctAttribute, Location, LocationId,
    MAX_NESTING_DEPTH, Result, Type, TypeId, bail, ensure,
};

use super::{Cursor, Reader, cursor::no_such, item};
use crate::{
    Parser, Token,
    bytecode::{Encoding, Record, format::FIRST_SHARED_DISTINCT},
    parser::max_expansion,
};

const MAX_RECURSION: usize = 64;

pub(super) struct Entries<'b> {
    /// The attributes, and then the types.
    table: Vec<Entry<'b>>,
    attribute_count: usize,
    recursion: usize,
    deferred: Option<usize>,
    /// That of the entry being decoded, or else that of the operations so far.
    expansion: u64,
    work: u64,
    limit: u64,
}

#[derive(Clone, Copy)]
enum Entry<'b> {
    Encoded { bytes: Cursor<'b>, dialect: u32, is_text: bool },
    Decoded { item: Decoded, expansion: u64 },
}

/// A position in a file is no attribute to us, and most entries are one.
#[derive(Clone, Copy)]
pub(super) enum Decoded {
    Attribute(AttributeId),
    Location(LocationId),
    Type(TypeId),
}

impl Entries<'_> {
    pub(super) fn new(file_size: usize) -> Self {
        let limit = max_expansion(file_size);
        Self { table: Vec::new(), attribute_count: 0, recursion: 0, deferred: None, expansion: 0, work: 0, limit }
    }

    #[inline]
    pub(super) fn expand(&mut self, bytes: u64) -> Result<()> {
        self.expansion += bytes;
        if self.expansion > self.limit { Err(self.too_large()) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.work = self.work.saturating_add(bytes as u64);
        if self.work > self.limit { Err(self.too_large()) } else { Ok(()) }
    }

    #[cold]
    fn too_large(&self) -> Diagnostic {
        Diagnostic::error(format_args!("types and attributes expand to more than {} MiB", self.limit >> 20))
    }
}

impl<'b, 'c> Reader<'b, 'c> {
    /// The cursor is at the entries' sizes, which come in groups by dialect.
    pub(super) fn read_entry_table(&mut self, mut contents: Cursor<'b>) -> Result<()> {
        self.entries.attribute_count = self.cursor.count()?;
        let count = self.entries.attribute_count + self.cursor.count()?;
        self.entries.table.reserve(count);
        while !self.cursor.is_empty() {
            let dialect = self.unsigned()?;
            item(&self.dialects, dialect, "dialect")?;
            for _ in 0..self.cursor.count()? {
                let (size, has_encoding) = self.flagged()?;
                let bytes = contents.split(size)?;
                self.entries.table.push(Entry::Encoded { bytes, dialect: dialect as u32, is_text: !has_encoding });
            }
        }
        ensure!(self.entries.table.len() == count, "the attributes and types are miscounted; the file is damaged");
        Ok(())
    }

    /// An attribute of the file's table.
    #[inline]
    pub fn attribute(&mut self) -> Result<Attribute<'c>> {
        let index = self.unsigned()?;
        self.attribute_at(index)
    }

    /// An attribute, with a bit that says whether it is there.
    #[inline]
    pub fn optional_attribute(&mut self) -> Result<Option<Attribute<'c>>> {
        match self.flagged()? {
            (index, true) => self.attribute_at(index).map(Some),
            (_, false) => Ok(None),
        }
    }

    /// An attribute that must be a `V`.
    pub fn attribute_as<V: TryFrom<Attribute<'c>, Error: Into<Diagnostic>>>(&mut self) -> Result<V> {
        V::try_from(self.attribute()?).map_err(Into::into)
    }

    /// A type of the file's table.
    #[inline]
    pub fn ty(&mut self) -> Result<Type<'c>> {
        let index = self.unsigned()?;
        self.type_at(index)
    }

    #[inline]
    pub(super) fn type_at(&mut self, index: u64) -> Result<Type<'c>> {
        let first = self.entries.attribute_count;
        if index < (self.entries.table.len() - first) as u64
            && let (Decoded::Type(id), expansion) = self.entry(first + index as usize)?
        {
            self.entries.expand(expansion)?;
            return Ok(Type::from_id(self.context, id));
        }
        Err(no_such("type", index))
    }

    fn attribute_at(&mut self, index: u64) -> Result<Attribute<'c>> {
        let (item, expansion) = self.attribute_entry(index)?;
        let attribute = match item {
            Decoded::Attribute(id) => Attribute::from_id(self.context, id),
            Decoded::Location(id) => Location::from_id(self.context, id).to_attribute(),
            Decoded::Type(_) => return Err(no_such("attribute", index)),
        };
        // Any number of operations may share one large constant.
        if self.entries.recursion > 0 || !attribute.is_dense_elements() {
            self.entries.expand(expansion)?;
        }
        Ok(attribute)
    }

    #[inline]
    pub(super) fn location(&mut self) -> Result<Location<'c>> {
        let index = self.unsigned()?;
        let (Decoded::Location(id), expansion) = self.attribute_entry(index)? else {
            bail!("attribute {index} is not a location; the file is damaged")
        };
        // Operations' locations are printed as aliases, and a front end's call stacks are long.
        if self.entries.recursion > 0 {
            self.entries.expand(expansion)?;
        }
        Ok(Location::from_id(self.context, id))
    }

    #[inline]
    fn attribute_entry(&mut self, index: u64) -> Result<(Decoded, u64)> {
        if index >= self.entries.attribute_count as u64 {
            return Err(no_such("attribute", index));
        }
        self.entry(index as usize)
    }

    #[inline]
    fn entry(&mut self, index: usize) -> Result<(Decoded, u64)> {
        match self.entries.table[index] {
            Entry::Decoded { item, expansion } => Ok((item, expansion)),
            Entry::Encoded { .. } if self.entries.recursion == 0 => self.decode_from_the_top(index),
            Entry::Encoded { .. } => self.decode(index),
        }
    }

    fn decode_from_the_top(&mut self, mut index: usize) -> Result<(Decoded, u64)> {
        let cursor = self.cursor;
        let expansion = self.entries.expansion;
        let mut waiting = Vec::new();
        loop {
            let outcome = self.decode(index);
            if let Some(deferred) = self.entries.deferred.take() {
                waiting.push(std::mem::replace(&mut index, deferred));
                ensure!(
                    waiting.len() * MAX_RECURSION <= usize::from(MAX_NESTING_DEPTH),
                    "a type or attribute contains itself, or nests more than {MAX_NESTING_DEPTH} levels deep"
                );
                self.cursor = cursor;
                self.entries.expansion = expansion;
                self.entries.recursion = 0;
                continue;
            }
            match waiting.pop() {
                Some(outer) if outcome.is_ok() => index = outer,
                _ => return outcome,
            }
        }
    }

    fn decode(&mut self, index: usize) -> Result<(Decoded, u64)> {
        let (bytes, dialect, is_text) = match self.entries.table[index] {
            Entry::Encoded { bytes, dialect, is_text } => (bytes, dialect as usize, is_text),
            Entry::Decoded { item, expansion } => return Ok((item, expansion)),
        };
        if self.entries.recursion == MAX_RECURSION {
            self.entries.deferred = Some(index);
            bail!("the entry is deferred");
        }
        self.entries.spend(bytes.remaining())?;
        let outer = std::mem::replace(&mut self.entries.expansion, bytes.remaining() as u64);
        self.entries.recursion += 1;
        let is_type = index >= self.entries.attribute_count;
        let item = self.within(bytes, |reader| match (is_type, is_text) {
            (true, true) => Ok(Decoded::Type(reader.parse_text(Parser::parse_type)?.id())),
            (true, false) => reader.decode_type(dialect),
            (false, true) => Ok(decoded(reader.parse_text(Parser::parse_attribute)?)),
            (false, false) => reader.decode_attribute(dialect),
        })?;
        self.entries.recursion -= 1;
        let expansion = std::mem::replace(&mut self.entries.expansion, outer);
        self.entries.table[index] = Entry::Decoded { item, expansion };
        Ok((item, expansion))
    }

    fn decode_attribute(&mut self, dialect: usize) -> Result<Decoded> {
        let code = self.unsigned()?;
        let attribute = if self.dialects[dialect].name == "builtin" {
            if let Some(location) = self.builtin_location(code)? {
                location.verify()?;
                return Ok(Decoded::Location(location.id()));
            }
            self.builtin_attribute(code)?
        } else {
            let encoding = self.encoding(dialect)?;
            match Record::find(encoding.attributes, code) {
                Some(record) => *DialectAttribute::new(self.context, record.definition, &record.read_parameters(self)?),
                None => (encoding.read_attribute)(code, self)?,
            }
        };
        attribute.verify()?;
        Ok(decoded(attribute))
    }

    fn decode_type(&mut self, dialect: usize) -> Result<Decoded> {
        let code = self.unsigned()?;
        let ty = if self.dialects[dialect].name == "builtin" {
            self.builtin_type(code)?
        } else {
            let encoding = self.encoding(dialect)?;
            match Record::find(encoding.types, code) {
                Some(record) => *DialectType::new(self.context, record.definition, &record.read_parameters(self)?),
                None => (encoding.read_type)(code, self)?,
            }
        };
        ty.verify()?;
        Ok(Decoded::Type(ty.id()))
    }

    fn encoding(&self, dialect: usize) -> Result<&'static Encoding> {
        let dialect = self.dialects[dialect];
        dialect.encoding.ok_or_else(|| {
            Diagnostic::unsupported(format_args!(
                "the dialect `{}` has a binary form of its own, which Marlstone does not know; \
                 have the tool that wrote the file print it as text in generic form",
                dialect.name
            ))
        })
    }

    /// An entry that is stored as text, which ends in a NUL.
    fn parse_text<T>(&mut self, parse: fn(&mut Parser<'b, 'c>) -> Result<T>) -> Result<T> {
        let Some(Ok(text)) = self.cursor.rest().strip_suffix(&[0]).map(str::from_utf8) else {
            bail!("a type or attribute is not text; the file is damaged")
        };
        let distinct = self.shared_distinct_attributes(text)?;
        let mut parser = Parser::new(self.context, text, "<bytecode>");
        parser.tables.distinct.extend(distinct);
        if text.contains("dense_resource") {
            self.entries.spend(self.resources.iter().map(|(name, _)| name.len() + size_of::<Vec<u8>>()).sum())?;
            parser.tables.resources.extend(self.resources.iter().map(|&(name, key)| (name.to_vec(), key)));
        }
        let item = parse(&mut parser).map_err(|error| Diagnostic::error(error.message()))?;
        ensure!(parser.at(Token::End), "the text of a type or attribute goes on past its end");
        self.cursor.position += text.len() + 1;
        Ok(item)
    }

    /// See [`FIRST_SHARED_DISTINCT`].
    fn shared_distinct_attributes(&mut self, text: &str) -> Result<Vec<(u64, DistinctAttribute<'c>)>> {
        let mut shared = Vec::new();
        for rest in text.split("distinct[").skip(1) {
            let number = rest.split_once(']').and_then(|(digits, _)| digits.parse::<u64>().ok());
            if let Some(number) = number
                && let Some(index) = number.checked_sub(FIRST_SHARED_DISTINCT)
                && index < self.entries.attribute_count as u64
                && let Some(distinct) = self.attribute_at(index)?.cast()
            {
                shared.push((number, distinct));
            }
        }
        Ok(shared)
    }
}

fn decoded(attribute: Attribute) -> Decoded {
    match Location::from_attribute(attribute) {
        Some(location) => Decoded::Location(location.id()),
        None => Decoded::Attribute(attribute.id()),
    }
}
