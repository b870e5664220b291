import { UsageError } from '../../base/usage-error'
import { plural } from '../../base/wording'
import { applySchema, type CaseSchema } from '../../model/case-schema'
import type { Case, DatasetContent } from '../../model/dataset'
import type { GoldenRecord } from '../../model/golden'
import { goldenAsCase } from '../../model/golden-as-case'
import type { StoreOptions } from '../../model/golden-store-options'
import { embedMedia } from './media-files'
import { checkGolden, tidyGolden } from './rules'

export interface GoldenSource {
  goldens: string | readonly GoldenRecord[]
  version?: string
  multiTurn?: boolean
  store?: StoreOptions
  schema?: CaseSchema
}

/** A dataset's goldens as cases, from a store or from the eval file itself. */
export async function loadGoldens(
  where: string,
  { goldens: source, version: wanted, multiTurn, store, schema }: GoldenSource,
): Promise<DatasetContent> {
  const { goldens, version } =
    typeof source === 'string'
      ? await (await import('./open-store')).openStore(store).read(source, wanted)
      : { goldens: source, version: null }
  const kind = multiTurn ?? goldens[0]?.scenario !== undefined
  const cases = goldens.map((golden, index) =>
    goldenAsCase(tidyGolden(checkGolden(`${where}, golden ${index + 1}`, golden, kind))),
  )
  const ready = readyCases(where, cases, process.cwd())
  const refuse = (index: number, message: string): never => {
    const { id = index + 1 } = ready.cases[index]?.golden ?? {}
    throw new UsageError('BAD_GOLDEN', `${where}, golden ${id}: ${message}`)
  }
  return {
    ...ready,
    ...(schema && { cases: await applySchema(ready.cases, schema, refuse) }),
    evaluators: [],
    reportEvaluators: [],
    version: version ?? undefined,
  }
}

/** Leaves out the goldens that are not finalized, and reads the media of the rest. */
export function readyCases(
  where: string,
  all: readonly Case[],
  folder: string,
): Pick<DatasetContent, 'cases' | 'unfinalized'> {
  const cases = all
    .filter(({ golden }) => golden?.finalized !== false)
    .map((each) => ({ ...each, golden: each.golden && embedMedia(each.golden, folder) }))
  const unfinalized = all.length - cases.length
  if (cases.length === 0 && unfinalized > 0) {
    throw new UsageError(
      'NO_CASES',
      `${where} has ${plural(unfinalized, 'golden')}, and none is finalized. Review them, and approve them with "npx evals goldens approve" or by setting "finalized" to true.`,
    )
  }
  return { cases, unfinalized: unfinalized || undefined }
}
