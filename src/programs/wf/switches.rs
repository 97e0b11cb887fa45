//! The original's command line: bare words, in any order and either case.

use crate::{Error, Result, hardware::adapter::AdapterKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switches {
    pub silent: bool,
    pub no_totals: bool,
    pub adapter: Option<AdapterKind>,
    pub players: Option<usize>,
}

impl Switches {
    pub const HELP: &str = "  s       no sound
  e       EGA, 640x350
  v       VGA, 640x480
  h       Hercules, 720x348
  n       no totals file
  1 to 5  the number of players";

    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut switches = Self::default();
        for word in words {
            let refuse =
                |why| Error::usage(format!("`{word}` {why}. The switches are:\n{}", Self::HELP));
            match word.to_ascii_lowercase().as_bytes() {
                b"s" => switches.silent = true,
                b"n" => switches.no_totals = true,
                [mode @ (b'e' | b'v' | b'h')] => {
                    let adapter = match mode {
                        b'e' => AdapterKind::Ega,
                        b'v' => AdapterKind::Vga,
                        _ => AdapterKind::Hercules,
                    };
                    if *switches.adapter.get_or_insert(adapter) != adapter {
                        return Err(refuse("is a second display mode; give only one"));
                    }
                }
                [digit @ b'1'..=b'5'] => {
                    let players = usize::from(digit - b'0');
                    if *switches.players.get_or_insert(players) != players {
                        return Err(refuse("is a second number of players; give only one"));
                    }
                }
                _ => return Err(refuse("is no switch of WF")),
            }
        }
        Ok(switches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switches_come_in_any_order_and_case() {
        let expected = Switches {
            silent: true,
            no_totals: true,
            adapter: Some(AdapterKind::Hercules),
            players: Some(4),
        };
        assert_eq!(Switches::parse(["4", "H", "n", "S"]), Ok(expected));
        assert_eq!(Switches::parse(["s", "h", "N", "4", "h"]), Ok(expected));
    }

    #[test]
    fn a_mistake_gets_the_list() {
        for words in [&["q"][..], &["6"], &["0"], &["sh"], &["e", "v"], &["2", "3"]] {
            let error = Switches::parse(words.iter().copied()).unwrap_err();
            assert!(error.to_string().ends_with(Switches::HELP), "{words:?}");
        }
    }
}
