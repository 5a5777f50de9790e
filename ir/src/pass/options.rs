//! The options that a pass declares, and the values that it is given.

use super::{Body, Pass, did_you_mean};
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
        }
    }

    fn check(&self, value: &str) -> Result<(), String> {
        let (is_valid, expected) = match self.kind {
            Kind::Flag(_) => (parse_flag(value).is_some(), "true or false".to_owned()),
            Kind::Integer(_) => (value.parse::<i64>().is_ok(), "a whole number".to_owned()),
            Kind::Integers => (parse_integers(value).is_some(), "whole numbers with commas between them".to_owned()),
            Kind::Choice(choices) => (choices.contains(&value), format!("one of {}", choices.join(", "))),
            Kind::Text(_) => return Ok(()),
        };
        if is_valid { Ok(()) } else { Err(expected) }
    }
}

fn parse_flag(value: &str) -> Option<bool> {
    match value {
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

fn parse_integers(value: &str) -> Option<Vec<i64>> {
    value.split_terminator(',').map(|item| item.trim().parse().ok()).collect()
}

/// A pass with a value for each of its options.
///
/// # Panics
/// The getters panic if the pass declares no option of that name and kind.
#[derive(Clone, Debug)]
pub struct PassOptions {
    pass: &'static Pass,
    values: Vec<String>,
}

impl PassOptions {
    /// With every option at its default.
    pub fn new(pass: &'static Pass) -> Self {
        Self { pass, values: pass.options.iter().map(PassOption::default_value).collect() }
    }

    /// Sets an option from its text. An unknown name or an unfit value is an error.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        let Pass { name: pass, options, .. } = self.pass;
        ensure!(!options.is_empty(), "the pass '{pass}' takes no options, and was given '{name}'");
        let Some(index) = options.iter().position(|option| option.name == name) else {
            bail!("the pass '{pass}' has no option '{name}'{}", did_you_mean(name, options.iter().map(|it| it.name)));
        };
        if let Err(expected) = options[index].check(value) {
            bail!("the option '{name}' of '{pass}' takes {expected}, not '{value}'");
        }
        value.clone_into(&mut self.values[index]);
        Ok(self)
    }

    /// The pass.
    pub fn pass(&self) -> &'static Pass {
        self.pass
    }

    /// The value of a text or choice option.
    pub fn text(&self, name: &str) -> &str {
        &self.values[self.pass.options.iter().position(|option| option.name == name).expect("a declared option")]
    }

    /// The value of a flag.
    pub fn flag(&self, name: &str) -> bool {
        parse_flag(self.text(name)).expect("a flag")
    }

    /// The value of an integer option.
    pub fn integer(&self, name: &str) -> i64 {
        self.text(name).parse().expect("an integer option")
    }

    /// The values of a list option.
    pub fn integers(&self, name: &str) -> Vec<i64> {
        parse_integers(self.text(name)).expect("a list of integers")
    }

    /// Runs the pass on an operation of any kind.
    pub fn run(&self, root: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
        let root = root.into();
        match self.pass.body {
            Body::Plain(run) => run(root, ir),
            Body::Configured(run) => run(root, ir, self),
        }
    }
}

impl From<&'static Pass> for PassOptions {
    fn from(pass: &'static Pass) -> Self {
        Self::new(pass)
    }
}
