import type { Json, JsonObject, Media } from '@evals/core'
import { getOwn, groupDigits, imageUrlOf, isEmpty, PLACEHOLDER } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { isChat, kindOf, spell, splitMessage, textOf, type ChatMessage } from '../../src/html/value-text'
import { wordChanges } from '../../src/text/word-changes'

// Users' and models' text is only ever a text node here: never markup, and never a link.

const SHOWN_CHARACTERS = 20_000

type MediaMap = Record<string, Media> | undefined

/** The images anywhere in a value, as data URLs. One on the web is never fetched. */
function imagesIn(value: unknown): string[] {
  const image = imageUrlOf(value)
  if (image) return [image]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(imagesIn) : []
}

export function Text({
  text,
  media,
  most = SHOWN_CHARACTERS,
}: {
  text: string
  media?: MediaMap
  most?: number
}): VNode {
  const [isWhole, setWhole] = useState(false)
  const hidden = isWhole ? 0 : text.length - most
  const shown = hidden > 0 ? text.slice(0, most) : text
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
        <button type="button" class="quiet" onClick={() => setWhole(true)}>
          Show {groupDigits(hidden)} more characters
        </button>
      )}
    </>
  )
}

/** A task may return messages of any shape. */
function describeExtras({ toolsCalled, ...others }: JsonObject): string {
  const tools = [toolsCalled ?? []]
    .flat()
    .map((call) => textOf((Object(call) as JsonObject).name ?? call, ''))
  return [...(tools.length > 0 ? [`called ${tools.join(', ')}`] : []), ...Object.keys(others)].join(' · ')
}

function Chat({
  messages,
  media,
  seeded = 0,
}: {
  messages: ChatMessage[]
  media: MediaMap
  seeded?: number
}): VNode {
  return (
    <ol class="chat">
      {messages.map((message, index) => {
        const { text, rest } = splitMessage(message)
        return (
          <li data-role={message.role}>
            <span class="soft">
              {message.role}
              {index < seeded && ' (seeded)'}
            </span>
            {(text || isEmpty(rest)) && <Value value={text} media={media} />}
            {!isEmpty(rest) && (
              <details open={!text || imagesIn(rest).length > 0}>
                <summary class="soft">{describeExtras(rest)}</summary>
                <Value value={rest} />
              </details>
            )}
          </li>
        )
      })}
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
  if (isChat(value)) return <Chat messages={value} media={media} seeded={seeded} />
  if (value === undefined || value === '')
    return <div class="text soft">{value === '' ? 'Empty text' : 'Nothing'}</div>
  const fields = kindOf(value) === 'object' ? Object.entries(value as JsonObject) : []
  if (fields.some(([, field]) => isChat(field)))
    return (
      <dl class="fields">
        {fields.map(([name, field]) => (
          <>
            <dt class="soft code">{name}</dt>
            <dd>
              <Value value={field} media={media} />
            </dd>
          </>
        ))}
      </dl>
    )
  const images = imagesIn(value)
  const text = images.reduce(
    (all, image) => all.replace(image.slice(image.indexOf(',') + 1), '…'),
    textOf(value),
  )
  const isOnlyImage = !!imageUrlOf(value)
  return (
    <div class={typeof value === 'string' ? 'text' : 'text code'}>
      {!isOnlyImage && <Text text={text} media={media} />}
      {images.map((image) => (
        <img src={image} alt="An image in this value" />
      ))}
    </div>
  )
}

/** Below this share of text in common, the changes are too many to read either side through. */
const LEAST_IN_COMMON = 0.3
/** A few words are readable however they differ. */
const SHORT_TEXT = 40

/** The changed words, or both values whole where that would not help. */
export function WordDiff({
  before,
  after,
  names,
}: {
  before: Json | undefined
  after: Json | undefined
  names: [before: string, after: string]
}): VNode {
  // Quotes tell the text "1" from the number 1.
  const [old = '', current = ''] = [before, after].map((value) =>
    kindOf(before) === kindOf(after) || value === undefined ? textOf(value) : spell(value),
  )
  const stretches = wordChanges(old, current)
  const longer = Math.max(old.length, current.length)
  const inCommon = stretches?.reduce((length, { same }) => length + same.length, 0) ?? 0
  const hidesTheChange = old === current && JSON.stringify(before) !== JSON.stringify(after)
  if (!stretches || hidesTheChange || (longer > SHORT_TEXT && inCommon < longer * LEAST_IN_COMMON))
    return (
      <div class="columns both">
        {[before, after].map((value, side) => (
          <div>
            <span class="soft">{names[side]}</span>
            <Value value={hidesTheChange && isChat(value) ? spell(value) : value} />
          </div>
        ))}
      </div>
    )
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
