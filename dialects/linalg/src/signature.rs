//! The loops and indexing maps of a named operation, in a notation like einsum's.

use marlstone_ir::{AffineExpr, AffineMap};

use crate::IteratorType;

/// `loops: input, input -> output`, with a letter for each loop, as in `mnk: mk, kn -> mn`.
///
/// A loop that the output lacks is a reduction. `w+x` slides a window: it is `w * stride + x * dilation`, with the
/// stride and dilation of the operand's first such term, its second, and so on. `_` is a scalar. Spaces mean nothing.
#[derive(Clone, Copy)]
pub(crate) struct Signature(pub &'static str);

impl Signature {
    fn parts(self) -> (&'static str, &'static str, &'static str) {
        let (loops, operands) = self.0.split_once(':').expect("a signature lists its loops");
        let (inputs, output) = operands.split_once("->").expect("a signature has an output");
        (loops, inputs, output)
    }

    pub(crate) fn iterator_types(self) -> Vec<IteratorType> {
        let (loops, _, output) = self.parts();
        let of = |letter| if output.contains(letter) { IteratorType::Parallel } else { IteratorType::Reduction };
        loops.chars().map(of).collect()
    }

    /// The map of each operand. `steps` gives the stride and dilation of a window's dimension.
    pub(crate) fn maps(self, steps: impl Fn(usize) -> (i64, i64)) -> Vec<AffineMap> {
        let (loops, inputs, output) = self.parts();
        let counter = |letter| AffineExpr::dimension(loops.find(letter).expect("a signature names only its loops"));
        let map = |operand: &str| {
            let mut letters = operand.chars().filter(|letter| !matches!(letter, ' ' | '_')).peekable();
            let (mut results, mut windows) = (Vec::new(), 0);
            while let Some(letter) = letters.next() {
                results.push(match letters.next_if_eq(&'+').and_then(|_| letters.next()) {
                    Some(within) => {
                        let (stride, dilation) = steps(windows);
                        windows += 1;
                        counter(letter) * stride + counter(within) * dilation
                    }
                    None => counter(letter),
                });
            }
            AffineMap::new(loops.len(), 0, results)
        };
        inputs.split(',').chain([output]).map(map).collect()
    }

    /// The maps where every stride and dilation is 1.
    pub(crate) fn plain_maps(self) -> Vec<AffineMap> {
        self.maps(|_| (1, 1))
    }
}
