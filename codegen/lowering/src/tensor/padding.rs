//! Reads a padded tensor where it lies before the padding, so that neither the filling nor the copy takes a launch.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Arena, Mapping, Operation, Value};
use marlstone_support::{Mixed, Structured, shape_of};
use marlstone_tensor::InsertSliceOperation;

use super::nest::{
    Access, accesses, emit_generic, filler_of, inline_body, is_plain_tensor, is_well_formed, rewritable,
};
use crate::{Emitter, SliceSpec, build::collect, tidy::erase_if_unused};

/// A static tensor inside one that is filled with a number.
struct Padded {
    source: Value,
    filler: Value,
    offsets: Vec<i64>,
}

/// `linalg-fuse-padding`
pub(crate) fn fuse_padding(root: Operation, ir: &mut Arena) {
    for insertion in collect(root, ir, |operation| operation.cast::<InsertSliceOperation>(ir)) {
        let Some(padded) = Padded::of(insertion, ir) else { continue };
        let whole = insertion.result(ir);
        let users: indexmap::IndexSet<Operation> = whole.users(ir).collect();
        let readers: Option<Vec<Structured>> = users.into_iter().map(|user| reader_of(whole, user, ir)).collect();
        for reader in readers.into_iter().flatten() {
            padded.fuse_into(reader, whole, ir);
        }
        erase_if_unused(*insertion, ir);
    }
}

/// A user that only reads the tensor, provably in bounds, and that takes the sizes of its loops from other operands.
fn reader_of(whole: Value, user: Operation, ir: &Arena) -> Option<Structured> {
    let nest = rewritable(user, ir).filter(|nest| !nest.outputs(ir).contains(&whole))?;
    let all = accesses(nest, ir);
    let is_static =
        all.iter().all(|access| !access.operand.ty(ir).is_shaped() || access.operand.ty(ir).has_static_shape());
    let is_flat = nest.body(ir).operations(ir).all(|nested| nested.regions(ir).is_empty());
    let is_linear = |access: &Access| access.operand != whole || crate::loops::is_linear(&access.map);
    let others = all.iter().filter(|access| access.operand != whole);
    let is_fit = is_static && is_flat && all.iter().all(is_linear) && is_well_formed(all.iter(), ir);
    (is_fit && is_well_formed(others, ir)).then_some(nest)
}

impl Padded {
    fn of(insertion: InsertSliceOperation, ir: &Arena) -> Option<Self> {
        let source =
            Some(insertion.source(ir)).filter(|&it| is_plain_tensor(it, ir) && it.ty(ir).has_static_shape())?;
        let SliceSpec([offsets, sizes, strides]) = SliceSpec::of(*insertion, ir);
        let is_whole = sizes.len() == shape_of(source, ir).len() && strides.iter().all(|&it| it == Mixed::Static(1));
        let offsets = offsets.iter().map(|it| if let Mixed::Static(offset) = *it { Some(offset) } else { None });
        let filler = filler_of(insertion.dest(ir), ir).filter(|_| is_whole)?;
        Some(Self { source, filler, offsets: offsets.collect::<Option<_>>()? })
    }

    fn fuse_into(&self, reader: Structured, whole: Value, ir: &mut Arena) {
        let all = accesses(reader, ir);
        let (inputs, outputs) = all.split_at(reader.inputs(ir).len());
        let kept: Vec<Access> = inputs.iter().filter(|input| input.operand != whole).cloned().collect();
        let iterators = reader.iterator_types(ir);
        let loop_count = iterators.len();
        let e = &mut Emitter::before(ir, reader);
        let results = emit_generic(e, &kept, outputs, iterators, |e, elements| {
            let mut elements = elements.iter().copied();
            let mut mapping = Mapping::new();
            for (position, access) in all.iter().enumerate() {
                let element = if access.operand == whole {
                    let counters: Vec<Value> = (0..loop_count).map(|axis| e.loop_index(axis)).collect();
                    let place = e.expand_map(&access.map, &counters);
                    self.element(e, &place, shape_of(whole, e))
                } else {
                    elements.next().expect("every other operand is kept")
                };
                mapping.insert(reader.body(e).arguments(e)[position], element);
            }
            inline_body(e, reader, mapping, |e, axis| e.loop_index(axis))
        });
        reader.remark(ir, "reads its input without the padding");
        reader.replace_with(ir, &results);
    }

    /// It loads from the nearest place that exists, so that the body has no branch.
    fn element(&self, e: &mut Emitter, place: &[Value], padded_shape: &[i64]) -> Value {
        let mut indices = place.to_vec();
        let mut conditions = Vec::new();
        for (axis, &size) in shape_of(self.source, e).iter().enumerate().filter(|&(axis, &it)| it != padded_shape[axis])
        {
            let wanted = e.subtract(Mixed::Dynamic(place[axis]), Mixed::Static(self.offsets[axis]));
            let nearest = e.greatest(wanted, Mixed::Static(0));
            let nearest = e.least(nearest, Mixed::Static(size - 1));
            let [wanted, nearest] = [wanted, nearest].map(|index| e.value(index));
            conditions.push(e.compare(IntegerPredicate::Equal, wanted, nearest));
            indices[axis] = nearest;
        }
        let element = e.load(self.source, &indices);
        let is_inside = conditions.into_iter().reduce(|one, other| e.apply::<arith::AndIOperation>(&[one, other]));
        is_inside.map_or(element, |is_inside| e.select(is_inside, element, self.filler))
    }
}
