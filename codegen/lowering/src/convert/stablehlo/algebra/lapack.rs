//! JAX's custom calls of LAPACK, such as `lapack_spotrf_ffi`: their names, options, operands and results.

use marlstone_arith::IntegerPredicate::SignedLessOrEqual;
use marlstone_ir::{ComplexType, FloatFormat, IntegerAttribute, Result, Type, Value, bail, ensure};
use marlstone_stablehlo::{CustomCallOperation, infer::part_of};
use marlstone_support::Mixed::Static;

use super::{
    super::{calls::setting, scalars},
    Batch, householder, require, solve,
    spectral::{self, Vectors},
    triangular::{self, System},
};
use crate::Emitter;

#[derive(Clone, Copy)]
enum Algorithm {
    Cholesky,
    Solve,
    Lu,
    Qr,
    ExpandQ,
    Eigh,
    Svd,
}

/// A routine that is built in.
#[derive(Clone, Copy)]
pub(in super::super) struct Routine {
    algorithm: Algorithm,
    part: FloatFormat,
    is_complex: bool,
}

impl Routine {
    pub fn named(target: &str) -> Option<Self> {
        let (prefix, name) = target.strip_prefix("lapack_")?.strip_suffix("_ffi")?.split_at_checked(1)?;
        let (part, is_complex) = match prefix {
            "s" => (FloatFormat::F32, false),
            "d" => (FloatFormat::F64, false),
            "c" => (FloatFormat::F32, true),
            "z" => (FloatFormat::F64, true),
            _ => return None,
        };
        let algorithm = match (name, is_complex) {
            ("potrf", _) => Algorithm::Cholesky,
            ("trsm", _) => Algorithm::Solve,
            ("getrf", _) => Algorithm::Lu,
            ("geqrf", _) => Algorithm::Qr,
            ("orgqr", false) | ("ungqr", true) => Algorithm::ExpandQ,
            ("syevd", false) | ("heevd", true) => Algorithm::Eigh,
            ("gesdd" | "gesvd", _) => Algorithm::Svd,
            _ => return None,
        };
        Some(Self { algorithm, part, is_complex })
    }

    pub fn lower(self, e: &mut Emitter, call: CustomCallOperation, inputs: &[Value]) -> Result<Vec<Value>> {
        let part = Type::float(e.context(), self.part);
        let element = if self.is_complex { ComplexType::new(part).into() } else { part };
        let target = call.call_target_name(e);
        ensure!(inputs.iter().all(|&input| e.element_of(input) == element), "needs {element} for `{target}`");
        match (self.algorithm, inputs) {
            (Algorithm::Cholesky, &[a]) => potrf(e, call, a),
            (Algorithm::Solve, &[a, b]) => trsm(e, call, a, b),
            // Older versions of JAX pass a factor for the right-hand side.
            (Algorithm::Solve, &[a, b, factor]) if e.rank_of(factor) == 0 => {
                let sizes = e.sizes(b);
                let scaled = e.empty(&sizes, element);
                let scaled = e.pointwise(&[b, factor], scaled, |e, x| scalars::multiply(e, x[0], x[1]));
                trsm(e, call, a, scaled)
            }
            (Algorithm::Lu, &[a]) => getrf(e, a),
            (Algorithm::Qr, &[a]) => geqrf(e, a),
            (Algorithm::ExpandQ, &[a, taus]) => orgqr(e, a, taus),
            (Algorithm::Eigh, &[a]) => syevd(e, call, a),
            (Algorithm::Svd, &[a]) => gesdd(e, call, a),
            _ => bail!("cannot pass these {} operands to `{target}`", inputs.len()),
        }
    }
}

/// An option of LAPACK, which is the code of one of some letters.
fn letter(e: &Emitter, call: CustomCallOperation, name: &str, letters: &str) -> Result<char> {
    let code = setting(e, call, name).and_then(|code| code.cast::<IntegerAttribute>()).map(|code| code.to_i64());
    match letters.chars().find(|&letter| Some(letter as i64) == code) {
        Some(letter) => Ok(letter),
        None => bail!("needs the code of one of the letters {letters} as `{name}` in its backend_config"),
    }
}

fn infos<'c>(e: &mut Emitter<'_, 'c>, batch: &Batch<'c>) -> Value {
    batch.result(e, &[], Type::i32(e.context()))
}

fn potrf(e: &mut Emitter, call: CustomCallOperation, a: Value) -> Result<Vec<Value>> {
    let is_lower = letter(e, call, "uplo", "LU")? == 'L';
    let batch = Batch::of_squares(e, a)?;
    let result = batch.matrices(e);
    let infos = infos(e, &batch);
    Ok(batch.run(e, &[result, infos], |k| {
        let (factor, info) = triangular::cholesky(k, a, is_lower);
        k.write_all(result, |i, j| factor.get(i, j));
        k.write(infos, &[], info);
    }))
}

fn trsm(e: &mut Emitter, call: CustomCallOperation, a: Value, b: Value) -> Result<Vec<Value>> {
    let transposition = letter(e, call, "trans_x", "NTC")?;
    let system = System {
        is_on_left: letter(e, call, "side", "LR")? == 'L',
        is_lower: letter(e, call, "uplo", "LU")? == 'L',
        has_unit_diagonal: letter(e, call, "diag", "NU")? == 'U',
        is_transposed: transposition != 'N',
        is_conjugated: transposition == 'C',
    };
    solve(e, system, a, b)
}

fn getrf(e: &mut Emitter, a: Value) -> Result<Vec<Value>> {
    let batch = Batch::of(e, a)?;
    let count = e.least(batch.rows, batch.columns);
    let results = [batch.matrices(e), batch.result(e, &[count], Type::i32(e.context())), infos(e, &batch)];
    Ok(batch.run(e, &results, |k| triangular::lu(k, a, results)))
}

fn geqrf(e: &mut Emitter, a: Value) -> Result<Vec<Value>> {
    let batch = Batch::of(e, a)?;
    let count = e.least(batch.rows, batch.columns);
    let results = [batch.matrices(e), batch.result(e, &[count], batch.element)];
    Ok(batch.run(e, &results, |k| householder::qr(k, a, results)))
}

fn orgqr(e: &mut Emitter, a: Value, taus: Value) -> Result<Vec<Value>> {
    let batch = Batch::of(e, a)?;
    batch.require_same(e, taus, 1)?;
    let count = e.size(taus, batch.sizes.len());
    require(e, batch.columns, SignedLessOrEqual, batch.rows, "needs no more columns than rows")?;
    require(e, count, SignedLessOrEqual, batch.columns, "needs no more reflections than columns")?;
    let q = batch.matrices(e);
    Ok(batch.run(e, &[q], |k| householder::expand_q(k, a, taus, q)))
}

fn syevd(e: &mut Emitter, call: CustomCallOperation, a: Value) -> Result<Vec<Value>> {
    let is_lower = letter(e, call, "uplo", "LU")? == 'L';
    let has_vectors = letter(e, call, "mode", "VN")? == 'V';
    let batch = Batch::of_squares(e, a)?;
    let results = [batch.matrices(e), batch.result(e, &[batch.rows], part_of(batch.element)), infos(e, &batch)];
    Ok(batch.run(e, &results, |k| spectral::eigh(k, a, is_lower, has_vectors, results)))
}

/// The first result is LAPACK's scratch space.
fn gesdd(e: &mut Emitter, call: CustomCallOperation, a: Value) -> Result<Vec<Value>> {
    let batch = Batch::of(e, a)?;
    let count = e.least(batch.rows, batch.columns);
    let (wanted, u_sizes, v_sizes) = match letter(e, call, "mode", "ASN")? {
        'A' => (Vectors::Full, [batch.rows; 2], [batch.columns; 2]),
        'S' => (Vectors::Thin, [batch.rows, count], [count, batch.columns]),
        _ => (Vectors::None, [Static(0); 2], [Static(0); 2]),
    };
    let results = [
        batch.result(e, &[count], part_of(batch.element)),
        batch.result(e, &u_sizes, batch.element),
        batch.result(e, &v_sizes, batch.element),
        infos(e, &batch),
    ];
    let mut results = [vec![a], batch.run(e, &results, |k| spectral::svd(k, a, wanted, results))].concat();
    if wanted == Vectors::None {
        // The call still declares vectors, of any sizes.
        let zero = scalars::number(e, 0, batch.element);
        let thin = [[batch.rows, count], [count, batch.columns]];
        for (position, sizes) in (2..).zip(thin) {
            let Some(declared) = call.result_types(e).nth(position) else { break };
            let sizes = e.sizes_for(declared, &[&batch.sizes[..], &sizes].concat());
            results[position] = e.filled(&sizes, zero);
        }
    }
    Ok(results)
}
