// Runs the module, and suspends it while a question waits for its answer.

/** @import { Answer, Bytes, Question, Update } from './messages.js' */

/**
 * @typedef {object} Page
 * @property {(update: Update, bytes: Bytes) => void} tell The bytes are valid only during the call.
 * @property {(question: Question, bytes: Bytes) => Promise<Answer>} ask
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} run
 * @property {(bytes: number) => number} reserve
 * @property {() => number} asyncify_get_state
 * @property {(stack: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(stack: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/** @typedef {[json: number, jsonLength: number, bytes: number, length: number]} MessageArguments */
/** @typedef {(...message: MessageArguments) => Promise<void>} Ask */
/** @typedef {(ask: unknown) => Promise<Exports>} Load */

/**
 * @typedef {object} Jspi
 * @property {new (ask: Ask) => unknown} Suspending
 * @property {(run: () => void) => () => Promise<void>} promising
 */

const HAS_JSPI = 'Suspending' in WebAssembly;
export const MODULE_FILE = HAS_JSPI ? 'glasstty.wasm' : 'glasstty-asyncify.wasm';
const UNWINDING = 1;
const REWINDING = 2;
const SAVED_STACK_BYTES = 1 << 20;
/** The `zip` crate links wasm-bindgen, for random numbers that only writing an archive needs. */
const NEVER_CALLED = new Proxy({}, {
  get: (_, name) => () => {
    throw new Error(`the module called ${String(name)}`);
  },
});

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Loads the module, the first time that it is called. */
export function loadModule() {
  return compiled ??= fetch(new URL(MODULE_FILE, import.meta.url)).then(async (response) => {
    if (!response.ok) throw new Error(`the server answers ${response.status} for ${MODULE_FILE}`);
    // Streaming would need the server to know the type of a .wasm file.
    return WebAssembly.compile(await response.arrayBuffer());
  });
}

/**
 * Runs the module, and resolves when it has ended.
 * @param {Page} page
 * @returns {Promise<void>}
 */
export function runEngine(page) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {WebAssembly.Memory} */
  let memory;
  /** The JSON and the bytes of the last answer. @type {Uint8Array[]} */
  let answer = [];

  // An address above 2 GiB arrives as a negative number.
  /** @type {(address: number, length: number) => Bytes} */
  const view = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);

  /** @type {Ask} */
  async function ask(json, jsonLength, bytes, length) {
    const question = JSON.parse(decoder.decode(view(json, jsonLength)));
    const reply = await page.ask(question, view(bytes, length).slice());
    answer = [encoder.encode(JSON.stringify(reply.value, wellFormed)), reply.bytes ?? new Uint8Array()];
  }

  const imports = {
    time: () => performance.now(),
    local_time: () => Date.now() / 1000 - new Date().getTimezoneOffset() * 60,
    /** @type {(...message: MessageArguments) => void} */
    tell: (json, jsonLength, bytes, length) =>
      page.tell(JSON.parse(decoder.decode(view(json, jsonLength))), view(bytes, length)),
    /** @type {(part: number) => number} */
    answer_length: (part) => answer[part].length,
    /** @type {(part: number, address: number) => void} */
    copy_answer: (part, address) => view(address, answer[part].length).set(answer[part]),
  };

  /** @type {Load} */
  async function load(ask) {
    const instance = await WebAssembly.instantiate(await loadModule(), {
      page: /** @type {WebAssembly.ModuleImports} */ ({ ...imports, ask }),
      __wbindgen_placeholder__: NEVER_CALLED,
      __wbindgen_externref_xform__: NEVER_CALLED,
    });
    const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    memory = exports.memory;
    return exports;
  }

  return (HAS_JSPI ? runWithJspi : runWithAsyncify)(load, ask);
}

/** @type {(load: Load, ask: Ask) => Promise<void>} */
async function runWithJspi(load, ask) {
  const { Suspending, promising } = /** @type {Jspi} */ (/** @type {unknown} */ (WebAssembly));
  const exports = await load(new Suspending(ask));
  await promising(exports.run)();
}

/**
 * Asyncify saves the call stack and returns from `run`. The next call of that builds it up again.
 * @type {(load: Load, ask: Ask) => Promise<void>}
 */
async function runWithAsyncify(load, ask) {
  let pending = Promise.resolve();
  const exports = await load((/** @type {MessageArguments} */ ...message) => {
    if (exports.asyncify_get_state() === REWINDING) return exports.asyncify_stop_rewind();
    pending = ask(...message);
    exports.asyncify_start_unwind(stack);
  });
  // The first two words say where the rest starts and ends.
  const stack = exports.reserve(SAVED_STACK_BYTES);
  new Int32Array(exports.memory.buffer, stack, 2).set([stack + 8, stack + SAVED_STACK_BYTES]);
  for (exports.run(); exports.asyncify_get_state() === UNWINDING; exports.run()) {
    exports.asyncify_stop_unwind();
    await pending;
    exports.asyncify_start_rewind(stack);
  }
}

/**
 * Pasted text may hold half of a surrogate pair, which Rust refuses.
 * @type {(key: string, value: unknown) => unknown}
 */
function wellFormed(_, value) {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
}
