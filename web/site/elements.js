/**
 * The element with this id, which the page must have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @type {(id: string, action: () => void) => void} */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener('click', action);
}
