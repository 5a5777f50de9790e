// RUN: opt --scf-forall-to-parallel

func.func @mapping_stays() {
  scf.forall (%i) in (8) {
  } {mapping = [#gpu.thread<x>]}
  return
}
