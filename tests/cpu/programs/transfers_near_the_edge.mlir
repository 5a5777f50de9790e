// RUN: run --input 2x6xi32=1,2,3,4,5,6,7,8,9,10,11,12
func.func @main(%grid: memref<?x?xi32>) -> memref<?x?xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant -1 : i32
  scf.for %column = %c2 to %c4 step %c1 {
    %block = vector.transfer_read %grid[%c1, %column], %pad : memref<?x?xi32>, vector<2x4xi32>
    vector.print %block : vector<2x4xi32>
    %doubled = arith.addi %block, %block : vector<2x4xi32>
    vector.transfer_write %doubled, %grid[%c1, %column] : vector<2x4xi32>, memref<?x?xi32>
  }
  return %grid : memref<?x?xi32>
}
