//! One function: the operand stack folds into expressions, and blocks become `goto`s.

use crate::expression::{atom, call, Expression, Input, Width};
use crate::instructions;
use crate::module::{Module, Signature};
use anyhow::{bail, Context, Result};
use wasmparser::{BlockType, Operator};

/// Longer expressions go to a variable, which bounds line length and nesting for old compilers.
const MAX_EXPRESSION: usize = 100;

/// `a` to `z`, then `a0` to `z0`, and so on. None is a keyword or a name of the runtime.
pub fn variable_name(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    (index / 26)
        .checked_sub(1)
        .map_or_else(|| letter.to_string(), |round| format!("{letter}{round}"))
}

/// The function's text, in pieces that a line may break between.
pub fn translate(module: &Module<'_>, index: usize) -> Result<Vec<String>> {
    let (function, signature) = (&module.functions[index], module.signature(index));
    let mut translator = Translator {
        module,
        variables: [&signature.parameters[..], &function.locals].concat(),
        statements: Vec::new(),
        stack: Vec::new(),
        blocks: Vec::new(),
        labels: 0,
        dead_depth: None,
    };
    translator.open(signature.result, false);
    let result = translator.blocks[0].result;
    for operator in &function.code {
        translator.step(operator)?;
    }

    let names: Vec<String> = (0..translator.variables.len()).map(variable_name).collect();
    let mut pieces = vec![signature.declare(&module.c_name(index), &names) + "{"];
    for width in [Width::Narrow, Width::Wide] {
        let own = (signature.parameters.len()..names.len())
            .filter(|&at| translator.variables[at] == width);
        let own: Vec<String> = own.map(|at| format!("{}=0", names[at])).collect();
        pieces.extend(own.chunks(24).map(|some| format!("{width} {};", some.join(","))));
    }
    pieces.extend(translator.statements);
    pieces
        .push(result.map_or_else(|| ";}".into(), |result| format!("return {};}}", names[result])));
    Ok(pieces)
}

struct Block {
    /// Given out on the first jump.
    label: Option<String>,
    /// For a loop, the statement that is kept free for its label.
    loop_start: Option<usize>,
    /// For an `if`, the label that is still to be placed where its condition fails.
    otherwise: Option<String>,
    /// The variable that takes its result.
    result: Option<usize>,
    stack_height: usize,
}

struct Translator<'a> {
    module: &'a Module<'a>,
    variables: Vec<Width>,
    statements: Vec<String>,
    stack: Vec<Expression>,
    blocks: Vec<Block>,
    labels: usize,
    /// In unreachable code: how many blocks have opened since it began.
    dead_depth: Option<usize>,
}

impl Translator<'_> {
    fn step(&mut self, operator: &Operator<'_>) -> Result<()> {
        use Operator::*;
        match (operator, self.dead_depth) {
            (Else | End, None | Some(0)) => return self.close(matches!(operator, Else)),
            (Block { .. } | Loop { .. } | If { .. }, Some(depth)) => {
                self.dead_depth = Some(depth + 1)
            }
            (End, Some(depth)) => self.dead_depth = Some(depth - 1),
            (_, Some(_)) | (Nop, _) => {}
            (Block { blockty } | Loop { blockty }, _) => {
                self.open(result_of(*blockty)?, matches!(operator, Loop { .. }))
            }
            (If { blockty }, _) => {
                let condition = self.pop()?;
                self.open(result_of(*blockty)?, false);
                let label = self.new_label();
                self.statements.push(format!("if({})goto {label};", condition.equals_zero().text));
                self.blocks.last_mut().context("no block is open")?.otherwise = Some(label);
            }
            (BrIf { relative_depth }, _) => {
                let condition = self.pop()?.text;
                let jump = self.jump(*relative_depth as usize)?;
                let is_one_statement = jump.matches(';').count() == 1;
                self.statements.push(if is_one_statement {
                    format!("if({condition}){jump}")
                } else {
                    format!("if({condition}){{{jump}}}")
                });
            }
            (Br { .. } | Return | BrTable { .. } | Unreachable, _) => {
                self.leave(operator)?;
                self.dead_depth = Some(0);
            }
            _ => self.effect(operator)?,
        }
        Ok(())
    }

    /// An instruction that control never comes back from.
    fn leave(&mut self, operator: &Operator<'_>) -> Result<()> {
        let last = match operator {
            Operator::Br { relative_depth } => self.jump(*relative_depth as usize)?,
            Operator::Return => self.jump(self.blocks.len() - 1)?,
            Operator::BrTable { targets } => {
                let selector = self.pop()?.text;
                self.statements.push(format!("switch({selector}){{"));
                let depths: Vec<u32> = targets.targets().collect::<Result<_, _>>()?;
                for (case, &depth) in
                    depths.iter().enumerate().filter(|(_, &depth)| depth != targets.default())
                {
                    let jump = if depths.get(case + 1) == Some(&depth) {
                        String::new()
                    } else {
                        self.jump(depth as usize)?
                    };
                    self.statements.push(format!("case {case}:{jump}"));
                }
                format!("}}{}", self.jump(targets.default() as usize)?)
            }
            _ => "Trap();".to_owned(),
        };
        self.statements.push(last);
        Ok(())
    }

    /// An instruction that is not about control flow.
    fn effect(&mut self, operator: &Operator<'_>) -> Result<()> {
        use Operator::*;
        match *operator {
            Drop => drop(self.pop()?),
            LocalGet { local_index } => self.stack.push(self.variable(local_index as usize)),
            LocalSet { local_index } | LocalTee { local_index } => {
                let value = self.pop()?;
                self.assign(local_index as usize, &value);
                self.stack.extend(
                    matches!(operator, LocalTee { .. })
                        .then(|| self.variable(local_index as usize)),
                );
            }
            GlobalGet { global_index } => {
                let width = self.module.globals[global_index as usize].0;
                self.stack.push(atom(format!("G{global_index}"), width, vec![Input::State]));
            }
            GlobalSet { global_index } => {
                let value = self.pop()?.text;
                self.change_state(format!("G{global_index}={value}"), None);
            }
            Call { function_index } => {
                let function = function_index as usize;
                self.call(&self.module.c_name(function), self.module.signature(function), 0)?;
            }
            CallIndirect { type_index, .. } => self.call(
                &format!("D{type_index}"),
                &self.module.signatures[type_index as usize],
                1,
            )?,
            MemoryGrow { .. } => self.call(
                "Grow",
                &Signature { parameters: vec![Width::Narrow], result: Some(Width::Narrow) },
                0,
            )?,
            MemoryCopy { .. } | MemoryFill { .. } => {
                let name = if matches!(operator, MemoryCopy { .. }) { "Copy" } else { "Fill" };
                self.call(
                    name,
                    &Signature { parameters: vec![Width::Narrow; 3], result: None },
                    0,
                )?;
            }
            _ => match instructions::store(operator) {
                Some((name, memarg)) => {
                    let (value, base) = (self.pop()?, self.pop()?);
                    self.change_state(
                        call(name, &[instructions::address(base, memarg), value], Width::Narrow)
                            .text,
                        None,
                    );
                }
                None => self.compute(operator)?,
            },
        }
        Ok(())
    }

    fn compute(&mut self, operator: &Operator<'_>) -> Result<()> {
        let stack_pointer = self.module.stack_pointer.map(|index| format!("G{index}"));
        let (operands, value) = match (operator, &self.stack[..]) {
            (Operator::Select | Operator::TypedSelect { .. }, [.., yes, no, condition]) => {
                (3, Some(condition.clone().select(yes.clone(), no.clone())))
            }
            // This is how a function claims its frame, and a full stack must not wrap around.
            (Operator::I32Sub, [.., top, size]) if Some(&top.text) == stack_pointer.as_ref() => {
                (2, Some(call("Claim", &[top.clone(), size.clone()], Width::Narrow)))
            }
            (_, stack) => {
                let unary = || Some((1, instructions::unary(operator, stack.last()?.clone())?));
                let binary = || {
                    stack.last_chunk().and_then(|[a, b]| {
                        Some((2, instructions::binary(operator, a.clone(), b.clone())?))
                    })
                };
                let found = instructions::nullary(operator)
                    .map(|value| (0, value))
                    .or_else(unary)
                    .or_else(binary);
                found.map_or((0, None), |(operands, value)| (operands, Some(value)))
            }
        };
        let Some(mut value) = value else {
            bail!("unsupported instruction `{}`", instructions::name(operator))
        };
        self.stack.truncate(self.stack.len() - operands);
        if value.text.len() > MAX_EXPRESSION {
            value = self.save(&value.text, value.width);
        }
        self.stack.push(value);
        Ok(())
    }

    fn pop(&mut self) -> Result<Expression> {
        self.stack.pop().context("the operand stack is empty")
    }

    fn variable(&self, index: usize) -> Expression {
        atom(variable_name(index), self.variables[index], vec![Input::Variable(index)])
    }

    fn new_variable(&mut self, width: Width) -> usize {
        self.variables.push(width);
        self.variables.len() - 1
    }

    /// Evaluates `text` now, into a variable that nothing else writes.
    fn save(&mut self, text: &str, width: Width) -> Expression {
        let name = variable_name(self.new_variable(width));
        self.statements.push(format!("{name}={text};"));
        atom(name, width, Vec::new())
    }

    /// Evaluates the waiting expressions that have an input which is about to change.
    fn settle(&mut self, changes: impl Fn(&Input) -> bool) {
        for at in 0..self.stack.len() {
            if self.stack[at].inputs.iter().any(&changes) {
                self.stack[at] = self.save(&self.stack[at].text.clone(), self.stack[at].width);
            }
        }
    }

    fn assign(&mut self, variable: usize, value: &Expression) {
        self.settle(|input| *input == Input::Variable(variable));
        // A value that was saved just now can go straight to its variable.
        let is_newest =
            value.inputs.is_empty() && value.text == variable_name(self.variables.len() - 1);
        let saved =
            self.statements.last().and_then(|last| last.strip_prefix(&format!("{}=", value.text)));
        if let Some(rest) = saved.filter(|_| is_newest).map(str::to_owned) {
            self.statements.pop();
            self.variables.pop();
            return self.statements.push(format!("{}={rest}", variable_name(variable)));
        }
        self.statements.push(format!("{}={};", variable_name(variable), value.text));
    }

    fn change_state(&mut self, text: String, result: Option<Width>) {
        self.settle(|input| *input == Input::State);
        match result {
            Some(width) => {
                let value = self.save(&text, width);
                self.stack.push(value);
            }
            None => self.statements.push(text + ";"),
        }
    }

    fn call(&mut self, name: &str, signature: &Signature, extra_arguments: usize) -> Result<()> {
        let first = self.stack.len().checked_sub(signature.parameters.len() + extra_arguments);
        let arguments = self.stack.split_off(first.context("a call lacks arguments")?);
        self.change_state(call(name, &arguments, Width::Narrow).text, signature.result);
        Ok(())
    }

    fn new_label(&mut self) -> String {
        self.labels += 1;
        variable_name(self.labels - 1)
    }

    fn open(&mut self, result: Option<Width>, is_loop: bool) {
        self.settle(|_| true);
        let loop_start = is_loop.then_some(self.statements.len());
        self.statements.extend(is_loop.then(String::new));
        let result = result.map(|width| self.new_variable(width));
        self.blocks.push(Block {
            label: None,
            loop_start,
            otherwise: None,
            result,
            stack_height: self.stack.len(),
        });
    }

    /// The statements that branch to a block, with its result if it takes one.
    fn jump(&mut self, depth: usize) -> Result<String> {
        let at =
            self.blocks.len().checked_sub(depth + 1).context("a branch leaves its function")?;
        let result = self.blocks[at].result.filter(|_| self.blocks[at].loop_start.is_none());
        let value = result.zip(self.stack.last().map(|value| value.text.clone()));
        if at == 0 {
            return Ok(
                value.map_or_else(|| "return;".into(), |(_, value)| format!("return {value};"))
            );
        }
        let label = self.blocks[at].label.take().unwrap_or_else(|| self.new_label());
        let handover = value.map(|(result, value)| format!("{}={value};", variable_name(result)));
        let jump = format!("{}goto {label};", handover.unwrap_or_default());
        self.blocks[at].label = Some(label);
        Ok(jump)
    }

    /// `else` or `end`.
    fn close(&mut self, is_else: bool) -> Result<()> {
        let falls_through = self.dead_depth.take().is_none();
        if falls_through && is_else {
            let jump = self.jump(0)?;
            self.statements.push(jump);
        }
        let mut block = self.blocks.pop().context("no block is open")?;
        if let Some(result) = block.result.filter(|_| falls_through && !is_else) {
            let value = self.pop()?;
            self.assign(result, &value);
        }
        self.stack.truncate(block.stack_height);
        self.statements.extend(block.otherwise.take().map(|label| format!("{label}:")));
        if is_else {
            self.blocks.push(block);
            return Ok(());
        }
        match (block.label, block.loop_start) {
            (Some(label), Some(start)) => self.statements[start] = format!("{label}:"),
            (label, _) => self.statements.extend(label.map(|label| format!("{label}:"))),
        }
        self.stack.extend(block.result.map(|result| self.variable(result)));
        Ok(())
    }
}

fn result_of(block: BlockType) -> Result<Option<Width>> {
    match block {
        BlockType::Empty => Ok(None),
        BlockType::Type(kind) => Width::of(kind).map(Some),
        BlockType::FuncType(_) => bail!("unsupported: blocks with parameters or several results"),
    }
}
