//! Interfaces that are given to something outside its declaration, by any crate.

use std::any::Any;

use super::{Dialect, Interface, OperationDefinition};
use crate::{Attribute, Type};

/// An interface for a kind of operation, a [`Dialect`], some [`Types`] or some [`Attributes`].
///
/// A list of them goes in a dialect's `attaches { .. }`, or to [`Context::attach`](crate::Context::attach).
///
/// ```
/// use marlstone_ir::{Attachment, Context, Interface, Type, definition::Types};
///
/// struct Register(&'static str);
/// impl Interface for Register {}
///
/// static REGISTERS: &[Attachment<Types>] = &[Attachment(&Types(|ty| ty.is_float()), &Register("xmm"))];
///
/// let context = Context::new();
/// context.attach(REGISTERS);
/// assert_eq!(Type::f32(&context).interface::<Register>().map(|register| register.0), Some("xmm"));
/// assert!(Type::i32(&context).interface::<Register>().is_none());
/// ```
pub struct Attachment<Owner: 'static = OperationDefinition>(pub &'static Owner, pub &'static dyn Interface);

/// The types that pass a test, builtin or a dialect's, as the owner of an [`Attachment`].
pub struct Types(pub fn(Type) -> bool);

/// The attributes that pass a test, builtin or a dialect's, as the owner of an [`Attachment`].
pub struct Attributes(pub fn(Attribute) -> bool);

impl<Owner> Attachment<Owner> {
    /// The interface, if it is an `I`.
    #[doc(hidden)]
    pub fn get<I: Interface>(&self) -> Option<&'static I> {
        (self.1 as &dyn Any).downcast_ref()
    }
}

impl<Owner> Clone for Attachment<Owner> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Owner> Copy for Attachment<Owner> {}

/// Attachments to one sort of owner.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum AttachmentList {
    Operations(&'static [Attachment]),
    Dialects(&'static [Attachment<Dialect>]),
    Types(&'static [Attachment<Types>]),
    Attributes(&'static [Attachment<Attributes>]),
}

/// What an [`Attachment`] can be for.
pub trait InterfaceOwner: Sync + Sized + 'static {
    #[doc(hidden)]
    fn list(attachments: &'static [Attachment<Self>]) -> AttachmentList;
}

macro_rules! owners {
    ($($owner:ty => $variant:ident),*) => {$(
        impl InterfaceOwner for $owner {
            fn list(attachments: &'static [Attachment<Self>]) -> AttachmentList {
                AttachmentList::$variant(attachments)
            }
        }
    )*};
}

owners!(OperationDefinition => Operations, Dialect => Dialects, Types => Types, Attributes => Attributes);

/// An entry of a dialect's `attaches { .. }`. The entries may differ in their sort of owner.
#[doc(hidden)]
pub trait Attaches: Sync {
    fn list(&self) -> AttachmentList;
}

impl<Owner: InterfaceOwner> Attaches for &'static [Attachment<Owner>] {
    fn list(&self) -> AttachmentList {
        Owner::list(self)
    }
}

impl<Owner: InterfaceOwner, const N: usize> Attaches for &'static [Attachment<Owner>; N] {
    fn list(&self) -> AttachmentList {
        Owner::list(*self)
    }
}
