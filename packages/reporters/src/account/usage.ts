import type { Report, Summary, Usage } from '@evals/core'
import { groupDigits, percent, plural } from '@evals/core/portable'
import { formatDollars } from '../text/numbers'

function describeCost({ cost, paid, unpriced = [] }: Usage): string {
  if (cost === null) return `cost unknown for ${unpriced.join(', ')}`
  return (
    formatDollars(cost) + (cost - paid > 1e-12 ? ` (${formatDollars(paid)} paid, the rest replayed)` : '')
  )
}

export function describeUsage(usage: Usage): string {
  const { requests, inputTokens, outputTokens } = usage
  return `${plural(requests, 'request')}, ${groupDigits(inputTokens)} tokens in, ${groupDigits(outputTokens)} out, ${describeCost(usage)}`
}

/** Only what the usage of the cases does not say: a total that is more than theirs, or how near the limit came. */
export function describeSpending(
  { spent }: Report,
  { task, judges }: Summary['usage'] = {},
): string | undefined {
  if (!spent) return undefined
  const { cost, tokens, unpriced, limit } = spent
  const isMore = cost > ((task?.paid ?? 0) + (judges?.paid ?? 0)) * 1.001
  const isLessSure = unpriced && !task?.unpriced && !judges?.unpriced
  const parts = [
    (isMore || isLessSure) && `${formatDollars(cost)} in all, on ${groupDigits(tokens)} tokens`,
    limit !== undefined && `${percent(cost / limit)} of the --max-cost of $${limit}`,
  ].filter(Boolean)
  if (parts.length === 0) return undefined
  return unpriced ? `at least ${parts.join('; ')}; unknown for ${unpriced.join(', ')}` : parts.join('; ')
}
