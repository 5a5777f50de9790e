//! The syntax that no format can give.

mod control;
mod index;
mod maps;
mod memory;
mod parallel;

pub(crate) use control::*;
pub(crate) use index::*;
use marlstone_ir::Result;
use marlstone_parser::{OperationParser, RegionArgument};
pub(crate) use memory::*;
pub(crate) use parallel::*;

/// Reads a region that may leave out its terminator.
fn parse_body<'c>(parser: &mut OperationParser<'_, 'c>, arguments: &[RegionArgument<'c>]) -> Result<()> {
    let body = parser.parse_region(arguments)?;
    parser.ensure_terminator(body);
    Ok(())
}
