//! Fusing nests of `affine.for` that share memory.
//!
//! The earlier nest always moves into the later one, and nothing is computed twice. Some of the later nest's outer loops are
//! each *paired* with a loop of the earlier nest, whose counter they take over. The earlier nest's other loops stay, in the
//! body of the innermost paired loop. That is right if no dependence between the nests then runs backwards, and if the earlier
//! nest can have its paired loops outermost.

use marlstone_affine::{Applied, ForOperation};
use marlstone_ir::pass::{Choice, Transform, TypedOption};
use marlstone_ir::{Arena, InsertionPoint, Operation, Result, Value, ensure};

use super::contract::{FastMemory, contract};
use super::tile::is_permutable;
use super::unroll::unless_promoted;
use crate::analysis::dependence::{
    Arguments, Dependence, MemoryAccess, accesses_in, is_affine_transfer, is_allocation,
};
use crate::analysis::facts::Facts;
use crate::loop_like::{is_inside, perfect_nest, uses_any};
use crate::scf::replicate::inline_once;

/// A nest looks no further back than this many operations for one to take in.
const MAX_DISTANCE: usize = 256;

/// Which nests to fuse.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Greedy,
    Producer,
    Sibling,
}

impl Choice for Mode {
    const CHOICES: &[(&str, Self)] =
        &[("greedy", Self::Greedy), ("producer", Self::Producer), ("sibling", Self::Sibling)];
}

/// How two nests are related.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    /// The later one loads what the earlier one stores.
    Producer,
    /// Both load from one memref.
    Sibling,
}

#[derive(Clone, Copy)]
struct Pair {
    earlier: ForOperation,
    later: ForOperation,
}

impl Pair {
    fn counters(self, ir: &Arena) -> [Value; 2] {
        [self.earlier, self.later].map(|r#loop| r#loop.induction_variable(ir))
    }

    fn has_same_range(self, ir: &Arena) -> bool {
        let mut facts = Facts::new(ir);
        let [earlier, later] = [self.earlier, self.later]
            .map(|it| (facts.results(it.lower_bound(ir)), facts.results(it.upper_bound(ir)), it.step(ir)));
        earlier == later
    }

    /// Whether the later loop counts through a part of what the earlier one does.
    fn has_smaller_range(self, ir: &Arena) -> bool {
        let mut facts = Facts::new(ir);
        let counter = facts.term(self.later.induction_variable(ir));
        let starts = facts.results(self.earlier.lower_bound(ir));
        let ends = facts.results(self.earlier.upper_bound(ir));
        self.earlier.step(ir) == 1
            && starts.into_iter().all(|start| facts.system.implies(counter.clone() - start))
            && ends.into_iter().all(|end| facts.system.implies(end - 1 - counter.clone()))
    }
}

/// Two nests of one block that might be fused.
struct Candidate {
    nests: Pair,
    earlier_accesses: Vec<MemoryAccess>,
    later_accesses: Vec<MemoryAccess>,
}

impl Candidate {
    fn new(nests: Pair, ir: &Arena) -> Self {
        Self { nests, earlier_accesses: accesses_in(*nests.earlier, ir), later_accesses: accesses_in(*nests.later, ir) }
    }

    fn access_pairs(&self) -> impl Iterator<Item = [&MemoryAccess; 2]> {
        self.earlier_accesses.iter().flat_map(|a| self.later_accesses.iter().map(move |b| [a, b]))
    }

    /// The pairs of accesses that make the nests related in this way.
    fn links(&self, relation: Relation, ir: &Arena) -> Vec<[&MemoryAccess; 2]> {
        let is_link = |[a, b]: &[&MemoryAccess; 2]| {
            let are_affine = is_affine_transfer(a.operation, ir) && is_affine_transfer(b.operation, ir);
            are_affine && a.memref == b.memref && a.writes == (relation == Relation::Producer) && !b.writes
        };
        self.access_pairs().filter(is_link).collect()
    }

    fn dependence<'a, 'c>(&self, accesses: [&MemoryAccess; 2], ir: &'a Arena<'c>) -> Option<Dependence<'a, 'c>> {
        Dependence::between(accesses, &[*self.nests.earlier, *self.nests.later], Arguments::Disjoint, ir)
    }

    /// Whether two accesses touch one element only where the counters of a pair are equal.
    fn is_aligned(&self, [a, b]: [&MemoryAccess; 2], pair: Pair, ir: &Arena) -> bool {
        self.dependence([&MemoryAccess { writes: true, ..*a }, b], ir).is_none_or(|mut dependence| {
            let counters = pair.counters(ir);
            !dependence.may_go_forward(counters) && !dependence.may_go_backward(counters)
        })
    }

    /// Whether the earlier nest's iterations are of no use but to the later nest's with the same counter in a pair.
    fn is_needed_only_in_step(&self, pair: Pair, ir: &Arena) -> bool {
        let is_in_nests = |user: Operation| {
            user.is::<marlstone_memref::DeallocOperation>(ir)
                || is_affine_transfer(user, ir)
                    && (self.nests.earlier.contains(ir, user) || self.nests.later.contains(ir, user))
        };
        let is_private = |memref: Value| {
            is_allocation(memref, ir)
                && memref.parent_block(ir) == self.nests.earlier.parent_block(ir)
                && memref.users(ir).all(is_in_nests)
        };
        let counter = pair.earlier.induction_variable(ir);
        self.nests.earlier.walk(ir).all(|operation| operation.is_registered(ir))
            && self.earlier_accesses.iter().all(|access| !access.writes || access.memref.is_some_and(is_private))
            && self.access_pairs().filter(|[a, _]| a.writes).all(|accesses| self.is_aligned(accesses, pair, ir))
            && !Dependence::within(*self.nests.earlier, ir).any(|(_, mut it)| it.may_go_forward([counter; 2]))
    }

    /// Pairs the later nest's loops from the outside, for as long as the links run within one iteration.
    fn pair_loops(&self, relation: Relation, is_maximal: bool, ir: &Arena) -> Vec<Pair> {
        let links = self.links(relation, ir);
        let mut unpaired = band_of(self.nests.earlier, ir);
        let mut pairs = Vec::new();
        for later in band_of(self.nests.later, ir).into_iter().take_while(|_| !links.is_empty()) {
            let is_linked = |&earlier: &ForOperation| {
                let pair = Pair { earlier, later };
                let mut alignments = links.iter().map(|&link| self.is_aligned(link, pair, ir));
                let is_aligned =
                    if relation == Relation::Producer { alignments.all(|it| it) } else { alignments.any(|it| it) };
                is_aligned
                    && (pair.has_same_range(ir) || pair.has_smaller_range(ir) && self.is_needed_only_in_step(pair, ir))
            };
            let is_forced = |earlier: &ForOperation| is_maximal && Pair { earlier: *earlier, later }.has_same_range(ir);
            let Some(position) = unpaired.iter().position(is_linked).or_else(|| unpaired.iter().position(is_forced))
            else {
                break;
            };
            pairs.push(Pair { earlier: unpaired.remove(position), later });
        }
        while !pairs.is_empty() && !self.keeps_dependences(&pairs, ir) {
            pairs.pop();
        }
        pairs
    }

    fn keeps_dependences(&self, pairs: &[Pair], ir: &Arena) -> bool {
        let band = band_of(self.nests.earlier, ir);
        let keeps_order = pairs.iter().zip(&band).all(|(pair, &r#loop)| pair.earlier == r#loop);
        let runs_backwards = |mut dependence: Dependence| {
            pairs.iter().any(|pair| {
                let distance = dependence.distance(pair.counters(ir));
                let is_backwards = dependence.facts.system.allows([-distance.clone() - 1]);
                dependence.facts.system.assume_zero(distance);
                is_backwards
            })
        };
        (keeps_order || is_permutable(&band, ir))
            && !self.access_pairs().filter_map(|accesses| self.dependence(accesses, ir)).any(runs_backwards)
    }

    /// Where the fused nest can stand: before the first operation that needs the earlier nest, or else where the later is.
    fn place(&self, ir: &Arena) -> Option<Operation> {
        let Pair { earlier, later } = self.nests;
        let conflicts = |accesses: &[MemoryAccess], other: Operation| {
            let others = accesses_in(other, ir);
            accesses.iter().any(|a| others.iter().any(|b| a.conflicts_with(b, Arguments::Disjoint, ir)))
        };
        let between = std::iter::successors(earlier.next(ir), |it| it.next(ir)).take_while(|&it| it != *later);
        let crossed: Vec<Operation> = between.skip_while(|&it| !conflicts(&self.earlier_accesses, it)).collect();
        let holds_later_back = |&other: &Operation| {
            conflicts(&self.later_accesses, other)
                || uses_any(*later, ir, |it| it.defining_operation(ir) == Some(other))
        };
        (!crossed.iter().any(holds_later_back)).then(|| crossed.first().copied().unwrap_or(*later))
    }
}

/// The perfectly nested loops from the top of a nest that carry nothing, and whose bounds are defined outside it.
fn band_of(nest: ForOperation, ir: &Arena) -> Vec<ForOperation> {
    let is_plain = |r#loop: &ForOperation| {
        r#loop.inits(ir).is_empty() && !r#loop.operands(ir).iter().any(|&bound| is_inside(bound, *nest, ir))
    };
    perfect_nest(nest, ir).into_iter().take_while(is_plain).collect()
}

fn merge(nests: Pair, pairs: &[Pair], place: Operation, ir: &mut Arena) {
    if place != *nests.later {
        nests.later.move_to(ir, InsertionPoint::Before(place));
    }
    let start = InsertionPoint::Start(pairs[pairs.len() - 1].later.body(ir));
    nests.earlier.move_to(ir, start);
    for pair in pairs {
        let is_constant = Applied::from(pair.earlier.lower_bound(ir)).operands().is_empty();
        if !is_constant || unless_promoted(pair.earlier, ir).is_some() {
            inline_once(*pair.earlier, pair.later.induction_variable(ir), ir);
        }
    }
}

/// `affine-loop-fusion`.
#[derive(Clone)]
pub(super) struct Fuse {
    compute_tolerance: f64,
    fast_space: Option<u32>,
    threshold_kib: u64,
    is_maximal: bool,
    mode: Mode,
}

impl Default for Fuse {
    fn default() -> Self {
        Self { compute_tolerance: 0.3, fast_space: None, threshold_kib: 0, is_maximal: false, mode: Mode::Greedy }
    }
}

impl Fuse {
    /// Takes one earlier nest into `later`, and says whether there was one.
    fn take_in(&self, later: ForOperation, relation: Relation, ir: &mut Arena) -> bool {
        let before = std::iter::successors(later.previous(ir), |it| it.previous(ir)).take(MAX_DISTANCE);
        for earlier in before.filter_map(|operation| operation.cast(ir)).collect::<Vec<ForOperation>>() {
            let candidate = Candidate::new(Pair { earlier, later }, ir);
            let pairs = candidate.pair_loops(relation, self.is_maximal, ir);
            let Some(place) = pairs.first().and_then(|_| candidate.place(ir)) else { continue };
            let links = candidate.links(Relation::Producer, ir);
            let passed: indexmap::IndexSet<Value> = links.iter().filter_map(|[store, _]| store.memref).collect();
            merge(candidate.nests, &pairs, place, ir);
            let shared: Vec<ForOperation> = pairs.iter().map(|pair| pair.later).collect();
            let fast =
                self.fast_space.map(|space| FastMemory { space, most_bytes: self.threshold_kib.saturating_mul(1024) });
            for memref in passed {
                contract(memref, &shared, fast, ir);
            }
            return true;
        }
        false
    }
}

impl Transform for Fuse {
    const NAME: &str = "affine-loop-fusion";
    const SUMMARY: &str = "Fuse affine loop nests that share memory";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("compute-tolerance", "The most work that may be added, as a fraction; none ever is", |it| {
            &mut it.compute_tolerance
        }),
        TypedOption::new("fast-mem-space", "The memory space for small contracted buffers", |it| &mut it.fast_space),
        TypedOption::new("local-buf-threshold", "The most KiB that count as small", |it| &mut it.threshold_kib),
        TypedOption::new("maximal", "Also fuse loops along which nothing is reused", |it| &mut it.is_maximal),
        TypedOption::new("mode", "Which nests to fuse", |it| &mut it.mode),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        ensure!(self.compute_tolerance >= 0.0, "compute-tolerance must not be negative");
        let relations: &[Relation] = match self.mode {
            Mode::Greedy => &[Relation::Producer, Relation::Sibling, Relation::Producer],
            Mode::Producer => &[Relation::Producer],
            Mode::Sibling => &[Relation::Sibling],
        };
        // Inner blocks come first, and each once, so that fusion does not go on inside a nest that it made.
        let regions = root.walk_post_order(ir).flat_map(|operation| operation.regions(ir));
        for block in regions.flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
            for &relation in relations {
                let nests: Vec<ForOperation> =
                    block.operations(ir).filter_map(|operation| operation.cast(ir)).collect();
                for later in nests {
                    while later.is_alive(ir)
                        && later.parent_block(ir) == Some(block)
                        && self.take_in(later, relation, ir)
                    {}
                }
            }
        }
        Ok(())
    }
}
