// RUN: opt --lower-vector-multi-reduction

func.func @rows(%x: vector<3x2xf32>, %start: vector<3xf32>) -> vector<3xf32> {
  %y = vector.multi_reduction <add>, %x, %start [1] : vector<3x2xf32> to vector<3xf32>
  return %y : vector<3xf32>
}
