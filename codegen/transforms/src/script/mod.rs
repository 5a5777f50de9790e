//! Runs transform scripts.
//!
//! Each value of a script is bound to a list of entries: operations or values of the payload, or attributes. A step
//! reads the lists of its operands, changes the payload, and binds its results. A step that consumes a handle may
//! destroy what the handle lists, so from then on every handle to those operations, or to anything inside them, is
//! invalid.
//!
//! A step fails in one of two ways. A silenceable failure says that the step does not apply, and a sequence or matcher
//! may go on after it. A definite failure ends the script.

mod interpreter;
mod step;
mod steps;

use marlstone_ir::pass::{Pass, Transform, TypedOption};
use marlstone_ir::{
    Arena, Attribute, Diagnostic, IntegerAttribute, Operation, Result, StringAttribute, Type, Value, bail,
};
use marlstone_transform::{NamedSequenceOperation, TARGET_TAG, WITH_NAMED_SEQUENCE};

use self::interpreter::Interpreter;

/// The passes of this family.
pub const PASSES: &[&Pass] = &[&TRANSFORM_INTERPRETER];

/// `--transform-interpreter`: runs a named sequence on the module that holds it.
pub static TRANSFORM_INTERPRETER: Pass = Pass::of::<TransformInterpreter>();

/// The sequence that a script starts from, unless another is named.
pub const MAIN: &str = "__transform_main";

/// One entry of a handle or parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Entry<'c> {
    Operation(Operation),
    Value(Value),
    Attribute(Attribute<'c>),
}

#[derive(Debug)]
enum Failure {
    Silenceable(Diagnostic),
    Definite(Diagnostic),
}

/// A transform that refuses its operation has changed nothing, so the script may go on.
impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        match diagnostic.kind() {
            marlstone_ir::DiagnosticKind::Unsupported => Self::Silenceable(diagnostic),
            _ => Self::Definite(diagnostic),
        }
    }
}

type Outcome<T = ()> = Result<T, Failure>;

/// [`TRANSFORM_INTERPRETER`] with its options.
#[derive(Clone, Debug)]
pub struct TransformInterpreter {
    /// The name of the sequence to run.
    pub entry_point: String,
    /// The `transform.target_tag` of the operation to start from. If empty, it is the pass's own.
    pub payload_root_tag: String,
    /// What the sequence's other arguments list: `name` for operations, `^name` for their results, `#1;2` for numbers.
    pub trailing_arguments: Vec<String>,
    /// Whether only the consumed handle itself becomes invalid.
    pub skips_expensive_checks: bool,
}

impl Default for TransformInterpreter {
    fn default() -> Self {
        Self {
            entry_point: MAIN.to_owned(),
            payload_root_tag: String::new(),
            trailing_arguments: Vec::new(),
            skips_expensive_checks: false,
        }
    }
}

impl Transform for TransformInterpreter {
    const NAME: &str = "transform-interpreter";
    const SUMMARY: &str = "Run a transform script";
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("debug-bind-trailing-args", "What the other arguments list", |it| &mut it.trailing_arguments),
        TypedOption::new("debug-payload-root-tag", "The tag of the operation to start from", |it| {
            &mut it.payload_root_tag
        }),
        TypedOption::new("disable-expensive-checks", "Do not look for aliases of consumed handles", |it| {
            &mut it.skips_expensive_checks
        }),
        TypedOption::new("entry-point", "The sequence to run", |it| &mut it.entry_point),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let Some(sequence) = find_sequence(root, &self.entry_point, ir) else {
            return Err(root.error(ir, format_args!("holds no transform.named_sequence @{}", self.entry_point)));
        };
        let payload = self.payload_root(root, ir)?;
        let mut arguments = vec![vec![Entry::Operation(payload)]];
        for binding in &self.trailing_arguments {
            arguments.push(trailing_argument(binding, payload, ir)?);
        }
        match Interpreter::new(ir, !self.skips_expensive_checks).call(sequence, arguments, false) {
            Ok(_) => Ok(()),
            Err(Failure::Silenceable(diagnostic) | Failure::Definite(diagnostic)) => Err(diagnostic),
        }
    }
}

impl TransformInterpreter {
    fn payload_root(&self, root: Operation, ir: &Arena) -> Result<Operation> {
        if self.payload_root_tag.is_empty() {
            return Ok(root);
        }
        let tag = StringAttribute::new(ir.context(), &self.payload_root_tag);
        let tagged: Vec<Operation> =
            root.walk(ir).filter(|it| it.attribute(ir, TARGET_TAG) == Some(tag.into())).collect();
        match tagged[..] {
            [payload] => Ok(payload),
            _ => Err(root.error(ir, format_args!("needs one operation with the tag {tag}, but has {}", tagged.len()))),
        }
    }
}

fn trailing_argument<'c>(binding: &str, payload: Operation, ir: &Arena<'c>) -> Result<Vec<Entry<'c>>> {
    let named = |name: &str| payload.walk_post_order(ir).filter(|it| it.name(ir) == name).collect::<Vec<_>>();
    if let Some(name) = binding.strip_prefix('^') {
        return Ok(named(name).iter().flat_map(|it| it.results(ir)).map(|&result| Entry::Value(result)).collect());
    }
    let Some(numbers) = binding.strip_prefix('#') else {
        return Ok(named(binding).into_iter().map(Entry::Operation).collect());
    };
    let parse = |text: &str| match text.parse() {
        Ok(number) => Ok(Entry::Attribute(IntegerAttribute::new(Type::integer(ir.context(), 64), number).into())),
        Err(_) => bail!("needs an integer in `debug-bind-trailing-args`, not `{text}`"),
    };
    numbers.split(';').map(parse).collect()
}

fn find_sequence(root: Operation, name: &str, ir: &Arena) -> Option<Operation> {
    root.walk(ir)
        .find(|it| it.is::<NamedSequenceOperation>(ir) && it.symbol_name(ir).is_some_and(|it| it.as_str() == name))
}

/// Runs a module's script, if it has one, and then erases every named sequence. Gives whether there was one to run.
pub fn apply_and_erase_scripts(module: Operation, ir: &mut Arena) -> Result<bool> {
    let has_script = find_sequence(module, MAIN, ir).is_some();
    if has_script {
        TransformInterpreter::default().run(module, ir)?;
    }
    let holders: Vec<Operation> =
        module.walk_post_order(ir).filter(|it| it.attribute(ir, WITH_NAMED_SEQUENCE).is_some()).collect();
    for holder in holders {
        let held = |ir: &Arena| holder.regions(ir).iter().flat_map(|region| region.operations(ir)).collect::<Vec<_>>();
        let sequences: Vec<Operation> = held(ir).into_iter().filter(|it| it.is::<NamedSequenceOperation>(ir)).collect();
        Operation::erase_all(ir, &sequences);
        holder.remove_attribute(ir, WITH_NAMED_SEQUENCE);
        if holder != module && held(ir).is_empty() {
            holder.erase(ir);
        }
    }
    Ok(has_script)
}
