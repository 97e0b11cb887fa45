//! The built-in fonts' lines, and font files.

use crate::fuzz_font::fuzz_font;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use glasstty::{
    Random,
    hardware::{Adapter, AdapterKind, Font, Glyph, Phosphor, Rasteriser},
};
use std::io::{Read, Write};

fn rows(font: &Font, character: char) -> &[u8] {
    font.rows(Glyph::from_char(character))
}

/// Every row of glyph `n` is the low byte of `n`.
fn glyphs(count: usize, height: usize) -> Vec<u8> {
    (0..count).flat_map(|number| vec![number as u8; height]).collect()
}

fn psf2(count: u32, (width, height): (u32, u32), table: Option<&[u8]>) -> Vec<u8> {
    let size = height * width.div_ceil(8);
    let header = [0x864a_b572, 0, 32, table.is_some().into(), count, size, height, width];
    let (header, glyphs) = (header.map(u32::to_le_bytes), glyphs(count as usize, size as usize));
    [header.as_flattened(), &glyphs, table.unwrap_or_default()].concat()
}

fn psf1_with_table() -> Vec<u8> {
    let mut table = vec![0xffff, 0x416, 0x41, 0xfffe, 0x42, 0x30a, 0xffff, 0x2591];
    table.extend([0xffff_u16; 510]);
    let table = table.into_iter().flat_map(u16::to_le_bytes).collect();
    [vec![0x36, 0x04, 3, 16], glyphs(512, 16), table].concat()
}

fn psf2_with_table() -> Vec<u8> {
    let table = [b"\xff", "ЖA😀".as_bytes(), b"\xfeB\xcc\x8a\xff", "░".as_bytes(), b"\xff"];
    psf2(3, (8, 16), Some(&table.concat()))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn box_lines_meet_their_neighbours() {
    // Characters that reach each edge with a single line, and with a double one.
    let up = ["│┤╡╛└┴├┼╞╧╘╪┘╰╯", "╢╣║╝╜╟╚╩╠╬╨╙╫"];
    let down = ["│┤╡╕┐┬├┼╞╤╒╪┌╭╮", "╢╖╣║╗╟╔╦╠╬╥╓╫"];
    let left = ["─┤╢╖╜┐┴┬┼╨╥╫┘╮╯", "═╡╕╣╗╝╛╩╦╬╧╤╪"];
    let right = ["─└┴┬├┼╟╨╥╙╓╫┌╭╰", "═╞╚╔╩╦╠╬╧╤╘╒╪"];
    type Edge = fn(&[u8]) -> Vec<u8>;
    let edges: [(_, _, Edge); 4] = [
        (up, "│║", |rows| vec![rows[0]]),
        (down, "│║", |rows| vec![rows[rows.len() - 1]]),
        (left, "─═", |rows| rows.iter().map(|row| row >> 7).collect()),
        (right, "─═", |rows| rows.iter().map(|row| row & 1).collect()),
    ];
    for font in [Font::built_in_8x8(), Font::built_in_8x14(), Font::built_in_8x16()] {
        for character in [up, down, left, right].as_flattened().concat().chars() {
            for (reaching, lines, edge) in edges {
                let line = lines.chars().zip(reaching).find(|(_, set)| set.contains(character));
                let expected = edge(rows(font, line.map_or(' ', |(line, _)| line)));
                assert_eq!(edge(rows(font, character)), expected, "{character} in {font:?}");
            }
        }
    }
}

#[test]
fn a_raw_font_is_as_high_as_its_size_says_and_sets_the_height_of_cells() {
    for height in [8, 14, 16, 32] {
        let font = Font::from_bytes(&glyphs(256, height)).unwrap();
        assert_eq!(rows(&font, '░'), vec![0xb0; height]);
        let rasteriser = Rasteriser::new(Some(font), Phosphor::Green);
        assert_eq!(rasteriser.size(&Adapter::new(AdapterKind::Vga).frame()), (720, 25 * height));
    }
}

#[test]
fn a_unicode_table_places_the_glyphs_and_the_built_in_font_fills_the_gaps() {
    for file in [psf1_with_table(), psf2_with_table()] {
        let font = Font::from_bytes(&file).unwrap();
        assert_eq!(['A', 'Ж', '░'].map(|c| rows(&font, c)), [[1; 16], [1; 16], [2; 16]]);
        for missing in ['B', '?', '╭'] {
            assert_eq!(rows(&font, missing), rows(Font::built_in_8x16(), missing));
        }
        assert_eq!(Font::from_bytes(&gzip(&file)), Ok(font));
    }
}

#[test]
fn without_a_table_glyphs_are_in_code_page_order() {
    let raw = Font::from_bytes(&glyphs(256, 14)).unwrap();
    let psf1 = [vec![0x36, 0x04, 0, 14], glyphs(256, 14)].concat();
    assert_eq!(Font::from_bytes(&psf1).unwrap(), raw);
    assert_eq!(Font::from_bytes(&psf2(512, (8, 14), None)).unwrap(), raw);
}

#[test]
fn a_bad_font_gets_its_cause() {
    let mut newer = psf2(256, (8, 16), None);
    newer[4] = 1;
    for (file, cause) in [
        (vec![], "0 bytes are not 256 raw glyphs"),
        (glyphs(256, 33), "8448 bytes"),
        (psf2(256, (12, 24), None), "glyphs are 12x24"),
        (psf2(256, (8, 33), None), "glyphs are 8x33"),
        (psf2(0, (8, 16), None), "header is damaged"),
        (psf2(1, (8, 16), Some(b"\xc3\xff")), "table is damaged"),
        (newer, "revision 1"),
        (gzip(&glyphs(256, 16))[..40].to_vec(), "gzip"),
    ] {
        let message = Font::from_bytes(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let whole = psf2_with_table();
    for length in 4..whole.len() {
        assert!(Font::from_bytes(&whole[..length]).unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn a_font_may_unpack_to_four_mebibytes_and_no_more() {
    let mut file = psf2(256, (8, 16), None);
    file.resize(4 << 20, 0);
    assert!(Font::from_bytes(&gzip(&file)).is_ok());
    file.push(0);
    assert!(Font::from_bytes(&gzip(&file)).unwrap_err().to_string().contains("4 MiB"));
}

#[test]
fn no_damage_to_a_font_causes_a_panic() {
    let random = &mut Random::new(6);
    let samples = [psf1_with_table(), psf2_with_table(), psf2(256, (5, 1), None)];
    for mut file in samples.into_iter().cycle().take(900) {
        for _ in 0..random.below(3) {
            let reach = if random.chance(2, 3) { 32 } else { file.len() as u32 };
            file[random.below(reach) as usize] = *random.pick(&[0, 1, 2, 7, 32, 254, 255]).unwrap();
        }
        fuzz_font(&file);
    }
}

#[test]
#[ignore = "needs the fonts of Debian's console-setup-linux"]
fn every_console_font_loads_or_is_refused_for_its_width() {
    let folder = std::path::Path::new("/usr/share/consolefonts");
    let mut loaded = 0;
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        // A name ends in the height, or in the height, an x and the width.
        let name = path.to_str().unwrap().trim_end_matches(".psf.gz");
        let size = name.rsplit(|c: char| !c.is_ascii_digit() && c != 'x').next().unwrap();
        let (height, width) = size.split_once('x').unwrap_or((size, "8"));
        match Font::from_bytes(&std::fs::read(&path).unwrap()) {
            Ok(font) => {
                assert_eq!(font.height().to_string(), height, "{name}");
                loaded += 1;
            }
            Err(error) => {
                assert!(width.parse::<u32>().unwrap() > 8, "{name}: {error}");
                assert!(error.to_string().contains(&format!("{width}x{height}")), "{error}");
            }
        }
    }
    assert!(loaded > 100);

    // This font has ASCII in its usual place, and a full block that only its table can find.
    let packed = std::fs::read(folder.join("Uni2-VGA16.psf.gz")).unwrap();
    let mut file = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut file).unwrap();
    let font = Font::from_bytes(&packed).unwrap();
    assert_eq!(rows(&font, 'g'), &file[4 + 16 * usize::from(b'g')..][..16]);
    assert_eq!(rows(&font, '█'), [0xff; 16]);
    assert_ne!(rows(&font, 'Ж'), rows(&font, '?'));
}
