//! Text that can be chosen only once a whole file is printed: aliases, distinct numbers and resource keys.

use super::Printer;
use super::attributes::Elision;
use crate::attributes::AttributeData;
use crate::definition::Instance;
use crate::types::TypeData;
use crate::{
    Attribute, AttributeId, Context, DialectAttribute, DialectType, Location, LocationId, StringAttribute, Type, TypeId,
};

/// A tuple of more types gets an alias.
const LONGEST_INLINE_TUPLE: usize = 16;

/// A place in a printer's text where something is still to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Mention {
    /// How many bytes come before it.
    pub offset: usize,
    /// What belongs there.
    pub item: Mentioned,
    /// How the text uses it.
    pub role: MentionRole,
    /// How many types, attributes and locations enclose it. Aliases are ordered by the sums of these.
    pub nesting: u16,
}

/// How text uses what it mentions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum MentionRole {
    /// The alias is written, and is defined before the text.
    Plain,
    /// The alias is written, and may be defined after the text.
    Deferrable,
    /// The alias is defined before the text, but is not written here.
    Unwritten,
    /// It only takes its turn in the numbering; a [`Self::Deferrable`] mention follows.
    Announced,
    /// The alias is written if something else gives it one, and else the item itself.
    Borrowed,
}

/// What a [`Mention`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Mentioned {
    /// A type's alias, `!` included.
    Type(TypeId),
    /// An attribute's alias, `#` included. Never a location.
    Attribute(AttributeId),
    /// A location's alias, `#` included.
    Location(LocationId),
    /// The number between the brackets of this distinct attribute.
    DistinctNumber(AttributeId),
    /// A resource's key, which is this string attribute.
    ResourceKey(AttributeId),
}

impl Mentioned {
    /// What the item's alias is named after, such as `map` for `#map3`, if it gets an alias.
    pub fn alias_stem(self, context: &Context) -> Option<&'static str> {
        match self {
            Self::Type(id) => {
                let ty = Type::from_id(context, id);
                match ty.data() {
                    TypeData::Tuple(types) if types.len() > LONGEST_INLINE_TUPLE => Some("tuple"),
                    TypeData::Dialect { .. } => Instance::Type(DialectType(ty)).alias(),
                    _ => None,
                }
            }
            Self::Attribute(id) => {
                let attribute = Attribute::from_id(context, id);
                match attribute.data() {
                    AttributeData::AffineMap(_) => Some("map"),
                    AttributeData::IntegerSet(_) => Some("set"),
                    AttributeData::Distinct { referenced, .. } if *referenced != AttributeId::UNIT => Some("distinct"),
                    AttributeData::Dialect { .. } => Instance::Attribute(DialectAttribute(attribute)).alias(),
                    _ => None,
                }
            }
            Self::Location(_) => Some("loc"),
            Self::DistinctNumber(_) | Self::ResourceKey(_) => None,
        }
    }
}

impl Printer<'_> {
    /// The mentions so far, in the order in which they were first visited. The caller may reorder them.
    #[doc(hidden)]
    pub fn mentions_mut(&mut self) -> &mut Vec<Mention> {
        &mut self.mentions
    }

    /// Records distinct numbers as mentions even without aliases, for text that is printed in several pieces.
    #[doc(hidden)]
    pub fn defer_distinct_numbers(&mut self) {
        self.defers_distinct_numbers = true;
    }

    /// Records a mention if aliases are on and `item` gets one. If this returns false, the caller writes the item.
    #[inline]
    pub(crate) fn mention_alias(&mut self, item: Mentioned) -> bool {
        item.alias_stem(self.context).is_some() && self.mention_if(self.options.aliases, item)
    }

    /// Records a location's mention in a special role if aliases are on, and says whether it did.
    pub(super) fn mention_location(&mut self, location: Location<'_>, role: MentionRole) -> bool {
        let is_mentioned = self.mention_alias(Mentioned::Location(location.id()));
        if let Some(mention) = self.mentions.last_mut().filter(|_| is_mentioned) {
            mention.role = role;
        }
        is_mentioned
    }

    fn mention_if(&mut self, is_deferred: bool, item: Mentioned) -> bool {
        self.unstable_count += 1;
        if is_deferred {
            self.mentions.push(Mention {
                offset: self.bytes.len(),
                item,
                role: MentionRole::Plain,
                nesting: self.nesting,
            });
        }
        is_deferred
    }

    pub(super) fn distinct_number(&mut self, distinct: AttributeId) {
        let item = Mentioned::DistinctNumber(distinct);
        if !self.mention_if(self.defers_distinct_numbers, item) {
            self.definition_of(item);
        }
    }

    pub(super) fn resource_key(&mut self, key: AttributeId) {
        let item = Mentioned::ResourceKey(key);
        if !self.mention_if(self.options.aliases, item) {
            self.definition_of(item);
        }
    }

    /// Writes an item's own text, in which other items may be mentioned. Distinct attributes are numbered in the order
    /// in which this printer is first asked for their numbers.
    #[doc(hidden)]
    pub fn definition_of(&mut self, item: Mentioned) {
        let context = self.context;
        match item {
            Mentioned::Type(id) => self.type_in_full(Type::from_id(context, id)),
            Mentioned::Attribute(id) => self.attribute_in_full(Attribute::from_id(context, id), Elision::Never),
            Mentioned::Location(id) => self.location_without_alias(Location::from_id(context, id)),
            Mentioned::DistinctNumber(id) => {
                let next = self.distinct_numbers.len();
                let number = *self.distinct_numbers.entry(id).or_insert(next);
                self.unsigned(number as u64);
            }
            Mentioned::ResourceKey(id) => {
                self.keyword_or_string(StringAttribute(Attribute::from_id(context, id)).bytes())
            }
        }
    }
}
