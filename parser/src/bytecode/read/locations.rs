//! Locations.

use marlstone_ir::{Location, LocationId, LocationKind, Result, bail};

use super::Reader;
use crate::bytecode::format::attribute_code as code;

impl<'c> Reader<'_, 'c> {
    /// Reads nothing if the code is that of another attribute.
    pub(super) fn builtin_location(&mut self, code: u64) -> Result<Option<Location<'c>>> {
        Ok(Some(match code {
            code::FILE_POSITION => Location::file_line_column(self.attribute_as()?, self.u32()?, self.u32()?),
            code::FILE_RANGE => self.file_range()?,
            code::UNKNOWN_LOCATION => Location::unknown(self.context),
            code::NAME => Location::name(self.attribute_as()?, self.location()?),
            code::CALL_SITE => Location::call_site(self.location()?, self.location()?),
            code::FUSED | code::FUSED_WITH_METADATA => {
                let locations = self.list(Self::fused_member)?;
                let metadata = if code == code::FUSED { None } else { Some(self.attribute()?) };
                Location::fused(self.context, locations, metadata)
            }
            _ => return Ok(None),
        }))
    }

    fn u32(&mut self) -> Result<u32> {
        let number = self.unsigned()?;
        let Ok(number) = u32::try_from(number) else { bail!("{number} is too large for a line or column") };
        Ok(number)
    }

    fn file_range(&mut self) -> Result<Location<'c>> {
        let file = self.attribute_as()?;
        Ok(match self.list(Self::u32)?[..] {
            [] => Location::file_line_column(file, 0, 0),
            [line] => Location::file_line_column(file, line, 0),
            [line, column] => Location::file_line_column(file, line, column),
            [line, column, last_column] => Location::range(file, (line, column), (line, last_column)),
            [line, column, last_line, last_column] => Location::range(file, (line, column), (last_line, last_column)),
            _ => bail!("a range in a file has at most four numbers"),
        })
    }

    /// Fusing copies the members of a member that is itself fused.
    fn fused_member(&mut self) -> Result<Location<'c>> {
        let member = self.location()?;
        if let LocationKind::Fused { locations, .. } = member.kind() {
            self.entries.spend(locations.len() * size_of::<LocationId>())?;
        }
        Ok(member)
    }
}
