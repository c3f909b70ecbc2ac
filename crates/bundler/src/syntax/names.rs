//! Names, as plain words.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Every word of a text, those in its strings too, as a format string can name a variable.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// A new name for each place of each long name. The commonest get the shortest.
pub fn short_names(
    places: BTreeMap<&str, Vec<Range<usize>>>,
    taken: &BTreeSet<&str>,
) -> Vec<(Range<usize>, String)> {
    let mut names: Vec<(&str, Vec<Range<usize>>)> = places.into_iter().collect();
    names.retain(|(name, _)| name.len() > 2);
    names.sort_by_key(|(_, places)| std::cmp::Reverse(places.len()));
    let endings = ["".to_owned()].into_iter().chain((0..).map(|number: usize| number.to_string()));
    let all = endings.flat_map(|ending| ('A'..='Z').map(move |first| format!("{first}{ending}")));

    let mut renamed: Vec<(Range<usize>, String)> = Vec::new();
    for ((_, places), short) in names.into_iter().zip(all.filter(|new| !taken.contains(&**new))) {
        renamed.extend(places.into_iter().map(|place| (place, short.clone())));
    }
    renamed
}
