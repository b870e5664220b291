import type { IncomingMessage } from 'node:http'
import type { CaseHistory, RunList, ServedOverview } from '@evals/reporters'
import { caseHistory } from './case-history'
import { historiesOf } from './history'
import { REVIEW_ROUTES } from './review-routes'
import type { Viewed } from './viewed'

export interface Call {
  query: Partial<Record<string, string>>
  /** For a handler that reads a body. */
  request: IncomingMessage
}

/** It gives what is sent as JSON. The message of an error that it throws is shown on the page. */
export type Handler = (viewed: Viewed, call: Call) => unknown

const DEFAULT_LIMIT = 50

/** By method and path. Those about one run take `run`, `against` and `revision`. */
export const ROUTES: Record<string, Handler> = {
  ...REVIEW_ROUTES,

  'GET /api/state': async ({ starts, live }, { query }) => ({
    ...(await starts.state(query.run, query.against)),
    live: live.stamp(),
  }),

  'GET /api/overview': async ({ open }, { query }): Promise<ServedOverview> => {
    const { source, context } = await open.show(query)
    return { overview: await source.overview(), context }
  },

  'GET /api/rows': async ({ open }, { query }) => {
    const { run, against, revision, evaluation = '', offset, limit, ...selection } = query
    const { source } = await open.show({ run, against, revision })
    return source.rows({ ...selection, evaluation, offset: countOf(offset, 0), limit: countOf(limit) })
  },

  'GET /api/case': async ({ open }, { query }) =>
    (await open.show(query)).source.case({ evaluation: query.evaluation ?? '', id: query.id ?? '' }),

  'GET /api/choices': ({ starts }) => starts.recent(),

  'GET /api/runs': async ({ summaries }, { query }): Promise<RunList> => {
    const limit = countOf(query.limit)
    const { known, unread } = await summaries.soFar()
    return {
      total: known.length + unread,
      unread,
      runs: known.slice(0, limit),
      histories: historiesOf(known, limit),
    }
  },

  'GET /api/case-history': async ({ root, summaries }, { query }): Promise<CaseHistory> => {
    const { run = '', file = '', name = '', id = '', limit } = query
    return caseHistory(root, await summaries.all(), {
      run,
      evaluation: { file, name },
      id,
      limit: countOf(limit),
    })
  },
}

function countOf(text: string | undefined, otherwise = DEFAULT_LIMIT): number {
  return /^\d{1,9}$/.test(text ?? '') ? Number(text) : otherwise
}
