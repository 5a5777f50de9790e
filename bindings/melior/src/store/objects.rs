//! Rewriters, pipelines and the like, which melior hands out as `Copy` pointers.

use std::{any::Any, fmt, marker::PhantomData, rc::Rc};

use super::Store;

/// Names an object that a context keeps.
pub struct Key<T> {
    pub(crate) store: &'static Store,
    number: u64,
    object: PhantomData<fn() -> T>,
}

impl Store {
    pub(crate) fn keep<T: Any>(&'static self, object: T) -> Key<T> {
        let mut state = self.state_mut();
        let number = state.next_key;
        state.next_key += 1;
        state.objects.insert(number, Rc::new(object));
        Key { store: self, number, object: PhantomData }
    }
}

impl<T: Any> Key<T> {
    pub(crate) fn get(self) -> Rc<T> {
        let object = self.store.state().objects.get(&self.number).cloned();
        let object = object.and_then(|object| object.downcast().ok());
        object.expect("this handle's rewriter, pass or pass manager has been dropped")
    }

    /// Forgets the object. It does nothing if the object or its context is gone.
    pub(crate) fn release(self) {
        if self.store.is_available() {
            // The object's destructor may be user code, so it runs after the borrow.
            let object = self.store.state_mut().objects.remove(&self.number);
            drop(object);
        }
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}#{}", self.store, self.number)
    }
}
