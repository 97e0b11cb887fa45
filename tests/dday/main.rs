//! D-Day through the real binary: its menus, its scripting commands, and a real DOOM engine.

#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod engine;
mod menus;
mod scripting;

use common::Sandbox;
use serde_json::Value;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(common::data("doom").join(name)).unwrap()
}

fn show(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.run(&["dday", "show", file, "--json"]).success()).unwrap()
}

/// `arguments` are split at spaces.
fn patch(sandbox: &Sandbox, arguments: &str) -> common::Ran {
    sandbox.run(&["dday", "patch"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
}

/// Every member of `expected` must be in `found`, with the same value.
#[track_caller]
fn assert_includes(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&found[name], value, "{name} in {found}");
    }
}
