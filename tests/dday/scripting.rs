use super::{assert_includes, common::*, patch, sample, show};
use serde_json::{Map, Value, json};
use std::{fs, path::Path};

const START: &str = "choco-109-start.dsg";

fn with_save(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("save.dsg", sample(name));
    sandbox
}

/// Checks each file that the folder's `expected.json` lists, and returns why some were refused.
fn check_folder(folder: &Path, files: usize) -> Vec<String> {
    let expected: Map<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len(), files);
    let mut refusals = Vec::new();
    for (name, mut values) in expected {
        let (sandbox, bytes) = (Sandbox::new(), fs::read(folder.join(&name)).unwrap());
        sandbox.write(&name, &bytes);
        if values["accept"] == false {
            let refusal = sandbox.run(&["dday", "show", &name]).failure(1);
            assert_eq!(patch(&sandbox, &format!("{name} --max")).failure(1), refusal);
            assert!(sandbox.read(&name) == bytes && !sandbox.path("DDAY.BAK").exists());
            refusals.push(refusal);
            continue;
        }
        values
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["origin", "sha256", "accept"].contains(&&**key));
        let found = show(&sandbox, &name);
        // As text, so that the order of the members counts too.
        assert_eq!(found["players"].to_string(), values["players"].to_string(), "{name}");
        assert_includes(&found, values);

        patch(&sandbox, &format!("{name} --health 177 --rockets 19")).success();
        let player = &show(&sandbox, &name)["players"][0];
        assert_includes(player, json!({"health": 177, "body_health": 177}));
        assert_eq!(player["ammo"][3], 19);
    }
    refusals
}

#[test]
fn the_samples_read_as_another_reader_read_them() {
    assert!(check_folder(&data("doom"), 9).is_empty());
}

#[test]
#[ignore = "needs GLASSTTY_REFERENCE_DATA"]
fn saves_of_every_release_are_read_and_look_alikes_refused() {
    let refusals = check_folder(&reference_data("doom"), 47);
    assert_eq!(refusals.len(), 3);
    for (refusal, reason) in refusals.iter().zip(["64-bit", "dsda-doom have", "Heretic's"]) {
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn every_field_has_an_option() {
    let sandbox = with_save(START);
    let options = "save.dsg --health 66000 --armor 2 --invincible 1 --berserk 2 --invisible 0.1 \
        --radiation-suit 4 --light-amp 99 --thru-walls both --bullets 3 --max-bullets 4 --shells 5 \
        --max-shells 6 --rockets 7 --max-rockets 8 --cells 9 --max-cells 10 --fist no --chainsaw \
        --pistol=Y --shotgun --chaingun n --rocket-launcher --plasma-rifle off --bfg yes \
        --super-shotgun --blue-card --yellow-card no --red-card --blue-skull no --yellow-skull \
        --red-skull no --computer-map --backpack";
    assert!(patch(&sandbox, options).success().contains("Health             100 -> 65535"));
    let expected = json!({
        "health": 65535, "body_health": 65535, "armor": 2, "armortype": 1,
        "powers": [2100, 4200, 210, 8400, 1, 67200], "cards": [1, 0, 1, 0, 1, 0], "backpack": 1,
        "weapons": [0, 1, 1, 0, 1, 0, 1, 1, 1], "ammo": [3, 5, 9, 7], "maxammo": [4, 6, 10, 8],
        "cheats": 3,
    });
    assert_includes(&show(&sandbox, "save.dsg")["players"][0], expected);
    assert!(sandbox.read("DDAY.BAK/SAVE.DSG.001") == sample(START));
}

#[test]
fn output_leaves_the_save_alone_and_backs_up_what_it_replaces() {
    let sandbox = with_save("choco-109-players13.dsg");
    sandbox.write("out/new.dsg", "precious");
    patch(&sandbox, "save.dsg --player 3 --max --armor 1 --output out/new.dsg").success();
    let players = &show(&sandbox, "out/new.dsg")["players"];
    assert_includes(&players[0], json!({"health": 100}));
    assert_includes(&players[1], json!({"health": 65535, "armor": 1}));
    assert_eq!(sandbox.text("out/DDAY.BAK/NEW.DSG.001"), "precious");
    let piped = patch(&sandbox, "save.dsg --player 3 --max --armor 1 --output -").0.stdout;
    assert!(piped == sandbox.read("out/new.dsg"));
    assert!(sandbox.read("save.dsg") == sample("choco-109-players13.dsg"));
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    for (save, arguments, status, message) in [
        (START, "save.dsg", 2, "nothing to change"),
        (START, "save.dsg --health -1", 2, "a whole number"),
        (START, "save.dsg --light-amp NaN", 2, "write minutes"),
        (START, "save.dsg --player 5 --max", 2, "--player"),
        (START, "absent.dsg --max", 1, "cannot read absent.dsg"),
        (START, ". --max", 1, "not a plain file"),
        (START, "save.dsg --max -o no/such", 1, "check the name and its folder"),
        ("choco-109-players13.dsg", "save.dsg --player 2 --max", 1, "use --player 1 or 3"),
        ("choco-109-4p-corpse.dsg", "save.dsg --player 4 --health 9", 1, "Health not patched"),
        ("dos-1.1-powers.dsg", "save.dsg --super-shotgun", 1, "101 has no super shotgun"),
    ] {
        let sandbox = with_save(save);
        let said = patch(&sandbox, arguments).failure(status);
        assert!(said.contains(message), "{arguments}: {said}");
        assert!(sandbox.read("save.dsg") == sample(save) && !sandbox.path("DDAY.BAK").exists());
    }
}

#[test]
fn escape_codes_in_a_title_are_shown_and_not_obeyed() {
    let sandbox = Sandbox::new();
    sandbox.write("save.dsg", [b"\x1b[2J\n\x9b\0", &sample(START)[7..]].concat());
    assert!(sandbox.run(&["dday", "show", "save.dsg"]).success().contains("^[[2J^J¢\n"));
    assert_eq!(show(&sandbox, "save.dsg")["description"], "\x1b[2J\n¢");
}

#[test]
fn patches_run_at_once_all_arrive() {
    let sandbox = with_save(START);
    std::thread::scope(|scope| {
        for option in ["health", "armor", "bullets", "shells", "cells", "rockets"] {
            let sandbox = &sandbox;
            scope.spawn(move || patch(sandbox, &format!("save.dsg --{option} 7")).success());
        }
    });
    let expected = json!({"health": 7, "armor": 7, "ammo": [7, 7, 7, 7]});
    assert_includes(&show(&sandbox, "save.dsg")["players"][0], expected);
}

#[cfg(unix)]
#[test]
fn a_link_named_on_the_command_line_stays_a_link() {
    let sandbox = with_save(START);
    std::os::unix::fs::symlink("save.dsg", sandbox.path("link.dsg")).unwrap();
    patch(&sandbox, "link.dsg --armor 9").success();
    assert!(sandbox.path("link.dsg").is_symlink());
    assert_eq!(show(&sandbox, "save.dsg")["players"][0]["armor"], 9);
}
