//! The builtin types.

use marlstone_ir::{
    Attribute, ComplexType, FunctionType, IntegerType, MemRefType, RankedTensorType, Result, Signedness, TupleType,
    Type, UnrankedMemRefType, UnrankedTensorType, VectorType, bail, bail_unsupported, ensure,
};

use super::Reader;
use crate::bytecode::format::{FLOAT_CODES, LATER_FLOAT_CODES, type_code as code};

impl<'c> Reader<'_, 'c> {
    pub(super) fn builtin_type(&mut self, code: u64) -> Result<Type<'c>> {
        let context = self.context;
        let attribute = match code {
            code::MEMREF_WITH_SPACE | code::UNRANKED_MEMREF_WITH_SPACE | code::TENSOR_WITH_ENCODING => {
                Some(self.attribute()?)
            }
            _ => None,
        };
        Ok(match code {
            code::INTEGER => self.integer_type()?,
            code::INDEX => Type::index(context),
            code::NONE => Type::none(context),
            code::FUNCTION => *FunctionType::new(context, self.list(Self::ty)?, self.list(Self::ty)?),
            code::COMPLEX => *ComplexType::new(self.ty()?),
            code::TUPLE => *TupleType::new(context, self.list(Self::ty)?),
            code::MEMREF | code::MEMREF_WITH_SPACE => self.memref_type(attribute)?,
            code::UNRANKED_MEMREF | code::UNRANKED_MEMREF_WITH_SPACE => {
                UnrankedMemRefType::new(self.ty()?, attribute).into()
            }
            code::TENSOR | code::TENSOR_WITH_ENCODING => {
                RankedTensorType::new(&self.list(Self::signed)?, self.ty()?, attribute).into()
            }
            code::UNRANKED_TENSOR => UnrankedTensorType::new(self.ty()?).into(),
            code::VECTOR => VectorType::new(&self.list(Self::signed)?, self.ty()?).into(),
            code::SCALABLE_VECTOR => self.scalable_vector_type()?,
            _ => match FLOAT_CODES.iter().chain(&LATER_FLOAT_CODES).find(|&&(float_code, _)| float_code == code) {
                Some(&(_, format)) => Type::float(context, format),
                None => bail_unsupported!("no builtin type has the code {code}"),
            },
        })
    }

    fn integer_type(&mut self) -> Result<Type<'c>> {
        let both = self.unsigned()?;
        let signedness = match both & 3 {
            0 => Signedness::Signless,
            1 => Signedness::Signed,
            2 => Signedness::Unsigned,
            _ => bail!("an integer type has an unknown signedness"),
        };
        let width = u32::try_from(both >> 2).unwrap_or(u32::MAX);
        Ok(*IntegerType::with_signedness(self.context, width, signedness))
    }

    fn memref_type(&mut self, memory_space: Option<Attribute<'c>>) -> Result<Type<'c>> {
        let shape = self.list(Self::signed)?;
        let element = self.ty()?;
        let layout = self.attribute()?;
        Ok(MemRefType::new(&shape, element, Some(layout), memory_space).into())
    }

    fn scalable_vector_type(&mut self) -> Result<Type<'c>> {
        let scalable = self.list(Self::bool)?;
        let shape = self.list(Self::signed)?;
        ensure!(scalable.len() == shape.len(), "a vector must say of each dimension whether it is scalable");
        Ok(VectorType::scalable(&shape, &scalable, self.ty()?).into())
    }
}
