//! The text of a kernel's function, as it grows.

use std::fmt::Write;

pub(super) struct Code {
    /// Declarations at the start of the function.
    prologue: String,
    body: String,
    depth: usize,
    name_count: usize,
    /// Whether values must outlive the braces that define them, as under masks and among blocks that branch.
    pub(super) hoists_values: bool,
}

impl Code {
    pub(super) fn new() -> Self {
        Self { prologue: String::new(), body: String::new(), depth: 1, name_count: 0, hoists_values: false }
    }

    pub(super) fn finish(self) -> String {
        format!("fn run(group: vec3<u32>, local: vec3<u32>, thread: u32) {{\n{}{}}}\n", self.prologue, self.body)
    }

    /// The braces that are open.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    pub(super) fn line(&mut self, text: &str) {
        self.depth -= usize::from(text.starts_with('}'));
        _ = writeln!(self.body, "{:1$}{text}", "", 4 * self.depth);
        self.depth += usize::from(text.ends_with('{'));
    }

    pub(super) fn fresh(&mut self, stem: &str) -> String {
        self.name_count += 1;
        format!("{stem}{}", self.name_count)
    }

    /// Names the value that an expression has here.
    pub(super) fn define(&mut self, ty: &str, expression: &str) -> String {
        let name = self.fresh("v");
        if self.hoists_values {
            _ = writeln!(self.prologue, "    var {name}: {ty};");
            self.line(&format!("{name} = {expression};"));
        } else {
            self.line(&format!("let {name} = {expression};"));
        }
        name
    }

    /// Names a value for the whole function.
    pub(super) fn constant(&mut self, expression: &str) -> String {
        let name = self.fresh("c");
        _ = writeln!(self.prologue, "    let {name} = {expression};");
        name
    }

    /// A variable that the whole function sees.
    pub(super) fn variable(&mut self, ty: &str) -> String {
        let name = self.fresh("x");
        _ = writeln!(self.prologue, "    var {name}: {ty};");
        name
    }

    pub(super) fn assign(&mut self, variables: &[String], expressions: &[String]) {
        for (variable, expression) in variables.iter().zip(expressions) {
            self.line(&format!("{variable} = {expression};"));
        }
    }
}
