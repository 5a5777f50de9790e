//! Disjoint sets of numbered items.

/// Smaller sets join larger ones, so an item is never more than a logarithmic number of steps from its representative.
#[derive(Default)]
pub(crate) struct Partition {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

/// The representatives of two sets that became one.
pub(crate) struct Merged {
    pub(crate) kept: usize,
    pub(crate) gone: usize,
}

impl Partition {
    /// Adds an item in a set of its own. Items are numbered from 0.
    pub(crate) fn add(&mut self) -> usize {
        self.parents.push(self.parents.len());
        self.sizes.push(1);
        self.parents.len() - 1
    }

    pub(crate) fn representative(&self, mut item: usize) -> usize {
        while self.parents[item] != item {
            item = self.parents[item];
        }
        item
    }

    /// `None` if the two were in one set already.
    pub(crate) fn merge(&mut self, one: usize, other: usize) -> Option<Merged> {
        let mut kept = self.representative(one);
        let mut gone = self.representative(other);
        if kept == gone {
            return None;
        }
        if self.sizes[kept] < self.sizes[gone] {
            std::mem::swap(&mut kept, &mut gone);
        }
        self.parents[gone] = kept;
        self.sizes[kept] += self.sizes[gone];
        Some(Merged { kept, gone })
    }
}
