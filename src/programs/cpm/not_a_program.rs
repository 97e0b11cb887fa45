//! Files that are recognisably not CP/M programs, and what to do with each.

use crate::{archive, convert::is_for_dos, error::remedy};

const DISK_IMAGE: &str = remedy!(
    "is a disk image; copy its files into a folder with a tool such as cpmtools, and name that folder",
    else "is a disk image; copy its files out with a tool such as cpmtools, and open those"
);
const OTHER_ARCHIVE: &str = remedy!(
    "is packed by a program that glasstty does not know; unpack it with a tool such as 7-Zip or \
     The Unarchiver, and name the folder",
    else "is packed by a program that glasstty does not know; unpack it with a tool such as 7-Zip \
          or The Unarchiver, and open the files"
);
const NOT_CODE: &str = remedy!(
    "is not a program; name a .COM file, an archive or a folder",
    else "is not a program; open a .COM file or an archive"
);
const MODERN_PROGRAM: &str = remedy!(
    "is a program for a modern computer; use glasstty run",
    else "is a program for a modern computer; look for a CP/M edition of it"
);

/// What these files start with.
const SIGNATURES: [(&[&[u8]], &str); 4] = [
    (&[b"IMD ", b"TD\0", b"td\0", b"MV - CPC", b"EXTENDED CPC", &[0xe5; 16]], DISK_IMAGE),
    (
        &[
            b"\x1f\x8b",
            b"\x1f\x9d",
            b"BZh",
            b"7z\xbc\xaf",
            b"Rar!",
            b"\xfd7zXZ",
            b"ZOO ",
            b"\x60\xea",
        ],
        OTHER_ARCHIVE,
    ),
    (&[b"\x7fELF", b"\xcf\xfa\xed\xfe"], MODERN_PROGRAM),
    (&[b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"%PDF"], NOT_CODE),
];

const EXTENSIONS: [(&str, &str); 7] = [
    ("DSK IMG IMD TD0 D64 D71 D81 DMK ISO", DISK_IMAGE),
    ("LZH LHA PMA ZOO ARJ RAR 7Z GZ TGZ TAR", OTHER_ARCHIVE),
    (
        "LBR ARC ARK ZIP",
        "is damaged, or is an archive for another computer, such as a Commodore; download it \
         again, or unpack it with another tool",
    ),
    ("BAS", "is a BASIC program; run MBASIC.COM, with this name as its argument"),
    ("HEX", "is a HEX file; make a .COM file of it with LOAD.COM"),
    ("CMD", "is for CP/M-86 or dBASE; look for a .COM file"),
    ("TXT DOC WS HLP MSG DAT OVR OVL REL LIB PRL ASM MAC PAS C", NOT_CODE),
];

/// Whether the name ends as that of a disk image or an archive does.
pub(super) fn names_container(name: &str) -> bool {
    const CONTAINERS: usize = 3;
    let endings = EXTENSIONS[..CONTAINERS].iter().flat_map(|(list, _)| list.split(' '));
    crate::text::has_ending(name, &Vec::from_iter(endings))
}

/// Why this file must not be run, as the rest of a sentence about it.
pub(super) fn objection(name: &str, bytes: &[u8]) -> Option<&'static str> {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let by_signature = SIGNATURES
        .into_iter()
        .find(|(starts, _)| starts.iter().any(|start| bytes.starts_with(start)));
    let by_extension = EXTENSIONS
        .into_iter()
        .find(|(list, _)| list.split(' ').any(|known| known.eq_ignore_ascii_case(extension)));
    if bytes.is_empty() {
        Some("is empty; copy the program again")
    } else if archive::is_packed(bytes) {
        Some(remedy!(
            "is an archive or a packed file; leave with EXIT, and open it with glasstty cpm",
            else "is an archive or a packed file; leave with EXIT, and open it from Files"
        ))
    } else if let Some(why) = by_signature.map(|it| it.1).or(by_extension.map(|it| it.1)) {
        Some(why)
    } else if matches!(bytes, [_, _, b'-', b'l' | b'p', _, _, b'-', ..]) && !starts_with_jump(bytes)
    {
        Some(OTHER_ARCHIVE)
    } else if is_for_dos(bytes) && !has_z80_side(bytes) {
        Some(
            "is a DOS program, not a CP/M one; look beside it for a file that ends in .CPM, or use \
             a DOS emulator",
        )
    } else if is_text(bytes) {
        Some("is text, not a program; if it is a web page, download the file itself again")
    } else {
        None
    }
}

/// A PMA archive that unpacks itself has a jump before its signature.
fn starts_with_jump(bytes: &[u8]) -> bool {
    const RELATIVE_JUMP: u8 = 0x18;
    bytes[0] == RELATIVE_JUMP
}

/// SLR's tools start with bytes that are a jump on both processors. The 8086's leads to a few
/// instructions that print a refusal and leave, and the Z80's leads past those.
fn has_z80_side(bytes: &[u8]) -> bool {
    const DOS_SIDE: usize = 0x1a;
    const LONGEST_REFUSAL: usize = 16;
    let [0xeb, 0x18, _, ..] = bytes else { return false };
    let mut pairs = bytes.get(DOS_SIDE..).unwrap_or_default().windows(2).take(LONGEST_REFUSAL);
    pairs.any(|pair| matches!(pair, [0xcd, 0x20] | [0xb4, 0x4c]))
}

/// No program can do anything without a jump or a call, and their bytes are not text.
fn is_text(bytes: &[u8]) -> bool {
    const RECORD: usize = 128;
    // What follows a Ctrl-Z in the last record is padding.
    let end = bytes.iter().position(|&byte| byte == 0x1a);
    let padded = end.filter(|end| bytes.len() - end <= RECORD && bytes[..*end].contains(&b'\n'));
    str::from_utf8(&bytes[..padded.unwrap_or(bytes.len())]).is_ok_and(|text| {
        text.len() > 1
            && text.chars().all(|it| !it.is_control() || "\t\n\x0c\r\x1a\x1b".contains(it))
    })
}
