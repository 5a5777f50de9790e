//! The options that a pass declares, and the values that it is given.

use std::fmt;

use super::{AnyTransform, Body, OptionValue, Pass, Transform, did_you_mean};
use crate::{Arena, Operation, Result, bail, ensure};

/// One option of a pass.
#[derive(Clone, Copy, Debug)]
pub struct PassOption {
    name: &'static str,
    summary: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Flag(bool),
    Integer(i64),
    Integers,
    Choice(&'static [&'static str]),
    Text(&'static str),
    /// The `index`th option of a [`Transform`].
    Typed {
        default_of: fn(usize) -> String,
        index: usize,
    },
}

impl PassOption {
    /// True or false. Naming it without a value sets it.
    pub const fn flag(name: &'static str, default: bool, summary: &'static str) -> Self {
        Self { name, summary, kind: Kind::Flag(default) }
    }

    /// A whole number.
    pub const fn integer(name: &'static str, default: i64, summary: &'static str) -> Self {
        Self { name, summary, kind: Kind::Integer(default) }
    }

    /// Whole numbers with commas between them; none by default.
    pub const fn integers(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, kind: Kind::Integers }
    }

    /// One of some words; the first by default.
    pub const fn choice(name: &'static str, choices: &'static [&'static str], summary: &'static str) -> Self {
        Self { name, summary, kind: Kind::Choice(choices) }
    }

    /// Any text.
    pub const fn text(name: &'static str, default: &'static str, summary: &'static str) -> Self {
        Self { name, summary, kind: Kind::Text(default) }
    }

    pub(super) fn typed(
        name: &'static str,
        summary: &'static str,
        default_of: fn(usize) -> String,
        index: usize,
    ) -> Self {
        Self { name, summary, kind: Kind::Typed { default_of, index } }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it means, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The value that it has unless it is set, as it would be written.
    pub fn default_value(&self) -> String {
        match self.kind {
            Kind::Flag(default) => default.to_string(),
            Kind::Integer(default) => default.to_string(),
            Kind::Integers => String::new(),
            Kind::Choice(choices) => choices[0].to_owned(),
            Kind::Text(default) => default.to_owned(),
            Kind::Typed { default_of, index } => default_of(index),
        }
    }

    /// The error says what was expected.
    fn check(&self, text: &str) -> Result<(), String> {
        fn parses<T: OptionValue>(text: &str) -> Result<(), String> {
            T::parse(text).map(drop).ok_or_else(T::expected)
        }
        match self.kind {
            Kind::Flag(_) => parses::<bool>(text),
            Kind::Integer(_) => parses::<i64>(text),
            Kind::Integers => parses::<Vec<i64>>(text),
            Kind::Choice(choices) if !choices.contains(&text) => Err(format!("one of {}", choices.join(", "))),
            Kind::Choice(_) | Kind::Text(_) | Kind::Typed { .. } => Ok(()),
        }
    }
}

/// A pass that is ready to run: it has a value for each of its options, and any state.
///
/// # Panics
/// The getters panic if the pass declares no option of that name and kind.
#[derive(Clone)]
pub struct PassOptions {
    pass: &'static Pass,
    settings: Vec<Setting>,
    /// Present if the pass is a [`Transform`].
    value: Option<Box<dyn AnyTransform>>,
}

#[derive(Clone)]
struct Setting {
    option: PassOption,
    text: String,
}

impl PassOptions {
    /// With every option at its default.
    pub fn new(pass: &'static Pass) -> Self {
        let settings = pass.options().into_iter().map(|option| Setting { option, text: option.default_value() });
        let value = match pass.body {
            Body::Value { create, .. } => Some(create()),
            Body::Plain(_) | Body::Configured { .. } => None,
        };
        Self { pass, settings: settings.collect(), value }
    }

    /// Sets an option from its text. An unknown name or an unfit value is an error.
    pub fn with(mut self, name: &str, text: &str) -> Result<Self> {
        let pass = self.pass.name;
        ensure!(!self.settings.is_empty(), "the pass '{pass}' takes no options, and was given '{name}'");
        let Some(index) = self.position(name) else {
            let hint = did_you_mean(name, self.settings.iter().map(|setting| setting.option.name));
            bail!("the pass '{pass}' has no option '{name}'{hint}");
        };
        let outcome = match &mut self.value {
            Some(value) => value.field(index).set(text),
            None => self.settings[index].option.check(text),
        };
        if let Err(expected) = outcome {
            bail!("the option '{name}' of '{pass}' takes {expected}, not '{text}'");
        }
        text.clone_into(&mut self.settings[index].text);
        Ok(self)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.settings.iter().position(|setting| setting.option.name == name)
    }

    /// The pass.
    pub fn pass(&self) -> &'static Pass {
        self.pass
    }

    /// The value of any option, as text.
    pub fn text(&self, name: &str) -> &str {
        &self.settings[self.position(name).expect("a declared option")].text
    }

    /// The value of a flag.
    pub fn flag(&self, name: &str) -> bool {
        OptionValue::parse(self.text(name)).expect("a flag")
    }

    /// The value of an integer option.
    pub fn integer(&self, name: &str) -> i64 {
        OptionValue::parse(self.text(name)).expect("an integer option")
    }

    /// The values of a list option.
    pub fn integers(&self, name: &str) -> Vec<i64> {
        OptionValue::parse(self.text(name)).expect("a list of integers")
    }

    /// Runs the pass on an operation of any kind.
    pub fn run(&self, root: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
        let root = root.into();
        match self.pass.body {
            Body::Plain(run) => run(root, ir),
            Body::Configured { run, .. } => run(root, ir, self),
            Body::Value { .. } => self.value.as_ref().expect("made along with the options").transform(root, ir),
        }
    }
}

impl fmt::Debug for PassOptions {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.pass.name);
        for setting in &self.settings {
            fields.field(setting.option.name, &setting.text);
        }
        fields.finish()
    }
}

impl From<&'static Pass> for PassOptions {
    fn from(pass: &'static Pass) -> Self {
        Self::new(pass)
    }
}

impl<T: Transform> From<T> for PassOptions {
    fn from(mut value: T) -> Self {
        let pass: &'static Pass = const { &Pass::of::<T>() };
        let options = pass.options().into_iter().enumerate();
        let settings = options.map(|(index, option)| Setting { option, text: value.field(index).text() }).collect();
        Self { pass, settings, value: Some(Box::new(value)) }
    }
}
