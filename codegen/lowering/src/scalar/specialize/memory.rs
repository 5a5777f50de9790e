//! What a loop's accesses do from one iteration to the next, and which of them may meet.

use hashbrown::HashSet;
use marlstone_ir::{Arena, Block, Operation, rewrite::require};

use crate::{
    loops::Bounds,
    scalar::{
        aliases::{Access, Aliases, Place},
        evolution::{Evolution, Induction, MOST_STEP},
        word_bits,
    },
};

/// A guard compares no more pairs of addresses than this.
pub(super) const MOST_TESTS: usize = 40;

/// An access whose coordinates are steady.
pub(super) struct Site<'c> {
    pub(super) access: Access,
    pub(super) place: Place<'c>,
    /// Its position among the clusters.
    pub(super) cluster: usize,
    /// From its cluster's first site, along each coordinate.
    pub(super) displacement: Vec<i64>,
    pub(super) is_conditional: bool,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is made in each iteration.
    Repeated,
    /// It is a load that is made once, before the loop.
    Hoisted,
    /// It is the load or the store of the accumulator of this number.
    Accumulated(usize),
}

/// The sites that lie at constant distances from each other, and so share their range tests and their registers.
pub(super) struct Cluster {
    /// The position of its first site.
    pub(super) leader: usize,
    /// The rest is by coordinate.
    pub(super) steps: Vec<i64>,
    pub(super) least: Vec<i64>,
    pub(super) most: Vec<i64>,
    /// Whether it is known to stay in range. A pointer has no range.
    pub(super) is_proven: Vec<bool>,
}

impl Cluster {
    pub(super) fn is_still(&self) -> bool {
        self.steps.iter().all(|&step| step == 0)
    }
}

/// An element that each iteration loads and then stores, as the positions of those sites.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    pub(super) load: usize,
    pub(super) store: usize,
}

pub(super) struct Memory<'c> {
    /// In the order of the text.
    pub(super) sites: Vec<Site<'c>>,
    pub(super) clusters: Vec<Cluster>,
    /// The accesses that are no sites.
    pub(super) irregular: Vec<(Access, Place<'c>)>,
    pub(super) accumulators: Vec<Accumulator>,
}

impl<'c> Memory<'c> {
    /// Also gives the loop's evolution, in which the hoisted loads are steady.
    pub(super) fn of(
        body: Block,
        operations: &[Operation],
        inductions: &[Induction],
        bounds: &Bounds,
        aliases: &mut Aliases<'_, 'c>,
        ir: &Arena<'c>,
    ) -> (Evolution, Self) {
        let accesses: Vec<Access> = operations.iter().filter_map(|&operation| Access::of(operation, ir)).collect();
        // A proof may rest on an assertion in the loop, which the copy will not have.
        let has_assertion = operations.iter().any(|operation| operation.is::<marlstone_cf::AssertOperation>(ir));
        // Only a memref can be tested for whether a load that might not run may be made.
        let can_be_hoisted = |access: &&Access| {
            let ty = access.value.ty(ir);
            !access.is_store
                && (word_bits(ty).is_some() || ty.is_float())
                && (access.memref.is_some() || access.operation.parent_block(ir) == Some(body))
        };
        let mut hoistable: HashSet<Operation> = accesses.iter().filter(can_be_hoisted).map(|it| it.operation).collect();
        loop {
            let load = |operation| hoistable.contains(&operation).then_some(true);
            let evolution = Evolution::new(
                body.arguments(ir),
                inductions.to_vec(),
                operations,
                load,
                &mut aliases.forms.layout,
                ir,
            );
            let mut memory =
                Self { sites: Vec::new(), clusters: Vec::new(), irregular: Vec::new(), accumulators: Vec::new() };
            for access in &accesses {
                let is_conditional = access.operation.parent_block(ir) != Some(body);
                let is_proven = |dimension| {
                    !is_conditional && !has_assertion && bounds.stays_in_dimension(access.operation, dimension)
                };
                memory.add(access, aliases.place(access, ir), is_conditional, is_proven, &evolution);
            }
            let hoisted = memory.sites.iter().filter(|site| site.role == Role::Hoisted);
            let changing: Vec<Operation> =
                hoisted.filter(|site| memory.may_change(site)).map(|it| it.access.operation).collect();
            if changing.is_empty() {
                memory.find_accumulators(ir);
                return (evolution, memory);
            }
            changing.iter().for_each(|load| _ = hoistable.remove(load));
        }
    }

    fn add(
        &mut self,
        access: &Access,
        place: Place<'c>,
        is_conditional: bool,
        is_proven: impl Fn(usize) -> bool,
        evolution: &Evolution,
    ) {
        let steps: Option<Vec<i64>> = access.coordinates.iter().map(|&it| evolution.step_of(it)).collect();
        let is_fixed = access.memref.is_none_or(|memref| !evolution.is_inside(memref));
        let Some(steps) = steps.filter(|_| is_fixed) else { return self.irregular.push((access.clone(), place)) };

        let displacement_from = |cluster: &Cluster| -> Option<Vec<i64>> {
            let leader = &self.sites[cluster.leader].place;
            require(leader.memref == place.memref && cluster.steps == steps)?;
            let pairs = leader.coordinates.iter().zip(&place.coordinates);
            pairs
                .map(|(from, to)| from.distance_to(to).filter(|distance| distance.unsigned_abs() <= MOST_STEP))
                .collect()
        };
        let joined =
            self.clusters.iter().enumerate().find_map(|(position, it)| Some((position, displacement_from(it)?)));
        let (position, displacement) = joined.unwrap_or_else(|| {
            let zeros = vec![0; steps.len()];
            let is_proven = vec![true; steps.len()];
            self.clusters.push(Cluster {
                leader: self.sites.len(),
                steps,
                least: zeros.clone(),
                most: zeros.clone(),
                is_proven,
            });
            (self.clusters.len() - 1, zeros)
        });
        let cluster = &mut self.clusters[position];
        for (dimension, &distance) in displacement.iter().enumerate() {
            cluster.least[dimension] = cluster.least[dimension].min(distance);
            cluster.most[dimension] = cluster.most[dimension].max(distance);
            cluster.is_proven[dimension] &= access.memref.is_none() || is_proven(dimension);
        }
        let role =
            if !access.is_store && evolution.of(access.value).is_some() { Role::Hoisted } else { Role::Repeated };
        self.sites.push(Site { access: access.clone(), place, cluster: position, displacement, is_conditional, role });
    }

    fn meets_irregular_store(&self, site: &Site) -> bool {
        self.irregular.iter().any(|(access, place)| access.is_store && place.object.may_be(site.place.object))
    }

    /// Whether a store may change a place that does not move, in a way that no guard could rule out.
    fn may_change(&self, site: &Site) -> bool {
        let is_sure_to_meet =
            |store: &Site| store.access.is_store && store.cluster == site.cluster && self.may_meet(store, site);
        self.meets_irregular_store(site) || self.sites.iter().any(is_sure_to_meet)
    }

    /// Whether two sites may touch the same memory, in any iterations.
    pub(super) fn may_meet(&self, one: &Site, other: &Site) -> bool {
        let steps = self.clusters[one.cluster].steps.iter().zip(&self.clusters[other.cluster].steps);
        let coordinates = one.place.coordinates.iter().zip(&other.place.coordinates);
        let mut still = coordinates.zip(steps).filter(|&(_, steps)| steps == (&0, &0));
        one.place.object.may_be(other.place.object)
            && !still.any(|((own, theirs), _)| one.place.is_apart(&other.place, own.distance_to(theirs)))
    }

    fn find_accumulators(&mut self, ir: &Arena) {
        for (store, site) in self.sites.iter().enumerate() {
            let neighbours =
                self.sites.iter().enumerate().filter(|(_, it)| it.cluster == site.cluster && self.may_meet(it, site));
            if let [(load, loading), (last, _)] = neighbours.collect::<Vec<_>>()[..]
                && last == store
                && self.clusters[site.cluster].is_still()
                && (site.access.is_store && !loading.access.is_store)
                && !(site.is_conditional || loading.is_conditional || self.meets_irregular_store(site))
                && loading.displacement == site.displacement
                && loading.access.value.ty(ir) == site.access.value.ty(ir)
            {
                self.accumulators.push(Accumulator { load, store });
            }
        }
        self.assign_accumulators();
    }

    /// Also takes for an accumulator a load of what the iteration before has stored. Only a scalar copy can carry that.
    pub(super) fn find_recurrences(&mut self, ir: &Arena) {
        let is_plain = |site: &Site| site.role == Role::Repeated && !site.is_conditional;
        for (store, site) in self.sites.iter().enumerate().filter(|(_, site)| site.access.is_store && is_plain(site)) {
            let steps = &self.clusters[site.cluster].steps;
            let follows = |load: &Site| {
                let next = load.displacement.iter().zip(steps).map(|(displacement, step)| displacement + step);
                load.cluster == site.cluster
                    && !load.access.is_store
                    && is_plain(load)
                    && next.eq(site.displacement.iter().copied())
                    && load.access.value.ty(ir) == site.access.value.ty(ir)
            };
            let rivals = self
                .sites
                .iter()
                .filter(|it| it.access.is_store && it.cluster == site.cluster && self.may_meet(it, site));
            if let Some(load) = self.sites[..store].iter().position(follows)
                && rivals.count() == 1
                && !self.meets_irregular_store(site)
            {
                self.accumulators.push(Accumulator { load, store });
            }
        }
        self.assign_accumulators();
    }

    fn assign_accumulators(&mut self) {
        for (number, accumulator) in self.accumulators.iter().enumerate() {
            self.sites[accumulator.load].role = Role::Accumulated(number);
            self.sites[accumulator.store].role = Role::Accumulated(number);
        }
    }

    /// Whether the guard would take a range check out of the loop.
    pub(super) fn has_checks(&self) -> bool {
        self.clusters.iter().any(|cluster| !cluster.is_still() && cluster.is_proven.contains(&false))
    }

    /// The pairs of sites that must not meet at all for a scalar copy: each load that it leaves out, and each other store.
    pub(super) fn scalar_tests(&self) -> Option<Vec<[usize; 2]>> {
        self.pairs(|load, store| !load.access.is_store && load.role != Role::Repeated && store.access.is_store)
    }

    /// The pairs of sites that may meet and pass a test, but for the two of one accumulator. None if they are too many.
    pub(super) fn pairs(&self, is_chosen: impl Fn(&Site, &Site) -> bool) -> Option<Vec<[usize; 2]>> {
        let mut seen = HashSet::new();
        let mut pairs = Vec::new();
        for (first, one) in self.sites.iter().enumerate() {
            for (second, other) in self.sites.iter().enumerate() {
                let is_own = matches!(one.role, Role::Accumulated(_)) && one.role == other.role;
                let key = (
                    one.cluster,
                    &one.displacement,
                    one.place.extent,
                    other.cluster,
                    &other.displacement,
                    other.place.extent,
                );
                if first != second && !is_own && is_chosen(one, other) && self.may_meet(one, other) && seen.insert(key)
                {
                    pairs.push([first, second]);
                }
            }
        }
        (pairs.len() <= MOST_TESTS).then_some(pairs)
    }
}
