//! What translated code asks of whatever it runs on: functions by name, checks and hooks.

use std::sync::Arc;

use marlstone_ir::{Result, SourcePosition};

use crate::{Parameter, Tensor, signature::Form};

pub(crate) const ALLOCATE: &str = "marlstone_allocate";
pub(crate) const ALLOCATE_ALIGNED: &str = "marlstone_allocate_aligned";
pub(crate) const ALLOCATE_RESULT: &str = "marlstone_allocate_result";
pub(crate) const FREE: &str = "marlstone_free";
pub(crate) const FAIL: &str = "marlstone_fail";
pub(crate) const HOOK: &str = "marlstone_hook";
pub(crate) const PARALLEL: &str = "marlstone_parallel";
pub(crate) const THREAD_LOCAL: &str = "marlstone_thread_local";
/// The data that stands for a module in calls of [`THREAD_LOCAL`].
pub(crate) const THREAD_LOCAL_OWNER: &str = "marlstone_thread_local_owner";
pub(crate) const CLOCK: &str = "marlstone_clock";
pub(crate) const RECORD_KERNEL: &str = "marlstone_record_kernel";

/// A call of a kernel whose time is measured.
pub(crate) struct KernelSite {
    pub(crate) name: String,
    pub(crate) position: Option<SourcePosition>,
    /// Of one run.
    pub(crate) operations: u64,
}

/// A check in compiled code. `{0}` and `{1}` in its reason stand for the numbers that the code reports.
pub(crate) struct Check {
    pub(crate) operation: String,
    pub(crate) reason: String,
    pub(crate) has_numbers: bool,
    pub(crate) position: Option<SourcePosition>,
}

/// The body of a function that the module only declares. It gets copies of the arguments.
pub(crate) type HostFunction = Arc<dyn Fn(&[Tensor]) -> Result<Vec<Tensor>> + Send + Sync>;

/// A place where compiled code hands values to its host, and takes others back.
pub(crate) struct Hook {
    pub(crate) kind: HookKind,
    pub(crate) arguments: Vec<Parameter>,
    pub(crate) results: Vec<Parameter>,
    pub(crate) position: Option<SourcePosition>,
}

pub(crate) enum HookKind {
    /// Prints the argument, if there is one, and then the text.
    Print(IntegerStyle, Vec<u8>),
    PrintMemRef,
    Clock,
    /// Without a body if the host supplies that only when it loads the code.
    Host(String, Option<HostFunction>),
}

/// How to read a signless integer.
#[derive(Clone, Copy)]
pub(crate) enum IntegerStyle {
    AsStored,
    Unsigned,
    /// With its sign in the last of this many bits.
    Signed(u32),
}

impl HookKind {
    /// The function of mlir-runner's libraries with this name and signature.
    pub(super) fn builtin(name: &str, arguments: &[Parameter], results: &[Parameter]) -> Option<Self> {
        let print = |text: &str| {
            Some(Self::Print(
                if name == "printU64" { IntegerStyle::Unsigned } else { IntegerStyle::AsStored },
                text.into(),
            ))
        };
        match (name, arguments, results) {
            (_, [array], []) if name.starts_with("printMemref") && array.form != Form::Numbers => {
                Some(Self::PrintMemRef)
            }
            ("printI64" | "printU64" | "printF16" | "printBF16" | "printF32" | "printF64", [_], []) => print(""),
            ("printNewline", [], []) => print("\n"),
            ("printOpen", [], []) => print("( "),
            ("printClose", [], []) => print(" )"),
            ("printComma", [], []) => print(", "),
            ("rtclock", [], [_]) => Some(Self::Clock),
            _ => None,
        }
    }
}
