// RUN: opt

func.func @constants() {
  %0 = arith.constant 7 : i32
  %1 = arith.constant 7 : i32
  %2 = arith.constant -3 : index
  %3 = arith.constant true
  %4 = arith.constant 0 : i1
  %5 = arith.constant 255 : i8
  %6 = arith.constant 18446744073709551616 : i128
  %7 = arith.constant {note} 1.5 : f32
  %8 = arith.constant dense<[1, 2]> : tensor<2xi16>
  %9 = arith.constant dense<0.0> : vector<[4]xf16>
  return
}

func.func @integers(%a: i32, %b: i32, %v: vector<4xi8>, %t: tensor<?xindex>) {
  %0 = arith.addi %a, %b overflow<nsw, nuw> : i32
  %1 = arith.subi %v, %v overflow<nuw> : vector<4xi8>
  %2 = arith.muli %t, %t overflow<none> : tensor<?xindex>
  %3 = arith.shli %a, %b overflow<nsw> {note} : i32
  %4 = arith.shrsi %a, %b exact : i32
  %5 = arith.shrui %a, %b : i32
  %6 = arith.divsi %a, %b : i32
  %7 = arith.divui %a, %b exact : i32
  %8 = arith.ceildivsi %a, %b : i32
  %9 = arith.ceildivui %a, %b : i32
  %10 = arith.floordivsi %a, %b : i32
  %11 = arith.remsi %a, %b : i32
  %12 = arith.remui %a, %b : i32
  %13 = arith.andi %a, %b : i32
  %14 = arith.ori %a, %b : i32
  %15 = arith.xori %a, %b : i32
  %16 = arith.maxsi %a, %b : i32
  %17 = arith.maxui %a, %b : i32
  %18 = arith.minsi %a, %b : i32
  %19 = arith.minui %a, %b : i32
  %20:2 = arith.addui_extended %v, %v : vector<4xi8>, vector<4xi1>
  %21:2 = arith.mulsi_extended %a, %b : i32
  %22:2 = arith.mului_extended %a, %b : i32
  %23 = arith.cmpi ult, %t, %t : tensor<?xindex>
  %24 = arith.cmpi "sge", %a, %b : i32
  return
}

func.func @floats(%a: f32, %b: f32, %v: vector<[2]xf64>) {
  %0 = arith.addf %a, %b fastmath<fast> : f32
  %1 = arith.subf %a, %b fastmath<ninf, nnan> : f32
  %2 = arith.mulf %v, %v fastmath<none> : vector<[2]xf64>
  %3 = arith.divf %a, %b fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %4 = arith.remf %a, %b : f32
  %5 = arith.negf %a fastmath<nsz> : f32
  %6 = arith.maximumf %a, %b : f32
  %7 = arith.minimumf %a, %b : f32
  %8 = arith.maxnumf %a, %b : f32
  %9 = arith.minnumf %a, %b : f32
  %10 = arith.cmpf uno, %v, %v fastmath<nnan> : vector<[2]xf64>
  %11 = arith.cmpf false, %a, %b : f32
  return
}

func.func @casts(%i: i32, %f: f32, %n: index, %m: memref<4xi32>, %small: f4E2M1FN, %scale: f8E8M0FNU) {
  %0 = arith.extsi %i : i32 to i64
  %1 = arith.extui %i : i32 to i33
  %2 = arith.trunci %i overflow<nsw> : i32 to i1
  %3 = arith.extf %f fastmath<contract> : f32 to f64
  %4 = arith.truncf %f toward_zero fastmath<none> : f32 to bf16
  %5 = arith.sitofp %i : i32 to f16
  %6 = arith.uitofp %i : i32 to f64
  %7 = arith.fptosi %f : f32 to i8
  %8 = arith.fptoui %f : f32 to i64
  %9 = arith.index_cast %n : index to i8
  %10 = arith.index_castui %m : memref<4xi32> to memref<4xindex>
  %11 = arith.bitcast %m : memref<4xi32> to memref<4xf32>
  %12 = arith.scaling_extf %small, %scale fastmath<afn> : f4E2M1FN, f8E8M0FNU to f32
  %13 = arith.scaling_truncf %f, %scale upward fastmath<afn> : f32, f8E8M0FNU to f4E2M1FN
  return
}

func.func @select(%c: i1, %mask: vector<4xi1>, %v: vector<4xf32>, %m: memref<f32>) {
  %0 = arith.select %c, %v, %v : vector<4xf32>
  %1 = arith.select %mask, %v, %v {note} : vector<4xi1>, vector<4xf32>
  %2 = arith.select %c, %m, %m : i1, memref<f32>
  return
}
