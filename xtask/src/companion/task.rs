//! One problem, as the extension sends it.

use crate::address::Address;
use crate::files::is_plain_name;
use anyhow::{ensure, Result};
use serde::Deserialize;

const WORDS_IN_A_NAME: usize = 3;

/// The fields that we use, of the JSON that the extension's README describes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    pub url: String,
    pub interactive: Option<bool>,
    /// In milliseconds.
    pub(super) time_limit: Option<f64>,
    /// In megabytes.
    pub(super) memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    pub input: Option<Stream>,
    pub output: Option<Stream>,
    pub(super) batch: Option<Batch>,
}

/// Where the input comes from, or where the output goes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    #[serde(rename = "type")]
    kind: Option<String>,
    file_name: Option<String>,
    pattern: Option<String>,
}

impl Stream {
    /// The file's name, or `None` for a standard stream. An error is a name that cannot be used.
    pub fn file(&self) -> Result<Option<String>, &str> {
        match (self.kind.as_deref(), &self.file_name) {
            (None | Some("stdin" | "stdout"), _) => Ok(None),
            (_, Some(name)) if is_plain_name(name) => Ok(Some(name.clone())),
            (_, name) => Err(name.as_ref().or(self.pattern.as_ref()).map_or("", String::as_str)),
        }
    }
}

#[derive(Clone, Deserialize, Hash, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// A contest arrives as one request for each problem.
#[derive(Clone, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Task {
    /// One task, several in a row, or an array of them.
    pub fn parse_all(json: &str) -> Result<Vec<Self>> {
        let tasks: Vec<Self> = if json.trim_start().starts_with('[') {
            serde_json::from_str(json)?
        } else {
            serde_json::Deserializer::from_str(json).into_iter().collect::<Result<_, _>>()?
        };
        ensure!(!tasks.is_empty(), "there is no problem in it");
        Ok(tasks)
    }

    pub fn address(&self) -> Address {
        Address::new(&self.url, &self.name)
    }

    /// Whether it is not part of a contest that arrives as a whole.
    pub fn is_alone(&self) -> bool {
        self.batch.as_ref().is_none_or(|batch| batch.size <= 1)
    }

    /// A short name that is well formed: the problem's id, or else the start of its title, or else
    /// something of its URL.
    pub fn crate_name(&self) -> String {
        let title =
            slug(&self.name).split('-').take(WORDS_IN_A_NAME).collect::<Vec<&str>>().join("-");
        let name = match self.address().short_id() {
            Some(id) => slug(&id),
            None if title.bytes().filter(u8::is_ascii_alphabetic).count() >= 3 => title,
            None => slug(&self.address().landmarks()),
        };
        if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name
        } else {
            slug(&format!("problem {name}"))
        }
    }
}

/// The Latin words and numbers of a text, with hyphens between and room left for a suffix.
fn slug(text: &str) -> String {
    let text = text.replace(['\'', '’'], "");
    let words: Vec<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let whole = words.join("-").to_ascii_lowercase();
    whole[..whole.len().min(crate::scaffold::MAX_NAME - 8)].trim_end_matches('-').to_owned()
}
