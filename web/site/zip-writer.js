// Writes a ZIP. The `zip` crate's writer would enlarge the module, and the browser can deflate.

/** @import { Bytes } from './messages.js' */

/** More would need the ZIP64 format. */
const MOST_FILES = 0xffff;
const GZIP_HEADER_BYTES = 10;
const GZIP_TRAILER_BYTES = 8;
const NAMES_ARE_UTF_8 = 1 << 11;
const DEFLATED = 8;
const ZIP_VERSION = 20;
const MADE_ON_UNIX = 3 << 8;
const UNIX_FILE_MODE = 0o100644 << 16;

/** @type {(files: Map<string, Bytes>) => Promise<Blob>} */
export async function zipOf(files) {
  if (files.size > MOST_FILES) throw new Error('there are more than the limit of 65,535');
  const now = new Date();
  const time = now.getHours() << 11 | now.getMinutes() << 5 | now.getSeconds() >> 1;
  const date = (now.getFullYear() - 1980) << 9 | (now.getMonth() + 1) << 5 | now.getDate();
  const [members, directory] = /** @type {Bytes[][]} */ ([[], []]);
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const { deflated, checksum } = await deflate(bytes);
    const description = [
      words(ZIP_VERSION, NAMES_ARE_UTF_8, DEFLATED, time, date), checksum,
      longs(deflated.length, bytes.length), words(name.length, 0),
    ];
    const member = [longs(0x04034b50), ...description, name, deflated];
    members.push(...member);
    directory.push(longs(0x02014b50), words(MADE_ON_UNIX | ZIP_VERSION), ...description, words(0, 0, 0), longs(UNIX_FILE_MODE, offset), name);
    offset += lengthOf(member);
  }
  const end = [longs(0x06054b50), words(0, 0, files.size, files.size), longs(lengthOf(directory), offset), words(0)];
  return new Blob([members, directory, end].flat());
}

/** A gzip stream is the deflated bytes between a header and a trailer, which starts with their CRC-32. @param {Bytes} bytes */
async function deflate(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream('gzip'));
  const gzip = new Uint8Array(await new Response(stream).arrayBuffer());
  return { deflated: gzip.subarray(GZIP_HEADER_BYTES, -GZIP_TRAILER_BYTES), checksum: gzip.subarray(-GZIP_TRAILER_BYTES, -4) };
}

/** Numbers of 16 bits, low byte first. @type {(...numbers: number[]) => Bytes} */
function words(...numbers) {
  return Uint8Array.from(numbers.flatMap((number) => [number, number >> 8]));
}

/** Numbers of 32 bits, low byte first. @type {(...numbers: number[]) => Bytes} */
function longs(...numbers) {
  return words(...numbers.flatMap((number) => [number, number >> 16]));
}

/** @param {Bytes[]} pieces */
function lengthOf(pieces) {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}
