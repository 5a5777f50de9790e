//! Bounds on nesting and on what aliases expand to, so that no input exhausts the stack or the memory.

use marlstone_ir::{Diagnostic, Result};

use super::Parser;

/// How deeply regions, types and attributes may nest in the text, all counted together.
///
/// A dialect's type or attribute counts as two levels.
#[doc(hidden)]
pub const MAX_NESTING: usize = 600;

/// How deep a type, attribute or affine expression may be once its aliases are written out.
pub(crate) const MAX_DEPTH: usize = 2 * marlstone_ir::MAX_NESTING_DEPTH as usize;

/// Aliases may stand for this many bytes in all, and for [`EXPANSION_PER_BYTE`] more for each byte of the source.
const BASE_EXPANSION: u64 = 256 << 20;
const EXPANSION_PER_BYTE: u64 = 256;

pub(crate) fn max_expansion(source_length: usize) -> u64 {
    BASE_EXPANSION + EXPANSION_PER_BYTE * source_length as u64
}

pub(super) struct Limits {
    nesting: usize,
    /// The nesting that a helper starts from.
    floor: usize,
    /// The greatest depth since the innermost `measured` began, aliases written out.
    deepest: usize,
    /// The bytes that all uses of aliases stand for.
    expansion: u64,
    max_expansion: u64,
}

impl Limits {
    /// A helper's thread has a stack of unknown size, so it leaves deep nesting to the main reader.
    pub(super) fn for_helper(&self) -> Self {
        Self { floor: self.nesting.max(MAX_NESTING - 64), ..*self }
    }

    pub(super) fn restart(&mut self) {
        (self.nesting, self.deepest, self.expansion) = (self.floor, 0, 0);
    }

    pub(super) fn new(source_length: usize) -> Self {
        Self { nesting: 0, floor: 0, deepest: 0, expansion: 0, max_expansion: max_expansion(source_length) }
    }
}

/// Something parsed once, with what each further use of it costs.
#[derive(Clone, Copy)]
pub(crate) struct Known<T> {
    pub(crate) item: T,
    depth: usize,
    pub(crate) expansion: u64,
}

impl Parser<'_, '_> {
    /// Counts a level of nesting, and fails beyond [`MAX_NESTING`]. Call [`Self::leave`] after a success.
    #[inline]
    pub(crate) fn enter(&mut self) -> Result<()> {
        if self.limits.nesting == MAX_NESTING {
            return Err(self.too_deep(self.offset()));
        }
        self.limits.nesting += 1;
        self.limits.deepest = self.limits.deepest.max(self.limits.nesting);
        Ok(())
    }

    #[cold]
    pub(crate) fn too_deep(&self, offset: usize) -> Diagnostic {
        self.error_at(offset, format_args!("the input nests more than {MAX_NESTING} levels deep"))
    }

    /// Undoes one [`Self::enter`].
    #[inline]
    pub(crate) fn leave(&mut self) {
        self.limits.nesting = self.limits.nesting.saturating_sub(1);
    }

    /// Runs `parse` one level deeper. Any syntax that can contain itself must pass through here.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.enter()?;
        let result = parse(self);
        self.leave();
        result
    }

    pub(crate) fn nesting(&self) -> usize {
        self.limits.nesting
    }

    /// Goes on at `offset` after an error, as deep as before it.
    pub(crate) fn resume(&mut self, offset: usize, nesting: usize) {
        self.limits.nesting = nesting;
        self.tables.open_types.clear();
        self.reset_to(offset);
    }

    pub(crate) fn expansion(&self) -> u64 {
        self.limits.expansion
    }

    /// Accounts for a helper's uses of aliases, unless they would pass the limit.
    pub(crate) fn try_expand(&mut self, bytes: u64) -> bool {
        let fits = self.limits.expansion + bytes <= self.limits.max_expansion;
        self.limits.expansion += if fits { bytes } else { 0 };
        fits
    }

    pub(crate) fn measured<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<Known<T>> {
        let Limits { nesting, deepest, expansion, .. } = self.limits;
        self.limits.deepest = nesting;
        let item = parse(self)?;
        let depth = self.limits.deepest - nesting;
        self.limits.deepest = self.limits.deepest.max(deepest);
        Ok(Known { item, depth, expansion: self.limits.expansion - expansion })
    }

    /// Accounts for one more use, at the current token.
    #[inline]
    pub(crate) fn reuse<T>(&mut self, known: Known<T>) -> Result<T> {
        let limits = &mut self.limits;
        limits.deepest = limits.deepest.max(limits.nesting + known.depth);
        limits.expansion += known.expansion;
        if limits.nesting + known.depth > MAX_DEPTH {
            return Err(self.error(format_args!("aliases nest more than {MAX_DEPTH} levels deep")));
        }
        if limits.expansion > limits.max_expansion {
            let mebibytes = limits.max_expansion >> 20;
            return Err(self.error(format_args!("aliases expand to more than {mebibytes} MiB of text")));
        }
        Ok(known.item)
    }
}
