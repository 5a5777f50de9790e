//! The checks in the order in which mlir-opt makes them, which decides the fault that is reported first.
//!
//! A check may rely on those before it, so a fault ends the work on its function. Other functions are still checked.

use super::{blocks, fields, inference, relations, structure, sweep, traits};
use crate::{Arena, Diagnostic, Dominance, Operation, Result, SymbolTables, Traits};

pub(super) struct Checker<'a> {
    ir: &'a Arena<'a>,
    faults: Vec<Diagnostic>,
    most_faults: usize,
    checks_symbol_uses: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn new(ir: &'a Arena, most_faults: usize, checks_symbol_uses: bool) -> Self {
        Self { ir, faults: Vec::new(), most_faults, checks_symbol_uses }
    }

    pub(super) fn faults_in(mut self, root: Operation) -> Vec<Diagnostic> {
        let ir = self.ir;
        self.faults.extend(root.walk(ir).filter_map(|it| fields::verify_layout(it, ir).err()).take(self.most_faults));
        if self.faults.is_empty() {
            self.apart(|checker| checker.verify_with_uses(root));
        }
        self.faults
    }

    /// Runs checks whose fault does not stop those of their siblings.
    fn apart(&mut self, verify: impl FnOnce(&mut Self) -> Result<()>) {
        if self.faults.len() < self.most_faults
            && let Err(fault) = verify(self)
            && self.faults.len() < self.most_faults
        {
            self.faults.push(fault);
        }
    }

    fn verify_with_uses(&mut self, operation: Operation) -> Result<()> {
        let (ir, earlier_faults) = (self.ir, self.faults.len());
        self.verify_tree(operation)?;
        if self.faults.len() > earlier_faults {
            return Ok(());
        }
        let mut dominance = Dominance::new();
        // The insides of isolated operations have had their own turn.
        let is_isolated = |nested: Operation| nested.has(ir, Traits::IsolatedFromAbove);
        for_each_inside(operation, ir, is_isolated, |user| structure::verify_operands(user, ir, &mut dominance))
    }

    /// Isolated operations come after all their siblings.
    fn verify_tree(&mut self, operation: Operation) -> Result<()> {
        let (ir, earlier_faults) = (self.ir, self.faults.len());
        let blame = |diagnostic| operation.blame(ir, diagnostic);
        verify_on_entry(operation, ir).map_err(blame)?;
        let is_isolated = |nested: &Operation| nested.has(ir, Traits::IsolatedFromAbove);
        let is_table = operation.has(ir, Traits::SymbolTable);
        for block in blocks(operation, ir) {
            structure::verify_block_start(block, ir).map_err(blame)?;
            for nested in block.operations(ir).filter(|nested| !is_isolated(nested)) {
                if is_table && nested.has(ir, Traits::Symbol) {
                    self.apart(|checker| checker.verify_tree(nested));
                } else {
                    self.verify_tree(nested)?;
                }
            }
            structure::verify_block_end(block, ir)?;
        }
        for nested in blocks(operation, ir).flat_map(|block| block.operations(ir)).filter(is_isolated) {
            // Most functions are right, which a sweep finds out faster. Sweeping tables too would repeat work at each depth.
            let is_right = || !nested.has(ir, Traits::SymbolTable) && is_table && sweep::verify(nested, ir).is_ok();
            self.apart(|checker| if is_right() { Ok(()) } else { checker.verify_with_uses(nested) });
        }
        if self.faults.len() > earlier_faults {
            return Ok(());
        }
        self.verify_on_exit(operation).map_err(blame)
    }

    fn verify_on_exit(&mut self, operation: Operation) -> Result<()> {
        let (ir, earlier_faults) = (self.ir, self.faults.len());
        if !operation.is_registered(ir) {
            return structure::verify_unregistered(operation, ir);
        }
        relations::verify_implicit_terminator(operation, ir)?;
        if operation.has(ir, Traits::SymbolTable) {
            traits::verify_unique_symbols(operation, ir)?;
        }
        if operation.has(ir, Traits::SymbolTable) && self.checks_symbol_uses {
            let (mut tables, is_closed) = (SymbolTables::new(), |nested| traits::hides_outer_symbols(nested, ir));
            for_each_inside(operation, ir, is_closed, |user| {
                self.apart(|_| traits::verify_symbol_uses(user, ir, &mut tables).map_err(|it| operation.blame(ir, it)));
                Ok(())
            })?;
        }
        let verify_regions = operation.definition(ir).verify_regions.filter(|_| self.faults.len() == earlier_faults);
        verify_regions.map_or(Ok(()), |verify| verify(operation, ir))
    }
}

fn for_each_inside(
    root: Operation,
    ir: &Arena,
    is_closed: impl Fn(Operation) -> bool,
    mut verify: impl FnMut(Operation) -> Result<()>,
) -> Result<()> {
    let mut walk = root.walk(ir);
    walk.next();
    while let Some(operation) = walk.next() {
        verify(operation)?;
        if is_closed(operation) {
            walk.skip_nested();
        }
    }
    Ok(())
}

fn verify_on_entry(operation: Operation, ir: &Arena) -> Result<()> {
    structure::verify_successors_are_last(operation, ir)?;
    structure::verify_discardable_attributes(operation, ir)?;
    if operation.is_registered(ir) {
        fields::verify_value_types(operation, ir)?;
        fields::verify_block_counts(operation, ir)?;
        traits::verify_structural_traits(operation, ir)?;
        traits::verify_type_traits(operation, ir)?;
        relations::verify_type_rules(operation, ir)?;
        relations::verify_other_rules(operation, ir)?;
        structure::verify_branch(operation, ir)?;
        operation.definition(ir).verify.map_or(Ok(()), |verify| verify(operation, ir))?;
        inference::verify_inferred_results(operation, ir)?;
    }
    structure::verify_regions(operation, ir)
}
