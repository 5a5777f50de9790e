//! The dialect's attributes.

use marlstone_parser::prelude::*;

enumeration! {
    /// The construct that a loop was written together with.
    pub enum CombinedConstruct: attribute("acc.combined_constructs") {
        Kernels as "kernels_loop" = 1, Parallel as "parallel_loop", Serial as "serial_loop",
    }

    /// A directive of the source program.
    pub enum Construct: bare_attribute("acc.construct") {
        Parallel as "acc_construct_parallel", Kernels as "acc_construct_kernels", Loop as "acc_construct_loop",
        Data as "acc_construct_data", EnterData as "acc_construct_enter_data", ExitData as "acc_construct_exit_data",
        HostData as "acc_construct_host_data", Atomic as "acc_construct_atomic", Declare as "acc_construct_declare",
        Init as "acc_construct_init", Shutdown as "acc_construct_shutdown", Set as "acc_construct_set",
        Update as "acc_construct_update", Routine as "acc_construct_routine", Wait as "acc_construct_wait",
        RuntimeApi as "acc_construct_runtime_api", Serial as "acc_construct_serial",
    }

    /// The clause of the source program that a data operation is a part of.
    pub enum DataClause: bare_attribute("acc.data_clause") {
        Copyin as "acc_copyin" = 1, CopyinReadonly as "acc_copyin_readonly", Copy as "acc_copy",
        Copyout as "acc_copyout", CopyoutZero as "acc_copyout_zero", Present as "acc_present", Create as "acc_create",
        CreateZero as "acc_create_zero", Delete as "acc_delete", Attach as "acc_attach", Detach as "acc_detach",
        NoCreate as "acc_no_create", Private as "acc_private", Firstprivate as "acc_firstprivate",
        DevicePtr as "acc_deviceptr", GetDevicePtr as "acc_getdeviceptr", UpdateHost as "acc_update_host",
        UpdateSelf as "acc_update_self", UpdateDevice as "acc_update_device", UseDevice as "acc_use_device",
        Reduction as "acc_reduction", DeviceResident as "acc_declare_device_resident", Link as "acc_declare_link",
        Cache as "acc_cache", CacheReadonly as "acc_cache_readonly",
    }

    /// The words that qualify a data clause.
    pub flags(",") DataClauseModifier: bare_attribute("acc.data_clause_modifier") {
        NONE as "none" = 0, ZERO as "zero" = 1, READONLY as "readonly" = 2, ALWAYS_IN as "alwaysin" = 4,
        ALWAYS_OUT as "alwaysout" = 8, ALWAYS as "always" = 12, CAPTURE as "capture" = 16,
    }

    /// What holds for variables that no clause names.
    pub enum DefaultValue: bare_attribute("acc.defaultvalue") { Present as "present", None as "none" }

    /// The devices that a clause is for. `None` marks a clause that no `device_type` came before.
    pub enum DeviceType: attribute("acc.device_type") {
        None as "none", Star as "star", Default as "default", Host as "host", Multicore as "multicore",
        Nvidia as "nvidia", Radeon as "radeon",
    }

    /// What an operand of a `gang` clause gives.
    pub enum GangArgument: attribute("acc.gang_arg_type") { Num as "Num", Dim as "Dim", Static as "Static" }

    /// The outermost parallelism that a routine may use.
    pub enum ParallelismLevel: attribute("acc.par_level") {
        Seq as "seq", Gang1 as "gang_dim1", Gang2 as "gang_dim2", Gang3 as "gang_dim3", Worker as "worker",
        Vector as "vector",
    }

    /// The clause that a recipe serves.
    pub enum RecipeKind: attribute("acc.recipe_kind") {
        Private as "private_recipe", Firstprivate as "firstprivate_recipe", Reduction as "reduction_recipe",
    }

    /// How a reduction combines two values.
    pub enum ReductionOperator: attribute("acc.reduction_operator") {
        None as "none", Add as "add", Mul as "mul", Max as "max", Min as "min", BitAnd as "iand", BitOr as "ior",
        Xor as "xor", Equivalent as "eqv", NotEquivalent as "neqv", And as "land", Or as "lor",
    }
}

attributes! {
    /// Marks a variable that a `declare` directive names.
    attribute Declared = "acc.declare" {
        parameters { data_clause as "dataClause": DataClause, implicit: Bool = false }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The functions to call around the allocation and the release of a declared variable.
    attribute DeclareAction = "acc.declare_action" {
        parameters {
            pre_alloc as "preAlloc"?: SymbolRef,
            post_alloc as "postAlloc"?: SymbolRef,
            pre_dealloc as "preDealloc"?: SymbolRef,
            post_dealloc as "postDealloc"?: SymbolRef,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The `acc.routine`s that describe a function.
    attribute RoutineInfo = "acc.routine_info" {
        parameters { routines: ListOf<SymbolRef> }
        syntax: format("`<` `[` $routines `]` `>`"),
    }

    /// Marks the copy of a function that was made for one level of parallelism.
    attribute SpecializedRoutine = "acc.specialized_routine" {
        parameters { routine: SymbolRef, level: ParallelismLevel, function_name: Str }
        syntax: format("`<` $routine `,` $level `,` $function_name `>`"),
    }

    /// The name of a variable in the source program.
    attribute VariableName = "acc.var_name" {
        parameters { name: Str }
        syntax: format("`<` $name `>`"),
    }
}
