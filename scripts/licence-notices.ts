import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import type { Metafile } from 'esbuild'

/** The licence of every package that these bundles contain. */
export function licenceNotices(bundles: readonly Metafile[]): string {
  const folders = bundles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [])
  return [...new Set(folders)].map(noticeOf).sort().join('\n\n')
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(path.join(folder, name), 'utf8')
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map(read)
  return [`===== ${name} ${version} (${license})`, ...texts].join('\n\n')
}
