//! Before the game: the title, and the offer of any saved games.

use super::{
    FOLDER, buttons,
    checkpoint::GameCheckpoint,
    keys,
    saves::{RogueSave, SaveFile, SaveFolder},
    ui::{MESSAGE_ROW, RogueUi, TEXT_WIDTH},
    waiting::{OpenGame, WaitingGames},
};
use crate::{
    ClickArea, Result,
    hardware::{Key, Position},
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
const AIM: &str = "Find the Amulet. In play, ? lists the keys.";
const PROMPT: &str = "Hit any key to continue";
const WARNING_ROW: usize = 19;

pub(super) fn greet(ui: &mut RogueUi, terminal_name: &str) -> Result<()> {
    let name = terminal_name.trim_matches(['(', ')']);
    let credit = format!("ROGUE 1.7, rebuilt for glasstty ({name})");
    if ui.manners.is_classic() {
        ui.put_lines(&[&credit, PROMPT]);
    } else if let Some(colour) = ui.colour {
        colour.draw_title(&mut ui.screen, [&credit, AIM, PROMPT]);
    } else {
        ui.put_picture(TITLE_TOP, TITLE);
        ui.centre(12, &credit);
        ui.centre(14, AIM);
        ui.centre(17, PROMPT);
    }
    warn_if_nothing_can_be_stored(ui);
    ui.key(&buttons::go_on).map(drop)
}

/// Play may go on, since the game can still be saved somewhere else.
fn warn_if_nothing_can_be_stored(ui: &mut RogueUi) {
    if !ui.machine.folders().is_throwaway()
        && let Err(error) = ui.machine.check_data_folder(FOLDER)
    {
        let warning = format!("No score or save can be kept: {error}");
        let lines = wrap(&warning, TEXT_WIDTH, LongWords::Cut);
        for (row, line) in (WARNING_ROW..=MESSAGE_ROW).zip(lines) {
            ui.put(Position::new(row, 0), &format!("{line:TEXT_WIDTH$}"));
        }
    }
}

/// The game that the player chooses to resume, if any. The others are left as they are.
pub(super) fn offer_waiting_games(
    ui: &mut RogueUi,
    saves: &SaveFolder,
    mut waiting: WaitingGames,
) -> Result<Option<OpenGame>> {
    for refusal in &waiting.refusals {
        ui.machine.farewell(refusal.to_string());
    }
    while !waiting.games.is_empty() || !waiting.refusals.is_empty() {
        waiting.games.truncate(MOST_OFFERED);
        ui.put_lines(&offer(&waiting));
        if waiting.games.is_empty() {
            return ui.key(&buttons::go_on).map(|_| None);
        }
        let count = waiting.games.len();
        let Some(choice) = ui.with_text_keys(|ui| read_choice(ui, count))? else { break };
        let chosen = std::mem::take(&mut waiting.games).swap_remove(choice);
        match chosen.open(saves) {
            Ok(opened) => return Ok(Some(opened)),
            Err(refusal) => {
                waiting = WaitingGames::find(ui.machine, saves);
                waiting.refusals = vec![refusal];
            }
        }
    }
    Ok(None)
}

/// A save that was named, or its checkpoint if a later run of it was killed and the player agrees.
pub(super) fn offer_checkpoint_of(ui: &mut RogueUi, named: OpenGame) -> Result<OpenGame> {
    if named.checkpoint.is_some() {
        return Ok(named);
    }
    let identity = named.file.as_ref().and_then(SaveFile::identity);
    let mut abandoned = GameCheckpoint::abandoned(ui.machine).into_iter().flatten();
    let Some(checkpoint) = abandoned.find(|it| it.resumed_from == identity) else {
        return Ok(named);
    };
    drop(abandoned);
    ui.put_lines(&[
        "This game was played on after it was saved, and then cut off:",
        "",
        &summary("checkpoint", checkpoint.save()),
        &summary("save", &named.save),
        "",
        "Resume the checkpoint? (y, or n to drop it and go back to the save)",
    ]);
    // Esc must not throw the checkpoint away.
    let key = ui.await_key(&ClickArea::yes_and_no, |key| {
        key == Key::ENTER || matches!(keys::answer(key), Some('y' | 'n'))
    })?;
    if keys::answer(key) == Some('n') {
        checkpoint.discard();
        return Ok(named);
    }
    Ok(OpenGame { save: checkpoint.save().clone(), checkpoint: Some(checkpoint), ..named })
}

fn read_choice(ui: &mut RogueUi, games: usize) -> Result<Option<usize>> {
    loop {
        let key = ui.key(&|| buttons::saved_games(games))?;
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

fn offer(waiting: &WaitingGames) -> Vec<String> {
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
    for (number, game) in (1..).zip(&waiting.games) {
        lines.push(format!("{number}  {}", summary(&game.name(), game.save())));
    }
    lines.extend([String::new(), question.into()]);
    lines
}

fn summary(name: &str, RogueSave { saved, game, .. }: &RogueSave) -> String {
    format!(
        "{name:11} {}  Level: {}  Gold: {}  Exp: {}/{}{}",
        saved.get(..16).unwrap_or_default().replace('T', " "),
        game.depth,
        game.player.gold,
        game.player.points,
        game.player.level,
        if game.easy { "  easy" } else { "" },
    )
}
