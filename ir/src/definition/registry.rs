//! The dialects and attached interfaces of a context.

use std::{
    any::{Any, TypeId},
    sync::{Mutex, OnceLock, PoisonError},
};

use hashbrown::{HashMap, HashSet};

use super::{Attachment, Dialect, Interface, OperationDefinition};
use crate::{Context, rewrite::Rewrites};

/// Lookups take no lock: each change starts a new snapshot, which its first reader fills.
#[derive(Default)]
pub(crate) struct Registry {
    dialects: boxcar::Vec<&'static Dialect>,
    attachments: boxcar::Vec<&'static [Attachment]>,
    snapshots: boxcar::Vec<OnceLock<Snapshot>>,
    writer: Mutex<()>,
}

struct Snapshot {
    operations: HashMap<&'static str, &'static OperationDefinition>,
    attached: HashMap<(&'static OperationDefinition, TypeId), &'static dyn Interface>,
    /// The few interfaces that are attached to anything.
    attached_kinds: Vec<TypeId>,
    rewrites: OnceLock<Rewrites>,
}

impl Registry {
    pub(crate) fn register(&self, dialect: &'static Dialect) {
        let _writing = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if self.dialects().all(|known| known.name != dialect.name) {
            self.dialects.push(dialect);
            dialect.attachments.iter().for_each(|&attachments| _ = self.attachments.push(attachments));
            self.snapshots.push(OnceLock::new());
        }
    }

    pub(crate) fn dialects(&self) -> impl Iterator<Item = &'static Dialect> {
        self.dialects.iter().map(|(_, &dialect)| dialect)
    }

    #[inline]
    fn snapshot(&self) -> &Snapshot {
        self.snapshots[self.snapshots.count() - 1].get_or_init(|| {
            let operations = self.dialects().flat_map(|dialect| dialect.operations);
            let attachments = self.attachments.iter().flat_map(|(_, &attachments)| attachments);
            let attached: HashMap<_, _> = attachments.map(|it| ((it.0, (it.1 as &dyn Any).type_id()), it.1)).collect();
            Snapshot {
                operations: operations.map(|&definition| (definition.name, definition)).collect(),
                attached_kinds: attached.keys().map(|it| it.1).collect::<HashSet<_>>().into_iter().collect(),
                attached,
                rewrites: OnceLock::new(),
            }
        })
    }
}

impl Context {
    /// The operation of a registered dialect with this full name.
    #[inline]
    pub fn operation_definition(&self, name: &str) -> Option<&'static OperationDefinition> {
        self.registry.snapshot().operations.get(name).copied()
    }

    /// Gives operations more interfaces. One in the operation's own declaration takes precedence; among attached
    /// ones the latest does.
    pub fn attach(&self, attachments: &'static [Attachment]) {
        let _writing = self.registry.writer.lock().unwrap_or_else(PoisonError::into_inner);
        self.registry.attachments.push(attachments);
        self.registry.snapshots.push(OnceLock::new());
    }

    /// Every attachment so far, oldest first.
    pub(crate) fn attachments(&self) -> impl Iterator<Item = &'static Attachment> {
        self.registry.attachments.iter().flat_map(|(_, &attachments)| attachments)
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
}
