//! The choices in a translation.

/// Where the values of weights go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weights {
    /// Into the module, as `dense_resource` constants. On a GPU they then stay on the device between calls.
    #[default]
    Resources,
    /// Outside it: they are arguments of the function, after the inputs.
    Arguments,
}

/// How a graph becomes MLIR.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) weights: Weights,
    pub(crate) has_narrow_integers: bool,
}

impl Options {
    /// Weights as resources, and integers as wide as the graph's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses where the weights go.
    #[must_use]
    pub fn weights(mut self, weights: Weights) -> Self {
        self.weights = weights;
        self
    }

    /// Holds `I64` and `U64` tensors in 32 bits, as a GPU without 64-bit integers needs. A constant or input that does
    /// not fit is an error, and arithmetic wraps at 32 bits.
    #[must_use]
    pub fn narrow_integers(mut self) -> Self {
        self.has_narrow_integers = true;
        self
    }
}
