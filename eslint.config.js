import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import { createNodeResolver, importX } from 'eslint-plugin-import-x'
import ts from 'typescript-eslint'

const EXTENSIONS = ['.ts', '.tsx', '.js']

/** From the bottom up. A layer imports only from those below it, types included. */
const CORE_LAYERS = ['base', 'model', 'observe', 'score', 'engine', 'verdict', 'files', 'library', 'online']
const LAYERS = [
  ...CORE_LAYERS.map((name) => [`packages/core/src/${name}`]),
  ['packages/core/src/index.ts', 'packages/core/src/portable.ts'],
  ['packages/reporters'],
  ['packages/cli'],
]
const upwardImports = LAYERS.slice(0, -1).map((target, index) => ({
  target,
  from: LAYERS.slice(index + 1).flat(),
  message: 'A layer imports only from those below it. See CONTRIBUTING.md.',
}))

export default defineConfig(
  { ignores: ['dist', '**/.evals', '.peers'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['packages/*/{src,viewer}/**/*.{ts,tsx}', 'scripts/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['packages/*/src/**'],
    ignores: ['packages/core/src/files/disk/**', 'packages/cli/src/worker/{fork-*,warm-up}.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ImportDeclaration[source.value=/^node:fs/] > ImportSpecifier[imported.name=/^(writeFile|writeFileSync|createWriteStream)$/]',
          message: 'Use writeFile or beginWrite from core, which never leave half a file.',
        },
      ],
    },
  },
  {
    files: ['packages/*/{src,viewer}/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': EXTENSIONS,
      'import-x/resolver-next': [createNodeResolver({ extensions: EXTENSIONS })],
    },
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones: upwardImports }],
    },
  },
)
