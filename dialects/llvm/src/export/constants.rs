//! Constants, and the regions that compute one for a global.

use hashbrown::HashMap;
use marlstone_ir::{
    ApFloat, ApInt, ArrayAttribute, Attribute, DenseElementsAttribute, DenseResourceAttribute, FloatAttribute,
    FloatFormat, IntegerAttribute, Operation, Region, Result, StringAttribute, SymbolRefAttribute, Traits, Type, Value,
    bail, bail_unsupported, ensure_supported,
};

use super::{
    Exporter,
    spelling::{braces, name, quoted},
};
use crate::*;

/// LLVM's text has no way to repeat a member of an array.
const MOST_MEMBERS: i64 = 1 << 26;
const UNIFORM: [&str; 3] = ["zeroinitializer", "undef", "poison"];

#[derive(Clone)]
pub(super) enum Constant {
    Spelled(String),
    Members(Vec<Constant>),
}

impl From<&str> for Constant {
    fn from(text: &str) -> Self {
        Self::Spelled(text.to_owned())
    }
}

fn member_count(ty: Type) -> Result<i64> {
    let lanes = || ty.shape().filter(|_| !ty.is_scalable_vector())?.first().copied();
    let Some(count) = DataLayout::member_count(ty).or_else(lanes) else {
        bail!("has a constant that does not fit {ty}")
    };
    ensure_supported!(count <= MOST_MEMBERS, "has a constant of more than {MOST_MEMBERS} members");
    Ok(count)
}

fn member_type(ty: Type<'_>, index: usize) -> Type<'_> {
    let field = ty.cast::<StructType>().and_then(|structure| structure.fields()?.get(index));
    field.or_else(|| Some(ty.cast::<LlvmArrayType>()?.element_type())).unwrap_or_else(|| ty.element_type_or_self())
}

fn is_aggregate(ty: Type) -> bool {
    ty.is_vector() || ty.is::<LlvmArrayType>() || ty.is::<StructType>()
}

/// The number of a type that has these bits. LLVM writes a `float` as the `double` of the same value.
fn number(bits: &ApInt, ty: Type) -> String {
    let Some(format) = ty.float_format() else {
        let bits = bits.resize(ty.bit_width().unwrap_or(64), bits.width() > 1);
        return if ty.is_bool() { (!bits.is_zero()).to_string() } else { bits.to_string() };
    };
    let float = ApFloat::from_ap_int(format, &bits.resize(ty.bit_width().unwrap_or(64), false));
    let bits = float.to_bits();
    match format {
        FloatFormat::F16 => format!("0xH{bits:04X}"),
        FloatFormat::BF16 => format!("0xR{bits:04X}"),
        FloatFormat::F80 => format!("0xK{bits:020X}"),
        FloatFormat::F128 => format!("0xL{:032X}", bits.rotate_left(64)),
        FloatFormat::F32 if float.is_nan() => {
            format!("0x{:016X}", bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29)
        }
        FloatFormat::F32 => format!("0x{:016X}", float.to_f64().to_bits()),
        _ => format!("0x{bits:016X}"),
    }
}

impl Constant {
    pub(super) fn of(value: Attribute, ty: Type) -> Result<Self> {
        if let Some(integer) = value.cast::<IntegerAttribute>() {
            Ok(Self::Spelled(number(integer.value(), ty)))
        } else if let Some(float) = value.cast::<FloatAttribute>() {
            Ok(Self::Spelled(number(&float.value().to_ap_int(), ty)))
        } else if let Some(text) = value.cast::<StringAttribute>() {
            Ok(Self::Spelled(format!("c{}", quoted(text.bytes()))))
        } else if let Some(symbol) = value.cast::<SymbolRefAttribute>() {
            Ok(Self::Spelled(name('@', symbol.leaf().bytes())))
        } else if let Some(members) = value.cast::<ArrayAttribute>() {
            let members = members.iter().enumerate().map(|(index, member)| Self::of(member, member_type(ty, index)));
            members.collect::<Result<_>>().map(Self::Members)
        } else if let Some(dense) = value.cast::<DenseElementsAttribute>() {
            Self::of_dense(dense, ty)
        } else if let Some(resource) = value.cast::<DenseResourceAttribute>() {
            let Some(blob) = resource.blob() else {
                bail!("needs the resource {}, which the file does not hold", resource.key())
            };
            Self::of_dense(DenseElementsAttribute::from_hex_bytes(resource.ty(), blob.bytes.to_vec())?, ty)
        } else if value.is::<ZeroValueAttribute>() {
            Ok("zeroinitializer".into())
        } else if value.is::<UndefValueAttribute>() || value.is::<PoisonValueAttribute>() {
            Ok("undef".into())
        } else {
            bail_unsupported!("has a kind of constant that cannot be written as LLVM IR")
        }
    }

    fn of_dense(dense: DenseElementsAttribute, ty: Type) -> Result<Self> {
        if dense.bytes().iter().all(|&byte| byte == 0) {
            return Ok("zeroinitializer".into());
        }
        if let Some(bits) = dense.bits().next().filter(|_| ty.is_scalable_vector()) {
            let lane = ty.element_type_or_self();
            let keyword =
                if lane.is_float() { super::spelling::keyword_of(lane)?.to_owned() } else { lane.to_string() };
            return Ok(Self::Spelled(format!("splat ({keyword} {})", number(&bits, lane))));
        }
        ensure_supported!(dense.len() as i64 <= MOST_MEMBERS, "has a constant of more than {MOST_MEMBERS} members");
        Self::of_numbers(&mut dense.bits(), ty)
    }

    /// Fills nested aggregates in order.
    fn of_numbers(numbers: &mut dyn Iterator<Item = ApInt>, ty: Type) -> Result<Self> {
        if is_aggregate(ty) {
            let members =
                (0..member_count(ty)? as usize).map(|index| Self::of_numbers(numbers, member_type(ty, index)));
            return members.collect::<Result<_>>().map(Self::Members);
        }
        let Some(bits) = numbers.next() else { bail!("has too few numbers for its type") };
        Ok(Self::Spelled(number(&bits, ty)))
    }

    /// The member at a position, for replacing or taking it.
    fn member(&mut self, ty: Type, position: &[i64]) -> Result<&mut Self> {
        let Some((&index, rest)) = position.split_first() else { return Ok(self) };
        if matches!(self, Self::Spelled(text) if UNIFORM.contains(&text.as_str())) {
            *self = Self::Members(vec![self.clone(); member_count(ty)? as usize]);
        }
        let member = match self {
            Self::Members(members) => members.get_mut(index as usize),
            Self::Spelled(_) => None,
        };
        let Some(member) = member else { bail_unsupported!("needs a member of a constant that is not known yet") };
        member.member(member_type(ty, index as usize), rest)
    }
}

impl<'c> Exporter<'_, 'c> {
    pub(super) fn spell(&mut self, constant: &Constant, ty: Type<'c>) -> Result<String> {
        let members = match constant {
            Constant::Spelled(text) => return Ok(text.clone()),
            Constant::Members(members) => members.iter().enumerate(),
        };
        let members = members.map(|(index, member)| self.typed_constant(member, member_type(ty, index)));
        let members = members.collect::<Result<Vec<_>>>()?.join(", ");
        Ok(match ty.cast::<StructType>() {
            Some(structure) => braces(&members, structure.contents().is_some_and(|contents| contents.is_packed)),
            None if ty.is_vector() => format!("<{members}>"),
            None => format!("[{members}]"),
        })
    }

    pub(super) fn typed_constant(&mut self, constant: &Constant, ty: Type<'c>) -> Result<String> {
        Ok(format!("{} {}", self.ty(ty)?, self.spell(constant, ty)?))
    }

    /// What an operation gives, if it is a constant by itself.
    pub(super) fn constant(&mut self, operation: Operation) -> Result<Option<Constant>> {
        use LlvmDialectOperation::*;
        let ir = self.ir;
        let Some(view) = LlvmDialectOperation::of(operation, ir) else { return Ok(None) };
        let text = match view {
            Constant(it) => return self::Constant::of(it.value(ir), it.res(ir).ty(ir)).map(Some),
            Zero(it) if it.res(ir).ty(ir).is::<PointerType>() => "null".to_owned(),
            Zero(_) => "zeroinitializer".to_owned(),
            Undef(_) => "undef".to_owned(),
            Poison(_) => "poison".to_owned(),
            NoneToken(_) => "none".to_owned(),
            AddressOf(it) => name('@', it.global_name(ir)),
            DSOLocalEquivalent(it) => format!("dso_local_equivalent {}", name('@', it.function_name(ir))),
            BlockAddress(it) => self.block_address(it)?,
            _ => return Ok(None),
        };
        Ok(Some(self::Constant::Spelled(text)))
    }

    fn block_address(&mut self, address: BlockAddressOperation) -> Result<String> {
        let (ir, wanted) = (self.ir, address.block_addr(self.ir));
        let function = self.symbols.resolve_name(ir, *address, wanted.function());
        let mut tags =
            function.into_iter().flat_map(|it| it.walk(ir)).filter_map(|it| it.cast::<BlockTagOperation>(ir));
        let block = tags.find(|tag| tag.tag(ir) == wanted.tag()).and_then(|tag| tag.parent_block(ir));
        let Some(block) = block else { bail!("names no block") };
        Ok(format!("blockaddress({}, %{})", name('@', wanted.function()), self.label(block)))
    }

    /// What the region of a global or an alias returns, with its type.
    pub(super) fn initializer(&mut self, region: Region) -> Result<String> {
        let ir = self.ir;
        let mut known: HashMap<Value, Constant> = HashMap::new();
        for operation in region.operations(ir) {
            // An aggregate that is filled member by member is not copied each time.
            let take = |it: &Value| if it.single_use(ir).is_some() { known.remove(it) } else { known.get(it).cloned() };
            let operands: Vec<Constant> = operation.operands(ir).iter().filter_map(take).collect();
            if let Some(result) = operands.first().filter(|_| operation.has(ir, Traits::ReturnLike)) {
                return self.typed_constant(result, operation.operands(ir)[0].ty(ir));
            }
            let constant = self.evaluate(operation, operands).map_err(|error| operation.blame(ir, error))?;
            known.insert(operation.results(ir)[0], constant);
        }
        bail!("has an initialiser that gives nothing")
    }

    fn evaluate(&mut self, operation: Operation, mut operands: Vec<Constant>) -> Result<Constant> {
        use LlvmDialectOperation as Llvm;
        if let Some(constant) = self.constant(operation)? {
            return Ok(constant);
        }
        let ir = self.ir;
        let types: Vec<Type> = operation.operand_types(ir).collect();
        let view = Llvm::of(operation, ir);
        if let Some(Llvm::InsertValue(it)) = view {
            let inserted = operands.remove(1);
            *operands[0].member(types[0], it.position(ir))? = inserted;
            return Ok(operands.remove(0));
        } else if let Some(Llvm::ExtractValue(it)) = view {
            return operands[0].member(types[0], it.position(ir)).cloned();
        }
        let typed = operands.iter().zip(types).map(|(operand, ty)| self.typed_constant(operand, ty));
        let typed = typed.collect::<Result<Vec<_>>>()?;
        let keyword = operation.name(ir).trim_start_matches("llvm.");
        Ok(Constant::Spelled(match view {
            Some(Llvm::GEP(it)) => format!("{keyword} {}({})", Self::path_flags(it, ir), self.path(it, typed)?),
            Some(Llvm::Add(_) | Llvm::Sub(_) | Llvm::XOr(_)) => format!("{keyword} ({})", typed.join(", ")),
            Some(
                Llvm::Bitcast(_) | Llvm::PtrToInt(_) | Llvm::IntToPtr(_) | Llvm::AddrSpaceCast(_) | Llvm::Trunc(_),
            ) => {
                format!("{keyword} ({} to {})", typed[0], self.ty(operation.results(ir)[0].ty(ir))?)
            }
            _ => bail_unsupported!("is not among LLVM's constant expressions"),
        }))
    }
}
