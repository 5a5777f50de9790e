alias Double = f64;

fn double_value(bits: Long) -> Double {
    return bitcast<f64>(u64(bits.x) | (u64(bits.y) << 32u));
}

fn double_bits(x: Double) -> Long {
    let bits = bitcast<u64>(x);
    return Long(u32(bits), u32(bits >> 32u));
}

fn double_from_single(x: f32) -> Double {
    return f64(x);
}

fn single_from_double(x: Double) -> f32 {
    return f32(x);
}

fn add_Double(x: Double, y: Double) -> Double {
    return x + y;
}

fn multiply_Double(x: Double, y: Double) -> Double {
    return x * y;
}

fn divide_Double(x: Double, y: Double) -> Double {
    return x / y;
}

fn sqrt_Double(x: Double) -> Double {
    return sqrt_f64(x);
}
