//! The outputs of geometry, task and mesh shaders.

use marlstone_parser::prelude::*;

use crate::{constraints::*, verify};

operations! {
    group spirv_stage_operations;

    /// Ends a task shader and launches a grid of mesh workgroups.
    op EXTEmitMeshTasks = "spirv.EXT.EmitMeshTasks" {
        operands {
            group_count_x: UNSIGNED_WORD,
            group_count_y: UNSIGNED_WORD,
            group_count_z: UNSIGNED_WORD,
            payload?: POINTER,
        }
        traits { Terminator }
        syntax: format("operands attr-dict `:` type(operands)"),
        verify: verify::mesh_tasks,
    }

    /// Says how many vertices and primitives a mesh workgroup gives.
    op EXTSetMeshOutputs = "spirv.EXT.SetMeshOutputs" {
        operands { vertex_count: UNSIGNED_WORD, primitive_count: UNSIGNED_WORD }
        syntax: format("operands attr-dict `:` type(operands)"),
    }

    family {
        syntax: format("attr-dict"),
    } for {
        /// Makes a vertex of a geometry shader's current outputs.
        op EmitVertex = "spirv.EmitVertex";
        /// Closes the strip that a geometry shader is building.
        op EndPrimitive = "spirv.EndPrimitive";
    }
}
