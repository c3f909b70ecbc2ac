//! From clauses to kinds, parameters and moves.

use super::grammar::{Clause, MoveClause};
use crate::rules::{Kind, Move, Part, Rules, Set};
use crate::rules::{FIRST_LOOP, FIRST_PARAMETER, MAX_PARTS, UNNAMED, VARIABLES};
use grundy_formula::syntax::{
    fail, introduce, is_reserved, plain_names, Form, Mistake, Node, Scope,
};
use grundy_formula::{Binary, Term};
use itertools::Itertools;

const MAX_KINDS: usize = 32;
const MAX_MOVES: usize = 500;
const MAX_WHERES: usize = 32;
/// The search copies the terms of the rules many times.
const MAX_SIZE: usize = 2_000;

type Result<T> = std::result::Result<T, Mistake>;

pub fn rules(clauses: &[Clause<'_>]) -> Result<Rules> {
    let mut rules = Rules { kinds: Vec::new(), parameters: Vec::new(), is_misere: false };
    let mut moves: Vec<(usize, &MoveClause<'_>)> = Vec::new();
    let mut conditions: Vec<&Node<'_>> = Vec::new();
    for clause in clauses {
        match clause {
            Clause::Misere => rules.is_misere = true,
            Clause::Where(condition) => conditions.push(condition),
            Clause::Move(clause) => moves.push((declare(&mut rules, &clause.head)?, clause)),
        }
    }
    if moves.is_empty() {
        return fail(&(0..0), "the rules have no move, such as `n -> n - 1`");
    } else if let Some(extra) = conditions.get(MAX_WHERES) {
        return fail(&extra.span, format!("there are over {MAX_WHERES} `where` clauses"));
    }
    for name in conditions.iter().flat_map(|condition| condition.names()) {
        if !(0..rules.kinds.len()).any(|kind| rules.names(kind).contains(&name.text)) {
            if rules.parameter_variables().end == FIRST_LOOP {
                let most = FIRST_LOOP - FIRST_PARAMETER;
                return fail(&name.span, format!("there are over {most} parameters"));
            }
            rules.parameters.push(introduce(name)?.to_owned());
        }
    }
    for condition in conditions {
        restrict(&mut rules, condition)?;
    }
    for (kind, clause) in moves {
        let options = options(&rules, kind, clause)?;
        rules.kinds[kind].moves.extend(options);
        if rules.moves().count() > MAX_MOVES {
            let message = format!("the rules have over {MAX_MOVES} options; use `for`");
            return fail(&clause.head.span, message);
        }
    }
    Ok(rules)
}

/// The name of a position's kind, and its numbers.
fn position<'n, 't>(node: &'n Node<'t>, rules: &Rules) -> (Option<&'t str>, &'n [Node<'t>]) {
    let is_function = |name: &str| grundy_formula::Unary::all().any(|own| own.name() == name);
    match &node.form {
        Form::Call(name, _) if is_function(name) && rules.kind_named(name).is_none() => {
            (None, std::slice::from_ref(node))
        }
        Form::Call(name, numbers) if !is_reserved(name) => (Some(name), numbers),
        Form::Tuple(numbers) => (None, numbers),
        _ => (None, std::slice::from_ref(node)),
    }
}

/// The kind that a clause starts with, which is added if it is new.
fn declare(rules: &mut Rules, head: &Node<'_>) -> Result<usize> {
    let (name, numbers) = match &head.form {
        Form::Call(name, numbers) if !is_reserved(name) => (Some(*name), &numbers[..]),
        _ => position(head, rules),
    };
    let numbers = plain_names(numbers)?;
    if let Some(kind) = rules.kind_named(name.unwrap_or(UNNAMED)) {
        let before = &rules.kinds[kind].numbers;
        if *before != numbers {
            let message = format!("an earlier clause names these numbers {}", before.join(", "));
            return fail(&head.span, message);
        }
        return Ok(kind);
    } else if numbers.len() > FIRST_PARAMETER {
        return fail(&head.span, format!("a position has at most {FIRST_PARAMETER} numbers"));
    } else if rules.kinds.len() == MAX_KINDS {
        return fail(&head.span, format!("there are over {MAX_KINDS} kinds of position"));
    }
    rules.kinds.push(Kind {
        name: name.map(str::to_owned),
        numbers: numbers.into_iter().map(str::to_owned).collect(),
        exists: Term::Number(1),
        moves: Vec::new(),
    });
    Ok(rules.kinds.len() - 1)
}

fn scope(rules: &Rules, kind: usize) -> Scope<'_> {
    Scope::new(rules.names(kind).into_iter().zip(rules.axes(kind)))
}

fn check_size<'a>(mut terms: impl Iterator<Item = &'a Term>, node: &Node<'_>) -> Result<()> {
    if terms.any(|term| term.all().nth(MAX_SIZE).is_some()) {
        return fail(&node.span, "a term of this clause is too large");
    }
    Ok(())
}

/// Adds a `where` to each kind that has all its names.
fn restrict(rules: &mut Rules, node: &Node<'_>) -> Result<()> {
    let has_all = |&kind: &usize| node.names().all(|name| rules.names(kind).contains(&name.text));
    let kinds: Vec<usize> = (0..rules.kinds.len()).filter(has_all).collect();
    if kinds.is_empty() {
        let message = "no kind of position has all these names; give each kind its own `where`";
        return fail(&node.span, message);
    }
    for kind in kinds {
        let condition = scope(rules, kind).condition(node)?;
        check_size([&condition].into_iter(), node)?;
        rules.kinds[kind].exists = rules.kinds[kind].exists.with(Binary::And, condition);
    }
    Ok(())
}

fn options<'t>(rules: &'t Rules, kind: usize, clause: &MoveClause<'t>) -> Result<Vec<Move>> {
    let mut scope = scope(rules, kind);
    let mut loops: Vec<Set> = Vec::new();
    for (variable, (name, members)) in (FIRST_LOOP..).zip(&clause.loops) {
        let (span, name) = (&name.span, introduce(name)?);
        if scope.get(name).is_some() {
            let message = format!("`{name}` is taken by the position, a `where` or another `for`");
            return fail(span, message);
        } else if variable == VARIABLES {
            return fail(span, format!("a clause has at most {} loops", VARIABLES - FIRST_LOOP));
        }
        loops.push(set(&scope, members)?);
        scope.variables.push((name, variable));
    }
    let condition = clause.condition.as_ref().map_or(Ok(1.into()), |own| scope.condition(own))?;
    let option = |nodes: &Vec<Node<'_>>| {
        let parts = parts(rules, &scope, nodes)?;
        Ok(Move { loops: loops.clone(), condition: condition.clone(), parts })
    };
    let options: Vec<Move> = clause.options.iter().map(option).try_collect()?;
    check_loops(clause)?;
    check_size(options.iter().flat_map(Move::terms), &clause.head)?;
    Ok(options)
}

/// A loop that is empty would take away an option that seems not to depend on it.
fn check_loops(clause: &MoveClause<'_>) -> Result<()> {
    let uses = |node: &Node<'_>, name: &Node<'_>| node.names().any(|own| own.text == name.text);
    for (depth, (name, _)) in clause.loops.iter().enumerate() {
        let later = clause.loops[depth + 1..].iter().map(|(_, set)| set);
        let mut users = clause.options.iter().flatten().chain(later).chain(&clause.condition);
        if !users.any(|node| uses(node, name)) {
            return fail(&name.span, format!("`{}` is never used", name.text));
        }
    }
    let uses_a_loop = |parts: &&Vec<Node<'_>>| {
        clause.loops.iter().any(|(name, _)| parts.iter().any(|part| uses(part, name)))
    };
    let (looping, plain): (Vec<_>, Vec<_>) = clause.options.iter().partition(uses_a_loop);
    let Some(parts) = plain.first().filter(|_| !looping.is_empty()) else { return Ok(()) };
    let (head, option) = (clause.head.text, parts.iter().map(|part| part.text).join(", "));
    fail(
        &(parts[0].span.start..parts[parts.len() - 1].span.end),
        format!(
            "`{option}` uses no loop, but is a move only where the loop has a value; \
             give it a clause of its own: `{head} -> {option}`"
        ),
    )
}

fn set(scope: &Scope<'_>, node: &Node<'_>) -> Result<Set> {
    let number = |node: &Node<'_>| scope.number(node);
    let call =
        if let Form::Call(name, own) = &node.form { (*name, &own[..]) } else { ("", &[][..]) };
    Ok(match (&node.form, call) {
        (Form::Range { ends, has_last: true }, _) => {
            Set::Range(number(&ends[0])?, number(&ends[1])?)
        }
        (Form::Range { ends, .. }, _) => {
            Set::Range(number(&ends[0])?, number(&ends[1])?.with(Binary::Subtract, 1))
        }
        (Form::List(items), _) => Set::List(items.iter().map(number).try_collect()?),
        (_, ("divisors", [n])) => Set::Divisors(number(n)?),
        (_, ("digits", [n])) => Set::Digits(number(n)?),
        (_, ("primes", [n])) => Set::Primes(number(n)?),
        (_, ("powers", [k, n])) => Set::Powers(number(k)?, number(n)?),
        (_, (name, _)) if name != name.to_lowercase() => {
            return fail(&node.span, format!("write `{}` in lower case", name.to_lowercase()))
        }
        _ => {
            let sets = "a..b, a..=b, [1, 3, 4], divisors(n), digits(n), primes(n) or powers(k, n)";
            return fail(&node.span, format!("expected a set: {sets}"));
        }
    })
}

fn parts(rules: &Rules, scope: &Scope<'_>, nodes: &[Node<'_>]) -> Result<Vec<Part>> {
    match nodes {
        [only] if only.text == "nothing" && rules.is_misere => {
            let message =
                "under `misere`, move to a position that has no move, and not to `nothing`";
            fail(&only.span, message)
        }
        [only] if only.text == "nothing" => Ok(Vec::new()),
        [_, second, ..] if rules.is_misere => fail(
            &second.span,
            "under `misere` a position cannot split, as Grundy values do not tell who wins",
        ),
        _ if nodes.len() > MAX_PARTS => {
            fail(&nodes[MAX_PARTS].span, format!("an option leaves at most {MAX_PARTS} positions"))
        }
        _ => nodes.iter().map(|node| part(rules, scope, node)).collect(),
    }
}

fn part(rules: &Rules, scope: &Scope<'_>, node: &Node<'_>) -> Result<Part> {
    let (name, numbers) = position(node, rules);
    let kind = match (rules.kind_named(name.unwrap_or(UNNAMED)), name) {
        (Some(kind), _) => kind,
        (None, Some(name)) if is_reserved(&name.to_lowercase()) => {
            return fail(&node.span, format!("write `{}` in lower case", name.to_lowercase()))
        }
        (None, Some(name)) => {
            let message = format!("no clause starts with `{name}(…) ->`, and it is no function");
            return fail(&node.span, message);
        }
        (None, None) => {
            return fail(&node.span, "say which kind of position this is, as in `path(n - 1)`")
        }
    };
    let own = &rules.kinds[kind].numbers;
    if numbers.len() != own.len() {
        return fail(&node.span, format!("expected a position like ({})", own.join(", ")));
    }
    Ok(Part { kind, numbers: numbers.iter().map(|number| scope.number(number)).try_collect()? })
}
