// Bundles the private workspace packages into the one package that users install.
import { rmSync, writeFileSync } from 'node:fs'
import { build } from 'esbuild'
import { rollup } from 'rollup'
import { dts } from 'rollup-plugin-dts'
import * as z from 'zod'
import manifest from '../package.json'
import { reportSchema } from '../packages/core/src/files/formats'
import { bundleRunner } from './bundle-runner'
import { licenceNotices } from './licence-notices'

const CLI = 'packages/cli/src'

const PUBLIC_ENTRIES = { index: `${CLI}/public/index.ts`, goldens: `${CLI}/public/goldens.ts` }

const ONLINE_ENTRY = { online: 'packages/core/src/online/index.ts' }

const GLOBALS = `declare global {
  const dataset: typeof import('./index.cjs').dataset
  const evaluate: typeof import('./index.cjs').evaluate
}
export {}
`

/** Not part of the main types, since Vite's and MDX's declare some of these too. */
const IMPORTS = ['*.md', '*.txt', '*?raw']
  .map((pattern) => `declare module '${pattern}' {\n  const text: string\n  export default text\n}\n`)
  .join('')

/** Apart from the rest, since apps bundle it again: each `x.online.ts` stands in for an `x.ts` that a server must not have. */
async function buildOnline(): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: ONLINE_ENTRY,
    outdir: 'dist',
    chunkNames: 'online-[name]-[hash]',
    resolveExtensions: ['.online.ts', '.ts', '.js'],
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(manifest.dependencies),
    mainFields: ['module', 'main'],
    metafile: true,
    logLevel: 'warning',
  })
  return Object.keys(metafile.inputs)
}

/** As CommonJS, so that a module hook can load it in the middle of a synchronous call. */
async function buildSyntax(): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: [`${CLI}/worker/loader/syntax/index.ts`],
    outfile: 'dist/syntax.cjs',
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20.19',
    metafile: true,
    logLevel: 'warning',
  })
  return Object.keys(metafile.inputs)
}

async function buildViewer(): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: { viewer: 'packages/reporters/viewer/main.tsx' },
    outdir: 'dist',
    bundle: true,
    minify: true,
    target: 'es2023',
    metafile: true,
    logLevel: 'warning',
  })
  return Object.keys(metafile.inputs)
}

async function buildTypes(): Promise<void> {
  // One at a time: the types that entries share go into a file whose names users cannot import.
  for (const input of [PUBLIC_ENTRIES, ONLINE_ENTRY]) {
    const bundle = await rollup({
      input,
      external: (id) => /^(?!@evals\/)[@a-z]/.test(id) && !id.startsWith('packages/'),
      plugins: [dts({ tsconfig: 'tsconfig.json', respectExternal: true })],
    })
    await bundle.write({ dir: 'dist', entryFileNames: '[name].d.cts', chunkFileNames: 'types.d.cts' })
  }
  writeFileSync('dist/globals.d.cts', GLOBALS)
  writeFileSync('dist/globals.js', 'export {}\n')
  writeFileSync('dist/text-imports.d.ts', IMPORTS)
  writeFileSync('dist/imports.d.cts', '/// <reference path="./text-imports.d.ts" />\nexport {}\n')
  writeFileSync('dist/imports.js', 'export {}\n')
}

/** There is one copy of each: the code as ESM, which Node can require, and the types as CommonJS, which ESM can import. */
function bridgeModuleSystems(): void {
  for (const name of [...Object.keys(PUBLIC_ENTRIES), 'online', 'globals', 'imports']) {
    writeFileSync(`dist/${name}.cjs`, `module.exports = require('./${name}.js')\n`)
    writeFileSync(`dist/${name}.d.ts`, `export * from './${name}.cjs'\n`)
  }
}

function buildSchemas(): void {
  // As input, so that the schema allows the keys that later releases add.
  const schema = z.toJSONSchema(reportSchema, { target: 'draft-7', io: 'input' })
  writeFileSync('dist/report.schema.json', `${JSON.stringify(schema, null, 2)}\n`)
}

rmSync('dist', { recursive: true, force: true })
const bundled = await Promise.all([bundleRunner(), buildOnline(), buildSyntax(), buildViewer()])
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(bundled.flat()))
await buildTypes()
bridgeModuleSystems()
buildSchemas()
