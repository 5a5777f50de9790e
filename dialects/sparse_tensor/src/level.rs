//! How one level of a sparse tensor is stored.

use std::fmt;

use marlstone_ir::{
    Attribute, Context,
    definition::{AttributeKind, AttributeRule},
    kinds::I64,
};

/// Which coordinates a level stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelFormat {
    /// All of them, implicitly.
    Dense,
    /// All of them, each with buffers of its own.
    Batch,
    /// A run for each entry of the level above, one after the other.
    Compressed,
    /// A run for each entry of the level above, with gaps allowed between runs.
    LooseCompressed,
    /// One for each entry of the level above.
    Singleton,
    /// The first number in every block of the second.
    Structured(u8, u8),
}

/// A level's format and properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelType {
    /// Which coordinates it stores.
    pub format: LevelFormat,
    /// Whether no run repeats a coordinate.
    pub is_unique: bool,
    /// Whether each run is sorted.
    pub is_ordered: bool,
    /// Whether a singleton level has a buffer of its own, and does not share that of the level above.
    pub is_soa: bool,
}

impl From<LevelFormat> for LevelType {
    fn from(format: LevelFormat) -> Self {
        Self { format, is_unique: true, is_ordered: true, is_soa: false }
    }
}

impl LevelType {
    /// Whether it has a buffer that says where each run starts.
    pub fn has_positions(self) -> bool {
        matches!(self.format, LevelFormat::Compressed | LevelFormat::LooseCompressed)
    }

    /// Whether it stores its coordinates.
    pub fn has_coordinates(self) -> bool {
        !matches!(self.format, LevelFormat::Dense | LevelFormat::Batch)
    }

    pub(crate) fn is_singleton(self) -> bool {
        self.format == LevelFormat::Singleton
    }
}

pub(crate) const PLAIN_FORMATS: [(LevelFormat, &str); 5] = [
    (LevelFormat::Dense, "dense"),
    (LevelFormat::Batch, "batch"),
    (LevelFormat::Compressed, "compressed"),
    (LevelFormat::LooseCompressed, "loose_compressed"),
    (LevelFormat::Singleton, "singleton"),
];

impl fmt::Display for LevelType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let LevelFormat::Structured(kept, block) = self.format {
            write!(formatter, "structured[{kept}, {block}]")?;
        }
        PLAIN_FORMATS
            .iter()
            .filter(|entry| entry.0 == self.format)
            .try_for_each(|entry| formatter.write_str(entry.1))?;
        let properties = [(!self.is_unique, "nonunique"), (!self.is_ordered, "nonordered"), (self.is_soa, "soa")];
        let names: Vec<_> = properties.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect();
        if names.is_empty() { Ok(()) } else { write!(formatter, "({})", names.join(", ")) }
    }
}

/// Stored as the bytes of an integer.
impl AttributeKind for LevelType {
    type Value<'c> = Self;

    const RULE: AttributeRule =
        AttributeRule { summary: "a level type", accepts: |attribute| Self::decode(attribute).is_some(), ..I64::RULE };

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self> {
        let [index, kept, block, unique, ordered, soa, ..] = I64::decode(attribute)?.to_le_bytes();
        let format =
            PLAIN_FORMATS.get(usize::from(index)).map_or(LevelFormat::Structured(kept, block), |entry| entry.0);
        Some(Self { format, is_unique: unique != 0, is_ordered: ordered != 0, is_soa: soa != 0 })
    }

    fn encode<'c>(context: &'c Context, level: Self) -> Attribute<'c> {
        let index = PLAIN_FORMATS.iter().take_while(|entry| entry.0 != level.format).count() as u8;
        let (kept, block) =
            if let LevelFormat::Structured(kept, block) = level.format { (kept, block) } else { (0, 0) };
        let bytes = [index, kept, block, level.is_unique.into(), level.is_ordered.into(), level.is_soa.into(), 0, 0];
        I64::encode(context, i64::from_le_bytes(bytes))
    }
}
