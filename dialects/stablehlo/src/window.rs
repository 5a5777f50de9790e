//! Windows that slide over a tensor, as those of convolutions and pools do.

use marlstone_ir::kinds::{BoolArray, I64Array};
use marlstone_ir::{
    Arena, Attribute, DYNAMIC, DenseElementsAttribute, Operation, Result, bail, definition::AttributeKind, ensure,
};

/// One dimension of a window, with each optional attribute at its value or its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowDimension {
    /// The number of elements in the window, which may be [`DYNAMIC`] for a convolution.
    pub size: i64,
    /// The distance from one position of the window to the next.
    pub stride: i64,
    /// The padding before the tensor, which may be negative.
    pub low: i64,
    /// The padding after it.
    pub high: i64,
    /// The distance between the tensor's elements, once it is spread out.
    pub base_dilation: i64,
    /// The distance between the window's elements.
    pub window_dilation: i64,
    /// Whether a convolution takes the window backwards.
    pub is_reversed: bool,
}

impl WindowDimension {
    /// The window of a `convolution`, `dynamic_conv`, `reduce_window` or `select_and_scatter`, which has these sizes.
    ///
    /// # Errors
    /// If its attributes do not fit the sizes.
    pub fn all_of(operation: Operation, sizes: &[i64], ir: &Arena) -> Result<Vec<Self>> {
        let rank = sizes.len();
        let list = |names: &[&str]| -> Result<Vec<i64>> {
            let own =
                names.iter().filter(|name| operation.definition(ir).attributes.iter().any(|it| it.name == **name));
            let given = own.copied().find_map(|name| Some((name, I64Array::decode(operation.attribute(ir, name)?)?)));
            let Some((name, values)) = given.filter(|(_, values)| !values.is_empty()) else { return Ok(vec![1; rank]) };
            ensure!(values.len() == rank, "needs {rank} {name}, but has {}", values.len());
            ensure!(values.iter().all(|&value| value > 0), "needs positive {name}");
            Ok(values.to_vec())
        };
        let strides = list(&["window_strides"])?;
        let base_dilations = list(&["lhs_dilation", "base_dilations"])?;
        let window_dilations = list(&["rhs_dilation", "window_dilations"])?;
        let padding = padding(operation.attribute(ir, "padding"), rank)?;
        let reversal = operation.attribute(ir, "window_reversal").and_then(BoolArray::decode).unwrap_or_default();
        ensure!(
            reversal.is_empty() || reversal.len() == rank,
            "needs {rank} entries in window_reversal, but has {}",
            reversal.len()
        );
        ensure!(sizes.iter().all(|&size| size > 0 || size == DYNAMIC), "needs a window of positive sizes");
        let dimension = |index: usize| Self {
            size: sizes[index],
            stride: strides[index],
            low: padding[2 * index],
            high: padding[2 * index + 1],
            base_dilation: base_dilations[index],
            window_dilation: window_dilations[index],
            is_reversed: reversal.get(index) == Some(&true),
        };
        Ok((0..rank).map(dimension).collect())
    }

    /// How many positions the window has along a dimension of size `base`. Either may be [`DYNAMIC`], and then so is this.
    pub fn position_count(self, base: i64) -> i64 {
        if base == DYNAMIC || self.size == DYNAMIC {
            return DYNAMIC;
        }
        let spread =
            |size: i64, dilation: i64| if size == 0 { 0 } else { i128::from(size - 1) * i128::from(dilation) + 1 };
        let padded = spread(base, self.base_dilation) + i128::from(self.low) + i128::from(self.high);
        let room = padded - spread(self.size, self.window_dilation);
        if room < 0 { 0 } else { i64::try_from(room / i128::from(self.stride) + 1).unwrap_or(i64::MAX) }
    }
}

/// The low and the high padding of each dimension in turn.
fn padding(attribute: Option<Attribute>, rank: usize) -> Result<Vec<i64>> {
    let Some(pairs) = attribute.and_then(|it| it.cast::<DenseElementsAttribute>()) else {
        return Ok(vec![0; 2 * rank]);
    };
    match (pairs.ty().shape(), pairs.i64s()) {
        (Some([0, 2]), _) => Ok(vec![0; 2 * rank]),
        (Some(&[rows, 2]), Some(values)) if rows == rank as i64 => Ok(values.collect()),
        _ => bail!("needs padding of shape {rank}x2, not {}", pairs.ty()),
    }
}
