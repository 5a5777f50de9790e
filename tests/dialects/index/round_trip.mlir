// RUN: opt

func.func @arithmetic(%a: index, %b: index) {
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.divu %a, %b
  %5 = index.ceildivs %a, %b
  %6 = index.ceildivu %a, %b
  %7 = index.floordivs %a, %b
  %8 = index.rems %a, %b
  %9 = index.remu %a, %b
  %10 = index.maxs %a, %b
  %11 = index.maxu %a, %b
  %12 = index.mins %a, %b
  %13 = index.minu %a, %b
  %14 = index.shl %a, %b
  %15 = index.shrs %a, %b
  %16 = index.shru %a, %b
  %17 = index.and %a, %b
  %18 = index.or %a, %b
  %19 = index.xor %a, %b
  return
}

func.func @others(%a: index, %i: si8) {
  %0 = index.constant -4
  %1 = index.constant {note} 9
  %2 = index.bool.constant true
  %3 = index.bool.constant false
  %4 = index.sizeof
  %5 = index.cmp ule(%a, %a) {note}
  %6 = index.casts %i : si8 to index
  %7 = index.castu %a : index to i64
  return
}
