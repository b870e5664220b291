// What counts as a secret. The same rule reads a variable, a header, a query parameter and a field.

// Names are matched in lower case, with a space between their words, and with no stage such as `prod` at the end.
const STAGE = /(?: (?:prod(?:uction)?|dev(?:elopment)?|test|stag(?:e|ing)|local|ci|old|new|v|base|value))+$/
const PASSWORD = /(?:pass(?:word|wd|phrase)|secret|\bpass|\bpw|\w ?pwd)$/
const KEY =
  /(?:token|credentials?|authorization|cookie|\bauth|webhook(?: url)?|(?:api|access|private|secret|subscription|functions|virtual|master|account|encryption|signing) ?keys?)$/
/** These are as often an ordinary setting, as in `MODEL_KEY=gpt-4o-mini` or `?code=US`. */
const POSSIBLE = /\b(?:keys?|auth|sig|code|pat|salt|pass)\b|token|signature|credential|password|secret|apikey/
const NEVER =
  /^(?:old)?pwd$|idempotency|\bpublic key$|\b(?:page|next|continuation|stop|eos|bos|pad) token$|\b(?:first|second|third|last|final|single|multi|must) pass$/

/** A generated key has a long run of letters and digits, or a long mix of both cases and digits. */
const GENERATED = [
  /^sk-|(?=[a-z]*\d)[a-z\d]{12}|[a-z]{24}|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i,
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w+/=-]{24,}$/,
]
/**
 * Keys whose issuers give them a prefix, so that they can be known anywhere. Of a URL, only the group is the key.
 * Every output is searched, and a branch that does not start with plain text makes that ten times slower.
 */
const ISSUED =
  /\b(?:sk-(?=[\w-]{0,200}\d)[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|xox[abp]-\d[\w-]{20,}|AIza[\w-]{35}|hf_[a-zA-Z]{30,}|gsk_\w{40,}|pylf_v\d_\w{20,})|hooks\.slack\.com\/services\/([\w/]{20,})/g
/** Texts quote samples of these, so they count only as a whole value. */
const JSON_WEB_TOKEN = /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/
/** Defaults and stand-ins that everyone knows. To mask them would only garble ordinary text. */
const PUBLIC =
  /^(?:(?:(?:my|your)[-_]?(?:db|api|access)?[-_]?(?:pass(?:word)?|secret|token|key)(?:\d{1,4}|[-_]here)?)|(?:db)?[-_]?pass(?:word)?|secret|token|(?:api|access)[-_]?(?:key|token)|postgres|changeme|example|placeholder|(?:dis|en)abled|required|optional|undefined|\[?redacted\]?|[x*.]+|<.*>|\$?\{.*\}|\$[A-Z_]+)$/i
const FILE = /^(?:\.{0,2}|~)\/\S*\.\w{1,5}$|^[\w./-]+\.(?:json|pem|ya?ml)$/
const WORD = /^[A-Za-z][a-z]{0,14}$/
const SCHEME = /^(?:Bearer|Basic|Token) +/i

/** A secret is masked wherever it occurs, so a short one must not be able to be a word or a number. */
function canBeSecret(value: string): boolean {
  const isDistinct = value.length >= 8 || (value.length >= 6 && /[a-z]/i.test(value) && /[^a-z]/i.test(value))
  return isDistinct && !PUBLIC.test(value) && !FILE.test(value)
}

function looksGenerated(value: string): boolean {
  return GENERATED.some((pattern) => pattern.test(value)) && !/\s|^\/|:\/\//.test(value)
}

/** `isSensitive` is for a place where a name such as `key` or `code` can mean nothing else. */
export function isSecret(name: string, given: string, isSensitive = false): boolean {
  const value = withoutScheme(given)
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim()
    .replace(STAGE, '')
  if (NEVER.test(words) || !canBeSecret(value)) return false
  if (PASSWORD.test(words)) return true
  // A person may choose a word for a password. As a key it is a stand-in, such as the `anything` that a proxy takes.
  if (WORD.test(value)) return false
  if (KEY.test(words) || JSON_WEB_TOKEN.test(value) || value.match(ISSUED)?.[0] === value) return true
  if (SCHEME.test(given) && looksGenerated(value)) return true
  return POSSIBLE.test(words) && (isSensitive || SCHEME.test(given) || looksGenerated(value))
}

export function withoutScheme(value: string): string {
  return value.trim().replace(SCHEME, '')
}

interface Found {
  name: string
  value: string
  start: number
}

const USER_INFO = /:\/\/([^\s:/?#@"'\\]*)(?::([^\s/?#"'\\]+))?@/dg
const PARAMETER = /(?:[?&]|&amp;|\\u0026)([\w.-]{1,64})=([^\s&#"'<>\\)]+)/dg

const isSignature = (name: string): boolean => /^sig(?:nature)?$/i.test(name)

/** What a text shows to be a secret by itself: an issued key, or the password or signature of a URL. */
export function evidentSecrets(text: string): Found[] {
  const found: Found[] = []
  if (text.length < 12) return found
  for (let match; (match = ISSUED.exec(text));) {
    const value = match[1] ?? match[0]
    found.push({ name: 'API key', value, start: ISSUED.lastIndex - value.length })
  }
  if (!text.includes('://')) return found
  for (const { 1: user = '', 2: password, indices } of text.matchAll(USER_INFO)) {
    const [value, start = 0] =
      password === undefined ? [user, indices?.[1]?.[0]] : [password, indices?.[2]?.[0]]
    if (password === undefined ? looksGenerated(user) : password !== user && !PUBLIC.test(password))
      found.push({ name: 'password', value, start })
  }
  for (const { 1: name = '', 2: value = '', indices } of text.matchAll(PARAMETER)) {
    if (isSecret(name, decoded(value), isSignature(name)))
      found.push({ name, value, start: indices?.[2]?.[0] ?? 0 })
  }
  return found
}

const SETTING = /(?:^|[\s;,{&?])"?([\w.-]{1,64})"?\s*(?:=\s*([^\s;,&]+(?: [^\s;,=&]+$)?)|:\s*"([^"]+)")/g
/** In a variable, the password of a URL is often not escaped, and a proxy has no scheme. */
const LOGIN = /^(?:[\w+]+:\/\/)?([^\s:/@]*):(?!\/\/|\d+\/)(\S+)@[\w.[-]/

/** The secrets inside a value that is a URL, a login, a connection string, a list of headers, a form or JSON. */
export function secretsInside(text: string): string[] {
  const [, user, password] = (!text.startsWith('mailto:') && LOGIN.exec(text)) || []
  const parts = [
    ...evidentSecrets(text),
    ...(password && password !== user ? [{ name: 'password', value: password }] : []),
    ...Array.from(/[=:]/.test(text) ? text.matchAll(SETTING) : [], ([, name = '', plain, quoted = '']) => ({
      name,
      value: plain ?? quoted.replaceAll('\\n', '\n'),
    })),
  ]
  return parts.flatMap(({ name, value }) =>
    isSecret(name, decoded(value), isSignature(name)) ? withoutScheme(decoded(value)) : [],
  )
}

export function decoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  )
}
