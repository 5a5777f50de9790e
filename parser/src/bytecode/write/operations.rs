//! The section of operations, blocks and regions.

use std::cmp::Reverse;

use marlstone_ir::{Arena, Block, Operation, Region, Result, Traits, Value};

use super::{Buffer, Writer, index_in, properties::merged_attributes};
use crate::bytecode::{
    Encoding,
    format::{has, section, since},
    properties::{self, Property},
};

const UNNUMBERED: usize = usize::MAX;

/// How the inherent attributes of one kind of operation are written.
struct Layout {
    properties: Vec<Property>,
    /// If so, they go in the dictionary with the others.
    is_by_name: bool,
}

impl Layout {
    fn of(operation: Operation, ir: &Arena, version: u64) -> Self {
        let is_by_name = version < since::PROPERTIES;
        if !operation.is_registered(ir) {
            return Self { properties: Vec::new(), is_by_name };
        }
        let definition = operation.definition(ir);
        let is_read_only = Encoding::of(ir.context(), definition.dialect_name()).is_some_and(|it| it.is_read_only);
        Self {
            properties: properties::layout(ir.context(), definition, version),
            is_by_name: is_by_name || is_read_only,
        }
    }
}

struct OperationWriter<'w, 'c> {
    writer: &'w mut Writer<'c>,
    ir: &'w Arena<'c>,
    /// For each of the writer's operation names.
    layouts: Vec<Layout>,
    /// By slot, each operation's position in the file.
    positions: Vec<usize>,
    /// By slot, each block's position in its region.
    block_numbers: Vec<usize>,
    /// By slot, each value's position among those of all open regions.
    value_numbers: Vec<usize>,
    open_values: usize,
    /// How many of those lie outside the innermost isolated operation.
    hidden_values: usize,
}

pub(super) fn write<'c>(writer: &mut Writer<'c>, root: Operation, ir: &Arena<'c>) -> Result<Buffer> {
    if !root.results(ir).is_empty() || !root.successors(ir).is_empty() {
        return Err(root.error(ir, "has results or successors, so it cannot be the top of a file of bytecode"));
    }
    let mut positions = vec![UNNUMBERED; Operation::slot_count(ir)];
    for (position, operation) in root.walk(ir).enumerate() {
        positions[operation.slot()] = position;
    }
    writer.flagged(1, false);
    let mut operations = OperationWriter {
        writer,
        ir,
        layouts: Vec::new(),
        positions,
        block_numbers: vec![UNNUMBERED; Block::slot_count(ir)],
        value_numbers: vec![UNNUMBERED; Value::slot_count(ir)],
        open_values: 0,
        hidden_values: 0,
    };
    operations.head(root)?;
    operations.regions(root)?;
    Ok(std::mem::take(&mut writer.buffer))
}

impl OperationWriter<'_, '_> {
    /// All of an operation but its regions.
    fn head(&mut self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        let name = index_in(&mut self.writer.operation_names, operation.name(ir));
        self.writer.unsigned(name);
        let parts_position = self.writer.buffer.len();
        self.writer.buffer.byte(0);
        self.writer.location(operation.location(ir));
        let mut parts = self.attributes(operation, name as usize)?;
        if !operation.results(ir).is_empty() {
            parts |= has::RESULTS;
            self.writer.list(operation.result_types(ir), Writer::ty);
        }
        if !operation.operands(ir).is_empty() {
            parts |= has::OPERANDS;
            self.operands(operation)?;
        }
        if !operation.successors(ir).is_empty() {
            parts |= has::SUCCESSORS;
            let numbers = operation.successors(ir).iter().map(|block| self.block_numbers[block.slot()] as u64);
            self.writer.list(numbers, Writer::unsigned);
        }
        if self.use_orders(operation.results(ir)) {
            parts |= has::USE_ORDERS;
        }
        if !operation.regions(ir).is_empty() {
            parts |= has::REGIONS;
        }
        self.writer.buffer.bytes[parts_position] = parts;
        Ok(())
    }

    /// Writes the dictionary and the properties, and says which of them there are.
    fn attributes(&mut self, operation: Operation, name: usize) -> Result<u8> {
        let ir = self.ir;
        if name == self.layouts.len() {
            self.layouts.push(Layout::of(operation, ir, self.writer.version));
        }
        let layout = &self.layouts[name];
        let (dictionary, properties) = if layout.is_by_name {
            (merged_attributes(operation, &layout.properties, ir)?, None)
        } else {
            (operation.discardable_attributes(ir), self.writer.properties(operation, &layout.properties, ir)?)
        };
        let mut parts = 0;
        if !dictionary.is_empty() {
            parts |= has::ATTRIBUTES;
            self.writer.attribute(*dictionary);
        }
        if let Some(index) = properties {
            parts |= has::PROPERTIES;
            self.writer.unsigned(index);
        }
        Ok(parts)
    }

    fn operands(&mut self, operation: Operation) -> Result<()> {
        let operands = operation.operands(self.ir);
        self.writer.buffer.count(operands.len());
        for operand in operands {
            let number = self.value_numbers[operand.slot()];
            if !(self.hidden_values..self.open_values).contains(&number) {
                return Err(operation.error(self.ir, "uses a value from outside of what is written"));
            }
            self.writer.buffer.count(number - self.hidden_values);
        }
        Ok(())
    }

    /// Writes the order of each value whose uses a reader would list otherwise, and says whether there is one.
    fn use_orders(&mut self, values: &[Value]) -> bool {
        if self.writer.version < since::USE_ORDERS {
            return false;
        }
        let orders = values.iter().enumerate().filter_map(|(index, &value)| Some((index, self.use_order(value)?)));
        let orders: Vec<_> = orders.collect();
        if values.len() > 1 && !orders.is_empty() {
            self.writer.buffer.count(orders.len());
        }
        for (index, order) in &orders {
            if values.len() > 1 {
                self.writer.buffer.count(*index);
            }
            self.writer.flagged(order.len() as u64, false);
            order.iter().for_each(|&position| self.writer.buffer.count(position));
        }
        !orders.is_empty()
    }

    /// For each use, latest in the file first, its position in the value's list. `None` if that is their order anyway.
    fn use_order(&self, value: Value) -> Option<Vec<usize>> {
        let places = || value.uses(self.ir).map(|used| Reverse((self.positions[used.operation.slot()], used.index)));
        if places().is_sorted() {
            return None;
        }
        // An operation that was detached still has its uses.
        let places: Vec<_> = places().filter(|&Reverse((position, _))| position != UNNUMBERED).collect();
        let mut order: Vec<usize> = (0..places.len()).collect();
        order.sort_by_key(|&position| places[position]);
        Some(order)
    }

    fn regions(&mut self, operation: Operation) -> Result<()> {
        let regions = operation.regions(self.ir);
        if regions.is_empty() {
            return Ok(());
        }
        let is_isolated = operation.has(self.ir, Traits::IsolatedFromAbove);
        self.writer.flagged(regions.len() as u64, is_isolated);
        let hidden_values = self.hidden_values;
        if is_isolated {
            self.hidden_values = self.open_values;
        }
        let has_section = is_isolated && self.writer.version >= since::REGION_SECTIONS;
        let outer = has_section.then(|| std::mem::take(&mut self.writer.buffer));
        for &region in regions {
            self.region(region)?;
        }
        if let Some(outer) = outer {
            let contents = std::mem::replace(&mut self.writer.buffer, outer);
            self.writer.buffer.section(section::OPERATIONS, &contents);
        }
        self.hidden_values = hidden_values;
        Ok(())
    }

    fn region(&mut self, region: Region) -> Result<()> {
        let ir = self.ir;
        let outer_values = self.open_values;
        self.number(region);
        self.writer.buffer.count(region.blocks(ir).count());
        if !region.is_empty(ir) {
            self.writer.buffer.count(self.open_values - outer_values);
        }
        for block in region.blocks(ir) {
            self.block_header(block);
            for operation in block.operations(ir) {
                self.head(operation)?;
                self.regions(operation)?;
            }
        }
        self.open_values = outer_values;
        Ok(())
    }

    fn number(&mut self, region: Region) {
        let ir = self.ir;
        for (number, block) in region.blocks(ir).enumerate() {
            self.block_numbers[block.slot()] = number;
            let results = block.operations(ir).flat_map(|operation| operation.results(ir));
            for value in block.arguments(ir).iter().chain(results) {
                self.value_numbers[value.slot()] = self.open_values;
                self.open_values += 1;
            }
        }
    }

    fn block_header(&mut self, block: Block) {
        let ir = self.ir;
        let arguments = block.arguments(ir);
        self.writer.flagged(block.operations(ir).count() as u64, !arguments.is_empty());
        if arguments.is_empty() {
            return;
        }
        self.writer.buffer.count(arguments.len());
        for argument in arguments {
            let ty = index_in(&mut self.writer.types, argument.ty(ir).id());
            let location = argument.location(ir);
            let may_omit_location = self.writer.version >= since::OPTIONAL_ARGUMENT_LOCATIONS;
            if may_omit_location {
                self.writer.flagged(ty, !location.is_unknown());
            } else {
                self.writer.unsigned(ty);
            }
            if !(may_omit_location && location.is_unknown()) {
                self.writer.location(location);
            }
        }
        if self.writer.version >= since::USE_ORDERS {
            let flag_position = self.writer.buffer.len();
            self.writer.buffer.byte(0);
            if self.use_orders(arguments) {
                self.writer.buffer.bytes[flag_position] = has::USE_ORDERS;
            }
        }
    }
}
