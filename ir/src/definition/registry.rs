//! The dialects and attached interfaces of a context.

use std::{
    any::{Any, TypeId},
    sync::{Mutex, OnceLock, PoisonError},
};

use hashbrown::{HashMap, HashSet};

use super::{Attachment, AttachmentList, Attributes, Dialect, Interface, InterfaceOwner, OperationDefinition, Types};
use crate::{Attribute, Context, DialectAttribute, DialectType, Type, rewrite::Rewrites};

/// Lookups take no lock: each change starts a new snapshot, which its first reader fills.
#[derive(Default)]
pub(crate) struct Registry {
    dialects: boxcar::Vec<&'static Dialect>,
    attachments: boxcar::Vec<AttachmentList>,
    snapshots: boxcar::Vec<OnceLock<Snapshot>>,
    writer: Mutex<()>,
}

#[derive(Default)]
struct Snapshot {
    operations: HashMap<&'static str, &'static OperationDefinition>,
    attached: HashMap<(&'static OperationDefinition, TypeId), &'static dyn Interface>,
    /// The few interfaces that are attached to any operation.
    attached_kinds: Vec<TypeId>,
    /// These are few, so they are searched. The oldest comes first.
    of_dialects: Vec<Attachment<Dialect>>,
    of_types: Vec<Attachment<Types>>,
    of_attributes: Vec<Attachment<Attributes>>,
    rewrites: OnceLock<Rewrites>,
}

impl Registry {
    pub(crate) fn register(&self, dialect: &'static Dialect) {
        let _writing = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if self.dialects().all(|known| known.name != dialect.name) {
            self.dialects.push(dialect);
            for attachments in dialect.attachments {
                self.attachments.push(attachments.list());
            }
            self.snapshots.push(OnceLock::new());
        }
    }

    pub(crate) fn copy(&self) -> Self {
        let _writing = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let (dialects, attachments) = (self.dialects.clone(), self.attachments.clone());
        Self { dialects, attachments, snapshots: [OnceLock::new()].into_iter().collect(), writer: Mutex::default() }
    }

    pub(crate) fn dialects(&self) -> impl Iterator<Item = &'static Dialect> {
        self.dialects.iter().map(|(_, &dialect)| dialect)
    }

    #[inline]
    fn snapshot(&self) -> &Snapshot {
        self.snapshots[self.snapshots.count() - 1].get_or_init(|| self.take_snapshot())
    }

    fn take_snapshot(&self) -> Snapshot {
        let operations = self.dialects().flat_map(|dialect| dialect.operations);
        let operations = operations.map(|&definition| (definition.name, definition)).collect();
        let mut snapshot = Snapshot { operations, ..Snapshot::default() };
        for (_, &list) in &self.attachments {
            match list {
                AttachmentList::Operations(attachments) => {
                    for &Attachment(definition, interface) in attachments {
                        snapshot.attached.insert((definition, (interface as &dyn Any).type_id()), interface);
                    }
                }
                AttachmentList::Dialects(attachments) => snapshot.of_dialects.extend(attachments),
                AttachmentList::Types(attachments) => snapshot.of_types.extend(attachments),
                AttachmentList::Attributes(attachments) => snapshot.of_attributes.extend(attachments),
            }
        }
        let kinds: HashSet<TypeId> = snapshot.attached.keys().map(|&(_, kind)| kind).collect();
        snapshot.attached_kinds = kinds.into_iter().collect();
        snapshot
    }
}

/// The latest `I` whose owner passes the test.
fn latest<I: Interface, Owner>(attachments: &[Attachment<Owner>], fits: impl Fn(&Owner) -> bool) -> Option<&'static I> {
    attachments.iter().rev().find_map(|attachment| attachment.get().filter(|_| fits(attachment.0)))
}

impl Context {
    /// The operation of a registered dialect with this full name.
    #[inline]
    pub fn operation_definition(&self, name: &str) -> Option<&'static OperationDefinition> {
        self.registry.snapshot().operations.get(name).copied()
    }

    /// Gives operations, types, attributes or dialects more interfaces. One in the owner's declaration takes
    /// precedence; among attached ones the latest does. Syntax and the names of values come from declarations alone.
    ///
    /// # Panics
    /// If an interface [does not fit](Interface::check) its operation.
    pub fn attach<Owner: InterfaceOwner>(&self, attachments: &'static [Attachment<Owner>]) {
        let list = Owner::list(attachments);
        if let Err(mistake) = list.check() {
            panic!("an interface cannot be attached: {}", mistake.message());
        }
        let _writing = self.registry.writer.lock().unwrap_or_else(PoisonError::into_inner);
        self.registry.attachments.push(list);
        self.registry.snapshots.push(OnceLock::new());
    }

    /// Every attachment to an operation so far, oldest first.
    pub(crate) fn attachments(&self) -> impl Iterator<Item = &'static Attachment> {
        self.registry.attachments.iter().flat_map(|(_, &list)| match list {
            AttachmentList::Operations(attachments) => attachments,
            _ => &[],
        })
    }

    #[inline]
    pub(crate) fn rewrites(&self) -> &Rewrites {
        self.registry.snapshot().rewrites.get_or_init(|| Rewrites::new(self))
    }

    /// A kind of operation's implementation of an interface, declared or attached.
    #[inline]
    pub fn interface<I: Interface>(&self, definition: &'static OperationDefinition) -> Option<&'static I> {
        definition.interfaces.get().or_else(|| {
            let snapshot =
                Some(self.registry.snapshot()).filter(|it| it.attached_kinds.contains(&TypeId::of::<I>()))?;
            let &attached = snapshot.attached.get(&(definition, TypeId::of::<I>()))?;
            (attached as &dyn Any).downcast_ref()
        })
    }

    /// A dialect's implementation of an interface, declared or attached.
    pub fn dialect_interface<I: Interface>(&self, dialect: &Dialect) -> Option<&'static I> {
        let attached = || latest(&self.registry.snapshot().of_dialects, |owner| owner.name == dialect.name);
        dialect.interfaces.get().or_else(attached)
    }
}

impl Type<'_> {
    /// Its implementation of an interface, declared or attached.
    pub fn interface<I: Interface>(self) -> Option<&'static I> {
        let declared = self.cast::<DialectType>().and_then(|ty| ty.definition().interfaces.get());
        declared.or_else(|| latest(&self.context().registry.snapshot().of_types, |Types(includes)| includes(self)))
    }
}

impl Attribute<'_> {
    /// Its implementation of an interface, declared or attached.
    pub fn interface<I: Interface>(self) -> Option<&'static I> {
        let declared = self.cast::<DialectAttribute>().and_then(|attribute| attribute.definition().interfaces.get());
        let attached = &self.context().registry.snapshot().of_attributes;
        declared.or_else(|| latest(attached, |Attributes(includes)| includes(self)))
    }
}
