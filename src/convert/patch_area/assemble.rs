//! A move code as a Z80 routine for the patch area: it gets the row in H and the column in L.

use super::layout::{JP, PRINT_C, PRINT_HL_IN_DECIMAL};
use crate::hardware::terminal::{Code, Field, Form, Piece, Values};

const CALL: u8 = 0xcd;
const JR_NC: u8 = 0x30;
const PUSH_HL: u8 = 0xe5;
const POP_HL: u8 = 0xe1;
const PUSH_AF: u8 = 0xf5;
const POP_AF: u8 = 0xf1;
const LD_A_H: u8 = 0x7c;
const LD_A_L: u8 = 0x7d;
const LD_C_A: u8 = 0x4f;
const LD_L_H: u8 = 0x6c;
const LD_C_N: u8 = 0x0e;
const LD_H_N: u8 = 0x26;
const LD_DE_NN: u8 = 0x11;
const ADD_A_N: u8 = 0xc6;
const ADD_HL_DE: u8 = 0x19;
const SUB_N: u8 = 0xd6;
const INC_C: u8 = 0x0c;
const INC_L: u8 = 0x2c;

/// The routine runs at any address. The two print routines may change any register, so the
/// position waits on the stack until the last field takes it.
pub(super) fn assemble_move(code: &Code) -> Vec<u8> {
    let pieces = code.pieces();
    let last_field = pieces.iter().rposition(|piece| matches!(piece, Piece::Number { .. }));
    let mut routine = vec![PUSH_HL];
    for (index, &piece) in pieces.iter().enumerate() {
        let Piece::Number { field, offset, form } = piece else {
            for byte in Code::from_pieces(vec![piece]).bytes(Values::NONE) {
                routine.extend([LD_C_N, byte]);
                routine.extend(call(PRINT_C));
            }
            continue;
        };
        routine.push(POP_HL);
        routine.extend((Some(index) != last_field).then_some(PUSH_HL));
        let is_row = field == Field::Row;
        let load_a = if is_row { LD_A_H } else { LD_A_L };
        match form {
            Form::Byte => {
                routine.extend([load_a, ADD_A_N, offset, LD_C_A]);
                routine.extend(call(PRINT_C));
            }
            Form::Decimal => {
                routine.extend(is_row.then_some(LD_L_H));
                routine.extend([LD_H_N, 0]);
                match offset {
                    0 => {}
                    1 => routine.push(INC_L),
                    _ => routine.extend([LD_DE_NN, offset, 0, ADD_HL_DE]),
                }
                routine.extend(call(PRINT_HL_IN_DECIMAL));
            }
            Form::Digits(count) => {
                routine.extend([load_a, ADD_A_N, offset]);
                print_digits_of_a(count, &mut routine);
            }
        }
    }
    // Every piece ends with a call. A jump in place of the last one saves the return.
    let last_call = routine.len() - call(PRINT_C).len();
    routine[last_call] = JP;
    routine
}

fn call(address: u16) -> [u8; 3] {
    let [low, high] = address.to_le_bytes();
    [CALL, low, high]
}

/// Counts how often each place can be subtracted, which leaves the units in A.
fn print_digits_of_a(count: u8, routine: &mut Vec<u8>) {
    const BACK_TO_INC_C: u8 = -5_i8 as u8;
    for place in (1..count).rev().map(|power| 10_u8.pow(power.into())) {
        routine.extend([LD_C_N, b'0' - 1, INC_C, SUB_N, place, JR_NC, BACK_TO_INC_C]);
        routine.extend([ADD_A_N, place, PUSH_AF]);
        routine.extend(call(PRINT_C));
        routine.push(POP_AF);
    }
    routine.extend([ADD_A_N, b'0', LD_C_A]);
    routine.extend(call(PRINT_C));
}
