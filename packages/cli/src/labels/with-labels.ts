import { existsSync } from 'node:fs'
import path from 'node:path'
import { LABELS_FOLDER, type Report } from '@evals/core'

/** Adds what people's labels say of the run's outputs. A project that has none loads no code for it. */
export async function withLabels(report: Report, root: string): Promise<Report> {
  if (!existsSync(path.join(root, LABELS_FOLDER))) return report
  const { LabelStore } = await import('@evals/core/labels')
  return new LabelStore(root).addTo(report)
}
