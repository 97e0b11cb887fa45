//! Whether programs talk to the player as the originals did, or more kindly.

use serde::{Deserialize, Serialize};

/// Manners change what a program understands and asks, and never its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Manners {
    /// The originals' own: `--classic`.
    Classic,
    /// More words understood, fewer pauses, and a question before a game is thrown away.
    #[default]
    Comfortable,
}

impl crate::Machine {
    /// Whether the user asked for the original's manners, with `--classic` or in the settings.
    /// Set-Up can change the answer during a run.
    pub fn is_classic(&self) -> bool {
        self.manners().is_classic()
    }
}

impl Manners {
    pub fn classic_if(classic: bool) -> Self {
        if classic { Self::Classic } else { Self::Comfortable }
    }

    pub fn is_classic(self) -> bool {
        self == Self::Classic
    }
}
