import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll } from 'vitest'
import { loadDataset } from '../../src'

const folder = mkdtempSync(path.join(tmpdir(), 'datasets-'))
afterAll(() => rmSync(folder, { recursive: true }))
export const at = (name) => path.join(folder, name)

export function load(name, content, options?) {
  writeFileSync(at(name), content)
  return loadDataset(at(name), options)
}

export const casesOf = async (name, content, options?) => (await load(name, content, options)).cases
export const errorOf = (name, content, options?) =>
  load(name, content, options).then(
    () => 'loaded',
    (error) => error.message.replaceAll(folder + path.sep, ''),
  )
