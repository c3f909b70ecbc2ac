//! Terms in order of size, one for each vector of values on a sample.

use super::grammar::Grammar;
use super::lanes::{self, Lanes, Operand, LANES};
use super::sample::Sample;
use crate::families::guards;
use crate::length::{binary_weight, constant_bits, unary_weight, Texture, SQUARE_WEIGHT};
use crate::tuning::pool::{LARGEST_SIZE, MOST_OPERANDS, TRIES_PER_TERM};
use crate::tuning::sample::HEAD;
use grundy_formula::{Binary, Term, Unary};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rustc_hash::FxHashSet;
use std::ops::{ControlFlow, Range};

#[derive(Clone, Copy)]
enum Node {
    Constant(i32),
    Leaf(u8),
    Unary(Unary, u32),
    Square(u32),
    Binary(Binary, u32, u32),
    /// A division by what is sometimes 0.
    Guarded(Binary, u32, u32),
}

/// A term is an index into it.
#[derive(Default)]
pub struct Pool {
    leaves: Vec<Term>,
    nodes: Vec<Node>,
    pub heads: Vec<[i32; HEAD]>,
}

impl Pool {
    /// Makes up to `count` terms, and shows each to `note` with its size and values.
    pub fn grow(
        grammar: &Grammar,
        sample: &Sample,
        count: usize,
        note: &mut dyn FnMut(usize, usize, &Lanes) -> ControlFlow<()>,
    ) -> Self {
        let mut random = SplitMix64::seed_from_u64(1);
        let mut builder = Builder {
            pool: Self {
                leaves: sample.leaves.iter().map(|(leaf, _)| leaf.clone()).collect(),
                ..Self::default()
            },
            is_plain: grammar.is_plain,
            textures: Vec::new(),
            operands: Vec::new(),
            by_size: vec![Range::default()],
            seen: FxHashSet::default(),
            keys: std::array::from_fn(|_| random.random()),
            values: [0; LANES],
            room: count,
            tries: count * TRIES_PER_TERM,
            note,
        };
        while builder.by_size.len() <= LARGEST_SIZE
            && builder.add_next_size(grammar, sample).is_continue()
        {}
        builder.pool
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn term(&self, term: usize) -> Term {
        match self.nodes[term] {
            Node::Constant(constant) => i64::from(constant).into(),
            Node::Leaf(leaf) => self.leaves[usize::from(leaf)].clone(),
            Node::Unary(Unary::Abs, x) => match self.term(x as usize) {
                Term::Binary(Binary::Subtract, x, y) => x.distance(&*y),
                other => other.under(Unary::Abs),
            },
            Node::Unary(operator, x) => self.term(x as usize).under(operator),
            Node::Square(x) => self.term(x as usize).combine(Binary::Power, 2),
            Node::Guarded(operator, x, y) => {
                guards::guarded(operator, &self.term(x as usize), &self.term(y as usize))
            }
            Node::Binary(operator, x, y) => {
                self.term(x as usize).combine(operator, self.term(y as usize))
            }
        }
    }
}

struct Builder<'a> {
    pool: Pool,
    is_plain: bool,
    operands: Vec<Operand>,
    /// Those of the operands.
    textures: Vec<Texture>,
    /// The operands of each size that is complete.
    by_size: Vec<Range<usize>>,
    /// The fingerprints of the terms' values.
    seen: FxHashSet<u64>,
    keys: [u32; LANES],
    /// Those of the term that is being tried.
    values: Lanes,
    room: usize,
    tries: usize,
    note: &'a mut dyn FnMut(usize, usize, &Lanes) -> ControlFlow<()>,
}

impl Builder<'_> {
    /// Breaks once the pool is full.
    fn add_next_size(&mut self, grammar: &Grammar, sample: &Sample) -> ControlFlow<()> {
        let (size, start) = (self.by_size.len(), self.operands.len());
        for constant in (0..=grammar.largest_constant)
            .filter(|&constant| constant_bits(constant.into()) as usize == 2 * size)
        {
            self.values = [constant; LANES];
            self.offer(Node::Constant(constant))?;
        }
        if size == 2 {
            for (leaf, (_, values)) in (0..).zip(&sample.leaves) {
                self.values = *values;
                self.offer(Node::Leaf(leaf))?;
            }
        }
        for &operator in grammar.binary {
            let both = size.saturating_sub(binary_weight(operator));
            for left in (1..both).rev().filter(|left| !operator.commutes() || 2 * left >= both) {
                self.add_pairs(
                    operator,
                    self.by_size[left].clone(),
                    self.by_size[both - left].clone(),
                )?;
            }
        }
        for &operator in grammar.unary {
            for x in self.by_size[size.saturating_sub(unary_weight(operator))].clone() {
                let is_obscure = self.is_plain && self.textures[x].obscurity_under(operator) > 0.0;
                if !self.is_constant(x)
                    && !is_obscure
                    && lanes::unary(operator, &self.operands[x], &mut self.values)
                {
                    self.offer(Node::Unary(operator, x as u32))?;
                }
            }
        }
        for x in
            self.by_size[size.saturating_sub(SQUARE_WEIGHT)].clone().filter(|_| grammar.has_squares)
        {
            let (operand, is_obscure) =
                (&self.operands[x], self.is_plain && self.textures[x].is_rough());
            if !self.is_constant(x)
                && !is_obscure
                && operand.least >= 0
                && lanes::binary(Binary::Multiply, operand, operand, &mut self.values)
            {
                self.offer(Node::Square(x as u32))?;
            }
        }
        self.by_size.push(start..self.operands.len());
        ControlFlow::Continue(())
    }

    fn add_pairs(
        &mut self,
        operator: Binary,
        left: Range<usize>,
        right: Range<usize>,
    ) -> ControlFlow<()> {
        for x in left {
            for y in right.clone() {
                let is_useless = x == y
                    || (operator.commutes() && y > x)
                    || (self.is_constant(x) && self.is_constant(y))
                    || (self.is_plain
                        && self.textures[x].obscurity(operator, self.textures[y]) > 0.0);
                if !is_useless
                    && lanes::binary(
                        operator,
                        &self.operands[x],
                        &self.operands[y],
                        &mut self.values,
                    )
                {
                    let may_fail = matches!(operator, Binary::Divide | Binary::Remainder)
                        && self.operands[y].least == 0;
                    let node = if may_fail { Node::Guarded } else { Node::Binary };
                    self.offer(node(operator, x as u32, y as u32))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn is_constant(&self, term: usize) -> bool {
        matches!(self.pool.nodes[term], Node::Constant(_))
    }

    fn texture(&self, node: Node) -> Texture {
        match node {
            Node::Constant(_) => Texture::default(),
            Node::Leaf(leaf) => Texture::of(&self.pool.leaves[usize::from(leaf)]),
            Node::Square(x) => self.textures[x as usize],
            Node::Unary(operator, x) => self.textures[x as usize].under(operator),
            Node::Binary(operator, x, y) | Node::Guarded(operator, x, y) => {
                self.textures[x as usize].with(operator, self.textures[y as usize])
            }
        }
    }

    /// Adds the term whose values are in `self.values`, if they are new.
    fn offer(&mut self, node: Node) -> ControlFlow<()> {
        if self.room == 0 || self.tries == 0 {
            return ControlFlow::Break(());
        }
        self.tries -= 1;
        if self.seen.insert(lanes::fingerprint(&self.values, &self.keys)) {
            (self.note)(self.pool.len(), self.by_size.len(), &self.values)?;
            if self.operands.len() < MOST_OPERANDS {
                self.operands.push(Operand::new(&self.values));
                self.textures.push(self.texture(node));
            }
            self.pool.nodes.push(node);
            self.pool.heads.push(std::array::from_fn(|lane| self.values[lane]));
            self.room -= 1;
        }
        ControlFlow::Continue(())
    }
}
