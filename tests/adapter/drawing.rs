//! The drawing calls.

use crate::{adapter_in, corner, pixels};
use glasstty::{
    Random,
    hardware::{Adapter, Canvas, Colour, Ellipse, Font, Glyph, Logic, Mode, Paint, Point, Rect},
};

const FLIP: Paint = Paint::solid(1).with_logic(Logic::Xor);

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Adapter {
    let mut adapter = adapter_in(Mode::Ega320x200);
    draw(&mut adapter.canvas());
    adapter
}

#[track_caller]
fn assert_draws<const ROWS: usize>(rows: [&str; ROWS], draw: impl FnOnce(&mut Canvas)) {
    assert_eq!(corner(&mut drawn(draw), rows[0].len() as i32, ROWS as i32), rows);
}

#[test]
fn lines_include_their_ends_and_run_the_same_both_ways() {
    for (from, to) in [((0, 0), (6, 2)), ((6, 2), (0, 0))] {
        assert_draws(["44......", "..444...", ".....44."], |c| c.line(from, to, Colour::Red));
    }
    assert_draws([".1", ".1", "1.", "1.", ".."], |c| c.line((0, 3), (1, 0), 1));
    assert_draws(["..", ".1"], |c| c.line((1, 1), (1, 1), 1));
    assert_draws(["1..", ".1."], |c| c.line((i32::MIN, i32::MIN), (i32::MAX, i32::MAX), 1));
}

#[test]
fn outlines_paint_each_pixel_once() {
    assert_draws(["1111.", "1..1.", "1111."], |c| c.rectangle(Rect::new(0, 0, 4, 3), FLIP));
    assert_draws(["1.", "1.", "1."], |c| c.rectangle(Rect::new(0, 0, 1, 3), FLIP));
    let triangle = [(0, 0), (3, 0), (0, 3)].map(Point::from);
    assert_draws(["1111", "1.1.", "11..", "1..."], |c| c.polygon(&triangle, FLIP));
    assert_draws(
        ["..111..", ".1...1.", "1.....1", "1.....1", "1.....1", ".1...1.", "..111.."],
        |c| c.ellipse(Ellipse::new((3, 3), 3, 3), FLIP),
    );
}

#[test]
fn patterns_are_fixed_to_the_screen() {
    let stripes = [0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01];
    assert_draws([".2222222e22.", ".e2222222e2.", "..5.......5."], |c| {
        c.fill_rectangle(Rect::new(1, 0, 10, 2), Paint::pattern(stripes, 14, 2));
        c.fill_rectangle(Rect::new(-5, 2, 99, 1), Paint::stencil(stripes, 5));
    });
}

#[test]
fn angles_run_anticlockwise_from_three_oclock() {
    let circle = Ellipse::new((3, 3), 3, 3);
    assert_draws(["...11..", "...111.", "...1111", "...1111", "......."], |c| {
        c.pie(circle, 0.0..90.0, 1);
    });
    assert_draws(["..1....", ".1.....", "1......", "1......", "......."], |c| {
        c.arc(circle, 90.0..180.0, 1);
    });
    for nothing in [0.0..0.0, 90.0..0.0, f64::NAN..1.0, f64::INFINITY..f64::INFINITY] {
        assert!(!pixels(&drawn(|c| c.pie(circle, nothing, 1))).contains(&1));
    }
}

#[test]
fn slices_tile_their_ellipse_exactly() {
    let random = &mut Random::new(4);
    for _ in 0..100 {
        let ellipse = Ellipse::new((150, 90), random.between(0..=120), random.between(0..=120));
        let (count, start) = (random.between(1..=24), f64::from(random.between(-99..=99)) * 7.5);
        let edge = |index: i32| start + 360.0 * f64::from(index) / f64::from(count);
        let left_over = drawn(|c| {
            c.fill_ellipse(ellipse, FLIP);
            c.ellipse(ellipse, FLIP);
            for index in 0..count {
                c.pie(ellipse, edge(index)..edge(index + 1), FLIP);
                c.arc(ellipse, edge(index)..edge(index + 1), FLIP);
            }
        });
        assert!(!pixels(&left_over).contains(&1), "{ellipse:?} in {count} from {start}");
    }
}

#[test]
fn a_filled_polygon_holds_the_pixels_that_a_ray_test_puts_inside() {
    let random = &mut Random::new(5);
    for _ in 0..100 {
        let corners: Vec<Point> = (0..random.below(8))
            .map(|_| Point::new(random.between(-10..=40), random.between(-10..=40)))
            .collect();
        let mut adapter = drawn(|c| c.fill_polygon(&corners, FLIP));
        for (x, y) in (0..42).flat_map(|x| (0..42).map(move |y| (x, y))) {
            let crossings = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| {
                let across = f64::from((b.x - a.x) * (y - a.y)) / f64::from(b.y - a.y);
                (a.y > y) != (b.y > y) && f64::from(x - a.x) < across
            });
            let inside = crossings.count() as u8 % 2;
            assert_eq!(adapter.canvas().pixel((x, y)), Some(inside), "{x}, {y} in {corners:?}");
        }
    }
}

#[test]
fn pictures_are_grabbed_and_put_back() {
    assert_draws(["3.773.7733", "..77..7777"], |c| {
        c.fill_rectangle(Rect::new(2, 0, 8, 2), 7);
        c.set_pixel((0, 0), 3);
        let mut picture = c.grab(Rect::new(-3, -3, 5, 5));
        c.blit((4, 0), &picture, Logic::Replace);
        c.blit((6, 0), &picture, Logic::Or);
        picture.canvas().set_pixel((1, 0), 3);
        c.blit_sprite((8, 0), &picture, 0);
    });
}

#[test]
fn text_and_bitmaps_paint_their_strokes_only() {
    assert_draws(["122222221122", "222222222122"], |c| {
        c.clear(2);
        c.bitmap((0, 0), 10, &[0x80, 0xff, 0x00, 0x40], 1);
    });
    for font in [Font::built_in_8x8(), Font::built_in_8x14(), Font::built_in_8x16()] {
        let mut adapter = drawn(|c| c.text((-8, 0), "a☺é", font, 15));
        for (y, &row) in (0..).zip(font.rows(Glyph::from_code(0x82))) {
            assert_eq!(adapter.read(0xa0000 + y * 40 + 1), row);
        }
    }
}

#[test]
fn a_pixel_keeps_only_the_colour_bits_of_its_mode() {
    for (mode, kept) in [(Mode::Hercules, 1), (Mode::Cga320x200, 3), (Mode::Vga320x200, 255)] {
        let mut adapter = adapter_in(mode);
        adapter.canvas().clear(0xff);
        assert!(pixels(&adapter).iter().all(|&pixel| pixel == kept));
    }
}

/// One call of any kind, near the screen or absurdly far from it.
fn scribble(canvas: &mut Canvas, seed: u64) {
    let random = &mut Random::new(seed);
    let [a, b, c, d, e, f] = [(); 6].map(|()| match random.below(12) {
        0 => i32::MIN,
        1 => i32::MAX,
        _ => random.between(-100..=400),
    });
    let (area, ellipse) = (Rect::new(a, b, c, d), Ellipse::new((a, b), c, d));
    let corners = [(a, b), (c, d), (e, f)].map(Point::from);
    let paint = Paint::pattern([e as u8; 8], 9, 4);
    match seed % 12 {
        0 => canvas.set_pixel((a, b), paint),
        1 => canvas.line((a, b), (c, d), paint),
        2 => canvas.rectangle(area, paint),
        3 => canvas.fill_rectangle(area, paint),
        4 => canvas.polygon(&corners, paint),
        5 => canvas.fill_polygon(&corners, paint),
        6 => canvas.ellipse(ellipse, paint),
        7 => canvas.arc(ellipse, e.into()..f.into(), paint),
        8 => canvas.pie(ellipse, e.into()..f.into(), paint),
        9 => canvas.text((a, b), "Clipped", Font::built_in_8x16(), paint),
        10 => canvas.bitmap((a, b), e.unsigned_abs() as usize, &[0x5a; 99], paint),
        _ => {
            let mut picture = canvas.grab(area);
            picture.canvas().clear(paint);
            canvas.blit((e, f), &picture, Logic::Xor);
        }
    }
}

#[test]
fn any_coordinates_are_safe_and_clipping_only_leaves_pixels_out() {
    let window = Rect::new(37, 21, 150, 99);
    for seed in 0..1200 {
        let clipped = drawn(|c| scribble(&mut c.clipped(window), seed));
        let part = drawn(|c| scribble(c, seed)).canvas().grab(window);
        let expected = drawn(|c| c.blit((window.x, window.y), &part, Logic::Replace));
        assert!(pixels(&clipped) == pixels(&expected), "seed {seed}");
        scribble(&mut adapter_in(Mode::Text80).canvas(), seed);
    }
}
