//! Before the game: the title, and the offer of any saved games.

use super::{
    keys,
    saves::{RogueSave, SaveFile, SaveFolder, WaitingSaves},
    ui::{MESSAGE_ROW, RogueUi, TEXT_WIDTH},
};
use crate::{
    Result,
    hardware::Key,
    text::{LongWords, wrap},
};

/// The list is chosen from by one digit. Older saves appear when newer ones are gone.
const MOST_OFFERED: usize = 9;

/// Small, so that it takes about three seconds at 1200 baud.
const TITLE: &str = "
####   ###   ####  #   #  #####       ---------
#   # #   # #      #   #  #           |..!..*.|
####  #   # #  ##  #   #  ######@#####+...D..,|
#  #  #   # #   #  #   #  #           |.?.....|
#   #  ###   ####   ###   #####       ---------
";
const TITLE_TOP: usize = 5;

pub(super) fn greet(ui: &mut RogueUi, terminal_name: &str) -> Result<()> {
    let name = terminal_name.trim_matches(['(', ')']);
    let credit = format!("ROGUE 1.7, rebuilt for glasstty ({name})");
    if ui.manners.is_classic() {
        ui.put_lines(&[&credit, "Hit any key to continue"]);
    } else {
        ui.put_picture(TITLE_TOP, TITLE);
        ui.centre(12, &credit);
        ui.centre(14, "Find the Amulet. In play, ? lists the keys.");
        ui.centre(17, "Hit any key to continue");
    }
    ui.key().map(drop)
}

/// The game that the player chooses to resume, if any. The others are left as they are.
pub(super) fn offer_waiting_games(
    ui: &mut RogueUi,
    saves: &SaveFolder,
) -> Result<Option<(RogueSave, SaveFile)>> {
    let mut waiting = saves.waiting();
    for refusal in &waiting.refusals {
        ui.machine.farewell(refusal.to_string());
    }
    while !waiting.games.is_empty() || !waiting.refusals.is_empty() {
        waiting.games.truncate(MOST_OFFERED);
        ui.put_lines(&offer(&waiting));
        if waiting.games.is_empty() {
            return ui.key().map(|_| None);
        }
        let count = waiting.games.len();
        let Some(choice) = ui.with_text_keys(|ui| read_choice(ui, count))? else { break };
        match saves.open(&waiting.games[choice].0) {
            Ok(opened) => return Ok(Some(opened)),
            // Another copy has taken it since the list was made.
            Err(refusal) => waiting = WaitingSaves { refusals: vec![refusal], ..saves.waiting() },
        }
    }
    Ok(None)
}

fn read_choice(ui: &mut RogueUi, games: usize) -> Result<Option<usize>> {
    loop {
        let key = ui.key()?;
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

fn offer(waiting: &WaitingSaves) -> Vec<String> {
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
