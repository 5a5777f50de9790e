//! The section of operations, blocks and regions.
//!
//! An operation is created as soon as its head is read, with empty regions, and a stack of [`Frame`]s says which region
//! is being filled.

use marlstone_ir::{
    Arena, Block, Location, Operation, OperationDefinition, OperationState, Result, Traits, builtin::ModuleOperation,
    ensure,
};

use super::{
    Cursor, Reader, item,
    kinds::{Head, Kind, OperationName},
    values::{Scope, UseOrder, Values},
};
use crate::{
    MAX_NESTING,
    bytecode::format::{has, section, since},
};

/// An operation whose regions are being read.
struct Frame<'b> {
    /// `None` at the top level.
    operation: Option<Operation>,
    definition: Option<&'static OperationDefinition>,
    next_region: usize,
    /// Those of the current region.
    blocks: Vec<Block>,
    /// How many of them have been started.
    started_blocks: usize,
    /// What the last of those still lacks.
    remaining_operations: usize,
    scope: Scope,
    /// Where reading goes on afterwards, if the regions have a section of their own.
    resume: Option<Cursor<'b>>,
}

struct OperationReader<'r, 'b, 'c> {
    reader: &'r mut Reader<'b, 'c>,
    ir: &'r mut Arena<'c>,
    names: Vec<OperationName<'b>>,
    /// What each name means, once it has been used.
    kinds: Vec<Option<Kind<'c>>>,
    values: Values,
    state: OperationState<'c>,
    /// Every region, block and value takes a byte of its own, so the section's size limits how many may be announced.
    unclaimed_bytes: u64,
}

pub(super) fn read<'b, 'c>(
    reader: &mut Reader<'b, 'c>,
    names: Vec<OperationName<'b>>,
    ir: &mut Arena<'c>,
    body: Block,
) -> Result<()> {
    let mut operations = OperationReader {
        kinds: names.iter().map(|_| None).collect(),
        names,
        values: Values::new(ir),
        state: OperationState::new(ModuleOperation::definition(), Location::unknown(ir.context())),
        unclaimed_bytes: reader.cursor.remaining() as u64,
        reader,
        ir,
    };
    operations.read_top_level(body)?;
    operations.values.finish(operations.ir)
}

impl<'b> Frame<'b> {
    fn new(operation: Option<Operation>, scope: Scope, ir: &Arena) -> Self {
        Self {
            operation,
            definition: operation.map(|operation| operation.definition(ir)),
            next_region: 0,
            blocks: Vec::new(),
            started_blocks: 0,
            remaining_operations: 0,
            scope,
            resume: None,
        }
    }
}

impl<'b> OperationReader<'_, 'b, '_> {
    fn read_top_level(&mut self, body: Block) -> Result<()> {
        let mut frame = Frame::new(None, Scope::default(), self.ir);
        frame.blocks.push(body);
        let mut outer_frames = Vec::new();
        loop {
            if frame.remaining_operations > 0 {
                frame.remaining_operations -= 1;
                if let Some(inner) = self.read_operation(&mut frame)? {
                    ensure!(outer_frames.len() < MAX_NESTING, "regions nest more than {MAX_NESTING} levels deep");
                    outer_frames.push(std::mem::replace(&mut frame, inner));
                }
            } else if frame.started_blocks < frame.blocks.len() {
                self.start_block(&mut frame)?;
            } else if !self.start_next_region(&mut frame)? {
                if let Some(resume) = frame.resume {
                    self.reader.cursor.expect_end()?;
                    self.reader.cursor = resume;
                }
                match outer_frames.pop() {
                    Some(outer) => frame = outer,
                    None => return self.reader.cursor.expect_end(),
                }
            }
        }
    }

    fn claim(&mut self, count: u64) -> Result<usize> {
        ensure!(count <= self.unclaimed_bytes, "more is announced than the file can hold; it is cut or damaged");
        self.unclaimed_bytes -= count;
        Ok(count as usize)
    }

    /// Ends the current region, and says whether the operation has another.
    fn start_next_region(&mut self, frame: &mut Frame) -> Result<bool> {
        if !frame.blocks.is_empty() {
            self.values.close(frame.scope)?;
        }
        frame.blocks.clear();
        frame.started_blocks = 0;
        let regions = frame.operation.map_or(&[][..], |operation| operation.regions(self.ir));
        let Some(&region) = regions.get(frame.next_region) else { return Ok(false) };
        frame.next_region += 1;
        let block_count = self.reader.unsigned()?;
        if block_count > 0 {
            let value_count = self.reader.unsigned()?;
            let value_count = self.claim(value_count)?;
            frame.scope = self.values.open(frame.scope, value_count);
        }
        for _ in 0..self.claim(block_count)? {
            frame.blocks.push(region.add_block(self.ir, &[], Location::unknown(self.reader.context)));
        }
        Ok(true)
    }

    fn start_block(&mut self, frame: &mut Frame) -> Result<()> {
        let block = frame.blocks[frame.started_blocks];
        frame.started_blocks += 1;
        let reader = &mut *self.reader;
        let (operation_count, has_arguments) = reader.flagged()?;
        frame.remaining_operations = reader.cursor.check_count(operation_count)?;
        if !has_arguments {
            return Ok(());
        }
        let count = reader.cursor.count()?;
        for _ in 0..count {
            let (ty, has_location) = match reader.version >= since::OPTIONAL_ARGUMENT_LOCATIONS {
                true => reader.flagged()?,
                false => (reader.unsigned()?, true),
            };
            let ty = reader.type_at(ty)?;
            let location = if has_location { reader.location()? } else { Location::unknown(reader.context) };
            let argument = block.add_argument(self.ir, ty, location);
            self.values.define(self.ir, &mut frame.scope, argument)?;
        }
        if reader.version >= since::USE_ORDERS && reader.bool()? {
            for order in UseOrder::read_all(&mut reader.cursor, count)? {
                self.values.order_uses_later(block.arguments(self.ir)[order.value], order);
            }
        }
        Ok(())
    }

    /// Gives a frame for its regions, if it has any.
    #[inline]
    fn read_operation(&mut self, frame: &mut Frame) -> Result<Option<Frame<'b>>> {
        let parts = self.read_head(frame)?;
        self.read_connections(parts, frame)?;
        let result_count = self.state.result_types().len();
        let mut use_orders = Vec::new();
        if parts & has::USE_ORDERS != 0 {
            use_orders = UseOrder::read_all(&mut self.reader.cursor, result_count)?;
        }
        let (region_count, is_isolated) = if parts & has::REGIONS != 0 { self.reader.flagged()? } else { (0, false) };
        for _ in 0..self.claim(region_count)? {
            self.state.add_region(self.ir.create_region());
        }

        let operation = self.ir.create_operation(&self.state);
        frame.blocks[frame.started_blocks - 1].append(self.ir, operation);
        for index in 0..result_count {
            let result = operation.results(self.ir)[index];
            self.values.define(self.ir, &mut frame.scope, result)?;
        }
        for order in use_orders {
            self.values.order_uses_later(operation.results(self.ir)[order.value], order);
        }
        if region_count == 0 {
            return Ok(None);
        }

        let scope = if is_isolated { Scope::isolated(&self.values) } else { frame.scope };
        let mut inner = Frame::new(Some(operation), scope, self.ir);
        if is_isolated && self.reader.version >= since::REGION_SECTIONS {
            let regions = self.reader.cursor.section_of_kind(section::OPERATIONS)?;
            inner.resume = Some(std::mem::replace(&mut self.reader.cursor, regions));
        }
        Ok(Some(inner))
    }

    /// Reads the name, location and attributes, and gives the bits that say which parts the operation has.
    #[inline]
    fn read_head(&mut self, frame: &Frame) -> Result<u8> {
        let reader = &mut *self.reader;
        let index = reader.unsigned()?;
        let name = item(&self.names, index, "operation name")?;
        let kind = match &mut self.kinds[index as usize] {
            Some(kind) => kind,
            unknown => unknown.insert(Kind::of(reader.context, name, reader.version)?),
        };
        let parts = reader.cursor.byte()?;
        let mut head =
            Head { location: reader.location()?, attributes: None, properties: None, parent: frame.definition };
        if parts & has::ATTRIBUTES != 0 {
            head.attributes = Some(reader.attribute_as()?);
        }
        if parts & has::PROPERTIES != 0 {
            let index = reader.unsigned()?;
            head.properties = Some(*item(&reader.properties, index, "list of properties")?);
        }
        reader.start_operation(kind, head, &mut self.state)?;
        Ok(parts)
    }

    /// Reads the result types, operands and successors.
    #[inline]
    fn read_connections(&mut self, parts: u8, frame: &Frame) -> Result<()> {
        let reader = &mut *self.reader;
        if parts & has::RESULTS != 0 {
            for _ in 0..reader.cursor.count()? {
                self.state.add_results(&[reader.ty()?]);
            }
        }
        if parts & has::OPERANDS != 0 {
            for _ in 0..reader.cursor.count()? {
                self.state.add_operands(&[self.values.get(self.ir, frame.scope, reader.unsigned()?)?]);
            }
        }
        if parts & has::SUCCESSORS != 0 {
            let definition = self.state.definition();
            let may_branch = !definition.is_registered() || definition.traits.contains(Traits::Terminator);
            ensure!(may_branch, "only a terminator has successors, and '{}' is none", definition.name);
            for _ in 0..reader.cursor.count()? {
                self.state.add_successor(*item(&frame.blocks, reader.unsigned()?, "block")?);
            }
        }
        Ok(())
    }
}
