//! Replaces what the code repeats by macros, which costs nothing at run time.
//!
//! The commonest pairs of neighbouring symbols become new symbols, over and over. Then each symbol
//! that pays for its `#define` gets a name, and the others are spelled out again.

use crate::tokens;
use std::collections::{HashMap, HashSet};

/// The bytes of a `#define` besides its name and its body.
const DEFINITION: usize = "#define  \n".len();

/// The usual bytes of a macro's use: two letters and a space.
const USE: usize = 3;

/// A longer symbol always gets a name, which keeps lines short enough for old compilers.
const LONGEST_BODY: usize = 150;

/// An index into [`Grammar::meanings`].
type Symbol = usize;

#[derive(Clone, Copy)]
enum Meaning<'a> {
    Token(&'a str),
    Pair(Symbol, Symbol),
}

pub struct Compressed {
    /// The definitions, and then the pieces.
    pub text: String,
    /// The bytes of each piece.
    pub sizes: Vec<usize>,
}

/// The pieces must have no preprocessor lines and call no function-like macro.
pub fn compress(pieces: &[String]) -> Compressed {
    let mut grammar = Grammar::of(pieces);
    while grammar.join_commonest_pairs() {}
    let names = grammar.name(&grammar.worthwhile_symbols());

    let mut text = String::new();
    for (symbol, name) in names.iter().enumerate() {
        if let Some(name) = name {
            let mut definition = format!("#define {name} ");
            grammar.spell(symbol, &names, &mut |token| tokens::append(&mut definition, token));
            text += &(definition + "\n");
        }
    }
    let mut sizes: Vec<usize> = Vec::new();
    for piece in &grammar.pieces {
        let start = text.len();
        for &symbol in piece {
            grammar.write(symbol, &names, &mut |token| tokens::append_wrapping(&mut text, token));
        }
        sizes.push(text.len() - start);
    }
    Compressed { text: text + "\n", sizes }
}

struct Grammar<'a> {
    /// A pair comes after its halves.
    meanings: Vec<Meaning<'a>>,
    symbols: HashMap<&'a str, Symbol>,
    pieces: Vec<Vec<Symbol>>,
}

impl<'a> Grammar<'a> {
    fn of(pieces: &'a [String]) -> Self {
        let mut this = Self { meanings: Vec::new(), symbols: HashMap::new(), pieces: Vec::new() };
        for piece in pieces {
            let symbols =
                tokens::split(piece).into_iter().map(|token| this.symbol(token)).collect();
            this.pieces.push(symbols);
        }
        this
    }

    fn symbol(&mut self, token: &'a str) -> Symbol {
        *self.symbols.entry(token).or_insert_with(|| {
            self.meanings.push(Meaning::Token(token));
            self.meanings.len() - 1
        })
    }

    /// Joins many pairs at once, as long as none can overlap another. Returns whether it found any.
    fn join_commonest_pairs(&mut self) -> bool {
        let mut counts: HashMap<(Symbol, Symbol), usize> = HashMap::new();
        for pair in self.pieces.iter().flat_map(|piece| piece.windows(2)) {
            *counts.entry((pair[0], pair[1])).or_default() += 1;
        }
        let most = counts.values().copied().max().unwrap_or(0);
        let mut common: Vec<((Symbol, Symbol), usize)> = counts.into_iter().collect();
        common.retain(|&(_, count)| count >= (most * 2 / 3).max(2));
        common.sort_unstable_by_key(|&(pair, count)| (std::cmp::Reverse(count), pair));

        let (mut lefts, mut rights): (HashSet<Symbol>, HashSet<Symbol>) = Default::default();
        let mut joined: HashMap<(Symbol, Symbol), Symbol> = HashMap::new();
        for ((left, right), _) in common {
            if !rights.contains(&left) && !lefts.contains(&right) {
                lefts.insert(left);
                rights.insert(right);
                joined.insert((left, right), self.meanings.len());
                self.meanings.push(Meaning::Pair(left, right));
            }
        }
        for piece in &mut self.pieces {
            let mut shorter: Vec<Symbol> = Vec::with_capacity(piece.len());
            for &symbol in piece.iter() {
                match shorter.last().and_then(|&last| joined.get(&(last, symbol))) {
                    Some(&pair) => {
                        shorter.pop();
                        shorter.push(pair);
                    }
                    None => shorter.push(symbol),
                }
            }
            *piece = shorter;
        }
        !joined.is_empty()
    }

    /// How often each symbol is written, if only the `named` ones have definitions.
    fn uses(&self, named: &[bool]) -> Vec<usize> {
        let mut uses: Vec<usize> = vec![0; self.meanings.len()];
        for &symbol in self.pieces.iter().flatten() {
            uses[symbol] += 1;
        }
        for (symbol, meaning) in self.meanings.iter().enumerate().rev() {
            if let Meaning::Pair(left, right) = *meaning {
                let spellings = if named[symbol] { 1 } else { uses[symbol] };
                uses[left] += spellings;
                uses[right] += spellings;
            }
        }
        uses
    }

    /// Each choice changes what the others save, so they are made a few times over.
    fn worthwhile_symbols(&self) -> Vec<bool> {
        let mut named: Vec<bool> = vec![true; self.meanings.len()];
        for _ in 0..4 {
            let uses = self.uses(&named);
            let mut written: Vec<usize> = Vec::new();
            for (symbol, meaning) in self.meanings.iter().enumerate() {
                let body = match *meaning {
                    Meaning::Token(token) => token.len(),
                    Meaning::Pair(left, right) => written[left] + written[right],
                };
                let pays = uses[symbol] * body > uses[symbol] * USE + DEFINITION + USE + body;
                let is_pair = matches!(meaning, Meaning::Pair(..));
                named[symbol] = pays || (is_pair && body > LONGEST_BODY);
                written.push(if named[symbol] { USE } else { body });
            }
        }
        named
    }

    /// The commonest get the shortest names. No header has a name of these shapes.
    fn name(&self, named: &[bool]) -> Vec<Option<String>> {
        let uses = self.uses(named);
        let mut symbols: Vec<Symbol> = (0..named.len()).filter(|&symbol| named[symbol]).collect();
        symbols.sort_by_key(|&symbol| std::cmp::Reverse(uses[symbol]));

        let letters = ('a'..='z').chain('A'..='Z').map(String::from);
        let numbers = (0..).map(|number: usize| number.to_string());
        let endings = [String::new()].into_iter().chain(letters).chain(numbers);
        let all = endings.flat_map(|end| ('A'..='Z').map(move |first| format!("{first}{end}")));
        let free = all.filter(|name| !self.symbols.contains_key(&**name));
        let mut names: Vec<Option<String>> = vec![None; named.len()];
        for (symbol, name) in symbols.into_iter().zip(free) {
            names[symbol] = Some(name);
        }
        names
    }

    fn write(&self, symbol: Symbol, names: &[Option<String>], emit: &mut dyn FnMut(&str)) {
        match &names[symbol] {
            Some(name) => emit(name),
            None => self.spell(symbol, names, emit),
        }
    }

    fn spell(&self, symbol: Symbol, names: &[Option<String>], emit: &mut dyn FnMut(&str)) {
        match self.meanings[symbol] {
            Meaning::Token(token) => emit(token),
            Meaning::Pair(left, right) => {
                self.write(left, names, emit);
                self.write(right, names, emit);
            }
        }
    }
}
