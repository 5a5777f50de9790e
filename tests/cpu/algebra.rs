//! StableHLO's factorizations and JAX's LAPACK calls, against the identities that define them.

use marlstone::codegen::{Tensor, cpu};

use super::{compile_with, run, tensor};

type Complex = [f64; 2];

#[derive(Clone, Debug)]
struct Matrix {
    rows: usize,
    columns: usize,
    entries: Vec<Complex>,
}

impl Matrix {
    fn from_fn(rows: usize, columns: usize, entry_at: impl Fn(usize, usize) -> Complex) -> Self {
        Self { rows, columns, entries: (0..rows * columns).map(|at| entry_at(at / columns, at % columns)).collect() }
    }

    fn diagonal(rows: usize, columns: usize, value_at: impl Fn(usize) -> f64) -> Self {
        Self::from_fn(rows, columns, |i, j| [if i == j { value_at(i) } else { 0.0 }, 0.0])
    }

    fn at(&self, row: usize, column: usize) -> Complex {
        self.entries[row * self.columns + column]
    }

    fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |i, j| self.at(j, i))
    }

    fn adjoint(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |i, j| [self.at(j, i)[0], -self.at(j, i)[1]])
    }

    fn triangle(&self, is_lower: bool) -> Self {
        Self::from_fn(
            self.rows,
            self.columns,
            |i, j| if i == j || (i > j) == is_lower { self.at(i, j) } else { [0.0; 2] },
        )
    }

    fn with_diagonal(&self, value: f64) -> Self {
        Self::from_fn(self.rows, self.columns, |i, j| if i == j { [value, 0.0] } else { self.at(i, j) })
    }

    fn corner(&self, rows: usize, columns: usize) -> Self {
        Self::from_fn(rows, columns, |i, j| self.at(i, j))
    }

    fn times(&self, other: &Self) -> Self {
        assert_eq!(self.columns, other.rows);
        Self::from_fn(self.rows, other.columns, |i, j| {
            (0..self.columns).fold([0.0; 2], |[re, im], inner| {
                let [a, b] = self.at(i, inner);
                let [c, d] = other.at(inner, j);
                [re + a * c - b * d, im + a * d + b * c]
            })
        })
    }
}

/// One of LAPACK's number types.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Single,
    DoubleComplex,
}

const KINDS: [Kind; 2] = [Kind::Single, Kind::DoubleComplex];

/// Small sizes get scalar loops, and larger ones vectors.
const SHAPES: [(usize, usize); 5] = [(1, 1), (5, 3), (3, 5), (23, 18), (18, 23)];

impl Kind {
    fn pick<T>(self, single: T, double_complex: T) -> T {
        if self == Self::Single { single } else { double_complex }
    }

    fn sample(self, rows: usize, columns: usize) -> Matrix {
        let noise = |seed: usize| f64::from(((seed * seed) as f32 * 0.37 + 1.0).sin());
        Matrix::from_fn(rows, columns, |i, j| [noise(i * 31 + j), self.pick(0.0, noise(i + j * 29 + 7))])
    }

    /// Runs an operation on `%a` and `%b`. In the types, `T` is the element and `R` its real counterpart.
    fn run(self, operation: &str, inputs: &[&Matrix], results: &[String]) -> Vec<Tensor> {
        let types: Vec<String> = inputs.iter().map(|it| format!("tensor<{}x{}xT>", it.rows, it.columns)).collect();
        let parameters: Vec<String> =
            ["%a", "%b"].iter().zip(&types).map(|(name, ty)| format!("{name}: {ty}")).collect();
        let returned: Vec<String> = (0..results.len()).map(|position| format!("%r#{position}")).collect();
        let results: Vec<String> = results.iter().map(|ty| format!("tensor<{ty}>")).collect();
        let count = results.len();
        let [types, parameters, returned, results] = [types, parameters, returned, results].map(|it| it.join(", "));
        let source = format!(
            "func.func @main({parameters}) -> ({results}) {{
               %r:{count} = {operation} : ({types}) -> ({results})
               return {returned} : {results}
             }}"
        );
        let source = source.replace("T>", self.pick("f32>", "complex<f64>>")).replace("R>", self.pick("f32>", "f64>"));
        run(&source, &inputs.iter().map(|input| self.tensor(input)).collect::<Vec<_>>())
    }

    /// A call of a routine with some options.
    fn call(self, routine: &str, operands: &str, options: &[(&str, char)]) -> String {
        let options: Vec<String> = options.iter().map(|&(name, it)| format!("{name} = {} : ui8", it as u8)).collect();
        let prefix = self.pick('s', 'z');
        let options = options.join(", ");
        format!(
            "stablehlo.custom_call @lapack_{prefix}{routine}_ffi({operands}) {{mhlo.backend_config = {{{options}}}}}"
        )
    }

    fn tensor(self, matrix: &Matrix) -> Tensor {
        let shape = [matrix.rows, matrix.columns];
        let reals: Vec<f32> = matrix.entries.iter().map(|entry| entry[0] as f32).collect();
        self.pick(Tensor::new(&shape, &reals), Tensor::new(&shape, &matrix.entries)).unwrap()
    }

    fn reals(self, tensor: &Tensor) -> Vec<f64> {
        match self {
            Self::Single => tensor.as_slice::<f32>().unwrap().iter().map(|&it| it.into()).collect(),
            Self::DoubleComplex => tensor.as_slice().unwrap().to_vec(),
        }
    }

    fn matrix(self, tensor: &Tensor) -> Matrix {
        let entries = match self {
            Self::Single => self.reals(tensor).into_iter().map(|re| [re, 0.0]).collect(),
            Self::DoubleComplex => tensor.as_slice().unwrap().to_vec(),
        };
        Matrix { rows: tensor.shape()[0], columns: tensor.shape()[1], entries }
    }

    #[track_caller]
    fn assert_close(self, found: &Matrix, expected: &Matrix) {
        assert_eq!((found.rows, found.columns), (expected.rows, expected.columns));
        let scale = expected.entries.as_flattened().iter().fold(0.0, |most: f64, part| most.max(part.abs()));
        for (found, expected) in found.entries.as_flattened().iter().zip(expected.entries.as_flattened()) {
            assert!((found - expected).abs() <= scale * self.pick(3e-5, 1e-13), "{self:?}: {found} is not {expected}");
        }
    }

    #[track_caller]
    fn assert_orthonormal_columns(self, q: &Matrix) {
        self.assert_close(&q.adjoint().times(q), &Matrix::diagonal(q.columns, q.columns, |_| 1.0));
    }

    /// Square matrices that make iterations stall or overflow.
    fn awkward(self, n: usize) -> Vec<Matrix> {
        let sample = self.sample(n, n);
        let scaled = |factor: f64| sample.times(&Matrix::diagonal(n, n, |_| factor));
        vec![
            Matrix::diagonal(n, n, |_| 0.0),
            Matrix::from_fn(n, n, |_, _| [1.0, 0.0]),
            Matrix::from_fn(n, n, |i, j| [f64::from(i.abs_diff(j) == 1), 0.0]),
            Matrix::from_fn(n, n, |i, j| [f64::from(i + 1 == j), 0.0]),
            self.sample(n, 2).times(&self.sample(2, n)),
            scaled(self.pick(1e30, 1e300)),
            scaled(self.pick(1e-30, 1e-300)),
        ]
    }
}

fn ty(rows: usize, columns: usize) -> String {
    format!("{rows}x{columns}xT")
}

#[test]
fn cholesky_factors_multiply_back_and_read_one_triangle() {
    for (kind, n) in [(Kind::Single, 21), (Kind::DoubleComplex, 4), (Kind::DoubleComplex, 19)] {
        let root = kind.sample(n, n);
        let a = root.times(&root.adjoint()).with_diagonal(4.0 * n as f64);
        let results = kind.run("\"stablehlo.cholesky\"(%a) {lower = true}", &[&a.triangle(true)], &[ty(n, n)]);
        let lower = kind.matrix(&results[0]);
        kind.assert_close(&lower.times(&lower.adjoint()), &a);

        let call = kind.call("potrf", "%a", &[("uplo", 'U')]);
        let results = kind.run(&call, &[&a.triangle(false)], &[ty(n, n), "i32".into()]);
        kind.assert_close(&kind.matrix(&results[0]), &lower.adjoint());
        assert_eq!(results[1], tensor("i32=0"));
    }
}

#[test]
fn each_matrix_of_a_dynamic_batch_has_its_own_info() {
    let source = "
        func.func @main(%a: tensor<?x?x?xf32>) -> (tensor<?xi32>, tensor<?xi32>, tensor<?x?xi32>) {
          %c:2 = stablehlo.custom_call @lapack_spotrf_ffi(%a) {mhlo.backend_config = {uplo = 76 : ui8}}
            : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?xi32>)
          %lu:3 = stablehlo.custom_call @lapack_sgetrf_ffi(%a)
            : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?xi32>, tensor<?xi32>)
          return %c#1, %lu#2, %lu#1 : tensor<?xi32>, tensor<?xi32>, tensor<?x?xi32>
        }";
    let results = run(source, &[tensor("3x2x2xf32=4,2,2,5,1,2,2,4,0,0,0,1")]);
    assert_eq!(results, ["3xi32=0,2,1", "3xi32=0,2,1", "3x2xi32=1,2,2,2,1,2"].map(tensor));

    let executable = compile_with(source, &cpu::Options::new()).unwrap();
    let error = executable.function("main").unwrap().call(&[tensor("1x1x2xf32=1,2")]).unwrap_err();
    assert!(error.to_string().contains("needs square matrices"), "{error}");
}

#[test]
fn triangular_systems_of_every_form_are_solved() {
    for (kind, n) in [(Kind::Single, 18), (Kind::DoubleComplex, 4)] {
        let a = kind.sample(n, n).times(&Matrix::diagonal(n, n, |_| 0.25)).with_diagonal(2.0);
        for form in 0..12 {
            let is_on_left = form % 2 == 0;
            let is_lower = form / 2 % 2 == 0;
            let has_unit_diagonal = form % 5 == 0;
            let triangle = if has_unit_diagonal { a.with_diagonal(1.0) } else { a.clone() }.triangle(is_lower);
            let (letter, matrix) =
                [('N', triangle.clone()), ('T', triangle.transposed()), ('C', triangle.adjoint())][form / 4].clone();
            let b = if is_on_left { kind.sample(n, 3) } else { kind.sample(3, n) };
            let options = [
                ("side", if is_on_left { 'L' } else { 'R' }),
                ("uplo", if is_lower { 'L' } else { 'U' }),
                ("diag", if has_unit_diagonal { 'U' } else { 'N' }),
                ("trans_x", letter),
            ];
            let results = kind.run(&kind.call("trsm", "%a, %b", &options), &[&a, &b], &[ty(b.rows, b.columns)]);
            let x = kind.matrix(&results[0]);
            kind.assert_close(&if is_on_left { matrix.times(&x) } else { x.times(&matrix) }, &b);
        }
    }
}

#[test]
fn stablehlo_solves_with_a_transposed_triangle() {
    let operation = "\"stablehlo.triangular_solve\"(%a, %b) {left_side = true, lower = true, unit_diagonal = false, \
                     transpose_a = #stablehlo<transpose TRANSPOSE>}";
    let kind = Kind::DoubleComplex;
    let a = kind.sample(4, 4);
    let b = kind.sample(4, 1);
    let x = kind.matrix(&kind.run(operation, &[&a, &b], &[ty(4, 1)])[0]);
    kind.assert_close(&a.triangle(true).transposed().times(&x), &b);
}

#[test]
fn lu_factors_multiply_to_the_pivoted_matrix() {
    for kind in KINDS {
        for (m, n) in SHAPES {
            let mut a = kind.sample(m, n);
            let count = m.min(n);
            let results =
                kind.run(&kind.call("getrf", "%a", &[]), &[&a], &[ty(m, n), format!("{count}xi32"), "i32".into()]);
            for (row, &pivot) in results[1].as_slice::<i32>().unwrap().iter().enumerate() {
                (0..n).for_each(|column| a.entries.swap(row * n + column, (pivot as usize - 1) * n + column));
            }
            let factors = kind.matrix(&results[0]);
            let lower = factors.corner(m, count).triangle(true).with_diagonal(1.0);
            kind.assert_close(&lower.times(&factors.corner(count, n).triangle(false)), &a);
            assert!(lower.entries.iter().all(|[re, im]| re.hypot(*im) <= kind.pick(1.0, 1.415)));
        }
    }
}

#[test]
fn qr_factors_multiply_back() {
    for kind in KINDS {
        for (m, n) in SHAPES {
            let a = kind.sample(m, n);
            let count = m.min(n);
            let results = kind.run(&kind.call("geqrf", "%a", &[]), &[&a], &[ty(m, n), format!("{count}xT")]);
            let factors = kind.matrix(&results[0]);
            let element = kind.pick("f32", "complex<f64>");
            let q_type = format!("tensor<{m}x{count}x{element}>");
            let call = kind.call(kind.pick("orgqr", "ungqr"), "%a, %taus", &[]);
            let source = format!(
                "func.func @main(%a: {q_type}, %taus: tensor<?x{element}>) -> {q_type} {{
                   %q = {call} : ({q_type}, tensor<?x{element}>) -> {q_type}
                   return %q : {q_type}
                 }}"
            );
            let q = kind.matrix(
                &run(&source, &[kind.tensor(&factors.corner(m, count)), results[1].view().to_tensor().unwrap()])[0],
            );
            kind.assert_orthonormal_columns(&q);
            kind.assert_close(&q.times(&factors.corner(count, n).triangle(false)), &a);
        }
    }
}

#[test]
fn a_reflection_has_lapacks_signs() {
    let kind = Kind::Single;
    let a = Matrix::from_fn(2, 1, |i, _| [[3.0, 4.0][i], 0.0]);
    let results = kind.run(&kind.call("geqrf", "%a", &[]), &[&a], &[ty(2, 1), "1xT".into()]);
    assert_eq!(results, ["2x1xf32=-5,0.5", "1xf32=1.6"].map(tensor));
}

#[test]
fn eigenvectors_diagonalize() {
    for kind in KINDS {
        for (number, a) in [kind.sample(1, 1), kind.sample(22, 22)].into_iter().chain(kind.awkward(6)).enumerate() {
            let n = a.rows;
            let adjoint = a.adjoint();
            let a = Matrix::from_fn(n, n, |i, j| [0, 1].map(|part| a.at(i, j)[part] + adjoint.at(i, j)[part]));
            let is_lower = number % 2 == 0;
            let call = kind.call(
                kind.pick("syevd", "heevd"),
                "%a",
                &[("mode", 'V'), ("uplo", if is_lower { 'L' } else { 'U' })],
            );
            let results = kind.run(&call, &[&a.triangle(is_lower)], &[ty(n, n), format!("{n}xR"), "i32".into()]);
            let vectors = kind.matrix(&results[0]);
            let values = kind.reals(&results[1]);
            assert!(values.is_sorted());
            assert_eq!(results[2], tensor("i32=0"));
            kind.assert_orthonormal_columns(&vectors);
            kind.assert_close(&vectors.times(&Matrix::diagonal(n, n, |i| values[i])).times(&vectors.adjoint()), &a);
        }
    }
}

fn svd(kind: Kind, a: &Matrix, mode: char) -> Vec<Tensor> {
    let Matrix { rows, columns, .. } = *a;
    let count = rows.min(columns);
    let [left, right] = if mode == 'S' { [count; 2] } else { [rows, columns] };
    let results = [ty(rows, columns), format!("{count}xR"), ty(rows, left), ty(right, columns), "i32".into()];
    kind.run(&kind.call("gesdd", "%a", &[("mode", mode)]), &[a], &results)
}

#[test]
fn singular_vectors_multiply_back() {
    for kind in KINDS {
        let samples = SHAPES.map(|(m, n)| kind.sample(m, n));
        for (number, a) in samples.iter().chain(&kind.awkward(6)).enumerate() {
            let results = svd(kind, a, if number % 3 == 1 { 'S' } else { 'A' });
            let values = kind.reals(&results[1]);
            let u = kind.matrix(&results[2]);
            let v_adjoint = kind.matrix(&results[3]);
            assert!(values.iter().rev().is_sorted() && values.iter().all(|value| value.is_sign_positive()));
            assert_eq!(results[4], tensor("i32=0"));
            kind.assert_orthonormal_columns(&u);
            kind.assert_orthonormal_columns(&v_adjoint.adjoint());
            kind.assert_close(
                &u.times(&Matrix::diagonal(u.columns, v_adjoint.rows, |i| values[i])).times(&v_adjoint),
                a,
            );
        }
        assert_eq!(svd(kind, &samples[2], 'N')[1], svd(kind, &samples[2], 'A')[1]);
    }
}

#[test]
fn a_matrix_that_is_not_finite_fails_at_once() {
    for flaw in [f64::NAN, f64::INFINITY] {
        let mut a = Kind::Single.sample(20, 20);
        a.entries[47][0] = flaw;
        let results = svd(Kind::Single, &a, 'A');
        assert!(Kind::Single.reals(&results[1]).iter().all(|value| value.is_nan()));
        assert_eq!(results[4], tensor("i32=1"));
    }
}

#[test]
fn calls_that_do_not_fit_their_routine_are_refused() {
    let lower = "{mhlo.backend_config = {uplo = 76 : ui8}}";
    let cases = [
        ("spotrf", lower, "2x3xf32", "needs square matrices"),
        ("spotrf", lower, "2xf32", "needs matrices"),
        ("spotrf", lower, "2x2xf32", "has result types"),
        ("spotrf", "", "2x2xf32", "one of the letters LU as `uplo`"),
        ("dpotrf", lower, "2x2xf32", "needs f64"),
        ("strsm", lower, "2x2xf32", "cannot pass these 1 operands"),
    ];
    for (routine, options, ty, message) in cases {
        let source = format!(
            "func.func @main(%a: tensor<{ty}>) -> tensor<{ty}> {{
               %r = stablehlo.custom_call @lapack_{routine}_ffi(%a) {options} : (tensor<{ty}>) -> tensor<{ty}>
               return %r : tensor<{ty}>
             }}"
        );
        let error = compile_with(&source, &cpu::Options::new()).expect_err(message);
        assert!(error.to_string().contains(message), "{error}");
    }
}
