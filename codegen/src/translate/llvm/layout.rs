//! An aggregate as its leaves: the numbers and vectors in it, in the order of their registers.

use hashbrown::HashMap;
use marlstone_ir::{Result, Type, ensure_supported};
use marlstone_llvm::{DataLayout, LlvmArrayType, StructType};

use crate::translate::representation::Numbers;

/// A value is held in registers, so a larger one would take too long to compile. One in memory may be any size.
const MAX_REGISTERS: usize = 1 << 14;

pub(in crate::translate) fn is_compound(ty: Type) -> bool {
    ty.is::<StructType>() || ty.is::<LlvmArrayType>()
}

#[derive(Clone, Copy)]
pub(in crate::translate) struct Leaf<'c> {
    pub(in crate::translate) ty: Type<'c>,
    pub(super) offset: i32,
}

pub(in crate::translate) fn leaves(ty: Type<'_>) -> Result<Vec<Leaf<'_>>> {
    if !is_compound(ty) {
        return Ok(vec![Leaf { ty, offset: 0 }]);
    }
    let mut members = Members::default();
    ensure_supported!(
        members.register_count(ty)? <= MAX_REGISTERS,
        "holds {ty} as a value, but one may have at most {MAX_REGISTERS} numbers"
    );
    let mut found = Vec::new();
    let mut pending = vec![(ty, 0)];
    while let Some((ty, offset)) = pending.pop() {
        match DataLayout::member_count(ty) {
            None => found.push(Leaf { ty, offset: offset as i32 }),
            Some(_) if members.register_count(ty)? == 0 => {}
            Some(count) => {
                for index in (0..count).rev() {
                    let (member, start) = members.layout.member(ty, index)?;
                    pending.push((member, offset + start));
                }
            }
        }
    }
    Ok(found)
}

/// Where a member of an aggregate is.
pub(super) struct Member<'c> {
    pub(super) ty: Type<'c>,
    pub(super) offset: u64,
    pub(super) first_register: usize,
}

/// Remembers each aggregate, since aliases can describe a huge tree in a few lines.
#[derive(Default)]
pub(super) struct Members<'c> {
    layout: DataLayout<'c>,
    register_counts: HashMap<Type<'c>, usize>,
}

impl<'c> Members<'c> {
    /// At most one more than the limit.
    fn register_count(&mut self, ty: Type<'c>) -> Result<usize> {
        if let Some(&known) = self.register_counts.get(&ty) {
            return Ok(known);
        }
        // This refuses a structure that contains itself.
        self.layout.size(ty)?;
        let count = if let Some(array) = ty.cast::<LlvmArrayType>() {
            self.register_count(array.element_type())?.saturating_mul(array.length() as usize)
        } else if let Some(fields) = ty.cast().and_then(StructType::fields) {
            fields.iter().map(|field| self.register_count(field)).sum::<Result<usize>>()?
        } else {
            Numbers::of(ty)?.part_count()
        };
        Ok(*self.register_counts.entry(ty).or_insert(count.min(MAX_REGISTERS + 1)))
    }

    pub(super) fn locate(&mut self, ty: Type<'c>, position: &[i64]) -> Result<Member<'c>> {
        let mut found = Member { ty, offset: 0, first_register: 0 };
        for &index in position {
            let (member, start) = self.layout.member(found.ty, index)?;
            found.first_register += match found.ty.cast().and_then(StructType::fields) {
                Some(fields) => {
                    fields.iter().take(index as usize).map(|it| self.register_count(it)).sum::<Result<_>>()?
                }
                None => self.register_count(member)?.saturating_mul(index as usize).min(MAX_REGISTERS),
            };
            found.ty = member;
            found.offset += start;
        }
        Ok(found)
    }
}
