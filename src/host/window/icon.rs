//! The window's icon: a terminal with a prompt on its screen.

const DRAWING: [&str; 16] = [
    "                ",
    " ############## ",
    "##............##",
    "#..............#",
    "#..oo..........#",
    "#...oo.........#",
    "#....oo........#",
    "#...oo.........#",
    "#..oo...oooo...#",
    "#..............#",
    "##............##",
    " ############## ",
    "     ######     ",
    "  ############  ",
    " ############## ",
    "                ",
];
const ZOOM: usize = 4;
/// Its width and its height.
pub(super) const SIZE: usize = DRAWING.len() * ZOOM;

/// The icon's pixels as `0xAARRGGBB`, top row first.
pub(super) fn pixels() -> impl Iterator<Item = u32> {
    (0..SIZE * SIZE).map(|at| match DRAWING[at / SIZE / ZOOM].as_bytes()[at % SIZE / ZOOM] {
        b'#' => 0xffd8_ceb4,
        b'.' => 0xff0a_1a0e,
        b'o' => 0xff30_e454,
        _ => 0,
    })
}
