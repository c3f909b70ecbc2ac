//! Starting a program on Windows.

#![cfg_attr(not(windows), allow(dead_code))]

use super::job::Limits;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use tempfile::TempPath;

pub const STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;

/// Windows looks in its own folder before `PATH`, and the `bash` there is WSL's, which sees other files.
pub fn avoid_wsl(mut words: Vec<OsString>) -> Vec<OsString> {
    if words[0] == "bash" {
        let path = std::env::var_os("PATH").unwrap_or_default();
        if let Some(bash) = native_bash(std::env::split_paths(&path)) {
            words[0] = bash.into();
        }
    }
    words
}

/// The first on the path that is not WSL's, or else the one that comes with Git.
fn native_bash(path: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    let is_wsl = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default();
        ["System32", "Sysnative", "WindowsApps"].iter().any(|own| name.eq_ignore_ascii_case(own))
    };
    let folders: Vec<PathBuf> = path.filter(|folder| !is_wsl(folder)).collect();
    let of_git = folders.iter().filter(|folder| folder.join("git.exe").is_file());
    let of_git = of_git.map(|folder| folder.with_file_name("bin"));
    folders
        .iter()
        .cloned()
        .chain(of_git)
        .map(|folder| folder.join("bash.exe"))
        .find(|bash| bash.is_file())
}

/// The words that run a program with its stack, and the copy that they name. The size of the stack
/// is written in a program's file.
pub fn wrap(words: &[OsString], limits: Limits) -> Result<(Vec<OsString>, Option<TempPath>)> {
    let Some(stack) = limits.stack else { return Ok((words.to_vec(), None)) };
    let mut image = std::fs::read(&words[0])?;
    set_stack(&mut image, stack)
        .with_context(|| format!("{} is no program", words[0].display()))?;
    let mut copy = tempfile::Builder::new().suffix(".exe").tempfile()?;
    copy.write_all(&image)?;
    let copy = copy.into_temp_path();
    Ok(([&[copy.as_os_str().to_owned()], &words[1..]].concat(), Some(copy)))
}

/// Sets the low half of `SizeOfStackReserve`, which 32-bit and 64-bit files keep in one place.
fn set_stack(image: &mut [u8], bytes: u64) -> Option<()> {
    let signature = u32::from_le_bytes(*image.get(0x3C..)?.first_chunk()?) as usize;
    let field = signature + 24 + 72;
    let size = bytes.min(1 << 30) as u32;
    image.get_mut(field..field + 4)?.copy_from_slice(&size.to_le_bytes());
    Some(())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    #[test]
    fn bash_is_never_the_one_of_wsl() {
        let root = tempfile::tempdir().unwrap();
        for file in ["system32/bash.exe", "Git/cmd/git.exe", "Git/bin/bash.exe", "msys/bash.exe"] {
            crate::files::create(&root.path().join(file), "").unwrap();
        }
        let found =
            |path: &[&str]| super::native_bash(path.iter().map(|name| root.path().join(name)));
        assert_eq!(found(&["system32"]), None);
        assert_eq!(found(&["system32", "Git/cmd"]), Some(root.path().join("Git/bin/bash.exe")));
        assert_eq!(
            found(&["system32", "Git/cmd", "msys"]),
            Some(root.path().join("msys/bash.exe"))
        );
    }

    #[test]
    #[ignore = "needs MinGW"]
    fn the_stack_is_set_where_the_linker_sets_it() {
        let folder = tempfile::tempdir().unwrap();
        let [source, program] = ["main.c", "main.exe"].map(|name| folder.path().join(name));
        std::fs::write(&source, "int main(void) { return 0; }").unwrap();
        let mut compiler = Command::new("i686-w64-mingw32-gcc");
        assert!(compiler.arg(&source).arg("-o").arg(&program).status().unwrap().success());

        let limits = super::Limits { stack: Some(256 << 20), ..Default::default() };
        let (words, _copy) = super::wrap(&[program.into()], limits).unwrap();
        let dump = Command::new("i686-w64-mingw32-objdump").arg("-p").arg(&words[0]).output();
        let dump = String::from_utf8(dump.unwrap().stdout).unwrap();
        assert!(dump.contains("SizeOfStackReserve\t10000000"), "{dump}");
    }
}
