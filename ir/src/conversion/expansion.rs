//! Types that convert to several types, or to none.
//!
//! A value of such a type stands for a *group* of values. A cast with many inputs and one output joins a group into
//! the old value, and a cast with one input and many outputs splits it. A split of a join is the group itself.

use super::TypeConverter;
use crate::{
    Arena, ArrayAttribute, Attribute, Block, Create, DictionaryAttribute, FunctionType, InsertionPoint, Operation,
    Type, Value, builtin::UnrealizedConversionCastOperation as Cast, interfaces::Branch, rewrite::Rewriter,
};

/// The values as a group of these types: themselves, the group that they were cast from, or a new cast.
pub(super) fn cast_group<'c>(values: &[Value], types: &[Type<'c>], rewriter: &mut Rewriter<'_, 'c>) -> Vec<Value> {
    if let Some(group) = original_group(values, types, rewriter) {
        return group;
    }
    let location =
        values.first().map_or(crate::Location::unknown(rewriter.context()), |value| value.location(rewriter));
    Cast::builder(location).inputs(values).outputs(types).build(rewriter).outputs(rewriter).to_vec()
}

/// The values themselves, or those that they are a cast of, if they have the types.
pub(super) fn original_group(values: &[Value], types: &[Type], ir: &Arena) -> Option<Vec<Value>> {
    let fits = |values: &[Value]| values.iter().map(|value| value.ty(ir).id()).eq(types.iter().map(|ty| ty.id()));
    if types.is_empty() {
        return Some(Vec::new());
    }
    if fits(values) {
        return Some(values.to_vec());
    }
    let cast = values.first()?.defined_by::<Cast>(ir)?;
    (cast.outputs(ir) == values && fits(cast.inputs(ir))).then(|| cast.inputs(ir).to_vec())
}

impl TypeConverter<'_> {
    /// Replaces each argument of a block with its group.
    pub(super) fn expand_arguments(&self, block: Block, rewriter: &mut Rewriter) {
        let old = block.arguments(rewriter).to_vec();
        let at_start = &mut rewriter.at(InsertionPoint::Start(block));
        for &argument in &old {
            let ty = argument.ty(at_start);
            let location = argument.location(at_start);
            let types = self.expand(ty).into_iter();
            let group: Vec<Value> = types.map(|part| block.add_argument(at_start, part, location)).collect();
            let joined = cast_group(&group, &[ty], at_start);
            argument.replace_all_uses_with(at_start, joined[0]);
        }
        for index in (0..old.len()).rev() {
            block.erase_argument(at_start, index);
        }
    }

    /// Creates an operation like this one in which each operand and result is its group, and moves the regions over.
    /// Gives the groups of results.
    pub(super) fn recreate_expanded(
        &self,
        operation: Operation,
        operands: &[Vec<Value>],
        rewriter: &mut Rewriter,
    ) -> Vec<Vec<Value>> {
        let results: Vec<Vec<Type>> = operation.result_types(rewriter).map(|ty| self.expand(ty)).collect();
        let mut state = operation.to_state(rewriter);
        state.set_operands(&operands.concat());
        state.set_operand_segments(&expanded_segments(operation.operand_segments(rewriter), operands));
        state.set_result_types(&results.concat());
        state.set_result_segments(&expanded_segments(operation.result_segments(rewriter), &results));
        for region in operation.regions(rewriter).to_vec() {
            let new_home = rewriter.create_region();
            region.move_blocks_to(rewriter, new_home, None);
            state.add_region(new_home);
        }
        let expanded = rewriter.create(&state);
        if operation.interface::<Branch>(rewriter).is_some() {
            let lists: Vec<_> = operation.successor_operand_ranges(rewriter).map(|it| operands[it].concat()).collect();
            expanded.set_operands_by_successor(rewriter, &lists);
        }
        self.expand_attribute_lists(operation, expanded, rewriter);

        let mut values = expanded.results(rewriter).iter().copied();
        let groups = results.iter().map(|types| values.by_ref().take(types.len()).collect()).collect();
        self.convert_inside(expanded, rewriter);
        groups
    }

    /// `arg_attrs` and `res_attrs` have an entry for each argument and result. What was said of a value need not hold
    /// of its parts, so these get none.
    fn expand_attribute_lists(&self, old: Operation, new: Operation, ir: &mut Arena) {
        let (arguments, results) = match super::types::signature(old, ir).and_then(Type::cast::<FunctionType>) {
            Some(function) => (function.inputs().to_vec(), function.results().to_vec()),
            None => {
                let call = old.interface::<crate::interfaces::Call>(ir);
                let arguments = call.map_or(old.operands(ir), |call| old.values_of(ir, call.arguments));
                (arguments.iter().map(|argument| argument.ty(ir)).collect(), old.result_types(ir).collect())
            }
        };
        for (name, types) in [("arg_attrs", arguments), ("res_attrs", results)] {
            let Some(list) = old.attribute(ir, name).and_then(|list| list.cast::<ArrayAttribute>()) else { continue };
            let mut entries: Vec<Attribute> = Vec::new();
            for (entry, ty) in list.iter().zip(types) {
                match self.expand(ty).len() {
                    1 => entries.push(entry),
                    count => entries.resize(entries.len() + count, DictionaryAttribute::empty(ir.context()).into()),
                }
            }
            new.set_attribute(ir, name, ArrayAttribute::new(ir.context(), entries));
        }
    }
}

/// The size of each field once its items are these groups.
fn expanded_segments<T>(segments: &[u32], groups: &[Vec<T>]) -> Vec<u32> {
    let mut groups = groups.iter();
    let size_of_next = |&count: &u32| groups.by_ref().take(count as usize).map(|group| group.len() as u32).sum();
    segments.iter().map(size_of_next).collect()
}
