//! Sizes and colours of the video modes.

use crate::adapter_in;
use glasstty::hardware::{
    Adapter,
    AdapterKind::{Ega, Hercules, Vga},
    Mode, Moment, Pen, Phosphor, Position, Rasteriser,
};

#[rustfmt::skip]
const SIXTEEN: [u32; 16] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa,
    0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];

fn colours(adapter: &Adapter, count: usize) -> Vec<u32> {
    let mut rasteriser = Rasteriser::default();
    let (picture, _) = rasteriser.render_indexed(&adapter.frame(), Moment::Lit);
    picture.palette()[..count].iter().map(|colour| colour.0).collect()
}

#[test]
fn every_bios_mode_has_its_size_and_fills_a_four_by_three_picture() {
    for (kind, number, pixels, text) in [
        (Vga, 0x00, (360, 400), (40, 25)),
        (Vga, 0x01, (360, 400), (40, 25)),
        (Ega, 0x01, (320, 350), (40, 25)),
        (Vga, 0x02, (720, 400), (80, 25)),
        (Vga, 0x03, (720, 400), (80, 25)),
        (Ega, 0x03, (640, 350), (80, 25)),
        (Vga, 0x04, (320, 200), (40, 25)),
        (Ega, 0x05, (320, 200), (40, 25)),
        (Vga, 0x06, (640, 200), (80, 25)),
        (Hercules, 0x07, (720, 350), (80, 25)),
        (Ega, 0x0d, (320, 200), (40, 25)),
        (Ega, 0x0e, (640, 200), (80, 25)),
        (Ega, 0x0f, (640, 350), (80, 25)),
        (Ega, 0x10, (640, 350), (80, 25)),
        (Vga, 0x11, (640, 480), (80, 30)),
        (Vga, 0x12, (640, 480), (80, 30)),
        (Vga, 0x13, (320, 200), (40, 25)),
    ] {
        let mut adapter = Adapter::new(kind);
        assert!(adapter.set_mode(Mode::from_bios(number).unwrap()));
        assert_eq!(Rasteriser::default().size(&adapter.frame()), pixels, "mode {number:x}");
        assert_eq!(Rasteriser::default().aspect(&adapter.frame()), 4.0 / 3.0, "mode {number:x}");
        assert_eq!((adapter.screen().columns(), adapter.screen().rows()), text, "mode {number:x}");
    }
    assert_eq!(Rasteriser::default().size(&adapter_in(Mode::Hercules).frame()), (720, 348));
    assert_eq!([8, 12, 20].map(Mode::from_bios), [None; 3]);
}

#[test]
fn a_mode_that_the_card_lacks_changes_nothing_and_any_other_clears() {
    for (kind, mode) in [(Ega, Mode::Vga640x480), (Hercules, Mode::Text80), (Vga, Mode::Hercules)] {
        let mut adapter = Adapter::new(kind);
        adapter.screen_mut().put(Position::HOME, "kept", Pen::PLAIN);
        assert!(!adapter.set_mode(mode));
        assert_eq!(adapter.screen().row_text(0), "kept");
        assert!(adapter.set_mode(kind.text_mode()));
        assert_eq!(adapter.screen().row_text(0), "");
    }
}

#[test]
fn text_comes_in_other_sizes() {
    let measure = |adapter: &Adapter| {
        let (rasteriser, frame) = (Rasteriser::default(), adapter.frame());
        (adapter.screen().rows(), rasteriser.size(&frame), rasteriser.aspect(&frame) * 3.0)
    };
    let (mut vga, mut ega) = (Adapter::new(Vga), Adapter::new(Ega));
    assert!(vga.set_small_text() && ega.set_small_text());
    assert!(!Adapter::new(Hercules).set_small_text());
    assert_eq!(measure(&vga), (50, (720, 400), 4.0));
    assert_eq!(measure(&ega), (43, (640, 344), 4.0));
    vga.set_text_size(25, 160);
    assert_eq!(measure(&vga), (25, (1440, 400), 8.0));
    vga.set_text_size(100, 80);
    assert_eq!(measure(&vga), (100, (720, 1600), 1.0));
    vga.set_text_size(256, 0);
    assert_eq!(measure(&vga).1, (9, 255 * 16));
}

#[test]
fn each_mode_starts_with_the_colours_of_the_bios() {
    use Mode::*;
    for mode in [Text80, Ega320x200, Ega640x200, Ega640x350, Vga640x480, Vga320x200] {
        assert_eq!(colours(&adapter_in(mode), 16), SIXTEEN, "{mode:?}");
    }
    assert_eq!(colours(&adapter_in(Cga320x200), 4), [0, 0x55ffff, 0xff55ff, 0xffffff]);
    assert_eq!(colours(&adapter_in(Cga640x200), 2), [0, 0xffffff]);
    assert_eq!(colours(&adapter_in(Vga640x480Mono), 2), [0, 0xffffff]);
    assert_eq!(adapter_in(Ega640x350).palette_register(6), 0x14);
    assert_eq!(adapter_in(Ega320x200).palette_register(14), 0x16);
}

#[test]
fn the_256_colours_are_greys_and_wheels_of_hues() {
    let adapter = adapter_in(Mode::Vga320x200);
    for (index, entry) in [
        (17, [5, 5, 5]),
        (31, [63, 63, 63]),
        (32, [0, 0, 63]),
        (33, [16, 0, 63]),
        (36, [63, 0, 63]),
        (37, [63, 0, 47]),
        (40, [63, 0, 0]),
        (44, [63, 63, 0]),
        (48, [0, 63, 0]),
        (52, [0, 63, 63]),
        (55, [0, 16, 63]),
        (56, [31, 31, 63]),
        (104, [0, 0, 28]),
        (247, [11, 12, 16]),
        (248, [0, 0, 0]),
    ] {
        assert_eq!(adapter.dac(index), Some(entry), "entry {index}");
    }
}

#[test]
fn a_palette_change_recolours_what_is_shown() {
    let mut adapter = adapter_in(Mode::Vga640x480);
    let mut rasteriser = Rasteriser::default();
    let mut shown = |adapter: &Adapter| rasteriser.render(&adapter.frame(), Moment::Lit).pixels[0];
    adapter.canvas().clear(1);
    assert_eq!(shown(&adapter), 0x0000aa);
    adapter.set_palette_register(1, 0b100_110);
    assert_eq!(shown(&adapter), 0xffaa00);
    adapter.set_dac(0b100_110, &[[1, 32, 0xff]]);
    assert_eq!(shown(&adapter), 0x0482ff);
}

#[test]
fn an_ega_has_no_dac_and_only_sixteen_colours_at_200_lines() {
    let mut adapter = Adapter::new(Ega);
    adapter.set_dac(0, &[[63; 3]]);
    assert_eq!((adapter.dac(0), colours(&adapter, 1)[0]), (None, 0));
    adapter.set_mode(Mode::Ega320x200);
    adapter.set_palette_register(0, 0b111_001);
    assert_eq!(colours(&adapter, 1), [0x5555ff]);
}

#[test]
fn hercules_graphics_glow_in_the_phosphor() {
    let mut adapter = adapter_in(Mode::Hercules);
    adapter.canvas().set_pixel((1, 0), 15);
    let mut rasteriser = Rasteriser::new(None, Phosphor::Amber);
    let pixels = rasteriser.render(&adapter.frame(), Moment::Lit).pixels;
    let [_, red, green, blue] = pixels[1].to_be_bytes();
    assert!(pixels[0] == 0 && red > green && green > blue);
}

#[test]
fn the_border_keeps_the_bits_that_the_card_has_until_the_mode_changes() {
    for (kind, kept) in [(Vga, 0xc9), (Ega, 9), (Hercules, 0)] {
        let mut adapter = Adapter::new(kind);
        adapter.set_border(0xc9);
        assert_eq!(adapter.border(), kept);
        adapter.set_mode(kind.text_mode());
        assert_eq!(adapter.border(), 0);
    }
}
