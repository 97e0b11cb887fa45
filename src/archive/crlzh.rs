//! CrLZH: bytes and copies from the last 2 KiB, under a Huffman code that adapts as it is used.

use super::{Room, Unpacked};
use bitstream_io::{BigEndian, BitRead, BitReader};

/// Symbols below this are bytes, and those above it are copies of 3 to 60 bytes.
const END: usize = 256;
const SYMBOLS: usize = END + 59;
const NODES: usize = 2 * SYMBOLS - 1;
const ROOT: usize = NODES - 1;
/// When the root has this weight, all weights are halved.
const HEAVIEST: u32 = 0x8000;
const WINDOW: usize = 2048;
/// How many of the fixed codes for a distance's high bits have 3 bits, 4 bits and so on.
const DISTANCE_CODES: [usize; 6] = [1, 3, 8, 12, 24, 16];

#[derive(Clone, Copy)]
enum Content {
    Symbol(usize),
    /// The place of the node for a 0. That for a 1 is next.
    Children(usize),
}

#[derive(Clone, Copy)]
struct Node {
    weight: u32,
    content: Content,
}

/// The nodes are kept in the order of their weights.
struct Tree {
    nodes: Vec<Node>,
    parents: [usize; NODES],
}

impl Tree {
    /// Pairs the nodes off from the lightest up.
    fn of_leaves(mut nodes: Vec<Node>) -> Self {
        for first in (0..ROOT).step_by(2) {
            let weight = nodes[first].weight + nodes[first + 1].weight;
            let place = nodes.partition_point(|node| node.weight <= weight);
            nodes.insert(place, Node { weight, content: Content::Children(first) });
        }
        let mut tree = Self { nodes, parents: [ROOT; NODES] };
        (0..NODES).for_each(|place| tree.adopt_children(place));
        tree
    }

    fn adopt_children(&mut self, place: usize) {
        if let Content::Children(first) = self.nodes[place].content {
            self.parents[first..first + 2].fill(place);
        }
    }

    fn read_symbol(&mut self, bits: &mut impl BitRead) -> Unpacked<usize> {
        let mut place = ROOT;
        loop {
            match self.nodes[place].content {
                Content::Children(first) => place = first + usize::from(bits.read_bit()?),
                Content::Symbol(symbol) => {
                    self.count(symbol, place);
                    return Ok(symbol);
                }
            }
        }
    }

    fn count(&mut self, symbol: usize, mut place: usize) {
        if self.nodes[ROOT].weight == HEAVIEST {
            let leaves = self.nodes.iter().filter(|it| matches!(it.content, Content::Symbol(_)));
            let halved = leaves.map(|&leaf| Node { weight: leaf.weight.div_ceil(2), ..leaf });
            *self = Self::of_leaves(halved.collect());
            let is_it = |node: &Node| matches!(node.content, Content::Symbol(it) if it == symbol);
            place = self.nodes.iter().position(is_it).expect("every symbol has a leaf");
        }
        while place != ROOT {
            let weight = self.nodes[place].weight;
            let last_equal = self.nodes.partition_point(|node| node.weight <= weight) - 1;
            self.nodes.swap(place, last_equal);
            self.adopt_children(place);
            self.adopt_children(last_equal);
            self.nodes[last_equal].weight += 1;
            place = self.parents[last_equal];
        }
        self.nodes[ROOT].weight += 1;
    }
}

/// `low_bits` of each distance are sent as they are. It leaves `codes` at the byte after the last.
pub(super) fn decode(codes: &mut &[u8], low_bits: u32, room: &mut Room) -> Unpacked {
    let leaves = (0..SYMBOLS).map(|symbol| Node { weight: 1, content: Content::Symbol(symbol) });
    let (mut tree, mut bits) =
        (Tree::of_leaves(leaves.collect()), BitReader::endian(codes, BigEndian));
    // A copy may reach back before the start, where there are spaces.
    let mut bytes = vec![b' '; WINDOW];
    loop {
        match tree.read_symbol(&mut bits)? {
            END => return Ok(bytes.split_off(WINDOW)),
            byte @ ..END => {
                room.take(1)?;
                bytes.push(byte as u8);
            }
            copy => {
                let high = read_high_bits(&mut bits)? << low_bits;
                let distance = (high | usize::from(bits.read_var::<u8>(low_bits)?)) % WINDOW + 1;
                let length = copy - END + 2;
                room.take(length)?;
                (0..length).for_each(|_| bytes.push(bytes[bytes.len() - distance]));
            }
        }
    }
}

/// The codes are given out in order, the shortest first.
fn read_high_bits(bits: &mut impl BitRead) -> Unpacked<usize> {
    let (mut rank, mut shorter_codes) = (usize::from(bits.read_var::<u8>(2)?), 0);
    for count in DISTANCE_CODES {
        rank = rank * 2 + usize::from(bits.read_bit()?);
        if rank < count {
            break;
        }
        (rank, shorter_codes) = (rank - count, shorter_codes + count);
    }
    Ok(shorter_codes + rank)
}
