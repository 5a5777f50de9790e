//! The interface that gives an operation a custom form.

use marlstone_ir::{
    Interface, Operation, OperationDefinition, Result, bail,
    interfaces::{ArgumentNames, DefaultDialect, ResultNames},
};

use super::{Directive, OperationParser, OperationPrinter, builtin, declarative::Program};

/// An operation's custom form. [`format()`] and [`custom`] make one for a declaration's `syntax:`.
#[derive(Clone, Copy)]
pub struct Syntax(Source);

#[derive(Clone, Copy)]
enum Source {
    Format(&'static str, &'static [Directive]),
    Custom(ParseFn, PrintFn),
}

type ParseFn = fn(&mut OperationParser) -> Result<()>;
type PrintFn = fn(Operation, &mut OperationPrinter);

impl Interface for Syntax {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        match Form::compile(operation) {
            Ok(_) => Ok(()),
            Err(mistake) => bail!("has a bad format: {mistake}"),
        }
    }
}

/// A syntax in MLIR's declarative assembly format. A variable is a field's accessor name or MLIR name.
pub const fn format(text: &'static str) -> Syntax {
    Syntax(Source::Format(text, &[]))
}

/// A syntax written by hand. Both functions start just after the operation's name.
pub const fn custom(parse: ParseFn, print: PrintFn) -> Syntax {
    Syntax(Source::Custom(parse, print))
}

impl Syntax {
    /// Supplies the directives that a format calls as `custom<Name>(..)`.
    #[must_use]
    pub const fn with(self, directives: &'static [Directive]) -> Self {
        match self.0 {
            Source::Format(text, _) => Self(Source::Format(text, directives)),
            Source::Custom(..) => self,
        }
    }
}

/// A syntax ready to run.
pub(super) enum Form {
    Generic,
    Declarative(Program),
    Custom(ParseFn, PrintFn),
}

/// What reading and printing ask of a kind of operation, worked out on first use.
pub(super) struct Compiled {
    pub(super) definition: &'static OperationDefinition,
    pub(super) form: Form,
    /// Its dialect and the rest of its name, if the first may be left out.
    pub(super) short_name: Option<(&'static str, &'static str)>,
    /// The dialect whose prefix is left out in its regions.
    pub(super) default_dialect: &'static str,
    pub(super) result_names: Option<&'static ResultNames>,
    pub(super) argument_names: Option<&'static ArgumentNames>,
}

impl Compiled {
    #[inline]
    pub(super) fn of(definition: &'static OperationDefinition) -> &'static Self {
        let cached = definition.derived.syntax.get_or_init(|| Box::new(Self::new(definition)));
        cached.downcast_ref().expect("nothing else is cached")
    }

    fn new(definition: &'static OperationDefinition) -> Self {
        Self {
            definition,
            form: Form::compile(definition)
                .unwrap_or_else(|mistake| panic!("`{}` has a bad format: {mistake}", definition.name)),
            short_name: definition.name.split_once('.').filter(|(_, rest)| !rest.contains('.')),
            default_dialect: definition.interfaces.get::<DefaultDialect>().map_or("", |dialect| dialect.0),
            result_names: definition.interfaces.get(),
            argument_names: definition.interfaces.get(),
        }
    }
}

impl Form {
    fn compile(definition: &'static OperationDefinition) -> Result<Self, String> {
        match definition.interfaces.get::<Syntax>().copied().or_else(|| builtin::syntax(definition)).map(|it| it.0) {
            None => Ok(Self::Generic),
            Some(Source::Custom(parse, print)) => Ok(Self::Custom(parse, print)),
            Some(Source::Format(text, directives)) => {
                Program::compile(definition, text, directives).map(Self::Declarative)
            }
        }
    }
}
