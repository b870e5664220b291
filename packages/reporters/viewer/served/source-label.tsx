import type { Checkout, OutputSource } from '@evals/core'
import type { VNode } from 'preact'
import type { HistoryPoint } from '../../src/html/served'
import { formatTime } from '../parts/wording'
import { linkTo, type Route } from '../route'

export function shortCommit(commit: string | undefined): string | undefined {
  return commit?.slice(0, 7)
}

/** A few words for a state of the code. Outside a repository, only the time tells one from another. */
export function sourceLabel({ commit, uncommitted, startedAt }: Omit<OutputSource, 'run'>): string {
  return commit ? `${shortCommit(commit)}${uncommitted?.count ? ' + edits' : ''}` : formatTime(startedAt)
}

export function pointLabel({ source, carried }: HistoryPoint): string {
  return `${sourceLabel(source)}${carried ? `, ${carried}` : ''}`
}

export function PointLink({ point, to }: { point: HistoryPoint; to: Route }): VNode {
  return <a href={linkTo({ run: point.run, ...to })}>{pointLabel(point)}</a>
}

/** Completes "It fell …". The code is not blamed for what it cannot have done. */
export function Where({ from, to, link }: { from: HistoryPoint; to: HistoryPoint; link: Route }): VNode {
  const { commit, subject, uncommitted } = to.source
  const isSameCode =
    !!commit && commit === from.source.commit && !uncommitted?.count && !from.source.uncommitted?.count
  const isNewCommit = commit !== from.source.commit && !uncommitted?.count
  const cause =
    to.source.run === from.source.run && to.carried === 'rescored'
      ? ', with the same outputs'
      : isSameCode
        ? ', in a later run of the same commit'
        : isNewCommit && subject && ` “${subject}”`
  return (
    <>
      at <PointLink point={to} to={link} />
      <bdi>{cause}</bdi>
    </>
  )
}

export function Commit({ commit, branch, subject }: Checkout): VNode | null {
  if (!commit) return null
  return (
    <span class="commit" title={subject}>
      <span class="code">{shortCommit(commit)}</span>
      {branch && ` on ${branch}`}
    </span>
  )
}

export function Notes({ notes, files = [] }: { notes: string[]; files?: string[] }): VNode {
  return (
    <>
      {notes.map((note, index) => (
        <span class="chip" title={index === 0 && files.length > 0 ? files.join('\n') : undefined}>
          {note}
        </span>
      ))}
    </>
  )
}
