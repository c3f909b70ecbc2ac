//! Telling problems apart by their addresses and titles.

use bundler::{Judge, Workspace};
use std::collections::BTreeMap;
use url::Url;

/// Query keys that choose how a page looks, not which problem it shows.
const COSMETIC: [&str; 6] = ["lang", "language", "locale", "change", "mobile", "v"];

/// vjudge's names for the judges that we know, in lower case.
const ON_VJUDGE: [(&str, &str); 13] = [
    ("poj", "poj"),
    ("hdu", "hdu"),
    ("codeforces", "codeforces"),
    ("gym", "codeforces"),
    ("atcoder", "atcoder"),
    ("洛谷", "luogu"),
    ("luogu", "luogu"),
    ("qoj", "qoj"),
    ("yosupo", "library-checker"),
    ("kattis", "kattis"),
    ("dmoj", "dmoj"),
    ("libreoj", "libreoj"),
    ("spoj", "spoj"),
];

/// Where a problem is. Any text makes one.
pub struct Address {
    host: String,
    /// The judge's name, so that its mirrors are one site, or else the host.
    site: String,
    /// What the site calls the problem, if we know how it names them.
    id: Option<String>,
    path: Vec<String>,
    query: BTreeMap<String, String>,
    fragment: String,
    title: String,
}

impl Address {
    pub fn new(text: &str, title: &str) -> Self {
        let title = title.trim().to_owned();
        let text = text.trim();
        let with_scheme =
            if text.contains("://") { text.to_owned() } else { format!("https://{text}") };
        let Ok(url) = Url::parse(&with_scheme) else {
            let (path, query, fragment) = (vec![text.to_owned()], BTreeMap::new(), String::new());
            let (host, site) = (String::new(), String::new());
            return Self { host, site, id: None, path, query, fragment, title };
        };
        let host = url.host_str().unwrap_or_default().trim_start_matches("www.");
        let site = match (Judge::at_host(host), url.port()) {
            (Some(judge), _) => judge.name.clone(),
            (None, _) if host.split('.').any(|label| label == "vjudge") => "vjudge".to_owned(),
            (None, Some(port)) => format!("{host}:{port}"),
            (None, None) => host.to_owned(),
        };
        let mut query: BTreeMap<String, String> = url.query_pairs().into_owned().collect();
        query.retain(|key, _| !COSMETIC.contains(&key.as_str()));
        let path = url.path().split('/').filter(|part| !part.is_empty()).map(decoded).collect();
        let fragment = url.fragment().unwrap_or_default().to_owned();

        let mut address =
            Self { host: host.to_owned(), site, id: None, path, query, fragment, title };
        match address.behind_vjudge() {
            Some((site, id)) => (address.site, address.id) = (site, Some(id)),
            None => address.id = address.own_id().map(|id| id.to_lowercase()),
        }
        address
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    /// The built-in judge that runs the submission, if we know it.
    fn judge(&self) -> Option<&'static Judge> {
        Judge::named(&self.site).ok()
    }

    /// Likewise, but the workspace's own judges come first.
    pub fn judge_in<'a>(&self, workspace: &'a Workspace) -> Option<&'a Judge> {
        workspace.judge_at_host(&self.host).or(self.judge())
    }

    /// A page may hold several problems, so an address without an id needs the same title too.
    pub fn is_same_problem(&self, other: &Self) -> bool {
        if self.site != other.site {
            return false;
        }
        if self.id.is_some() || other.id.is_some() {
            return self.id == other.id;
        }
        let is_same_part = self.fragment == other.fragment
            || self.fragment.is_empty()
            || other.fragment.is_empty();
        self.path == other.path
            && self.query == other.query
            && is_same_part
            && self.title == other.title
    }

    /// What contestants call the problem, such as `cf954g`, `abc354e` or `poj2315`.
    pub fn short_id(&self) -> Option<String> {
        let id = self.id.as_deref()?;
        Some(match self.site.as_str() {
            "codeforces" => format!("cf{}", id.replace('-', "")),
            "atcoder" => id.replace('_', ""),
            "libreoj" => format!("loj{id}"),
            site if id.starts_with(|first: char| first.is_ascii_digit()) => format!("{site}{id}"),
            _ => id.to_owned(),
        })
    }

    /// The site's name and what marks the problem there, to name a crate after.
    pub fn landmarks(&self) -> String {
        let site = self.site.split('.').next().unwrap_or_default();
        let parts = self.path.iter().chain(self.query.values()).map(String::as_str);
        let is_mark = |part: &&str| {
            matches!(part.len(), 1 | 2) || part.contains(|c: char| c.is_ascii_digit())
        };
        let marks: Vec<&str> = parts.chain(self.fragment.split('/')).filter(is_mark).collect();
        format!("{site} {}", marks[marks.len().saturating_sub(2)..].join(" "))
    }

    /// These judges show one problem at several addresses: in its contest and in their archive.
    fn own_id(&self) -> Option<String> {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        let query = |key: &str| self.query.get(key).cloned();
        match (self.site.as_str(), &path[..]) {
            (
                "codeforces",
                [.., "contest" | "gym", contest, "problem", index]
                | ["problemset", "problem" | "gymProblem", contest, index],
            ) => Some(format!("{contest}-{index}")),
            // The page of all of a contest's problems, whose titles are like "A. Stones".
            ("codeforces", [.., "contest" | "gym", contest, "problems"]) => {
                let (index, _) = self.title.split_once(". ")?;
                Some(format!("{contest}-{index}"))
            }
            // A contest numbers its problems anew, and only a title like "#2315. Game" has the id.
            ("libreoj", ["contest", contest, "problem", index]) => {
                let own = self.title.strip_prefix('#').and_then(|rest| rest.split_once('.'));
                Some(own.map_or(format!("{contest}-{index}"), |(id, _)| id.to_owned()))
            }
            ("qoj" | "luogu" | "library-checker" | "dmoj", [.., "problem", id])
            | ("kattis" | "spoj", [.., "problems", id])
            | ("libreoj", ["p" | "problem", id])
            | ("atcoder", ["contests", _, "tasks", id]) => Some((*id).to_owned()),
            ("poj", ["problem"]) => query("id"),
            ("hdu", ["showproblem.php"]) => query("pid"),
            ("hdu", _) => Some(format!("{}-{}", query("cid")?, query("pid")?)),
            _ => None,
        }
    }

    /// The real site and its id, from vjudge's: `POJ-2315`, `CodeForces-954G`.
    fn behind_vjudge(&self) -> Option<(String, String)> {
        if self.site != "vjudge" {
            return None;
        }
        let full_id = match &self.path[..] {
            [page, id, ..] if page == "problem" => id.to_lowercase(),
            // In a contest, only the title can tell.
            _ => vjudge_id_in(&self.title)?,
        };
        let (name, id) = full_id.split_once('-')?;
        Some(match judge_on_vjudge(name) {
            Some(site @ "codeforces") => {
                let (contest, index) = id.split_at(id.find(|c: char| !c.is_ascii_digit())?);
                (site.to_owned(), format!("{contest}-{index}"))
            }
            Some(site) => (site.to_owned(), id.to_owned()),
            None => (self.site.clone(), full_id),
        })
    }
}

fn judge_on_vjudge(name: &str) -> Option<&'static str> {
    ON_VJUDGE.iter().find(|pair| pair.0 == name).map(|pair| pair.1)
}

/// A judge's name and a word with a digit, joined by a hyphen.
fn vjudge_id_in(title: &str) -> Option<String> {
    let title = title.to_lowercase();
    let pieces: Vec<&str> = title.split('-').map(str::trim).collect();
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    for pair in pieces.windows(2) {
        let (name, id) = (pair[0].rsplit(is_gap).next()?, pair[1].split(is_gap).next()?);
        if judge_on_vjudge(name).is_some() && id.contains(|c: char| c.is_ascii_digit()) {
            return Some(format!("{name}-{id}"));
        }
    }
    None
}

fn decoded(part: &str) -> String {
    percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::Address;

    /// Each row is one problem, at each of its addresses. A title follows a space.
    const PROBLEMS: [(Option<&str>, &[&str]); 24] = [
        (Some("codeforces"), &[
            "https://codeforces.com/contest/1/problem/A",
            "http://m1.codeforces.com/problemset/problem/1/a/?locale=ru#note A. Театральная площадь",
            "https://codeforc.es/contest/1/problem/A",
            "https://user@CODEFORCES.ML:443/group/x/contest/1/problem/A",
            "https://codeforces.net/contest/1/problems A. Theatre Square",
            "https://vjudge.net/problem/CodeForces-1A#author=0",
        ]),
        (Some("codeforces"), &["https://codeforces.com/contest/1/problems B. Spreadsheets"]),
        (Some("codeforces"), &[
            "https://codeforces.com/gym/100001/problem/E2",
            "https://codeforces.com/problemset/gymProblem/100001/E2",
            "https://vjudge.net.cn/problem/Gym-100001E2",
        ]),
        (Some("luogu"), &[
            "https://www.luogu.com.cn/problem/P2252",
            "https://www.luogu.com/problem/P2252?contestId=7",
            "https://vjudge.net/problem/%E6%B4%9B%E8%B0%B7-P2252",
        ]),
        (Some("qoj"), &["https://qoj.ac/problem/14552", "https://contest.ucup.ac/contest/9/problem/14552?v=1"]),
        (Some("poj"), &[
            "poj.org/problem?id=2315",
            "https://vjudge.net/problem/POJ-2315/origin",
            "https://vjudge.net/contest/5#problem/C C - POJ - 2315 Football",
        ]),
        (Some("poj"), &["http://poj.org/problem?id=2311"]),
        (Some("hdu"), &["https://acm.hdu.edu.cn/showproblem.php?pid=1006", "https://cn.vjudge.net/problem/HDU-1006"]),
        (Some("hdu"), &["https://acm.hdu.edu.cn/contest/problem?cid=1176&pid=1006"]),
        (Some("atcoder"), &[
            "https://atcoder.jp/contests/abc59/tasks/arc072_b?lang=en",
            "https://atcoder.jp/contests/arc072/tasks/arc072_b",
        ]),
        (Some("kattis"), &[
            "https://open.kattis.com/problems/bachetsgame Bachet's Game",
            "https://nus.kattis.com/contests/x1/problems/bachetsgame A - Bachet's Game",
            "https://vjudge.net/problem/Kattis-bachetsgame",
        ]),
        (Some("dmoj"), &[
            "https://dmoj.ca/problem/ccc08s5 Nukit",
            "https://dmoj.ca/contest/ccc08/problem/ccc08s5",
            "https://vjudge.net/problem/DMOJ-ccc08s5",
        ]),
        (Some("libreoj"), &[
            "https://loj.ac/p/10241",
            "https://libreoj.github.io/problem/10241",
            "https://loj.ac/contest/3/problem/1 #10241. Stones",
            "https://vjudge.net/problem/LibreOJ-10241",
        ]),
        (Some("libreoj"), &["https://loj.ac/contest/3/problem/2 B. Coins"]),
        (Some("spoj"), &["https://www.spoj.com/problems/COT3/", "https://vjudge.net/problem/SPOJ-COT3"]),
        (None, &["https://vjudge.net/problem/UVA-11249 Game", "https://vjudge.net.cn/problem/UVA-11249"]),
        (None, &["https://vjudge.net/contest/5#problem/A Game"]),
        (None, &["https://vjudge.net/contest/5#problem/B Game"]),
        (None, &["https://judge.example/all?a=1&b=2 Stones", "http://www.judge.example/all/?b=2&a=1#top Stones"]),
        (None, &["https://judge.example/all?a=1&b=2 Coins"]),
        (None, &["https://judge.example:8080/all?a=1&b=2 Coins"]),
        (None, &["https://codeforces.com.example/contest/1/problem/A"]),
        (None, &[" Stones"]),
        (None, &["http://[ Stones"]),
    ];

    #[test]
    fn addresses_are_the_same_exactly_when_their_problem_is() {
        let mut all = Vec::new();
        for (row, (judge, lines)) in PROBLEMS.into_iter().enumerate() {
            for line in lines {
                let (url, title) = line.split_once(' ').unwrap_or((line, ""));
                let address = Address::new(url, title);
                assert_eq!(address.judge().map(|judge| judge.name.as_str()), judge, "{line}");
                all.push((row, line, address));
            }
        }
        for (row, line, address) in &all {
            for (other_row, other_line, other) in &all {
                assert_eq!(
                    address.is_same_problem(other),
                    row == other_row,
                    "{line} and {other_line}"
                );
            }
        }
    }
}
