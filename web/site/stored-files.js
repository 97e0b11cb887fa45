// How files lie in the database. A database can only store a value whole, so a small change to a
// large file is stored apart, and joins the file once such changes have grown to a part of its size.

/** @import { Bytes } from './messages.js' */

/**
 * @typedef {{ pieces: { offset: number, bytes: Bytes }[], length: number | null }} Patch
 * @typedef {{ size: number, stamp: number }} Version `stamp` differs once the contents do.
 * @typedef {Version & { patches: number, patchedBytes: number }} Summary
 * @typedef {{ files: IDBObjectStore, patches: IDBObjectStore }} Stores
 *   `patches` has a large file's summary under `[name]`, and its patches under `[name, number]`.
 */

const LARGE_FILE_BYTES = 1 << 15;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The stamp is the FNV-1a hash. @type {(bytes: Bytes | undefined) => Version | undefined} */
export function versionOf(bytes) {
  if (!bytes) return undefined;
  let hash = 0x811c9dc5;
  for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ bytes[index], 0x01000193);
  return { size: bytes.length, stamp: hash >>> 0 };
}

/** @type {(size: number, patch: Patch) => number} */
function sizeAfter(size, { pieces, length }) {
  const grown = pieces.reduce((most, { offset, bytes }) => Math.max(most, offset + bytes.length), size);
  return Math.min(grown, length ?? grown);
}

/** @type {(bytes: Bytes | undefined, patches: Patch[]) => Bytes} */
export function withPatches(bytes, patches) {
  if (!bytes) throw new Error('No such file or directory');
  const room = patches.reduce((most, { pieces }) => sizeAfter(most, { pieces, length: null }), bytes.length);
  const result = new Uint8Array(room);
  result.set(bytes);
  let size = bytes.length;
  for (const patch of patches) {
    for (const piece of patch.pieces) result.set(piece.bytes, piece.offset);
    size = sizeAfter(size, patch);
    if (patch.length !== null) result.fill(0, size);
  }
  return result.slice(0, size);
}

/** An array sorts after every number. @type {(name: string, withSummary: boolean) => IDBKeyRange} */
function patchKeys(name, withSummary) {
  return IDBKeyRange.bound([name], [name, []], !withSummary);
}

/** @type {(stores: Stores, name: string) => Promise<Bytes | undefined>} */
export async function readFile({ files, patches }, name) {
  const [bytes, later] = await Promise.all([resultOf(files.get(name)), resultOf(patches.getAll(patchKeys(name, false)))]);
  return later.length ? withPatches(bytes, later) : bytes;
}

/** @type {(stores: Stores, name: string) => Promise<Version | undefined>} */
export async function readVersion({ files, patches }, name) {
  return await resultOf(patches.get([name])) ?? versionOf(await resultOf(files.get(name)));
}

/**
 * The files on the way to a name, and the first name that could be inside it.
 * @type {(stores: Stores, name: string) => Promise<string[]>}
 */
export async function readNamesAround({ files }, name) {
  const onPath = name.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  const queries = [...onPath, IDBKeyRange.lowerBound(`${name}/`)];
  const found = await Promise.all(queries.map((query) => resultOf(files.getKey(query))));
  return found.filter((key) => key !== undefined).map(String);
}

/** @type {(stores: Stores, name: string) => void} */
export function removeFile({ files, patches }, name) {
  files.delete(name);
  patches.delete(patchKeys(name, true));
}

/** @type {(stores: Stores, name: string, bytes: Bytes) => void} */
export function writeFile({ files, patches }, name, bytes) {
  files.put(bytes, name);
  patches.delete(patchKeys(name, true));
  if (bytes.length >= LARGE_FILE_BYTES) patches.put({ ...versionOf(bytes), patches: 0, patchedBytes: 0 }, [name]);
}

/** @type {(stores: Stores, name: string, patch: Patch) => Promise<void>} */
export async function patchFile(stores, name, patch) {
  /** @type {Summary | undefined} */
  const summary = await resultOf(stores.patches.get([name]));
  const patchedBytes = patch.pieces.reduce((sum, { bytes }) => sum + bytes.length, summary?.patchedBytes ?? 0);
  if (!summary || patchedBytes > summary.size / 4) {
    return writeFile(stores, name, withPatches(await readFile(stores, name), [patch]));
  }
  stores.patches.put(patch, [name, summary.patches]);
  const [size, stamp] = [sizeAfter(summary.size, patch), summary.stamp + 1];
  stores.patches.put({ size, stamp, patches: summary.patches + 1, patchedBytes }, [name]);
}
