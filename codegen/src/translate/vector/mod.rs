//! The vector dialect. A vector of any rank is a row of registers, so most operations are decided while compiling.

mod arithmetic;
mod memory;
mod shapes;
mod transfer;

use cranelift_codegen::ir::{condcodes::IntCC, types::I64};
use marlstone_ir::{Operation, Result, StringAttribute, Value, ensure_supported};
use marlstone_lowering::lanes::{indices, integers, position, shape_of};
use marlstone_vector::{MaskOperation, PrintOperation, PrintPunctuation, VectorDialectOperation};

use super::{
    Translator,
    code::Reg,
    dispatch::unsupported,
    imports::{HookKind, IntegerStyle},
    representation::{Numbers, Parts},
};

/// What an enclosing `vector.mask` gives its operation.
#[derive(Clone, Copy)]
pub(super) struct Masking {
    mask: Value,
    passthrough: Option<Value>,
}

impl Translator<'_, '_, '_> {
    pub(super) fn vector_operation(
        &mut self,
        operation: VectorDialectOperation,
        masking: Option<Masking>,
    ) -> Result<()> {
        use VectorDialectOperation::*;
        let (ir, generic) = (self.ir, Operation::from(operation));
        for ty in generic.operand_types(ir).chain(generic.result_types(ir)).filter(|ty| ty.is_vector()) {
            Numbers::of(ty)?;
        }
        if self.code.wide.is_some() && masking.is_none() && self.wide_vector_operation(operation)? {
            return Ok(());
        }
        let (operands, results) = (generic.operands(ir), generic.results(ir));
        let lanes = match operation {
            Print(print) => return self.print(print),
            Mask(mask) => return self.masked(mask),
            TypeCast(_) => return self.reinterpret_as_vectors(operands[0], results[0]),
            BitCast(_) => return self.bitcast(operands[0], results[0]),
            ShapeCast(_) => return self.loose_parts(operands[0]).map(|parts| self.bind(results[0], &parts)),
            ToElements(_) => return self.lanes(operands[0]).and_then(|lanes| self.bind_all(results, &lanes)),
            Load(_) | Store(_) => return self.contiguous_access(generic),
            Fma(_) => return self.multiply_add(generic),
            Scan(scan) => return self.scan(scan),
            TransferRead(_) | TransferWrite(_) => return self.transfer(generic, masking),
            MaskedLoad(_) | MaskedStore(_) | ExpandLoad(_) | CompressStore(_) | Gather(_) | Scatter(_) => {
                return self.masked_access(operation, masking);
            }
            Reduction(_) | MultiReduction(_) => self.reduction(generic, masking)?,
            Contract(_) => self.vector_contraction(generic, masking)?,
            OuterProduct(_) => self.outer_product(generic, masking)?,
            FromElements(_) => self.all_parts(operands)?.into(),
            Step(_) => (0..shape_of(results[0], ir)[0]).map(|index| self.code.word(index)).collect(),
            CreateMask(_) => self.all_parts(operands).map(|bounds| self.prefix_mask(results[0], &bounds))?,
            ConstantMask(_) => {
                let bounds: Vec<Reg> =
                    integers(generic, ir, "mask_dim_sizes").into_iter().map(|it| self.code.word(it)).collect();
                self.prefix_mask(results[0], &bounds)
            }
            _ => self.rearrange(operation)?,
        };
        self.bind_lanes(results[0], &lanes)
    }

    /// True where each index is below its bound. A vector of rank 0 has one bound, as if it had one element.
    fn prefix_mask(&self, mask: Value, bounds: &[Reg]) -> Parts {
        let code = self.code;
        let shape = Some(shape_of(mask, self.ir)).filter(|shape| !shape.is_empty()).unwrap_or(&[1]);
        let is_set = |index: Vec<i64>| {
            let tests = index
                .into_iter()
                .zip(bounds)
                .map(|(index, &bound)| code.test(IntCC::SignedLessThan, code.word(index), bound));
            tests.fold(code.truth(true), |all, test| code.both(all, test))
        };
        indices(shape).map(is_set).collect()
    }

    /// The lanes of a mask; `count` true ones where there is none.
    fn mask_lanes(&mut self, mask: Option<Value>, count: usize) -> Result<Parts> {
        mask.map_or_else(|| Ok(Parts::from_elem(self.code.truth(true), count)), |mask| self.lanes(mask))
    }

    fn masked(&mut self, operation: MaskOperation) -> Result<()> {
        let ir = self.ir;
        let masking = Masking {
            mask: operation.operand_field(ir, 0)[0],
            passthrough: operation.operand_field(ir, 1).first().copied(),
        };
        for nested in operation.regions(ir)[0].operations(ir) {
            match VectorDialectOperation::of(nested, ir).ok_or_else(unsupported)? {
                VectorDialectOperation::Yield(_) => {
                    let yielded = self.all_parts(nested.operands(ir))?;
                    self.bind_all(operation.results(ir), &yielded)?;
                }
                inner => self.vector_operation(inner, Some(masking)).map_err(|error| nested.blame(ir, error))?,
            }
        }
        let (Some(passthrough), &[result]) = (masking.passthrough, operation.results(ir)) else { return Ok(()) };
        let (mask, chosen, other) = (self.lanes(masking.mask)?, self.lanes(result)?, self.lanes(passthrough)?);
        let lanes: Parts =
            mask.iter().zip(chosen).zip(other).map(|((&mask, x), y)| self.code.select(mask, x, y)).collect();
        self.bind_lanes(result, &lanes)
    }

    /// Regroups the bits of one row of numbers as another, lowest bits first.
    pub(super) fn bitcast(&mut self, source: Value, result: Value) -> Result<()> {
        let (code, from, to) = (self.code, Numbers::of(source.ty(self.ir))?, Numbers::of(result.ty(self.ir))?);
        let words: Vec<Reg> =
            self.lanes(source)?.iter().map(|&it| code.resize(I64, code.bits_of(from.scalar, it), false)).collect();
        let words = code.regroup_bits(&words, from.scalar.width(), to.scalar.width(), to.count);
        self.bind_lanes(result, &words.into_iter().map(|word| code.with_bits(to.scalar, word)).collect::<Parts>())
    }

    fn print(&mut self, print: PrintOperation) -> Result<()> {
        let ir = self.ir;
        let literal = print.attribute(ir, "stringLiteral").and_then(|text| text.cast::<StringAttribute>());
        let ending: &[u8] = match (literal, print.punctuation(ir)) {
            (Some(text), _) => text.bytes(),
            (_, PrintPunctuation::NewLine) => b"\n",
            (_, PrintPunctuation::Comma) => b", ",
            (_, PrintPunctuation::Open) => b"( ",
            (_, PrintPunctuation::Close) => b" )",
            _ => b"",
        };
        let element =
            print.operand_types(ir).next().map(|ty| if ty.is_vector() { ty.element_type_or_self() } else { ty });
        ensure_supported!(!element.is_some_and(|ty| ty.is_shaped()), "prints only numbers and vectors");
        let style = match element {
            Some(ty) if ty.is_index() => IntegerStyle::Unsigned,
            Some(ty) if let Some(width @ 2..) = ty.bit_width().filter(|_| ty.is_signless_integer()) => {
                IntegerStyle::Signed(width)
            }
            _ => IntegerStyle::AsStored,
        };
        self.call_hook(print.operands(ir), &[], |_, _, _| Ok(HookKind::Print(style, ending.into())))
    }
}
