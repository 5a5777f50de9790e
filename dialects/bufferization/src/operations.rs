//! The declarations.

use marlstone_ir::{Arena, Operation, OperationState, Result, Type};
use marlstone_parser::prelude::*;
use marlstone_support::DestinationStyle;

use crate::{syntax, verify};

operations! {
    group bufferization_operations;

    /// A tensor that gets memory of its own. Its contents are those of `copy`, or else undefined.
    ///
    /// ```
    /// use marlstone_bufferization::AllocTensorOperation;
    /// use marlstone_ir::{Arena, Attribute, Builder, Context, DYNAMIC, IntegerAttribute};
    /// use marlstone_ir::{Location, RankedTensorType, Type};
    ///
    /// let context = Context::new();
    /// let (mut ir, location) = (Arena::new(&context), Location::unknown(&context));
    /// let block = ir.create_block();
    /// let size = block.add_argument(&mut ir, Type::index(&context), location);
    /// let ty = RankedTensorType::new(&[DYNAMIC], Type::f32(&context), None);
    /// let mut builder = Builder::at_end(&mut ir, block);
    ///
    /// let fresh = AllocTensorOperation::builder(location).result(ty).dynamic_sizes(&[size]).build(&mut builder);
    /// assert_eq!(fresh.dynamic_sizes(&builder), [size]);
    /// assert_eq!((fresh.copy(&builder), fresh.size_hint(&builder), fresh.memory_space(&builder)), (None, None, None));
    ///
    /// let space = Attribute::from(IntegerAttribute::new(Type::i64(&context), 3));
    /// let copied = AllocTensorOperation::builder(location)
    ///     .result(ty)
    ///     .dynamic_sizes(&[])
    ///     .copy(fresh.result(&builder))
    ///     .size_hint(size)
    ///     .memory_space(space)
    ///     .build(&mut builder);
    /// assert_eq!(copied.copy(&ir), Some(fresh.result(&ir)));
    /// assert_eq!((copied.size_hint(&ir), copied.memory_space(&ir)), (Some(size), Some(space)));
    /// assert!(fresh.verify(&ir).is_ok() && copied.verify(&ir).is_ok());
    /// ```
    ///
    /// `result` and `dynamic_sizes` are required:
    ///
    /// ```compile_fail,E0599
    /// # use marlstone_bufferization::AllocTensorOperation;
    /// # use marlstone_ir::{Arena, Location, Type};
    /// fn without_sizes<'c>(ir: &mut Arena<'c>, location: Location<'c>, ty: Type<'c>) {
    ///     AllocTensorOperation::builder(location).result(ty).build(ir);
    /// }
    /// ```
    op AllocTensor = "bufferization.alloc_tensor" {
        required operands { dynamic_sizes*: INDEX, copy?: ANY_TENSOR, size_hint?: INDEX }
        attributes { memory_space?: AnyAttribute }
        results { result: ANY_TENSOR }
        traits { OperandSegments }
        syntax: custom(syntax::parse_alloc_tensor, syntax::print_alloc_tensor),
        verify: verify::alloc_tensor,
    }

    /// A buffer with the same contents. Neither may change afterwards, so it may be the same memory.
    op Clone = "bufferization.clone" {
        operands { input: ANY_BASE_MEMREF }
        results { output: ANY_BASE_MEMREF }
        implements { Effects(&[Effect::read("input"), Effect::write("output"), Effect::allocate("output")]) }
        syntax: format("$input attr-dict `:` type($input) `to` type($output)"),
    }

    /// Frees each memref whose condition holds, unless a retained one shares its memory.
    op Dealloc = "bufferization.dealloc" {
        operands { memrefs*: ANY_BASE_MEMREF, conditions*: I1, retained*: ANY_BASE_MEMREF }
        inferred results { updated_conditions*: I1 }
        traits { OperandSegments }
        syntax: format(
            "(` ``(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)` )? (`retain` ` ` `(` $retained^ \
             `:` type($retained) `)` )? attr-dict"
        ),
        infer: ownership_flags,
        verify: verify::dealloc,
    }

    /// Frees the memory behind a tensor.
    op DeallocTensor = "bufferization.dealloc_tensor" {
        operands { tensor: ANY_TENSOR }
        syntax: format("$tensor attr-dict `:` type($tensor)"),
    }

    /// Promises that a tensor ends up in the memory of `dest`.
    op MaterializeInDestination = "bufferization.materialize_in_destination" {
        operands { source: ANY_TENSOR, dest: ANY_SHAPED }
        flags { restrict, writable }
        results { result?: ANY_TENSOR }
        rules { same_element_type(&["source", "dest"]), check(DestinationStyle::verify) }
        implements { DestinationStyle { destinations: "dest" }, EffectsOf(materialization_effects) }
        syntax: format(
            "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` \
             functional-type(operands, results)"
        ),
        verify: verify::materialize_in_destination,
    }

    /// The memory that will hold a tensor.
    op ToBuffer = "bufferization.to_buffer" {
        operands { tensor: ANY_TENSOR }
        flags { read_only }
        results { buffer: ANY_BASE_MEMREF }
        traits { SameOperandsAndResultShape, SameOperandsAndResultElementType, Pure }
        syntax: format("$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)"),
        verify: verify::conversion,
    }

    /// The contents of a buffer, as a tensor.
    op ToTensor = "bufferization.to_tensor" {
        operands { buffer: ANY_BASE_MEMREF }
        flags { restrict, writable }
        results { result: ANY_TENSOR }
        traits { SameOperandsAndResultShape, SameOperandsAndResultElementType }
        implements { Effects(&[Effect::read("buffer")]) }
        syntax: format(
            "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` \
             type($result)"
        ),
        verify: verify::conversion,
    }
}

/// An `i1` for each memref that a `bufferization.dealloc` retains.
fn ownership_flags<'c>(dealloc: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    Ok(vec![Type::i1(ir.context()); dealloc.operands_of("retained").len()])
}

fn materialization_effects(materialize: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let buffers = materialize.values_of(ir, "dest").iter().filter(|dest| !dest.ty(ir).is_tensor());
    buffers.map(|&buffer| (EffectKind::Write, Some(buffer))).collect()
}
