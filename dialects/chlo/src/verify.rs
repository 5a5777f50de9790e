//! The checks that neither the declarations nor type inference make.

use marlstone_ir::{Arena, DYNAMIC, Result, Type, bail, ensure, shapes_are_compatible};
use marlstone_stablehlo::{
    shapes::{are_all_compatible, dimensions_of, distinct_dimensions, one_dimension, sizes_of, tensor},
    verify::{
        products::{Factor, precisions, result_has_sizes},
        results_fit, signature_of,
    },
};
use marlstone_support::{extent, types_of};

use crate::{RaggedDotOperation, ScanOperation};

pub(crate) fn ragged_dot(dot: RaggedDotOperation, ir: &Arena) -> Result<()> {
    precisions(*dot, ir)?;
    let numbers = dot.ragged_dot_dimension_numbers(ir);
    let lhs = Factor {
        sizes: sizes_of(dot.lhs(ir).ty(ir)),
        batching: numbers.lhs_batching_dimensions(),
        contracting: numbers.lhs_contracting_dimensions(),
    };
    let rhs = Factor {
        sizes: sizes_of(dot.rhs(ir).ty(ir)),
        batching: numbers.rhs_batching_dimensions(),
        contracting: numbers.rhs_contracting_dimensions(),
    };
    let batch = lhs.batch_with(&rhs)?;
    let &[ragged] = numbers.lhs_ragged_dimensions() else { bail!("needs one ragged dimension in its left operand") };
    one_dimension("lhs_ragged_dimensions", ragged, lhs.sizes.len())?;
    let groups = numbers.rhs_group_dimensions();
    distinct_dimensions(
        "the right operand's dimensions",
        &[rhs.batching, rhs.contracting, groups].concat(),
        rhs.sizes.len(),
    )?;

    // The sizes of the groups are given for each index of the dimensions that come before the ragged one.
    let is_batching = lhs.batching.contains(&ragged);
    let is_contracting = lhs.contracting.contains(&ragged);
    let free: Vec<i64> = lhs.free_dimensions().map(|(axis, _)| axis).collect();
    let order = [lhs.batching, if is_contracting { lhs.contracting } else { &free }].concat();
    let mut expected: Vec<i64> =
        order.iter().take_while(|&&axis| axis != ragged).map(|&axis| lhs.sizes[axis as usize]).collect();
    let group_sizes = dot.group_sizes(ir).ty(ir);
    let Some(&count) = sizes_of(group_sizes).last() else { bail!("needs a list of group sizes") };
    expected.push(count);
    let fits = sizes_of(group_sizes).len() == 1 || shapes_are_compatible(&expected, sizes_of(group_sizes));
    ensure!(fits, "needs group sizes of shape {expected:?}, not {group_sizes}");

    match *groups {
        [] => ensure!(is_batching || is_contracting, "needs a group dimension in its right operand"),
        [group] if !is_batching && !is_contracting => {
            ensure!(
                extent::are_compatible(rhs.sizes[group as usize], count),
                "needs {count} groups in its right operand"
            );
        }
        _ => bail!("has more group dimensions in its right operand than its ragged dimension allows"),
    }
    let mut sizes = if is_contracting { [&[count], &batch[..]].concat() } else { batch };
    sizes.extend(lhs.free_dimensions().map(|(_, size)| size));
    sizes.extend(rhs.free_dimensions().filter(|(axis, _)| !groups.contains(axis)).map(|(_, size)| size));
    result_has_sizes(*dot, &sizes, ir)
}

pub(crate) fn scan(scan: ScanOperation, ir: &Arena) -> Result<()> {
    let mut length = scan.scan_dim_size(ir).unwrap_or(DYNAMIC);
    let mut slices = Vec::new();
    for input in types_of(scan.inputs(ir), ir) {
        let mut dimensions = dimensions_of(input);
        let size = dimensions.remove(one_dimension("dimension", scan.dimension(ir), dimensions.len())?).size;
        ensure!(extent::are_compatible(length, size), "scans {length} slices, but {input} has {size}");
        length = length.max(size);
        slices.push(tensor(dimensions, input.element_type_or_self())?);
    }
    let carried: Vec<Type> = types_of(scan.inits(ir), ir).collect();
    let (arguments, mut results) = signature_of(scan.body(ir), ir)?;
    ensure!(
        are_all_compatible([slices, carried.clone()].concat(), arguments),
        "needs its body to take a slice of each input, and the carried values"
    );
    let output_count = results.len().saturating_sub(carried.len());
    let passes_on =
        are_all_compatible(results[output_count..].to_vec(), carried) && scan.outputs(ir).len() == output_count;
    ensure!(passes_on, "needs its body to give a slice of each output, and the carried values");
    for output in &mut results[..output_count] {
        let mut dimensions = dimensions_of(*output);
        dimensions.insert(one_dimension("dimension", scan.dimension(ir), dimensions.len() + 1)?, length.into());
        *output = tensor(dimensions, output.element_type_or_self())?;
    }
    results_fit(*scan, &results, ir)
}
