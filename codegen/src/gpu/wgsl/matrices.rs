//! The `gpu.subgroup_mma_*` operations. For a matrix unit, a matrix is a row-major array of [tiles](super::tiles).
//! In the portable form it is one of elements, and the first lane's is the one that counts.

use marlstone_gpu::{MmaMatrixType, SubgroupMmaComputeOperation, SubgroupMmaElementwiseOperation};
use marlstone_ir::{IntegerAttribute, IntegerType, Operation, Result, Value, bail, ensure};

use super::{SUBGROUP, Writer, floats, integers::resize, tiles::Tile};
use crate::gpu::{number::Number, planner::unsupported};

const MAX_ELEMENTS: i64 = 4096;

fn length(matrix: MmaMatrixType) -> Result<i64> {
    let length = matrix.shape()[0].saturating_mul(matrix.shape()[1]);
    ensure!((1..=MAX_ELEMENTS).contains(&length), "needs a matrix of 1 to {MAX_ELEMENTS} elements on the GPU");
    Ok(length)
}

impl<'c> Writer<'_, 'c> {
    pub(super) fn matrix_type_name(&self, matrix: MmaMatrixType) -> Result<String> {
        Ok(match self.tiles {
            Some(_) => format!("array<{}, {}u / SIDE / SIDE>", Tile::of(matrix)?.name(), length(matrix)?),
            None => format!("array<{}, {}>", Number::of(matrix.element_type())?.wgsl(), length(matrix)?),
        })
    }

    pub(super) fn matrix_operation(&mut self, operation: Operation, name: &str) -> Result<()> {
        let (ir, operands, results) = (self.ir, operation.operands(self.ir), operation.results(self.ir));
        if let Some(tiles) = &mut self.tiles {
            let mut matrices = operands.iter().chain(results).filter_map(|it| it.ty(ir).cast());
            matrices.try_for_each(|matrix| tiles.add_matrix(matrix))?;
        }
        if name == "store_matrix" {
            let (array, address) = self.locate_matrix(operation, operands[0], &operands[1..])?;
            return self.map_matrices(&operands[..1], None, |writer, elements| {
                writer.store(array, &address, &elements[0]);
                Ok(String::new())
            });
        }
        let result = results[0];
        let number = Number::of(self.matrix_type(result)?.element_type())?;
        match name {
            "load_matrix" => {
                let (array, address) = self.locate_matrix(operation, result, operands)?;
                self.map_matrices(&[], Some(result), |writer, _| Ok(writer.load(array, &address)))
            }
            "constant_matrix" => self.map_matrices(&[], Some(result), |writer, _| writer.name(operands[0])),
            "compute" if self.tiles.is_some() => self.product_of_tiles(operands, result),
            "compute" => {
                let compute = operation.cast(ir).ok_or_else(unsupported)?;
                self.map_matrices(&[], Some(result), |writer, _| writer.product_element(compute, number))
            }
            _ => {
                let map = operation.cast(ir).ok_or_else(unsupported)?;
                self.map_matrices(operands, Some(result), |writer, it| writer.mapped_element(map, number, it))
            }
        }
    }

    /// Visits each element of matrices of one shape. For `body`, `row` and `column` name it. What that gives for the
    /// elements of `inputs` is the element of `result`; with no result, each element is visited once in a subgroup.
    fn map_matrices(
        &mut self,
        inputs: &[Value],
        result: Option<Value>,
        body: impl FnOnce(&mut Self, &[String]) -> Result<String>,
    ) -> Result<()> {
        let (ty, names) = (self.matrix_type(result.unwrap_or_else(|| inputs[0]))?, self.names(inputs)?);
        let (length, columns) = (length(ty)?, ty.shape()[1]);
        let output = self.variables_for(result.as_slice())?.pop();
        self.bind_all(result.as_slice(), output.as_slice());
        if self.tiles.is_none() {
            let test = if output.is_some() { String::new() } else { format!(" && thread % {SUBGROUP}u == 0u") };
            line!(self, "for (var at = 0u; at < {length}u{test}; at++) {{");
            line!(self, "let row = at / {columns}u;");
            line!(self, "let column = at % {columns}u;");
            return self.finish_elements(&names, output.as_deref(), body);
        }
        self.together(|writer, mask| {
            line!(writer, "for (var tile = 0u; tile < {length}u / SIDE / SIDE; tile++) {{");
            let mut shares = Vec::new();
            for (&input, name) in inputs.iter().zip(&names) {
                let tile = Tile::of(writer.matrix_type(input)?)?.name();
                shares.push(writer.define("array<f32, SHARE>", &format!("unpack_{tile}({name}[tile], thread)")));
            }
            let share = output.as_ref().map(|_| writer.variable("array<f32, SHARE>"));
            line!(writer, "for (var at = 0u; at < SHARE && {mask}; at++) {{");
            line!(writer, "let slot = at * {SUBGROUP}u + thread % {SUBGROUP}u;");
            line!(writer, "let row = tile / ({columns}u / SIDE) * SIDE + slot / SIDE;");
            line!(writer, "let column = tile % ({columns}u / SIDE) * SIDE + slot % SIDE;");
            writer.finish_elements(&shares, share.as_deref(), body)?;
            if let Some((output, share)) = output.as_ref().zip(share) {
                line!(writer, "let packed = pack_{}({share}, thread);", Tile::of(ty)?.name());
                line!(writer, "if {mask} {{ {output}[tile] = packed; }}");
            }
            line!(writer, "}}");
            // The subgroup stores as one, so its next load must see what any lane wrote.
            if output.is_none() { writer.barrier() } else { Ok(()) }
        })
    }

    /// The rest of a loop over `at`.
    fn finish_elements(
        &mut self,
        inputs: &[String],
        output: Option<&str>,
        body: impl FnOnce(&mut Self, &[String]) -> Result<String>,
    ) -> Result<()> {
        let value = body(self, &inputs.iter().map(|name| format!("{name}[at]")).collect::<Vec<_>>())?;
        if let Some(output) = output {
            line!(self, "{output}[at] = {value};");
        }
        line!(self, "}}");
        Ok(())
    }

    fn product_of_tiles(&mut self, operands: &[Value], result: Value) -> Result<()> {
        let [left, right, sum] = [0, 1, 2].map(|operand| self.matrix_type(operands[operand]));
        let (left, right, sum, names) = (left?, right?, sum?, self.names(operands)?);
        self.tiles.as_mut().ok_or_else(unsupported)?.add_product([
            Tile::of(left)?,
            Tile::of(right)?,
            Tile::of(sum)?,
        ])?;
        let (output, [depth, columns]) =
            (self.variable(&self.type_name(result)?), [left, right].map(|it| it.shape()[1]));
        line!(self, "for (var tile = 0u; tile < {}u / SIDE / SIDE; tile++) {{", length(sum)?);
        line!(self, "var sum = {}[tile];", names[2]);
        line!(self, "for (var along = 0u; along < {depth}u / SIDE; along++) {{");
        line!(self, "let left = {}[tile / ({columns}u / SIDE) * ({depth}u / SIDE) + along];", names[0]);
        line!(self, "let right = {}[along * ({columns}u / SIDE) + tile % ({columns}u / SIDE)];", names[1]);
        line!(self, "sum = coopMultiplyAdd(left, right, sum);");
        line!(self, "}}");
        line!(self, "{output}[tile] = sum;");
        line!(self, "}}");
        self.bind_all(&[result], &[output]);
        Ok(())
    }

    fn matrix_type(&self, value: Value) -> Result<MmaMatrixType<'c>> {
        value.ty(self.ir).cast().ok_or_else(unsupported)
    }

    /// The array and the address of the element at `row` and `column`. `place` is a memref and indices into it.
    fn locate_matrix(&mut self, operation: Operation, matrix: Value, place: &[Value]) -> Result<(usize, String)> {
        let (ir, ty) = (self.ir, self.matrix_type(matrix)?);
        let ((array, corner), view) = (self.locate(place[0], &place[1..])?, self.view(place[0])?);
        ensure!(
            self.arrays[array].element == Number::of(ty.element_type())?,
            "needs a memref of the matrix's elements"
        );
        let pitch = operation.attribute(ir, "leadDimension").and_then(|it| it.cast::<IntegerAttribute>());
        let Some(pitch @ 0..0x8_0000) = pitch.map(|it| it.to_i64()) else {
            bail!("has a lead dimension that is out of range")
        };
        let (major, minor, [lines, run]) = match operation.attribute(ir, "transpose") {
            None => ("row", "column", [ty.shape()[0], ty.shape()[1]]),
            Some(_) => ("column", "row", [ty.shape()[1], ty.shape()[0]]),
        };
        let last = view.address(&view.sizes.iter().map(|size| format!("(max({size}, 1u) - 1u)")).collect::<Vec<_>>());
        let reach = (lines.min(MAX_ELEMENTS) - 1) * pitch + run.min(MAX_ELEMENTS) - 1;
        self.check(&format!("{corner} + {reach}u <= {last}"), "reaches beyond its memref");
        Ok((array, format!("{corner} + {major} * {pitch}u + {minor}")))
    }

    fn product_element(&mut self, compute: SubgroupMmaComputeOperation, number: Number) -> Result<String> {
        // The transpose flags tell NVIDIA's instructions how the factors were loaded, which arrays need not know.
        let operands = compute.operands(self.ir);
        let (names, left, right) =
            (self.names(operands)?, self.matrix_type(operands[0])?, self.matrix_type(operands[1])?);
        let (sum, depth, columns) = (self.variable(number.wgsl()), left.shape()[1], right.shape()[1]);
        line!(self, "{sum} = {}[at];", names[2]);
        line!(self, "for (var along = 0u; along < {depth}u; along++) {{");
        let factor = |matrix: MmaMatrixType, element: String| {
            let (from, integer) = (Number::of(matrix.element_type())?, matrix.element_type().cast::<IntegerType>());
            ensure!(from.is_integer() == number.is_integer(), "mixes integers and floats");
            Ok(integer.map_or_else(
                || floats::convert(&element, from, number),
                |it| resize(&element, from, number, it.is_signed()),
            ))
        };
        let x = factor(left, format!("{}[row * {depth}u + along]", names[0]))?;
        let y = factor(right, format!("{}[along * {columns}u + column]", names[1]))?;
        line!(self, "{sum} += {x} * {y};");
        line!(self, "}}");
        Ok(number.rounded(sum))
    }

    fn mapped_element(
        &mut self,
        map: SubgroupMmaElementwiseOperation,
        number: Number,
        elements: &[String],
    ) -> Result<String> {
        let (operands, kind) = (map.operands(self.ir), map.op_type(self.ir).to_string());
        for &operand in operands {
            let ty = self.matrix_type(operand)?;
            let fits = ty.shape() == self.matrix_type(map.results(self.ir)[0])?.shape();
            ensure!(
                fits && (kind == "extf" || Number::of(ty.element_type())? == number),
                "needs matrices of one shape and type"
            );
        }
        match (kind.as_str(), elements) {
            ("negatef", [x]) => Ok(format!("-{x}")),
            ("negates", [x]) => Ok(number.with_bits(&format!("0u - {x}"))),
            ("extf", [x]) => Ok(format!("{}({x})", number.wgsl())),
            ("maxf", [x, y]) => self.combine("maximumf", number, x, y),
            ("minf", [x, y]) => self.combine("minimumf", number, x, y),
            (_, [x, y]) => self.combine(&kind, number, x, y),
            _ => bail!("has the wrong number of operands for {kind}"),
        }
    }
}
