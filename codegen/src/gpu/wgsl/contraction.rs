//! Matrix products and convolutions, in tiles of workgroup memory and blocks of registers.

use marlstone_ir::Result;

use super::{Writer, nest::count};
use crate::gpu::nest::{Nest, THREADS, TILE};

/// The invocations along each side of a tile.
const SIDE: i64 = THREADS.isqrt();
/// The results that an invocation holds along each side.
const REGISTERS: i64 = TILE / SIDE;
/// A spare element in each line of a tile spreads the lines over the banks of workgroup memory.
const PITCH: i64 = TILE + 1;

impl Writer<'_, '_> {
    /// `group` picks the column of tiles, the row, and the batch. Each result still takes its terms in order.
    /// Past the last row or column a tile repeats it, so no load is out of bounds and only stores need a test.
    pub(in crate::gpu) fn nest_in_tiles(&mut self, nest: &Nest, batch: &[usize], sides: [&[usize]; 2]) -> Result<()> {
        let sizes = self.loop_sizes(nest)?;
        let mut counters = vec![String::new(); sizes.len()];
        let (left, right, result) =
            (self.element_type(nest, 0)?, self.element_type(nest, 1)?, self.element_type(nest, 2)?);
        let depth = if left.register_width().max(right.register_width()) == 32 { 16 } else { 8 };
        let tiles = [left, right].map(|it| {
            self.shared(it.wgsl(), &(depth * PITCH).to_string(), (depth * PITCH) as u32 * it.register_width() / 8)
        });
        self.split("group.z", batch, &sizes, &mut counters);
        line!(self, "let extent = vec2({}, {});", count(sides[0], &sizes), count(sides[1], &sizes));
        line!(self, "let length = {};", count(&nest.sequential, &sizes));
        line!(self, "let corner = group.yx * {TILE}u;");
        line!(self, "let own = vec2(thread / {SIDE}u, thread % {SIDE}u);");

        let mut sums = Vec::new();
        for (row, column) in (0..REGISTERS).flat_map(|row| (0..REGISTERS).map(move |column| (row, column))) {
            let place = self.define("vec2<u32>", &format!("corner + own + vec2({}u, {}u)", row * SIDE, column * SIDE));
            sums.push((self.variable(result.wgsl()), place, [row as usize, column as usize]));
        }
        let visit = |writer: &mut Self, place: &str, counters: &mut [String]| {
            (0..2).for_each(|side| {
                writer.split(&format!("min({place}[{side}], extent[{side}] - 1u)"), sides[side], &sizes, counters)
            });
        };
        for (sum, place, _) in &sums {
            visit(self, place, &mut counters);
            let old = self.element(nest, 2, &counters)?;
            line!(self, "{sum} = {old};");
        }

        line!(self, "for (var start = 0u; start < length; start += {depth}u) {{");
        for (side, tile) in tiles.iter().enumerate() {
            line!(self, "for (var slot = thread; slot < {}u; slot += THREADS) {{", TILE * depth);
            // Neighbouring invocations load neighbours in memory.
            if nest.reduces_innermost(side) {
                line!(self, "let across = slot / {depth}u;");
                line!(self, "let along = slot % {depth}u;");
            } else {
                line!(self, "let across = slot % {TILE}u;");
                line!(self, "let along = slot / {TILE}u;");
            }
            self.split(
                &format!("min(corner[{side}] + across, extent[{side}] - 1u)"),
                sides[side],
                &sizes,
                &mut counters,
            );
            self.split("min(start + along, length - 1u)", &nest.sequential, &sizes, &mut counters);
            let element = self.element(nest, side, &counters)?;
            line!(self, "{tile}[along * {PITCH}u + across] = {element};");
            line!(self, "}}");
        }
        line!(self, "workgroupBarrier();");
        line!(self, "for (var along = 0u; along < min({depth}u, length - start); along++) {{");
        let [lefts, rights] = [(0, left), (1, right)].map(|(side, number)| {
            let fetch = |it| {
                self.define(number.wgsl(), &format!("{}[along * {PITCH}u + own[{side}] + {}u]", tiles[side], it * SIDE))
            };
            (0..REGISTERS).map(fetch).collect::<Vec<_>>()
        });
        for (sum, _, [row, column]) in &sums {
            let given = [&lefts[*row], &rights[*column], sum].map(|it| Some(it.clone()));
            let yielded = self.iteration(nest, &[], &given)?;
            line!(self, "{sum} = {};", yielded[0]);
        }
        line!(self, "}}");
        line!(self, "workgroupBarrier();");
        line!(self, "}}");

        for (sum, place, _) in &sums {
            line!(self, "if all({place} < extent) {{");
            visit(self, place, &mut counters);
            self.set_element(nest, 2, &counters, sum)?;
            line!(self, "}}");
        }
        Ok(())
    }
}
