import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'

/** The licence of every package that these bundled files come from. */
export function licenceNotices(files: readonly string[]): string {
  const folders = files.flatMap(
    (file) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(insideProject(file))?.[0] ?? [],
  )
  return [...new Set(folders)].map(noticeOf).sort().join('\n\n')
}

/** npm may build the package in a folder that is itself under a `node_modules`. */
function insideProject(file: string): string {
  return path.relative('.', file)
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(path.join(folder, name), 'utf8')
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map(read)
  return [`===== ${name} ${version} (${license})`, ...texts].join('\n\n')
}
