//! The dialect's types and attributes.

use marlstone_parser::prelude::*;

types! {
    /// A set of processes that can exchange messages.
    type Comm = "mpi.comm" {}

    /// A transfer that has been started.
    type Request = "mpi.request" {}

    /// Whether a call succeeded, and if not, why.
    type Retval = "mpi.retval" {}

    /// The source, tag and error of a received message.
    type Status = "mpi.status" {}
}

enumeration! {
    /// How `allreduce` combines elements.
    pub enum Reduction: integer(32) {
        OpNull as "MPI_OP_NULL",
        Max as "MPI_MAX",
        Min as "MPI_MIN",
        Sum as "MPI_SUM",
        Prod as "MPI_PROD",
        Land as "MPI_LAND",
        Band as "MPI_BAND",
        Lor as "MPI_LOR",
        Bor as "MPI_BOR",
        Lxor as "MPI_LXOR",
        Bxor as "MPI_BXOR",
        Minloc as "MPI_MINLOC",
        Maxloc as "MPI_MAXLOC",
        Replace as "MPI_REPLACE",
    }

    /// What a return value can say.
    pub enum ErrorClass: attribute("mpi.errclass") {
        Success as "MPI_SUCCESS",
        ErrAccess as "MPI_ERR_ACCESS",
        ErrAmode as "MPI_ERR_AMODE",
        ErrArg as "MPI_ERR_ARG",
        ErrAssert as "MPI_ERR_ASSERT",
        ErrBadFile as "MPI_ERR_BAD_FILE",
        ErrBase as "MPI_ERR_BASE",
        ErrBuffer as "MPI_ERR_BUFFER",
        ErrComm as "MPI_ERR_COMM",
        ErrConversion as "MPI_ERR_CONVERSION",
        ErrCount as "MPI_ERR_COUNT",
        ErrDims as "MPI_ERR_DIMS",
        ErrDisp as "MPI_ERR_DISP",
        ErrDupDatarep as "MPI_ERR_DUP_DATAREP",
        ErrErrhandler as "MPI_ERR_ERRHANDLER",
        ErrFile as "MPI_ERR_FILE",
        ErrFileExists as "MPI_ERR_FILE_EXISTS",
        ErrFileInUse as "MPI_ERR_FILE_IN_USE",
        ErrGroup as "MPI_ERR_GROUP",
        ErrInfo as "MPI_ERR_INFO",
        ErrInfoKey as "MPI_ERR_INFO_KEY",
        ErrInfoNokey as "MPI_ERR_INFO_NOKEY",
        ErrInfoValue as "MPI_ERR_INFO_VALUE",
        ErrInStatus as "MPI_ERR_IN_STATUS",
        ErrIntern as "MPI_ERR_INTERN",
        ErrIo as "MPI_ERR_IO",
        ErrKeyval as "MPI_ERR_KEYVAL",
        ErrLocktype as "MPI_ERR_LOCKTYPE",
        ErrName as "MPI_ERR_NAME",
        ErrNoMem as "MPI_ERR_NO_MEM",
        ErrNoSpace as "MPI_ERR_NO_SPACE",
        ErrNoSuchFile as "MPI_ERR_NO_SUCH_FILE",
        ErrNotSame as "MPI_ERR_NOT_SAME",
        ErrOp as "MPI_ERR_OP",
        ErrOther as "MPI_ERR_OTHER",
        ErrPending as "MPI_ERR_PENDING",
        ErrPort as "MPI_ERR_PORT",
        ErrProcAborted as "MPI_ERR_PROC_ABORTED",
        ErrQuota as "MPI_ERR_QUOTA",
        ErrRank as "MPI_ERR_RANK",
        ErrReadOnly as "MPI_ERR_READ_ONLY",
        ErrRequest as "MPI_ERR_REQUEST",
        ErrRmaAttach as "MPI_ERR_RMA_ATTACH",
        ErrRmaConflict as "MPI_ERR_RMA_CONFLICT",
        ErrRmaFlavor as "MPI_ERR_RMA_FLAVOR",
        ErrRmaRange as "MPI_ERR_RMA_RANGE",
        ErrRmaShared as "MPI_ERR_RMA_SHARED",
        ErrRmaSync as "MPI_ERR_RMA_SYNC",
        ErrRoot as "MPI_ERR_ROOT",
        ErrService as "MPI_ERR_SERVICE",
        ErrSession as "MPI_ERR_SESSION",
        ErrSize as "MPI_ERR_SIZE",
        ErrSpawn as "MPI_ERR_SPAWN",
        ErrTag as "MPI_ERR_TAG",
        ErrTopology as "MPI_ERR_TOPOLOGY",
        ErrTruncate as "MPI_ERR_TRUNCATE",
        ErrType as "MPI_ERR_TYPE",
        ErrUnknown as "MPI_ERR_UNKNOWN",
        ErrUnsupportedDatarep as "MPI_ERR_UNSUPPORTED_DATAREP",
        ErrUnsupportedOperation as "MPI_ERR_UNSUPPORTED_OPERATION",
        ErrValueTooLarge as "MPI_ERR_VALUE_TOO_LARGE",
        ErrWin as "MPI_ERR_WIN",
        ErrLastcode as "MPI_ERR_LASTCODE",
    }
}

pub(crate) const COMM: TypeConstraint = exactly("!mpi.comm", |context| *CommType::new(context));
pub(crate) const REQUEST: TypeConstraint = exactly("!mpi.request", |context| *RequestType::new(context));
pub(crate) const RETVAL: TypeConstraint = exactly("!mpi.retval", |context| *RetvalType::new(context));
