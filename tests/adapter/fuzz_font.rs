//! What the fuzz target `font` and the tests of damaged fonts both do with their bytes.

use glasstty::hardware::{
    Adapter, AdapterKind, Cell, Font, Glyph, Moment, Pen, Phosphor, Rasteriser,
};

/// Reads a font file and, if it is accepted, draws every code with it.
pub fn fuzz_font(bytes: &[u8]) {
    let Ok(font) = Font::from_bytes(bytes) else { return };
    let mut adapter = Adapter::new(AdapterKind::Hercules);
    adapter.set_text_size(1, 255);
    for (code, cell) in (1..=255).zip(adapter.screen_mut().row_mut(0)) {
        *cell = Cell::new(Glyph::from_code(code), Pen::from_attribute(code));
    }
    Rasteriser::new(Some(font), Phosphor::Green).render_indexed(&adapter.frame(), Moment::Lit);
}
