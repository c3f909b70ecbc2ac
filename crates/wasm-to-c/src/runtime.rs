//! The C that translated code calls. `runtime.c` has a function to a line, each after those it uses.

/// The runtime's function for an import.
pub fn import(module: &str, name: &str) -> Option<&'static str> {
    ["Read", "Write", "Exit", "Seed"]
        .into_iter()
        .find(|function| module == "judge" && function.to_lowercase() == name)
}

/// The part of the runtime that `body` needs.
pub fn support_for(body: &str) -> String {
    let mut support = String::new();
    for line in include_str!("runtime.c").lines().rev() {
        let function = line.split_once('(').and_then(|(head, _)| head.rsplit(' ').next());
        if function
            .map(|name| format!("{name}("))
            .is_none_or(|call| body.contains(&call) || support.contains(&call))
        {
            support = format!("{line}\n{support}");
        }
    }
    support
}
