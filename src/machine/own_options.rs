//! The options that a program has declared for itself.

use super::Machine;
use crate::{Error, Result, error::remedy};
use std::{fmt::Display, str::FromStr};

/// One that was given. A switch has an empty value.
#[derive(Clone, Debug)]
pub(crate) struct OwnOption {
    pub name: String,
    pub value: String,
}

impl Machine {
    /// The value of one of the program's own options or arguments; `None` if it was not given.
    ///
    /// # Errors
    /// A usage error that quotes the value, if it is no `T`.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let given = self.own_options.iter().rfind(|option| option.name == name);
        let parse = |OwnOption { value, .. }: &OwnOption| {
            value.parse().map_err(|cause| {
                let remedy = remedy!("; see --help");
                Error::usage(format!("`{value}` is no value for {name}: {cause}{remedy}"))
            })
        };
        given.map(parse).transpose()
    }

    /// Whether one of the program's own switches was given.
    pub fn switch(&self, name: &str) -> bool {
        self.own_options.iter().any(|option| option.name == name)
    }
}
