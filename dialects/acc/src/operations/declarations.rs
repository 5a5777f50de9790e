//! Recipes and routines, which other operations refer to by name.

use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::*, verify};

operations! {
    group acc_declaration_operations;

    /// Says how to make and release a private copy of a variable.
    op PrivateRecipe = "acc.private.recipe" {
        attributes { sym_name: SymbolName, type: AnyType }
        regions { init_region: ANY_REGION, destroy_region: ANY_REGION }
        traits { IsolatedFromAbove, Symbol, AutomaticAllocationScope }
        syntax: format("$sym_name `:` $type attr-dict-with-keyword `init` $init_region (`destroy` $destroy_region^)?"),
        verify_regions: verify::init_and_destroy,
    }

    /// Says how to make, fill and release a private copy of a variable.
    op FirstprivateRecipe = "acc.firstprivate.recipe" {
        attributes { sym_name: SymbolName, type: AnyType }
        regions { init_region: ANY_REGION, copy_region: ANY_REGION, destroy_region: ANY_REGION }
        traits { IsolatedFromAbove, Symbol, AutomaticAllocationScope }
        syntax: format(
            "$sym_name `:` $type \
             attr-dict-with-keyword `init` $init_region `copy` $copy_region (`destroy` $destroy_region^)?"
        ),
        verify_regions: verify::firstprivate_recipe,
    }

    /// Says how to start, combine and release the partial results of a reduction.
    op ReductionRecipe = "acc.reduction.recipe" {
        attributes { sym_name: SymbolName, type: AnyType, reduction_operator as "reductionOperator": ReductionOperator }
        regions { init_region: ANY_REGION, combiner_region: ANY_REGION, destroy_region: ANY_REGION }
        traits { IsolatedFromAbove, Symbol, AutomaticAllocationScope }
        syntax: format(
            "$sym_name `:` $type \
             attr-dict-with-keyword `reduction_operator` $reduction_operator `init` $init_region `combiner` \
             $combiner_region (`destroy` $destroy_region^)?"
        ),
        verify_regions: verify::reduction_recipe,
    }

    /// Makes a function callable on the device, at a level of parallelism.
    op Routine = "acc.routine" {
        attributes {
            sym_name: SymbolName, func_name: SymbolRef, bind_id_name as "bindIdName"?: ArrayOf<SymbolRef>,
            bind_str_name as "bindStrName"?: ArrayOf<Str>,
            bind_id_name_device_type as "bindIdNameDeviceType"?: ArrayOf<DeviceType>,
            bind_str_name_device_type as "bindStrNameDeviceType"?: ArrayOf<DeviceType>, worker?: ArrayOf<DeviceType>,
            vector?: ArrayOf<DeviceType>, seq?: ArrayOf<DeviceType>, gang?: ArrayOf<DeviceType>,
            gang_dim as "gangDim"?: ArrayOf<I64>, gang_dim_device_type as "gangDimDeviceType"?: ArrayOf<DeviceType>,
        }
        flags { nohost, implicit }
        traits { IsolatedFromAbove }
        syntax: format(
            "$sym_name `func` `(` $func_name `)` \
             oilist(`bind` `(` custom<BindName>($bind_id_name, $bind_str_name, $bind_id_name_device_type, \
             $bind_str_name_device_type) `)` | `gang` `` custom<RoutineGang>($gang, $gang_dim, $gang_dim_device_type) \
             | `worker` custom<Devices>($worker) | `vector` custom<Devices>($vector) | `seq` custom<Devices>($seq) \
             | `nohost` $nohost | `implicit` $implicit) attr-dict-with-keyword"
        ).with(&[BIND_NAME, ROUTINE_GANG, DEVICES]),
        verify: verify::routine,
    }

    family {
        attributes { sym_name: SymbolName }
        regions { region: ANY_REGION }
        traits { IsolatedFromAbove, Symbol }
        syntax: format("$sym_name $region attr-dict-with-keyword"),
    } for {
        /// Runs its region when the program starts, to put globals on the device.
        op GlobalCtor = "acc.global_ctor";
        /// Runs its region when the program ends, to take globals off the device.
        op GlobalDtor = "acc.global_dtor";
    }
}
