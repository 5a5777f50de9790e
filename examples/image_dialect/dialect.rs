//! Three operations on images, each of which joins the middle end in another way. No pass here or there knows them.

use marlstone::{
    dialects::{
        memref,
        support::{
            Bufferizable, DestinationStyle, IteratorType, LoopNest, LowersTo, Placement, ReifyShape, Rewritten, Size,
            TensorAccess,
        },
    },
    ir::{AffineMap, AffineMapAttribute, Arena, Builder, Operation, Result, Value, ensure},
    lowering::Emitter,
    parser::prelude::*,
};

const IMAGE: TypeConstraint = all_of(&[containing(&one_of(&[RANKED_TENSOR, ANY_MEMREF]), &ANY_FLOAT), rank(2, 2)]);

operations! {
    group image_operations;

    /// Computes each pixel of an image from its old value and a weight for its row.
    ///
    /// It is a loop nest, and says so. That is enough for it to be fused, bufferized and scheduled.
    op Shade = "image.shade" {
        operands { weights: ANY_SHAPED, image: IMAGE }
        results { result?: RANKED_TENSOR }
        regions { body: SINGLE_BLOCK }
        traits { RecursiveEffects }
        rules { check(DestinationStyle::verify), terminated_by(YieldOperation::definition) }
        implements { DestinationStyle { destinations: "image" }, BY_ROW, EffectsOf(shading_effects) }
        syntax: format("$image `by` $weights $body attr-dict `:` functional-type(operands, results)"),
    }

    /// Gives the new pixel.
    op Yield = "image.yield" {
        operands { pixel: ANY_FLOAT }
        traits { Pure, Terminator }
        syntax: format("$pixel attr-dict `:` type($pixel)"),
    }

    /// The negative of an image whose pixels run from 0 to 1.
    ///
    /// It says what it lowers to, and the rest follows from that.
    op Invert = "image.invert" {
        operands { image: all_of(&[IMAGE, RANKED_TENSOR]) }
        inferred results { result: RANKED_TENSOR }
        traits { Pure, SameOperandsAndResultType }
        implements { LowersTo(invert) }
        syntax: format("$image attr-dict `:` type($image)"),
    }

    /// An image mirrored in its diagonal.
    ///
    /// It says how to bufferize it, which takes no copy, and what its sizes are.
    op Flip = "image.flip" {
        operands { image: all_of(&[IMAGE, RANKED_TENSOR]) }
        results { result: all_of(&[IMAGE, RANKED_TENSOR]) }
        traits { Pure }
        implements { AS_VIEW, ReifyShape(flipped_size) }
        syntax: format("$image attr-dict `:` type($image) `to` type($result)"),
        verify: verify_flip,
    }
}

dialect! {
    /// Operations on grey images.
    Image = "image" {
        operations { image_operations }
    }
}

const BY_ROW: LoopNest = LoopNest {
    iterator_types: |_, _| vec![IteratorType::Parallel; 2],
    indexing_maps: |_, _| vec![AffineMap::projection(2, [0]), AffineMap::identity(2)],
};

fn shading_effects(shade: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let &[weights, image] = shade.operands(ir) else { return Vec::new() };
    let effects = [(EffectKind::Read, weights), (EffectKind::Read, image), (EffectKind::Write, image)];
    let on_memrefs = effects.into_iter().filter(|(_, operand)| !operand.ty(ir).is_tensor());
    on_memrefs.map(|(kind, operand)| (kind, Some(operand))).collect()
}

fn invert(invert: Operation, builder: &mut Builder) -> Result<Vec<Value>> {
    let e = &mut Emitter::before(builder, invert);
    let image = e.tensor(invert.operands(e)[0])?;
    let inverted = e.map([image], |[pixel]| pixel.like(1.0) - pixel)?;
    Ok(vec![e.convert(inverted, image.element)?.value])
}

const AS_VIEW: Bufferizable =
    Bufferizable { access: |_, _| TensorAccess::View, placement: |_, _| Placement::View(0), rewrite: flip_buffer };

fn flip_buffer(flip: Operation, builder: &mut Builder) -> Result<Rewritten> {
    let swap = AffineMapAttribute::new(builder.context(), AffineMap::permutation(&[1, 0]));
    let view = memref::TransposeOperation::builder(flip.location(builder)).r#in(flip.operands(builder)[0]);
    Ok(Rewritten::Replaced(vec![view.permutation(swap).build(builder).result(builder)]))
}

fn flipped_size(result: Value, dimension: usize, ir: &Arena) -> Option<Size> {
    Some(Size::Of(result.defined_by::<FlipOperation>(ir)?.image(ir), 1 - dimension))
}

fn verify_flip(flip: FlipOperation, ir: &Arena) -> Result<()> {
    let from = flip.image(ir).ty(ir);
    let to = flip.result(ir).ty(ir);
    let is_flipped = from.shape().unwrap_or_default().iter().rev().eq(to.shape().unwrap_or_default());
    ensure!(is_flipped && from.element_type_or_self() == to.element_type_or_self(), "cannot flip {from} to {to}");
    Ok(())
}
