import { existsSync, readdirSync } from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { hashJson } from '../../base/values/identity'
import type { Subject } from '../../model/label'
import { writeFile } from '../disk/write-file'
import { LABEL_FORMAT_VERSION, readChecked, subjectSchema } from './label-file'

// A spreadsheet cannot hold an output exactly, and may come back after its run was pruned. So an export keeps a copy.

const FOLDER = '.evals/exported'
const schema = z.object({ subjects: z.array(subjectSchema) })

export function keepExported(root: string, subjects: readonly Subject[]): void {
  const label = `${FOLDER}/${subjects[0]?.run}-${hashJson(subjects.map(({ id }) => id))}.json`
  const content = JSON.stringify({ formatVersion: LABEL_FORMAT_VERSION, subjects })
  writeFile(path.join(root, label), content, { label })
}

/** An export at a time, those of the newest run first. */
export function* readExported(root: string): Generator<Subject[]> {
  const folder = path.join(root, FOLDER)
  for (const name of existsSync(folder) ? readdirSync(folder).sort().reverse() : []) {
    if (!/^[^.].*\.json$/.test(name)) continue
    const stored = readChecked(path.join(folder, name), `${FOLDER}/${name}`, schema, 'Delete it.')
    yield (stored as { subjects: Subject[] }).subjects
  }
}
