import type { Json, Media, Turn } from '@evals/core'
import { getOwn, groupDigits, imageUrlOf, isEmpty, isTranscript, PLACEHOLDER } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { wordChanges } from '../../src/text/word-changes'

// Users' and models' text is only ever a text node here: never markup, and never a link.

const SHOWN_CHARACTERS = 20_000

type MediaMap = Record<string, Media> | undefined

export function textOf(value: unknown, indent = 2): string {
  if (isTranscript(value))
    return value
      .map(
        ({ role, content, ...rest }) =>
          `${role}: ${content}${isEmpty(rest) ? '' : ` ${JSON.stringify(rest)}`}`,
      )
      .join('\n')
  return typeof value === 'string' ? value : (JSON.stringify(value, null, indent) ?? '')
}

/** The images anywhere in a value, as data URLs. One on the web is never fetched. */
function imagesIn(value: unknown): string[] {
  const image = imageUrlOf(value)
  if (image) return [image]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(imagesIn) : []
}

export function Text({ text, media }: { text: string; media?: MediaMap }): VNode {
  const [isWhole, setWhole] = useState(false)
  const hidden = isWhole ? 0 : text.length - SHOWN_CHARACTERS
  const shown = hidden > 0 ? text.slice(0, SHOWN_CHARACTERS) : text
  return (
    <>
      {(media ? shown.split(PLACEHOLDER) : [shown]).map((piece) => {
        const found = media && getOwn(media, piece)
        if (!found) return piece
        if (imageUrlOf(found.data)) return <img src={found.data} alt={found.filename ?? piece} />
        return (
          <span class="chip">
            {found.data.startsWith('data:') ? (found.filename ?? found.mediaType) : found.data}
          </span>
        )
      })}
      {hidden > 0 && (
        <button type="button" onClick={() => setWhole(true)}>
          Show {groupDigits(hidden)} more characters
        </button>
      )}
    </>
  )
}

/** A task may return messages of any shape. */
function describeExtras({ toolsCalled, ...others }: Record<string, unknown>): string {
  const tools = [toolsCalled ?? []]
    .flat()
    .map((call) => textOf((Object(call) as { name?: unknown }).name ?? call, 0))
  return [...(tools.length > 0 ? [`called ${tools.join(', ')}`] : []), ...Object.keys(others)].join(' · ')
}

function Chat({ turns, media, seeded = 0 }: { turns: Turn[]; media: MediaMap; seeded?: number }): VNode {
  return (
    <ol class="chat">
      {turns.map(({ role, content, ...rest }, index) => (
        <li class={role}>
          <span class="soft">
            {role}
            {index < seeded && ' (seeded)'}
          </span>
          <div class="text">
            <Text text={content} media={media} />
          </div>
          {!isEmpty(rest) && (
            <details>
              <summary class="soft">{describeExtras(rest)}</summary>
              <Value value={rest as Json} />
            </details>
          )}
        </li>
      ))}
    </ol>
  )
}

export function Value({
  value,
  media,
  seeded,
}: {
  value: Json | undefined
  media?: MediaMap
  seeded?: number
}): VNode {
  if (isTranscript(value)) return <Chat turns={value} media={media} seeded={seeded} />
  if (value === undefined || value === '')
    return <div class="text soft">{value === '' ? 'Empty text' : 'Nothing'}</div>
  const images = imagesIn(value)
  const text = images.reduce(
    (all, image) => all.replace(image.slice(image.indexOf(',') + 1), '…'),
    textOf(value),
  )
  const isOnlyImage = images.length === 1 && (typeof value === 'string' || '$type' in Object(value))
  return (
    <div class={typeof value === 'string' ? 'text' : 'text code'}>
      {!isOnlyImage && <Text text={text} media={media} />}
      {images.map((image) => (
        <img src={image} alt="An image in this value" />
      ))}
    </div>
  )
}

export function WordDiff({ before, after }: { before: Json | undefined; after: Json | undefined }): VNode {
  // Quotes tell the text "1" from the number 1.
  const [old = '', current = ''] = [before, after].map((value) =>
    typeof before === typeof after ? textOf(value) : JSON.stringify(value, null, 2),
  )
  const stretches = wordChanges(old, current)
  if (!stretches) return <div class="text soft">They have too little in common to compare word by word.</div>
  return (
    <div class={typeof after === 'string' ? 'text diff' : 'text diff code'}>
      {stretches.map(({ same, removed, added }) => [
        same,
        removed && <del>{removed}</del>,
        added && <ins>{added}</ins>,
      ])}
    </div>
  )
}
