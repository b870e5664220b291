export const ToolCallType = { FUNCTION: 'FUNCTION', MCP: 'MCP' } as const
export type ToolCallType = (typeof ToolCallType)[keyof typeof ToolCallType]

export const TurnRole = { USER: 'user', ASSISTANT: 'assistant' } as const
export type TurnRole = (typeof TurnRole)[keyof typeof TurnRole]

export interface ToolCall {
  name: string
  description?: string
  reasoning?: string
  type?: ToolCallType
  inputParameters?: Record<string, unknown> | null
  output?: unknown
}

export interface Turn {
  role: TurnRole
  content: string
  id?: string
  userId?: string
  retrievalContext?: string[] | null
  toolsCalled?: ToolCall[] | null
}

/** An image or a PDF: a public URL, a file's path if `local`, or bytes. */
export interface MLLMImage {
  url: string
  local: boolean
  base64?: string
  /** A data URL. */
  dataBase64?: string
  filename?: string
  mimeType?: string
}

interface GoldenFields {
  /** Names the case. Without it, the input or scenario identifies it. */
  name?: string | null
  /** What an ideal retrieval would give. */
  context?: string[] | null
  additionalMetadata?: Record<string, unknown> | null
  comments?: string | null
  sourceFile?: string | null
  sourceFiles?: string[]
  tags?: string[]
  /** Ready to be evaluated. Default `true`. */
  finalized?: boolean
  customColumnKeyValues?: Record<string, string>
  expectations?: { must?: string[]; mustNot?: string[] } | null
  /** What each `[DEEPEVAL:IMAGE:<key>]` or `[DEEPEVAL:PDF:<key>]` in a text field stands for. */
  imagesMapping?: Record<string, MLLMImage>
}

export const JSON_FIELDS = ['input', 'actualOutput', 'expectedOutput'] as const
export type JsonField = (typeof JSON_FIELDS)[number]

interface SingleTurnFields {
  input: string
  actualOutput?: string | null
  expectedOutput?: string | null
  /** Which of those three are the JSON of a value. The task and the evaluators get the value. */
  jsonFields?: JsonField[] | null
  /** What was retrieved. */
  retrievalContext?: string[] | null
  toolsCalled?: ToolCall[] | null
  expectedTools?: ToolCall[] | null
  tokenCost?: number | null
  inputTokenCount?: number | null
  outputTokenCount?: number | null
}

interface MultiTurnFields {
  scenario: string
  expectedOutcome?: string | null
  userDescription?: string | null
  persona?: Record<string, unknown> | null
  turns?: Turn[] | null
}

type Without<Fields> = { [Key in keyof Fields]?: undefined }

export interface SingleTurnGoldenRequest extends GoldenFields, SingleTurnFields, Without<MultiTurnFields> {}
export interface MultiTurnGoldenRequest extends GoldenFields, MultiTurnFields, Without<SingleTurnFields> {}
export type GoldenRequest = SingleTurnGoldenRequest | MultiTurnGoldenRequest

/** Of either kind, so that a golden that was read can be spread into it. The kind is checked when it is written. */
export type GoldenUpdate = GoldenFields & Partial<SingleTurnFields & MultiTurnFields>

export interface GoldenRef {
  id: string
}

type AsStored = GoldenRef & Required<Pick<GoldenFields, 'finalized' | 'tags' | 'sourceFiles'>>

export type SingleTurnGolden = SingleTurnGoldenRequest & AsStored
export type MultiTurnGolden = MultiTurnGoldenRequest & AsStored
export type Golden = SingleTurnGolden | MultiTurnGolden

/** A golden from anywhere: one from a file or from code may have no id. */
export type GoldenRecord = GoldenRequest & Partial<GoldenRef>

export function isMultiTurn(golden: GoldenRecord): golden is MultiTurnGoldenRequest {
  return golden.scenario !== undefined
}

/** Whether a value is a conversation's turns. */
export function isTranscript<T>(value: T): value is T & Turn[] {
  const isTurn = ({ role, content }: Partial<Turn>): boolean =>
    (role === 'user' || role === 'assistant') && typeof content === 'string'
  return (
    Array.isArray(value) && value.length > 0 && value.every((turn) => isTurn(Object(turn) as Partial<Turn>))
  )
}
