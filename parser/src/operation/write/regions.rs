//! Regions and blocks.

use marlstone_ir::{Block, DenseElementsAttribute, Operation, OperationRange, Region, Traits};
use rayon::prelude::*;

use super::{Compiled, OperationPrinter, Scratch, new_printer};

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

    /// Shows or hides the entry block's terminator. One with attributes of its own is always shown.
    #[must_use]
    pub const fn with_terminators(self, terminators: bool) -> Self {
        Self { terminators, ..self }
    }
}

/// The elements of a constant that is worth a thread.
const LARGE_CONSTANT: usize = 4096;

impl OperationPrinter<'_, '_> {
    /// Writes `{`, the blocks, and `}`.
    pub fn region(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        self.text("{\n");
        let dialect =
            region.parent_operation(ir).map_or("", |owner| Compiled::of(owner.definition(ir)).default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
        for block in region.blocks(ir) {
            let is_entry = block.is_entry(ir);
            let has_header =
                style.entry_arguments && !block.arguments(ir).is_empty() || style.empty_entry && block.is_empty(ir);
            if has_header || !is_entry {
                self.block_header(block);
            }
            let hidden = block
                .last_operation(ir)
                .filter(|last| is_entry && !style.terminators && last.has(ir, Traits::Terminator))
                .filter(|last| !last.has_discardable_attributes(ir));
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
        let ranges = if self.may_fork { self.ranges_of(block) } else { Vec::new() };
        if ranges.is_empty() {
            self.lines(OperationRange::new(block.first_operation(self.ir), None), hidden)
        } else {
            self.fork(&ranges, hidden)
        }
    }

    #[inline(never)]
    fn lines(&mut self, range: OperationRange, hidden: Option<Operation>) {
        for operation in range.operations(self.ir).filter(|&operation| Some(operation) != hidden) {
            self.indentation();
            self.statement(operation);
            self.text("\n");
        }
    }

    /// A few operations are worth threads too if they hold large constants. Only blocks near the top are searched.
    fn ranges_of(&self, block: Block) -> Vec<OperationRange> {
        let ir = self.ir;
        let ranges = block.ranges_for_threads(ir, self.is_forked);
        if !ranges.is_empty() || self.is_forked || self.indent > 6 {
            return ranges;
        }
        let is_large = |constant: DenseElementsAttribute| !constant.is_splat() && constant.len() >= LARGE_CONSTANT;
        let is_heavy = |it: &Operation| it.inherent_attributes(ir).filter_map(|(_, value)| value.cast()).any(is_large);
        let cuts = Vec::from_iter(block.operations(ir).filter(is_heavy).skip(1));
        let starts = block.first_operation(ir).filter(|_| !cuts.is_empty()).into_iter().chain(cuts.iter().copied());
        starts.enumerate().map(|(index, start)| OperationRange::new(Some(start), cuts.get(index).copied())).collect()
    }

    #[inline(never)]
    fn fork(&mut self, ranges: &[OperationRange], hidden: Option<Operation>) {
        let (ir, display) = (self.ir, self.printer.options());
        let before = std::mem::replace(&mut self.printer, new_printer(ir, display));
        self.finished.push(before.into_parts());
        let Self { names, ref spellings, options, indent, default_dialect, .. } = *self;
        self.finished.par_extend(ranges.par_iter().flat_map_iter(|&range| {
            let mut printer = Self {
                printer: new_printer(ir, display),
                ir,
                names,
                spellings: spellings.clone(),
                scratch: Scratch::default(),
                options,
                indent,
                default_dialect,
                finished: Vec::new(),
                may_fork: true,
                is_forked: true,
            };
            printer.lines(range, hidden);
            printer.finished.into_iter().chain([printer.printer.into_parts()])
        }));
    }
}
