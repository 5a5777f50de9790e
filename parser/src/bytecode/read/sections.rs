//! The header, and the tables of strings, dialects and properties.

use marlstone_ir::{Arena, Block, Context, ExternalResource, Result, bail, ensure, ensure_supported};

use super::{Cursor, Reader, item, kinds::OperationName, operations};
use crate::bytecode::{
    Encoding, NEWEST_VERSION, PortableDialect,
    format::{MAGIC, section, since},
};

/// A dialect that the file names.
#[derive(Clone, Copy)]
pub(super) struct FileDialect<'b> {
    pub(super) name: &'b str,
    pub(super) encoding: Option<&'static Encoding>,
    pub(super) portable: Option<&'static PortableDialect>,
}

impl<'b> FileDialect<'b> {
    fn new(context: &Context, name: &'b str) -> Self {
        let mut portables = context.dialects().filter_map(|it| context.dialect_interface::<PortableDialect>(it));
        let portable = portables.find(|portable| portable.name == name && context.dialect(name).is_none());
        let encoding = portable.map(|portable| &portable.encoding).or_else(|| Encoding::of(context, name));
        Self { name, encoding, portable }
    }
}

impl<'b, 'c> Reader<'b, 'c> {
    pub(super) fn read_sections(&mut self, ir: &mut Arena<'c>, body: Block) -> Result<Vec<ExternalResource>> {
        self.read_header()?;
        let mut sections = [None; section::COUNT];
        while !self.cursor.is_empty() {
            let (kind, contents) = self.cursor.section()?;
            match sections.get_mut(usize::from(kind)) {
                Some(place @ None) => *place = Some(contents),
                _ => bail!("a section of kind {kind} does not belong here; the file is damaged"),
            }
        }
        let required = |kind: u8, what: &str| match sections[usize::from(kind)] {
            Some(contents) => Ok(contents),
            None => bail!("the section of {what} is missing; the file is cut or damaged"),
        };
        let strings = required(section::STRINGS, "strings")?;
        let dialects = required(section::DIALECTS, "dialects")?;
        let entry_sizes = required(section::ENTRY_SIZES, "attributes' sizes")?;
        let entries = required(section::ENTRIES, "attributes")?;
        let top_level = required(section::OPERATIONS, "operations")?;

        if self.version >= since::PROPERTIES {
            self.cursor = required(section::PROPERTIES, "properties")?;
            self.read_property_table()?;
        }
        self.cursor = strings;
        self.read_strings()?;
        self.cursor = dialects;
        self.read_dialects()?;
        let names = self.read_operation_names()?;
        self.cursor = entry_sizes;
        self.read_entry_table(entries)?;
        let mut external = Vec::new();
        if [section::RESOURCE_SIZES, section::RESOURCES].iter().any(|&kind| sections[usize::from(kind)].is_some()) {
            self.cursor = required(section::RESOURCE_SIZES, "resources' sizes")?;
            external = self.read_resources(required(section::RESOURCES, "resources")?)?;
        }
        self.cursor = top_level;
        operations::read(self, names, ir, body)?;
        Ok(external)
    }

    fn read_header(&mut self) -> Result<()> {
        ensure!(self.cursor.split(MAGIC.len() as u64)?.rest() == MAGIC, "the file does not start as bytecode does");
        self.version = self.unsigned()?;
        ensure_supported!(
            self.version <= NEWEST_VERSION,
            "version {} is newer than {NEWEST_VERSION}, the newest that Marlstone reads; \
             write the file with --emit-bytecode-version={NEWEST_VERSION}",
            self.version
        );
        let length = self.cursor.rest().iter().take_while(|&&byte| byte != 0).count();
        self.producer = self.cursor.split(length as u64)?.rest();
        self.cursor.byte().map(drop)
    }

    /// The sizes come last first, and each string ends in a NUL.
    fn read_strings(&mut self) -> Result<()> {
        for size in self.list(Self::unsigned)?.into_iter().rev() {
            let Some((_, string)) = self.cursor.split(size)?.rest().split_last() else {
                bail!("a string has no end; the file is damaged")
            };
            self.strings.push(string);
        }
        self.cursor.expect_end()
    }

    fn read_property_table(&mut self) -> Result<()> {
        if !self.cursor.is_empty() {
            self.properties = self.list(|reader| reader.cursor.sized())?;
        }
        self.cursor.expect_end()
    }

    fn read_dialects(&mut self) -> Result<()> {
        for _ in 0..self.cursor.count()? {
            let (name, has_version) = self.flagged_since(since::DIALECT_VERSIONS)?;
            let name = self.name_at(name)?;
            if has_version {
                self.cursor.section_of_kind(section::DIALECT_VERSION)?;
            }
            self.dialects.push(FileDialect::new(self.context, name));
        }
        Ok(())
    }

    fn read_operation_names(&mut self) -> Result<Vec<OperationName<'b>>> {
        if self.version >= since::OPERATION_NAME_COUNT {
            self.unsigned()?;
        }
        let mut names = Vec::new();
        while !self.cursor.is_empty() {
            let dialect = self.dialect()?;
            for _ in 0..self.cursor.count()? {
                let (name, was_registered) = self.flagged_since(since::PROPERTIES)?;
                self.entries.spend(dialect.name.len())?;
                names.push(OperationName { dialect, name: self.name_at(name)?, was_registered });
            }
        }
        Ok(names)
    }

    pub(super) fn dialect(&mut self) -> Result<FileDialect<'b>> {
        let index = self.unsigned()?;
        item(&self.dialects, index, "dialect").copied()
    }

    /// A number that has a flag only from some version on.
    fn flagged_since(&mut self, version: u64) -> Result<(u64, bool)> {
        if self.version >= version { self.flagged() } else { Ok((self.unsigned()?, false)) }
    }

    pub(super) fn name_at(&mut self, index: u64) -> Result<&'b str> {
        let Ok(name) = str::from_utf8(self.string_at(index)?) else { bail!("a name is not UTF-8") };
        ensure!(!name.contains('\0'), "a name holds a NUL");
        Ok(name)
    }

    /// Reads all of another part of the file, and comes back.
    #[inline]
    pub(super) fn within<T>(&mut self, part: Cursor<'b>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.cursor, part);
        let item = read(self)?;
        self.cursor.expect_end()?;
        self.cursor = outer;
        Ok(item)
    }
}
