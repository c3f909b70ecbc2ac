//! Telling problems apart by their addresses.

/// Query keys that choose how a page looks, not which problem it shows.
const COSMETIC: [&str; 6] = ["lang", "language", "locale", "change", "mobile", "v"];

fn without_scheme(url: &str) -> &str {
    let rest = url.trim().split_once("://").map_or(url.trim(), |(_, rest)| rest);
    rest.strip_prefix("www.").unwrap_or(rest)
}

pub fn host(url: &str) -> String {
    without_scheme(url).split(['/', '?', '#', ':']).next().unwrap_or_default().to_ascii_lowercase()
}

/// The parts of the path and the query that identify the problem.
fn parts(url: &str) -> Vec<&str> {
    // A fragment is part of the address only where it is a path of its own.
    let address =
        without_scheme(url).split_once('#').filter(|(_, fragment)| !fragment.contains('/'));
    let parts =
        address.map_or(without_scheme(url), |(address, _)| address).split(['/', '?', '&']).skip(1);
    let is_cosmetic =
        |part: &str| part.split_once('=').is_some_and(|(key, _)| COSMETIC.contains(&key));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty() && !is_cosmetic(part)).collect();
    // These judges show one problem both in its contest and in their archive.
    match (&*host(url), &parts[..]) {
        (
            "codeforces.com",
            ["contest", contest, "problem", index] | ["problemset", "problem", contest, index],
        ) => vec![contest, index],
        ("qoj.ac", ["contest", _, "problem", number]) => vec!["problem", number],
        _ => parts,
    }
}

pub fn same_problem(a: &str, b: &str) -> bool {
    !host(a).is_empty() && host(a) == host(b) && parts(a) == parts(b)
}

/// The site's name and the last two parts that are more than a label, to name a crate after.
pub fn landmarks(url: &str) -> String {
    let host = host(url);
    let site = bundler::Judge::at_host(&host)
        .map_or_else(|| host.split('.').next().unwrap_or_default(), |judge| &judge.name);
    let values = parts(url).into_iter().filter_map(|part| part.rsplit('=').next());
    let values: Vec<&str> = values
        .filter(|value| value.len() <= 2 || value.contains(|c: char| c.is_ascii_digit()))
        .collect();
    format!("{site} {}", values[values.len().saturating_sub(2)..].join(" "))
}
