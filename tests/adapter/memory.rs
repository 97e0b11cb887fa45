//! Video memory: its layouts, and the read and write modes.

use crate::{adapter_in, corner, pixels};
use glasstty::{
    Random,
    hardware::{Adapter, AdapterKind, Logic, Mode, Position, ReadMode, Registers, WriteMode},
};

const A000: u32 = 0xa0000;
const B000: u32 = 0xb0000;
const B800: u32 = 0xb8000;

/// Pixels 0 to 7 have the colours 8 to 15, and are in the latches.
fn latched() -> Adapter {
    let mut adapter = adapter_in(Mode::Vga640x480);
    (0..8).for_each(|x| adapter.canvas().set_pixel((x, 0), 8 + x as u8));
    adapter.read(A000);
    adapter
}

fn after_writing(byte: u8, set_up: impl Fn(&mut Registers)) -> String {
    let mut adapter = latched();
    set_up(adapter.registers());
    adapter.write(A000, byte);
    corner(&mut adapter, 8, 1).remove(0)
}

#[test]
fn write_mode_0_rotates_masks_and_combines() {
    assert_eq!(after_writing(0xc1, |_| {}), "ff.....f");
    assert_eq!(after_writing(0xc1, |r| r.rotate = 2), ".fff....");
    assert_eq!(after_writing(0xf0, |r| r.map_mask = 0b0001), "99bbccee");
    assert_eq!(after_writing(0xf0, |r| r.bit_mask = 0x3c), "89ff..ef");
    assert_eq!(after_writing(0xf0, |r| r.logic = Logic::And), "89ab....");
    assert_eq!(after_writing(0xf0, |r| r.logic = Logic::Or), "ffffcdef");
    assert_eq!(after_writing(0xf0, |r| r.logic = Logic::Xor), "7654cdef");
    let set_reset = |r: &mut Registers| (r.set_reset, r.enable_set_reset) = (0b1001, 0b0011);
    assert_eq!(after_writing(0xf0, set_reset), "dddd1111");
}

#[test]
fn write_mode_1_copies_the_latches_even_through_memory_that_is_not_shown() {
    let mut adapter = latched();
    adapter.registers().write_mode = WriteMode::Latches;
    adapter.registers().bit_mask = 0;
    adapter.registers().logic = Logic::Xor;
    adapter.write(A000 + 0xffff, 0);
    adapter.read(A000 + 1);
    adapter.read(A000 + 0xffff);
    adapter.write(A000 + 81, 0);
    assert_eq!(corner(&mut adapter, 16, 2), ["89abcdef........", "........89abcdef"]);
}

#[test]
fn write_modes_2_and_3_paint_a_colour() {
    let colour = |r: &mut Registers| {
        (r.write_mode, r.bit_mask, r.rotate) = (WriteMode::Colour, 0x81, 1);
    };
    assert_eq!(after_writing(0xf2, colour), "29abcde2");
    let stencil = |r: &mut Registers| {
        (r.write_mode, r.set_reset, r.bit_mask, r.rotate) = (WriteMode::Stencil, 3, 0x3f, 1);
    };
    assert_eq!(after_writing(0xf0, stencil), "89333def");

    let mut ega = Adapter::new(AdapterKind::Ega);
    ega.set_mode(Mode::Ega640x350);
    stencil(ega.registers());
    ega.write(A000, 0xff);
    assert_eq!(corner(&mut ega, 8, 1), ["........"]);
}

#[test]
fn pixels_outside_the_bit_mask_come_from_the_latches_not_from_memory() {
    let mut adapter = latched();
    adapter.registers().bit_mask = 0x0f;
    adapter.write(A000 + 1, 0);
    assert_eq!(corner(&mut adapter, 16, 1), ["89abcdef89ab...."]);
}

#[test]
fn reads_give_a_plane_or_a_colour_match() {
    for (mode, byte) in [
        (ReadMode::Plane(0), 0x55),
        (ReadMode::Plane(1), 0x33),
        (ReadMode::Plane(2), 0x0f),
        (ReadMode::Plane(3), 0xff),
        (ReadMode::Match { colour: 10, planes: 15 }, 0x20),
        (ReadMode::Match { colour: 2, planes: 15 }, 0x00),
        (ReadMode::Match { colour: 2, planes: 3 }, 0x22),
        (ReadMode::Match { colour: 2, planes: 0 }, 0xff),
    ] {
        let mut adapter = latched();
        adapter.registers().read_mode = mode;
        assert_eq!(adapter.read(A000), byte, "{mode:?}");
    }
}

#[test]
fn each_mode_keeps_a_pixel_where_its_formula_says() {
    type Layout = fn(u32, u32) -> (u32, u8);
    let layouts: [(Mode, Layout); 8] = [
        (Mode::Ega320x200, |x, y| (A000 + y * 40 + x / 8, 0x80 >> (x % 8))),
        (Mode::Ega640x350Mono, |x, y| (A000 + y * 80 + x / 8, 0x80 >> (x % 8))),
        (Mode::Vga640x480Mono, |x, y| (A000 + y * 80 + x / 8, 0x80 >> (x % 8))),
        (Mode::Vga640x480, |x, y| (A000 + y * 80 + x / 8, 0x80 >> (x % 8))),
        (Mode::Vga320x200, |x, y| (A000 + y * 320 + x, 0xff)),
        (Mode::Cga320x200, |x, y| {
            (B800 + y % 2 * 0x2000 + y / 2 * 80 + x / 4, 0xc0 >> (x % 4 * 2))
        }),
        (Mode::Cga640x200, |x, y| (B800 + y % 2 * 0x2000 + y / 2 * 80 + x / 8, 0x80 >> (x % 8))),
        (Mode::Hercules, |x, y| (B000 + y % 4 * 0x2000 + y / 4 * 90 + x / 8, 0x80 >> (x % 8))),
    ];
    let mut random = Random::new(3);
    for (mode, layout) in layouts {
        let (width, height) = mode.resolution().map(|(w, h)| (w as u32, h as u32)).unwrap();
        let places = (0..20).map(|_| (random.below(width), random.below(height)));
        for (x, y) in places.chain([(0, 0), (width - 1, height - 1)]) {
            let (mut drawn, mut poked) = (adapter_in(mode), adapter_in(mode));
            let (address, byte) = layout(x, y);
            drawn.canvas().set_pixel((x as i32, y as i32), 0xff);
            poked.write(address, byte);
            assert!(pixels(&drawn) == pixels(&poked), "{mode:?} at {x}, {y}");
            assert_eq!(drawn.read(address), byte, "{mode:?} at {x}, {y}");
        }
    }
}

#[test]
fn all_of_a_modes_memory_keeps_what_is_written_and_nothing_else_answers() {
    for (mode, window) in [
        (Mode::Text40, B800..0xc0000),
        (Mode::MonoText, B000..B800),
        (Mode::Cga320x200, B800..0xbc000),
        (Mode::Ega640x350, A000..B000),
        (Mode::Vga320x200, A000..B000),
        (Mode::Hercules, B000..0xc0000),
    ] {
        let mut adapter = adapter_in(mode);
        let addresses = || (A000 - 1..=0xc0000).chain([0, u32::MAX]);
        addresses().for_each(|address| adapter.write(address, (address % 251) as u8));
        for address in addresses() {
            let byte = if window.contains(&address) { (address % 251) as u8 } else { 0xff };
            assert_eq!(adapter.read(address), byte, "{mode:?} at {address:x}");
        }
    }
}

#[test]
fn a_text_cell_is_a_character_and_then_an_attribute() {
    let mut adapter = adapter_in(Mode::Text80);
    adapter.write(B800 + 162, 0xb2);
    adapter.write(B800 + 163, 0x1e);
    let cell = adapter.screen().cell(Position::new(1, 1));
    assert_eq!((cell.glyph().to_char(), cell.pen().attribute()), ('▓', 0x1e));
}

#[test]
fn the_hercules_card_flips_between_two_pages() {
    let mut adapter = adapter_in(Mode::Hercules);
    adapter.write(B000, 0xc0);
    adapter.write(B800, 0x03);
    for (second, shown) in [(false, "11......"), (true, "......11"), (false, "11......")] {
        adapter.show_second_page(second);
        assert_eq!(corner(&mut adapter, 8, 1), [shown]);
        assert_eq!((adapter.read(B000), adapter.read(B800)), (0xc0, 0x03));
    }
}
