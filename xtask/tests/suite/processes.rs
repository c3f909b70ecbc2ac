//! No process and no temporary file outlives a command, however it ends.

#![cfg(target_os = "linux")]

use crate::common::Sandbox;
use nix::sys::signal::{kill, Signal};
use nix::unistd::Pid;
use std::process::{Command, Stdio};
use std::time::Duration;

/// Notes its id in the file that its input names, and waits.
const IDLER: &str = r#"fn main() {
    let file = std::io::read_to_string(std::io::stdin()).unwrap();
    std::fs::write(file, std::process::id().to_string()).unwrap();
    std::thread::sleep(std::time::Duration::from_secs(120));
}"#;

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("waited in vain until {what}");
}

fn is_gone(id: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{id}/status"));
    status.map_or(true, |status| status.contains("(zombie)"))
}

/// Sends `signal` once a process has noted its id, and sees that process end.
fn interrupt(sandbox: &Sandbox, command: &mut Command, signal: Signal) -> Option<i32> {
    sandbox.write("id", "");
    sandbox.write("tmp/.keep", "");
    let mut xtask =
        command.env("TMPDIR", sandbox.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
    eventually("it starts", || !sandbox.read("id").is_empty());
    kill(Pid::from_raw(xtask.id() as i32), signal).unwrap();
    let code = xtask.wait().unwrap().code();
    eventually("it ends", || is_gone(sandbox.read("id").trim()));
    code
}

#[test]
fn a_signal_ends_the_solver_and_leaves_no_file() {
    let sandbox = Sandbox::lone("time-limit-ms = 100000", IDLER);
    sandbox.case("idle", sandbox.path("id").to_str().unwrap(), Some(""));
    for (words, signal) in
        [("test", Signal::SIGTERM), ("test", Signal::SIGQUIT), ("bundle", Signal::SIGINT)]
    {
        assert_eq!(
            interrupt(&sandbox, &mut sandbox.command(words), signal),
            Some(128 + signal as i32)
        );
        assert_eq!(sandbox.list("tmp"), [".keep"]);
    }
    // The tests themselves may be running under nohup.
    let mut hung_up = Command::new("env");
    hung_up.args(["--default-signal=HUP", env!("CARGO_BIN_EXE_xtask"), "test"]);
    assert_eq!(
        interrupt(&sandbox, hung_up.current_dir(sandbox.path("")), Signal::SIGHUP),
        Some(129)
    );
    assert_eq!(sandbox.list("tmp"), [".keep"]);
    assert_eq!(interrupt(&sandbox, &mut sandbox.command("test"), Signal::SIGKILL), None);
}

#[test]
fn a_signal_ends_the_compiler_too() {
    let sandbox = Sandbox::lone("", "fn main() {}");
    sandbox.script(
        "slow-rustc",
        "case \"$*\" in *remap*) echo $$ >id; exec sleep 120 ;; *) exec rustc \"$@\" ;; esac",
    );
    let mut command = sandbox.command("bundle");
    interrupt(&sandbox, command.env("RUSTC", sandbox.path("slow-rustc")), Signal::SIGTERM);
    assert_eq!(sandbox.list("tmp"), [".keep"]);
}

#[test]
fn no_child_outlives_the_solver_or_changes_its_verdict() {
    let main = r#"fn main() {
        let file = std::io::read_to_string(std::io::stdin()).unwrap();
        let script = format!("setsid sleep 120 & echo $! >'{file}'; sleep 120 & echo $! >>'{file}'");
        std::process::Command::new("sh").args(["-c", &script]).status().unwrap();
        println!("done");
        while file.ends_with("stuck") { std::thread::park() }
    }"#;
    let sandbox = Sandbox::lone("time-limit-ms = 100", main);
    for name in ["ends", "stuck"] {
        sandbox.case(name, sandbox.path(name).to_str().unwrap(), Some("done"));
    }
    sandbox.xtask("test").fails_with(&["AC   ends", "TLE  stuck"]);
    let ids = sandbox.read("ends") + &sandbox.read("stuck");
    assert_eq!(ids.lines().filter(|id| is_gone(id)).count(), 4);
}

/// Starts copies of itself that do what its input says, and waits for their words but not their ends.
const DELEGATOR: &str = r#"use std::{io::*, process::*};
extern "C" { fn clock() -> i64; }
fn main() {
    if let Some(work) = std::env::args().nth(1) {
        let held = std::hint::black_box(vec![1_u8; work.parse::<usize>().unwrap_or(0) << 20]);
        while work == "spin" && unsafe { clock() } < 1_200_000 {}
        println!("{}", held.len());
        loop { std::thread::park() }
    }
    for work in read_to_string(stdin()).unwrap().split(' ') {
        let mut copy = Command::new(std::env::current_exe().unwrap());
        let child = copy.arg(work).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.unwrap().read(&mut [0]).unwrap();
    }
    std::thread::sleep(std::time::Duration::from_millis(500));
}"#;

#[test]
fn children_count_even_if_nobody_waits_for_them() {
    let sandbox = Sandbox::lone("time-limit-ms = 1000\nmemory-limit-mb = 64", DELEGATOR);
    for (name, work) in
        [("light", "20 20"), ("large", "80"), ("many", "30 30 30"), ("slow", "spin")]
    {
        sandbox.case(name, work, Some(""));
    }
    sandbox.xtask("test").fails_with(&["AC   light", "MLE  large", "MLE  many", "TLE  slow"]);
}
