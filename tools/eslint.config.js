import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
    {
        files: ['viz/page/*.js'],
        languageOptions: { globals: globals.browser },
        rules: {
            'no-restricted-syntax': [
                'error',
                {
                    selector: 'Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|eval)$/]',
                    message: "A model's text must stay text: use dom.js.",
                },
                {
                    selector: 'ImportSpecifier[loc.start.column<8]',
                    message:
                        'viz/report.c joins the modules by dropping the lines that start an import: keep it to one.',
                },
            ],
        },
    },
    { files: ['tests/viz/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
