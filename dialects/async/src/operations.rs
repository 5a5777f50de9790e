//! The declarations.

use marlstone_parser::prelude::*;
use marlstone_support::function::{self, CALLABLE};

use crate::{syntax, types::*, verify};

operations! {
    group async_operations;

    /// Runs its body, perhaps concurrently, once its dependencies and operands are ready.
    op Execute = "async.execute" {
        operands { dependencies*: TOKEN, body_operands*: VALUE_OR_TOKEN }
        results { token: TOKEN, body_results*: VALUE }
        regions { body_region: SINGLE_BLOCK }
        traits { AutomaticAllocationScope, OperandSegments, RecursiveEffects, SingleBlock }
        rules { terminated_by(YieldOperation::definition) }
        implements { ResultNames::each(&["token", "bodyResults"]) }
        syntax: custom(syntax::parse_execute, syntax::print_execute),
        verify_regions: verify::execute,
    }

    /// Ends the body of an `execute` and gives its values.
    op Yield = "async.yield" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["async.execute"]) }
        syntax: format("($operands^ `:` type($operands))? attr-dict"),
    }

    /// A function that may be suspended while it waits.
    op Func = "async.func" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            sym_visibility?: Str,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        regions { body: ANY_REGION }
        traits { IsolatedFromAbove, Symbol }
        implements { CALLABLE, DefaultDialect("async") }
        syntax: custom(function::parse, function::print),
        verify: verify::func,
    }

    /// Starts an `async.func`.
    op Call = "async.call" {
        operands { operands*: ANY_TYPE }
        attributes { callee: FlatSymbolRef, arg_attrs?: ArrayOf<Dictionary>, res_attrs?: ArrayOf<Dictionary> }
        results { results*: VALUE_OR_TOKEN }
        implements { Call { callee: "callee", arguments: "operands" }, SymbolUses(verify::callee) }
        syntax: format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"),
    }

    /// Ends an `async.func` and makes its results ready.
    op Return = "async.return" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["async.func"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
        verify: verify::returned_values,
    }

    /// Waits for a token or a value.
    op Await = "async.await" {
        operands { operand: VALUE_OR_TOKEN }
        results { result?: ANY_TYPE }
        syntax: format(
            "$operand `:` custom<AwaitResultType>(type($operand), type($result)) attr-dict"
        ).with(&[syntax::AWAIT_RESULT_TYPE]),
        verify: verify::awaited,
    }

    /// An empty group that expects a number of members.
    op CreateGroup = "async.create_group" {
        operands { size: INDEX }
        inferred results { result: GROUP }
        traits { Pure }
        syntax: format("$size `:` type($result) attr-dict"),
    }

    /// Adds a token or a value to a group, and gives its position there.
    op AddToGroup = "async.add_to_group" {
        operands { operand: VALUE_OR_TOKEN, group: GROUP }
        inferred results { rank: INDEX }
        syntax: format("$operand `,` $group `:` type($operand) attr-dict"),
    }

    /// Waits for every member of a group.
    op AwaitAll = "async.await_all" {
        operands { operand: GROUP }
        syntax: format("$operand attr-dict"),
    }

    /// Identifies the coroutine that a function is.
    op CoroId = "async.coro.id" {
        inferred results { id: CORO_ID }
        syntax: format("attr-dict"),
    }

    /// Allocates a coroutine's frame.
    op CoroBegin = "async.coro.begin" {
        operands { id: CORO_ID }
        inferred results { handle: CORO_HANDLE }
        syntax: format("$id attr-dict"),
    }

    /// Frees a coroutine's frame.
    op CoroFree = "async.coro.free" {
        operands { id: CORO_ID, handle: CORO_HANDLE }
        syntax: format("$id `,` $handle attr-dict"),
    }

    family {
        operands { handle: CORO_HANDLE }
        syntax: format("$handle attr-dict"),
    } for {
        /// Marks where a coroutine returns to its caller.
        op CoroEnd = "async.coro.end";
        /// Resumes a coroutine on a thread of the runtime.
        op RuntimeResume = "async.runtime.resume";
    }

    /// Saves a coroutine's state before it is suspended.
    op CoroSave = "async.coro.save" {
        operands { handle: CORO_HANDLE }
        inferred results { state: CORO_STATE }
        syntax: format("$handle attr-dict"),
    }

    /// Suspends a coroutine, and names where it goes now, when resumed, and when destroyed.
    op CoroSuspend = "async.coro.suspend" {
        operands { state: CORO_STATE }
        successors { suspend_dest, resume_dest, cleanup_dest }
        traits { Terminator }
        syntax: format("$state `,` $suspend_dest `,` $resume_dest `,` $cleanup_dest attr-dict"),
    }

    /// A token or a value that is not ready.
    op RuntimeCreate = "async.runtime.create" {
        results { result: VALUE_OR_TOKEN }
        syntax: format("attr-dict `:` type($result)"),
    }

    /// An empty group of the runtime.
    op RuntimeCreateGroup = "async.runtime.create_group" {
        operands { size: INDEX }
        inferred results { result: GROUP }
        syntax: format("$size `:` type($result) attr-dict"),
    }

    /// Has the runtime add a token or a value to a group.
    op RuntimeAddToGroup = "async.runtime.add_to_group" {
        operands { operand: VALUE_OR_TOKEN, group: GROUP }
        inferred results { rank: INDEX }
        syntax: format("$operand `,` $group attr-dict `:` type($operand)"),
    }

    family {
        operands { operand: VALUE_OR_TOKEN }
        syntax: format("$operand attr-dict `:` type($operand)"),
    } for {
        /// Makes a token or a value ready.
        op RuntimeSetAvailable = "async.runtime.set_available";
        /// Marks a token or a value as failed.
        op RuntimeSetError = "async.runtime.set_error";
    }

    /// Whether a token, a value or any member of a group has failed.
    op RuntimeIsError = "async.runtime.is_error" {
        operands { operand: AWAITABLE }
        inferred results { is_error: I1 }
        syntax: format("$operand attr-dict `:` type($operand)"),
    }

    /// Blocks the thread until its operand is ready.
    op RuntimeAwait = "async.runtime.await" {
        operands { operand: AWAITABLE }
        syntax: format("$operand attr-dict `:` type($operand)"),
    }

    /// Resumes a coroutine once its operand is ready.
    op RuntimeAwaitAndResume = "async.runtime.await_and_resume" {
        operands { operand: AWAITABLE, handle: CORO_HANDLE }
        syntax: format("$operand `,` $handle attr-dict `:` type($operand)"),
    }

    /// Puts the payload in a value.
    op RuntimeStore = "async.runtime.store" {
        operands { value: ANY_TYPE, storage: VALUE }
        rules { derived("value", "storage", payload) }
        syntax: format(
            "$value `,` $storage attr-dict `:` custom<ShortValue>(type($storage))"
        ).with(&[syntax::SHORT_VALUE]),
    }

    /// The payload of a value.
    op RuntimeLoad = "async.runtime.load" {
        operands { storage: VALUE }
        inferred results { result: ANY_TYPE }
        rules { derived("result", "storage", payload) }
        syntax: format("$storage attr-dict `:` custom<ShortValue>(type($storage))").with(&[syntax::SHORT_VALUE]),
    }

    family {
        operands { operand: AWAITABLE }
        attributes { count: Positive<I64> }
        syntax: format("$operand attr-dict `:` type($operand)"),
    } for {
        /// Raises a count of references.
        op RuntimeAddRef = "async.runtime.add_ref";
        /// Lowers a count of references, and frees the object at zero.
        op RuntimeDropRef = "async.runtime.drop_ref";
    }

    /// The number of threads that the runtime has.
    op RuntimeNumWorkerThreads = "async.runtime.num_worker_threads" {
        inferred results { result: INDEX }
        syntax: format("attr-dict `:` type($result)"),
    }
}
