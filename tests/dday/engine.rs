//! Chocolate Doom loads what D-Day patched, plays on, and saves again.

use super::{
    assert_includes,
    common::{
        Sandbox, eventually,
        xvfb::{Running, Xvfb},
    },
    patch, sample, show,
};
use serde_json::{Value, json};
use std::{
    env,
    fs::{self, File},
    path::Path,
    process::Stdio,
};

const SLOT: &str = "doomsav0.dsg";
const LOG: &str = "engine.log";
const WAD: &str = "/usr/share/games/doom/freedoom1.wad";

struct Engine<'a> {
    _process: Running,
    display: Xvfb,
    sandbox: &'a Sandbox,
}

impl<'a> Engine<'a> {
    /// Starts on the save in the first slot.
    fn load(sandbox: &'a Sandbox) -> Self {
        assert!(Path::new(WAD).exists(), "freedoom is not installed");
        sandbox.write("main.cfg", "");
        sandbox.write(
            "extra.cfg",
            "vanilla_savegame_limit 0\nshow_endoom 0\nforce_software_renderer 1\n",
        );
        let mut command = sandbox.program("chocolate-doom");
        command
            .env("PATH", env::var("PATH").unwrap() + ":/usr/games")
            .env("HOME", sandbox.folder());
        command.args([
            "-iwad",
            WAD,
            "-savedir",
            ".",
            "-config",
            "main.cfg",
            "-extraconfig",
            "extra.cfg",
        ]);
        command.args("-window -geometry 320x240 -nosound -nomouse -nogui -loadgame 0".split(' '));
        let display = Xvfb::start();
        let process = display
            .spawn(command.stdout(Stdio::null()).stderr(File::create(sandbox.path(LOG)).unwrap()));
        Self { _process: process, display, sandbox }
    }

    /// Has the engine save over the slot, again and again, until the player there is `ready`.
    fn player_once(&self, ready: impl Fn(&Value) -> bool) -> Value {
        let patched = show(self.sandbox, SLOT)["leveltime"].clone();
        eventually(
            || format!("the engine: {}{}", self.sandbox.text(LOG), show(self.sandbox, SLOT)),
            || {
                self.display.focus("Freedoom");
                // Wherever in the save menu the last round ended, these keys lead on from there.
                self.display.xdotool(&["key", "--delay", "60", "F2", "Return", "Return"]);
                // The engine deletes the slot before it renames the new file.
                self.sandbox.write("resaved.dsg", fs::read(self.sandbox.path(SLOT)).ok()?);
                let save = show(self.sandbox, "resaved.dsg");
                let player = &save["players"][0];
                (save["leveltime"] != patched && ready(player)).then(|| player.clone())
            },
        )
    }
}

fn patched(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(SLOT, sample("choco-109-start.dsg"));
    patch(&sandbox, &format!("{SLOT} {options}")).success();
    sandbox
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

#[test]
#[ignore = "needs chocolate-doom, freedoom, Xvfb and xdotool"]
fn the_engine_saves_back_what_was_patched() {
    let sandbox = patched(
        "--max --health 177 --armor 155 --bullets 123 --shells 45 --cells 267 --rockets 19 \
         --max-shells 111 --red-card no --berserk on --light-amp 30 --thru-walls both",
    );
    sandbox.screen(&["dday"], "<Esc>ys1<Esc>pdThe engine must ignore this\n<Esc>l1\n");
    assert_eq!(show(&sandbox, SLOT)["trailer_bytes"], 42);
    let player = Engine::load(&sandbox).player_once(|_| true);
    let expected = json!({
        "health": 177, "body_health": 177, "armor": 155, "armortype": 2, "ammo": [123, 45, 267, 19],
        "maxammo": [65535, 111, 65535, 65535], "cards": [1, 1, 0, 1, 1, 1], "backpack": 1,
        "weapons": [1, 1, 1, 1, 1, 1, 1, 1, 0], "cheats": 3,
    });
    assert_includes(&player, expected);
    // The engine copies any word back, but only the right ones count up and down.
    let [berserk, map, light] = [1, 4, 5].map(|power| number(&player["powers"][power]));
    assert!(berserk > 1 && map == 1, "{player}");
    assert_eq!(63000 - light, berserk - 1);
}

#[test]
#[ignore = "needs chocolate-doom, freedoom, Xvfb and xdotool"]
fn the_engine_raises_the_spare_weapon_and_fires_the_patched_rockets() {
    let sandbox = patched(
        "--pistol no --fist no --rocket-launcher --rockets 40 --cells 41 --thru-walls invincible",
    );
    let engine = Engine::load(&sandbox);
    engine.player_once(|player| player["readyweapon"] == 4);
    engine.display.xdotool(&["keydown", "Control_R"]);
    let player = engine.player_once(|player| player["ammo"][3] != 40);
    assert_eq!(player["ammo"].as_array().unwrap()[..3], [50, 0, 41]);
}

#[test]
#[ignore = "needs chocolate-doom, freedoom, Xvfb and xdotool"]
fn a_patched_player_outlives_the_old_health_on_a_floor_that_hurts() {
    const WORLD: usize = 52 + 280;
    let sandbox = patched("--health 5000 --armor 20");
    let mut bytes = sandbox.read(SLOT);
    for sector in bytes[WORLD..].chunks_mut(14).take(sectors_of_the_first_map()) {
        sector[10..12].copy_from_slice(&16u16.to_le_bytes());
    }
    sandbox.write(SLOT, bytes);
    let player = Engine::load(&sandbox).player_once(|player| number(&player["health"]) < 4900);
    // Armor without a class would have absorbed nothing.
    assert_includes(
        &player,
        json!({"playerstate": 0, "body_health": player["health"], "armor": 0}),
    );
}

fn sectors_of_the_first_map() -> usize {
    let wad = fs::read(WAD).expect("freedoom is not installed");
    let word = |bytes: &[u8]| u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize;
    let mut lumps =
        wad[word(&wad[8..])..].chunks(16).skip_while(|lump| !lump[8..].starts_with(b"E1M1"));
    word(&lumps.find(|lump| lump[8..].starts_with(b"SECTORS")).unwrap()[4..]) / 26
}
