//! A graph with its weights.

use std::collections::BTreeMap;

use burn_capture::CapturedGraph;
use burn_ir::{GraphIr, OperationIr, TensorId};
use burn_tensor::TensorData;

/// Burn's operations, with the values of the tensors that stay the same from call to call.
///
/// It is made from a [`CapturedGraph`], a [`GraphIr`], or a list of operations. Of a list, the inputs are the tensors
/// that no operation computes, in the order of their first use, and the outputs are those that none consumes or drops.
#[derive(Clone, Debug)]
pub struct Graph {
    ir: GraphIr,
    weights: BTreeMap<TensorId, TensorData>,
}

impl Graph {
    /// Fixes the values of some tensors. Those that were inputs no longer are.
    #[must_use]
    pub fn with_weights(mut self, weights: impl IntoIterator<Item = (TensorId, TensorData)>) -> Self {
        self.weights.extend(weights);
        self.ir.inputs.retain(|id| !self.weights.contains_key(id));
        self
    }

    /// The operations, inputs and outputs.
    pub fn ir(&self) -> &GraphIr {
        &self.ir
    }

    /// The value of each weight.
    pub fn weights(&self) -> &BTreeMap<TensorId, TensorData> {
        &self.weights
    }
}

impl From<GraphIr> for Graph {
    fn from(ir: GraphIr) -> Self {
        Self { ir, weights: BTreeMap::new() }
    }
}

impl From<Vec<OperationIr>> for Graph {
    fn from(operations: Vec<OperationIr>) -> Self {
        GraphIr::new(operations).into()
    }
}

/// The values that the inputs had during the capture are left behind.
impl From<CapturedGraph> for Graph {
    fn from(CapturedGraph { graph, mut values }: CapturedGraph) -> Self {
        graph.inputs.iter().for_each(|id| _ = values.remove(id));
        Self { ir: graph, weights: values }
    }
}
