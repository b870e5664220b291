import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

const forbidImports = (...names) => ({
  'no-restricted-imports': ['error', { patterns: names.flatMap((name) => [name, `${name}/*`]) }],
})

export default defineConfig(
  { ignores: ['dist', '**/.evals'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['packages/*/{src,viewer}/**/*.{ts,tsx}', 'scripts/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  // Dependencies point one way: cli → reporters → core.
  { files: ['packages/core/**'], rules: forbidImports('@evals/reporters', '@evals/cli') },
  { files: ['packages/reporters/**'], rules: forbidImports('@evals/cli') },
)
