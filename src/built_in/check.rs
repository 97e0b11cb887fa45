//! Judging a user's file before a host stores it, so that one which is refused replaces nothing.

use crate::{
    Result,
    programs::{cpm::Software, dday::store::scripted},
};

/// Fails, with the reason, if [`run_cpm`](super::run_cpm) would refuse a file with these bytes.
pub fn check_cpm_program(name: &str, bytes: &[u8]) -> Result<()> {
    Software::check(name, bytes)
}

/// Fails, with the reason, if [`patch_doom_save`](super::patch_doom_save) would refuse a file with
/// these bytes.
pub fn check_doom_save(name: &str, bytes: &[u8]) -> Result<()> {
    scripted::parse(bytes.into(), name.as_ref()).map(drop)
}
