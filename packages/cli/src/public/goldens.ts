export { ToolCallType, TurnRole } from '@evals/core'
export type {
  Golden,
  GoldenRef,
  GoldenRequest,
  GoldenUpdate,
  MLLMImage,
  MultiTurnGolden,
  MultiTurnGoldenRequest,
  SingleTurnGolden,
  SingleTurnGoldenRequest,
  ToolCall,
  Turn,
} from '@evals/core'
export { goldenClient } from '@evals/core/goldens'
export type {
  DatasetInfo,
  DatasetVersion,
  GoldenClient,
  GoldenDataset,
  StoreOptions,
} from '@evals/core/goldens'
