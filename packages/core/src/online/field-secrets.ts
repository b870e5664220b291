import { isSecret } from '../base/secrets/rule'
import type { Secrets } from '../base/secrets/secrets'
import { isRecord } from '../base/values/json'
import { TooLarge } from './copier'

/** Every text is searched for every secret, and the input may be a stranger's. */
const MAX_SECRETS = 200

/** No request is seen in a live call, so a key that is in no variable is known only by the name of its field. */
export function learnFromFields(json: unknown, secrets: Secrets): void {
  const found = new Set<string>()
  function visit(value: unknown, name: string): void {
    if (Array.isArray(value)) for (const item of value) visit(item, name)
    else if (isRecord(value)) for (const [key, field] of Object.entries(value)) visit(field, key)
    else if (typeof value === 'string' && isSecret(name, value)) {
      if (found.add(value).size > MAX_SECRETS) throw new TooLarge()
      secrets.learn(name, value)
    }
  }
  visit(json, '')
}
