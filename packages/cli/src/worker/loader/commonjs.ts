import path from 'node:path'
import { fileURLToPath } from 'node:url'

// A CommonJS project that uses top-level await or an ESM-only package is compiled as ESM.
// This file gives back what such code relies on: `require`, `__dirname`, and lenient imports.

const ESM_EXPORT = /^\s*export\s+(?!=|type\b|interface\b)/m
const COMMONJS_EXPORT = /\bmodule\.exports\b|(?<![.\w$])exports\s*[.[,)]|\bexport\s*=/
const TEXT_OR_COMMENT = /\/\/.*|\/\*[^]*?\*\/|(['"])(?:\\.|(?!\1).)*\1|`(?:\\.|[^`])*`/g

export function canBeEsm(source: string): boolean {
  return ESM_EXPORT.test(source) || !COMMONJS_EXPORT.test(source.replace(TEXT_OR_COMMENT, ''))
}

function dataUrl(source: string): string {
  return `data:text/javascript,${encodeURIComponent(source)}`
}

/** An import of the CommonJS variables that the code uses. Imports are hoisted, so it can go last and leave the source map true. */
export function commonjsVariables(code: string, url: string): string {
  const needed = ['require', 'module', '__filename', '__dirname'].filter((name) => {
    const declaration = `(?:\\b(?:const|let|var|function|import|as)\\s+${name}\\b|[,{]${name}=(?![=>])|import\\{[^}]*\\b${name}[,}])`
    return new RegExp(`\\b${name}\\b`).test(code) && !new RegExp(declaration).test(code)
  })
  if (needed.length === 0) return ''
  const file = fileURLToPath(url)
  const variables = dataUrl(`
    import { createRequire } from 'node:module'
    export const __filename = ${JSON.stringify(file)}, __dirname = ${JSON.stringify(path.dirname(file))}
    export const require = createRequire(__filename), module = { exports: {} }`)
  return `\nimport { ${needed.join()} } from "${variables}"`
}

const IMPORT =
  /\b(?:import|export)\s*(?:[\w$]+\s*,\s*)?(?:\{([^}]*)\}|\*\s*as\s+([\w$]+))\s*from\s*"([^"]+)"/g

/** By specifier, the names that compiled code takes from it. */
export function importedNames(code: string): Map<string, string[]> {
  const names = new Map<string, string[]>()
  for (const [, list, namespace = '', specifier = ''] of code.matchAll(IMPORT)) {
    const member = new RegExp(`(?<![\\w$])${namespace.replaceAll('$', '\\$')}\\.([\\w$]+)`, 'g')
    const found = list === undefined ? code.matchAll(member) : list.matchAll(/(?:^|,)\s*([\w$]+)/g)
    names.set(specifier, [
      ...(names.get(specifier) ?? []),
      ...Array.from(found, ([, name]) => name as string),
    ])
  }
  return names
}

/** A module that offers these names of a CommonJS one, also those that Node cannot detect, as `require` would. */
export function commonjsFacade(url: string, names: readonly string[]): string {
  const exported = [...new Set(names)].filter((name) => name !== 'default')
  return dataUrl(`
    import { createRequire } from 'node:module'
    import * as namespace from ${JSON.stringify(url)}
    export * from ${JSON.stringify(url)}
    const file = ${JSON.stringify(fileURLToPath(url))}, cached = createRequire(file).cache[file]
    const all = cached ? cached.exports : namespace
    export default !cached || (all?.__esModule && 'default' in all) ? all.default : all
    ${exported.map((name) => `const _${name} = all.${name}; export { _${name} as ${name} }`).join('\n')}`)
}
