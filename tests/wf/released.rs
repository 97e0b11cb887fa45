//! The VGA pictures of the first release, whose text dumps are empty.

use crate::{common::data, screenshot};
use std::fs;

#[test]
fn key_scripts_give_the_vga_pictures_of_the_first_release() {
    // The CRC-32 of the RGB bytes of that release's screenshot.
    for (name, players, checksum) in [
        ("vga-title", &[][..], 0x2807_e75d),
        ("vga-three", &["3"], 0xfe6a_b2d9),
        ("vga-help", &["5"], 0x381b_9f34),
        ("vga-winners", &["3"], 0x41b7_2fd5),
    ] {
        let keys = fs::read_to_string(data("released/wf").join(name).with_extension("keys"));
        let pixels = screenshot(players, &keys.unwrap()).pixels;
        assert_eq!(crc32fast::hash(pixels.as_flattened()), checksum, "{name}");
    }
}
