//! The original's command line: bare words, in any order and either case.

use super::{computer::Strength, rules::MOST_PLAYERS};
use crate::{Error, Result, error::remedy, hardware::adapter::AdapterKind, settings::Settings};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switches {
    pub silent: bool,
    pub no_totals: bool,
    pub adapter: Option<AdapterKind>,
    pub players: Option<usize>,
    /// The strength of each computer player. `None` if the command line does not say.
    pub computers: Option<Vec<Strength>>,
}

impl Switches {
    pub const HELP: &str = "  s       no sound
  e       EGA, 640x350
  v       VGA, 640x480
  h       Hercules, 720x348
  n       no totals file and no best scores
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

    /// Adds computer players. One strength is for all of them; several are one for each.
    pub fn with_computers(self, count: Option<usize>, strengths: &[Strength]) -> Result<Self> {
        let computers = match (count, strengths) {
            (None, []) => return Ok(self),
            (Some(count), []) => vec![Strength::default(); count],
            (Some(count), &[strength]) => vec![strength; count],
            (Some(count), _) if count != strengths.len() => {
                return Err(Error::usage(format!(
                    "{} one strength for all the computers, or one for each",
                    remedy!("--strength takes", else "give")
                )));
            }
            _ => strengths.to_vec(),
        };
        if self.players.unwrap_or(1) + computers.len() > MOST_PLAYERS {
            return Err(Error::usage(format!(
                "at most {MOST_PLAYERS} can play, people and computers together; ask for fewer"
            )));
        }
        Ok(Self { computers: Some(computers), ..self })
    }

    /// Takes from the settings what the command line has left open, as far as there are seats.
    pub fn or_settings(self, settings: &Settings) -> Result<Self> {
        let seats_left =
            |taken: usize| move |wanted: u8| usize::from(wanted).min(MOST_PLAYERS - taken);
        let given_computers = self.computers.as_ref().map(Vec::len);
        let computers = settings.wf_computers.map(seats_left(self.players.unwrap_or(0)));
        let players = settings.wf_players.map(seats_left(given_computers.unwrap_or(0)));
        let switches = Self { players: self.players.or(players), ..self };
        match computers.filter(|_| given_computers.is_none()) {
            Some(count) => switches.with_computers(Some(count), &[Strength::of(settings)]),
            None => Ok(switches),
        }
    }
}

impl Strength {
    pub fn of(settings: &Settings) -> Self {
        settings.wf_strength.parse().unwrap_or_default()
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
            computers: None,
        };
        assert_eq!(Switches::parse(["4", "H", "n", "S"]), Ok(expected.clone()));
        assert_eq!(Switches::parse(["s", "h", "N", "4", "h"]), Ok(expected));
    }

    #[test]
    fn the_settings_fill_the_seats_that_the_command_line_leaves() {
        let mut settings = Settings::default();
        (settings.wf_players, settings.wf_computers, settings.wf_strength) =
            (Some(3), Some(2), "hard".into());
        let seated = |switches: Switches| {
            let switches = switches.or_settings(&settings).unwrap();
            (switches.players.unwrap(), switches.computers.unwrap())
        };
        assert_eq!(seated(Switches::default()), (3, vec![Strength::Hard; 2]));
        assert_eq!(seated(Switches::parse(["4"]).unwrap()), (4, vec![Strength::Hard]));
        let four_easy = Switches::default().with_computers(Some(4), &[Strength::Easy]).unwrap();
        assert_eq!(seated(four_easy), (1, vec![Strength::Easy; 4]));
    }

    #[test]
    fn a_mistake_gets_the_list() {
        for words in [&["q"][..], &["6"], &["0"], &["sh"], &["e", "v"], &["2", "3"]] {
            let error = Switches::parse(words.iter().copied()).unwrap_err();
            assert!(error.to_string().ends_with(Switches::HELP), "{words:?}");
        }
    }
}
