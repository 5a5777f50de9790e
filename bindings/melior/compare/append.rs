//! The CPU time to append one `arith.addi` that uses the previous one's result. `run.sh bench` builds this.

use std::{env, hint::black_box, process::Command};

use cpu_time::ThreadTime;
use marlstone_melior as real;

/// Each contender fills `blocks` blocks of `length` operations in one new context. Dropping them is not timed.
type Contender = fn(blocks: usize, length: usize) -> f64;

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

macro_rules! through_melior {
    ($melior:ident) => {
        |blocks, length| {
            use $melior::{
                Context,
                dialect::{DialectHandle, arith},
                ir::{Block, BlockLike, Location, Value, r#type::IntegerType},
            };
            let context = Context::new();
            DialectHandle::arith().load_dialect(&context);
            let location = Location::unknown(&context);
            let fill = |_| {
                let block = Block::new(&[(IntegerType::new(&context, 64).into(), location)]);
                let first: Value = block.argument(0).unwrap().into();
                let add =
                    |last, _| block.append_operation(arith::addi(last, first, location)).result(0).unwrap().into();
                nanoseconds(|| _ = black_box((0..length).fold(first, add)))
            };
            (0..blocks).map(fill).sum()
        }
    };
}

fn native(blocks: usize, length: usize) -> f64 {
    use ours::native::{
        dialects::arith::AddIOperation,
        ir::{Arena, Builder, Location, Type},
    };
    let context = ours::native::context();
    let (mut ir, location) = (Arena::new(&context), Location::unknown(&context));
    let fill = |_| {
        let block = ir.create_block();
        let first = block.add_argument(&mut ir, Type::i64(&context), location);
        let builder = &mut Builder::at_end(&mut ir, block);
        let add = |last, _| AddIOperation::builder(location).lhs(last).rhs(first).build(builder).result(builder);
        let time = nanoseconds(|| _ = black_box((0..length).fold(first, add)));
        block.erase(&mut ir);
        time
    };
    (0..blocks).map(fill).sum()
}

const CONTENDERS: [Contender; 3] = [through_melior!(real), through_melior!(ours), native];

/// In a process of its own, so that no contender inherits memory that another has already paged in.
fn measure(contender: usize, blocks: usize, length: usize) -> f64 {
    let arguments = [contender, blocks, length].map(|number| number.to_string());
    let output = Command::new(env::current_exe().unwrap()).args(arguments).output().unwrap();
    String::from_utf8_lossy(&output.stdout).parse().unwrap()
}

fn main() {
    const ROUNDS: usize = 7;
    if let [contender, blocks, length] = env::args().skip(1).map(|it| it.parse().unwrap()).collect::<Vec<usize>>()[..] {
        return print!("{}", CONTENDERS[contender](blocks, length) / (blocks * length) as f64);
    }
    println!("blocks x operations: ns for melior, marlstone-melior and the native API, best of {ROUNDS} rounds");
    for (blocks, length) in [(200, 1_000), (20, 10_000), (1, 1_000_000)] {
        let mut best = [f64::INFINITY; 3];
        for contender in (0..ROUNDS).flat_map(|_| 0..3) {
            best[contender] = best[contender].min(measure(contender, blocks, length));
        }
        let [melior, ours, native] = best;
        let [first, second] = [ours, native].map(|time| format!("{time:.0} ({:.1}x)", melior / time));
        println!("{blocks} x {length}: {melior:.0}, {first}, {second}");
    }
}
