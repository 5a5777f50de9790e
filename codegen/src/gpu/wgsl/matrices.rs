//! The `gpu.subgroup_mma_*` operations. A matrix is a row-major array, and the first lane's is the one that counts.

use marlstone_gpu::{MmaMatrixType, SubgroupMmaComputeOperation, SubgroupMmaElementwiseOperation};
use marlstone_ir::{IntegerAttribute, IntegerType, Operation, Result, Value, bail, ensure};

use super::{Writer, collectives::SUBGROUP, floats, integers::resize, type_name};
use crate::gpu::{number::Number, planner::unsupported};

const MAX_ELEMENTS: i64 = 4096;

pub(super) fn length(matrix: MmaMatrixType) -> Result<i64> {
    let length = matrix.shape()[0].saturating_mul(matrix.shape()[1]);
    ensure!((1..=MAX_ELEMENTS).contains(&length), "needs a matrix of 1 to {MAX_ELEMENTS} elements on the GPU");
    Ok(length)
}

impl<'c> Writer<'_, 'c> {
    pub(super) fn matrix_operation(&mut self, operation: Operation, name: &str) -> Result<()> {
        let (ir, operands) = (self.ir, operation.operands(self.ir));
        if name == "store_matrix" {
            let matrix = self.name(operands[0])?;
            line!(self, "if thread % {SUBGROUP}u == 0u {{");
            let (array, address) = self.locate_matrix(operation, operands[0], &operands[1..])?;
            self.each_element(operands[0], |writer| {
                writer.store(array, &address, &format!("{matrix}[at]"));
                Ok(())
            })?;
            line!(self, "}}");
            return Ok(());
        }
        let result = operation.results(ir)[0];
        let (element, matrix) =
            (Number::of(self.matrix_type(result)?.element_type())?, self.variable(&type_name(result.ty(ir))?));
        let source = (name == "load_matrix").then(|| self.locate_matrix(operation, result, operands)).transpose()?;
        self.each_element(result, |writer| {
            let value = match (name, source) {
                (_, Some((array, address))) => writer.load(array, &address),
                ("constant_matrix", _) => writer.name(operands[0])?,
                ("compute", _) => writer.product_element(operation.cast(ir).ok_or_else(unsupported)?, element)?,
                ("elementwise", _) => writer.mapped_element(operation.cast(ir).ok_or_else(unsupported)?, element)?,
                _ => return Err(unsupported()),
            };
            line!(writer, "{matrix}[at] = {value};");
            Ok(())
        })?;
        self.bind_all(&[result], &[matrix]);
        Ok(())
    }

    fn matrix_type(&self, value: Value) -> Result<MmaMatrixType<'c>> {
        value.ty(self.ir).cast().ok_or_else(unsupported)
    }

    /// Inside the loop, `at`, `row` and `column` name the element.
    fn each_element(&mut self, matrix: Value, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let ty = self.matrix_type(matrix)?;
        line!(self, "for (var at = 0u; at < {}u; at++) {{", length(ty)?);
        line!(self, "let row = at / {}u;", ty.shape()[1]);
        line!(self, "let column = at % {}u;", ty.shape()[1]);
        body(self)?;
        line!(self, "}}");
        Ok(())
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

    fn mapped_element(&mut self, map: SubgroupMmaElementwiseOperation, number: Number) -> Result<String> {
        let (operands, kind) = (map.operands(self.ir), map.op_type(self.ir).to_string());
        let mut elements = Vec::new();
        for &operand in operands {
            let ty = self.matrix_type(operand)?;
            let fits = ty.shape() == self.matrix_type(map.results(self.ir)[0])?.shape();
            ensure!(
                fits && (kind == "extf" || Number::of(ty.element_type())? == number),
                "needs matrices of one shape and type"
            );
            elements.push(format!("{}[at]", self.name(operand)?));
        }
        match (kind.as_str(), &elements[..]) {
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
