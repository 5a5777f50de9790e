//! Random programs, in which fusion and updates in place meet views, shared operands and dimensions of size 1.

use burn_tensor::{IndexingUpdateOp, Slice, Tensor, activation::softmax, module, ops::*};

use crate::harness::{Run, check};

/// An operation on `x`, and perhaps on an earlier tensor. Its result stays small, and is continuous in them.
fn step(t: &mut Run, random: &mut fastrand::Rng, x: Tensor<3>, earlier: &[Tensor<3>]) -> Tensor<3> {
    let (sizes, axis) = (x.dims(), random.usize(..3));
    let (size, resized) =
        (sizes[axis], |size| std::array::from_fn::<_, 3, _>(|it| if it == axis { size } else { sizes[it] }));
    let fits = |other: &&Tensor<3>| other.dims().iter().zip(sizes).all(|(&own, size)| own == size || own == 1);
    let other = random.choice(earlier.iter().filter(fits).collect::<Vec<_>>()).unwrap().clone();
    let slice = Slice::new(random.isize(0..size as isize), None, random.choice([1, 2, -1, -2]).unwrap());
    let slices: [Slice; 3] = std::array::from_fn(|it| if it == axis { slice } else { Slice::full() });
    match random.u32(..if x.shape().num_elements() > 3000 { 16 } else { 23 }) {
        0 | 1 => x - other,
        2 => (x * other).tanh(),
        3 => x.max_pair(other),
        4 => x.swap_dims(axis, (axis + 1) % 3),
        5 => x.flip([axis as isize]),
        6 => x.slice(slices),
        7 => x.slice_assign(slices, other.expand(sizes).slice(slices)),
        8 => x.reshape([sizes[axis], sizes[(axis + 2) % 3], sizes[(axis + 1) % 3]]),
        9 => x.clone() - x.mean_dim(axis),
        10 => x.max_dim(axis),
        11 => softmax(x, axis),
        12 => x.cummax(axis),
        13 => x.topk(random.usize(1..=size), axis),
        14 => x.select_assign(axis, t.ints([2], 0..size as i64), t.floats(resized(2)), IndexingUpdateOp::Add),
        15 => module::max_pool1d(x, MaxPoolOptions::new([2]).with_padding([1])),
        16 => x.select(axis, t.ints([random.usize(1..9)], 0..size as i64)),
        17 => Tensor::cat(vec![other.expand(sizes), x], axis),
        18 => x.repeat_dim(axis, 3),
        19 => x.pad([(0, 0), (1, 0), (0, 2)], random.choice([PadMode::Edge, PadMode::Constant(0.5)]).unwrap()),
        20 => x.matmul(other.expand(sizes).transpose()) / (4 * sizes[2]) as f32,
        21 => t.floats([1, random.usize(1..20), sizes[1]]).matmul(x) / sizes[1] as f32,
        _ => {
            let options = ConvOptions::new([random.usize(1..3)], [1], [1], 1);
            module::conv1d(x, t.floats([random.usize(1..20), sizes[1], 3]), None, options) / (3 * sizes[1]) as f32
        }
    }
}

#[test]
fn random_programs() {
    let seeds = std::env::var("MARLSTONE_SEEDS").map_or(4, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        check(|t| {
            let random = &mut fastrand::Rng::with_seed(seed);
            let mut tensors = vec![t.floats([(); 3].map(|()| random.choice([1, 2, 5, 8, 19]).unwrap()))];
            for _ in 0..12 {
                let x = tensors[tensors.len() - 1 - random.usize(..5).saturating_sub(3).min(tensors.len() - 1)].clone();
                tensors.push(step(t, random, x, &tensors));
            }
            t.out(tensors.pop().unwrap() + 1.0);
            t.out(random.choice(tensors).unwrap());
        });
    }
}
