//! The table behind a dialect's type or attribute.

use crate::definition::{AttributeRule, Interfaces};
use crate::display::Printer;
use crate::{Attribute, Context, DialectAttribute, DialectType, Result};

/// Describes one type or attribute of a dialect. Two definitions are equal only if they are the same `static`.
pub struct ParametricDefinition {
    /// The dialect and the mnemonic, as in `llvm.ptr`.
    pub name: &'static str,
    /// The parameters, in storage order.
    #[doc(hidden)]
    pub parameters: &'static [ParameterDefinition],
    /// Checks what the parameters' kinds cannot say.
    #[doc(hidden)]
    pub verify: Option<fn(Instance<'_>) -> Result<()>>,
    /// Writes what follows the mnemonic: `<3>` for `!llvm.ptr<3>`, and ` x` for `#gpu<dim x>`.
    #[doc(hidden)]
    pub print: for<'c> fn(Instance<'c>, &mut Printer<'c>),
    /// The stem of the alias that an instance is printed under, if it gets one.
    #[doc(hidden)]
    pub alias: Option<fn(Instance<'_>) -> Option<&'static str>>,
    /// For a typed attribute, the parameter that holds its type.
    #[doc(hidden)]
    pub type_parameter: Option<usize>,
    /// Where builtin types admit an instance.
    #[doc(hidden)]
    pub roles: &'static [Role],
    /// The interfaces that instances implement.
    #[doc(hidden)]
    pub interfaces: Interfaces,
}

/// A place in a builtin type that is closed to a dialect's types and attributes unless they ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The type may be a memref's element.
    MemRefElement,
    /// The type may be a vector's element.
    VectorElement,
    /// The attribute may be a memref's layout.
    MemRefLayout,
}

/// Describes one parameter of a type or attribute.
#[doc(hidden)]
pub struct ParameterDefinition {
    /// The name in the text, and in format strings.
    pub name: &'static str,
    /// The values it takes and how they are written.
    pub rule: AttributeRule,
    /// Whether it may be absent.
    pub optional: bool,
    /// The value it takes where the text leaves it out.
    pub default: Option<for<'c> fn(&'c Context) -> Attribute<'c>>,
}

impl ParametricDefinition {
    /// The part of the name before the first dot.
    pub fn dialect(&self) -> &'static str {
        super::dialect_of(self.name)
    }

    /// The part of the name after the first dot.
    pub fn mnemonic(&self) -> &'static str {
        self.name.split_once('.').map_or("", |(_, mnemonic)| mnemonic)
    }

    /// Whether builtin types admit an instance in this place.
    pub(crate) fn has_role(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }
}

impl PartialEq for ParametricDefinition {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ParametricDefinition {}

impl std::hash::Hash for ParametricDefinition {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl std::fmt::Debug for ParametricDefinition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// A dialect's type or attribute, for code that treats the two alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Instance<'c> {
    /// A type.
    Type(DialectType<'c>),
    /// An attribute.
    Attribute(DialectAttribute<'c>),
}

impl<'c> Instance<'c> {
    /// The context that owns it.
    pub fn context(self) -> &'c Context {
        match self {
            Self::Type(ty) => ty.context(),
            Self::Attribute(attribute) => attribute.context(),
        }
    }

    /// Its table.
    pub fn definition(self) -> &'static ParametricDefinition {
        match self {
            Self::Type(ty) => ty.definition(),
            Self::Attribute(attribute) => attribute.definition(),
        }
    }

    /// The parameter at `index`, unless it is absent.
    pub fn parameter(self, index: usize) -> Option<Attribute<'c>> {
        match self {
            Self::Type(ty) => ty.parameter(index),
            Self::Attribute(attribute) => attribute.parameter(index),
        }
    }

    /// Checks each parameter against its kind, then runs the definition's own verifier.
    pub fn verify(self) -> Result<()> {
        let definition = self.definition();
        for (index, parameter) in definition.parameters.iter().enumerate() {
            let (owner, name, summary) = (definition.name, parameter.name, parameter.rule.summary);
            match self.parameter(index) {
                Some(value) => {
                    crate::ensure!(
                        (parameter.rule.accepts)(value),
                        "`{name}` of `{owner}` must be {summary}, not {value}"
                    )
                }
                None => crate::ensure!(parameter.optional, "`{owner}` needs the parameter `{name}`"),
            }
        }
        definition.verify.map_or(Ok(()), |verify| verify(self))
    }

    /// The stem of the alias that it is printed under, if it gets one.
    pub fn alias(self) -> Option<&'static str> {
        self.definition().alias?(self)
    }
}
