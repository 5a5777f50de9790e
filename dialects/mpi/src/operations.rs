//! The declarations.

use marlstone_parser::prelude::*;

use crate::types::*;

operations! {
    group mpi_operations;

    family {
        results { retval?: RETVAL }
        syntax: format("attr-dict (`:` type($retval)^)?"),
    } for {
        /// Starts the library.
        op Init = "mpi.init";
        /// Shuts the library down.
        op Finalize = "mpi.finalize";
    }

    /// The communicator of all processes.
    op CommWorld = "mpi.comm_world" {
        inferred results { comm: COMM }
        traits { Pure }
        syntax: format("attr-dict `:` type(results)"),
    }

    /// This process's number in a communicator.
    op CommRank = "mpi.comm_rank" {
        operands { comm: COMM }
        results { retval?: RETVAL, rank: I32 }
        traits { Pure }
        implements { ResultNames::each(&["retval", "rank"]) }
        syntax: format("`(` $comm `)` attr-dict `:` type(results)"),
    }

    /// The number of processes in a communicator.
    op CommSize = "mpi.comm_size" {
        operands { comm: COMM }
        results { retval?: RETVAL, size: I32 }
        traits { Pure }
        implements { ResultNames::each(&["retval", "size"]) }
        syntax: format("`(` $comm `)` attr-dict `:` type(results)"),
    }

    /// A communicator of the processes that give the same color, ordered by key.
    op CommSplit = "mpi.comm_split" {
        operands { comm: COMM, color: I32, key: I32 }
        results { retval?: RETVAL, newcomm: COMM }
        traits { Pure }
        implements { ResultNames::each(&["retval", "newcomm"]) }
        syntax: format("`(` $comm `,` $color `,` $key `)` attr-dict `:` type(results)"),
    }

    /// Sends a buffer, and waits until it may be used again.
    op Send = "mpi.send" {
        operands { r#ref: ANY_MEMREF, tag: I32, dest: I32, comm: COMM }
        results { retval?: RETVAL }
        syntax: format(
            "`(` $ref `,` $tag `,` $dest `,` $comm `)` attr-dict `:` type($ref) `,` type($tag) `,` type($dest)(`->` \
             type($retval)^)?"
        ),
    }

    /// Waits for a message and puts it in a buffer.
    op Recv = "mpi.recv" {
        operands { r#ref: ANY_MEMREF, tag: I32, source: I32, comm: COMM }
        results { retval?: RETVAL }
        syntax: format(
            "`(` $ref `,` $tag `,` $source `,` $comm `)` attr-dict `:` type($ref) `,` type($tag) `,` type($source) \
             (`->` type($retval)^)?"
        ),
    }

    /// Starts to send a buffer.
    op Isend = "mpi.isend" {
        operands { r#ref: ANY_MEMREF, tag: I32, dest: I32, comm: COMM }
        results { retval?: RETVAL, req: REQUEST }
        implements { ResultNames::each(&["retval", "req"]) }
        syntax: format(
            "`(` $ref `,` $tag `,` $dest `,` $comm`)` attr-dict `:` type($ref) `,` type($tag) `,` type($dest) `->` \
             type(results)"
        ),
    }

    /// Starts to receive into a buffer.
    op Irecv = "mpi.irecv" {
        operands { r#ref: ANY_MEMREF, tag: I32, source: I32, comm: COMM }
        results { retval?: RETVAL, req: REQUEST }
        implements { ResultNames::each(&["retval", "req"]) }
        syntax: format(
            "`(` $ref `,` $tag `,` $source `,` $comm`)` attr-dict `:` type($ref) `,` type($tag) `,` \
             type($source)`->` type(results)"
        ),
    }

    /// Waits until a request is complete.
    op Wait = "mpi.wait" {
        operands { req: REQUEST }
        results { retval?: RETVAL }
        syntax: format("`(` $req `)` attr-dict `:` type($req) (`->` type($retval) ^)?"),
    }

    /// Waits until every process of a communicator is here.
    op Barrier = "mpi.barrier" {
        operands { comm: COMM }
        results { retval?: RETVAL }
        syntax: format("`(` $comm `)` attr-dict (`->` type($retval)^)?"),
    }

    /// Combines the buffers of all processes, and gives each the outcome.
    op Allreduce = "mpi.allreduce" {
        operands { sendbuf: ANY_MEMREF, recvbuf: ANY_MEMREF, comm: COMM }
        attributes { op: Reduction }
        results { retval?: RETVAL }
        syntax: format(
            "`(` $sendbuf `,` $recvbuf `,` $op `,` $comm `)` attr-dict `:` type($sendbuf) `,` type($recvbuf) (`->` \
             type($retval)^)?"
        ),
    }

    /// Whether a return value is of a given class.
    op RetvalCheck = "mpi.retval_check" {
        operands { val: RETVAL }
        attributes { errclass: ErrorClass }
        inferred results { res: I1 }
        syntax: format("$val `=` $errclass attr-dict `:` type($res)"),
    }

    /// The class of a return value.
    op ErrorClass = "mpi.error_class" {
        operands { val: RETVAL }
        inferred results { errclass: RETVAL }
        syntax: format("$val attr-dict `:` type($val)"),
    }
}
