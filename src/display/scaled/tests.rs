use super::{scribble::Display, *};
use crate::{
    Random,
    hardware::{
        Adapter, AdapterKind, Colouring, Frame, Mode, Picture, Screen,
        raster::{Moment, Rasteriser},
    },
};

fn filled(width: usize, height: usize, colour: u8) -> Picture {
    let mut picture = scribble::blank(width, height);
    picture.pixels.fill(colour);
    picture
}

fn green(scaled: &ScaledPicture, x: usize, y: usize) -> u8 {
    Rgb(scaled.pixels()[y * scaled.size().0 + x]).channels()[1]
}

/// The green of each pixel down the middle of the glass.
fn middle_column(scaled: &ScaledPicture) -> Vec<u8> {
    scaled.place().y.clone().map(|y| green(scaled, scaled.size().0 / 2, y)).collect()
}

fn count_scan_lines(scaled: &ScaledPicture) -> usize {
    let is_crest = |rows: &&[u8]| rows[1] > 120 && rows[1] > rows[0] && rows[1] >= rows[2];
    middle_column(scaled).windows(3).filter(is_crest).count()
}

/// Tall and narrow, so that scan lines are resolved without many pixels to work out.
fn strip(frame: &Frame) -> ScaledPicture {
    let mut scaled = ScaledPicture::new(true);
    scaled.update(&Rasteriser::default().render(frame, Moment::Lit), (64, 1440), 64.0 / 1440.0);
    scaled
}

/// One channel of one pixel of the scaled picture, straight from the definition.
fn plain(picture: &Picture, place: &Area, x: usize, y: usize, shift: u32) -> f64 {
    let covered = |new: usize, to: usize, from: usize| {
        let edge = |at: usize| (at * from) as f64 / to as f64;
        let (start, end) = (edge(new), edge(new + 1));
        (start as usize..end.ceil() as usize).map(move |old| {
            (old, (end.min(old as f64 + 1.0) - start.max(old as f64)) / (end - start))
        })
    };
    let mut light = 0.0;
    for (row, tall) in covered(y, place.y.len(), picture.height) {
        for (column, wide) in covered(x, place.x.len(), picture.width) {
            let colour = picture.palette[picture.pixels[row * picture.width + column] as usize];
            light += f64::from(colour.0 >> shift & 0xff).powi(2) * tall * wide;
        }
    }
    light.sqrt()
}

#[test]
fn changes_give_the_mean_light_and_stay_inside_the_damage() {
    let mut random = Random::new(1);
    let sizes = [(64, 48), (128, 96), (64, 90), (101, 70), (150, 48), (23, 31), (1, 1), (2, 9)];
    for (width, height) in sizes {
        let mut display = Display::new(false);
        display.show(&scribble::blank(1, 1), (width, height));
        for (columns, rows) in [(64, 48), (75, 40), (32, 48), (64, 20), (1, 1)] {
            let mut picture = scribble::blank(columns, rows);
            for _ in 0..12 {
                scribble::on(&mut picture, &mut random);
                let before = display.scaled.pixels().to_vec();
                let scaled = display.show(&picture, (width, height));
                for (at, _) in
                    before.iter().enumerate().filter(|&(at, &old)| scaled.pixels()[at] != old)
                {
                    let holds = |area: &Area| {
                        area.x.contains(&(at % width)) && area.y.contains(&(at / width))
                    };
                    assert!(scaled.damage().iter().any(holds));
                }
            }
            let place = display.scaled.place();
            for (y, row) in place.rows(display.scaled.pixels(), width).enumerate() {
                for (x, pixel) in row.iter().enumerate() {
                    for shift in [0, 8, 16] {
                        let expected = plain(&picture, place, x, y, shift);
                        assert!((f64::from(pixel >> shift & 0xff) - expected).abs() < 1.01);
                    }
                }
            }
        }
    }
}

#[test]
fn every_stroke_carries_the_same_light_at_a_fractional_size() {
    let mut picture = scribble::blank(720, 4);
    picture.pixels.iter_mut().skip(4).step_by(9).for_each(|pixel| *pixel = 15);
    let mut display = Display::new(false);
    let row = &display.show(&picture, (1000, 750)).pixels()[..1000];
    let strokes = row.split(|&pixel| pixel == 0).filter(|run| !run.is_empty());
    let light = |pixel: &u32| (f64::from(pixel & 0xff) / 255.0).powi(2);
    let widths: Vec<f64> = strokes.map(|run| run.iter().map(light).sum()).collect();
    assert_eq!(widths.len(), 80);
    assert!(widths.iter().all(|width| (width - 1000.0 / 720.0).abs() < 0.01), "{widths:?}");
}

#[test]
fn a_small_change_does_small_damage() {
    let mut picture = scribble::blank(640, 480);
    let mut display = Display::new(false);
    let mut damage = |picture: &Picture| display.show(picture, (1480, 960)).damage().to_vec();
    assert_eq!(damage(&picture), [Area { x: 100..1380, y: 0..960 }]);
    assert_eq!(damage(&picture), []);
    picture.pixels[10 * 640 + 17] = 1;
    picture.pixels[400 * 640 + 600] = 1;
    assert_eq!(
        damage(&picture),
        [Area { x: 134..136, y: 20..22 }, Area { x: 1300..1302, y: 800..802 }]
    );
}

#[test]
fn following_changes_with_wide_vectors_equals_starting_afresh_without() {
    let mut random = Random::new(5);
    for (crt, size) in [
        (true, (400, 300)),
        (true, (333, 170)),
        (true, (90, 200)),
        (true, (3, 2)),
        (false, (333, 170)),
    ] {
        let mut display = Display::new(crt);
        let mut copy = vec![0; size.0 * size.1];
        for (columns, rows, border) in [(100, 75, None), (451, 251, Some(Rgb(0x80))), (2, 1, None)]
        {
            display.sweep = Sweep { border, doubled: rows == 75 };
            let mut picture = scribble::blank(columns, rows);
            for _ in 0..5 {
                (0..3).for_each(|_| scribble::on(&mut picture, &mut random));
                // What a host would hold that was sent only the damage.
                let scaled = display.show(&picture, size);
                for area in scaled.damage() {
                    for (y, row) in area.y.clone().zip(area.rows(scaled.pixels(), size.0)) {
                        copy[y * size.0..][area.x.clone()].copy_from_slice(row);
                    }
                }
            }
            let mut plain = Display { sweep: display.sweep, ..Display::new(crt) };
            plain.scaled.vectors = Vectors::BASELINE;
            assert!(copy == plain.show(&picture, size).pixels(), "{columns}x{rows} in {size:?}");
        }
    }
}

#[test]
fn any_picture_fits_any_window() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let [columns, rows, width, height] = [(); 4].map(|()| 1 + random.below(40) as usize);
        let mut display = Display { sweep: Sweep::default(), ..Display::new(random.below(4) > 0) };
        let scaled = display.show(&filled(columns, rows, 2), (width, height));
        assert!(scaled.pixels().iter().all(|&pixel| pixel & 0xff <= 15), "no blue but the room's");
    }
}

#[test]
fn a_vga_doubles_200_lines_and_an_ega_does_not() {
    use {AdapterKind::*, Mode::*};
    for (kind, mode, lines) in [
        (Ega, Ega640x200, 200),
        (Vga, Ega640x200, 400),
        (Vga, Vga320x200, 400),
        (Ega, Ega640x350, 350),
        (Vga, Ega640x350, 350),
    ] {
        let mut adapter = Adapter::new(kind);
        adapter.set_mode(mode);
        adapter.canvas().clear(2);
        assert_eq!(count_scan_lines(&strip(&adapter.frame())), lines, "{kind:?} in {mode:?}");
    }
}

#[test]
fn fewer_lines_have_darker_gaps() {
    let screen = Screen::new(1, 1, Colouring::Blinking);
    let [coarse, fine] = [240, 400].map(|lines| {
        let scaled =
            strip(&Frame { graphics: Some(&filled(8, lines, 2)), ..Frame::of_text(&screen) });
        assert_eq!(count_scan_lines(&scaled), lines);
        let middle = &middle_column(&scaled)[600..800];
        f64::from(*middle.iter().min().unwrap()) / f64::from(*middle.iter().max().unwrap())
    });
    assert!(coarse < 0.45 && fine > coarse + 0.1, "{coarse} {fine}");
}

#[test]
fn the_glass_is_bowed_and_rounded_and_has_room_for_the_glow() {
    let mut display = Display::new(true);
    let scaled = display.show(&filled(64, 480, 10), (400, 300));
    let top_of_picture = |x: usize| (0..300).position(|y| green(scaled, x, y) > 150).unwrap();
    assert!(
        top_of_picture(40) >= top_of_picture(200) + 2 && top_of_picture(40) == top_of_picture(359)
    );
    let column = middle_column(scaled);
    let glow = &column[3..top_of_picture(200)];
    assert!(glow.is_sorted() && glow[0] == 15 && glow[glow.len() - 2] > 30, "{glow:?}");
    assert_eq!([(5, 5), (394, 5), (5, 294), (394, 294)].map(|(x, y)| green(scaled, x, y)), [0; 4]);
    assert_eq!([(5, 150), (394, 150), (200, 296)].map(|(x, y)| green(scaled, x, y)), [15; 3]);
}

#[test]
fn a_terminal_has_a_margin() {
    let mut display = Display { sweep: Sweep::default(), ..Display::new(false) };
    let scaled = display.show(&filled(80, 24, 10), (400, 300));
    for (at, &pixel) in scaled.pixels().iter().enumerate() {
        assert_eq!(pixel != 0, (8..392).contains(&(at % 400)) && (6..294).contains(&(at / 400)));
    }
}

#[test]
fn an_adapter_shows_its_border() {
    let mut adapter = Adapter::new(AdapterKind::Ega);
    adapter.set_mode(Mode::Ega640x350);
    for (crt, on_border) in [(false, 3), (true, 12)] {
        let mut display = Display::new(crt);
        for (value, is_lit) in [(0, false), (0b010_010, true), (0, false)] {
            adapter.set_border(value);
            let scaled = display.show_frame(&adapter.frame(), (400, 300));
            assert_eq!(green(scaled, 200, on_border) > 200, is_lit);
            assert!(green(scaled, 200, 40) <= 15 && scaled.damage() == [Area::whole(400, 300)]);
        }
    }
}

#[test]
fn a_pixel_leads_back_to_the_dot_that_lights_it() {
    for crt in [false, true] {
        let mut display = Display { sweep: Sweep::default(), ..Display::new(crt) };
        for (x, y) in [(0, 0), (79, 0), (40, 30), (3, 59), (79, 59), (40, 0), (0, 30)] {
            let mut picture = scribble::blank(80, 60);
            picture.pixels[y * 80 + x] = 2;
            let scaled = display.show(&picture, (500, 300));
            let brightest = (0..500 * 300).max_by_key(|&at| scaled.pixels()[at]).unwrap();
            assert_eq!(scaled.picture_pixel_at((brightest % 500, brightest / 500)), Some((x, y)));
        }
        for margin in [(10, 150), (52, 150), (250, 1), (447, 298), (9000, 9000)] {
            assert_eq!(display.scaled.picture_pixel_at(margin), None);
        }
    }
}
