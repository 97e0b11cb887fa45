// Small CP/M programs for the tests. Each works on NOTE.TXT, whose FCB is at 0140h.

const FCB = `00${Buffer.from('NOTE    TXT').toString('hex')}${'00'.repeat(24)}`;
const PRINT_A = '1e41 0e02 cd0500';
const READ_KEY = '0e01 cd0500';
const [CLOSE, DELETE, WRITE, MAKE] = ['10', '13', '15', '16'].map((call) => `114001 0e${call} cd0500`);

function assemble(...steps) {
  return Buffer.from([...steps, 'c30000'].join('').replaceAll(' ', '').padEnd(0x40 * 2, '0') + FCB, 'hex');
}

/** Prints `A`, echoes keys up to a full stop, and writes them to the file. */
export const NOTE_TAKER = assemble(PRINT_A, '218000', `e5 ${READ_KEY} e1 77 23 fe2e 20f3`, MAKE, WRITE, CLOSE);

/** Saves as MBASIC does, by deleting and making. Before it closes the file, it prints `A` and waits for a key. */
export const SLOW_SAVER = assemble(DELETE, MAKE, WRITE, PRINT_A, READ_KEY, CLOSE);

/** Deletes the file. */
export const ERASER = assemble(DELETE);

/** Waits for a key, and prints the file's first record, which must have a dollar sign. */
export const NOTE_READER = assemble(PRINT_A, READ_KEY, '114001 0e0f cd0500 114001 0e14 cd0500 118000 0e09 cd0500');

/** Opens the file, and 40 times writes its FCB as the next record and closes it. Then it prints `A` and waits for a key. */
export const FREQUENT_CLOSER = assemble(
  '114001 0e0f cd0500 114001 0e1a cd0500', `0628 c5 ${WRITE} ${CLOSE} c1 10ec`, PRINT_A, READ_KEY,
);
