//! What is known of memory accesses.

use marlstone_parser::prelude::*;

use super::MemoryAccess;
use crate::{syntax, verify};

attributes! {
    /// Accesses that a loop can declare free of dependences.
    attribute AccessGroup = "llvm.access_group" {
        parameters { id: Distinct }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("access_group"),
    }

    /// One of LLVM's address spaces, as a memory space.
    attribute AddressSpace = "llvm.address_space" {
        parameters { address_space as "addressSpace": U32 }
        syntax: format("`<` $addressSpace `>`"),
    }

    /// Accesses that others can declare not to overlap.
    attribute AliasScope = "llvm.alias_scope" {
        parameters { id: AnyAttribute, domain: AliasScopeDomain, description?: Bytes }
        syntax: format("`<` struct(params) `>`"),
        verify: verify::alias_scope,
        alias: |_| Some("alias_scope"),
    }

    /// Alias scopes that are compared with each other.
    attribute AliasScopeDomain = "llvm.alias_scope_domain" {
        parameters { id: AnyAttribute, description?: Bytes }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("alias_scope_domain"),
    }

    /// How many bytes can be read at a pointer.
    attribute Dereferenceable = "llvm.dereferenceable" {
        parameters { bytes: U64, may_be_null as "mayBeNull": Bool = false }
        syntax: format("`<` struct(params) `>`"),
    }

    /// Relaxes the ordering between accesses with incompatible tags.
    attribute MMRATag = "llvm.mmra_tag" {
        parameters { prefix: Str, suffix: Str }
        syntax: format("`<` $prefix `` `:` `` $suffix `>`"),
        alias: |_| Some("mmra_tag"),
    }

    /// What a function may do to each sort of memory.
    attribute MemoryEffects = "llvm.memory_effects" {
        parameters {
            other: MemoryAccess,
            arg_mem as "argMem": MemoryAccess,
            inaccessible_mem as "inaccessibleMem": MemoryAccess,
            errno_mem as "errnoMem": MemoryAccess,
            target_mem0 as "targetMem0": MemoryAccess,
            target_mem1 as "targetMem1": MemoryAccess,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// A field of a type, for alias analysis.
    attribute TBAAMember = "llvm.tbaa_member" {
        parameters { type_desc as "typeDesc": TBAANode, offset: I64 }
        syntax: format("`<` params `>`"),
    }

    /// The root of a hierarchy of types, for alias analysis.
    attribute TBAARoot = "llvm.tbaa_root" {
        parameters { id?: Bytes }
        syntax: format("(`<` struct(params)^ `>`)?"),
        alias: |_| Some("tbaa_root"),
    }

    /// The type that an access touches, and where it lies in an enclosing type.
    attribute TBAATag = "llvm.tbaa_tag" {
        parameters {
            base_type: TBAATypeDescriptor,
            access_type: TBAATypeDescriptor,
            offset: I64,
            constant: Bool = false,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("tbaa_tag"),
    }

    /// A type, for alias analysis.
    attribute TBAATypeDescriptor = "llvm.tbaa_type_desc" {
        parameters { id: Str, members: ListOf<TBAAMember> }
        syntax: format("`<` struct($id, custom<Members>($members)) `>`").with(&[syntax::MEMBERS]),
        alias: |_| Some("tbaa_type_desc"),
    }
}

kind! {
    /// A type or the root of a hierarchy, for alias analysis.
    pub TBAANode: AnyAttribute = "an #llvm.tbaa_root or #llvm.tbaa_type_desc",
        |node| node.is::<TBAARootAttribute>() || node.is::<TBAATypeDescriptorAttribute>();
}
