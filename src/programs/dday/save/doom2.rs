//! Telling Doom II from the first DOOM. A save does not say which wrote it, and Doom II stores
//! every map as part of episode 1.

use super::DoomSave;

/// Maps beyond this exist only in Doom II.
const LAST_MAP_OF_AN_EPISODE: u8 = 9;
/// Object types were renumbered up to DOOM 1.666, and 1.6 has the same version number, 106.
const FIRST_VERSION_WITH_FINAL_TYPES: u16 = 107;
/// The objects that only Doom II has pictures for: arch-vile, revenant, mancubus, chaingunner, hell
/// knight, arachnotron, pain elemental, SS soldier, Commander Keen, megasphere and super shotgun.
const OWN_TYPES: [i32; 11] = [3, 5, 8, 10, 17, 20, 22, 23, 24, 62, 78];
/// The main WADs of Doom II and of the games built on it.
const OWN_WADS: [&str; 7] = ["doom2", "doom2f", "tnt", "plutonia", "freedoom2", "freedm", "hacx"];

pub(super) fn is_doom_2_object(object_type: i32) -> bool {
    OWN_TYPES.contains(&object_type)
}

impl DoomSave {
    pub(super) fn has_doom_2_map_number(&self) -> bool {
        self.header.map > LAST_MAP_OF_AN_EPISODE
    }

    /// Whether anything in the save shows that it is Doom II's. An early map may show nothing.
    pub fn is_doom_2(&self) -> bool {
        let has_own_objects = self.objects.has_doom_2_types
            && self.header.version >= Some(FIRST_VERSION_WITH_FINAL_TYPES);
        self.header.episode == 1
            && (self.has_doom_2_map_number() || has_own_objects || self.names_doom_2_wad())
    }

    /// Crispy Doom adds lines of text after the end marker, one of which names the map's WAD.
    fn names_doom_2_wad(&self) -> bool {
        let mut lines = self.bytes[self.objects.end..].split(|&byte| byte == b'\n');
        lines.find_map(|line| line.strip_prefix(b"wadfilename ")).is_some_and(|file| {
            OWN_WADS.iter().any(|wad| file.eq_ignore_ascii_case(format!("{wad}.wad").as_bytes()))
        })
    }
}
