//! The `gpu.subgroup_mma_*` operations. For a matrix unit, a matrix is a row-major array of [tiles](super::tiles).
//! In the portable form it is one of elements, and the first lane's is the one that counts.

use marlstone_gpu::{
    GpuDialectOperation as Gpu, MmaElementwise, MmaMatrixType, SubgroupMmaComputeOperation,
    SubgroupMmaElementwiseOperation,
};
use marlstone_ir::{Arena, IntegerType, Operation, Result, Value, bail_unsupported, ensure_supported};

use super::{
    Held, Writer,
    access::Address,
    arithmetic::Binary,
    arrays::Space,
    floats::{self, FloatOperator},
    integers::resize,
    tiles::Tile,
};
use crate::gpu::{launch::SUBGROUP, number::Number, operator::Operator, unsupported};

const MAX_ELEMENTS: i64 = 4096;
const MAX_PITCH: i64 = 1 << 19;

/// How a matrix lies in a memref.
struct Placement<'a> {
    memref: Value,
    corner: &'a [Value],
    pitch: i64,
    is_transposed: bool,
}

fn length(matrix: MmaMatrixType) -> Result<i64> {
    let length = matrix.shape()[0].saturating_mul(matrix.shape()[1]);
    ensure_supported!(
        (1..=MAX_ELEMENTS).contains(&length),
        "needs a matrix of 1 to {MAX_ELEMENTS} elements on the GPU"
    );
    Ok(length)
}

fn is_multiple(index: Value, factor: i64, ir: &Arena) -> bool {
    let is_constant_multiple = |value: &Value| value.constant_i64(ir).is_some_and(|number| number % factor == 0);
    let product = index.defined_by::<marlstone_arith::MulIOperation>(ir);
    is_constant_multiple(&index) || product.is_some_and(|product| product.operands(ir).iter().any(is_constant_multiple))
}

impl<'c> Writer<'_, 'c> {
    pub(super) fn matrix_type_name(&self, matrix: MmaMatrixType) -> Result<String> {
        Ok(match self.tiles {
            Some(_) => format!("array<{}, {}u / SIDE / SIDE>", Tile::of(matrix)?.name(), length(matrix)?),
            None => format!("array<{}, {}>", Number::of(matrix.element_type())?.wgsl(), length(matrix)?),
        })
    }

    pub(super) fn matrix_operation(&mut self, typed: Gpu) -> Result<()> {
        let ir = self.ir;
        let operation = Operation::from(typed);
        let operands = operation.operands(ir);
        let result = operation.results(ir).first().copied();
        if let Some(tiles) = &mut self.tiles {
            let mut matrices = operands.iter().chain(&result).filter_map(|it| it.ty(ir).cast());
            matrices.try_for_each(|matrix| tiles.add_matrix(matrix))?;
        }
        match typed {
            Gpu::SubgroupMmaLoadMatrix(load) => {
                let placement = Placement {
                    memref: load.src_memref(ir),
                    corner: load.indices(ir),
                    pitch: load.lead_dimension(ir),
                    is_transposed: load.transpose(ir),
                };
                let address = self.locate_matrix(load.res(ir), &placement)?;
                if self.load_tiles_in_place(load.res(ir), &placement)? {
                    return Ok(());
                }
                self.map_matrices(&[], result, |writer, _| Ok(writer.load(&address)))
            }
            Gpu::SubgroupMmaStoreMatrix(store) => {
                let placement = Placement {
                    memref: store.dst_memref(ir),
                    corner: store.indices(ir),
                    pitch: store.lead_dimension(ir),
                    is_transposed: store.transpose(ir),
                };
                let address = self.locate_matrix(store.src(ir), &placement)?;
                self.map_matrices(&[store.src(ir)], None, |writer, elements| {
                    writer.store(&address, &elements[0]);
                    Ok(String::new())
                })
            }
            Gpu::SubgroupMmaConstantMatrix(_) => self.map_matrices(&[], result, |writer, _| writer.name(operands[0])),
            Gpu::SubgroupMmaCompute(compute) if self.tiles.is_some() => {
                self.product_of_tiles(operands, compute.res(ir))
            }
            Gpu::SubgroupMmaCompute(compute) => {
                self.map_matrices(&[], result, |writer, _| writer.product_element(compute))
            }
            Gpu::SubgroupMmaElementwise(map) => {
                self.map_matrices(operands, result, |writer, elements| writer.mapped_element(map, elements))
            }
            _ => Err(unsupported()),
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
        let ty = self.matrix_type(result.unwrap_or_else(|| inputs[0]))?;
        let names = self.names(inputs)?;
        let length = length(ty)?;
        let columns = ty.shape()[1];
        let output = self.variables_for(result.as_slice())?.pop();
        self.values.extend(result.zip(output.clone().map(Held::Name)));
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
                shares.push(writer.code.define("array<f32, SHARE>", &format!("unpack_{tile}({name}[tile], thread)")));
            }
            let share = output.as_ref().map(|_| writer.code.variable("array<f32, SHARE>"));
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
            if output.is_none() { writer.barrier(true) } else { Ok(()) }
        })
    }

    /// Has the matrix unit read a matrix where it lies, if that is workgroup memory with rows at multiples of 16 bytes. The
    /// access is not checked by wgpu, so its start is kept aligned and in range whatever the indices are.
    fn load_tiles_in_place(&mut self, matrix: Value, placement: &Placement) -> Result<bool> {
        const ALIGNED: i64 = 8;
        let ir = self.ir;
        let ty = self.matrix_type(matrix)?;
        let view = self.view(placement.memref)?;
        let array = &self.bindings.arrays[view.array];
        let (Space::Workgroup(room), Some(&last)) = (array.space, placement.corner.last()) else { return Ok(false) };
        let (pitch, [rows, columns]) = (placement.pitch, [ty.shape()[0], ty.shape()[1]]);
        let reach = if placement.is_transposed { (columns - 1) * pitch + rows } else { (rows - 1) * pitch + columns };
        let is_whole = placement.memref.defining_operation(ir).is_none() && view.offset == "0u";
        let row = placement.memref.ty(ir).shape().and_then(|shape| shape.last().copied());
        let is_aligned = pitch % ALIGNED == 0 && row == Some(pitch) && is_multiple(last, ALIGNED, ir);
        if self.tiles.is_none() || self.flow.mask.is_some() || !is_whole || !is_aligned || reach > room.into() {
            return Ok(false);
        }
        self.bindings.arrays[view.array].holds_matrices = true;
        let corner = view.address(&self.names(placement.corner)?);
        let first =
            self.code.define("u32", &format!("min({corner}, {}u) & ~{}u", i64::from(room) - reach, ALIGNED - 1));
        let output = self.code.variable(&self.type_name(matrix)?);
        let (function, down, across) =
            if placement.is_transposed { ("coopLoad", 1, pitch) } else { ("coopLoadT", pitch, 1) };
        line!(self, "for (var tile = 0u; tile < {}u / SIDE / SIDE; tile++) {{", length(ty)?);
        line!(self, "let at = (tile / ({columns}u / SIDE) * {down}u + tile % ({columns}u / SIDE) * {across}u) * SIDE;");
        line!(
            self,
            "{output}[tile] = {function}<{}>(&memory{}[{first} + at], {pitch}u);",
            Tile::of(ty)?.name(),
            view.array
        );
        line!(self, "}}");
        self.values.insert(matrix, Held::Name(output));
        Ok(true)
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
        let left = left?;
        let right = right?;
        let sum = sum?;
        let names = self.names(operands)?;
        self.tiles.as_mut().ok_or_else(unsupported)?.add_product([
            Tile::of(left)?,
            Tile::of(right)?,
            Tile::of(sum)?,
        ])?;
        let output = self.code.variable(&self.type_name(result)?);
        let [depth, columns] = [left, right].map(|it| it.shape()[1]);
        line!(self, "for (var tile = 0u; tile < {}u / SIDE / SIDE; tile++) {{", length(sum)?);
        line!(self, "var sum = {}[tile];", names[2]);
        line!(self, "for (var along = 0u; along < {depth}u / SIDE; along++) {{");
        line!(self, "let left = {}[tile / ({columns}u / SIDE) * ({depth}u / SIDE) + along];", names[0]);
        line!(self, "let right = {}[along * ({columns}u / SIDE) + tile % ({columns}u / SIDE)];", names[1]);
        line!(self, "sum = coopMultiplyAdd(left, right, sum);");
        line!(self, "}}");
        line!(self, "{output}[tile] = sum;");
        line!(self, "}}");
        self.values.insert(result, Held::Name(output));
        Ok(())
    }

    fn matrix_type(&self, value: Value) -> Result<MmaMatrixType<'c>> {
        value.ty(self.ir).cast().ok_or_else(unsupported)
    }

    /// The address of the element at `row` and `column`.
    fn locate_matrix(&mut self, matrix: Value, placement: &Placement) -> Result<Address> {
        let ty = self.matrix_type(matrix)?;
        let corner = self.locate(placement.memref, placement.corner)?;
        let element = self.bindings.arrays[corner.array].element;
        ensure_supported!(element == Number::of(ty.element_type())?, "needs a memref of the matrix's elements");
        let pitch = placement.pitch;
        ensure_supported!((0..MAX_PITCH).contains(&pitch), "has a lead dimension that is out of range");
        length(ty)?;
        let (major, minor, lines, run) = match placement.is_transposed {
            false => ("row", "column", ty.shape()[0], ty.shape()[1]),
            true => ("column", "row", ty.shape()[1], ty.shape()[0]),
        };
        let view = self.view(placement.memref)?;
        let first = view.address(&self.names(placement.corner)?);
        let last = view.address(&view.sizes.iter().map(|size| format!("(max({size}, 1u) - 1u)")).collect::<Vec<_>>());
        let reach = (lines - 1) * pitch + run - 1;
        self.check(&format!("{first} + {reach}u <= {last}"), "reaches beyond its memref");
        Ok(corner.plus(&format!("{major} * {pitch}u + {minor}")))
    }

    fn product_element(&mut self, compute: SubgroupMmaComputeOperation) -> Result<String> {
        let number = Number::of(self.matrix_type(compute.res(self.ir))?.element_type())?;
        // The transpose flags tell NVIDIA's instructions how the factors were loaded, which arrays need not know.
        let operands = compute.operands(self.ir);
        let names = self.names(operands)?;
        let left = self.matrix_type(operands[0])?;
        let right = self.matrix_type(operands[1])?;
        let sum = self.code.variable(number.wgsl());
        let depth = left.shape()[1];
        let columns = right.shape()[1];
        line!(self, "{sum} = {}[at];", names[2]);
        line!(self, "for (var along = 0u; along < {depth}u; along++) {{");
        let factor = |matrix: MmaMatrixType, element: String| {
            let from = Number::of(matrix.element_type())?;
            let integer = matrix.element_type().cast::<IntegerType>();
            ensure_supported!(from.is_integer() == number.is_integer(), "mixes integers and floats");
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

    fn mapped_element(&mut self, map: SubgroupMmaElementwiseOperation, elements: &[String]) -> Result<String> {
        let kind = map.op_type(self.ir);
        let result = self.matrix_type(map.res(self.ir))?;
        let number = Number::of(result.element_type())?;
        for &operand in map.operands(self.ir) {
            let ty = self.matrix_type(operand)?;
            let has_element = kind == MmaElementwise::ExtF || Number::of(ty.element_type())? == number;
            ensure_supported!(ty.shape() == result.shape() && has_element, "needs matrices of one shape and type");
        }
        match (kind, binary_of(kind), elements) {
            (MmaElementwise::NegateF, _, [x]) => Ok(format!("-{x}")),
            (MmaElementwise::NegateS, _, [x]) => Ok(number.with_bits(&format!("0u - {x}"))),
            (MmaElementwise::ExtF, _, [x]) => Ok(format!("{}({x})", number.wgsl())),
            (_, Some(binary), [x, y]) => self.combine(binary, number, x, y),
            _ => bail_unsupported!("has the wrong number of operands for {kind}"),
        }
    }
}

fn binary_of(kind: MmaElementwise) -> Option<Binary> {
    Some(match kind {
        MmaElementwise::AddF => Binary::Float(FloatOperator::Add),
        MmaElementwise::SubF => Binary::Float(FloatOperator::Subtract),
        MmaElementwise::MulF => Binary::Float(FloatOperator::Multiply),
        MmaElementwise::DivF => Binary::Float(FloatOperator::Divide),
        MmaElementwise::MinF => Binary::Float(FloatOperator::Minimum),
        MmaElementwise::MaxF => Binary::Float(FloatOperator::Maximum),
        MmaElementwise::AddI => Binary::Integer(Operator::Add),
        MmaElementwise::SubI => Binary::Integer(Operator::Subtract),
        MmaElementwise::MulI => Binary::Integer(Operator::Multiply),
        MmaElementwise::DivS => Binary::Integer(Operator::DivideSigned),
        MmaElementwise::DivU => Binary::Integer(Operator::DivideUnsigned),
        _ => return None,
    })
}
