//! Turning definitions into dialects that a context knows.
//!
//! A loaded dialect has two halves. Its [`tables`] hold only names, because the IR points at tables that live as long as
//! the process. What its operations, types and attributes must satisfy is a [`Schema`] for each, which is kept, and
//! freed, with the context. The verifier of every table looks its schema up by name.

mod constraints;
mod kinds;
mod reader;
mod schema;
mod tables;

use std::collections::HashMap;

use marlstone_ir::{Arena, Context, Operation, Result};
use marlstone_parser::Source;

use self::schema::Schema;
use crate::DialectOperation;

/// The schemas of one call of [`load`], by full name. That of a type starts with `!`, and that of an attribute with `#`.
struct Schemas(HashMap<String, Schema>);

fn schema_of<'c>(context: &'c Context, name: &str) -> Option<&'c Schema> {
    context.kept::<Schemas>().find_map(|schemas| schemas.0.get(name))
}

/// Registers each `irdl.dialect` inside `root` with the arena's context. After an error, none is registered.
///
/// The operations of such a dialect have only the generic form. Its names stay in memory until the process ends, once for
/// each distinct list of them, and its constraints are freed with the context.
pub fn load(root: impl Into<Operation>, ir: &Arena) -> Result<()> {
    let root = root.into();
    root.verify(ir)?;
    let context = ir.context();
    let definitions: Vec<DialectOperation> = root.walk(ir).filter_map(|operation| operation.cast(ir)).collect();
    let mut outlines: Vec<tables::Outline> = Vec::new();
    let mut reader = reader::Reader::new(&definitions, ir);
    for &definition in &definitions {
        let outline = reader.read_dialect(definition)?;
        if context.dialect(&outline.name).is_some() || outlines.iter().any(|earlier| earlier.name == outline.name) {
            return Err(definition.error(ir, format_args!("defines `{}`, which is registered already", outline.name)));
        }
        outlines.push(outline);
    }
    context.keep(Schemas(reader.into_schemas()));
    for outline in outlines {
        context.register_unchecked(tables::dialect(outline));
    }
    Ok(())
}

/// Reads definitions from text or bytecode, and [loads](load) them.
///
/// ```
/// use marlstone_ir::{Arena, Context};
///
/// let context = Context::new();
/// let definition = "irdl.dialect @clock {
///   irdl.operation @now {
///     %ticks = irdl.is i64
///     irdl.results(ticks: %ticks)
///   }
/// }";
/// marlstone_irdl::load_source(&context, definition)?;
///
/// let mut ir = Arena::new(&context);
/// let module = marlstone_parser::parse_module(&mut ir, r#"%0 = "clock.now"() : () -> f32"#)?;
/// assert!(module.verify(&ir).is_err());
/// # Ok::<(), marlstone_ir::Diagnostic>(())
/// ```
pub fn load_source<'s>(context: &Context, source: impl Into<Source<'s>>) -> Result<()> {
    context.register_unchecked(&crate::DIALECT);
    let mut ir = Arena::new(context);
    let module = marlstone_parser::parse_module(&mut ir, source)?;
    load(module, &ir)
}
