//! What each type becomes.

use marlstone_ir::{
    ComplexType, Context, FunctionType, IntegerAttribute, MemRefType, Result, Type, UnrankedMemRefType, VectorType,
    bail_unsupported,
};
use marlstone_llvm::{LlvmArrayType, LlvmFunctionType, PointerType, StructType, VoidType, is_compatible};

/// The types that depend on the width of an `index`.
#[derive(Clone, Copy)]
pub struct Types {
    pub(super) index_width: u32,
}

impl Default for Types {
    fn default() -> Self {
        Self { index_width: 64 }
    }
}

impl Types {
    /// A width of 0 stands for 64.
    pub fn with_index_width(width: i64) -> Result<Self> {
        match width {
            0 => Ok(Self::default()),
            16 | 32 | 64 => Ok(Self { index_width: width as u32 }),
            _ => bail_unsupported!("cannot be converted with an index of {width} bits, only of 16, 32 or 64"),
        }
    }

    /// What an `index` becomes.
    pub(super) fn word(self, context: &Context) -> Type<'_> {
        Type::integer(context, self.index_width)
    }

    /// `None` if LLVM has nothing for it.
    pub fn lowered(self, ty: Type<'_>) -> Option<Type<'_>> {
        let context = ty.context();
        if is_compatible(ty) {
            Some(ty)
        } else if ty.is_index() {
            Some(self.word(context))
        } else if let Some(width) = ty.bit_width().filter(|&width| ty.is_integer() || ty.is_float() && width <= 8) {
            Some(Type::integer(context, width))
        } else if let Some(complex) = ty.cast::<ComplexType>() {
            Some(structure(context, &[self.lowered(complex.element_type())?; 2]))
        } else if let Some(vector) = ty.cast::<VectorType>() {
            let element = self.lowered(vector.element_type())?;
            let Some((&length, outer)) = vector.shape().split_last() else {
                return Some(*VectorType::new(&[1], element));
            };
            let is_scalable = |axis: usize| vector.scalable_dimensions().get(axis) == Some(&true);
            let row = VectorType::scalable(&[length], &[is_scalable(outer.len())], element);
            (!(0..outer.len()).any(is_scalable)).then(|| nested_arrays(outer, *row))
        } else if let Some(memref) = ty.cast::<MemRefType>().filter(|it| it.is_strided()) {
            self.lowered(memref.element_type())?;
            let (pointer, word) = (data_pointer(ty)?, self.word(context));
            let list = nested_arrays(&[memref.rank() as i64], word);
            Some(structure(context, &[pointer, pointer, word, list, list][..if memref.rank() == 0 { 3 } else { 5 }]))
        } else if ty.is::<UnrankedMemRefType>() {
            self.lowered(ty.element_type_or_self()).and(data_pointer(ty))?;
            Some(structure(context, &[self.word(context), pointer(context)]))
        } else {
            ty.is::<FunctionType>().then(|| pointer(context))
        }
    }

    /// The parameters that stand for an argument: a memref is passed field by field.
    pub(super) fn parameters(self, ty: Type<'_>) -> Option<Vec<Type<'_>>> {
        let whole = self.lowered(ty)?;
        Some(if is_memref(ty) {
            descriptor_positions(ty).iter().map(|it| member(whole, it)).collect()
        } else {
            vec![whole]
        })
    }

    /// Several results are returned as a structure.
    pub(super) fn returned<'c>(
        self,
        context: &'c Context,
        results: impl Iterator<Item = Type<'c>>,
    ) -> Option<Type<'c>> {
        Some(match results.map(|ty| self.lowered(ty)).collect::<Option<Vec<_>>>()?[..] {
            [] => *VoidType::new(context),
            [only] => only,
            ref all => structure(context, all),
        })
    }
}

pub(super) fn pointer(context: &Context) -> Type<'_> {
    *PointerType::new(context, 0)
}

/// A pointer into a memref's memory space, which must be a number.
pub(super) fn data_pointer(memref: Type<'_>) -> Option<Type<'_>> {
    let space = memref.memory_space().map_or(Some(0), |it| Some(it.cast::<IntegerAttribute>()?.to_i64()))?;
    Some(*PointerType::new(memref.context(), u32::try_from(space).ok()?.into()))
}

pub(super) fn structure<'c>(context: &'c Context, fields: &[Type<'c>]) -> Type<'c> {
    *StructType::literal(context, fields.iter().copied(), false)
}

pub(super) fn nested_arrays<'c>(shape: &[i64], element: Type<'c>) -> Type<'c> {
    shape.iter().rev().fold(element, |inner, &length| *LlvmArrayType::new(inner.context(), inner, length))
}

/// The type at a position in an aggregate.
pub(super) fn member<'c>(aggregate: Type<'c>, position: &[i64]) -> Type<'c> {
    position.iter().fold(aggregate, |ty, &index| {
        let field = || ty.cast::<StructType>()?.fields()?.get(index as usize);
        ty.cast::<LlvmArrayType>().map(LlvmArrayType::element_type).or_else(field).expect("the position is in the type")
    })
}

pub(super) fn is_memref(ty: Type) -> bool {
    ty.is::<MemRefType>() || ty.is::<UnrankedMemRefType>()
}

/// The position of each number and pointer in a memref's descriptor.
pub(super) fn descriptor_positions(memref: Type) -> Vec<Vec<i64>> {
    let Some(rank) = memref.shape().map(|shape| shape.len() as i64) else { return vec![vec![0], vec![1]] };
    let lists = [3, 4].into_iter().flat_map(|list| (0..rank).map(move |axis| vec![list, axis]));
    (0..3).map(|field| vec![field]).chain(lists).collect()
}

pub(super) fn signature<'c>(result: Type<'c>, parameters: &[Type<'c>]) -> LlvmFunctionType<'c> {
    LlvmFunctionType::new(result.context(), result, parameters.to_vec(), false)
}
