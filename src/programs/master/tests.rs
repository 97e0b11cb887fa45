use super::*;
use crate::{
    hardware::{AdapterKind, AnsiSys},
    machine::testing::Rig,
};

fn last_screen(rig: Rig) -> String {
    let mut machine = rig.build(Box::new(AnsiSys::new(AdapterKind::Vga)));
    let _ = play(&mut machine, Colours::first(8));
    machine.frame().screen().text()
}

#[test]
fn a_click_on_a_colour_a_key_or_an_answer_is_that_key() {
    let labels = [
        "Black", "bLue", "Green", "Red", "Enter", "Yellow", "Red", "Bksp", "White", "Cyan",
        "Magenta", "Enter", "Goal", "Esc", "N)", "Esc", "Y/", "Y/", "Green", "hint",
    ];
    for clicks in [12, labels.len()] {
        let keys = ["blgr\nywcm\n", "blgr\nywcm\n<Esc>yyg?"][usize::from(clicks > 12)];
        let clicked = last_screen(Rig::new("").clicking(&labels[..clicks]));
        assert_eq!(clicked, last_screen(Rig::new(keys)));
    }
}
