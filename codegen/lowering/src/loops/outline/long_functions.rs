//! Long functions as calls of shorter ones.

use hashbrown::HashSet;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Block, Operation, SymbolTables, Traits, Value};
use marlstone_memref::AllocaOperation;
use marlstone_scf::ScfDialectOperation;
use marlstone_support::Structured;

use super::{MOST_ARGUMENT_REGISTERS, Outlined, captures, functions_in, register_count};
use crate::aliases_of;

/// Sizes count operations, as [`size_of`] does. A function up to this size stays whole.
const LONGEST_FUNCTION: usize = 4000;
const LONGEST_PART: usize = 500;
const SHORTEST_PART: usize = 50;

/// `split-long-functions`
pub(crate) fn split_long_functions(root: Operation, ir: &mut Arena) {
    let mut symbols = SymbolTables::new();
    for function in functions_in(root, ir) {
        if size_of(*function, ir) <= LONGEST_FUNCTION {
            continue;
        }
        let mut on_stack = HashSet::new();
        for alloca in function.walk(ir).filter_map(|operation| operation.cast::<AllocaOperation>(ir)) {
            if !on_stack.contains(&alloca.memref(ir)) {
                on_stack.extend(aliases_of(alloca.memref(ir), ir));
            }
        }
        let mut splitter = Splitter { function, on_stack, symbols: &mut symbols };
        let mut pending: Vec<Block> = function.body(ir).blocks(ir).collect();
        while let Some(block) = pending.pop() {
            pending.extend(splitter.split_block(block, ir));
        }
    }
}

/// The operations in a tree. A structured one counts as the loops that it will be.
fn size_of(root: Operation, ir: &Arena) -> usize {
    root.walk(ir).map(|operation| if Structured::of(operation, ir).is_some() { 16 } else { 1 }).sum()
}

struct Splitter<'a> {
    function: FuncOperation,
    /// The memrefs that may be in the function's frame. What touches them stays, so that their lifetime stays plain.
    on_stack: HashSet<Value>,
    symbols: &'a mut SymbolTables,
}

/// Consecutive operations that are to become a function. Constants between them stay behind.
#[derive(Default)]
struct Part {
    operations: Vec<Operation>,
    size: usize,
    /// What they define or already take as arguments.
    known: HashSet<Value>,
    argument_registers: usize,
}

impl Splitter<'_> {
    /// Gives the blocks of operations that are too long to move whole.
    fn split_block(&mut self, block: Block, ir: &mut Arena) -> Vec<Block> {
        let mut long_blocks = Vec::new();
        let mut part = Part::default();
        for operation in block.operations(ir).collect::<Vec<_>>() {
            if operation.has(ir, Traits::ConstantLike) {
                continue;
            }
            let size = size_of(operation, ir);
            let used = captures(&[operation], ir);
            let registers = |known: &HashSet<Value>| {
                let new = used.iter().filter(|&value| !known.contains(value));
                new.map(|&value| register_count(value, ir)).fold(0, usize::saturating_add)
            };
            let alone = registers(&HashSet::new());
            let mut added = registers(&part.known);
            let stays = size > LONGEST_PART || alone > MOST_ARGUMENT_REGISTERS || self.is_pinned(operation, ir);
            if stays || part.size + size > LONGEST_PART || part.argument_registers + added > MOST_ARGUMENT_REGISTERS {
                self.finish(std::mem::take(&mut part), ir);
                added = alone;
            }
            if stays {
                if size > LONGEST_FUNCTION && is_sequential(operation, ir) {
                    long_blocks.extend(operation.regions(ir).iter().flat_map(|region| region.blocks(ir)));
                }
                continue;
            }
            part.operations.push(operation);
            part.size += size;
            part.argument_registers += added;
            part.known.extend(used.iter().chain(operation.results(ir)));
        }
        self.finish(part, ir);
        long_blocks
    }

    fn is_pinned(&self, operation: Operation, ir: &Arena) -> bool {
        let touches_frame = |nested: Operation| {
            nested.operands(ir).iter().chain(nested.results(ir)).any(|value| self.on_stack.contains(value))
        };
        operation.has(ir, Traits::Terminator)
            || operation.definition(ir).dialect_name() == marlstone_llvm::DIALECT.name
            || operation.walk(ir).any(touches_frame)
    }

    fn finish(&mut self, part: Part, ir: &mut Arena) {
        if part.size >= SHORTEST_PART {
            let outlined = Outlined::new(&part.operations, ir);
            outlined.place(self.function, "part", self.symbols, ir);
            outlined.replace_by_call(&part.operations, outlined.function, ir);
        }
    }
}

/// Whether a call inside an operation costs it nothing, as it would cost a parallel loop its threads.
fn is_sequential(operation: Operation, ir: &Arena) -> bool {
    use ScfDialectOperation::*;
    matches!(
        ScfDialectOperation::of(operation, ir),
        Some(For(_) | While(_) | If(_) | IndexSwitch(_) | ExecuteRegion(_))
    )
}
