//! A game on numbers in which the players have the same moves, and only the last move counts.

use crate::rules::{Goal, Side, UNNAMED};
use grundy_formula::{parse_formulas, Binary, Head, Term, TextError, Type};
use itertools::Itertools;

/// The most numbers that a position may have.
pub const MAX_NUMBERS: usize = 6;
/// The most parameters that a game may have.
pub const MAX_PARAMETERS: usize = 5;
/// The variables before this one are the numbers of the position.
pub const FIRST_PARAMETER: usize = MAX_NUMBERS;
/// The variables from this one on are those of a move's loops, from the outermost.
pub const FIRST_LOOP: usize = FIRST_PARAMETER + MAX_PARAMETERS;
/// How many variables a term can name: the position's numbers, the parameters and the loops'.
pub const VARIABLES: usize = FIRST_LOOP + 8;
/// The most positions that one option may leave.
pub const MAX_PARTS: usize = 8;

/// What [`Rules`](crate::Rules) on numbers are lowered to. Whose turn it is, is a part of the kind.
#[derive(Clone, Debug)]
pub struct NumberRules {
    /// Its kinds of position.
    pub kinds: Vec<Kind>,
    /// How many of the first kinds are the inputs of the rules, with A to move. There is at least one.
    pub inputs: usize,
    /// The names of the numbers that play never changes.
    pub parameters: Vec<String>,
    /// With `given`, which of the [`axes`](Self::axes) of the first kind each given is.
    pub givens: Option<Vec<usize>>,
    /// Whether the player who cannot move wins.
    pub is_misere: bool,
    /// Whether its Grundy values mean anything for the rules that it comes from.
    pub has_values: bool,
}

/// What a kind stands for in the rules that were lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The input of `given`.
    Given,
    /// A kind of theirs, with this player to move. That is A if it makes no difference.
    Kind(usize, Side),
    /// Under `misere`, where an ending leads that the mover loses.
    End,
}

/// A kind of position.
#[derive(Clone, Debug)]
pub struct Kind {
    /// Its name, if the rules give one.
    pub name: Option<String>,
    /// What it stands for.
    pub origin: Origin,
    /// The names of its numbers, of which there is at least one.
    pub numbers: Vec<String>,
    /// The condition on the numbers and the parameters under which a position exists.
    pub exists: Term,
    /// A move for each option of each of its clauses.
    pub moves: Vec<Move>,
}

/// For all values of the loops that meet the condition, an option, if all its parts exist.
#[derive(Clone, Debug)]
pub struct Move {
    /// What each loop runs over.
    pub loops: Vec<Set>,
    /// The condition after `if`.
    pub condition: Term,
    /// The positions that it leaves.
    pub parts: Vec<Part>,
}

/// A position that a move leaves.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its index in [`NumberRules::kinds`].
    pub kind: usize,
    /// Its numbers.
    pub numbers: Vec<Term>,
}

/// What a loop runs over. It is always finite.
#[derive(Clone, Debug)]
pub enum Set {
    /// From the first to the last, with both.
    Range(Term, Term),
    /// These.
    List(Vec<Term>),
    /// The positive divisors of a positive number.
    Divisors(Term),
    /// The decimal digits of a number.
    Digits(Term),
    /// The primes up to a number.
    Primes(Term),
    /// The powers of the first number, up to the second.
    Powers(Term, Term),
}

/// A position, with the parameters of its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Its index in [`NumberRules::kinds`].
    pub kind: usize,
    /// The value of each variable before the loops'. Those that are not in use are 0.
    pub variables: [i64; FIRST_LOOP],
}

impl Position {
    /// A position of a kind.
    ///
    /// # Panics
    /// If there are more numbers or parameters than a game can have.
    pub fn new(kind: usize, numbers: &[i64], parameters: &[i64]) -> Self {
        let mut variables = [0; FIRST_LOOP];
        variables[..FIRST_PARAMETER][..numbers.len()].copy_from_slice(numbers);
        variables[FIRST_PARAMETER..][..parameters.len()].copy_from_slice(parameters);
        Self { kind, variables }
    }
}

impl Kind {
    /// Its name, or `f` if it has none.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(UNNAMED)
    }

    /// The position with these numbers, as the rules would write it.
    pub fn write(&self, numbers: &[impl std::fmt::Display]) -> String {
        let list = numbers.iter().join(", ");
        match &self.name {
            None if numbers.len() == 1 => list,
            name => format!("{}({list})", name.as_deref().unwrap_or_default()),
        }
    }
}

impl Set {
    /// The terms that it is made of.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Range(x, y) | Self::Powers(x, y) => vec![x, y],
            Self::List(items) => items.iter().collect(),
            Self::Divisors(x) | Self::Digits(x) | Self::Primes(x) => vec![x],
        }
    }

    /// The set with each of its terms changed.
    pub fn map(&self, change: impl Fn(&Term) -> Term) -> Self {
        match self {
            Self::Range(x, y) => Self::Range(change(x), change(y)),
            Self::List(items) => Self::List(items.iter().map(change).collect()),
            Self::Divisors(x) => Self::Divisors(change(x)),
            Self::Digits(x) => Self::Digits(change(x)),
            Self::Primes(x) => Self::Primes(change(x)),
            Self::Powers(x, y) => Self::Powers(change(x), change(y)),
        }
    }
}

impl Move {
    /// The terms of its loops, its condition and its parts.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let parts = self.parts.iter().flat_map(|part| &part.numbers);
        self.loops.iter().flat_map(Set::terms).chain([&self.condition]).chain(parts)
    }

    /// The move without one of its loops, for one value of that loop's variable.
    pub fn unrolled(&self, depth: usize, value: i128) -> Self {
        let variable = FIRST_LOOP + depth;
        let mut unrolled = self.replacing(&|other| match other.cmp(&variable) {
            std::cmp::Ordering::Less => None,
            std::cmp::Ordering::Equal => Some(value.into()),
            std::cmp::Ordering::Greater => Some(Term::Variable(other - 1)),
        });
        unrolled.loops.remove(depth);
        unrolled
    }

    /// The move with a term in place of each variable for which `replacement` gives one.
    pub fn replacing(&self, replacement: &impl Fn(usize) -> Option<Term>) -> Self {
        self.map(|term| term.replacing(replacement))
    }

    /// The move with each of its terms changed.
    pub fn map(&self, change: impl Fn(&Term) -> Term + Copy) -> Self {
        let part = |part: &Part| Part {
            kind: part.kind,
            numbers: part.numbers.iter().map(change).collect(),
        };
        Self {
            loops: self.loops.iter().map(|set| set.map(change)).collect(),
            condition: change(&self.condition),
            parts: self.parts.iter().map(part).collect(),
        }
    }
}

impl NumberRules {
    /// The variables that a kind's value depends on: its numbers, and then the parameters.
    pub fn axes(&self, kind: usize) -> Vec<usize> {
        (0..self.kinds[kind].numbers.len()).chain(self.parameter_variables()).collect()
    }

    /// The variables that are parameters.
    pub fn parameter_variables(&self) -> std::ops::Range<usize> {
        FIRST_PARAMETER..FIRST_PARAMETER + self.parameters.len()
    }

    /// The names of the [`axes`](Self::axes).
    pub fn names(&self, kind: usize) -> Vec<&str> {
        self.kinds[kind].numbers.iter().chain(&self.parameters).map(String::as_str).collect()
    }

    /// Which of a kind's [`axes`](Self::axes) a person sees, in the order that the rules have them in.
    pub fn shown_axes(&self, kind: usize) -> Vec<usize> {
        self.givens
            .clone()
            .filter(|_| kind == 0)
            .unwrap_or_else(|| (0..self.axes(kind).len()).collect())
    }

    /// Those of the items, of one for each axis, that are for the [`shown_axes`](Self::shown_axes).
    pub fn shown<T: Clone>(&self, kind: usize, items: &[T]) -> Vec<T> {
        self.shown_axes(kind).into_iter().map(|axis| items[axis].clone()).collect()
    }

    /// Reads formulas such as `n % 4` or `path(n) = n; end(n) = 0`, and gives each with its kind. One
    /// that names no kind is for the first. A formula's variables are the kind's [`axes`](Self::axes).
    pub fn parse_formulas(&self, text: &str) -> Result<Vec<(usize, Term)>, TextError> {
        let givens = self.givens.as_ref().map(|axes| vec![Type::Number; axes.len()]);
        let head = |kind: usize| Head {
            implied: if givens.is_some() { 0 } else { self.parameters.len() },
            givens: givens.clone(),
            ..Head::new(self.kinds[kind].label(), &self.shown(kind, &self.names(kind)))
        };
        let formulas = parse_formulas(text, &(0..self.inputs).map(head).collect_vec())?;
        let on_axes = |(kind, term): (usize, Term)| {
            (kind, term.of(&self.shown_axes(kind).into_iter().map(Term::Variable).collect_vec()))
        };
        Ok(formulas.into_iter().map(on_axes).collect())
    }

    /// What can be said for a goal.
    pub fn attainable(&self, goal: Goal) -> Goal {
        if self.has_values {
            goal
        } else {
            Goal::Winner
        }
    }

    /// The input with this [`label`](Kind::label).
    pub fn kind_named(&self, name: &str) -> Option<usize> {
        self.kinds[..self.inputs].iter().position(|kind| kind.label() == name)
    }

    /// The position with these values on the [`axes`](Self::axes).
    pub fn position(&self, kind: usize, point: &[i64]) -> Position {
        let (numbers, parameters) = point.split_at(self.kinds[kind].numbers.len());
        Position::new(kind, numbers, parameters)
    }

    /// The position for the givens of an input, in their order.
    pub fn input_position(&self, input: usize, givens: &[i64]) -> Position {
        let mut point: Vec<i64> = vec![0; self.kinds[input].numbers.len() + self.parameters.len()];
        self.shown_axes(input)
            .into_iter()
            .zip(givens)
            .for_each(|(axis, &given)| point[axis] = given);
        self.position(input, &point)
    }

    /// The values of a position on the [`axes`](Self::axes).
    pub fn point(&self, position: &Position) -> Vec<i64> {
        self.axes(position.kind).into_iter().map(|axis| position.variables[axis]).collect()
    }

    /// The moves of every kind.
    pub fn moves(&self) -> impl Iterator<Item = &Move> {
        self.kinds.iter().flat_map(|kind| &kind.moves)
    }

    /// Whether a move can leave several positions. Then who wins depends on their Grundy values.
    pub fn has_splits(&self) -> bool {
        self.moves().any(|option| option.parts.len() > 1)
    }

    /// The value of each parameter that `where` sets for every kind, as in `where k == 3`.
    pub fn pinned(&self) -> Vec<Option<i64>> {
        let pin = |kind: &Kind, variable: usize| {
            kind.exists.conjuncts().iter().find_map(|test| {
                match (test, test.bound_on_variable()?) {
                    (Term::Binary(Binary::Equal, ..), (own, value @ 0..)) if own == variable => {
                        i64::try_from(value).ok()
                    }
                    _ => None,
                }
            })
        };
        let shared = |variable: usize| {
            self.kinds.iter().map(|kind| pin(kind, variable)).all_equal_value().ok().flatten()
        };
        self.parameter_variables().map(shared).collect()
    }

    /// The same rules with a `where` for each parameter that has a value here.
    pub fn pinning(&self, values: &[Option<i64>]) -> Self {
        let mut rules = self.clone();
        for (variable, &value) in self.parameter_variables().zip(values) {
            let Some(value) = value else { continue };
            let test = Term::Variable(variable).with(Binary::Equal, value);
            rules.kinds.iter_mut().for_each(|own| own.exists = test.with(Binary::And, &own.exists));
        }
        rules
    }

    /// The game for given values of some parameters, which are then parameters no more.
    pub fn fixing(&self, values: &[Option<i64>]) -> Self {
        assert_eq!(values.len(), self.parameters.len());
        let replacement = |variable: usize| {
            let index = variable.checked_sub(FIRST_PARAMETER)?;
            let closed_up = || Term::Variable(variable - values[..index].iter().flatten().count());
            Some(values.get(index)?.map_or_else(closed_up, Term::from))
        };
        let kind = |kind: &Kind| Kind {
            exists: kind.exists.replacing(&replacement),
            moves: kind.moves.iter().map(|option| option.replacing(&replacement)).collect(),
            ..kind.clone()
        };
        let free = self.parameters.iter().zip(values).filter(|(_, value)| value.is_none());
        let is_fixed = |axis: usize| {
            axis.checked_sub(self.kinds[0].numbers.len())
                .is_some_and(|index| values[index].is_some())
        };
        let closed_up = |&axis: &usize| {
            (!is_fixed(axis)).then(|| (0..axis).filter(|&own| !is_fixed(own)).count())
        };
        Self {
            givens: self.givens.as_ref().map(|axes| axes.iter().filter_map(closed_up).collect()),
            kinds: self.kinds.iter().map(kind).collect(),
            parameters: free.map(|(name, _)| name.clone()).collect(),
            ..*self
        }
    }

    /// A position as the rules would write it: `5`, `(3, 4)` or `path(5)`.
    pub fn write(&self, position: &Position) -> String {
        let kind = &self.kinds[position.kind];
        kind.write(&position.variables[..kind.numbers.len()])
    }

    /// A position with its names: `n = 5, k = 3` or `path(5) with k = 3`.
    pub fn describe(&self, position: &Position) -> String {
        let Kind { name, numbers, .. } = &self.kinds[position.kind];
        let named = self.names(position.kind).into_iter().zip(self.point(position)).collect_vec();
        let mut named = self
            .shown(position.kind, &named)
            .into_iter()
            .map(|(name, value)| format!("{name} = {value}"));
        match name {
            None => named.join(", "),
            Some(_) if self.parameters.is_empty() => self.write(position),
            Some(_) => {
                format!("{} with {}", self.write(position), named.skip(numbers.len()).join(", "))
            }
        }
    }
}
