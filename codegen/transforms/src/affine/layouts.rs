//! Moving the layout maps of memrefs into the indices of their accesses.
//!
//! A memref that is passed to a function or returned must change together with what receives it. Such values form a group,
//! and a group changes only if each member is allocated or passed, and is used only by accesses, calls and returns.

use hashbrown::{HashMap, HashSet};
use marlstone_affine::{Access, Applied};
use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{
    AffineMap, Arena, FunctionType, MemRefType, Operation, Result, SymbolTables, Type, TypeAttribute, Value,
};
use marlstone_lowering::Emitter;
use marlstone_memref as memref;
use marlstone_support::editing::set_values;

use crate::affine_bounds::{applied, apply_folded};
use crate::analysis::linear_system::{Linear, LinearSystem};
use crate::loop_like::all_of;

/// The type with no layout that has an element at each result of this type's layout map.
fn normalized(ty: Type<'_>) -> Option<MemRefType<'_>> {
    let memref = ty.cast::<MemRefType>().filter(|memref| !memref.has_identity_layout() && ty.has_static_shape())?;
    let map = memref.layout_map();
    if map.symbol_count() > 0 {
        return None;
    }
    let mut system = LinearSystem::default();
    let indices: Vec<Linear> = memref.shape().iter().map(|_| system.variable()).collect();
    for (index, &size) in indices.iter().zip(memref.shape()) {
        system.assume_non_negative(index.clone());
        system.assume_non_negative(Linear::from(size - 1) - index.clone());
    }
    let mut shape = Vec::new();
    for result in map.results() {
        let position = system.expression(result, &indices, &[]);
        let last = system.upper_bound(&position).filter(|_| system.implies(position))?;
        // A remainder takes its whole period, so that a partial tile is as large as the others.
        let period = result.with_constant(marlstone_ir::AffineOperator::Modulo).map(|(_, period)| period);
        shape.push(period.unwrap_or(last + 1));
    }
    Some(MemRefType::new(&shape, memref.element_type(), None, memref.memory_space()))
}

/// A value, or a place in a function's type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Member {
    Value(Value),
    Input(FuncOperation, usize),
    Output(FuncOperation, usize),
}

#[derive(Default)]
struct Groups {
    neighbours: HashMap<Member, Vec<Member>>,
    /// The members whose type must stay.
    fixed: Vec<Member>,
}

impl Groups {
    fn join(&mut self, values: &[Value], place: impl Fn(usize) -> Member) {
        for (position, &value) in values.iter().enumerate() {
            self.neighbours.entry(Member::Value(value)).or_default().push(place(position));
            self.neighbours.entry(place(position)).or_default().push(Member::Value(value));
        }
    }

    /// All members of the groups that have a fixed one.
    fn into_fixed(mut self) -> HashSet<Member> {
        let mut reached = HashSet::new();
        while let Some(member) = self.fixed.pop() {
            if reached.insert(member) {
                self.fixed.extend(self.neighbours.get(&member).into_iter().flatten());
            }
        }
        reached
    }
}

fn is_indexed_access(user: Operation, value: Value, ir: &Arena) -> bool {
    matches!(user.name(ir), "affine.load" | "affine.store" | "affine.prefetch" | "memref.load" | "memref.store")
        && !user.values_of(ir, "value").contains(&value)
}

/// The values with a layout, and the members that must keep theirs.
fn analyze(root: Operation, ir: &Arena) -> (Vec<Value>, HashSet<Member>) {
    let mut groups = Groups::default();
    let mut symbols = SymbolTables::new();
    let mut candidates = Vec::new();
    for operation in root.walk(ir) {
        let named = symbols.referenced_by(ir, operation).into_iter().filter_map(|it| it.cast::<FuncOperation>(ir));
        let named: Vec<FuncOperation> = named.collect();
        let mut may_define = operation.is::<memref::AllocOperation>(ir) || operation.is::<memref::AllocaOperation>(ir);
        if let (true, &[callee]) = (operation.is::<CallOperation>(ir), &named[..]) {
            groups.join(operation.operands(ir), |position| Member::Input(callee, position));
            groups.join(operation.results(ir), |position| Member::Output(callee, position));
            may_define = true;
        } else if let Some(function) = operation.cast::<FuncOperation>(ir) {
            groups.join(operation.regions(ir)[0].arguments(ir), |position| Member::Input(function, position));
            may_define = true;
        } else if operation.is::<ReturnOperation>(ir)
            && let Some(function) = operation.parent_operation(ir).and_then(|parent| parent.cast(ir))
        {
            groups.join(operation.operands(ir), |position| Member::Output(function, position));
        } else {
            let is_other_use = |&&value: &&Value| {
                !is_indexed_access(operation, value, ir) && !operation.is::<memref::DeallocOperation>(ir)
            };
            groups.fixed.extend(operation.operands(ir).iter().filter(is_other_use).copied().map(Member::Value));
            for function in named {
                let ty = function.function_type(ir);
                groups.fixed.extend((0..ty.inputs().len()).map(|position| Member::Input(function, position)));
                groups.fixed.extend((0..ty.results().len()).map(|position| Member::Output(function, position)));
            }
        }
        let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let arguments = blocks.flat_map(|block| block.arguments(ir).iter().map(move |&it| (it, block.is_entry(ir))));
        for (value, is_at_entry) in operation.results(ir).iter().map(|&it| (it, true)).chain(arguments) {
            if may_define && is_at_entry {
                candidates.push(value);
            } else {
                groups.fixed.push(Member::Value(value));
            }
        }
    }
    (candidates, groups.into_fixed())
}

fn apply_layout(access: Operation, layout: &AffineMap, ir: &mut Arena) {
    if let Some(affine) = Access::of(access, ir) {
        let mut indices = Applied::from(affine.indices);
        indices.results =
            layout.results().iter().map(|result| result.replace_variables(&indices.results, &[])).collect();
        indices.compose(ir);
        set_values(access, ir, "indices", &indices.operands());
        indices.set_map_of(access, "map", ir);
        return;
    }
    let old = access.values_of(ir, "indices").to_vec();
    let e = &mut Emitter::before(ir, access);
    let new: Vec<_> =
        layout.results().iter().map(|result| apply_folded(e, applied(result.clone(), &old, &[]))).collect();
    let new = e.values(&new);
    set_values(access, ir, "indices", &new);
}

/// `normalize-memrefs`.
pub(super) fn normalize_memrefs(root: Operation, ir: &mut Arena) -> Result<()> {
    let (candidates, fixed) = analyze(root, ir);
    for value in candidates.into_iter().filter(|&value| !fixed.contains(&Member::Value(value))) {
        let (Some(old), Some(new)) = (value.ty(ir).cast::<MemRefType>(), normalized(value.ty(ir))) else { continue };
        for user in value.users(ir).filter(|&user| is_indexed_access(user, value, ir)).collect::<Vec<_>>() {
            apply_layout(user, &old.layout_map(), ir);
        }
        value.set_type(ir, new);
    }
    for function in all_of::<FuncOperation>(root, ir) {
        let old = function.function_type(ir);
        let update = |ty, place: Member| normalized(ty).filter(|_| !fixed.contains(&place)).map_or(ty, Type::from);
        let inputs = old.inputs().iter().enumerate().map(|(at, ty)| update(ty, Member::Input(function, at)));
        let results = old.results().iter().enumerate().map(|(at, ty)| update(ty, Member::Output(function, at)));
        let new = FunctionType::new(ir.context(), inputs, results);
        function.set_attribute(ir, "function_type", TypeAttribute::new(new));
    }
    Ok(())
}
