//! A task's limits, corrected for what Competitive Companion is known to send.

use super::task::Task;

/// What a parser sends when the page shows no limits.
const PLACEHOLDERS: (Option<f64>, Option<f64>) = (Some(1000.0), Some(1024.0));
/// No problem has this many megabytes, so a larger number is of kilobytes.
const MOST_MEGABYTES: f64 = 8192.0;

pub struct Limits {
    pub time_ms: Option<u32>,
    pub memory_mb: Option<u32>,
    /// What the user should check against the statement.
    pub doubt: Option<&'static str>,
}

impl Task {
    pub fn limits(&self) -> Limits {
        let address = self.address();
        let is_at = |host: &str| address.host().ends_with(host);
        let (time, mut memory, mut doubt) = (self.time_limit, self.memory_limit, None);
        if (is_at("ucup.ac") || is_at("qoj.ac")) && (time, memory) == PLACEHOLDERS {
            doubt = Some("1000 ms and 1024 MB are also what the extension sends when it finds no limits; check `time-limit-ms` and `memory-limit-mb`");
        } else if is_at("hdu.edu.cn") && memory.is_some_and(|limit| limit > MOST_MEGABYTES) {
            memory = memory.map(|kilobytes| kilobytes / 1024.0);
        } else if is_at("hdu.edu.cn") && self.url.contains("showproblem.php") {
            doubt = Some("the extension sends HDU's limits for Java, which may be higher; check `time-limit-ms` and `memory-limit-mb` against the page's \"Others\"");
        }
        Limits { time_ms: whole(time), memory_mb: whole(memory), doubt }
    }
}

fn whole(limit: Option<f64>) -> Option<u32> {
    limit.filter(|&limit| limit > 0.0).map(|limit| limit.ceil() as u32)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn known_mistakes_are_corrected_or_named() {
        for (url, sent, kept, is_in_doubt) in [
            (
                "https://acm.hdu.edu.cn/contest/problem?cid=1&pid=1006",
                (3000, 524_288),
                (3000, 512),
                false,
            ),
            ("https://acm.hdu.edu.cn/showproblem.php?pid=1848", (1000, 32), (1000, 32), true),
            ("https://vjudge.net/problem/HDU-1848", (1000, 32), (1000, 32), false),
            ("https://contest.ucup.ac/contest/9/problem/7", (1000, 1024), (1000, 1024), true),
            ("https://atcoder.jp/contests/a/tasks/b", (1000, 1024), (1000, 1024), false),
        ] {
            let task = json!({"name": "A", "url": url, "timeLimit": sent.0, "memoryLimit": sent.1, "tests": []});
            let limits = serde_json::from_value::<super::Task>(task).unwrap().limits();
            assert_eq!((limits.time_ms, limits.memory_mb), (Some(kept.0), Some(kept.1)), "{url}");
            assert_eq!(limits.doubt.is_some(), is_in_doubt, "{url}");
        }
    }
}
