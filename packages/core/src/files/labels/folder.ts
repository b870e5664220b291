import { existsSync, readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { hashText } from '../../base/values/identity'

/** In the project's root. It has a folder per evaluation, and there a file per answer. */
export const LABELS_FOLDER = 'evals.labels'

export function evaluationFolders(root: string): string[] {
  const folder = path.join(root, LABELS_FOLDER)
  if (!existsSync(folder)) return []
  const entries = readdirSync(folder, { withFileTypes: true })
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort()
}

/** Changes when a label comes or goes. */
export function labelsRevision(root: string): string {
  const timeOf = (name: string): number | undefined =>
    statSync(path.join(root, LABELS_FOLDER, name), { throwIfNoEntry: false })?.mtimeMs
  return hashText(evaluationFolders(root).map(timeOf).join())
}
