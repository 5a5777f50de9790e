//! Elementwise nests that read an input across the grain of their output.

use marlstone_ir::Result;

use super::Writer;
use crate::gpu::nest::{Nest, TURNED_TILE as SIDE};

impl Writer<'_, '_> {
    /// Turns a square of the input round in workgroup memory, so that both loads and stores go along memory.
    /// `written` and `read` are the innermost loops of the output and the input, and `group` follows their order.
    pub(in crate::gpu) fn nest_transposed(
        &mut self,
        nest: &Nest,
        input: usize,
        [written, read]: [usize; 2],
        batch: &[usize],
    ) -> Result<()> {
        // A spare element in each line spreads a column over the banks of workgroup memory.
        const PITCH: i64 = SIDE + 1;
        let (sizes, number) = (self.loop_sizes(nest)?, self.element_type(nest, input)?);
        let (mut counters, mut given) = (vec![String::new(); sizes.len()], vec![None; nest.operands.len()]);
        let tile =
            self.shared(number.wgsl(), &(SIDE * PITCH).to_string(), (SIDE * PITCH) as u32 * number.bytes().max(4));
        self.split("group.z", batch, &sizes, &mut counters);
        line!(self, "let extent = vec2({}, {});", sizes[written], sizes[read]);
        line!(self, "let lane = thread % {SIDE}u;");
        [counters[written], counters[read]] = ["place.x", "place.y"].map(String::from);
        let mut each_line = |is_loading: bool| {
            line!(self, "for (var row = thread / {SIDE}u; row < {SIDE}u; row += THREADS / {SIDE}u) {{");
            line!(
                self,
                "let place = group.xy * {SIDE}u + vec2({});",
                if is_loading { "row, lane" } else { "lane, row" }
            );
            line!(self, "if all(place < extent) {{");
            if is_loading {
                let element = self.element(nest, input, &counters)?;
                line!(self, "{tile}[row * {PITCH}u + lane] = {element};");
            } else {
                given[input] = Some(format!("{tile}[lane * {PITCH}u + row]"));
                for (output, value) in nest.outputs().zip(self.iteration(nest, &counters, &given)?) {
                    self.set_element(nest, output, &counters, &value)?;
                }
            }
            line!(self, "}}");
            line!(self, "}}");
            if is_loading {
                line!(self, "workgroupBarrier();");
            }
            Ok(())
        };
        each_line(true).and_then(|()| each_line(false))
    }
}
