import { decoded, evidentSecrets, isSecret, secretsInside, withoutScheme } from './rule'
import { findersOf, type Finder, type Range } from './spellings'

/** Some clients sign each request anew. A key that is still in use is seen again, and so stays. */
const MAX_FROM_REQUESTS = 100
const LEAST_CUT_LENGTH = 6
const ELLIPSIS = /…|['"]?\.\.\./g
/** Such as the token of an MCP server. Quotes inside a prompt are escaped, and so do not match. */
const BODY_FIELD = /"(authorization(?:_token)?|client_secret|[\w-]{0,30}api[-_]?key)"\s*:\s*"([^"\\]*)/gi

const FORM = /^[\w.-]+=\S{1,10000}$/

interface SentRequest {
  url: URL
  headers: Iterable<[string, string]>
  body?: string
  isModelCall?: boolean
}

interface Known {
  /** Under which it was found. */
  name: string
  finders?: Finder[]
}

/** The secrets that are known so far, and where a text has them. */
export class Secrets {
  /** By value. */
  readonly #lasting = new Map<string, Known>()
  readonly #fromRequests = new Map<string, Known>()

  get isEmpty(): boolean {
    return this.#lasting.size + this.#fromRequests.size === 0
  }

  /** Keeps the value if its name shows it to be a secret, and any secret inside it. */
  learn(name: string, value: string): void {
    this.#learn(this.#lasting, name, value)
  }

  learnFromEnvironment(env: Record<string, string | undefined> = process.env): void {
    for (const [name, value] of Object.entries(env)) if (value) this.learn(name, value)
  }

  /** A key that is written into the code is in no variable, and a reply may echo it. */
  learnFromRequest({ url, headers, body = '', isModelCall }: SentRequest): void {
    const known = this.#fromRequests
    for (const [name, value] of headers) this.#learn(known, name, value)
    for (const [name, value] of url.searchParams) this.#learn(known, name, value, isModelCall)
    this.#learn(known, 'password', decoded(url.password))
    for (const [, name = '', value = ''] of body.matchAll(BODY_FIELD)) this.#learn(known, name, value)
    for (const { name, value } of evidentSecrets(body)) this.#learn(known, name, decoded(value))
    if (FORM.test(body)) this.#learn(known, 'a form', body)
    for (const value of known.keys()) {
      if (known.size <= MAX_FROM_REQUESTS) break
      known.delete(value)
    }
  }

  /** Where the text has a known secret, however it is escaped. */
  find(text: string): Range[] {
    const ranges: Range[] = []
    for (const group of [this.#lasting, this.#fromRequests]) {
      for (const [value, known] of group)
        for (const find of (known.finders ??= findersOf(value))) find(text, ranges)
    }
    if (ranges.length > 1) ranges.sort(([a], [b]) => a - b)
    return ranges
  }

  /** Where a message was cut short in the middle of one. */
  findCut(text: string): Range[] {
    if (this.isEmpty || (!text.includes('…') && !text.includes('...'))) return []
    return Array.from(text.matchAll(ELLIPSIS)).flatMap(({ index }): Range[] => {
      const length = this.startLengthAt(text, index)
      return length >= LEAST_CUT_LENGTH ? [[index - length, index]] : []
    })
  }

  /** How many of the characters before `end` could be the start of a secret. */
  startLengthAt(text: string, end = text.length): number {
    let longest = 0
    for (const value of this.#values()) {
      for (let length = Math.min(value.length - 1, end); length > longest; length--)
        if (text[end - length] === value[0] && value.startsWith(text.slice(end - length, end)))
          longest = length
    }
    return longest
  }

  /** The name of a secret that the text has, for a message. */
  nameIn(text: string): string | undefined {
    return [...this.#lasting, ...this.#fromRequests].find(([value]) => text.includes(value))?.[1].name
  }

  #values(): string[] {
    return [...this.#lasting.keys(), ...this.#fromRequests.keys()]
  }

  #learn(known: Map<string, Known>, name: string, value: string, isSensitive = false): void {
    const login = /^Basic +(\S+)$/i.exec(value)?.[1]
    const found = [
      ...(isSecret(name, value, isSensitive) ? [withoutScheme(value)] : []),
      ...secretsInside(login ? `${Buffer.from(login, 'base64').toString()}@host` : value),
    ]
    for (const secret of found) {
      if (known !== this.#lasting && this.#lasting.has(secret)) continue
      // Set anew, so that it is the last to be forgotten.
      const entry = known.get(secret) ?? { name }
      known.delete(secret)
      known.set(secret, entry)
    }
  }
}
