//! The dialects and attached interfaces of a context.

use super::Dialect;

#[derive(Default)]
pub(crate) struct Registry {
    dialects: boxcar::Vec<&'static Dialect>,
}

impl Registry {
    pub(crate) fn register(&self, dialect: &'static Dialect) {
        if self.dialects().all(|known| known.name != dialect.name) {
            self.dialects.push(dialect);
        }
    }

    pub(crate) fn dialects(&self) -> impl Iterator<Item = &'static Dialect> {
        self.dialects.iter().map(|(_, &dialect)| dialect)
    }
}
