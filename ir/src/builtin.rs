//! The builtin dialect's operations. Every context has them.

use crate::{
    Arena, Block, Location, Operation, OperationDefinition, Result, Traits,
    definition::{AttributeField, AttributeKind, Interfaces, prelude::*},
    ensure,
    rewrite::{Fold, Folded},
};

operations! {
    group builtin_operations;

    /// The usual top-level container: one block of symbols and other operations, in no particular order.
    op Module = "builtin.module" {
        attributes { sym_name?: SymbolName, sym_visibility?: Str }
        regions { body_region: SINGLE_BLOCK }
        traits {
            AffineScope, IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, GraphRegions, Symbol, SymbolTable,
        }
        implements { DefaultDialect("builtin") }
        verify: verify_module,
    }

    /// Stands for a conversion between types that a later pass will remove or spell out.
    op UnrealizedConversionCast = "builtin.unrealized_conversion_cast" {
        operands { inputs*: ANY_TYPE }
        results { outputs*: ANY_TYPE }
        traits { Pure }
        implements { Fold(fold_cast), InlinableIf(|_, _, _| false) }
        verify: verify_cast,
    }
}

dialect! {
    /// The module, and the cast that conversions leave behind.
    Builtin = "builtin" {
        operations { builtin_operations }
    }
}

impl ModuleOperation {
    /// A detached module with an empty body.
    pub fn empty<'c>(ir: &mut Arena<'c>, location: Location<'c>) -> Self {
        let module = Self::builder(location).build(ir);
        module.body_region(ir).add_block(ir, &[], location);
        module
    }

    /// The block that holds its operations.
    pub fn body(self, ir: &Arena) -> Block {
        self.body_region(ir).entry_block(ir).expect("a verified module has a block")
    }
}

fn verify_module(module: ModuleOperation, ir: &Arena) -> Result<()> {
    for (name, _) in module.discardable_attributes(ir).iter() {
        ensure!(name.bytes().contains(&b'.'), "takes only attributes with a dialect's prefix, and {name} has none");
    }
    Ok(())
}

fn verify_cast(cast: UnrealizedConversionCastOperation, ir: &Arena) -> Result<()> {
    ensure!(!cast.outputs(ir).is_empty(), "needs at least one result");
    Ok(())
}

/// A cast to the same types, or back to those that an earlier cast started from, is no cast.
fn fold_cast<'c>(cast: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let inner = cast.operands(ir).first()?.defined_by::<UnrealizedConversionCastOperation>(ir);
    let inner = inner.map(Operation::from).filter(|&inner| inner != cast && inner.results(ir) == cast.operands(ir));
    let origin = std::iter::once(cast).chain(inner).find(|it| it.operand_types(ir).eq(cast.result_types(ir)))?;
    Some(Folded::values(origin.operands(ir)))
}

pub(crate) const NAME_SLOT: usize = 0;
pub(crate) const PROPERTIES_SLOT: usize = 1;

const HIDDEN_SLOT: AttributeField =
    AttributeField { name: "", accessor: "", rule: AnyAttribute::RULE, is_optional: true, default: None };

/// Stands for every operation that no dialect defines. Its slots hold the name and the opaque properties.
pub(crate) static UNREGISTERED: OperationDefinition = OperationDefinition {
    name: "",
    documentation: "",
    operands: &[],
    attributes: &[HIDDEN_SLOT; 2],
    results: &[],
    regions: &[],
    successors: &[],
    traits: Traits::empty(),
    rules: &[],
    interfaces: Interfaces(&[]),
    infer: None,
    verify: None,
    verify_regions: None,
    derived: crate::__private::Derived::new(),
}
.counted();
