//! A small language of 4×4 tensors, and what its programs mean. Tensors are plain values here, so nothing can alias.

use std::collections::HashMap;

pub type Matrix = [[i32; 4]; 4];

/// A tensor's number.
pub type Name = usize;

pub struct Body {
    pub arguments: Vec<Name>,
    pub statements: Vec<Statement>,
    pub results: Vec<Name>,
}

pub struct Statement {
    pub results: Vec<Name>,
    pub action: Action,
}

/// Where a result is told to go. It does not change the result.
#[derive(Clone, Copy)]
pub enum Destination {
    Tensor(Name),
    /// One empty tensor that the whole function shares.
    Empty,
}

#[derive(Clone, Copy)]
pub enum LoopForm {
    For,
    Affine,
    While,
    Branches,
}

#[derive(Clone, Copy)]
pub enum ChoiceForm {
    If,
    Branches,
}

pub enum Action {
    Fill {
        number: i32,
        into: Destination,
    },
    Subtract {
        left: Name,
        right: Name,
        into: Destination,
    },
    Transpose {
        source: Name,
        into: Destination,
    },
    Multiply {
        left: Name,
        right: Name,
        onto: Name,
    },
    /// Adds a tensor's first row to each row of another, and each element's position, by way of a flat shape.
    AddFlat {
        source: Name,
        row: Name,
    },
    SetElement {
        target: Name,
        row: usize,
        column: usize,
        number: i32,
    },
    /// Takes two rows, perhaps doubles them, and puts them into a tensor.
    MoveRows {
        source: Name,
        from: usize,
        doubles: bool,
        target: Name,
        to: usize,
    },
    Select {
        flag: usize,
        first: Name,
        second: Name,
    },
    /// Stores a tensor in the program's one global.
    Store(Name),
    Load,
    Choice {
        form: ChoiceForm,
        flag: usize,
        arms: [Body; 2],
    },
    Loop {
        form: LoopForm,
        trips: usize,
        initial: Vec<Name>,
        body: Body,
    },
    /// In parallel, each row becomes the difference of the same row and the mirrored one, of what the body gives.
    Rows {
        shared: Name,
        mirrors_shared: bool,
        body: Body,
    },
    Call {
        function: usize,
        arguments: Vec<Name>,
    },
}

/// The last function is the entry.
pub struct Program {
    pub functions: Vec<Body>,
}

pub struct Machine<'a> {
    program: &'a Program,
    flags: [bool; 2],
    global: Matrix,
}

fn tabulate(element: impl Fn(usize, usize) -> i32) -> Matrix {
    std::array::from_fn(|row| std::array::from_fn(|column| element(row, column)))
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, flags: [false; 2], global: [[1; 4]; 4] }
    }

    /// The global lasts from call to call.
    pub fn call(&mut self, flags: [bool; 2], arguments: &[Matrix]) -> Vec<Matrix> {
        self.flags = flags;
        self.body(self.program.functions.last().unwrap(), arguments, &mut HashMap::new())
    }

    fn body(&mut self, body: &Body, arguments: &[Matrix], values: &mut HashMap<Name, Matrix>) -> Vec<Matrix> {
        values.extend(body.arguments.iter().copied().zip(arguments.iter().copied()));
        for statement in &body.statements {
            let results = self.action(&statement.action, values);
            values.extend(statement.results.iter().copied().zip(results));
        }
        body.results.iter().map(|name| values[name]).collect()
    }

    fn action(&mut self, action: &Action, values: &mut HashMap<Name, Matrix>) -> Vec<Matrix> {
        let result = match action {
            Action::Fill { number, .. } => tabulate(|_, _| *number),
            Action::Subtract { left, right, .. } => {
                tabulate(|i, j| values[left][i][j].wrapping_sub(values[right][i][j]))
            }
            Action::Transpose { source, .. } => tabulate(|i, j| values[source][j][i]),
            Action::Multiply { left, right, onto } => tabulate(|i, j| {
                let products = (0..4).map(|k| values[left][i][k].wrapping_mul(values[right][k][j]));
                products.fold(values[onto][i][j], i32::wrapping_add)
            }),
            Action::AddFlat { source, row } => {
                tabulate(|i, j| values[source][i][j].wrapping_add(values[row][0][j]).wrapping_add((4 * i + j) as i32))
            }
            Action::SetElement { target, row, column, number } => {
                tabulate(|i, j| if (i, j) == (*row, *column) { *number } else { values[target][i][j] })
            }
            Action::MoveRows { source, from, doubles, target, to } => tabulate(|i, j| match i.checked_sub(*to) {
                Some(row @ 0..2) => values[source][from + row][j].wrapping_mul(1 + i32::from(*doubles)),
                _ => values[target][i][j],
            }),
            Action::Select { flag, first, second } => values[if self.flags[*flag] { first } else { second }],
            Action::Store(source) => {
                self.global = values[source];
                return Vec::new();
            }
            Action::Load => self.global,
            Action::Choice { flag, arms, .. } => return self.body(&arms[usize::from(!self.flags[*flag])], &[], values),
            Action::Loop { trips, initial, body, .. } => {
                let initial = initial.iter().map(|name| values[name]).collect();
                return (0..*trips).fold(initial, |state: Vec<Matrix>, _| self.body(body, &state, values));
            }
            Action::Rows { shared, mirrors_shared, body } => {
                let computed = self.body(body, &[], values)[0];
                let mirrored = if *mirrors_shared { values[shared] } else { computed };
                tabulate(|i, j| values[shared][i][j].wrapping_sub(mirrored[3 - i][j]))
            }
            Action::Call { function, arguments } => {
                let arguments: Vec<Matrix> = arguments.iter().map(|name| values[name]).collect();
                return self.body(&self.program.functions[*function], &arguments, &mut HashMap::new());
            }
        };
        vec![result]
    }
}
