//! The answers to the present prompt as buttons, for a touch screen. Both views have the same.

use super::{
    puzzle::Letter,
    rules::WfGame,
    scene::{Overlay, Prompt, PromptButton, Scene, command_key},
};
use crate::{ClickArea, hardware::Key};

pub(super) fn for_scene(scene: &Scene, game: Option<&WfGame>) -> Vec<ClickArea> {
    match (&scene.overlay, scene.asking()) {
        (Some(Overlay::Commands), _) => commands(scene, game),
        (Some(Overlay::BestScores(_)), _) => vec![ClickArea::button("Back", [Key::ESC])],
        (None, Prompt::GoOn) => vec![ClickArea::button("Continue", [Key::SPACE])],
        _ if scene.background_key().is_some() => vec![ClickArea::button("Skip", [Key::SPACE])],
        (None, prompt) if prompt.typed().is_some() => ClickArea::for_line(),
        (None, prompt) => {
            let mut buttons = answers(scene, game);
            buttons
                .extend((*prompt == Prompt::Vowel).then(|| ClickArea::button("None", [Key::ESC])));
            buttons.push(ClickArea::button("More…", [Key::F1]));
            buttons
        }
    }
}

fn answers(scene: &Scene, game: Option<&WfGame>) -> Vec<ClickArea> {
    let button = |PromptButton { key, rest, is_enabled }| {
        let label = match (key, rest, scene.takes_letter()) {
            ('Y', "", false) => "Yes".into(),
            ('N', "", false) => "No".into(),
            _ => format!("{key}{rest}"),
        };
        ClickArea::button(label, Vec::from_iter(is_enabled.then_some(Key::char(key))))
    };
    let (Prompt::Consonant(_), Some(game)) = (scene.asking(), game) else {
        return scene.buttons(game).into_iter().map(button).collect();
    };
    let consonant = |letter: Letter| {
        button(PromptButton {
            key: letter.to_char(),
            rest: "",
            is_enabled: !game.called().has(letter),
        })
    };
    Letter::all().filter(|letter| !letter.is_vowel()).map(consonant).collect()
}

fn commands(scene: &Scene, game: Option<&WfGame>) -> Vec<ClickArea> {
    let rename = ('1'..='5')
        .zip(game.map_or(&[][..], WfGame::players))
        .map(|(digit, player)| ClickArea::button(player.name.clone(), [Key::char(digit)]));
    let command = |&(key, words): &(&str, &str)| match command_key(key) {
        key if key == Key::char('1') => ClickArea::group("Rename a player…", rename.clone()),
        key => ClickArea::button(words, [key]),
    };
    scene.commands().iter().map(command).chain([ClickArea::button("Back", [Key::ESC])]).collect()
}
