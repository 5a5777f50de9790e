//! Which tensors will share memory.

use hashbrown::HashMap;
use marlstone_ir::Value;

/// Tensors that may end up in one allocation.
#[derive(Default)]
pub(super) struct Class {
    /// Those that may still be used.
    pub(super) members: Vec<Value>,
    /// Those that start a buffer.
    pub(super) origins: Vec<Value>,
    pub(super) is_read_only: bool,
    pub(super) is_written: bool,
    merged_into: Option<usize>,
}

#[derive(Default)]
pub(super) struct Buffers {
    classes: Vec<Class>,
    /// For each tensor: its class, and the first tensor that has exactly its buffer.
    places: HashMap<Value, (usize, Value)>,
}

impl Buffers {
    /// Gives a tensor a buffer of its own.
    pub(super) fn start(&mut self, tensor: Value, is_read_only: bool) {
        self.places.insert(tensor, (self.classes.len(), tensor));
        self.classes.push(Class { members: vec![tensor], origins: vec![tensor], is_read_only, ..Class::default() });
    }

    /// Puts a tensor somewhere in the memory of another.
    pub(super) fn alias(&mut self, tensor: Value, source: Value) {
        let class = self.class_id(source);
        self.classes[class].members.push(tensor);
        self.places.insert(tensor, (class, tensor));
    }

    /// Gives a tensor exactly the buffer of another.
    pub(super) fn equate(&mut self, tensor: Value, source: Value) {
        self.alias(tensor, source);
        self.places.insert(tensor, (self.places[&tensor].0, self.first_with_buffer_of(source)));
    }

    pub(super) fn merge(&mut self, one: Value, other: Value) {
        let (kept, gone) = (self.class_id(one), self.class_id(other));
        if kept != gone {
            let gone =
                std::mem::replace(&mut self.classes[gone], Class { merged_into: Some(kept), ..Class::default() });
            let kept = &mut self.classes[kept];
            kept.members.extend(gone.members);
            kept.origins.extend(gone.origins);
            kept.is_read_only |= gone.is_read_only;
            kept.is_written |= gone.is_written;
        }
    }

    pub(super) fn first_with_buffer_of(&self, tensor: Value) -> Value {
        self.places.get(&tensor).map_or(tensor, |place| place.1)
    }

    /// A tensor that is not known yet, such as the argument of an unknown region, is never written to.
    pub(super) fn class_id(&mut self, tensor: Value) -> usize {
        if !self.places.contains_key(&tensor) {
            self.start(tensor, true);
        }
        std::iter::successors(Some(self.places[&tensor].0), |&class| self.classes[class].merged_into)
            .last()
            .unwrap_or_default()
    }

    pub(super) fn class(&mut self, tensor: Value) -> &mut Class {
        let class = self.class_id(tensor);
        &mut self.classes[class]
    }
}
