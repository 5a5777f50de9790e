//! The operations of arith, index and ub that become one or two instructions.

use marlstone_arith as arith;
use marlstone_index as index;
use marlstone_ir::{
    Attribute, IntegerAttribute, Operation, OperationView, Type, Value,
    definition::{AttributeKind, Enumeration, kinds::I32},
    rewrite::require,
};
use marlstone_llvm as llvm;

use super::{Llvm, Lowered, Rules, types};

/// Adds rules that keep the operands, and what flags the new operation has a place for.
macro_rules! renamed {
    ($rules:ident.$add:ident; $($($from:ty)|+ => $to:ty,)*) => {
        $($($rules.$add(|e, _: $from, operands| Some(vec![e.like_source::<$to>(operands, e.row_type())]));)+)*
    };
}
pub(super) use renamed;

pub(super) fn add(rules: &mut Rules) {
    renamed! { rules.add_elementwise;
        arith::AddIOperation | index::AddOperation => llvm::AddOperation,
        arith::SubIOperation | index::SubOperation => llvm::SubOperation,
        arith::MulIOperation | index::MulOperation => llvm::MulOperation,
        arith::DivSIOperation | index::DivSOperation => llvm::SDivOperation,
        arith::DivUIOperation | index::DivUOperation => llvm::UDivOperation,
        arith::RemSIOperation | index::RemSOperation => llvm::SRemOperation,
        arith::RemUIOperation | index::RemUOperation => llvm::URemOperation,
        arith::AndIOperation | index::AndOperation => llvm::AndOperation,
        arith::OrIOperation | index::OrOperation => llvm::OrOperation,
        arith::XOrIOperation | index::XOrOperation => llvm::XOrOperation,
        arith::ShLIOperation | index::ShlOperation => llvm::ShlOperation,
        arith::ShRSIOperation | index::ShrSOperation => llvm::AShrOperation,
        arith::ShRUIOperation | index::ShrUOperation => llvm::LShrOperation,
        arith::MaxSIOperation | index::MaxSOperation => llvm::SMaxOperation,
        arith::MaxUIOperation | index::MaxUOperation => llvm::UMaxOperation,
        arith::MinSIOperation | index::MinSOperation => llvm::SMinOperation,
        arith::MinUIOperation | index::MinUOperation => llvm::UMinOperation,
        arith::ExtSIOperation => llvm::SExtOperation,
        arith::ExtUIOperation => llvm::ZExtOperation,
        arith::TruncIOperation => llvm::TruncOperation,
        arith::BitcastOperation => llvm::BitcastOperation,
        arith::CmpIOperation => llvm::ICmpOperation,
        arith::SelectOperation => llvm::SelectOperation,
    }
    renamed! { rules.add_floats;
        arith::CmpFOperation => llvm::FCmpOperation,
        arith::AddFOperation => llvm::FAddOperation,
        arith::SubFOperation => llvm::FSubOperation,
        arith::MulFOperation => llvm::FMulOperation,
        arith::DivFOperation => llvm::FDivOperation,
        arith::RemFOperation => llvm::FRemOperation,
        arith::NegFOperation => llvm::FNegOperation,
        arith::MaximumFOperation => llvm::MaximumOperation,
        arith::MinimumFOperation => llvm::MinimumOperation,
        arith::MaxNumFOperation => llvm::MaxNumOperation,
        arith::MinNumFOperation => llvm::MinNumOperation,
        arith::ExtFOperation => llvm::FPExtOperation,
        arith::FPToSIOperation => llvm::FPToSIOperation,
        arith::FPToUIOperation => llvm::FPToUIOperation,
        arith::SIToFPOperation => llvm::SIToFPOperation,
        arith::UIToFPOperation => llvm::UIToFPOperation,
    }
    rules.add_floats(truncate_float);
    rules.add(|e, compare: index::CmpOperation, operands| {
        let predicate = Enumeration::from_name(&compare.pred(e).to_string())?;
        Some(vec![e.icmp(predicate, operands[0], operands[1])])
    });
    rules.add_elementwise(|e, _: arith::IndexCastOperation, it| Some(vec![e.resize(it[0], e.row_type(), true)]));
    rules.add_elementwise(|e, _: arith::IndexCastUIOperation, it| Some(vec![e.resize(it[0], e.row_type(), false)]));
    rules.add(|e, _: index::CastSOperation, it| Some(vec![e.resize(it[0], e.row_type(), true)]));
    rules.add(|e, _: index::CastUOperation, it| Some(vec![e.resize(it[0], e.row_type(), false)]));
    rules.add_elementwise(|e, _: arith::AddUIExtendedOperation, operands| {
        let (context, ty) = (e.context(), e.row_type());
        let both = types::structure(context, &[ty, ty.with_element_type(Type::i1(context))]);
        let both = e.yielding::<llvm::UAddWithOverflowOperation>(operands, both);
        Some(e.fields(both, 2))
    });
    rules.add_elementwise(|e, _: arith::MulSIExtendedOperation, operands| wide_product(e, operands, true));
    rules.add_elementwise(|e, _: arith::MulUIExtendedOperation, operands| wide_product(e, operands, false));

    rules.add(|e, it: arith::ConstantOperation, _| Some(vec![e.literal(e.type_for(it.result(e)), it.value(e))]));
    rules.add(|e, it: index::BoolConstantOperation, _| Some(vec![e.literal(e.row_type(), it.attribute(e, "value")?)]));
    rules.add(|e, it: index::ConstantOperation, _| {
        let value = it.attribute(e, "value")?.cast::<IntegerAttribute>()?.to_i64();
        Some(vec![e.number(e.row_type(), value)])
    });
    rules.add(|e, _: index::SizeOfOperation, _| Some(vec![e.number(e.row_type(), e.options.types.index_width.into())]));
    rules.add(|e, it: marlstone_ub::PoisonOperation, _| Some(vec![e.poison(e.type_for(it.results(e)[0]))]));
    rules.add(|e, _: marlstone_ub::UnreachableOperation, _| {
        e.with::<llvm::UnreachableOperation>(&[], &[], &[]);
        Some(Vec::new())
    });
}

impl Rules<'_> {
    /// As [`Self::add_elementwise`], but not for the small floats, which become integers that only hold their bits.
    pub(super) fn add_floats<V: OperationView>(&mut self, rule: impl Fn(&mut Llvm, V, &[Value]) -> Lowered + 'static) {
        self.add(move |e, view: V, operands| {
            let elements = e.source.operand_types(e).chain(e.source.result_types(e)).map(Type::element_type_or_self);
            require(elements.filter(|ty| ty.is_float()).all(llvm::is_compatible))?;
            e.by_rows(operands, &|e, row| rule(e, view, row))
        });
    }
}

impl<'c> Llvm<'_, 'c> {
    /// Creates a `V` with the source's discardable attributes, and those of its flags that a `V` can have.
    pub(super) fn like_source<V: OperationView>(&mut self, operands: &[Value], ty: Type<'c>) -> Value {
        let (source, new) = (self.source, self.with::<V>(operands, &[ty], &[]));
        let discardable = source.discardable_attributes(self);
        new.set_discardable_attributes(self, discardable);
        for (name, value) in flags_of(source, self).into_iter().flatten() {
            if V::definition().attributes.iter().any(|it| it.name == name) {
                new.set_attribute(self, name, value);
            }
        }
        new.results(self)[0]
    }
}

fn flags_of<'c>(source: Operation, ir: &marlstone_ir::Arena<'c>) -> [Option<(&'static str, Attribute<'c>)>; 4] {
    let (context, kept) = (ir.context(), |name| Some((name, source.attribute(ir, name)?)));
    let fastmath = source.attribute(ir, "fastmath").and_then(arith::FastMath::decode);
    let fastmath = fastmath.and_then(|it| {
        it.to_string()
            .split(',')
            .try_fold(llvm::FastmathFlags::NONE, |all, flag| Some(all | Enumeration::from_name(flag)?))
    });
    let overflow = source.attribute(ir, "overflowFlags").and_then(arith::IntegerOverflow::decode);
    [
        fastmath.map(|flags| ("fastmathFlags", llvm::FastmathFlags::encode(context, flags))),
        overflow.map(|flags| ("overflowFlags", I32::encode(context, flags.to_bits() as _))),
        kept("isExact"),
        // The two dialects number their predicates alike.
        kept("predicate"),
    ]
}

fn truncate_float(e: &mut Llvm, truncation: arith::TruncFOperation, operands: &[Value]) -> Lowered {
    let mode = match truncation.roundingmode(e) {
        None => return Some(vec![e.like_source::<llvm::FPTruncOperation>(operands, e.row_type())]),
        Some(arith::RoundingMode::ToNearestEven) => llvm::RoundingMode::Tonearest,
        Some(arith::RoundingMode::Downward) => llvm::RoundingMode::Downward,
        Some(arith::RoundingMode::Upward) => llvm::RoundingMode::Upward,
        Some(arith::RoundingMode::TowardZero) => llvm::RoundingMode::Towardzero,
        Some(_) => llvm::RoundingMode::Tonearestaway,
    };
    let new = llvm::ConstrainedFPTruncIntrOperation::builder(e.location).arg_0(operands[0]).roundingmode(mode);
    Some(vec![new.fp_exception_behavior(llvm::ExceptionBehavior::Ignore).res(e.row_type()).build(&mut **e).res(e)])
}

/// The low and the high half of a product.
fn wide_product(e: &mut Llvm, operands: &[Value], is_signed: bool) -> Lowered {
    let ty = e.row_type();
    let width =
        ty.element_type_or_self().bit_width().filter(|&width| width <= marlstone_ir::IntegerType::MAX_WIDTH / 2)?;
    let wide = ty.with_element_type(Type::integer(e.context(), 2 * width));
    let factors = [0, 1].map(|side| e.resize(operands[side], wide, is_signed));
    let product = e.apply::<llvm::MulOperation>(&factors);
    let (low, shift) = (e.resize(product, ty, false), e.number(wide, width.into()));
    let high = e.apply::<llvm::LShrOperation>(&[product, shift]);
    Some(vec![low, e.resize(high, ty, false)])
}
