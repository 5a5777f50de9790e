//! The llvm dialect on the CPU, beside Rust's own arithmetic.

#![expect(unsafe_code, reason = "it calls generated code")]

use marlstone::{
    codegen::{Tensor, cpu},
    ir::{Arena, Result},
    lowering::{CONVERT_SCF_TO_CF, CONVERT_TO_LLVM, EXPAND_STRIDED_METADATA, LOWER_AFFINE, emit_llvm},
    parser,
};

fn engine(source: &str) -> Result<cpu::Engine> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, source).unwrap_or_else(|error| panic!("{error}\n{source}"));
    for pass in [&EXPAND_STRIDED_METADATA, &LOWER_AFFINE, &CONVERT_SCF_TO_CF, &CONVERT_TO_LLVM] {
        pass.run(*module, &mut ir)?;
    }
    cpu::Engine::compile(module, &ir)
}

pub fn call<T: Copy, R: Default>(engine: &cpu::Engine, name: &str, arguments: &[T]) -> R {
    let (mut arguments, mut result) = (arguments.to_vec(), R::default());
    let mut list: Vec<*mut ()> = arguments.iter_mut().map(|it| (&raw mut *it).cast()).collect();
    list.push((&raw mut result).cast());
    // SAFETY: each test gives its own function's types.
    unsafe { engine.invoke_packed(name, &mut list) }.unwrap();
    result
}

/// A function `@N` of `%x` and `%y` for each body, which defines `%r`.
fn functions(ty: &str, result: &str, bodies: impl IntoIterator<Item = String>) -> cpu::Engine {
    let function = |(number, body)| {
        format!("llvm.func @\"{number}\"(%x: {ty}, %y: {ty}) -> {result} {{\n{body}\nllvm.return %r : {result}\n}}\n")
    };
    engine(&bodies.into_iter().enumerate().map(function).collect::<String>()).unwrap()
}

#[test]
fn wide_integers_agree_with_rust() {
    type Reference = fn(u128, u128) -> Option<u128>;
    let cases: [(&str, Reference); 11] = [
        ("add", |x, y| Some(x.wrapping_add(y))),
        ("sub", |x, y| Some(x.wrapping_sub(y))),
        ("mul", |x, y| Some(x.wrapping_mul(y))),
        ("xor", |x, y| Some(x ^ y)),
        ("udiv", u128::checked_div),
        ("urem", u128::checked_rem),
        ("sdiv", |x, y| Some((x as i128).checked_div(y as i128)? as u128)),
        ("srem", |x, y| Some((x as i128).checked_rem(y as i128)? as u128)),
        ("shl", |x, y| (y < 128).then(|| x << y)),
        ("lshr", |x, y| (y < 128).then(|| x >> y)),
        ("ashr", |x, y| (y < 128).then(|| (x as i128 >> y) as u128)),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut samples = vec![0, 1, 5, 63, 64, 65, 127, u64::MAX.into(), 1 << 64, 1 << 127, u128::MAX, u128::MAX - 6];
    samples.extend((0..8).map(|index| random.u128(..) >> (16 * index)));
    // Widening first leaves every result as it is, and takes an odd number of limbs with a partial last one.
    for width in [128, 200] {
        let body = |name: &str| match (
            width,
            if name.starts_with("sd") || matches!(name, "srem" | "ashr") { "s" } else { "z" },
        ) {
            (128, _) => format!("%r = llvm.{name} %x, %y : i128"),
            (_, sign) => format!(
                "%a = llvm.{sign}ext %x : i128 to i200\n%b = llvm.{sign}ext %y : i128 to i200
                %c = llvm.{name} %a, %b : i200\n%r = llvm.trunc %c : i200 to i128"
            ),
        };
        let engine = functions("i128", "i128", cases.map(|(name, _)| body(name)));
        for (number, (name, reference)) in cases.iter().enumerate() {
            for (x, y) in samples.iter().flat_map(|&x| samples.iter().map(move |&y| (x, y))) {
                let Some(expected) = reference(x, y) else { continue };
                assert_eq!(call::<_, u128>(&engine, &number.to_string(), &[x, y]), expected, "{name} {x} {y} i{width}");
            }
        }
    }
    let engine =
        functions("i128", "i1", ["slt", "uge", "eq"].map(|it| format!("%r = llvm.icmp \"{it}\" %x, %y : i128")));
    for (x, y) in samples.iter().flat_map(|&x| samples.iter().map(move |&y| (x, y))) {
        let results = ["0", "1", "2"].map(|name| call::<_, bool>(&engine, name, &[x, y]));
        assert_eq!(results, [(x as i128) < y as i128, x >= y, x == y]);
    }
}

#[test]
fn wide_intrinsics_and_conversions_agree_with_rust() {
    let unary = |name| format!("%r = llvm.intr.{name}(%x) : (i128) -> i128");
    let binary = |name| format!("%r = llvm.intr.{name}(%x, %y) : (i128, i128) -> i128");
    let flagged = |name, flag| format!("%r = \"llvm.intr.{name}\"(%x) <{{{flag} = false}}> : (i128) -> i128");
    let overflow = |name| {
        format!(
            "%s = \"llvm.intr.{name}.with.overflow\"(%x, %y) : (i128, i128) -> !llvm.struct<(i128, i1)>
            %o = llvm.extractvalue %s[1] : !llvm.struct<(i128, i1)>\n%r = llvm.zext %o : i1 to i128"
        )
    };
    let to_float = |cast, float, bits| {
        format!(
            "%f = llvm.{cast} %x : i128 to {float}\n%b = llvm.bitcast %f : {float} to {bits}\n%r = llvm.zext %b : {bits} to i128"
        )
    };
    let through_float = "%two = llvm.mlir.constant(2 : i128) : i128\n%h = llvm.sdiv %x, %two : i128
        %f = llvm.sitofp %h : i128 to f64\n%r = llvm.fptosi %f : f64 to i128";
    let switch = "llvm.switch %x : i128, ^end(%x : i128) [-1: ^end(%y : i128)]\n^end(%r: i128):";
    type Reference = fn(i128, i128) -> i128;
    let cases: [(String, Reference); 24] = [
        (unary("ctpop"), |x, _| x.count_ones().into()),
        (unary("bswap"), |x, _| x.swap_bytes()),
        (unary("bitreverse"), |x, _| x.reverse_bits()),
        (flagged("ctlz", "is_zero_poison"), |x, _| x.leading_zeros().into()),
        (flagged("cttz", "is_zero_poison"), |x, _| x.trailing_zeros().into()),
        (flagged("abs", "is_int_min_poison"), |x, _| x.wrapping_abs()),
        (binary("sadd.sat"), i128::saturating_add),
        (binary("ssub.sat"), i128::saturating_sub),
        (binary("uadd.sat"), |x, y| (x as u128).saturating_add(y as u128) as i128),
        (binary("usub.sat"), |x, y| (x as u128).saturating_sub(y as u128) as i128),
        (binary("smin"), i128::min),
        (binary("umax"), |x, y| (x as u128).max(y as u128) as i128),
        (overflow("sadd"), |x, y| x.checked_add(y).is_none().into()),
        (overflow("ssub"), |x, y| x.checked_sub(y).is_none().into()),
        (overflow("smul"), |x, y| x.checked_mul(y).is_none().into()),
        (overflow("uadd"), |x, y| (x as u128).checked_add(y as u128).is_none().into()),
        (overflow("usub"), |x, y| (x as u128).checked_sub(y as u128).is_none().into()),
        (overflow("umul"), |x, y| (x as u128).checked_mul(y as u128).is_none().into()),
        ("%r = llvm.intr.fshl(%x, %x, %y) : (i128, i128, i128) -> i128".into(), |x, y| x.rotate_left(y as u32)),
        (to_float("sitofp", "f32", "i32"), |x, _| (x as f32).to_bits().into()),
        (to_float("uitofp", "f64", "i64"), |x, _| (x as u128 as f64).to_bits().into()),
        (through_float.into(), |x, _| (x / 2) as f64 as i128),
        (switch.into(), |x, y| if x == -1 { y } else { x }),
        ("%low, %r = arith.mului_extended %x, %y : i128".into(), |x, y| {
            (x as u128).carrying_mul(y as u128, 0).1 as i128
        }),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let mut samples = vec![0, 1, -1, 64, 1 << 64, u64::MAX.into(), (1 << 100) + (1 << 76) + 1, i128::MIN, i128::MAX];
    samples.extend((0..8).map(|index| random.i128(..) >> (16 * index)));
    let engine = functions("i128", "i128", cases.iter().map(|(body, _)| body.clone()));
    for (number, (body, reference)) in cases.iter().enumerate() {
        for (x, y) in samples.iter().flat_map(|&x| samples.iter().map(move |&y| (x, y))) {
            assert_eq!(call::<_, i128>(&engine, &number.to_string(), &[x, y]), reference(x, y), "{body} of {x}, {y}");
        }
    }
}

#[test]
fn constructors_run_in_order_and_each_thread_has_its_own_variable() {
    let append = |name: &str, digit: i64| {
        format!(
            "llvm.func @{name}() {{
                %address = llvm.mlir.addressof @digits : !llvm.ptr
                %ten = llvm.mlir.constant(10) : i64
                %digit = llvm.mlir.constant({digit}) : i64
                %old = llvm.load %address : !llvm.ptr -> i64
                %moved = llvm.mul %old, %ten : i64
                %new = llvm.add %moved, %digit : i64
                llvm.store %new, %address : i64, !llvm.ptr
                llvm.return
            }}\n"
        )
    };
    let rest = "llvm.mlir.global internal @digits(0) : i64
        llvm.mlir.global internal thread_local @own(100) : i64
        llvm.mlir.global_ctors ctors = [@late, @early], priorities = [200 : i32, 101 : i32], data = [#llvm.zero, #llvm.zero]
        llvm.func @add(%x: i64) -> i64 {
            %digits = llvm.mlir.addressof @digits : !llvm.ptr
            %global = llvm.mlir.addressof @own : !llvm.ptr
            %own = \"llvm.intr.threadlocal.address\"(%global) : (!llvm.ptr) -> !llvm.ptr
            %old = llvm.load %own : !llvm.ptr -> i64
            %new = llvm.add %old, %x : i64
            llvm.store %new, %own : i64, !llvm.ptr
            %made = llvm.load %digits : !llvm.ptr -> i64
            %sum = llvm.add %new, %made : i64
            llvm.return %sum : i64
        }";
    let engine = engine(&(append("late", 2) + &append("early", 1) + rest)).unwrap();
    assert_eq!(call::<i64, i64>(&engine, "add", &[1000]), 1112);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| call::<i64, i64>(&engine, "add", &[0])).join().unwrap()), 112);
    assert_eq!(call::<i64, i64>(&engine, "add", &[1000]), 2112);
}

#[test]
fn vector_reductions_agree_with_rust() {
    type Reference = fn(i32, i32) -> i32;
    let cases: [(&str, Reference); 7] = [
        ("add", i32::wrapping_add),
        ("mul", i32::wrapping_mul),
        ("and", |x, y| x & y),
        ("or", |x, y| x | y),
        ("xor", |x, y| x ^ y),
        ("smin", i32::min),
        ("umax", |x, y| (x as u32).max(y as u32) as i32),
    ];
    let body = |(name, _)| format!("%r = \"llvm.intr.vector.reduce.{name}\"(%x) : (vector<8xi32>) -> i32");
    let engine = functions("vector<8xi32>", "i32", cases.map(body));
    let lanes = [7, -3, 1_000_003, 15, i32::MIN + 3, 99, -1, 35];
    for (number, (name, reference)) in cases.into_iter().enumerate() {
        let expected = lanes.into_iter().reduce(reference).unwrap();
        assert_eq!(call::<_, i32>(&engine, &number.to_string(), &[lanes; 2]), expected, "{name}");
    }
}

#[test]
fn integer_intrinsics_agree_with_rust() {
    let plain = |name| format!("%r = llvm.intr.{name}(%x, %y) : (i16, i16) -> i16");
    let overflow = |name| {
        format!(
            "%s = \"llvm.intr.{name}.with.overflow\"(%x, %y) : (i16, i16) -> !llvm.struct<(i16, i1)>
            %o = llvm.extractvalue %s[1] : !llvm.struct<(i16, i1)>\n%r = llvm.zext %o : i1 to i16"
        )
    };
    type Reference = fn(i16, i16) -> i16;
    let cases: [(String, Reference); 15] = [
        (plain("sadd.sat"), i16::saturating_add),
        (plain("ssub.sat"), i16::saturating_sub),
        (plain("uadd.sat"), |x, y| (x as u16).saturating_add(y as u16) as i16),
        (plain("usub.sat"), |x, y| (x as u16).saturating_sub(y as u16) as i16),
        (plain("scmp"), |x, y| x.cmp(&y) as i16),
        (overflow("sadd"), |x, y| x.checked_add(y).is_none().into()),
        (overflow("ssub"), |x, y| x.checked_sub(y).is_none().into()),
        (overflow("smul"), |x, y| x.checked_mul(y).is_none().into()),
        (overflow("uadd"), |x, y| (x as u16).checked_add(y as u16).is_none().into()),
        (overflow("usub"), |x, y| (x as u16).checked_sub(y as u16).is_none().into()),
        (overflow("umul"), |x, y| (x as u16).checked_mul(y as u16).is_none().into()),
        ("%r = llvm.intr.fshl(%x, %x, %y) : (i16, i16, i16) -> i16".into(), |x, y| x.rotate_left(y as u32)),
        ("%r = llvm.intr.fshr(%x, %x, %y) : (i16, i16, i16) -> i16".into(), |x, y| x.rotate_right(y as u32)),
        ("%r = llvm.intr.bswap(%x) : (i16) -> i16".into(), |x, _| x.swap_bytes()),
        ("%r = llvm.intr.bitreverse(%x) : (i16) -> i16".into(), |x, _| x.reverse_bits()),
    ];
    let engine = functions("i16", "i16", cases.iter().map(|it| it.0.clone()));
    let samples = [0, 1, -1, 3, 16, 181, 182, -200, 0x1234, i16::MAX, i16::MIN];
    for (number, (body, reference)) in cases.iter().enumerate() {
        for (x, y) in samples.iter().flat_map(|&x| samples.map(|y| (x, y))) {
            assert_eq!(call::<_, i16>(&engine, &number.to_string(), &[x, y]), reference(x, y), "{body} {x} {y}");
        }
    }
}

#[test]
fn each_float_is_in_one_class() {
    let test = |class| format!("%r = \"llvm.intr.is.fpclass\"(%x) <{{bit = {} : i32}}> : (f32) -> i1", 1 << class);
    let engine = functions("f32", "i1", (0..10).map(test));
    let members =
        [f32::from_bits(0x7f80_0001), f32::NAN, f32::NEG_INFINITY, -1.0, -1e-40, -0.0, 0.0, 1e-40, 1.0, f32::INFINITY];
    for (own, x) in members.into_iter().enumerate() {
        assert!((0..10).all(|class| call::<_, bool>(&engine, &class.to_string(), &[x, x]) == (class == own)), "{x}");
    }
}

#[test]
fn structures_have_the_layout_of_c() {
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Record(u8, f64, [i16; 3], f32);
    let engine = engine(
        "!record = !llvm.struct<(i8, f64, array<3 x i16>, f32)>
        llvm.func internal @touch(%r: !record, %i: i32) -> !record {
            %one = llvm.mlir.constant(1) : i64
            %room = llvm.alloca %one x !record {alignment = 64} : (i64) -> !llvm.ptr
            llvm.store %r, %room : !record, !llvm.ptr
            %at = llvm.getelementptr %room[0, 2, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !record
            %address = llvm.ptrtoint %room : !llvm.ptr to i16
            %mask = llvm.mlir.constant(63 : i16) : i16
            %low = llvm.and %address, %mask : i16
            llvm.store %low, %at : i16, !llvm.ptr
            %new = llvm.load %room : !llvm.ptr -> !record
            llvm.return %new : !record
        }
        llvm.func @change(%r: !record) -> !record {
            %i = llvm.mlir.constant(1 : i32) : i32
            %touched = llvm.call @touch(%r, %i) : (!record, i32) -> !record
            %wide = llvm.extractvalue %touched[1] : !record
            %narrow = llvm.fptrunc %wide : f64 to f32
            %new = llvm.insertvalue %narrow, %touched[3] : !record
            llvm.return %new : !record
        }",
    )
    .unwrap();
    assert_eq!(call::<_, Record>(&engine, "change", &[Record(9, 2.5, [4, 5, 6], 0.0)]), Record(9, 2.5, [4, 0, 6], 2.5));
    assert!(engine.lookup("touch").unwrap_err().message().contains("exports no @touch"));
}

#[test]
fn globals_hold_addresses_and_symbols_come_late() {
    extern "C" fn triple(x: i32) -> i32 {
        3 * x
    }
    let engine = engine(
        "llvm.func @triple(i32) -> i32
        llvm.mlir.global @numbers(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
        llvm.mlir.global internal constant @pair() : !llvm.struct<(ptr, ptr)> {
            %blank = llvm.mlir.undef : !llvm.struct<(ptr, ptr)>
            %function = llvm.mlir.addressof @triple : !llvm.ptr
            %numbers = llvm.mlir.addressof @numbers : !llvm.ptr
            %third = llvm.getelementptr %numbers[0, 1, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<2 x i32>>
            %half = llvm.insertvalue %function, %blank[0] : !llvm.struct<(ptr, ptr)>
            %whole = llvm.insertvalue %third, %half[1] : !llvm.struct<(ptr, ptr)>
            llvm.return %whole : !llvm.struct<(ptr, ptr)>
        }
        llvm.func @step(%more: i32) -> i32 {
            %address = llvm.mlir.addressof @pair : !llvm.ptr
            %pair = llvm.load %address : !llvm.ptr -> !llvm.struct<(ptr, ptr)>
            %function = llvm.extractvalue %pair[0] : !llvm.struct<(ptr, ptr)>
            %third = llvm.extractvalue %pair[1] : !llvm.struct<(ptr, ptr)>
            %old = llvm.atomicrmw add %third, %more seq_cst : !llvm.ptr, i32
            %result = llvm.call %function(%old) : !llvm.ptr, (i32) -> i32
            llvm.return %result : i32
        }",
    )
    .unwrap();
    assert!(engine.lookup("step").unwrap_err().message().contains("@triple has no definition"));
    engine.register_symbol("triple", triple as *const ());
    assert_eq!([10, 0].map(|more| call::<i32, i32>(&engine, "step", &[more])), [9, 39]);
    // SAFETY: that is the global's type.
    assert_eq!(unsafe { *engine.lookup("numbers").unwrap().cast::<[i32; 4]>() }, [1, 2, 13, 4]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_variadic_function_gets_its_floats() {
    let engine = engine(
        r#"llvm.func @snprintf(!llvm.ptr, i64, !llvm.ptr, ...) -> i32
        llvm.mlir.global private constant @format("%d %.2f\00")
        llvm.func @describe(%x: f64) -> !llvm.array<8 x i8> {
            %size = llvm.mlir.constant(8) : i64
            %text = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
            %format = llvm.mlir.addressof @format : !llvm.ptr
            %whole = llvm.fptosi %x : f64 to i32
            %length = llvm.call @snprintf(%text, %size, %format, %whole, %x) vararg(!llvm.func<i32 (ptr, i64, ptr, ...)>)
                : (!llvm.ptr, i64, !llvm.ptr, i32, f64) -> i32
            %bytes = llvm.load %text : !llvm.ptr -> !llvm.array<8 x i8>
            llvm.return %bytes : !llvm.array<8 x i8>
        }"#,
    )
    .unwrap();
    assert_eq!(&call::<f64, [u8; 8]>(&engine, "describe", &[7.25])[..7], b"7 7.25\0");
}

/// Each fills or reads memrefs of a size that is known only at run time.
const PROGRAMS: &str = "
    memref.global \"private\" constant @weights : memref<3xi64> = dense<[2, 3, 5]>
    func.func private @erased(%m: memref<?x3xi64>) -> (memref<*xi64>, index) {
        %unranked = memref.cast %m : memref<?x3xi64> to memref<*xi64>
        %c0 = arith.constant 0 : index
        %rows = memref.dim %unranked, %c0 : memref<*xi64>
        return %unranked, %rows : memref<*xi64>, index
    }
    func.func @main(%count: i64) -> i64 {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %n = arith.index_cast %count : i64 to index
        %weights = memref.get_global @weights : memref<3xi64>
        %table = memref.alloc(%n) {alignment = 64} : memref<?x3xi64>
        scf.for %i = %c0 to %n step %c1 {
            scf.for %j = %c0 to %c3 step %c1 {
                %weight = memref.load %weights[%j] : memref<3xi64>
                %row = arith.index_cast %i : index to i64
                %shifted = arith.subi %row, %count : i64
                %value = arith.floordivsi %shifted, %weight : i64
                memref.store %value, %table[%i, %j] : memref<?x3xi64>
            }
        }
        %unranked, %rows = call @erased(%table) : (memref<?x3xi64>) -> (memref<*xi64>, index)
        %back = memref.cast %unranked : memref<*xi64> to memref<?x3xi64>
        %column = memref.subview %back[0, 1] [%rows, 1] [1, 1] : memref<?x3xi64> to memref<?xi64, strided<[3], offset: 1>>
        %copy = memref.alloca(%rows) : memref<?xi64>
        memref.copy %column, %copy : memref<?xi64, strided<[3], offset: 1>> to memref<?xi64>
        %total = memref.alloca() : memref<i64>
        memref.store %count, %total[] : memref<i64>
        scf.for %i = %c0 to %rows step %c1 {
            %value = memref.load %copy[%i] : memref<?xi64>
            %old = memref.generic_atomic_rmw %total[] : memref<i64> {
            ^bb0(%sum: i64):
                %low, %high = arith.mulsi_extended %sum, %value : i64
                %mixed = arith.xori %low, %high : i64
                %next = arith.addi %mixed, %value : i64
                memref.atomic_yield %next : i64
            }
        }
        %result = memref.load %total[] : memref<i64>
        memref.dealloc %table : memref<?x3xi64>
        return %result : i64
    }";

#[test]
fn a_program_gives_the_same_before_and_after_conversion() {
    let (context, converted) = (marlstone::context(), engine(PROGRAMS).unwrap());
    let mut ir = Arena::new(&context);
    let direct = cpu::compile(parser::parse_module(&mut ir, PROGRAMS).unwrap(), &ir, &cpu::Options::new()).unwrap();
    for count in [0_i64, 1, 7, 100] {
        let expected = direct.function("main").unwrap().call([&Tensor::scalar(count)]).unwrap();
        assert_eq!([call::<_, i64>(&converted, "main", &[count])], expected[0].as_slice::<i64>().unwrap());
    }
}

#[test]
fn what_cannot_be_compiled_is_named() {
    for (source, message) in [
        ("func.func private @f(tensor<2xf32>)", "not in the llvm dialect"),
        ("llvm.func @f(%x: f80) {\nllvm.return\n}", "f80"),
        ("llvm.func @f(%x: !llvm.array<100000 x i8>) {\nllvm.return\n}", "at most 16384 numbers"),
        ("llvm.func @f(%x: !llvm.struct<\"a\", (struct<\"a\">)>) {\nllvm.return\n}", "contains itself"),
        ("llvm.mlir.global internal @g() : !llvm.array<4000000000 x i8>", "at most 1073741824 bytes"),
    ] {
        let error = engine(source).unwrap_err();
        assert!(error.message().contains(message) && error.position().is_some(), "{error}");
    }
}

#[test]
fn a_module_without_a_region_is_refused() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, r#""builtin.module"() : () -> ()"#).unwrap();
    let fault = module.verify(&ir).unwrap_err();
    assert_eq!(cpu::Engine::compile(module, &ir).err().unwrap().message(), fault.message());
    assert_eq!(cpu::compile(module, &ir, &cpu::Options::new()).err().unwrap().message(), fault.message());
}

#[test]
fn exporting_blames_the_first_operation_on_tensors() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let source = "func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
                    %y = arith.negf %x : tensor<2xf32>
                    return %y : tensor<2xf32>
                  }";
    let error = emit_llvm(parser::parse_module(&mut ir, source).unwrap(), &ir).unwrap_err();
    assert!(error.message().starts_with("'arith.negf' works on tensors"), "{error}");
}
