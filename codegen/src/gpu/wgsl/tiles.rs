//! The tiles that a kernel's matrices are cut into for a device's matrix unit.
//!
//! A tile is a cooperative matrix of `SIDE` by `SIDE` elements. Its elements come and go through workgroup memory,
//! `SHARE` of them to a thread, which asks no alignment or element type of a buffer. Where the device's subgroups are
//! smaller than ours, each of them holds the same tile.

use std::fmt::Write;

use indexmap::IndexSet;
use marlstone_gpu::MmaMatrixType;
use marlstone_ir::{Result, ensure_supported};

use crate::gpu::{launch::SUBGROUP, number::Number};

/// The sides that naga has types for, the better first.
const SIDES: [u32; 2] = [16, 8];

/// A product of square tiles that a device offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gpu) struct Product {
    pub(in crate::gpu) side: u32,
    pub(in crate::gpu) factors: Number,
    pub(in crate::gpu) sum: Number,
}

/// An element type, and `A`, `B` or `C`: the left factor, the right one, or the sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tile(Number, char);

impl Tile {
    pub(super) fn of(matrix: MmaMatrixType) -> Result<Self> {
        let element = Number::of(matrix.element_type())?;
        ensure_supported!(matches!(element, Number::F16 | Number::F32), "has no cooperative form");
        Ok(Self(element, matrix.operand().to_string().chars().find(char::is_ascii_uppercase).unwrap_or('C')))
    }

    fn scalar(self) -> &'static str {
        if self.0 == Number::F16 { "f16" } else { "f32" }
    }

    pub(super) fn name(self) -> String {
        format!("tile_{}_{}", self.1, self.scalar())
    }
}

/// What a kernel asks of a matrix unit.
#[derive(Debug, Default)]
pub(in crate::gpu) struct Tiles {
    kinds: IndexSet<Tile>,
    /// The element types of the factors and the sum.
    products: IndexSet<(Number, Number)>,
    /// The rows and columns of its matrices.
    extents: IndexSet<i64>,
}

impl Tiles {
    pub(super) fn add_matrix(&mut self, matrix: MmaMatrixType) -> Result<()> {
        self.kinds.insert(Tile::of(matrix)?);
        self.extents.extend(matrix.shape());
        Ok(())
    }

    pub(super) fn add_product(&mut self, [left, right, sum]: [Tile; 3]) -> Result<()> {
        ensure_supported!(left.0 == right.0, "has no cooperative form");
        self.products.insert((left.0, sum.0));
        Ok(())
    }

    /// The sides that divide every matrix, if it has any.
    pub(in crate::gpu) fn sides(&self) -> impl Iterator<Item = u32> {
        let divides = |&side: &u32| self.extents.iter().all(|extent| extent % i64::from(side) == 0);
        SIDES.into_iter().filter(|_| !self.extents.is_empty()).filter(divides)
    }

    /// A side at which the device lists all that is asked. What it does not list would silently give wrong numbers.
    pub(in crate::gpu) fn side_among(&self, offered: &[Product]) -> Option<u32> {
        self.sides().find(|&side| {
            let has_kind = |&Tile(element, role): &Tile| {
                offered.iter().any(|it| it.side == side && element == if role == 'C' { it.sum } else { it.factors })
            };
            self.kinds.iter().all(has_kind)
                && self.products.iter().all(|&(factors, sum)| offered.contains(&Product { side, factors, sum }))
        })
    }

    fn scalars(&self) -> IndexSet<&'static str> {
        self.kinds.iter().map(|tile| tile.scalar()).collect()
    }

    pub(super) fn workgroup_bytes(&self, side: u32, threads: u64) -> u64 {
        let bytes: u64 = self.scalars().iter().map(|&scalar| if scalar == "f16" { 2 } else { 4 }).sum();
        bytes * u64::from(side * side) * threads / u64::from(SUBGROUP)
    }

    pub(super) fn declarations(&self, side: u32) -> String {
        let mut text = format!("const SIDE = {side}u;\nconst SHARE = SIDE * SIDE / {SUBGROUP}u;\n\n");
        for scalar in self.scalars() {
            _ = writeln!(text, "var<workgroup> stage_{scalar}: array<{scalar}, THREADS * SHARE>;\n");
        }
        for &tile in &self.kinds {
            _ = writeln!(text, "alias {} = coop_mat{side}x{side}<{}, {}>;\n", tile.name(), tile.scalar(), tile.1);
            text += &include_str!("library/tile.wgsl").replace("$TILE", &tile.name()).replace("$F", tile.scalar());
            text += "\n";
        }
        text
    }
}
