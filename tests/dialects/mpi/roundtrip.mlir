// RUN: opt

module {
  func.func @all(%arg0: memref<2xf32>, %arg1: i32, %arg2: !mpi.status) {
    %0 = mpi.init : !mpi.retval
    %1 = mpi.comm_world : !mpi.comm
    %retval, %rank = mpi.comm_rank(%1) : !mpi.retval, i32
    %size = mpi.comm_size(%1) : i32
    %retval_0, %newcomm = mpi.comm_split(%1, %arg1, %arg1) : !mpi.retval, !mpi.comm
    mpi.send(%arg0, %arg1, %arg1, %1) : memref<2xf32>, i32, i32
    %2 = mpi.recv(%arg0, %arg1, %arg1, %1) : memref<2xf32>, i32, i32 -> !mpi.retval
    %req = mpi.isend(%arg0, %arg1, %arg1, %1) : memref<2xf32>, i32, i32 -> !mpi.request
    %retval_1, %req_2 = mpi.irecv(%arg0, %arg1, %arg1, %1) : memref<2xf32>, i32, i32 -> !mpi.retval, !mpi.request
    %3 = mpi.wait(%req) : !mpi.request -> !mpi.retval
    %4 = mpi.barrier(%1) -> !mpi.retval
    mpi.allreduce(%arg0, %arg0, MPI_MAXLOC, %1) : memref<2xf32>, memref<2xf32>
    %5 = mpi.retval_check %0 = <MPI_ERR_COMM> : i1
    %6 = mpi.error_class %0 : !mpi.retval
    mpi.finalize
    return
  }
}
