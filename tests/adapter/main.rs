//! The display adapters, fonts and rasteriser, through the library's public interface.

mod drawing;
mod fonts;
mod fuzz_font;
mod memory;
mod modes;

use glasstty::hardware::{Adapter, AdapterKind, Mode};

/// The best card that has `mode`, in that mode.
fn adapter_in(mode: Mode) -> Adapter {
    let kind = if mode == Mode::Hercules { AdapterKind::Hercules } else { AdapterKind::Vga };
    let mut adapter = Adapter::new(kind);
    assert!(adapter.set_mode(mode));
    adapter
}

fn pixels(adapter: &Adapter) -> &[u8] {
    adapter.frame().graphics().expect("a graphics mode").pixels()
}

/// The top left corner of the picture: a hex digit for each pixel, and a dot for colour 0.
fn corner(adapter: &mut Adapter, width: i32, height: i32) -> Vec<String> {
    let canvas = adapter.canvas();
    let digit = |x, y| match canvas.pixel((x, y)).unwrap() {
        0 => '.',
        colour => char::from_digit(colour.into(), 16).unwrap(),
    };
    (0..height).map(|y| (0..width).map(|x| digit(x, y)).collect()).collect()
}
