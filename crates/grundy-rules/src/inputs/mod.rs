//! The inputs of a game. `listing` goes through them, `drawing` makes some at random, and `reading` takes one from a person.

mod drawing;
mod graphs;
mod listing;
mod reading;

pub use listing::Size;

use crate::rules::{Target, UNNAMED};
use crate::trouble::shortened;
use grundy_formula::syntax::Scope;
use grundy_formula::{
    parse_formulas, Argument, Binary, Builtin, Head, Range, Term, TextError, Type, Value,
};
use itertools::Itertools;

/// What the answer is a function of. The variables of its terms are the givens.
#[derive(Clone, Debug)]
pub struct Input {
    /// In rules without `given`, the name of its kind.
    pub name: Option<String>,
    /// There is at least one.
    pub givens: Vec<Given>,
    /// What else must hold of them.
    pub condition: Term,
    /// Where play starts.
    pub start: Target,
}

/// One name of an input.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Given {
    pub name: String,
    pub domain: Domain,
    pub of: Type,
}

/// The values that a given may have. Its terms may name the givens before it.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Domain {
    Range {
        first: Term,
        last: Option<Term>,
    },
    /// The items of a list.
    Members(Term),
    Tuples(Vec<Domain>),
    /// Without a length, any but 0.
    Lists {
        items: Box<Domain>,
        is_bag: bool,
        length: Option<Term>,
    },
    /// Lists of rows of one length. The sides are the numbers of rows and of columns.
    Grids {
        cells: Box<Domain>,
        sides: Option<[Term; 2]>,
    },
    /// Of the numbers from 1 on.
    Permutations {
        length: Option<Term>,
    },
    /// Bags of edges between vertices that count from 0. Unless those are counted, there is an edge.
    Graphs {
        edges: Edges,
        vertices: Option<Term>,
    },
}

/// What the edges of a graph are like. None comes twice, and none is from a vertex to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Edges {
    Tree,
    Undirected,
    Acyclic,
    Directed,
}

impl Domain {
    /// A range that has every number of every member.
    fn numbers(&self) -> Range {
        let any = Range::new(i128::MIN, i128::MAX);
        match self {
            Self::Range { first: Term::Number(first), last: Some(Term::Number(last)) }
                if last - first < listing::FEW_MEMBERS.into() =>
            {
                Range::new(*first, *last)
            }
            Self::Range { first: Term::Number(first @ 0..), .. } => {
                Range::new((*first).min(1), any.most)
            }
            Self::Range { .. } => any,
            Self::Members(set) => match set.variables().next().is_none().then(|| set.value_on(&[]))
            {
                Some(Ok(members)) => Range::of(&members.numbers().map(i128::from).collect_vec()),
                _ => any,
            },
            Self::Tuples(parts) => parts.iter().map(Self::numbers).reduce(Range::or).unwrap_or(any),
            Self::Lists { items, .. } | Self::Grids { cells: items, .. } => items.numbers(),
            Self::Permutations { .. } | Self::Graphs { .. } => Range::NATURAL,
        }
    }
}

impl Input {
    /// The givens by name.
    pub fn scope(&self) -> Scope<'_> {
        Scope::new(self.givens.iter().map(|given| (given.name.as_str(), given.of.clone())))
    }

    /// The left side of a formula for it.
    pub fn head(&self) -> Head {
        let names = self.givens.iter().map(|given| &given.name).collect_vec();
        let givens = Some(self.givens.iter().map(|given| given.of.clone()).collect());
        Head { givens, ..Head::new(self.name.as_deref().unwrap_or(UNNAMED), &names) }
    }

    /// Reads a formula of the givens.
    pub fn parse_formula(&self, text: &str) -> Result<Term, TextError> {
        Ok(parse_formulas(text, &[self.head()])?.remove(0).1)
    }

    /// Some values of the givens, such as `a = [1, 2], k = 3`.
    pub fn describe(&self, values: &[Value]) -> String {
        let named = |(given, value): (&Given, &Value)| {
            format!("{} = {}", given.name, shortened(value.text(&given.of)))
        };
        self.givens.iter().zip(values).map(named).join(", ")
    }

    /// The same, where each given that has a number here can have only that.
    pub fn pinning(&self, numbers: &[Option<i64>]) -> Self {
        let (mut input, mut tests): (Self, Vec<Term>) = (self.clone(), Vec::new());
        for (given, number) in input.givens.iter_mut().zip(numbers) {
            let Some(number) = number.map(Term::from) else { continue };
            match std::mem::replace(
                &mut given.domain,
                Domain::Members(Builtin::List.of([number.clone()])),
            ) {
                Domain::Range { first, last } => {
                    tests.push(first.with(Binary::AtMost, &number));
                    tests.extend(last.map(|last| number.with(Binary::AtMost, last)));
                }
                Domain::Members(set) => tests.push(Builtin::Has.of([set, number])),
                _ => {}
            }
        }
        Self {
            condition: Term::conjunction(
                tests.iter().chain([&self.condition]).flat_map(Term::conjuncts),
            ),
            ..input
        }
    }

    /// What is known of each given, whatever the others are.
    pub fn arguments(&self) -> Vec<Argument> {
        let argument = |given: &Given| Argument {
            numbers: given.domain.numbers(),
            is_filled: matches!(
                given.domain,
                Domain::Lists { length: None, .. }
                    | Domain::Permutations { length: None }
                    | Domain::Grids { sides: None, .. }
                    | Domain::Graphs { vertices: None, .. }
            ),
        };
        self.givens.iter().map(argument).collect()
    }

    /// Bounds on the givens, if each is one number. They are `None` if no numbers can meet the condition.
    pub fn ranges(&self) -> Option<Vec<Range>> {
        let mut ranges: Vec<Range> = Vec::new();
        for given in &self.givens {
            ranges.push(match &given.domain {
                Domain::Range { first, last } => Range::new(
                    first.range(&ranges).least,
                    last.as_ref().map_or(i64::MAX.into(), |last| last.range(&ranges).most),
                ),
                other => other.numbers(),
            });
        }
        self.condition.narrowing(ranges)
    }

    /// Whether every given is one number.
    pub fn is_numbers(&self) -> bool {
        self.givens.iter().all(|given| given.of == Type::Number)
    }

    /// The condition that some numbers are an input, if the givens are numbers that cannot be negative.
    pub(crate) fn as_natural_numbers(&self) -> Option<Term> {
        let naturals = vec![Range::NATURAL; self.givens.len()];
        let is_natural = |term: &Term| term.range(&naturals).least >= 0;
        let mut tests: Vec<Term> = Vec::new();
        for (index, given) in self.givens.iter().enumerate().filter(|_| self.is_numbers()) {
            let number = Term::Variable(index);
            match &given.domain {
                Domain::Range { first, last } if is_natural(first) => {
                    tests.push(first.with(Binary::AtMost, &number));
                    tests.extend(last.iter().map(|last| number.with(Binary::AtMost, last)));
                }
                Domain::Members(set) => {
                    let list =
                        if let Term::Apply(Builtin::Bag, list) = set { &list[0] } else { set };
                    list.written_items()?.iter().all(is_natural).then_some(())?;
                    tests.push(Builtin::Has.of([list.clone(), number]));
                }
                _ => return None,
            }
        }
        self.is_numbers()
            .then(|| Term::conjunction(tests.into_iter().chain(self.condition.conjuncts())))
    }
}
