//! A program as a tree of the pieces that can be removed one by one.

use super::items::{items, keyword_index, repetition, Header, Words};
use crate::flatten::predicate::{evaluate, Truth};
use crate::syntax::imports::import;
use crate::syntax::{attribute, is_at, lex, macro_call, macro_definition, outer_attributes};
use crate::syntax::{span, split_commas, transcribers, Token};
use crate::Program;
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

pub type Id = usize;

/// Attributes that put an item to use without naming it.
const ENTRY_POINTS: [&str; 5] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Module,
    /// A struct, enum or union.
    Type,
    Trait,
    /// A function, constant, static or type alias of a module.
    Item,
    Macro,
    /// A macro call that makes items, or a `const _`.
    Invocation,
    Import,
    /// An impl of a module or of a macro's body.
    Impl,
    /// A function or constant of an impl or trait.
    Member,
    /// A `$(…)*` in a macro's body that holds only impls.
    Repetition,
    /// Anything else. It stays as long as its parent does.
    #[default]
    Fixed,
}

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    /// For an import, the name that it binds; empty for a glob.
    pub name: String,
    pub span: Range<usize>,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    /// Of its own tokens, without its children's or its name.
    pub words: Words,
    pub is_pinned: bool,
    /// Whether some of it is under a `cfg` that holds in none of the builds we can try.
    pub is_unseen: bool,
    pub is_function: bool,
    pub header: Header,
    /// Where its header ends.
    pub body_at: usize,
    /// An import's path, or an enum's variants.
    pub path: Vec<String>,
    /// Whether it imports from outside the bundle.
    pub is_foreign: bool,
}

/// The nodes in the order of the text.
pub struct Outline(pub Vec<Node>);

impl Outline {
    /// `builds` holds the options of each build that the compiler will be asked about.
    pub fn of(program: &Program, builds: &[&BTreeSet<String>]) -> Result<Self> {
        let mut builder = Builder { nodes: Vec::new(), libraries_at: program.libraries_at, builds };
        for item in items(&lex(&program.text)?) {
            builder.item(item, None);
        }
        Ok(Self(builder.nodes))
    }

    /// The innermost node at an offset.
    pub fn at(&self, offset: usize) -> Option<Id> {
        let last_started =
            self.0.partition_point(|node| node.span.start <= offset).checked_sub(1)?;
        self.ancestors(last_started).find(|&id| self.0[id].span.contains(&offset))
    }

    /// A node, its parent, and so on.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        std::iter::successors(Some(id), |&id| self.0[id].parent)
    }

    /// A node and everything in it.
    pub fn subtree(&self, id: Id) -> Range<Id> {
        id..self.0.partition_point(|node| node.span.start < self.0[id].span.end)
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.0.len()
    }
}

impl std::ops::Index<Id> for Outline {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.0[id]
    }
}

struct Builder<'a> {
    nodes: Vec<Node>,
    libraries_at: usize,
    builds: &'a [&'a BTreeSet<String>],
}

impl Builder<'_> {
    fn item(&mut self, tokens: &[Token], parent: Option<Id>) {
        let id = self.nodes.len();
        let at = keyword_index(tokens);
        let mut node =
            classify(tokens, at, parent.map_or(Kind::Module, |parent| self.nodes[parent].kind));
        node.span = span(tokens);
        node.parent = parent;
        if node.span.start < self.libraries_at {
            node.is_pinned = true;
            node.kind = if node.kind == Kind::Import { Kind::Fixed } else { node.kind };
        }
        let is_entry_point =
            |meta: &[Token]| ENTRY_POINTS.iter().any(|name| crate::syntax::mentions(meta, name));
        node.is_pinned |= outer_attributes(tokens).0.iter().any(|found| is_entry_point(found.meta));
        let kind = node.kind;
        self.nodes.push(node);
        parent.inspect(|&parent| self.nodes[parent].children.push(id));

        let body = tokens.last().map_or(&[][..], |last| &last.inner);
        let children: Vec<&[Token]> = match kind {
            Kind::Module | Kind::Trait | Kind::Impl => items(body),
            Kind::Repetition => items(&tokens[1].inner),
            Kind::Macro => {
                transcribers(&tokens[at + 3].inner).flat_map(|body| impls_of(&body.inner)).collect()
            }
            _ => Vec::new(),
        };
        let holes: Vec<Range<usize>> = children.iter().map(|child| span(child)).collect();
        let mut words = Words::default();
        let mut is_unseen = parent.is_some_and(|parent| self.nodes[parent].is_unseen);
        own_tokens(tokens, &holes, &mut |siblings, index| {
            is_unseen |= self.is_off_in_every_build(&siblings[index..]);
            let is_own_head = std::ptr::eq(siblings, tokens) && (at..=at + 1).contains(&index);
            if !is_own_head
                || matches!(kind, Kind::Fixed | Kind::Invocation)
                || (kind == Kind::Impl && index > at)
            {
                words.note(siblings, index);
            }
        });
        let node = &mut self.nodes[id];
        // A macro may make a predicate of its arguments.
        is_unseen |= kind == Kind::Invocation
            && words.mentions.iter().any(|word| is_cfg_option(word, tokens, at));
        node.is_pinned |= matches!(kind, Kind::Item | Kind::Invocation) && words.has_outward_impl();
        (node.words, node.is_unseen) = (words, is_unseen);
        children.into_iter().for_each(|child| self.item(child, Some(id)));
    }

    fn is_off_in_every_build(&self, tokens: &[Token]) -> bool {
        let Some(found) = attribute(tokens).filter(|found| found.name() == "cfg") else {
            return false;
        };
        let holds = |is_set: &dyn Fn(&str) -> Option<bool>| {
            !matches!(evaluate(found.arguments(), is_set), Truth::Known(false))
        };
        holds(&|_| None)
            && !self.builds.iter().any(|build| holds(&|option| Some(build.contains(option))))
    }
}

fn is_cfg_option(word: &str, invocation: &[Token], keyword: usize) -> bool {
    crate::flatten::predicate::belongs_to_judge(word)
        && word != "panic"
        && crate::syntax::mentions(&invocation[keyword..], word)
}

/// Calls `visit` with every token outside the `holes`.
fn own_tokens<'a>(
    tokens: &'a [Token],
    holes: &[Range<usize>],
    visit: &mut impl FnMut(&'a [Token], usize),
) {
    for (index, token) in tokens.iter().enumerate() {
        let hole = holes.partition_point(|hole| hole.end <= token.span.start);
        if !holes.get(hole).is_some_and(|hole| hole.contains(&token.span.start)) {
            visit(tokens, index);
            // The words of a `cfg` name no code.
            if !(token.is("[") && is_at(&token.inner, 0, "cfg") && is_at(&token.inner, 1, "(")) {
                own_tokens(&token.inner, holes, visit);
            }
        }
    }
}

/// The impls, and the repetitions of impls, at the top of a macro's body.
fn impls_of(body: &[Token]) -> Vec<&[Token]> {
    match body {
        [block] if block.is("{") => impls_of(&block.inner),
        _ => items(body).into_iter().filter(|item| is_impl(item) || repeats_impls(item)).collect(),
    }
}

fn is_impl(item: &[Token]) -> bool {
    is_at(item, keyword_index(item), "impl") && is_at(item, item.len() - 1, "{")
}

fn repeats_impls(item: &[Token]) -> bool {
    repetition(item) == Some(item.len()) && items(&item[1].inner).into_iter().all(is_impl)
}

fn classify(tokens: &[Token], at: usize, parent: Kind) -> Node {
    let keyword = tokens.get(at).map_or("", |token| &token.text);
    let name =
        tokens.get(at + 1 + usize::from(is_at(tokens, at + 1, "mut"))).and_then(Token::ident);
    let body = &tokens[tokens.len() - 1];
    let named = |kind: Kind, name: &str| Node {
        kind,
        name: name.to_owned(),
        is_function: keyword == "fn",
        ..Node::default()
    };
    match (parent, keyword, name) {
        (Kind::Impl | Kind::Trait, "fn" | "const", Some(name)) => named(Kind::Member, name),
        (Kind::Impl | Kind::Trait, ..) => Node::default(),
        _ if is_impl(tokens) => Node {
            header: Header::of(&tokens[at + 1..tokens.len() - 1]),
            body_at: body.span.start,
            ..named(Kind::Impl, "")
        },
        (Kind::Macro, ..) => named(Kind::Repetition, ""),
        (_, "mod", Some(name)) if body.is("{") => named(Kind::Module, name),
        (_, "trait", Some(name)) => named(Kind::Trait, name),
        (_, "struct" | "union", Some(name)) => named(Kind::Type, name),
        (_, "enum", Some(name)) => {
            let variants = split_commas(&body.inner)
                .filter_map(|variant| outer_attributes(variant).1.first()?.ident());
            Node { path: variants.map(str::to_owned).collect(), ..named(Kind::Type, name) }
        }
        (_, "const", Some("_")) => named(Kind::Invocation, ""),
        (_, "fn" | "const" | "static" | "type", Some(name)) => named(Kind::Item, name),
        (_, "use", _) => match import(tokens, at).as_ref().map(|(leaves, _)| &leaves[..]) {
            Some([leaf]) => Node {
                path: leaf.path().into_iter().map(str::to_owned).collect(),
                is_foreign: leaf.leading_colons.is_some()
                    || ["std", "core", "alloc"].contains(&&*leaf.segments[0].text),
                ..named(Kind::Import, leaf.binding().unwrap_or_default())
            },
            _ => Node::default(),
        },
        _ => match macro_definition(tokens, at) {
            Some((name, _)) => named(Kind::Macro, name.ident().unwrap_or_default()),
            None => (at..tokens.len())
                .find_map(|index| macro_call(tokens, index))
                .map_or_else(Node::default, |(name, _)| named(Kind::Invocation, name)),
        },
    }
}
