//! Whether two accesses can touch the same memory.
//!
//! Each pointer and memref is traced to the *object* that it lies in. Two allocations are apart. An object whose address
//! goes nowhere but into loads and stores is *private*: no other pointer can lead to it. Within an object, accesses are
//! apart if the [forms](super::forms) of their addresses differ by enough.

use hashbrown::{HashMap, HashSet};
use marlstone_cf::AssertOperation;
use marlstone_ir::{Arena, MemRefType, Operation, Value, interfaces::EffectKind};
use marlstone_llvm::{self as llvm, AtomicOrdering, LlvmDialectOperation as Llvm, Transfer};
use marlstone_memref::{self as memref, MemRefDialectOperation as MemRef};
use marlstone_support::ViewLike;

use super::forms::{Form, Forms};

/// The functions of the C library that give memory which nothing else points to.
const ALLOCATORS: [&str; 3] = ["malloc", "calloc", "aligned_alloc"];

/// A load or a store, of a memref or through a pointer, that is neither volatile nor atomic.
#[derive(Clone, Debug)]
pub(super) struct Access {
    pub(super) operation: Operation,
    pub(super) memref: Option<Value>,
    /// The indices into the memref, or else the pointer.
    pub(super) coordinates: Vec<Value>,
    /// What is loaded or stored.
    pub(super) value: Value,
    pub(super) is_store: bool,
}

impl Access {
    pub(super) fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        let is_plain = |is_volatile: bool, ordering| !is_volatile && ordering == AtomicOrdering::NotAtomic;
        let (memref, coordinates, value) = if let Some(load) = operation.cast::<memref::LoadOperation>(ir) {
            (Some(load.memref(ir)), load.indices(ir).to_vec(), load.result(ir))
        } else if let Some(store) = operation.cast::<memref::StoreOperation>(ir) {
            (Some(store.memref(ir)), store.indices(ir).to_vec(), store.value(ir))
        } else {
            match Llvm::of(operation, ir)? {
                Llvm::Load(it) if is_plain(it.volatile(ir), it.ordering(ir)) => (None, vec![it.addr(ir)], it.res(ir)),
                Llvm::Store(it) if is_plain(it.volatile(ir), it.ordering(ir)) => {
                    (None, vec![it.addr(ir)], it.value(ir))
                }
                _ => return None,
            }
        };
        Some(Self { operation, memref, coordinates, value, is_store: operation.results(ir).is_empty() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Object<'c> {
    origin: Origin<'c>,
    is_private: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin<'c> {
    /// Made in this function, or promised to it alone.
    Allocation(Value),
    Global(&'c str),
    Argument(Value),
    /// Loaded, returned by a call, or chosen at run time.
    Unknown(Value),
}

impl Object<'_> {
    pub(super) fn may_be(self, other: Self) -> bool {
        use Origin::*;
        self.origin == other.origin
            || match (self.origin, other.origin) {
                (Unknown(_), _)
                | (_, Unknown(_))
                | (Argument(_), Argument(_) | Global(_))
                | (Global(_), Argument(_)) => !self.is_private && !other.is_private,
                _ => false,
            }
    }
}

/// Where an access goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place<'c> {
    pub(super) object: Object<'c>,
    pub(super) memref: Option<Value>,
    pub(super) coordinates: Vec<Form>,
    /// How far it reaches along each coordinate: one element, or so many bytes. None if that says nothing of its memory.
    pub(super) extent: Option<i64>,
}

impl Place<'_> {
    /// Whether two places, for the same values of their variables, may share a byte.
    pub(super) fn may_overlap(&self, other: &Self) -> bool {
        let is_apart = |(own, theirs): (&Form, &Form)| self.is_apart(other, own.distance_to(theirs));
        self.object.may_be(other.object) && !self.coordinates.iter().zip(&other.coordinates).any(is_apart)
    }

    /// Whether the other is clear of this one, if it lies so far beyond it along some coordinate.
    pub(super) fn is_apart(&self, other: &Self, distance: Option<i64>) -> bool {
        let Some(((own, theirs), distance)) = self.extent.zip(other.extent).zip(distance) else { return false };
        self.memref == other.memref && (distance >= own || distance <= -theirs)
    }
}

/// What an operation may change.
#[derive(Clone, Debug)]
pub(super) enum Write<'c> {
    At(Place<'c>),
    Inside(Object<'c>),
    /// Whatever other code can reach.
    Anywhere,
}

impl Write<'_> {
    pub(super) fn may_change(&self, place: &Place) -> bool {
        match self {
            Self::At(written) => written.may_overlap(place),
            Self::Inside(object) => object.may_be(place.object),
            Self::Anywhere => !place.object.is_private || matches!(place.object.origin, Origin::Global(_)),
        }
    }
}

/// What is known of the symbols of a module.
pub(super) struct Symbols<'c> {
    private_globals: HashSet<&'c str>,
    allocators: HashSet<&'c str>,
}

impl<'c> Symbols<'c> {
    pub(super) fn new(root: Operation, ir: &Arena<'c>) -> Self {
        let mut symbols = Self { private_globals: HashSet::new(), allocators: HashSet::new() };
        let mut escaping = HashSet::new();
        for operation in root.walk(ir) {
            match Llvm::of(operation, ir) {
                Some(Llvm::Global(it))
                    if matches!(it.linkage(ir), llvm::Linkage::Private | llvm::Linkage::Internal) =>
                {
                    symbols.private_globals.insert(it.sym_name(ir));
                }
                Some(Llvm::LLVMFunc(it)) if it.body(ir).is_empty(ir) && ALLOCATORS.contains(&it.sym_name(ir)) => {
                    symbols.allocators.insert(it.sym_name(ir));
                }
                Some(Llvm::AddressOf(it)) if escapes(it.res(ir), ir) => _ = escaping.insert(it.global_name(ir)),
                _ => {}
            }
        }
        symbols.private_globals.retain(|name| !escaping.contains(name));
        symbols
    }
}

/// Whether a pointer or a memref is used for more than accesses and comparisons.
fn escapes(address: Value, ir: &Arena) -> bool {
    let mut pending = vec![address];
    while let Some(address) = pending.pop() {
        for user in address.users(ir) {
            let is_compared = || {
                user.is::<llvm::PtrToIntOperation>(ir)
                    && user.results(ir)[0].users(ir).all(|next| next.is::<marlstone_arith::CmpIOperation>(ir))
            };
            if user.is::<llvm::GEPOperation>(ir) {
                pending.push(user.results(ir)[0]);
            } else if Access::of(user, ir).is_none_or(|access| access.value == address)
                && Transfer::of(user, ir).is_none()
                && !is_compared()
            {
                return true;
            }
        }
    }
    false
}

/// The analysis of one function. It holds while operations are only replaced by what they equal.
pub(super) struct Aliases<'s, 'c> {
    symbols: &'s Symbols<'c>,
    pub(super) forms: Forms<'c>,
    objects: HashMap<Value, Object<'c>>,
}

impl<'s, 'c> Aliases<'s, 'c> {
    pub(super) fn new(function: Operation, symbols: &'s Symbols<'c>, ir: &Arena<'c>) -> Self {
        Self { symbols, forms: Forms::new(function, ir), objects: HashMap::new() }
    }

    /// Uses that a pass has added may let an object escape.
    pub(super) fn forget_objects(&mut self) {
        self.objects.clear();
    }

    pub(super) fn place(&mut self, access: &Access, ir: &Arena<'c>) -> Place<'c> {
        let extent = match access.memref {
            // With other layouts, two elements may lie at one address.
            Some(memref) => memref.ty(ir).cast::<MemRefType>().filter(|ty| ty.has_identity_layout()).map(|_| 1),
            None => self.forms.layout.size(access.value.ty(ir)).ok().map(|size| size.stored_bytes().cast_signed()),
        };
        Place {
            object: self.object(access.memref.unwrap_or_else(|| access.coordinates[0]), ir),
            memref: access.memref,
            coordinates: access.coordinates.iter().map(|&coordinate| self.forms.of(coordinate, ir)).collect(),
            extent,
        }
    }

    /// Adds what an operation and those inside it may change.
    pub(super) fn add_writes(&mut self, root: Operation, writes: &mut Vec<Write<'c>>, ir: &Arena<'c>) {
        for operation in root.walk(ir).filter(|operation| !operation.is::<AssertOperation>(ir)) {
            if let Some(access) = Access::of(operation, ir) {
                writes.extend(access.is_store.then(|| Write::At(self.place(&access, ir))));
                continue;
            }
            for (kind, address) in operation.own_effects(ir).unwrap_or_else(|| vec![(EffectKind::Write, None)]) {
                if matches!(kind, EffectKind::Write | EffectKind::Free) {
                    writes.push(address.map_or(Write::Anywhere, |address| Write::Inside(self.object(address, ir))));
                }
            }
        }
    }

    fn object(&mut self, address: Value, ir: &Arena<'c>) -> Object<'c> {
        let source_of = |value: Value| match value.defined_by::<llvm::GEPOperation>(ir) {
            Some(path) => Some(path.base(ir)),
            None => ViewLike::source_of(value, ir).map(|(source, _)| source),
        };
        let mut root = address;
        while let Some(source) = source_of(root).filter(|_| !self.objects.contains_key(&root)) {
            root = source;
        }
        let object = self.objects.get(&root).copied().unwrap_or_else(|| {
            let origin = self.origin(root, ir);
            let is_private = match origin {
                Origin::Allocation(_) => !escapes(root, ir),
                Origin::Global(name) => self.symbols.private_globals.contains(name),
                _ => false,
            };
            Object { origin, is_private }
        });
        self.objects.extend([(root, object), (address, object)]);
        object
    }

    fn origin(&self, root: Value, ir: &Arena<'c>) -> Origin<'c> {
        let Some(definition) = root.defining_operation(ir) else {
            let owner = root.parent_block(ir).filter(|block| block.is_entry(ir)).and_then(|it| it.parent_operation(ir));
            return match owner.map(|owner| (owner, owner.cast::<llvm::LLVMFuncOperation>(ir))) {
                Some((_, Some(function))) => {
                    let attributes = function.arg_attrs(ir).and_then(|all| all.get(root.index(ir)).copied());
                    let is_own = attributes.is_some_and(|it| it.contains("llvm.noalias") || it.contains("llvm.byval"));
                    if is_own { Origin::Allocation(root) } else { Origin::Argument(root) }
                }
                Some((owner, _)) if owner.is::<marlstone_func::FuncOperation>(ir) => Origin::Argument(root),
                _ => Origin::Unknown(root),
            };
        };
        match (Llvm::of(definition, ir), MemRef::of(definition, ir)) {
            (Some(Llvm::Alloca(_)), _) | (_, Some(MemRef::Alloc(_) | MemRef::Alloca(_))) => Origin::Allocation(root),
            (Some(Llvm::Call(call)), _) if call.callee(ir).is_some_and(|it| self.symbols.allocators.contains(it)) => {
                Origin::Allocation(root)
            }
            (Some(Llvm::AddressOf(address)), _) => Origin::Global(address.global_name(ir)),
            (_, Some(MemRef::GetGlobal(global))) => Origin::Global(global.name(ir)),
            _ => Origin::Unknown(root),
        }
    }
}
