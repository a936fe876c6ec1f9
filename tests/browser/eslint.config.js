import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  {
    files: ['web/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-console': 'error',
      'no-restricted-syntax': [
        'error',
        ...MARKUP_SINKS.map((name) => ({ selector: `Identifier[name="${name}"]`, message: 'Names must stay text.' })),
      ],
    },
  },
  { files: ['benches/**/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ['tests/browser/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
