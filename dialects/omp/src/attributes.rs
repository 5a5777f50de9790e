//! The dialect's attributes.

use marlstone_parser::prelude::*;

enumeration! {
    /// The threads that share the iterations of an `omp.loop`.
    pub enum BindKind: bare_attribute("omp.bindkind") { Parallel as "parallel", Teams as "teams", Thread as "thread" }

    /// What a cancellation leaves.
    pub enum CancelledConstruct: bare_attribute("omp.cancellationconstructtype") {
        Parallel as "parallel", Loop as "loop", Sections as "sections", Taskgroup as "taskgroup",
    }

    /// What a mapping copies and when, and how the runtime treats the variable.
    pub flags("|") MapFlags: bare_attribute("omp.clause_map_flags") {
        NONE as "none" = 0, STORAGE as "storage" = 1, TO as "to" = 1 << 1, FROM as "from" = 1 << 2,
        ALWAYS as "always" = 1 << 3, DELETE as "del" = 1 << 4, RETURN_PARAM as "return_param" = 1 << 5,
        PRIVATE as "priv" = 1 << 6, LITERAL as "literal" = 1 << 7, IMPLICIT as "implicit" = 1 << 8,
        CLOSE as "close" = 1 << 9, PRESENT as "present" = 1 << 10, HOLD as "ompx_hold" = 1 << 11,
        ATTACH as "attach" = 1 << 12, ATTACH_ALWAYS as "attach_always" = 1 << 13,
        ATTACH_NONE as "attach_none" = 1 << 14, ATTACH_AUTO as "attach_auto" = 1 << 15, REF_PTR as "ref_ptr" = 1 << 16,
        REF_PTEE as "ref_ptee" = 1 << 17, REF_PTR_PTEE as "ref_ptr_ptee" = 1 << 18,
        IS_DEVICE_PTR as "is_device_ptr" = 1 << 19,
    }

    /// What a module needs of the implementation.
    pub flags("|") Requirements: bare_attribute("omp.clause_requires") {
        NONE as "none" = 0, REVERSE_OFFLOAD as "reverse_offload" = 1, UNIFIED_ADDRESS as "unified_address" = 2,
        UNIFIED_SHARED_MEMORY as "unified_shared_memory" = 4, DYNAMIC_ALLOCATORS as "dynamic_allocators" = 8,
    }

    /// Makes the number of iterations in each task exact.
    pub enum GrainsizeType: bare_attribute("omp.grainsizetype") { Strict as "strict" }

    /// Makes the number of tasks exact.
    pub enum NumTasksType: bare_attribute("omp.numtaskstype") { Strict as "strict" }

    /// Makes the number of threads exact.
    pub enum NumThreadsType: bare_attribute("omp.numthreadstype") { Strict as "strict" }

    /// How an atomic operation orders the accesses around it.
    pub enum MemoryOrderKind: bare_attribute("omp.memoryorderkind") {
        SequentiallyConsistent as "seq_cst", AcquireRelease as "acq_rel", Acquire as "acquire", Release as "release",
        Relaxed as "relaxed",
    }

    /// Lets iterations run in any order.
    pub enum OrderKind: bare_attribute("omp.orderkind") { Concurrent as "concurrent" = 1 }

    /// Whether like loops must deal out their iterations alike.
    pub enum OrderModifier: bare_attribute("omp.order_mod") {
        Reproducible as "reproducible", Unconstrained as "unconstrained",
    }

    /// Where a team's threads run, relative to the thread that made it.
    pub enum ProcBindKind: bare_attribute("omp.procbindkind") {
        Primary as "primary", Master as "master", Close as "close", Spread as "spread",
    }

    /// How iterations are dealt out to threads.
    pub enum ScheduleKind: bare_attribute("omp.schedulekind") {
        Static as "static", Dynamic as "dynamic", Guided as "guided", Auto as "auto", Runtime as "runtime",
        Distribute as "distribute",
    }

    /// Whether each thread gets its chunks in increasing order.
    pub enum ScheduleModifier: bare_attribute("omp.sched_mod") {
        None as "none", Monotonic as "monotonic", Nonmonotonic as "nonmonotonic", Simd as "simd",
    }

    /// Whether an iteration signals to others or waits for them.
    pub enum DoacrossKind: integer(32) { Source as "dependsource", Sink as "dependsink" }

    /// How a task uses a variable.
    pub enum DependenceKind: integer(32) {
        In as "taskdependin", Out as "taskdependout", InOut as "taskdependinout",
        MutexInOutSet as "taskdependmutexinoutset", InOutSet as "taskdependinoutset",
    }

    /// Whether a private copy starts with the original's value.
    pub enum SharingKind: integer(32) { Private as "private", Firstprivate as "firstprivate" }

    /// The clause of `declare target` that names a symbol.
    pub enum DeclaredCaptureKind: integer(32) { None as "none", To as "to", Link as "link", Enter as "enter" }

    /// Whether a symbol exists on the host, on devices or on both.
    pub enum DeviceKind: integer(32) { Any as "any", Host as "host", NoHost as "nohost" }

    /// Whether scans or tasks take part in a reduction.
    pub enum ReductionKind: integer(32) { Default as "defaultmod", InScan as "inscan", Task as "task" }

    /// How a variable reaches the device's code.
    pub enum CaptureKind: integer(32) { This as "This", ByRef as "ByRef", ByCopy as "ByCopy", VlaType as "VLAType" }
}

/// Declares attributes that write one case of an enumeration in parentheses.
macro_rules! parenthesized {
    ($($name:ident = $text:literal, $kind:ident;)*) => {
        attributes! {$(
            #[doc = concat!("Holds a [`", stringify!($kind), "`].")]
            attribute $name = $text {
                parameters { value: $kind }
                syntax: format("`(` $value `)`"),
            }
        )*}
    };
}

parenthesized! {
    Doacross = "omp.clause_depend", DoacrossKind;
    TaskDependence = "omp.clause_task_depend", DependenceKind;
    DeclaredCapture = "omp.capture_clause", DeclaredCaptureKind;
    DeclaredDevice = "omp.device_type", DeviceKind;
    Reduction = "omp.reduction_modifier", ReductionKind;
    Capture = "omp.variable_capture_kind", CaptureKind;
}

attributes! {
    /// Holds a [`SharingKind`].
    attribute DataSharing = "omp.data_sharing_type" {
        parameters { value: SharingKind }
        syntax: format("`{` `type` `=` $value `}`"),
    }

    /// What a back end may assume of the memory that an atomic update changes.
    attribute AtomicControl = "omp.atomic_control" {
        parameters {
            ignore_denormal_mode: Bool = false, fine_grained_memory: Bool = false, remote_memory: Bool = false,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// Makes a function or a global available on devices.
    attribute DeclareTarget = "omp.declaretarget" {
        parameters { device_type?: DeclaredDevice, capture_clause?: DeclaredCapture, automap?: Bool }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The settings of the device's runtime library.
    attribute RuntimeFlags = "omp.flags" {
        parameters {
            debug_kind: U32 = 0,
            assume_teams_oversubscription: Bool = false,
            assume_threads_oversubscription: Bool = false,
            assume_no_thread_state: Bool = false,
            assume_no_nested_parallelism: Bool = false,
            no_gpu_lib: Bool = false,
            openmp_device_version: U32 = 50,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The version of OpenMP that a module follows: 52 is 5.2.
    attribute Version = "omp.version" {
        parameters { version: U32 }
        syntax: format("`<` struct(params) `>`"),
    }
}
