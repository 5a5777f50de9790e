//! From func, arith, cf, index, math, memref and ub to the llvm dialect, with MLIR's calling convention and memref
//! descriptors. An `index` becomes an `i64`. What cannot be converted stays, behind casts.

mod arithmetic;
mod branches;
mod descriptor;
mod divisions;
mod emit;
mod functions;
mod math;
mod memory;
mod types;
mod unranked;
mod views;

use std::cell::RefCell;

use emit::Llvm;
use marlstone_ir::{
    Arena, Operation, OperationView, Result, SymbolTables, Value,
    conversion::{Conversion, ConversionTarget, Converted, TypeConverter},
};

use crate::tidy::fold_once;

/// The dialects that [`convert_to_llvm`] can convert.
pub(crate) const CONVERTIBLE_TO_LLVM: [&str; 7] = ["arith", "cf", "func", "index", "math", "memref", "ub"];

/// `convert-to-llvm`, for the named dialects among [`CONVERTIBLE_TO_LLVM`].
pub(crate) fn convert_to_llvm(root: Operation, ir: &mut Arena, dialects: &[&str]) -> Result<()> {
    if let Some(bare) =
        root.walk(ir).find(|it| dialects.contains(&"func") && it.attribute(ir, "llvm.bareptr").is_some())
    {
        return Err(bare.unsupported(ir, "asks for bare pointers, but memrefs can only be passed as descriptors"));
    }
    ir.context().register_unchecked(&marlstone_llvm::DIALECT);
    fold_once(root, ir, |it, ir| it.name(ir).split_once('.').is_some_and(|name| dialects.contains(&name.0)));
    let (mut converter, target, symbols) = (TypeConverter::new(), ConversionTarget::new(), RefCell::default());
    converter.add(types::lowered);
    let mut rules = Rules { conversion: Conversion::new(&target, &converter), symbols: &symbols, dialects };
    for add in [arithmetic::add, divisions::add, math::add, branches::add, functions::add, memory::add, views::add] {
        add(&mut rules);
    }
    rules.conversion.apply_partially(root, ir)
}

/// The values that stand for an operation's results; `None`, with nothing built, if it cannot be converted.
type Lowered = Option<Vec<Value>>;

struct Rules<'a> {
    conversion: Conversion<'a>,
    symbols: &'a RefCell<SymbolTables>,
    dialects: &'a [&'a str],
}

impl Rules<'_> {
    /// The rule gets converted operands, and runs only if LLVM has a type for each operand and result.
    fn add<V: OperationView>(&mut self, rule: impl Fn(&mut Llvm, V, &[Value]) -> Lowered + 'static) {
        if !V::definition().name.split_once('.').is_some_and(|name| self.dialects.contains(&name.0)) {
            return;
        }
        let symbols = self.symbols;
        self.conversion.add(move |view: V, operands, rewriter| {
            let operation: Operation = view.into();
            let mut own = operation.operand_types(rewriter).chain(operation.result_types(rewriter));
            own.all(|ty| types::lowered(ty).is_some()).then_some(())?;
            drop(own);
            rule(&mut Llvm::new(rewriter, operation, &mut symbols.borrow_mut()), view, operands)
                .map(Converted::Replaced)
        });
    }

    /// As [`Self::add`], for an operation that treats each element alike. The rule sees no vector of several dimensions.
    fn add_elementwise<V: OperationView>(&mut self, rule: impl Fn(&mut Llvm, V, &[Value]) -> Lowered + 'static) {
        self.add(move |e, view: V, operands| e.by_rows(operands, &|e, row| rule(e, view, row)));
    }
}
