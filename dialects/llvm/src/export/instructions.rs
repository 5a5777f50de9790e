//! The instructions within a block, other than calls.

use marlstone_ir::{Arena, Diagnostic, Operation, Result, definition::AttributeKind};

use super::{
    Exporter,
    spelling::{address_space, keywords, text_of, words},
    symbols::alignment,
};
use crate::*;

const FLAGS: &[(&str, &str)] = &[
    ("isExact", "exact"),
    ("isDisjoint", "disjoint"),
    ("nonNeg", "nneg"),
    ("inalloca", "inalloca"),
    ("weak", "weak"),
    ("volatile_", "volatile"),
];

pub(super) fn no_instruction() -> Diagnostic {
    Diagnostic::unsupported("has no counterpart in LLVM IR; convert it to the llvm dialect first")
}

/// What stands between an instruction's name and its operands. Only floats take fast-math flags.
pub(super) fn flags(operation: Operation, ir: &Arena) -> String {
    let is_float =
        operation.is::<FCmpOperation>(ir) || operation.result_types(ir).any(|ty| ty.element_type_or_self().is_float());
    let fast = operation
        .attribute(ir, "fastmathFlags")
        .and_then(FastmathFlags::decode)
        .filter(|it| is_float && !it.is_empty());
    let wrapping = operation.attribute(ir, "overflowFlags").and_then(Overflow::decode).filter(|it| !it.is_empty());
    let listed = fast.map(|it| it.to_string()).or(wrapping.map(|it| it.to_string())).unwrap_or_default();
    words(&[&keywords(operation, FLAGS, ir), &listed.replace(',', "")])
}

/// The scope and the orderings of an atomic instruction. Empty for any other.
fn orderings(operation: Operation, ir: &Arena) -> String {
    let named = ["ordering", "success_ordering", "failure_ordering"].into_iter();
    let orderings = named.filter_map(|name| AtomicOrdering::decode(operation.attribute(ir, name)?));
    let scope = text_of(operation, "syncscope", ir).map(|scope| format!("syncscope({scope})"));
    let orderings = orderings.filter(|&it| it != AtomicOrdering::NotAtomic).map(|it| it.to_string());
    scope.into_iter().chain(orderings).collect::<Vec<_>>().join(" ")
}

fn position(indices: &[i64]) -> String {
    indices.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

impl Exporter<'_, '_> {
    /// None for what leaves no instruction.
    pub(super) fn instruction(&mut self, operation: Operation) -> Result<Option<String>> {
        use LlvmDialectOperation::*;
        let ir = self.ir;
        let view = LlvmDialectOperation::of(operation, ir).ok_or_else(no_instruction)?;
        match view {
            Constant(_)
            | Zero(_)
            | Undef(_)
            | Poison(_)
            | NoneToken(_)
            | AddressOf(_)
            | DSOLocalEquivalent(_)
            | BlockAddress(_)
            | BlockTag(_)
            | DbgDeclare(_)
            | DbgValue(_)
            | DbgLabel(_)
            | NoAliasScopeDecl(_) => return Ok(None),
            Call(_) | CallIntrinsic(_) | InlineAsm(_) => return self.any_call(view, operation).map(Some),
            SSACopy(it) => return Ok(Some(format!("freeze {}", self.typed(it.operand(ir))?))),
            AddrSpaceCast(it) if it.arg(ir).ty(ir) == it.res(ir).ty(ir) => {
                return Ok(Some(format!("freeze {}", self.typed(it.arg(ir))?)));
            }
            _ if operation.name(ir).starts_with("llvm.intr.") => return self.intrinsic(view, operation).map(Some),
            _ => {}
        }
        let typed = operation.operands(ir).iter().map(|&operand| self.typed(operand)).collect::<Result<Vec<_>>>()?;
        let result = operation.result_types(ir).next().map(|ty| self.ty(ty)).transpose()?.unwrap_or_default();
        let second = operation.operands(ir).get(1).map(|operand| self.values[operand].clone()).unwrap_or_default();
        let (all, orderings) = (typed.join(", "), orderings(operation, ir));
        let bare = |keyword: String| keyword.trim_start_matches('_').to_owned();
        let operands = match view {
            Add(_) | Sub(_) | Mul(_) | SDiv(_) | UDiv(_) | SRem(_) | URem(_) | And(_) | Or(_) | XOr(_) | Shl(_)
            | AShr(_) | LShr(_) | FAdd(_) | FSub(_) | FMul(_) | FDiv(_) | FRem(_) => format!("{}, {second}", typed[0]),
            ICmp(it) => format!("{} {}, {second}", it.predicate(ir), typed[0]),
            FCmp(it) => format!("{} {}, {second}", bare(it.predicate(ir).to_string()), typed[0]),
            SExt(_) | ZExt(_) | Trunc(_) | FPExt(_) | FPTrunc(_) | FPToSI(_) | FPToUI(_) | SIToFP(_) | UIToFP(_)
            | Bitcast(_) | PtrToInt(_) | IntToPtr(_) | AddrSpaceCast(_) => format!("{all} to {result}"),
            FNeg(_) | Freeze(_) | Select(_) | ExtractElement(_) | InsertElement(_) | Store(_) | AtomicCmpXchg(_)
            | Fence(_) => all,
            ExtractValue(it) => format!("{all}, {}", position(it.position(ir))),
            InsertValue(it) => format!("{all}, {}", position(it.position(ir))),
            ShuffleVector(it) => format!("{all}, {}", shuffle_mask(it, ir)),
            GEP(it) => format!("{}{}", Self::path_flags(it, ir), self.path(it, typed)?),
            Load(_) => format!("{result}, {all}"),
            VaArg(_) => format!("{all}, {result}"),
            AtomicRMW(it) => format!("{} {all}", bare(it.bin_op(ir).to_string())),
            Alloca(it) => format!("{}, {all}", self.ty(it.elem_type(ir))?),
            Landingpad(it) => {
                let kinds =
                    operation.operand_types(ir).map(|ty| if ty.is::<LlvmArrayType>() { "filter" } else { "catch" });
                let clauses: Vec<String> = kinds.zip(typed).map(|(kind, clause)| format!("{kind} {clause}")).collect();
                words(&[&result, if it.cleanup(ir) { "cleanup" } else { "" }, &clauses.join(" ")])
            }
            _ => return Err(no_instruction()),
        };
        let is_atomic_access = matches!(view, Load(_) | Store(_)) && !orderings.is_empty();
        let keyword = operation.name(ir).trim_start_matches("llvm.");
        let line = words(&[
            keyword,
            if is_atomic_access { "atomic" } else { "" },
            &flags(operation, ir),
            &operands,
            &orderings,
        ]);
        let pointer =
            operation.result_types(ir).find_map(|ty| ty.cast::<PointerType>()).filter(|_| matches!(view, Alloca(_)));
        let space = pointer.map(|pointer| address_space(pointer.address_space())).filter(|space| !space.is_empty());
        Ok(Some([Some(line), alignment(operation, ir), space].into_iter().flatten().collect::<Vec<_>>().join(", ")))
    }

    /// Each with a space after it.
    pub(super) fn path_flags(path: GEPOperation, ir: &Arena) -> String {
        let flags = path.no_wrap_flags(ir);
        let signed = match flags.contains(NoWrapFlags::INBOUNDS) {
            true => "inbounds ",
            false if flags.contains(NoWrapFlags::NUSW) => "nusw ",
            false => "",
        };
        format!("{signed}{}", if flags.contains(NoWrapFlags::NUW) { "nuw " } else { "" })
    }

    /// The type, the base and the indices.
    pub(super) fn path(&mut self, path: GEPOperation, operands: Vec<String>) -> Result<String> {
        let mut operands = operands.into_iter();
        let mut parts = vec![self.ty(path.elem_type(self.ir))?];
        parts.extend(operands.next());
        for &index in path.raw_constant_indices(self.ir) {
            parts.extend(if index == GEPOperation::DYNAMIC_INDEX {
                operands.next()
            } else {
                Some(format!("i32 {index}"))
            });
        }
        Ok(parts.join(", "))
    }
}

fn shuffle_mask(shuffle: ShuffleVectorOperation, ir: &Arena) -> String {
    let mask = shuffle.mask(ir);
    if shuffle.res(ir).ty(ir).is_scalable_vector() {
        return format!("<vscale x {} x i32> zeroinitializer", mask.len());
    }
    let lane = |&lane: &i32| if lane < 0 { "i32 poison".to_owned() } else { format!("i32 {lane}") };
    format!("<{} x i32> <{}>", mask.len(), mask.iter().map(lane).collect::<Vec<_>>().join(", "))
}
