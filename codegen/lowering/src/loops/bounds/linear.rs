//! Linear inequalities over integers, and a search for proofs from them.

use smallvec::SmallVec;

/// How many inequalities one proof may try, which makes its cost a constant.
const MOST_STEPS: u32 = 200;
/// How many of the latest assumptions about a variable are tried.
const MOST_ASSUMPTIONS: usize = 8;

/// An unknown integer. They are numbered as they are made.
pub(super) type Variable = usize;

/// A constant plus multiples of variables, in exact arithmetic. The operations give `None` if that runs out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Linear {
    /// By rising variable, and without zeros.
    terms: SmallVec<[(Variable, i128); 3]>,
    constant: i128,
}

impl Linear {
    pub(super) fn constant(number: impl Into<i128>) -> Self {
        Self { terms: SmallVec::new(), constant: number.into() }
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(super) fn term_count(&self) -> usize {
        self.terms.len()
    }

    pub(super) fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus_multiple(self, factor)
    }

    pub(super) fn plus(&self, other: &Self) -> Option<Self> {
        self.plus_multiple(other, 1)
    }

    pub(super) fn minus(&self, other: &Self) -> Option<Self> {
        self.plus_multiple(other, -1)
    }

    pub(super) fn offset(mut self, number: i128) -> Option<Self> {
        self.constant = self.constant.checked_add(number)?;
        Some(self)
    }

    fn plus_multiple(&self, other: &Self, factor: i128) -> Option<Self> {
        let mut sum = self.clone().offset(other.constant.checked_mul(factor)?)?;
        for &(variable, coefficient) in &other.terms {
            let added = coefficient.checked_mul(factor)?;
            match sum.terms.binary_search_by_key(&variable, |&(variable, _)| variable) {
                Ok(position) => sum.terms[position].1 = sum.terms[position].1.checked_add(added)?,
                Err(position) => sum.terms.insert(position, (variable, added)),
            }
        }
        sum.terms.retain(|(_, coefficient)| *coefficient != 0);
        // Without the least number, every coefficient has a magnitude.
        sum.terms.iter().all(|&(_, coefficient)| coefficient != i128::MIN).then_some(sum)
    }

    /// The same inequality `self >= 0` in lowest terms. Rounding the constant down is what knows that variables are whole.
    fn reduced(mut self) -> Self {
        let mut divisor = 0;
        for &(_, coefficient) in &self.terms {
            let mut rest = coefficient.abs();
            while rest != 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
        }
        if divisor > 1 {
            self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient /= divisor);
            self.constant = self.constant.div_euclid(divisor);
        }
        self
    }
}

/// What is known of one variable: things that are not negative, in which it is the newest.
#[derive(Default)]
struct Inequalities {
    /// These hold wherever the variable has a value.
    definitions: Vec<Linear>,
    /// These hold at the present place in the program.
    assumptions: Vec<Linear>,
}

/// Variables, and inequalities that hold among them.
#[derive(Default)]
pub(super) struct System {
    variables: Vec<Inequalities>,
    /// The variable of each assumption, oldest first.
    assumed: Vec<Variable>,
}

impl System {
    /// A new variable, of which nothing is known.
    pub(super) fn variable(&mut self) -> Linear {
        self.variables.push(Inequalities::default());
        Linear { terms: [(self.variables.len() - 1, 1)].into_iter().collect(), constant: 0 }
    }

    /// Records for good that `lesser <= greater`, as part of what the newest variable means.
    pub(super) fn define(&mut self, lesser: &Linear, greater: &Linear) {
        if let Some(slack) = greater.minus(lesser).map(Linear::reduced)
            && let Some(&(variable, _)) = slack.terms.last()
        {
            debug_assert_eq!(variable + 1, self.variables.len());
            self.variables[variable].definitions.push(slack);
        }
    }

    /// Records that `lesser <= greater`, until it is [retracted](Self::retract_to).
    pub(super) fn assume(&mut self, lesser: &Linear, greater: &Linear) {
        if let Some(slack) = greater.minus(lesser).map(Linear::reduced)
            && let Some(&(variable, _)) = slack.terms.last()
        {
            self.variables[variable].assumptions.push(slack);
            self.assumed.push(variable);
        }
    }

    pub(super) fn assumption_count(&self) -> usize {
        self.assumed.len()
    }

    /// Forgets all but the first assumptions.
    pub(super) fn retract_to(&mut self, count: usize) {
        for variable in self.assumed.drain(count..) {
            self.variables[variable].assumptions.pop();
        }
    }

    /// Whether `lesser <= greater` follows. A proof that takes too long is not found.
    pub(super) fn proves(&self, lesser: &Linear, greater: &Linear) -> bool {
        let mut steps = MOST_STEPS;
        greater.minus(lesser).is_some_and(|slack| self.proves_not_negative(slack, &mut steps))
    }

    /// Replaces the goal's newest variable by one of its bounds, and so on until a constant is left.
    fn proves_not_negative(&self, goal: Linear, steps: &mut u32) -> bool {
        let goal = goal.reduced();
        let Some(&(variable, coefficient)) = goal.terms.last() else { return goal.constant >= 0 };
        let Inequalities { definitions, assumptions } = &self.variables[variable];
        for known in assumptions.iter().rev().take(MOST_ASSUMPTIONS).chain(definitions) {
            let (_, known_coefficient) = known.terms[known.terms.len() - 1];
            if known_coefficient.signum() != coefficient.signum() {
                continue;
            }
            if *steps == 0 {
                return false;
            }
            *steps -= 1;
            // A whole number is not negative if n times it, plus n - 1, is not.
            let scale = known_coefficient.abs();
            let rest = goal.times(scale).and_then(|it| it.offset(scale - 1)?.plus_multiple(known, -coefficient.abs()));
            if rest.is_some_and(|rest| self.proves_not_negative(rest, steps)) {
                return true;
            }
        }
        false
    }
}
