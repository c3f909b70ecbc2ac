//! Which numbers in a module are addresses, as the linker's relocations say.

use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::Range;
use wasmparser::{KnownCustom, Linking, Parser, Payload, RelocationType, SymbolInfo};

/// What a number points to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Address {
    /// A constant or a static, by where it is in a data segment.
    Data {
        segment: usize,
        start: usize,
        end: usize,
    },
    Function(usize),
}

/// The addresses, by where they are in the file.
pub struct Relocations(BTreeMap<u64, Address>);

impl Relocations {
    /// `None` if the module does not say.
    pub fn of(wasm: &[u8]) -> Result<Option<Self>> {
        let mut section_starts: Vec<u64> = Vec::new();
        let mut symbols: Option<Vec<Option<Address>>> = None;
        let mut addresses: BTreeMap<u64, Address> = BTreeMap::new();
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start));
            let Payload::CustomSection(section) = payload else { continue };
            match section.as_known() {
                KnownCustom::Linking(linking) => {
                    for part in linking.subsections() {
                        if let Linking::SymbolTable(table) = part? {
                            let all = table.into_iter().map(|symbol| symbol.map(address));
                            symbols = Some(all.collect::<Result<_, _>>()?);
                        }
                    }
                }
                KnownCustom::Reloc(relocations) => {
                    let start = section_starts.get(relocations.section_index() as usize);
                    let (Some(start), Some(symbols)) = (start, &symbols) else { return Ok(None) };
                    for entry in relocations.entries() {
                        let entry = entry?;
                        if let Some(&Some(address)) = symbols.get(entry.index as usize) {
                            if entry.ty != RelocationType::FunctionIndexLeb {
                                addresses.insert(start + u64::from(entry.offset), address);
                            }
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(symbols.map(|_| Self(addresses)))
    }

    pub fn within(&self, bytes: Range<u64>) -> impl Iterator<Item = Address> + '_ {
        self.0.range(bytes).map(|(_, &address)| address)
    }
}

fn address(symbol: SymbolInfo<'_>) -> Option<Address> {
    match symbol {
        SymbolInfo::Func { index, .. } => Some(Address::Function(index as usize)),
        SymbolInfo::Data { symbol: Some(data), .. } => {
            let (segment, start) = (data.index as usize, data.offset as usize);
            Some(Address::Data { segment, start, end: start + data.size as usize })
        }
        _ => None,
    }
}
