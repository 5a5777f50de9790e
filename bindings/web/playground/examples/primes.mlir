// The sieve of Eratosthenes. The pipeline lowers its loops to
// plain branches, and Run prints the primes below the input.

func.func @main(%limit: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false

  %prime = memref.alloc(%limit) : memref<?xi1>
  affine.for %i = 0 to %limit {
    affine.store %true, %prime[%i] : memref<?xi1>
  }

  %count = affine.for %i = 2 to %limit
      iter_args(%found = %c0) -> index {
    %is_prime = affine.load %prime[%i] : memref<?xi1>
    %next = scf.if %is_prime -> index {
      vector.print %i : index punctuation <comma>
      %square = arith.muli %i, %i : index
      scf.for %j = %square to %limit step %i {
        memref.store %false, %prime[%j] : memref<?xi1>
      }
      %more = arith.addi %found, %c1 : index
      scf.yield %more : index
    } else {
      scf.yield %found : index
    }
    affine.yield %next : index
  }

  memref.dealloc %prime : memref<?xi1>
  return %count : index
}
