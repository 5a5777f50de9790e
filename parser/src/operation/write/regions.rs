//! Regions and blocks.

use marlstone_ir::{Block, DenseElementsAttribute, Operation, Region, Traits, interfaces::DefaultDialect};
use rayon::prelude::*;

use super::{OperationPrinter, new_printer};

/// What a region's text leaves to the operation's own syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionStyle {
    entry_arguments: bool,
    terminators: bool,
    empty_entry: bool,
}

impl RegionStyle {
    /// Declares the entry block's arguments in a header, if it has any.
    pub const FULL: Self = Self { entry_arguments: true, terminators: true, empty_entry: false };
    /// For an operation that declares the entry block's arguments itself.
    pub const WITHOUT_ARGUMENTS: Self = Self { entry_arguments: false, ..Self::FULL };
    pub(super) const GENERIC: Self = Self { empty_entry: true, ..Self::FULL };

    /// Shows or hides the entry block's terminator.
    #[must_use]
    pub const fn with_terminators(self, terminators: bool) -> Self {
        Self { terminators, ..self }
    }
}

/// The operations or constant elements that are worth a thread.
const PARALLEL_THRESHOLD: usize = 4096;

impl OperationPrinter<'_, '_> {
    /// Writes `{`, the blocks, and `}`.
    pub fn region(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        self.text("{\n");
        let owner =
            region.parent_operation(ir).and_then(|owner| owner.definition(ir).interfaces.get::<DefaultDialect>());
        let outer_dialect = std::mem::replace(&mut self.default_dialect, owner.map_or("", |dialect| dialect.0));
        for block in region.blocks(ir) {
            let is_entry = block.is_entry(ir);
            let has_header =
                style.entry_arguments && !block.arguments(ir).is_empty() || style.empty_entry && block.is_empty(ir);
            if has_header || !is_entry {
                self.block_header(block);
            }
            let hidden = block
                .last_operation(ir)
                .filter(|last| is_entry && !style.terminators && last.has(ir, Traits::Terminator));
            self.indented(|printer| printer.block_body(block, hidden));
        }
        self.default_dialect = outer_dialect;
        self.indentation();
        self.text("}");
    }

    pub(super) fn block(&mut self, block: Block) {
        self.block_header(block);
        self.indented(|printer| printer.block_body(block, None));
    }

    fn block_header(&mut self, block: Block) {
        let ir = self.ir;
        self.indentation();
        self.label(block);
        if !block.arguments(ir).is_empty() {
            self.text("(");
            self.separated(block.arguments(ir), |printer, &argument| printer.argument(argument, None));
            self.text(")");
        }
        self.text(":");
        let mut predecessors: Vec<Block> = block.predecessors(ir).collect();
        predecessors.sort_by_key(|&predecessor| self.names.of_block(predecessor));
        match predecessors.len() {
            0 if block.is_entry(ir) => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.text(&format!("  // {count} preds: ")),
        }
        self.separated(predecessors, Self::label);
        self.text("\n");
    }

    fn block_body(&mut self, block: Block, hidden: Option<Operation>) {
        let shown = block.operations(self.ir).filter(|&operation| Some(operation) != hidden);
        if self.may_fork && self.is_worth_forking(block) {
            return self.fork(&shown.collect::<Vec<_>>());
        }
        shown.for_each(|operation| self.line(operation));
    }

    #[inline]
    fn line(&mut self, operation: Operation) {
        self.indentation();
        self.statement(operation);
        self.text("\n");
    }

    /// Only blocks near the top are asked, so that measuring stays linear.
    fn is_worth_forking(&self, block: Block) -> bool {
        let ir = self.ir;
        let weight = |operation: Operation| {
            let constants =
                operation.inherent_attributes(ir).filter_map(|(_, value)| value.cast::<DenseElementsAttribute>());
            1 + constants.filter(|constant| !constant.is_splat()).map(|constant| constant.len()).sum::<usize>()
        };
        let mut weights = block.operations(ir).flat_map(|operation| operation.walk(ir)).map(weight);
        let mut total = 0;
        self.indent <= 6
            && block.operations(ir).nth(3).is_some()
            && weights.any(|weight| {
                total += weight;
                total >= PARALLEL_THRESHOLD
            })
    }

    #[inline(never)]
    fn fork(&mut self, operations: &[Operation]) {
        let (ir, display) = (self.ir, self.printer.options());
        let before = std::mem::replace(&mut self.printer, new_printer(ir, display));
        self.finished.push(before.into_parts());
        let Self { names, ref spellings, options, indent, default_dialect, .. } = *self;
        let share = operations.len().div_ceil(rayon::current_num_threads() * 8);
        self.finished.par_extend(operations.par_chunks(share).map(|operations| {
            let (printer, spellings) = (new_printer(ir, display), spellings.clone());
            let mut printer = Self {
                printer,
                ir,
                names,
                spellings,
                options,
                indent,
                default_dialect,
                finished: Vec::new(),
                may_fork: false,
            };
            operations.iter().for_each(|&operation| printer.line(operation));
            printer.printer.into_parts()
        }));
    }
}
