//! Goes from one instruction to the next.
//!
//! Each opcode has a function of its own, which ends by calling that of the next opcode. The compiler
//! turns such a call into a jump, which the host predicts far better than one shared `match`, and it
//! keeps the arguments in the host's registers. Nothing is decoded ahead, so code may change itself.

use super::{Stop, Z80};

/// A chain of calls returns after this many cycles, which bounds the stack where calls stay calls.
const CHAIN_CYCLES: u64 =
    if cfg!(any(debug_assertions, target_family = "wasm")) { 128 } else { 16_384 };

/// The cycles that are left, less one, above a count of opcode fetches, so that one addition keeps
/// both. It is negative once the cycles are used up.
#[derive(Clone, Copy)]
pub(super) struct Counter(i32);

impl Counter {
    const FETCH_BITS: u32 = 16;

    #[inline(always)]
    pub fn count(&mut self, cycles: u8, fetches: i8) {
        self.0 += i32::from(fetches) - (i32::from(cycles) << Self::FETCH_BITS);
    }

    /// Gives the fetches so far, modulo 256, and counts from nothing again.
    #[inline(always)]
    pub fn take_fetches(&mut self) -> u8 {
        let fetches = self.0 as u8;
        self.0 &= -1 << Self::FETCH_BITS;
        fetches
    }
}

/// The processor during one instruction. The busiest registers are here, and their copies in `z80`
/// are stale. With `INDEXED`, a prefix has put IX or IY in the place of HL.
pub(super) struct Core<'a, const INDEXED: bool> {
    pub z80: &'a mut Z80,
    pub pc: u16,
    pub hl: u16,
    pub a: u8,
    pub f: u8,
    pub counter: Counter,
}

/// What follows an opcode.
pub(super) enum Next {
    Instruction,
    OpcodeAfterPrefix,
    Stop(Stop),
}

type Handler = fn(&mut Z80, u16, u16, u8, u8, Counter) -> Counter;

macro_rules! handlers {
    ($indexed:literal) => { handlers!($indexed, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($indexed:literal, $($high:literal)*) => {
        [$(handlers!(@row $indexed, $high, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*]
    };
    (@row $indexed:literal, $high:literal, $($low:literal)*) => {
        [$(handle::<{ $high * 16 + $low }, $indexed>),*]
    };
}

static PLAIN: [[Handler; 16]; 16] = handlers!(false);
static AFTER_PREFIX: [[Handler; 16]; 16] = handlers!(true);

/// Runs at least one instruction, and gives the cycles used.
pub(super) fn run_chain(z80: &mut Z80, budget: u64) -> u64 {
    let start = budget.min(CHAIN_CYCLES) as i32 - 1;
    let super::Registers { pc, hl, a, f, .. } = z80.registers;
    let counter = Counter(start << Counter::FETCH_BITS);
    let mut counter = Core::<false> { z80, pc, hl, a, f, counter }.go_on(&PLAIN);
    z80.refresh(counter.take_fetches());
    (start - (counter.0 >> Counter::FETCH_BITS)) as u64
}

fn handle<const OPCODE: u8, const INDEXED: bool>(
    z80: &mut Z80,
    pc: u16,
    hl: u16,
    a: u8,
    f: u8,
    counter: Counter,
) -> Counter {
    let mut core = Core::<INDEXED> { z80, pc: pc.wrapping_add(1), hl, a, f, counter };
    let mut next = core.execute(OPCODE);
    if let Some(follower) = const { usual_follower(OPCODE) }
        && !INDEXED
        && core.counter.0 >= 0
        && core.z80.memory[core.pc] == follower
    {
        core.next_byte();
        next = core.execute(follower);
    }
    match next {
        Next::Instruction if core.counter.0 >= 0 => return core.go_on(&PLAIN),
        Next::Instruction => std::hint::cold_path(),
        Next::OpcodeAfterPrefix => return core.go_on(&AFTER_PREFIX),
        Next::Stop(stop) => core.z80.stop = stop,
    }
    end_chain(core.z80, core.pc, core.hl, core.a, core.f, core.counter)
}

/// The opcode that completes a common idiom. The jumps between handlers take most of the time, so a
/// handler that finds this opcode next runs it too.
pub(super) const fn usual_follower(opcode: u8) -> Option<u8> {
    Some(match opcode {
        // DEC B or DEC C, then JP NZ.
        0x05 | 0x0d => 0xc2,
        // LD C,(HL), LD E,(HL), LD (HL),E or INC DE, then INC HL.
        0x4e | 0x5e | 0x73 | 0x13 => 0x23,
        // LD DE,nn, then ADD HL,DE.
        0x11 => 0x19,
        // ADD HL,HL twice.
        0x29 => 0x29,
        // LD H,(HL), then LD L,A.
        0x66 => 0x6f,
        // LD A,H, then OR L.
        0x7c => 0xb5,
        // PUSH BC, DE and HL, and POP in the opposite order.
        0xc5 | 0xd5 => opcode + 0x10,
        0xe1 | 0xd1 => opcode - 0x10,
        _ => return None,
    })
}

#[inline(never)]
fn end_chain(z80: &mut Z80, pc: u16, hl: u16, a: u8, f: u8, counter: Counter) -> Counter {
    let registers = &mut z80.registers;
    (registers.pc, registers.hl, registers.a, registers.f) = (pc, hl, a, f);
    // If the compiler knew the result, it would not jump here but call, and every handler would
    // need a stack frame.
    std::hint::black_box(counter)
}

impl<const INDEXED: bool> Core<'_, INDEXED> {
    #[inline(always)]
    fn go_on(self, handlers: &[[Handler; 16]; 16]) -> Counter {
        let handler = handlers.as_flattened()[usize::from(self.z80.memory[self.pc])];
        handler(self.z80, self.pc, self.hl, self.a, self.f, self.counter)
    }
}
