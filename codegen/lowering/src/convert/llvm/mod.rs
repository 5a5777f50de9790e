//! From func, arith, cf, complex, index, math, memref, ub and vector to the llvm dialect, with MLIR's calling convention and memref
//! descriptors. An `index` becomes an `i64` unless an option says otherwise. What cannot be converted stays, behind casts.

mod arithmetic;
mod branches;
mod complex;
mod descriptor;
mod divisions;
mod emit;
mod functions;
mod math;
mod memory;
pub(crate) mod passes;
pub(crate) mod types;
mod unranked;
mod vectors;
mod views;

use std::cell::RefCell;

use emit::Llvm;
use hashbrown::HashSet;
use marlstone_ir::{
    Arena, Operation, OperationView, Result, SymbolTables, Value,
    conversion::{Conversion, ConversionTarget, Converted, TypeConverter},
    definition::dialect_of,
    rewrite::require,
};

use super::complex::Division;
use crate::tidy::fold_once;

/// The dialects that [`convert_to_llvm`] can convert.
const CONVERTIBLE_TO_LLVM: [&str; 9] = ["arith", "cf", "complex", "func", "index", "math", "memref", "ub", "vector"];

/// The dialects in which complex and vector operations are spelled out first.
const HELPERS: [&str; 2] = ["arith", "math"];

/// What the options of the passes ask for.
#[derive(Clone, Copy, Default)]
struct Options {
    has_bare_pointers: bool,
    keeps_log1p: bool,
    uses_aligned_alloc: bool,
    uses_generic_functions: bool,
    has_narrow_lane_numbers: bool,
    reassociates: bool,
    aligns_whole_vectors: bool,
    contraction: vectors::Contraction,
    transposition: vectors::Transposition,
    division: Division,
    types: types::Types,
}

/// Converts the named dialects among [`CONVERTIBLE_TO_LLVM`].
fn convert_to_llvm(root: Operation, ir: &mut Arena, dialects: &[&str], options: Options) -> Result<()> {
    if dialects.contains(&"func") {
        functions::check_bare_pointers(root, ir, options)?;
    }
    let is_spelled_out = dialects.iter().any(|it| ["complex", "vector"].contains(it));
    let is_kept =
        |it: &Operation| HELPERS.iter().any(|helper| !dialects.contains(helper) && dialect_of(it.name(ir)) == *helper);
    let kept = is_spelled_out.then(|| root.walk(ir).filter(is_kept).collect::<HashSet<_>>());
    if dialects.contains(&"vector") {
        vectors::prepare(root, ir);
    }
    if dialects.contains(&"complex") {
        super::complex::convert_complex_to_standard(root, ir, options.division);
    }
    ir.context().register_unchecked(&marlstone_llvm::DIALECT);
    fold_once(root, ir, |it, ir| dialects.contains(&dialect_of(it.name(ir))));
    let (mut converter, target, symbols) = (TypeConverter::new(), ConversionTarget::new(), RefCell::default());
    converter.add(move |ty| options.types.lowered(ty));
    let mut rules = Rules {
        conversion: Conversion::new(&target, &converter),
        symbols: &symbols,
        dialects,
        kept: kept.as_ref(),
        options,
    };
    for add in [arithmetic::add, divisions::add, math::add, branches::add, functions::add, memory::add, views::add] {
        add(&mut rules);
    }
    complex::add(&mut rules);
    vectors::add(&mut rules);
    rules.conversion.apply_partially(root, ir)
}

/// The values that stand for an operation's results; `None`, with nothing built, if it cannot be converted.
type Lowered = Option<Vec<Value>>;

struct Rules<'a> {
    conversion: Conversion<'a>,
    symbols: &'a RefCell<SymbolTables>,
    dialects: &'a [&'a str],
    /// If the [`HELPERS`] are converted too, those of their operations that were there before, and stay.
    kept: Option<&'a HashSet<Operation>>,
    options: Options,
}

impl Rules<'_> {
    /// The rule gets converted operands, and runs only if LLVM has a type for each operand and result.
    fn add<V: OperationView>(&mut self, rule: impl Fn(&mut Llvm, V, &[Value]) -> Lowered + 'static) {
        let dialect = dialect_of(V::definition().name);
        if !(self.dialects.contains(&dialect) || self.kept.is_some() && HELPERS.contains(&dialect)) {
            return;
        }
        let (symbols, kept, options) = (self.symbols, self.kept, self.options);
        self.conversion.add(move |view: V, operands, rewriter| {
            let operation: Operation = view.into();
            require(kept.is_none_or(|kept| !kept.contains(&operation)))?;
            let mut own = operation.operand_types(rewriter).chain(operation.result_types(rewriter));
            require(own.all(|ty| options.types.lowered(ty).is_some()))?;
            drop(own);
            rule(&mut Llvm::new(rewriter, operation, &mut symbols.borrow_mut(), options), view, operands)
                .map(Converted::Replaced)
        });
    }

    /// As [`Self::add`], for an operation that treats each element alike. The rule sees no vector of several dimensions.
    fn add_elementwise<V: OperationView>(&mut self, rule: impl Fn(&mut Llvm, V, &[Value]) -> Lowered + 'static) {
        self.add(move |e, view: V, operands| e.by_rows(operands, &|e, row| rule(e, view, row)));
    }
}
