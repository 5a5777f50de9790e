//! Matrix products on blocks of their operands.

use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::rewrite::{PatternSet, apply_greedily};
use marlstone_ir::{AffineExpr, AffineMap, Arena, DYNAMIC, Operation, Result};
use marlstone_linalg::{BatchMatmulOperation, GenericOperation, IteratorType, MatmulOperation};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{Access, accesses, body_operations};
use marlstone_support::{Mixed, Structured};

use super::pack::{BlockLayout, pack_nest};
use crate::tensor::emit;

/// `linalg-block-pack-matmul`. Each list has an entry for the rows `m`, the columns `n` and the sum `k`.
#[derive(Clone, Debug)]
pub struct BlockPackMatmul {
    /// The sizes of a block. Without them nothing is packed.
    pub block_factors: Vec<i64>,
    /// Whether to pack where blocks may be partial.
    pub allow_padding: bool,
    /// Where not 0, the block is the whole dimension, rounded up to a multiple of this.
    pub padded_multiples: Vec<i64>,
    /// The place of each loop among the three.
    pub order: Vec<i64>,
    /// Whether the left operand's blocks lie column by column.
    pub lhs_transpose_outer_blocks: bool,
    /// Whether the elements of each of them do.
    pub lhs_transpose_inner_blocks: bool,
    /// Whether the right operand's blocks lie column by column.
    pub rhs_transpose_outer_blocks: bool,
    /// Whether the elements of each of them do.
    pub rhs_transpose_inner_blocks: bool,
}

impl Default for BlockPackMatmul {
    fn default() -> Self {
        Self {
            block_factors: Vec::new(),
            allow_padding: true,
            padded_multiples: Vec::new(),
            order: vec![0, 1, 2],
            lhs_transpose_outer_blocks: false,
            lhs_transpose_inner_blocks: false,
            rhs_transpose_outer_blocks: true,
            rhs_transpose_inner_blocks: true,
        }
    }
}

impl Transform for BlockPackMatmul {
    const NAME: &str = "linalg-block-pack-matmul";
    const SUMMARY: &str = "Compute matrix products on operands that are stored in blocks";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("block-factors", "The sizes of a block along m, n and k", |it| &mut it.block_factors),
        TypedOption::new("allow-padding", "Pack even if blocks may be partial", |it| &mut it.allow_padding),
        TypedOption::new("mnk-padded-multiples", "Round whole dimensions up to these", |it| &mut it.padded_multiples),
        TypedOption::new("mnk-order", "The places of the loops m, n and k", |it| &mut it.order),
        TypedOption::new("lhs-transpose-outer-blocks", "Order the left blocks by k", |it| {
            &mut it.lhs_transpose_outer_blocks
        }),
        TypedOption::new("lhs-transpose-inner-blocks", "Transpose each left block", |it| {
            &mut it.lhs_transpose_inner_blocks
        }),
        TypedOption::new("rhs-transpose-outer-blocks", "Order the right blocks by n", |it| {
            &mut it.rhs_transpose_outer_blocks
        }),
        TypedOption::new("rhs-transpose-inner-blocks", "Transpose each right block", |it| {
            &mut it.rhs_transpose_inner_blocks
        }),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        if let Some(fault) = self.fault() {
            return Err(root.error(ir, format_args!("cannot be packed: {fault}")));
        }
        let products = root.walk(ir).filter_map(|it| Structured::of(it, ir)).filter(|&it| self.applies_to(it, ir));
        for product in products.collect::<Vec<_>>() {
            self.pack_product(product, ir)?;
        }
        apply_greedily(root, ir, &PatternSet::new());
        Ok(())
    }
}

impl BlockPackMatmul {
    fn fault(&self) -> Option<&'static str> {
        let are_three_from =
            |list: &[i64], least| list.is_empty() || list.len() == 3 && list.iter().all(|&it| it >= least);
        if !are_three_from(&self.block_factors, 1) {
            Some("block-factors takes three positive numbers")
        } else if !are_three_from(&self.padded_multiples, 0) {
            Some("mnk-padded-multiples takes three numbers that are not negative")
        } else if self.order.len() != 3 || !(0..3).all(|place| self.order.contains(&place)) {
            Some("mnk-order takes a permutation of 0, 1 and 2")
        } else {
            None
        }
    }

    fn applies_to(&self, structured: Structured, ir: &Arena) -> bool {
        let ranges = structured.static_loop_ranges(ir);
        let is_full = |(&size, &factor): (&i64, &i64)| size != DYNAMIC && size % factor == 0;
        !self.block_factors.is_empty()
            && !ranges.contains(&0)
            && structured.is_on_tensors(ir)
            && is_matrix_product(structured, ir)
            && (self.allow_padding || ranges[ranges.len() - 3..].iter().zip(&self.block_factors).all(is_full))
    }

    fn pack_product(&self, product: Structured, ir: &mut Arena) -> Result<()> {
        let ranges = product.loop_ranges(ir);
        let batch_count = ranges.len() - 3;
        let mut renamed: Vec<AffineExpr> = (0..ranges.len()).map(AffineExpr::dimension).collect();
        let mut iterators = vec![IteratorType::Parallel; ranges.len()];
        iterators[batch_count + self.order[2] as usize] = IteratorType::Reduction;
        let mut sizes = vec![Mixed::Static(0); ranges.len()];
        for (role, &place) in self.order.iter().enumerate() {
            let place = batch_count + place as usize;
            renamed[batch_count + role] = AffineExpr::dimension(place);
            sizes[place] = Mixed::Static(self.block_factors[role]);
            if let Some(&multiple) = self.padded_multiples.get(role).filter(|&&multiple| multiple > 0) {
                let e = &mut Emitter::before(ir, product);
                let (operand, axis) = ranges[batch_count + role];
                let whole = emit::size(e, operand, axis);
                sizes[place] = emit::apply_to_symbols(e, AffineExpr::symbol(0).ceil_div(multiple) * multiple, &[whole]);
            }
        }
        let operands = accesses(product, ir);
        let reorder = |access: &Access| {
            let indices = access.map.results().iter().map(|index| index.replace_variables(&renamed, &[]));
            Access { operand: access.operand, map: access.map.with_results(indices) }
        };
        let arrange = |position: usize, layout: &mut BlockLayout| {
            let (row_loop, transposes_outer, transposes_inner) = match position {
                0 => (batch_count, self.lhs_transpose_outer_blocks, self.lhs_transpose_inner_blocks),
                1 => (batch_count + 2, self.rhs_transpose_outer_blocks, self.rhs_transpose_inner_blocks),
                _ => return,
            };
            let is_transposed = |axis: usize| operands[position].map.results()[axis].as_dimension() != Some(row_loop);
            layout.outer_order = (0..batch_count as i64 + 2).collect();
            if is_transposed(batch_count) != transposes_outer {
                layout.outer_order.swap(batch_count, batch_count + 1);
            }
            if layout.tiles.first().is_some_and(|tile| is_transposed(tile.axis) != transposes_inner) {
                layout.tiles.reverse();
            }
        };
        pack_nest(product, operands.iter().map(reorder).collect(), iterators, &sizes, arrange, ir).map(drop)
    }
}

/// Whether the loops are any batches and then `m`, `n` and `k` of a sum of products, whose factors may be transposed.
fn is_matrix_product(structured: Structured, ir: &Arena) -> bool {
    let batch_count = usize::from(structured.is::<BatchMatmulOperation>(ir));
    let is_named = batch_count == 1 || structured.is::<MatmulOperation>(ir);
    let is_spelled_out = structured.is::<GenericOperation>(ir) && sums_products(structured, ir);
    if !is_named && !is_spelled_out {
        return false;
    }
    let map = |roles: [usize; 2]| {
        AffineMap::projection(batch_count + 3, (0..batch_count).chain(roles.map(|role| batch_count + role)))
    };
    let is_either_way = |actual: &AffineMap, [row, column]: [usize; 2]| {
        *actual == map([row, column]) || batch_count == 0 && *actual == map([column, row])
    };
    let maps = structured.indexing_maps(ir);
    let [lhs, rhs, output] = &maps[..] else { return false };
    is_either_way(lhs, [0, 2])
        && is_either_way(rhs, [2, 1])
        && *output == map([0, 1])
        && structured.iterator_types(ir).last() == Some(&IteratorType::Reduction)
}

/// Whether the body adds the product of the two inputs, perhaps converted, to the output.
fn sums_products(generic: Structured, ir: &Arena) -> bool {
    let &[lhs, rhs, total] = generic.body(ir).arguments(ir) else { return false };
    let operands_of = |value: marlstone_ir::Value, names: [&str; 2]| {
        let step = value.defining_operation(ir).filter(|step| names.contains(&step.name(ir)))?;
        <[_; 2]>::try_from(step.operands(ir)).ok()
    };
    let unconverted = |value: marlstone_ir::Value| {
        let conversions = [
            "arith.extf",
            "arith.truncf",
            "arith.extsi",
            "arith.extui",
            "arith.trunci",
            "arith.sitofp",
            "arith.uitofp",
        ];
        let conversion = value.defining_operation(ir).filter(|step| conversions.contains(&step.name(ir)));
        conversion.map_or(value, |step| step.operands(ir)[0])
    };
    let terms = generic.yielded_values(ir).first().and_then(|&sum| operands_of(sum, ["arith.addf", "arith.addi"]));
    let product =
        terms.filter(|terms| terms.contains(&total)).and_then(|terms| terms.into_iter().find(|&it| it != total));
    let factors = product.and_then(|product| operands_of(product, ["arith.mulf", "arith.muli"]));
    generic.inputs(ir).len() == 2
        && body_operations(generic, ir).iter().all(|step| step.is_effect_free(ir))
        && factors.is_some_and(|factors| [[lhs, rhs], [rhs, lhs]].contains(&factors.map(unconverted)))
}
