import { UsageError } from '../base/usage-error'
import { getOwn } from '../base/values/records'
import type { GoldenRecord, MLLMImage } from './golden'

export interface Media {
  mediaType: string
  /** A public URL or a data URL. */
  data: string
  filename?: string
}

/** In the shape that the Vercel AI SDK takes as a message's content. */
export type Part = { type: 'text'; text: string } | ({ type: 'file' } & Media)

export const PLACEHOLDER = /(\[DEEPEVAL:(?:IMAGE|PDF):[^\]\n]+\])/
const WEB_URL = /^https?:\/\//i

export function keyOf(placeholder: string): string {
  return placeholder.replace(/^\[DEEPEVAL:\w+:|\]$/g, '')
}

/** Splits text at the placeholders that `media` has. Any other is only text. */
export function toParts(text: string, media: Readonly<Record<string, Media>> | undefined): Part[] {
  if (!media) return [{ type: 'text', text }]
  const pieces = text.split(PLACEHOLDER).filter(Boolean)
  return pieces.map((piece) => {
    const found = getOwn(media, piece)
    return found ? { type: 'file', ...found } : { type: 'text', text: piece }
  })
}

/** What each placeholder in a golden stands for, or `undefined` if it has none. */
export function mediaOf(
  { imagesMapping = {}, comments, ...fields }: GoldenRecord,
  where: string,
): Record<string, Media> | undefined {
  const placeholders = JSON.stringify(fields).match(new RegExp(PLACEHOLDER, 'g'))
  const entries = placeholders?.map((placeholder): [string, Media] => {
    const key = keyOf(placeholder)
    const image = getOwn(imagesMapping, key) ?? { url: key, local: false }
    const mediaType = image.mimeType ?? (placeholder.includes(':PDF:') ? 'application/pdf' : 'image/*')
    const data = image.base64 === undefined ? image.url : `data:${mediaType};base64,${image.base64}`
    if (image.base64 !== undefined || WEB_URL.test(data))
      return [placeholder, { mediaType, data, filename: image.filename }]
    throw new UsageError(
      'NO_MEDIA',
      `${where}: ${placeholder} stands for nothing. Give "imagesMapping" the key "${key}", with a URL, a file or base64.`,
    )
  })
  return entries && Object.fromEntries(entries)
}

export function withImages<T extends GoldenRecord>(
  golden: T,
  convert: (image: MLLMImage, key: string) => MLLMImage,
): T {
  const entries = Object.entries(golden.imagesMapping ?? {}).map(
    ([key, image]) => [key, convert(image, key)] as const,
  )
  return entries.length > 0 ? { ...golden, imagesMapping: Object.fromEntries(entries) } : golden
}

/** `undefined` if it is on the web. */
export function base64Of({ data }: Media): string | undefined {
  return data.startsWith('data:') ? data.slice(data.indexOf(',') + 1) : undefined
}
