import { groupDigits, plural } from '@evals/core/portable'
import type { VNode } from 'preact'
import type { CaseMention, Statement } from '../../src/account/types'
import { withoutColours } from '../../src/html/value-text'
import { ErrorBox } from '../parts/error-box'
import { linkInRun } from '../route'

interface StatementProps {
  statement: Statement
  /** The key of the evaluation that it is about, if the run has that. */
  evaluation?: string
  /** Its place among that evaluation's causes. */
  cause?: number
}

function Sentence({ statement: { sentence, command } }: StatementProps): VNode {
  return (
    <>
      {withoutColours(sentence)} {command && <code>{command}</code>}
    </>
  )
}

/** The list of its cases, if the run has any of them. */
function linkToCases({ statement, evaluation, cause }: StatementProps): string | undefined {
  const hasRows = cause !== undefined && statement.cases.some(({ trial }) => trial !== undefined)
  return hasRows ? linkInRun({ evaluation, cause: String(cause) }) : undefined
}

function Culprit({
  mention: { id, name, note, trial },
  evaluation,
}: {
  mention: CaseMention
  evaluation?: string
}): VNode {
  const href =
    evaluation && trial !== undefined
      ? linkInRun({ evaluation, case: id, trial: String(trial + 1) })
      : undefined
  const Tag = href ? 'a' : 'div'
  return (
    <Tag class="culprit" href={href}>
      <b>{name}</b> <span class="soft">{note}</span>
    </Tag>
  )
}

function Evidence(props: StatementProps): VNode {
  const { details, cases, caseCount, caseLines, error } = props.statement
  // The account's own line for a case has more in it than its note, such as how often it was re-run.
  const noted = cases.map((mention, index) => {
    const line = caseLines[index]
    return line?.startsWith(`${mention.name}: `)
      ? { ...mention, note: line.slice(mention.name.length + 2) }
      : mention
  })
  const more = `… and ${groupDigits(caseCount - cases.length)} more`
  const all = linkToCases(props)
  return (
    <>
      {details.map((line) => (
        <div class="soft">{withoutTitle(line, props.statement.title)}</div>
      ))}
      {error && <ErrorBox error={error} />}
      {noted.map((mention) => (
        <Culprit mention={mention} evaluation={props.evaluation} />
      ))}
      {caseCount > cases.length && (all ? <a href={all}>{more}</a> : <div class="soft">{more}</div>)}
    </>
  )
}

function withoutTitle(sentence: string, title: string): string {
  return sentence.startsWith(`${title}: `) ? sentence.slice(title.length + 2) : sentence
}

/** A cause or a note of any kind, with all that it rests on. */
export function StatementView(props: StatementProps): VNode {
  const { title, sentence, error, kind } = props.statement
  const statement = { ...props.statement, sentence: withoutTitle(sentence, title) }
  return (
    <div class="statement">
      <span class="title">{title}</span>
      <div>
        {!(error && kind === 'run-error') && (
          <p>
            <Sentence statement={statement} />
          </p>
        )}
        <Evidence {...props} />
      </div>
    </div>
  )
}

/** The same in one line, for above the list of cases. */
export function StatementLine(props: StatementProps): VNode {
  const { details, caseCount, error } = props.statement
  const all = linkToCases(props)
  if (!all && (error || caseCount + details.length > 0))
    return (
      <details>
        <summary>
          <Sentence {...props} />
        </summary>
        <Evidence {...props} />
      </details>
    )
  return (
    <p>
      <Sentence {...props} /> {all && <a href={all}>Show {plural(caseCount, 'case')}</a>}
    </p>
  )
}
