//! Building composites and taking them apart.

use marlstone_parser::prelude::*;

use crate::{Specializable, constraints::*, syntax, verify};

operations! {
    group spirv_composite_operations;

    /// Builds a composite from its parts.
    op CompositeConstruct = "spirv.CompositeConstruct" {
        operands { constituents*: VALUE }
        results { result: COMPOSITE }
        traits { Pure }
        syntax: format("$constituents attr-dict `:` `(` type(operands) `)` `->` type($result)"),
        verify: verify::construct,
    }

    /// The part of a composite at a constant path.
    op CompositeExtract = "spirv.CompositeExtract" {
        operands { composite: COMPOSITE }
        attributes { indices: ArrayOf<I32> }
        results { component: VALUE }
        traits { Pure }
        implements { syntax::SHOWS_NO_ATTRIBUTES, Specializable }
        syntax: custom(syntax::parse_extract, syntax::print_extract),
        verify: verify::extract,
    }

    /// A composite with the part at a constant path replaced.
    op CompositeInsert = "spirv.CompositeInsert" {
        operands { object: VALUE, composite: COMPOSITE }
        attributes { indices: ArrayOf<I32> }
        results { result: COMPOSITE }
        traits { Pure }
        implements { syntax::SHOWS_NO_ATTRIBUTES, Specializable }
        syntax: custom(syntax::parse_insert, syntax::print_insert),
        verify: verify::insert,
    }

    /// The component at a computed index.
    op VectorExtractDynamic = "spirv.VectorExtractDynamic" {
        operands { vector: VECTOR, index: INTEGER }
        inferred results { result: SCALAR }
        traits { Pure }
        rules { derived("result", "vector", component_type) }
        syntax: format("$vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)"),
    }

    /// A vector with the component at a computed index replaced.
    op VectorInsertDynamic = "spirv.VectorInsertDynamic" {
        operands { vector: VECTOR, component: SCALAR, index: INTEGER }
        inferred results { result: VECTOR }
        traits { Pure }
        rules { derived("component", "vector", component_type), same_type(&["vector", "result"]) }
        syntax: format("$component `,` $vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)"),
    }

    /// Picks components from two vectors laid end to end. The index -1 leaves one undefined.
    op VectorShuffle = "spirv.VectorShuffle" {
        operands { vector1: VECTOR, vector2: VECTOR }
        attributes { components: ArrayOf<I32> }
        results { result: VECTOR }
        traits { Pure }
        rules { same_element_type(&["vector1", "vector2", "result"]) }
        syntax: format(
            "attr-dict $components $vector1 `,` $vector2 `:` type($vector1) `,` type($vector2) `->` type($result)"
        ),
        verify: verify::shuffle,
    }
}
