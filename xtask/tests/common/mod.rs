//! Running xtask, in this workspace or in a throwaway copy.

// Each test file uses its own part of this.
#![allow(dead_code)]

use judge_io::tools::protocol::{CHECK, INTERACT, LIST, LISTING};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use tempfile::TempDir;

/// A package of this workspace that has problem metadata.
pub struct Problem {
    pub name: String,
    pub judge: Option<String>,
    /// Whether it promises to build on Rust 1.70.
    pub suits_old_rust: bool,
    /// The options of its tools.
    tools: Vec<String>,
    /// Whether it reads with judge-io, and a case's answer is the only output that is right.
    pub is_plain: bool,
}

impl Problem {
    pub fn has(&self, option: &str) -> bool {
        self.tools.iter().any(|offered| offered == option)
    }
}

pub fn problems() -> Vec<Problem> {
    let workspace = bundler::Workspace::load(Some(&root().join("Cargo.toml"))).unwrap();
    let mut problems = Vec::new();
    for binary in workspace.binaries().iter().filter(|binary| binary.target.is_bin()) {
        let Some(metadata) = binary.package.metadata["problem"].as_object() else { continue };
        let mut tools: Vec<String> = Vec::new();
        if binary.package.dependencies.iter().any(|used| used.name == "judge-io") {
            let listing = feed(Command::new(binary.build().unwrap()).arg(LIST), b"").stdout;
            tools.extend(listing.lines().skip_while(|&line| line != LISTING).map(str::to_owned));
        }
        let plain_keys = ["judge", "url", "time-limit-ms", "memory-limit-mb"];
        problems.push(Problem {
            name: binary.name().to_owned(),
            judge: metadata.get("judge").and_then(|judge| judge.as_str()).map(str::to_owned),
            suits_old_rust: binary
                .package
                .rust_version
                .as_ref()
                .is_some_and(|rust| rust.minor <= 70),
            is_plain: !tools.is_empty()
                && !tools.iter().any(|option| option == CHECK || option == INTERACT)
                && metadata.keys().all(|key| plain_keys.contains(&key.as_str())),
            tools,
        });
    }
    for page in fs::read_dir(root().join("docs/problems")).unwrap() {
        let page = page.unwrap().path();
        let name = page.file_stem().unwrap().to_str().unwrap();
        let problem = problems.iter().find(|problem| problem.name == name).expect(name);
        let has_tools = ["--brute", "--generate", "--explain"].iter().all(|tool| problem.has(tool));
        let has_small_case = cases(name).iter().any(|case| case.0 == "small");
        assert!(
            problem.is_plain && problem.suits_old_rust && has_tools && has_small_case,
            "{name} would miss a check"
        );
    }
    problems
}

/// A problem that the manual describes gets every check, in its strictest form.
pub fn has_page(problem: &str) -> bool {
    root().join(format!("docs/problems/{problem}.md")).exists()
}

pub fn plain_problems() -> impl Iterator<Item = Problem> {
    problems().into_iter().filter(|problem| problem.is_plain)
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    /// Its stdout.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Everything it printed, which must hold each of `words`.
    #[track_caller]
    pub fn succeeds_with(self, words: &[&str]) -> String {
        self.ends_with(&[0], words)
    }

    /// Likewise.
    #[track_caller]
    pub fn fails_with(self, words: &[&str]) -> String {
        self.ends_with(&[1, 2], words)
    }

    #[track_caller]
    fn ends_with(self, codes: &[i32], words: &[&str]) -> String {
        let all = self.stdout + &self.stderr;
        assert!(self.code.is_some_and(|code| codes.contains(&code)), "{all}");
        for word in words {
            assert!(all.contains(word), "no `{word}` in:\n{all}");
        }
        all
    }
}

pub fn xtask_command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.current_dir(folder);
    command
}

pub fn xtask(words: &str) -> Ran {
    xtask_command(root()).args(words.split(' ')).output().unwrap().into()
}

pub fn spawn_piped(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs a program on an input, of which it may read only a part.
pub fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = spawn_piped(command);
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

/// A problem's release build.
pub fn solver(problem: &str) -> PathBuf {
    let workspace = bundler::Workspace::load(Some(&root().join("Cargo.toml"))).unwrap();
    let binaries = workspace.binaries();
    binaries.iter().find(|binary| binary.name() == problem).unwrap().build().unwrap()
}

/// (name, input, answer) for each `NAME.in` with a `NAME.out` of a problem.
pub fn cases(problem: &str) -> Vec<(String, String, String)> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(root().join("testdata").join(problem)).into_iter().flatten() {
        let path = entry.unwrap().path();
        let read = |extension| fs::read_to_string(path.with_extension(extension));
        if path.extension().is_some_and(|extension| extension == "out") {
            let name = path.file_stem().unwrap().to_str().unwrap();
            cases.push((name.into(), read("in").unwrap(), read("out").unwrap()));
        }
    }
    cases
}

/// An output as it is compared: whole if the problem has a page, and else by tokens, as a judge does.
pub fn compared<'a>(problem: &str, output: &'a str) -> Vec<&'a str> {
    if has_page(problem) {
        vec![output]
    } else {
        output.split_whitespace().collect()
    }
}

/// A copy of the workspace, with the libraries and some of the problems.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn with(problems: &[&str]) -> Self {
        let sandbox = Self(tempfile::Builder::new().prefix("a sandbox ").tempdir().unwrap());
        let crates =
            ["grundy", "judge-io"].iter().chain(problems).map(|name| format!("crates/{name}"));
        let testdata = problems.iter().map(|name| format!("testdata/{name}"));
        for path in crates.chain(testdata).chain(["Cargo.toml".into(), "Cargo.lock".into()]) {
            copy(&root().join(&path), &sandbox.path(&path));
        }
        sandbox.edit("Cargo.toml", ", \"xtask\"", "");
        sandbox
    }

    /// A workspace of one package with no dependencies, and these lines of problem metadata.
    pub fn lone(metadata: &str, main: &str) -> Self {
        let sandbox = Self(tempfile::Builder::new().prefix("a sandbox ").tempdir().unwrap());
        sandbox.write("Cargo.toml", "[workspace]\nmembers = [\"lone\"]\nresolver = \"2\"\n");
        sandbox.set_metadata(metadata);
        sandbox.write("lone/src/main.rs", main);
        sandbox
    }

    pub fn set_metadata(&self, lines: &str) {
        let package = "[package]\nname = \"lone\"\nedition = \"2021\"";
        self.write("lone/Cargo.toml", format!("{package}\n[package.metadata.problem]\n{lines}"));
    }

    /// Saves a case of the lone package.
    pub fn case(&self, name: &str, input: &str, answer: Option<&str>) {
        self.write(&format!("testdata/lone/{name}.in"), input);
        if let Some(answer) = answer {
            self.write(&format!("testdata/lone/{name}.out"), answer);
        }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "{path} has no `{old}`");
        self.write(path, self.read(path).replace(old, new));
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = xtask_command(self.0.path());
        command.args(shell_words::split(words).unwrap()).env_remove("CARGO_TARGET_DIR");
        command
    }

    pub fn xtask(&self, words: &str) -> Ran {
        self.command(words).output().unwrap().into()
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::read_dir(from)
            .unwrap()
            .flatten()
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}

/// (problem, input, the answers before the fault, the start of the message, its end)
pub const BAD_INPUTS: [(&str, &str, &str, &str, &str); 16] = [
    (
        "poj-2315",
        "1 1 7 1\n6\n2 1 7 1\n6",
        "Alice\n",
        "line 4: expected S",
        "found the end of the input",
    ),
    ("poj-2315", "1 1 7 1\n6\n\n1 1 seven 1", "Alice\n", "line 4: expected L", "found `seven`"),
    (
        "poj-2315",
        "1 1 7 0 6",
        "",
        "line 1: expected R (an integer from 1 to 1000000000)",
        "found `0`",
    ),
    ("poj-2315", "1 1 7 1 4294967297", "", "line 1: expected S", "found `4294967297`"),
    ("poj-2315", "1 1 7 1 6.5", "", "line 1: expected S", "found `6.5`"),
    (
        "hdu-domination",
        "",
        "",
        "line 1: expected the number of cases",
        "found the end of the input",
    ),
    (
        "hdu-domination",
        "2\n1\n1 1\n1\n2 0\n",
        "Yes\n",
        "line 5: expected a cycle of at least 3",
        "found one of 2",
    ),
    (
        "hdu-domination",
        "1\n1\n18446744073709551617 1",
        "",
        "line 3: expected x",
        "found `18446744073709551617`",
    ),
    (
        "hdu-domination",
        "1\n999999999999999999\n3 1",
        "",
        "line 3: expected x",
        "found the end of the input",
    ),
    (
        "hdu-domination",
        "1\x001\x00",
        "",
        "line 1: expected the number of cases",
        "found `1\u{FFFD}1\u{FFFD}`",
    ),
    (
        "ccpc-chords",
        "2\n2 0\n9 3\n1 2\n\n3 1\n4 5\n",
        "YES\n",
        "line 6: expected an unused endpoint",
        "found 1 again",
    ),
    (
        "ccpc-chords",
        "1\n9 1\n0 9\n",
        "",
        "line 3: expected an unused endpoint",
        "(label n is point 0)",
    ),
    (
        "ccpc-chords",
        "1\n1000000000 10000000\n1 -2",
        "",
        "line 3: expected an endpoint",
        "found `-2`",
    ),
    (
        "icpc-astra",
        "2\n1 1\n5 1\n1 2\n2 3\n3 1\n4 5\n",
        "0\n",
        "line 6: expected an edge of a tree",
        "`3 1`, which closes a cycle",
    ),
    (
        "icpc-astra",
        "1\n2 1\n1 3",
        "",
        "line 3: expected a vertex (an integer from 1 to 2)",
        "found `3`",
    ),
    ("icpc-astra", "1\n1000001 1", "", "line 2: expected n", "found `1000001`"),
];

/// Checks how a build of a problem's solution takes its cases, however they are saved, and bad input.
pub fn check_solution(problem: &str, executable: &Path) {
    let run = |input: &[u8]| feed(&mut Command::new(executable), input);
    for (name, input, answer) in cases(problem) {
        let windows = format!("\u{FEFF}{}", input.replace('\n', "\r\n"));
        for bytes in [
            input.clone().into_bytes(),
            input.trim_end().replace(' ', "\t").replace('\n', " \n\n").into_bytes(),
            input.replace(' ', "\u{A0}\u{3000}").into_bytes(),
            format!("{windows}\u{1A}").into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            let ran = run(&bytes);
            assert_eq!(
                (ran.code, compared(problem, &ran.stdout), &*ran.stderr),
                (Some(0), compared(problem, &answer), ""),
                "{problem}/{name}"
            );
        }
    }
    for (_, input, answers, start, end) in BAD_INPUTS.into_iter().filter(|bad| bad.0 == problem) {
        let ran = run(input.as_bytes());
        assert_eq!(
            (ran.code, &*ran.stdout, ran.stderr.lines().count()),
            (Some(2), answers, 1),
            "{input:?}: {}",
            ran.stderr
        );
        assert!(
            ran.stderr.starts_with(&format!("error: {start}"))
                && ran.stderr.trim_end().ends_with(end),
            "{}",
            ran.stderr
        );
    }
}
