//! A device alone, with no machine and no host: bytes in, cells and pixels out.

use glasstty::hardware::{AdapterKind, Description, Moment, Phosphor, Position, Rasteriser, Style};

fn main() {
    let televideo = Description::built_in("tvi925").expect("a built-in terminal");
    let mut terminal = televideo.device(AdapterKind::Vga);

    // Clear; go to row 2, column 5; then a magic cookie for reverse, which takes a cell itself.
    terminal.write(b"\x1a\x1b=\"%\x1bG4Hello\x1bG0from 1982");

    let frame = terminal.frame();
    let screen = frame.screen();
    let look = screen.cell(Position::new(2, 6)).pen().look(screen.colouring());
    println!("row 2 reads {:?}", screen.row_text(2));
    println!("its first word is in reverse: {}", look.style.has(Style::REVERSE));

    let mut rasteriser = Rasteriser::new(None, Phosphor::Amber);
    let picture = rasteriser.render(&frame, Moment::Lit);
    println!("the picture is {}x{}", picture.width, picture.height);
}
