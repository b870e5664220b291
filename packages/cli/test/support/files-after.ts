import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { createProject, type Files } from './project'

/** What a project holds after one command, with its baseline and its runs, for several tests to start from. */
export async function filesAfter(args: string[], files: Files, { exitCode = 0, env = {} } = {}) {
  await using project = await createProject(files)
  const result = await project.cli(args, { env })
  expect(result.exitCode, result.output).toBe(exitCode)

  const filesIn = (folder: string): [string, Uint8Array][] =>
    readdirSync(project.at(folder), { withFileTypes: true }).flatMap((entry) => {
      const name = path.join(folder, entry.name)
      if (name === 'node_modules') return []
      return entry.isDirectory() ? filesIn(name) : [[name, readFileSync(project.at(name))]]
    })
  return Object.fromEntries(filesIn('')) as Files
}
