//! The Windows executable, under Wine. `.ci/windows` builds it and runs these tests.

#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod console;
mod files;
mod same_as_linux;
mod window;
mod wine;
