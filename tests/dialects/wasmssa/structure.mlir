// RUN: opt --split-input-file

wasmssa.import_func "print" from "host" as @print {type = (i32) -> ()}
wasmssa.import_mem "heap" from "host" as @heap {limits = !wasmssa<limit[1:]>}
wasmssa.import_table "all" from "host" as @all {type = !wasmssa<tabletype !wasmssa.externref [0:8]>}
wasmssa.memory exported @memory !wasmssa<limit[1:16]>
wasmssa.table exported @table !wasmssa<tabletype !wasmssa.funcref [2:]>

// -----

wasmssa.import_global "base" from "host" as @base : i32
wasmssa.import_global "count" from "host" as @count mutable : i64
wasmssa.global exported @top i32 mutable : {
  %0 = wasmssa.global_get @base : i32
  wasmssa.return %0 : i32
}

// -----

wasmssa.func exported @locals(%a: !wasmssa<local ref to i32>) -> i32 attributes {test.note} {
  %0 = wasmssa.local of type i32
  %1 = wasmssa.local_get %a : ref to i32
  wasmssa.local_set %0 : ref to i32 to %1 : i32
  %2 = wasmssa.local_tee %a : ref to i32 to %1 : i32
  %3 = wasmssa.call @locals(%2) : (i32) -> i32
  wasmssa.return %3 : i32
}

// -----

wasmssa.func @nesting() {
  %c = wasmssa.const 1 : i32
  wasmssa.block(%c) : i32 : {
  ^entry(%n: i32):
    wasmssa.loop : {
      wasmssa.branch_if %n to level 1 with args(%n : i32) else ^stay
    ^stay:
      wasmssa.block_return
    } > ^after
  ^after:
    wasmssa.block_return %n : i32
  } > ^choose
^choose:
  wasmssa.if %c(%c) : i32 : {
  ^entry(%n: i32):
    wasmssa.block_return
  } else {
  ^entry(%n: i32):
    wasmssa.block_return
  } > ^end
^end:
  wasmssa.return
}
