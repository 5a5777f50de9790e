//! Calls of functions, intrinsics and assembly.

use marlstone_ir::{
    Arena, ArrayAttribute, DenseArrayAttribute, DictionaryAttribute, FloatAttribute, IntegerAttribute, Operation,
    Result, StringAttribute, TypeAttribute, Value,
    definition::{AttributeKind, Enumeration},
};

use super::{
    Exporter,
    constants::Constant,
    instructions::{flags, no_instruction},
    spelling::{keywords, name, quoted, text_of, words},
    symbols::alignment,
};
use crate::*;

pub(super) const FUNCTION_FLAGS: &[(&str, &str)] = &[
    ("convergent", "convergent"),
    ("no_unwind", "nounwind"),
    ("will_return", "willreturn"),
    ("no_inline", "noinline"),
    ("always_inline", "alwaysinline"),
    ("inline_hint", "inlinehint"),
    ("optimize_none", "optnone"),
];

/// The attributes of parameters that LLVM spells as we do, after `llvm.`.
const PARAMETER_ATTRIBUTES: &str = "alignstack allocalign allocptr byref byval dereferenceable dereferenceable_or_null \
    elementtype immarg inalloca inreg nest noalias nofree nonnull noundef preallocated readnone readonly returned signext \
    sret writeonly zeroext";

pub(super) fn convention(operation: Operation, ir: &Arena) -> String {
    match operation.attribute(ir, "CConv").and_then(CallingConvention::decode) {
        None | Some(CallingConvention::C) => String::new(),
        Some(convention) => format!("cc {}", convention.to_bits()),
    }
}

impl Exporter<'_, '_> {
    /// Those in one of the dictionaries of a list.
    pub(super) fn parameter_attributes(&mut self, operation: Operation, list: &str, position: usize) -> Result<String> {
        let list = operation.attribute(self.ir, list).and_then(|it| it.cast::<ArrayAttribute>());
        let Some(dictionary) = list.and_then(|list| list.get(position)?.cast::<DictionaryAttribute>()) else {
            return Ok(String::new());
        };
        let mut spelled = Vec::new();
        for keyword in PARAMETER_ATTRIBUTES.split_whitespace().chain(["align"]) {
            // Inline assembly has `elementtype` without the prefix.
            let Some(value) = dictionary.get(format!("llvm.{keyword}")).or_else(|| dictionary.get(keyword)) else {
                continue;
            };
            spelled.push(match (value.cast::<TypeAttribute>(), value.cast::<IntegerAttribute>()) {
                (Some(ty), _) => format!("{keyword}({})", self.ty(ty.value())?),
                (_, Some(number)) => format!("{keyword}({})", number.value()),
                _ => keyword.to_owned(),
            });
        }
        spelled.extend(dictionary.contains("llvm.nocapture").then(|| "captures(none)".to_owned()));
        Ok(spelled.join(" "))
    }

    fn arguments(&mut self, call: Operation, list: &str, values: &[Value]) -> Result<Vec<String>> {
        let spell = |(position, value): (usize, &Value)| {
            let attributes = self.parameter_attributes(call, list, position)?;
            Ok(words(&[&self.ty(value.ty(self.ir))?, &attributes, &self.values[value]]))
        };
        values.iter().enumerate().map(spell).collect()
    }

    fn returned(&mut self, call: Operation) -> Result<String> {
        call.result_types(self.ir).next().map_or_else(|| Ok("void".to_owned()), |ty| self.ty(ty))
    }

    pub(super) fn any_call(&mut self, view: LlvmDialectOperation, call: Operation) -> Result<String> {
        use LlvmDialectOperation::*;
        let ir = self.ir;
        let tail =
            ["TailCallKind", "tail_call_kind"].into_iter().find_map(|it| TailCallKind::decode(call.attribute(ir, it)?));
        let tail = tail.filter(|&kind| kind != TailCallKind::None).map(|kind| kind.to_string()).unwrap_or_default();
        let rest = match view {
            Call(it) => self.call(call, it.callee(ir), it.callee_operands(ir), it.op_bundle_operands(ir))?,
            CallIntrinsic(it) => self.call(call, Some(it.intrin(ir)), it.args(ir), it.op_bundle_operands(ir))?,
            InlineAsm(it) => {
                let arguments = self.arguments(call, "operand_attrs", call.operands(ir))?.join(", ");
                let texts = ["asm_string", "constraints"].map(|text| text_of(call, text, ir).unwrap_or_default());
                words(&[
                    &self.returned(call)?,
                    "asm",
                    &keywords(call, &[("has_side_effects", "sideeffect"), ("is_align_stack", "alignstack")], ir),
                    if it.asm_dialect(ir) == Some(AsmDialect::Intel) { "inteldialect" } else { "" },
                    &format!("{}({arguments})", texts.join(", ")),
                ])
            }
            _ => return Err(no_instruction()),
        };
        Ok(words(&[&tail, "call", &flags(call, ir), &rest]))
    }

    /// What follows `call` or `invoke`. Without a name, the first operand is the callee.
    pub(super) fn call(
        &mut self,
        call: Operation,
        callee: Option<&str>,
        operands: &[Value],
        bundled: &[Value],
    ) -> Result<String> {
        let ir = self.ir;
        let (callee, arguments) = match callee {
            Some(callee) => (name('@', callee), operands),
            None => (self.values[&operands[0]].clone(), &operands[1..]),
        };
        let variadic = call.attribute(ir, "var_callee_type").and_then(|it| it.cast::<TypeAttribute>());
        let ty = match variadic {
            Some(ty) => self.ty(ty.value())?,
            None => self.returned(call)?,
        };
        Ok(words(&[
            &convention(call, ir),
            &self.parameter_attributes(call, "res_attrs", 0)?,
            &ty,
            &format!("{callee}({})", self.arguments(call, "arg_attrs", arguments)?.join(", ")),
            &keywords(call, FUNCTION_FLAGS, ir),
            &self.bundles(call, bundled)?,
        ]))
    }

    fn bundles(&mut self, call: Operation, operands: &[Value]) -> Result<String> {
        let ir = self.ir;
        let tags = call.attribute(ir, "op_bundle_tags").and_then(|it| it.cast::<ArrayAttribute>());
        let sizes = call.attribute(ir, "op_bundle_sizes").and_then(|it| it.cast::<DenseArrayAttribute>()?.as_i32s());
        let mut operands = operands.iter();
        let mut bundles = Vec::new();
        for (tag, &size) in tags.into_iter().flatten().zip(sizes.unwrap_or_default()) {
            let typed = operands.by_ref().take(size as usize).map(|&it| self.typed(it)).collect::<Result<Vec<_>>>()?;
            let tag = tag.cast::<StringAttribute>().map_or(&[][..], StringAttribute::bytes);
            bundles.push(format!("{}({})", quoted(tag), typed.join(", ")));
        }
        Ok(if bundles.is_empty() { String::new() } else { format!("[ {} ]", bundles.join(", ")) })
    }

    /// As a rule, the operands come first, and then the attributes that are numbers.
    pub(super) fn intrinsic(&mut self, view: LlvmDialectOperation, call: Operation) -> Result<String> {
        use LlvmDialectOperation::*;
        let ir = self.ir;
        let mut arguments = self.arguments(call, "arg_attrs", call.operands(ir))?;
        let mut bundles = String::new();
        let mut callee = call.name(ir).trim_start_matches("llvm.intr.");
        match view {
            VaStart(_) => callee = "va_start",
            VaEnd(_) => callee = "va_end",
            VaCopy(_) => callee = "va_copy",
            // These must name the allocation itself.
            LifetimeStart(_) | LifetimeEnd(_) => {
                let source = |it: &Value| Some(it.defined_by::<BitcastOperation>(ir)?.arg(ir));
                let chain = std::iter::successors(Some(call.operands(ir)[0]), source);
                arguments = self.arguments(call, "arg_attrs", chain.last().as_slice())?;
            }
            InvariantStart(it) => arguments.insert(0, format!("i64 {}", it.size(ir))),
            InvariantEnd(it) => arguments.insert(1, format!("i64 {}", it.size(ir))),
            Assume(it) => {
                arguments.truncate(1);
                bundles = self.bundles(call, it.op_bundle_operands(ir))?;
            }
            MaskedLoad(_) | MaskedGather(_) | MaskedStore(_) | MaskedScatter(_) => {
                let position = usize::from(call.results(ir).is_empty());
                let address = call.operands(ir)[position];
                let aligned = alignment(call, ir).unwrap_or_default();
                arguments[position] = words(&[&self.ty(address.ty(ir))?, &aligned, &self.values[&address]]);
                if arguments.len() == 2 {
                    arguments.push(format!("{} poison", self.returned(call)?));
                }
            }
            _ => arguments.extend(self.immediates(call)?),
        }
        let call_text = format!("{}({})", name('@', format!("llvm.{callee}")), arguments.join(", "));
        Ok(words(&["call", &flags(call, ir), &self.returned(call)?, &call_text, &bundles]))
    }

    fn immediates(&mut self, call: Operation) -> Result<Vec<String>> {
        let ir = self.ir;
        let mut immediates = Vec::new();
        for field in call.definition(ir).attributes {
            let Some(value) = call.attribute(ir, field.name) else { continue };
            if let Some(mode) = RoundingMode::decode(value).filter(|_| field.name == "roundingmode") {
                immediates.push(format!("metadata !\"round.{mode}\""));
            } else if let Some(behavior) =
                ExceptionBehavior::decode(value).filter(|_| field.name == "fpExceptionBehavior")
            {
                immediates.push(format!("metadata !\"fpexcept.{behavior}\""));
            } else if let Some(ty) =
                value.ty().filter(|_| value.is::<IntegerAttribute>() || value.is::<FloatAttribute>())
            {
                immediates.push(self.typed_constant(&Constant::of(value, ty)?, ty)?);
            }
        }
        Ok(immediates)
    }
}
