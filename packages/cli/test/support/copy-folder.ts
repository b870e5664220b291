import { cpSync } from 'node:fs'
import path from 'node:path'
import { createProject } from './project'

/** A project that starts with the files of `folder`, for a test that would otherwise change what others share. */
export async function copyOfFolder(folder: string) {
  const project = await createProject()
  cpSync(folder, project.root, { recursive: true, filter: (file) => path.basename(file) !== 'node_modules' })
  return project
}
