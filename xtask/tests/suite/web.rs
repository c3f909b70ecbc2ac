//! What `cargo xtask web` refuses. The page's own tests are in `crates/grundy-web/tests`.

use crate::common::Sandbox;

/// A workspace with a page that cannot be built.
fn with_page() -> Sandbox {
    let sandbox = Sandbox::lone("", "fn main() {}");
    sandbox.write("crates/grundy-web/package.json", "{}");
    sandbox.write("crates/grundy-web/page/index.html", "source");
    sandbox
}

#[test]
fn it_needs_a_clone() {
    Sandbox::lone("", "fn main() {}").xtask("web").fails_with(&["in a clone of grundy"]);
}

#[test]
fn it_overwrites_no_source() {
    let sandbox = with_page();
    for path in ["lone/src/main.rs", "Cargo.toml", "crates/grundy-web/page/index.html"] {
        let before = sandbox.read(path);
        sandbox.xtask(&format!("web -o {path}")).fails_with(&["will not overwrite"]);
        assert_eq!(sandbox.read(path), before);
    }
    sandbox.xtask("web -o lone").fails_with(&["lone is a folder"]);
}

/// Runs the command where Node.js has this version, and Rust has the target if `library` is a folder.
#[cfg(unix)]
fn with_tools(sandbox: &Sandbox, node: &str, library: &str) -> crate::common::Ran {
    sandbox.script("bin/node", &format!("echo {node}"));
    sandbox.script("bin/npm", "echo 11.0.0");
    sandbox.script(
        "bin/compiler",
        &format!(r#"if [ "$2" = target-libdir ]; then echo {library}; else exec rustc "$@"; fi"#),
    );
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = sandbox.command("web -o page.html");
    command.env("PATH", path).env("RUSTC", sandbox.path("bin/compiler")).output().unwrap().into()
}

#[test]
#[cfg(unix)]
fn it_names_all_that_is_missing_and_nothing_else() {
    let (target, node) = ("rustup target add wasm32-unknown-unknown", "Node.js 20.19 or later");
    let sandbox = with_page();
    with_tools(&sandbox, "20.9.0", "missing").fails_with(&[target, node, "install"]);
    assert!(!with_tools(&sandbox, "20.19.0", "missing").fails_with(&[target]).contains(node));
    assert!(!with_tools(&sandbox, "8.20.0", "bin").fails_with(&[node]).contains(target));
}

#[test]
#[cfg(unix)]
fn a_build_that_fails_leaves_the_old_page() {
    let sandbox = with_page();
    sandbox.write("page.html", "old");
    with_tools(&sandbox, "22.1.0", "bin").fails_with(&["the page was not written"]);
    assert_eq!(sandbox.read("page.html"), "old");
}
