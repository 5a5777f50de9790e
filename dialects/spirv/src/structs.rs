//! Structures.
//!
//! A literal structure is its body. An identified one is its name, and gets its body afterwards, so that it can point to
//! itself. Either way the body is stored as an array of four: the members' types, their offsets, their decorations, and
//! the decorations of the whole.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{ArrayAttribute, Attribute, Context, DialectType, Result, Type, ensure};
use marlstone_parser::prelude::*;

use crate::{Decoration, syntax};

types! {
    /// Members of any types. Make one with [`StructType::literal`] or [`StructType::identified`].
    type Struct = "spirv.struct" {
        parameters { name?: Str, literal_body?: Array }
        syntax: custom(syntax::parse_struct, syntax::print_struct),
    }
}

/// A decoration with its argument, if it takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotation<'c> {
    /// Which decoration it is.
    pub decoration: Decoration,
    /// What follows the `=`.
    pub value: Option<Attribute<'c>>,
}

/// One field of a structure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member<'c> {
    /// What it holds.
    pub ty: Type<'c>,
    /// Its distance in bytes from the structure's start. Every member has one, or none has.
    pub offset: Option<u32>,
    /// Its decorations.
    pub annotations: Vec<Annotation<'c>>,
}

/// What a structure consists of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StructBody<'c> {
    /// The fields, in order.
    pub members: Vec<Member<'c>>,
    /// The decorations of the whole.
    pub annotations: Vec<Annotation<'c>>,
}

fn encode_annotations<'c>(context: &'c Context, annotations: &[Annotation<'c>]) -> Attribute<'c> {
    let encode = |annotation: &Annotation<'c>| {
        let decoration = Decoration::encode(context, annotation.decoration);
        *ArrayAttribute::new(context, std::iter::once(decoration).chain(annotation.value))
    };
    *ArrayAttribute::new(context, annotations.iter().map(encode))
}

fn decode_annotations(annotations: Attribute<'_>) -> Option<Vec<Annotation<'_>>> {
    let mut decoded = Vec::new();
    for entry in ArrayOf::<Array>::decode(annotations)? {
        decoded.push(Annotation { decoration: Decoration::decode(entry.get(0)?)?, value: entry.get(1) });
    }
    Some(decoded)
}

impl<'c> StructBody<'c> {
    fn encode(&self, context: &'c Context) -> ArrayAttribute<'c> {
        let members = self.members.iter();
        let types = ArrayOf::<AnyType>::encode(context, members.clone().map(|member| member.ty).collect());
        let offsets = members.clone().filter_map(|member| member.offset.map(i64::from));
        let offsets = ArrayOf::<I64>::encode(context, offsets.collect());
        let annotations = ArrayAttribute::new(context, members.map(|it| encode_annotations(context, &it.annotations)));
        ArrayAttribute::new(context, [types, offsets, *annotations, encode_annotations(context, &self.annotations)])
    }

    fn decode(body: ArrayAttribute<'c>) -> Option<Self> {
        let types = ArrayOf::<AnyType>::decode(body.get(0)?)?;
        let mut offsets = ArrayOf::<I64>::decode(body.get(1)?)?.into_iter();
        let mut members = Vec::new();
        for (ty, annotations) in types.into_iter().zip(Array::decode(body.get(2)?)?) {
            let offset = offsets.next().and_then(|offset| u32::try_from(offset).ok());
            members.push(Member { ty, offset, annotations: decode_annotations(annotations)? });
        }
        Some(Self { members, annotations: decode_annotations(body.get(3)?)? })
    }
}

impl<'c> StructType<'c> {
    /// The structure that equals every other with this body, whatever the order of its decorations.
    pub fn literal(context: &'c Context, mut body: StructBody<'c>) -> Self {
        for annotations in body.members.iter_mut().map(|it| &mut it.annotations).chain([&mut body.annotations]) {
            annotations.sort_by_key(|annotation| annotation.decoration as u32);
        }
        Self::new(context, None, Some(body.encode(context)))
    }

    /// The structure of this name, which has no body until [`Self::define`] gives it one.
    pub fn identified(context: &'c Context, name: &str) -> Self {
        Self::new(context, Some(name), None)
    }

    /// Gives an identified structure its body. Fails if it has another.
    pub fn define(self, body: &StructBody<'c>) -> Result<()> {
        let is_set = DialectType::from(self).set_body(*body.encode(self.context()));
        ensure!(is_set, "the structure `{}` already has another body", self.name().unwrap_or_default());
        Ok(())
    }

    /// Its members and decorations, which are none if it is not yet defined.
    pub fn body(self) -> StructBody<'c> {
        self.stored_body().and_then(StructBody::decode).unwrap_or_default()
    }

    fn stored_body(self) -> Option<ArrayAttribute<'c>> {
        self.literal_body().or_else(|| DialectType::from(self).body()?.cast())
    }

    /// The members' types, without the cost of decoding the rest.
    pub(crate) fn member_types(self) -> ArrayAttribute<'c> {
        let types = self.stored_body().and_then(|body| body.get(0)?.cast());
        types.unwrap_or_else(|| ArrayAttribute::new(self.context(), []))
    }
}
