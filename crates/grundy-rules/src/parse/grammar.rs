//! The clauses of the rules, as they were written.

use grundy_formula::syntax::{Dialect, Mistake, Node, Parser};

pub enum Clause<'t> {
    Misere,
    Where(Node<'t>),
    Move(MoveClause<'t>),
}

pub struct MoveClause<'t> {
    pub head: Node<'t>,
    /// The parts of each.
    pub options: Vec<Vec<Node<'t>>>,
    /// The name and the set of each.
    pub loops: Vec<(Node<'t>, Node<'t>)>,
    pub condition: Option<Node<'t>>,
}

pub fn clauses(text: &str) -> Result<Vec<Clause<'_>>, Mistake> {
    Parser::clauses(text, Dialect::Rules, |parser| {
        if parser.take("misere") {
            Ok(Clause::Misere)
        } else if parser.take("where") {
            parser.expression().map(Clause::Where)
        } else {
            move_clause(parser).map(Clause::Move)
        }
    })
}

fn move_clause<'t>(parser: &mut Parser<'t>) -> Result<MoveClause<'t>, Mistake> {
    let head = parser.atom("a position, such as `n` or `(a, b)`")?;
    parser.expect("->")?;
    let mut options: Vec<Vec<Node<'t>>> = Vec::new();
    while options.is_empty() || parser.take("or") {
        let mut parts = vec![parser.number()?];
        while parser.take(",") {
            parts.push(parser.number()?);
        }
        options.push(parts);
    }
    let mut loops: Vec<(Node<'t>, Node<'t>)> = Vec::new();
    while parser.take("for") {
        let name = parser.atom("a name")?;
        parser.expect("in")?;
        loops.push((name, parser.range()?));
    }
    let condition = parser.take("if").then(|| parser.expression()).transpose()?;
    Ok(MoveClause { head, options, loops, condition })
}
