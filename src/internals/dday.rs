//! D-Day's parsers.

use crate::programs::dday::{
    save::{DoomSave, PlayerField, PlayerPatch},
    store::{DdaySettings, DosPath, GameName, Stored},
};

/// Reads a save, shows it, and patches every field of every player.
pub fn fuzz_save(bytes: &[u8]) {
    let Ok(mut save) = DoomSave::parse(bytes.into()) else { return };
    let _ = (save.to_text(), save.to_json());
    for player in save.players().to_vec() {
        let mut patch = PlayerPatch::default().completed(&save, player);
        save.apply(player, &patch);
        PlayerField::all().for_each(|field| patch.set(field, 0));
        save.apply(player, &patch);
        patch.maximise(&save);
        save.apply(player, &patch);
    }
    assert_eq!(save.bytes().len(), bytes.len());
    save.set_note("note");
    assert_eq!(save.note().as_deref(), Some("note"));
}

/// Reads `DDAY.DAT`, and the same text as a path and as a game's name.
pub fn fuzz_settings(bytes: &[u8]) {
    let text = crate::text::decode(bytes);
    if let Ok(Stored::Settings(settings)) = DdaySettings::parse(&text) {
        assert!(matches!(DdaySettings::parse(&settings.to_string()), Ok(Stored::Settings(_))));
    }
    let levels = text.parse::<DosPath>().map(|path| path.levels().to_vec()).unwrap_or_default();
    assert!(levels.iter().all(|level| level != ".." && !level.contains(['/', '\\'])));
    if let Some(name) = GameName::from_text(&text) {
        assert_eq!(GameName::of_file(name.as_str()), Some(name));
    }
}
