const DATA_URL = /^data:image\/(?:png|jpeg|gif|webp|avif);base64,[\w+/=]+$/
/** How the base64 of each format begins. */
const SIGNATURES = { png: 'iVBORw0KGgo', jpeg: '/9j/', gif: 'R0lGOD', webp: 'UklGR' }

/** A data URL, if this stored value is one or is an image's bytes. */
export function imageUrlOf(value: unknown): string | undefined {
  if (typeof value === 'string') return DATA_URL.test(value) ? value : undefined
  const stored = Object(value) as { $type?: string; value?: string }
  // Any other field may be one that a stored instance lacks, and reading that throws.
  const bytes = stored.$type === 'bytes' ? stored.value : undefined
  const format = Object.entries(SIGNATURES).find(([, start]) => bytes?.startsWith(start))
  return format && `data:image/${format[0]};base64,${bytes}`
}
