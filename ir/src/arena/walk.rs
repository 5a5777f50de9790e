//! Visiting operation trees without recursion.

use indexmap::IndexSet;

use super::{Arena, Block, Operation, OperationRange, Region, Value};

/// A run of a linked list, from either end.
#[derive(Clone)]
pub(super) struct Siblings<'a, H, Next, Previous> {
    ir: &'a Arena<'a>,
    ends: Option<(H, H)>,
    next: Next,
    previous: Previous,
}

impl<'a, H, Next, Previous> Siblings<'a, H, Next, Previous> {
    #[inline]
    pub(super) fn new(ir: &'a Arena, first: Option<H>, last: Option<H>, next: Next, previous: Previous) -> Self {
        Self { ir, ends: first.zip(last), next, previous }
    }
}

impl<H: Copy + Eq, Next: Fn(H, &Arena) -> Option<H>, Previous> Iterator for Siblings<'_, H, Next, Previous> {
    type Item = H;

    #[inline]
    fn next(&mut self) -> Option<H> {
        let (first, last) = self.ends?;
        self.ends = (self.next)(first, self.ir).filter(|_| first != last).map(|next| (next, last));
        Some(first)
    }
}

impl<H: Copy + Eq, Next: Fn(H, &Arena) -> Option<H>, Previous: Fn(H, &Arena) -> Option<H>> DoubleEndedIterator
    for Siblings<'_, H, Next, Previous>
{
    fn next_back(&mut self) -> Option<H> {
        let (first, last) = self.ends?;
        self.ends = (self.previous)(last, self.ir).filter(|_| first != last).map(|previous| (first, previous));
        Some(last)
    }
}

/// The operations of a tree, each before those nested in it.
pub struct Walk<'a> {
    ir: &'a Arena<'a>,
    root: Operation,
    position: Position,
}

enum Position {
    Start,
    Entering(Operation),
    Passing(Operation),
    End,
}

impl Walk<'_> {
    /// Leaves out what is nested in the operation just returned.
    pub fn skip_nested(&mut self) {
        if let Position::Entering(operation) = self.position {
            self.position = Position::Passing(operation);
        }
    }

    #[inline(never)]
    fn step(&self) -> Option<Operation> {
        match self.position {
            Position::Start => Some(self.root),
            Position::Entering(last) => first_in(last.regions(self.ir), self.ir).or_else(|| self.after(last)),
            Position::Passing(last) => self.after(last),
            Position::End => None,
        }
    }

    fn after(&self, mut operation: Operation) -> Option<Operation> {
        while operation != self.root {
            if let Some(next) = next_in_parent(operation, self.ir) {
                return Some(next);
            }
            operation = operation.parent_operation(self.ir)?;
        }
        None
    }
}

impl Iterator for Walk<'_> {
    type Item = Operation;

    #[inline]
    fn next(&mut self) -> Option<Operation> {
        let next = match self.position {
            Position::Start => Some(self.root),
            Position::Entering(last) if self.ir.operations[last].regions.length == 0 => match last == self.root {
                true => None,
                false => last.next(self.ir).or_else(|| self.step()),
            },
            _ => self.step(),
        };
        self.position = next.map_or(Position::End, Position::Entering);
        next
    }
}

#[inline]
fn first_in(regions: &[Region], ir: &Arena) -> Option<Operation> {
    regions.iter().find_map(|region| first_from(region.entry_block(ir), ir))
}

fn first_from(block: Option<Block>, ir: &Arena) -> Option<Operation> {
    std::iter::successors(block, |block| block.next(ir)).find_map(|block| block.first_operation(ir))
}

/// The next operation with the same parent operation.
#[inline]
fn next_in_parent(operation: Operation, ir: &Arena) -> Option<Operation> {
    operation.next(ir).or_else(|| {
        let block = operation.parent_block(ir)?;
        first_from(block.next(ir), ir).or_else(|| {
            let region = block.parent_region(ir)?;
            first_in(&region.parent_operation(ir)?.regions(ir)[region.index(ir)? + 1..], ir)
        })
    })
}

impl Operation {
    /// Itself and everything nested in it, parents first. To change the IR on the way, collect them first.
    pub fn walk<'a>(self, ir: &'a Arena) -> Walk<'a> {
        Walk { ir, root: self, position: Position::Start }
    }

    /// Itself and everything nested in it, parents last.
    pub fn walk_post_order<'a>(self, ir: &'a Arena) -> impl Iterator<Item = Self> + 'a {
        let innermost = move |mut operation: Self| {
            while let Some(first) = first_in(operation.regions(ir), ir) {
                operation = first;
            }
            operation
        };
        std::iter::successors(Some(innermost(self)), move |&last| match last == self {
            true => None,
            false => next_in_parent(last, ir).map(innermost).or_else(|| last.parent_operation(ir)),
        })
    }
}

impl Block {
    /// Appends every operation in it, at any depth, to a list: parents first, or else parents last.
    pub(crate) fn gather(self, ir: &Arena, parents_first: bool, list: &mut Vec<Operation>) {
        for operation in OperationRange::new(self.first_operation(ir), None).operations(ir) {
            match operation.regions(ir) {
                [] => list.push(operation),
                _ if parents_first => list.extend(operation.walk(ir)),
                _ => list.extend(operation.walk_post_order(ir)),
            }
        }
    }
}

impl Region {
    /// Every operation in it, at any depth, parents first.
    pub fn walk<'a>(self, ir: &'a Arena) -> impl Iterator<Item = Operation> + 'a {
        self.operations(ir).flat_map(move |operation| operation.walk(ir))
    }

    /// The values that are used inside it and defined outside, each once, in the order of a post-order walk.
    pub fn captured_values(self, ir: &Arena) -> Vec<Value> {
        let is_outside = |value: &Value| !value.parent_region(ir).is_some_and(|it| it == self || self.contains(ir, it));
        let users = self.operations(ir).flat_map(|operation| operation.walk_post_order(ir));
        let captured: IndexSet<Value> = users.flat_map(|user| user.operands(ir)).copied().filter(is_outside).collect();
        captured.into_iter().collect()
    }
}
