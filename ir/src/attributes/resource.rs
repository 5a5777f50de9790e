//! Constants whose bytes are kept apart from the IR, under a key.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::{Attribute, AttributeData, AttributeId, ElementsAttribute, StringAttribute};
use crate::uniqued::{unpack, view};
use crate::{Context, ShapedType, SharedBytes};

/// The bytes of a resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    /// The alignment in bytes that its users ask for: a power of two. `bytes` itself need not have it.
    pub alignment: u32,
    /// The contents.
    pub bytes: SharedBytes,
}

struct Resource {
    /// What its key was made from.
    name: AttributeId,
    blob: Option<Arc<Blob>>,
}

/// Every key that is taken.
#[derive(Default)]
pub(crate) struct Resources(Mutex<HashMap<AttributeId, Resource>>);

impl Resources {
    fn lock(&self) -> MutexGuard<'_, HashMap<AttributeId, Resource>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Context {
    /// Takes a key for a new resource: `name` if it is free, and otherwise the first free of `name_1`, `name_2`, ...
    #[doc(hidden)]
    pub fn declare_resource(&self, name: impl AsRef<[u8]>) -> StringAttribute<'_> {
        let mut blobs = self.resources.lock();
        let (mut key, mut suffix) = (StringAttribute::new(self, &name), 0u64);
        while blobs.contains_key(&key.id()) {
            suffix += 1;
            key = StringAttribute::new(self, [name.as_ref(), format!("_{suffix}").as_bytes()].concat());
        }
        blobs.insert(key.id(), Resource { name: StringAttribute::new(self, name).id(), blob: None });
        key
    }

    /// Gives the resource of that key its bytes, in place of any that it had.
    #[doc(hidden)]
    pub fn set_resource(&self, key: StringAttribute, blob: Blob) {
        let mut resources = self.resources.lock();
        resources.entry(key.id()).or_insert(Resource { name: key.id(), blob: None }).blob = Some(Arc::new(blob));
    }

    /// Takes the bytes from the resource of that key, which is its name from then on.
    #[doc(hidden)]
    pub fn clear_resource(&self, key: StringAttribute) {
        self.resources.lock().insert(key.id(), Resource { name: key.id(), blob: None });
    }

    /// The bytes of the resource of that key, if it was given any.
    pub fn resource(&self, key: StringAttribute) -> Option<Arc<Blob>> {
        self.resources.lock().get(&key.id())?.blob.clone()
    }
}

view! {
    /// `dense_resource<key> : tensor<2xi32>`: elements that lie in a [`Blob`] of the context.
    DenseResourceAttribute(Attribute) if AttributeData::DenseResource { .. }
}

impl<'c> DenseResourceAttribute<'c> {
    /// Refers to the resource of a key from [`Context::declare_resource`].
    pub fn new(ty: impl Into<ShapedType<'c>>, key: StringAttribute<'c>) -> Self {
        Self(Attribute::intern(key.context(), AttributeData::DenseResource { ty: ty.into().id(), key: key.id() }))
    }

    /// Stores `blob` under a new key that is made from `name`, and refers to it.
    pub fn from_blob(ty: impl Into<ShapedType<'c>>, name: &str, blob: Blob) -> Self {
        let ty = ty.into();
        let key = ty.context().declare_resource(name);
        ty.context().set_resource(key, blob);
        Self::new(ty, key)
    }

    /// The tensor, vector or memref type.
    pub fn ty(self) -> ShapedType<'c> {
        ElementsAttribute::from(self).ty()
    }

    /// The resource's key.
    pub fn key(self) -> StringAttribute<'c> {
        unpack!(self, AttributeData::DenseResource { key, .. } => StringAttribute(self.attribute_at(*key)))
    }

    /// What its source called it. The key has a suffix if the context already had a resource of that name.
    pub fn name(self) -> StringAttribute<'c> {
        let name = self.context().resources.lock().get(&self.key().id()).map(|resource| resource.name);
        name.map_or(self.key(), |name| StringAttribute(self.attribute_at(name)))
    }

    /// The resource's bytes. Text may name a resource and leave them out.
    pub fn blob(self) -> Option<Arc<Blob>> {
        self.context().resource(self.key())
    }
}
