//! A save's values as text for people and as JSON for scripts.

use super::{DoomSave, Ratio, SavedPlayer, layout::Word};
use crate::text::printable;
use serde_json::{Value, json};

impl DoomSave {
    /// The values as stored, in the file's order and under the engine's names.
    pub fn to_json(&self) -> Value {
        let players: Vec<_> = self.players.iter().map(|&player| self.player_json(player)).collect();
        json!({
            "version": self.header.version,
            "description": self.title(),
            "skill": self.header.skill,
            "episode": self.header.episode,
            "doom2": self.is_doom_2(),
            "map": self.header.map,
            "leveltime": self.header.tics,
            "object_count": self.objects.count,
            "first_object_offset": self.objects.first,
            "special_count": self.objects.specials,
            "trailer_bytes": self.bytes.len() - self.objects.end,
            "players": players,
            "size": self.bytes.len(),
            "note": self.note(),
        })
    }

    fn player_json(&self, player: SavedPlayer) -> Value {
        let word = |word| self.word(player, word);
        let array =
            |each: fn(usize) -> Word, count| (0..count).map(each).map(word).collect::<Vec<_>>();
        let owned = &self.objects.owned[usize::from(player.number) - 1];
        json!({
            "number": player.number,
            "offset": player.record,
            "playerstate": word(Word::State),
            "health": word(Word::Health),
            "armor": word(Word::Armor),
            "armortype": word(Word::ArmorClass),
            "powers": array(Word::Power, 6),
            "cards": array(Word::Key, 6),
            "backpack": word(Word::Backpack),
            "frags": array(Word::Frags, 4),
            "readyweapon": word(Word::WeaponInHand),
            "weapons": array(Word::Weapon, self.layout.weapons),
            "ammo": array(Word::Ammo, 4),
            "maxammo": array(Word::MaxAmmo, 4),
            "cheats": word(Word::Cheats),
            "kills": word(Word::Kills),
            "items": word(Word::Items),
            "secrets": word(Word::Secrets),
            "body_offset": player.body,
            "body_health": self.body_health(player),
            "doll_offsets": owned[..owned.len() - 1],
        })
    }

    /// The editor's fields, with a column for each player.
    pub fn to_text(&self) -> String {
        let header = self.header;
        let game = match self.is_doom_2() {
            true => "Doom II".into(),
            false => format!("episode {}", header.episode),
        };
        let mut lines = vec![format!("Name         {}", printable(&self.title()))];
        lines.extend(self.note().map(|note| format!("Description  {}", printable(&note))));
        lines.extend([
            format!("Version      {}", header.version_name()),
            format!("Skill        {} ({} of 5)", header.skill_name(), header.skill + 1),
            format!("Level        {game}, map {}", header.map),
            format!("Time         {}", header.time()),
            String::new(),
        ]);
        let row = |label: &str, cell: &dyn Fn(SavedPlayer) -> String| {
            let cells = self.players.iter().map(|&player| format!("{:>12}", cell(player)));
            format!("{label:<15}{}", cells.collect::<String>())
        };
        lines.push(row("", &|player| format!("Player {}", player.number)));
        lines.push(row("State", &|player| {
            if self.is_dead(player) { "dead" } else { "alive" }.into()
        }));
        lines.extend(self.fields().map(|field| {
            row(field.label(), &|player| field.show(self.get(player, field), Ratio::ONE))
        }));
        lines.join("\n") + "\n"
    }
}
