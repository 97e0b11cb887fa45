//! Before the game: the title, and the offer of any saved games.

use super::{
    console::{Console, MESSAGE_ROW, TEXT_WIDTH},
    keys,
    saves::{Save, SaveFile, Shelf, Waiting},
};
use crate::{
    Result,
    hardware::Key,
    text::{LongWords, wrap},
};

/// One for each digit. Older games come up as these are finished.
const MOST_OFFERED: usize = 9;

pub(super) fn greet(console: &mut Console, terminal_name: &str) -> Result<()> {
    let name = terminal_name.trim_matches(['(', ')']);
    console.put_lines(&[
        &format!("ROGUE 1.7, rebuilt for glasstty ({name})"),
        "Hit any key to continue",
    ]);
    console.key().map(drop)
}

/// The game that the player chooses to resume, if any. The others are left as they are.
pub(super) fn offer_waiting_games(
    console: &mut Console,
    shelf: &Shelf,
) -> Result<Option<(Save, SaveFile)>> {
    let mut waiting = shelf.waiting();
    for refusal in &waiting.refusals {
        console.machine.farewell(refusal.to_string());
    }
    while !waiting.games.is_empty() || !waiting.refusals.is_empty() {
        waiting.games.truncate(MOST_OFFERED);
        console.put_lines(&offer(&waiting));
        if waiting.games.is_empty() {
            return console.key().map(|_| None);
        }
        let Some(choice) = read_choice(console, waiting.games.len())? else { break };
        match shelf.open(&waiting.games[choice].0) {
            Ok(opened) => return Ok(Some(opened)),
            // Another copy has taken it since the list was made.
            Err(refusal) => waiting = Waiting { refusals: vec![refusal], ..shelf.waiting() },
        }
    }
    Ok(None)
}

fn read_choice(console: &mut Console, games: usize) -> Result<Option<usize>> {
    loop {
        let key = console.key()?;
        match keys::answer(key) {
            Some('y') => return Ok(Some(0)),
            Some('n') => return Ok(None),
            Some(digit @ '1'..='9') if digit as usize - ('1' as usize) < games => {
                return Ok(Some(digit as usize - '1' as usize));
            }
            _ if key == Key::ENTER => return Ok(Some(0)),
            _ if key == Key::ESC => return Ok(None),
            _ => {}
        }
    }
}

fn offer(waiting: &Waiting) -> Vec<String> {
    let mut lines = Vec::new();
    for refusal in &waiting.refusals {
        lines.extend(
            wrap(&refusal.to_string(), TEXT_WIDTH, LongWords::Cut).into_iter().map(String::from),
        );
        lines.push(String::new());
    }
    lines.truncate(MESSAGE_ROW - MOST_OFFERED - 4);
    let (heading, question) = match waiting.games.len() {
        0 => return [lines, vec!["Hit any key for a new game".into()]].concat(),
        1 => ("A saved game is waiting:", "Resume it? (y, or n for a new game; this one is kept)"),
        _ => (
            "Saved games are waiting:",
            "Resume the first? (y, another's number, or n for a new game; all are kept)",
        ),
    };
    lines.extend([heading.into(), String::new()]);
    for (number, (path, save)) in (1..).zip(&waiting.games) {
        let (game, name) = (&save.game, path.file_name().unwrap_or_default().display());
        lines.push(format!(
            "{number}  {name:11} {}  Level: {}  Gold: {}  Exp: {}/{}{}",
            save.saved.get(..16).unwrap_or_default().replace('T', " "),
            game.depth,
            game.player.gold,
            game.player.points,
            game.player.level,
            if game.easy { "  easy" } else { "" },
        ));
    }
    lines.extend([String::new(), question.into()]);
    lines
}
