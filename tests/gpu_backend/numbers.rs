//! Conversions, and the number types that an adapter may lack.

use marlstone::codegen::gpu::Options;

use crate::{assert_gives, assert_gives_with};

fn cast(count: usize, from: &str, to: &str) -> String {
    format!(
        "func.func @main(%x: tensor<{count}x{from}>) -> tensor<{count}x{to}> {{
            %y = tosa.cast %x : (tensor<{count}x{from}>) -> tensor<{count}x{to}>
            return %y : tensor<{count}x{to}>
        }}"
    )
}

#[test]
fn a_cast_saturates_without_64_bit_numbers() {
    let cases = [
        ("i8", "-128,-128,-2,0,2,127,127,127"),
        ("ui8", "0,0,0,0,2,128,255,255"),
        ("i16", "-32768,-32768,-2,0,2,128,32767,32767"),
        ("i32", "-2147483648,-49152,-2,0,2,128,49152,2147483647"),
        ("ui32", "0,0,0,0,2,128,49152,4294967295"),
    ];
    for from in ["f16", "bf16", "f32"] {
        for (to, expected) in cases {
            let input = format!("8x{from}=-inf,-49152,-1.5,0.5,2.5,127.5,49152,inf");
            assert_gives_with(
                &cast(8, from, to),
                &[&input],
                &Options::new().portable(),
                &[&format!("8x{to}={expected}")],
            );
        }
    }
    let near_the_end = ["3xf32=2147483520,2147483648,-2147483648"];
    assert_gives(&cast(3, "f32", "i32"), &near_the_end, &["3xi32=2147483520,2147483647,-2147483648"]);
}

#[test]
fn a_cast_saturates_to_the_ends_of_i64() {
    for from in ["f32", "f64"] {
        let input = format!("4x{from}=9223372036854775808,3e38,-inf,4611686018427387904");
        let expected = "4xi64=9223372036854775807,9223372036854775807,-9223372036854775808,4611686018427387904";
        assert_gives(&cast(4, from, "i64"), &[&input], &[expected]);
    }
    assert_gives(&cast(2, "f64", "i32"), &["2xf64=2147483646.6,1e300"], &["2xi32=2147483647,2147483647"]);
}

#[test]
fn constants_that_are_only_narrowed_need_no_64_bit_numbers() {
    let source = "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
        %scalar = arith.constant 0.1 : f64
        %count = arith.constant 3 : i64
        %splat = arith.constant dense<0.25> : tensor<2xf64>
        %table = arith.constant dense<[100.0, 200.000000001]> : tensor<2xf64>
        %narrow_splat = arith.truncf %splat : tensor<2xf64> to tensor<2xf32>
        %narrow_table = arith.truncf %table : tensor<2xf64> to tensor<2xf32>
        %scaled = linalg.map ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) (%in: f32, %out: f32) {
            %factor = arith.truncf %scalar : f64 to f32
            %addend = arith.sitofp %count : i64 to f32
            %product = arith.mulf %in, %factor : f32
            %sum = arith.addf %product, %addend : f32
            linalg.yield %sum : f32
        }
        %shifted = arith.addf %scaled, %narrow_splat : tensor<2xf32>
        %r = arith.addf %shifted, %narrow_table : tensor<2xf32>
        return %r : tensor<2xf32>
    }";
    assert_gives_with(source, &["2xf32=10,20"], &Options::new().portable(), &["2xf32=104.25,205.25"]);
}

#[test]
fn odd_widths_come_back_with_their_sign() {
    let source =
        "func.func @main(%x: tensor<2xi48>, %y: memref<2xi5>, %n: i12) -> (tensor<2xi48>, memref<2xi5>, i12, i1, i5) {
        %c0 = arith.constant 0 : index
        %five = arith.constant dense<5> : tensor<2xi48>
        %product = arith.muli %x, %five : tensor<2xi48>
        %minus_three = arith.constant -3 : i12
        %sum = arith.addi %n, %minus_three : i12
        %is_same = arith.cmpi eq, %n, %minus_three : i12
        %first = memref.load %y[%c0] : memref<2xi5>
        return %product, %y, %sum, %is_same, %first : tensor<2xi48>, memref<2xi5>, i12, i1, i5
    }";
    let expected = ["2xi64=-15,15", "2xi8=-7,7", "i16=-6", "i1=true", "i8=-7"];
    assert_gives(source, &["2xi64=-3,3", "2xi8=-7,7", "i16=-3"], &expected);
}
