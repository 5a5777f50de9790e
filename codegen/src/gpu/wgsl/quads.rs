//! Elementwise nests on plain arrays, four elements to a load or store.

use marlstone_ir::Result;

use super::Writer;
use crate::gpu::nest::Nest;

impl Writer<'_, '_> {
    /// Each invocation takes one of `count` quads from every array.
    pub(in crate::gpu) fn nest_in_quads(&mut self, nest: &Nest, count: i64) -> Result<()> {
        line!(self, "let item = group.x * THREADS + thread;");
        line!(self, "if item >= {count}u {{ return; }}");
        let (ir, mut places, mut quads) = (self.ir, Vec::new(), Vec::new());
        for (&operand, argument) in nest.operands.iter().zip(nest.operation.body(ir).arguments(ir)) {
            let view = operand.ty(ir).is_shaped().then(|| self.view(operand)).transpose()?;
            let place = view.map(|view| {
                self.arrays[view.array].is_in_quads = true;
                self.check(&format!("{} % 4u == 0u", view.offset), "has an offset that its type does not allow");
                (view.array, format!("{} / 4u + item", view.offset))
            });
            let read = place.as_ref().filter(|_| argument.is_used(ir));
            quads.push(read.map(|(array, address)| self.define("vec4<u32>", &format!("load{array}({address})"))));
            places.push(place);
        }
        let numbers = (0..quads.len()).map(|operand| self.element_type(nest, operand)).collect::<Result<Vec<_>>>()?;
        let mut lanes = Vec::new();
        for lane in ["x", "y", "z", "w"] {
            let elements = quads.iter().zip(&numbers);
            let given = elements.map(|(quad, number)| Some(number.with_bits(&format!("{}.{lane}", quad.as_ref()?))));
            lanes.push(self.iteration(nest, &[], &given.collect::<Vec<_>>())?);
        }
        for (result, output) in nest.outputs().enumerate() {
            let words: Vec<String> = lanes.iter().map(|yielded| numbers[output].bits(&yielded[result])).collect();
            if let Some((array, address)) = &places[output] {
                self.store(*array, address, &format!("vec4({})", words.join(", ")));
            }
        }
        Ok(())
    }
}
