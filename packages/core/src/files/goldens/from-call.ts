import { encodeValue } from '../../base/values/encode'
import { isPlainObject } from '../../base/values/json'
import { withoutEmpty } from '../../base/values/records'
import type { GoldenRecord, MLLMImage, ToolCall, Turn } from '../../model/golden'
import { withValues } from '../../model/golden-values'
import { base64Of, keyOf, type Media } from '../../model/media'

/** One call of an app, from a run, a trace or a server. Its values are the app's own, and are already masked. */
interface SeenCall {
  name?: string
  input: unknown
  expected?: unknown
  metadata?: unknown
  tags?: readonly string[]
  output?: unknown
  retrieval?: readonly string[]
  toolCalls?: readonly ToolCall[]
  /** Of these, `input_tokens`, `output_tokens` and `cost` are kept. */
  metrics?: Readonly<Record<string, number>>
  /** What the placeholders in its text stand for. */
  media?: Readonly<Record<string, Media>>
  /** Its input is a scenario, and its output the turns. */
  conversation?: boolean
  comments?: string
}

const MARK = /\[(DEEPEVAL|CONFIDENT):(?=((?:IMAGE|PDF):[^\]\n]+\]))/g

/** A stranger who types a placeholder must not get a URL sent to a judge, or stop the dataset from loading. */
export function withoutPlaceholders(text: string, real: object = {}): string {
  return text.replace(MARK, (start, _, rest: string) =>
    Object.hasOwn(real, start + rest) ? start : `${start} `,
  )
}

/** A golden that awaits review, and gives a task the same input back. */
export function goldenFromCall(call: SeenCall): GoldenRecord {
  const { name, input, expected, output, metadata, tags, comments, media = {} } = call
  const golden = withoutEmpty({
    name,
    ...(call.conversation
      ? { scenario: input, expectedOutcome: expected, turns: output as Turn[] | undefined }
      : withValues(whatItDid(call), {
          input: input ?? null,
          expectedOutput: expected,
          actualOutput: output,
        })),
    additionalMetadata:
      metadata === undefined ? metadata : encodeValue(isPlainObject(metadata) ? metadata : { metadata }),
    tags,
    comments,
    finalized: false,
  })
  const text = withoutPlaceholders(JSON.stringify(golden), media)
  const images = Object.entries(media).map(([placeholder, each]) => [keyOf(placeholder), imageOf(each)])
  return {
    ...(JSON.parse(text) as GoldenRecord),
    ...(images.length > 0 && { imagesMapping: Object.fromEntries(images) as Record<string, MLLMImage> }),
  }
}

function whatItDid({ output, retrieval, toolCalls, metrics = {} }: SeenCall): object {
  const tokens = (count: number | undefined): number | undefined =>
    Number.isSafeInteger(count) && Number(count) >= 0 ? count : undefined
  return {
    // With no output beside them, they would stand in for the chunks of a task.
    retrievalContext: output === undefined ? undefined : retrieval,
    toolsCalled: toolCalls?.length
      ? toolCalls.map(({ name, inputParameters, output }) =>
          encodeValue(withoutEmpty({ name, inputParameters, output })),
        )
      : undefined,
    inputTokenCount: tokens(metrics.input_tokens),
    outputTokenCount: tokens(metrics.output_tokens),
    tokenCost: Number(metrics.cost) >= 0 ? metrics.cost : undefined,
  }
}

function imageOf(media: Media): MLLMImage {
  const { data, filename, mediaType } = media
  const base64 = base64Of(media)
  const details = withoutEmpty({ base64, filename, mimeType: mediaType === 'image/*' ? null : mediaType })
  return { url: base64 === undefined ? data : (filename ?? ''), local: base64 !== undefined, ...details }
}
