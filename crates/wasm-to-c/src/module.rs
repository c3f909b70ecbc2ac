//! The parts of a module that translation needs.

use crate::expression::Width;
use anyhow::{bail, ensure, Context, Result};
use std::collections::BTreeMap;
use wasmparser::{ConstExpr, DataKind, ElementItems, ElementKind, ExternalKind, KnownCustom};
use wasmparser::{Name, Operator, Parser, Payload, TypeRef};

#[derive(PartialEq, Eq)]
pub struct Signature {
    pub parameters: Vec<Width>,
    pub result: Option<Width>,
}

impl Signature {
    /// The head of a C function; a prototype if there are no `names`.
    pub fn declare(&self, name: &str, names: &[String]) -> String {
        let parameters =
            self.parameters.iter().enumerate().map(|(index, width)| match names.get(index) {
                Some(name) => format!("{width} {name}"),
                None => width.to_string(),
            });
        let parameters =
            parameters.reduce(|all, next| format!("{all},{next}")).unwrap_or_else(|| "void".into());
        format!(
            "static {} {name}({parameters})",
            self.result.map_or_else(|| "void".into(), |width| width.to_string())
        )
    }
}

#[derive(Default)]
pub struct Function<'a> {
    /// Its path in Rust, if the module says.
    pub name: String,
    pub signature: usize,
    /// The runtime's function, if it is an import.
    pub import: Option<&'static str>,
    pub locals: Vec<Width>,
    pub code: Vec<Operator<'a>>,
}

#[derive(Default)]
pub struct Module<'a> {
    pub signatures: Vec<Signature>,
    pub functions: Vec<Function<'a>>,
    pub globals: Vec<(Width, u64)>,
    pub stack_pointer: Option<u32>,
    /// The function in each slot.
    table: BTreeMap<u64, usize>,
    pub data: Vec<(u64, &'a [u8])>,
    pub initial_pages: u64,
    pub entry: usize,
}

impl<'a> Module<'a> {
    pub fn parse(wasm: &'a [u8]) -> Result<Self> {
        let mut module = Self::default();
        let (mut entry, mut next_body) = (None, 0);
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(types) => {
                    for signature in types.into_iter_err_on_gc_types() {
                        let signature = signature?;
                        ensure!(
                            signature.results().len() <= 1,
                            "unsupported: functions with several results"
                        );
                        module.signatures.push(Signature {
                            parameters: signature
                                .params()
                                .iter()
                                .map(|&kind| Width::of(kind))
                                .collect::<Result<_>>()?,
                            result: signature
                                .results()
                                .first()
                                .map(|&kind| Width::of(kind))
                                .transpose()?,
                        });
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let import = import?;
                        let (TypeRef::Func(signature), Some(provided)) =
                            (import.ty, crate::runtime::import(import.module, import.name))
                        else {
                            bail!("unsupported import `{}.{}`", import.module, import.name);
                        };
                        module.functions.push(Function {
                            signature: signature as usize,
                            import: Some(provided),
                            ..Function::default()
                        });
                        next_body += 1;
                    }
                }
                Payload::FunctionSection(signatures) => {
                    for signature in signatures {
                        module.functions.push(Function {
                            signature: signature? as usize,
                            ..Function::default()
                        });
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let function =
                        module.functions.get_mut(next_body).context("a body has no function")?;
                    for group in body.get_locals_reader()? {
                        let (count, kind) = group?;
                        function
                            .locals
                            .extend(std::iter::repeat_n(Width::of(kind)?, count as usize));
                    }
                    function.code =
                        body.get_operators_reader()?.into_iter().collect::<Result<_, _>>()?;
                    next_body += 1;
                }
                Payload::ExportSection(exports) => {
                    let mut exports = exports.into_iter().flatten();
                    entry = exports
                        .find(|export| export.name == "entry" && export.kind == ExternalKind::Func);
                }
                other => module.read_state(other)?,
            }
        }
        module.entry = entry.context("the module exports no `entry`")?.index as usize;
        Ok(module)
    }

    /// Reads the sections that are not about code.
    fn read_state(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::MemorySection(memories) => {
                self.initial_pages =
                    memories.into_iter().next().transpose()?.map_or(0, |memory| memory.initial);
            }
            Payload::GlobalSection(globals) => {
                for global in globals {
                    let global = global?;
                    self.globals
                        .push((Width::of(global.ty.content_type)?, constant(&global.init_expr)?));
                }
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    let element = element?;
                    let (
                        ElementKind::Active { offset_expr, .. },
                        ElementItems::Functions(functions),
                    ) = (element.kind, element.items)
                    else {
                        bail!("unsupported: a table that is filled at run time");
                    };
                    for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
                        self.table.insert(slot, function? as usize);
                    }
                }
            }
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else {
                        bail!("unsupported: passive data")
                    };
                    self.data.push((constant(&offset_expr)?, segment.data));
                }
            }
            Payload::StartSection { .. } => bail!("unsupported: a start function"),
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(names) = section.as_known() {
                    names.flatten().for_each(|names| self.read_names(names));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_names(&mut self, names: Name<'_>) {
        match names {
            Name::Function(names) => {
                for naming in names.into_iter().flatten() {
                    if let Some(function) = self.functions.get_mut(naming.index as usize) {
                        function.name = format!("{:#}", rustc_demangle::demangle(naming.name));
                    }
                }
            }
            Name::Global(names) => {
                let found =
                    names.into_iter().flatten().find(|naming| naming.name == "__stack_pointer");
                self.stack_pointer = found.map(|naming| naming.index);
            }
            _ => {}
        }
    }

    pub fn signature(&self, function: usize) -> &Signature {
        &self.signatures[self.functions[function].signature]
    }

    pub fn c_name(&self, function: usize) -> String {
        self.functions[function].import.map_or_else(|| format!("F{function}"), str::to_owned)
    }

    /// (slot, function) for everything that an indirect call with this signature can reach.
    pub fn table_entries(&self, signature: usize) -> impl Iterator<Item = (u64, usize)> + '_ {
        let entries = self.table.iter().map(|(&slot, &function)| (slot, function));
        entries
            .filter(move |&(_, function)| *self.signature(function) == self.signatures[signature])
    }
}

fn constant(expression: &ConstExpr<'_>) -> Result<u64> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(u64::from(value as u32)),
        Operator::I64Const { value } => Ok(value as u64),
        other => bail!("unsupported constant `{}`", crate::instructions::name(&other)),
    }
}
