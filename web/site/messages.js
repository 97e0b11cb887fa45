// What passes between the page and the module. src/messages.rs has the same types, with their meanings.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {{ type: 'picture', size: [number, number], left: number, top: number, width: number }} PictureUpdate
 * @typedef {{ guest: boolean, clicks: boolean, keypadMoves: boolean, hasUnsavedWork: boolean }} InputMode
 * @typedef {{ scale: number | null, fullScreen: boolean }} Appearance
 * @typedef {{ label: string, isEnabled: boolean, isKeyboard: boolean, onPad: [number, number] | null }} PageButton
 * @typedef {PictureUpdate
 *   | { type: 'buttons', buttons: PageButton[] }
 *   | { type: 'cursor', place: [number, number] | null }
 *   | { type: 'text' | 'title' | 'notice', text: string }
 *   | { type: 'selection', text: string | null }
 *   | { type: 'verdict' } & Verdict
 *   | { type: 'download', name: string }
 *   | { type: 'askForFiles' }
 *   | { type: 'appearance' } & Appearance
 *   | { type: 'inputMode' } & InputMode
 *   | { type: 'sound', rate: number }} Update
 */

/**
 * @typedef {{ type: 'start' }
 *   | { type: 'input', milliseconds: number | null, isIdle: boolean }
 *   | { type: 'nextJob' }
 *   | { type: 'opened', index: number }
 *   | { type: 'read' | 'write' | 'version' | 'namesAround' | 'remove' | 'unlock', name: string }
 *   | { type: 'patch', name: string, places: [number, number][], length: number | null }
 *   | { type: 'names' }
 *   | { type: 'lock', name: string, wait: boolean }} Question
 * @typedef {{ value: unknown, bytes?: Bytes }} Answer
 */

/**
 * @typedef {{ size: [number, number], fullScreen: boolean, blinks: boolean }} View
 * @typedef {{ name: string, ctrl?: boolean, alt?: boolean, shift?: boolean, keypad?: boolean }} Key
 * @typedef {{ kind: 'menu' }
 *   | { kind: 'import', name: string }
 *   | { kind: 'cpm', name: string, arguments: string[] }
 *   | { kind: 'undoCpm', folder: string }
 *   | { kind: 'open', names: string[] }} Job
 * @typedef {'cpmProgram' | 'cpmArchive' | 'doomSave' | 'text' | 'other'} FileRole
 * @typedef {{ role: FileRole | null, refusal: string | null }} Verdict
 * @typedef {{ type: 'key', key: Key }
 *   | { type: 'paste', text: string }
 *   | { type: 'button', label: string, at: [number, number] | null }
 *   | { type: 'press' | 'drag', x: number, y: number }
 *   | { type: 'wheel', steps: number }
 *   | { type: 'view', view: View }
 *   | { type: 'check', name: string, isBackup: boolean, bytes: Bytes }
 *   | { type: 'release' | 'makeWay' | 'filesChanged' | 'hangUp' | 'timeout' }} Input
 */

export {};
