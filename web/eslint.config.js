import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  // The tests run in Node, and send functions to the page.
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
