//! Which reductions get a kernel, and how its loops are ordered.

use marlstone_ir::{AffineMap, Arena, MemRefType};
use marlstone_support::{Structured, indexed_shape, step_along};

use super::{
    Panels, Reduction,
    shape::{Shapes, iterations, resident_bytes},
};
use crate::{
    Target,
    loops::{
        Product, Rows,
        nest::{Motion, Nest},
    },
};

/// A reduction on memrefs, with its tile.
pub(crate) struct Kernel {
    pub(crate) reduction: Reduction,
    pub(super) nest: Nest,
    pub(super) columns: usize,
    pub(super) width: i64,
    pub(super) lanes: i64,
    pub(super) rows: Option<Rows>,
    /// Absent if it reads its vectors where they lie.
    pub(super) panels: Option<Panels>,
    /// The parallel loops, outermost first.
    pub(super) order: Vec<usize>,
    /// The reduced loops, likewise.
    pub(super) depth: Vec<usize>,
    /// Each panel meets all rows before the next is taken, which can be fetched meanwhile.
    pub(super) streams_panels: bool,
}

impl Kernel {
    pub(crate) fn of(operation: Structured, target: &Target, ir: &Arena) -> Option<Self> {
        let reduction = Reduction::of(operation, ir).filter(|_| target.vector_bits >= 128)?;
        let nest = Nest::new(operation, ir).ok()?;
        let is_strided = operation.operand_types(ir).all(|ty| ty.cast::<MemRefType>().is_none_or(|ty| ty.is_strided()));
        if !is_strided || reduction.finish.is_some() && reduction.scratch(ir).is_none() {
            return None;
        }
        let packed =
            reduction.step.operands.iter().find_map(|&input| Some((input, Panels::of(&reduction.maps[input])?)));
        let columns = match packed {
            Some((_, panels)) => Some(panels.columns).filter(|_| fits_panels(&reduction, &nest, panels, ir))?,
            None => window_columns(&reduction)?,
        };
        let panels = packed.map(|(_, panels)| panels);
        let shapes = Shapes::new(&reduction, columns, panels.map_or(1, Panels::group_size), target, ir);
        let width = match panels {
            Some(panels) => panels.width,
            None => {
                let is_in_rows = |&input: &usize| nest.operands[input].motion(columns) != Motion::Scattered;
                let size = reduction.sizes[columns].filter(|_| reduction.step.operands.iter().all(is_in_rows))?;
                shapes.best_width(shapes.widths().filter(|&width| width > 1 && size % width == 0))?.0
            }
        };
        let lanes = Some(shapes.lanes_for(width)).filter(|&lanes| lanes > 1)?;
        let rows = shapes.best_rows(width).0;

        let mut order = reduction.parallel_axes();
        let mut depth = reduction.depth.clone();
        let mut streams_panels = false;
        if let Some((input, panels)) = packed {
            let map = &reduction.maps[input];
            depth.sort_by_key(|&axis| map.results().iter().position(|index| index.uses_dimension(axis)));
            let own: Vec<usize> = reduction.depth.iter().copied().chain([columns]).collect();
            let element_bytes = i64::from(nest.operands[input].value.ty(ir).element_type_or_self().bit_width()? / 8);
            streams_panels = iterations(&reduction, &own).saturating_mul(element_bytes) > resident_bytes(target) / 2;
            order.sort_by_key(|&axis| match axis {
                _ if axis == panels.columns => {
                    if streams_panels {
                        1
                    } else {
                        3
                    }
                }
                _ if reduction.uses(input, axis) => 0,
                _ => 2,
            });
        }
        Some(Self { reduction, nest, columns, width, lanes, rows, panels, order, depth, streams_panels })
    }

    /// How many iterations of a parallel loop a tile has.
    pub(super) fn extent(&self, axis: usize) -> i64 {
        if axis == self.columns {
            self.width
        } else {
            self.rows.filter(|rows| rows.axis == axis).map_or(1, |rows| rows.count)
        }
    }

    /// Whether no tile is cut short along a loop.
    pub(super) fn is_even(&self, axis: usize) -> bool {
        self.extent(axis) == 1 || self.nest.loops[axis].size.is_some_and(|size| size % self.extent(axis) == 0)
    }
}

pub(crate) fn is_linear(map: &AffineMap) -> bool {
    map.results().iter().all(|index| (0..map.dimension_count()).all(|axis| step_along(index, axis).is_some()))
}

/// Whether all that has the columns is packed in one way, and the step can take it so.
fn fits_panels(reduction: &Reduction, nest: &Nest, panels: Panels, ir: &Arena) -> bool {
    let is_fit = |&input: &usize| {
        let operand = &nest.operands[input];
        if !reduction.uses(input, panels.columns) {
            return !operand.indices.contains(&None);
        }
        Panels::of(&operand.map) == Some(panels)
            && operand.has_unit_stride
            && indexed_shape(operand.value.ty(ir)).last() == Some(&(panels.width * panels.group_size()))
    };
    let takes_group = |(axis, size): (usize, i64)| {
        let Some((product, _)) = Product::summed_in(reduction.operation, reduction.step.result, ir) else {
            return false;
        };
        let factors = [product.left.operand, product.right.operand];
        let mut shared = factors.into_iter().filter(|&factor| !reduction.uses(factor, panels.columns));
        shared.next().is_some_and(|factor| nest.operands[factor].motion(axis) != Motion::Still)
            && shared.next().is_none()
            && !product.is_negated
            && reduction.step.operands.len() == 2
            && reduction.depth.contains(&axis)
            && reduction.sizes[axis].is_some_and(|length| length % size == 0)
    };
    !reduction.depth.contains(&panels.columns)
        && reduction.step.operands.iter().all(is_fit)
        && panels.group.is_none_or(takes_group)
}

/// The columns of a depthwise convolution or a pool: its results' last dimension, if that is the last of its inputs too.
fn window_columns(reduction: &Reduction) -> Option<usize> {
    let columns = reduction.result_map().results().last()?.as_dimension()?;
    let is_in_rows = |&input: &usize| {
        let Some((last, outer)) = reduction.maps[input].results().split_last() else { return true };
        is_linear(&reduction.maps[input])
            && matches!(step_along(last, columns), Some(0 | 1))
            && !outer.iter().any(|index| index.uses_dimension(columns))
    };
    let fits =
        reduction.slides() && reduction.step.operands.iter().all(is_in_rows) && reduction.sizes[columns]? % 4 == 0;
    fits.then_some(columns)
}

/// Whether a reduction gets a kernel without any packing, provided that its operands are contiguous.
pub(crate) fn is_window(reduction: &Reduction) -> bool {
    window_columns(reduction).is_some()
}

impl Reduction {
    /// Whether it moves a window over an input.
    pub(crate) fn slides(&self) -> bool {
        let mut indices = self.step.operands.iter().flat_map(|&input| self.maps[input].results());
        indices.any(|index| {
            let used = |axes: &[usize]| axes.iter().any(|&axis| index.uses_dimension(axis));
            used(&self.depth) && used(&self.parallel_axes())
        })
    }
}
