//! The `{-# .. #-}` section of a file, which holds the bytes of resources.

use marlstone_ir::{Blob, ExternalResource, ResourceValue, Result, StringAttribute};

use crate::{Delimiter, ParseLists, Parser, Token};

impl<'c> Parser<'_, 'c> {
    /// Reads `{-# .. #-}` and gives the resources in it their bytes. Those of outside tools are set aside.
    #[doc(hidden)]
    pub fn parse_file_metadata(&mut self) -> Result<()> {
        self.expect(Token::MetadataBegin)?;
        if !self.at(Token::MetadataEnd) {
            self.comma_separated(Self::parse_metadata_section)?;
        }
        self.expect(Token::MetadataEnd)
    }

    /// Reads a resource's name, and gives its key in the context, where another file may have taken that name.
    pub(super) fn parse_resource_key(&mut self) -> Result<StringAttribute<'c>> {
        let (context, name) = (self.context(), self.parse_keyword_or_string()?);
        self.tables.require_main_reader()?;
        Ok(*self.tables.resources.entry(name.to_vec()).or_insert_with(|| context.declare_resource(name)))
    }

    fn parse_metadata_section(&mut self) -> Result<()> {
        let (start, section) = (self.offset(), self.parse_keyword()?);
        self.expect(Token::Colon)?;
        if !matches!(section, "dialect_resources" | "external_resources") {
            return Err(self.error_at(start, "expected `dialect_resources` or `external_resources`"));
        }
        self.delimited(Delimiter::Brace, |parser| {
            let (start, owner) = (parser.offset(), parser.parse_keyword()?);
            parser.expect(Token::Colon)?;
            match (section, owner) {
                ("external_resources", _) => {
                    parser.delimited(Delimiter::Brace, |parser| parser.parse_external_resource(owner))
                }
                (_, "builtin") => parser.delimited(Delimiter::Brace, Self::parse_resource),
                _ => Err(parser.error_at(start, format_args!("the dialect `{owner}` has no resources"))),
            }
        })?;
        Ok(())
    }

    fn parse_external_resource(&mut self, owner: &str) -> Result<()> {
        let key = self.parse_keyword_or_string()?.into_owned();
        self.expect(Token::Colon)?;
        let value = if let Some(flag) = self.parse_optional_bool() {
            ResourceValue::Bool(flag)
        } else if self.text().starts_with("\"0x") {
            ResourceValue::Blob(self.parse_blob()?)
        } else {
            let text = self.parse_optional_string().ok_or_else(|| self.expected("a string, `true` or `false`"))?;
            ResourceValue::Text(text.into_owned())
        };
        self.tables.external_resources.push(ExternalResource { owner: owner.to_owned(), key, value });
        Ok(())
    }

    fn parse_resource(&mut self) -> Result<()> {
        let key = self.parse_resource_key()?;
        self.expect(Token::Colon)?;
        let blob = self.parse_blob()?;
        self.context().set_resource(key, blob);
        Ok(())
    }

    fn parse_blob(&mut self) -> Result<Blob> {
        let start = self.offset();
        let token = self.take(Token::String).ok_or_else(|| self.expected("a string of hexadecimal digits"))?;
        let mut bytes = self.hex_bytes(token, start)?;
        let alignment = bytes.first_chunk().map(|&prefix| u32::from_le_bytes(prefix));
        let Some(alignment) = alignment.filter(|&alignment| alignment == 0 || alignment.is_power_of_two()) else {
            return Err(self.error_at(start, "a resource starts with its alignment: a power of two in four bytes"));
        };
        bytes.drain(..size_of::<u32>());
        Ok(Blob { alignment, bytes: bytes.into() })
    }
}
