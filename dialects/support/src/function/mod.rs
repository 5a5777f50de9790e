//! Operations that define a function.
//!
//! Such an operation has its body as its first region, and the attributes `sym_name`, `function_type`, `arg_attrs`
//! and `res_attrs`. [`parse`], [`print()`], [`verify`] and [`CALLABLE`] serve one that is shaped like `func.func`;
//! the others are built from [`Signature`] and the functions beside it. [`verify_return`] and [`verify_call`] check
//! the operations that leave and call one.
//!
//! ```
//! use marlstone_parser::prelude::*;
//! use marlstone_support::function;
//!
//! operations! {
//!     group kernel_operations;
//!
//!     /// A function of our own.
//!     op Kernel = "own.kernel" {
//!         attributes {
//!             sym_name: SymbolName,
//!             function_type: FunctionSignature,
//!             sym_visibility?: Str,
//!             arg_attrs?: ArrayOf<Dictionary>,
//!             res_attrs?: ArrayOf<Dictionary>,
//!         }
//!         regions { body: ANY_REGION }
//!         traits { IsolatedFromAbove, Symbol }
//!         implements { function::CALLABLE }
//!         syntax: custom(function::parse, function::print),
//!         verify: function::verify,
//!     }
//! }
//! # fn main() {}
//! ```

mod syntax;

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::interfaces::{Call, Callable};
use marlstone_ir::kinds::FunctionSignature;
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, DictionaryAttribute, Interface, Operation, Result, SymbolTables, Type,
    Visibility, bail, ensure,
};
pub use syntax::*;

use crate::{types_of, verify_types_match};

/// For a dialect: checks an attribute with the dialect's prefix on a function's argument or result of a given type.
pub struct SignatureVerifier {
    /// Checks one of an argument of the function.
    pub argument: fn(Operation, &Arena, Type, &str, Attribute) -> Result<()>,
    /// Checks one of a result.
    pub result: fn(Type, &str, Attribute) -> Result<()>,
}

impl Interface for SignatureVerifier {}

/// For a function whose `function_type` is a builtin one.
pub const CALLABLE: Callable = Callable { argument_types, result_types };

fn argument_types<'c>(function: Operation, ir: &Arena<'c>) -> Vec<Type<'c>> {
    let ty = function.attribute(ir, "function_type").and_then(FunctionSignature::decode);
    ty.map(|ty| ty.inputs().to_vec()).unwrap_or_default()
}

fn result_types<'c>(function: Operation, ir: &Arena<'c>) -> Vec<Type<'c>> {
    let ty = function.attribute(ir, "function_type").and_then(FunctionSignature::decode);
    ty.map(|ty| ty.results().to_vec()).unwrap_or_default()
}

/// The attributes of the argument or result at `index`, unless it has none. `list` is `arg_attrs` or `res_attrs`.
pub fn attributes_at<'c>(
    function: Operation,
    ir: &Arena<'c>,
    list: &str,
    index: usize,
) -> Option<DictionaryAttribute<'c>> {
    let entry = function.attribute(ir, list)?.cast::<ArrayAttribute>()?.get(index)?;
    entry.cast().filter(|entry: &DictionaryAttribute| !entry.is_empty())
}

/// Verifies a function whose `function_type` is a builtin one.
pub fn verify(function: Operation, ir: &Arena) -> Result<()> {
    let inputs = argument_types(function, ir);
    verify_attribute_lists(function, ir, inputs.len(), result_types(function, ir).len())?;
    match function.regions(ir)[0].entry_block(ir) {
        Some(entry) => verify_types_match("block argument", entry.argument_types(ir), "its type", inputs.into_iter()),
        None => {
            ensure!(function.visibility(ir) != Visibility::Public, "has no body, so it cannot be public");
            Ok(())
        }
    }
}

/// Verifies a terminator that gives its operands as the results of the function around it.
pub fn verify_return(terminator: Operation, ir: &Arena) -> Result<()> {
    let function = terminator.parent_operation(ir);
    let Some((function, callable)) = function.and_then(|it| Some((it, it.interface::<Callable>(ir)?))) else {
        bail!("must stand directly in a function");
    };
    let results = (callable.result_types)(function, ir);
    verify_types_match("operand", terminator.operand_types(ir), "the function's type", results.into_iter())
}

/// The [`SymbolUses`](marlstone_ir::interfaces::SymbolUses) of a [`Call`]: it names a function of the right type.
pub fn verify_call(call: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(interface) = call.interface::<Call>(ir) else { bail!("lacks the `Call` interface") };
    let Some(name) = interface.callee_of(call, ir) else { return Ok(()) };
    let callee = symbols.resolve(ir, call, name);
    let Some((callee, callable)) = callee.and_then(|it| Some((it, it.interface::<Callable>(ir)?))) else {
        bail!("calls {name}, which is no function");
    };
    let arguments = types_of(call.values_of(ir, interface.arguments), ir);
    verify_types_match("operand", arguments, "its callee", (callable.argument_types)(callee, ir).into_iter())?;
    verify_types_match("result", call.result_types(ir), "its callee", (callable.result_types)(callee, ir).into_iter())
}

/// `arg_attrs` and `res_attrs` have an entry for each argument and result, and hold only dialects' attributes.
pub fn verify_attribute_lists(
    function: Operation,
    ir: &Arena,
    argument_count: usize,
    result_count: usize,
) -> Result<()> {
    for (list, count) in [("arg_attrs", argument_count), ("res_attrs", result_count)] {
        let Some(entries) = function.attribute(ir, list).and_then(|list| list.cast::<ArrayAttribute>()) else {
            continue;
        };
        ensure!(entries.len() == count, "needs {count} entries in `{list}`, but has {}", entries.len());
        let is_result = list == "res_attrs";
        let declared =
            function.interface::<Callable>(ir).map(|it| if is_result { it.result_types } else { it.argument_types });
        let types = declared.map(|declared| declared(function, ir)).unwrap_or_default();
        for (index, entry) in entries.iter().enumerate() {
            for (name, value) in entry.cast().into_iter().flat_map(DictionaryAttribute::iter) {
                ensure!(name.bytes().contains(&b'.'), "needs a dialect's prefix on {name}, in `{list}`");
                let dialect = name.as_str().split_once('.').and_then(|(prefix, _)| ir.context().dialect(prefix));
                if let (Some(verifier), Some(&ty)) =
                    (dialect.and_then(|it| ir.context().dialect_interface::<SignatureVerifier>(it)), types.get(index))
                {
                    if is_result {
                        (verifier.result)(ty, name.as_str(), value)?;
                    } else {
                        (verifier.argument)(function, ir, ty, name.as_str(), value)?;
                    }
                }
            }
        }
    }
    Ok(())
}
