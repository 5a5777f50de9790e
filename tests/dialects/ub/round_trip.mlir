// RUN: opt

func.func @undefined() {
  %0 = ub.poison : i32
  %1 = ub.poison {note} <#ub.poison> : vector<4xf32>
  ub.unreachable {note}
}
