// RUN: run 
func.func @divisions(%a: i8, %b: i8) {
  %0 = arith.divsi %a, %b : i8
  %1 = arith.ceildivsi %a, %b : i8
  %2 = arith.floordivsi %a, %b : i8
  %3 = arith.remsi %a, %b : i8
  %4 = arith.ceildivui %a, %b : i8
  %all = vector.from_elements %0, %1, %2, %3, %4 : vector<5xi8>
  vector.print %all : vector<5xi8>
  return
}
func.func @odd_width(%a: i5, %b: i5) {
  %0 = arith.addi %a, %b : i5
  %1 = arith.shrsi %a, %b : i5
  %low, %2 = arith.mulsi_extended %a, %b : i5
  %3 = math.ctlz %b : i5
  %4 = arith.minsi %a, %b : i5
  %5 = arith.minui %a, %b : i5
  %6 = math.ipowi %a, %b : i5
  %all = vector.from_elements %0, %1, %low, %2, %3, %4, %5, %6 : vector<8xi5>
  %wide = arith.extsi %all : vector<8xi5> to vector<8xi32>
  vector.print %wide : vector<8xi32>
  return
}
func.func @main() {
  %seven = arith.constant 7 : i8
  %minus_seven = arith.constant -7 : i8
  %two = arith.constant 2 : i8
  func.call @divisions(%seven, %two) : (i8, i8) -> ()
  func.call @divisions(%minus_seven, %two) : (i8, i8) -> ()
  %a = arith.constant -13 : i5
  %b = arith.constant 3 : i5
  func.call @odd_width(%a, %b) : (i5, i5) -> ()
  return
}
