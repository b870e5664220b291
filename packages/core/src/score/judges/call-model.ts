import { isServerFault, markPassing } from '../../observe/busy-reply'
import { currentStep } from '../../observe/step'
import { endpointOf, modelName, type AnyModel } from './endpoint'

/** Makes an evaluator's call to a model, within the run's limits and with its key kept secret. */
export async function callModel<Reply>(model: AnyModel, call: () => Promise<Reply>): Promise<Reply> {
  const [step, endpoint] = [currentStep(), endpointOf(model)]
  if (endpoint) step?.options.context.secrets.learn('apiKey', endpoint.apiKey ?? '')
  try {
    return await (step ? step.options.context.limiter.run(modelName(model), endpoint, step, call) : call())
  } catch (error) {
    // The SDKs' own retries are off for judges, so the engine's stand in for them.
    if (isServerFault(error)) markPassing(error)
    throw error
  }
}

class UnusableReply extends Error {
  override readonly name = 'UnusableReply'

  constructor(model: string, fault: string, text: string) {
    super(`The reply of ${model} ${fault}.${text ? ` It was:\n${text}` : ''}`)
    // Our own frames would say nothing about the cause.
    this.stack = undefined
  }
}

/** Throws for the last call's reply. `fault` completes "The reply …". */
export function refuseReply(model: AnyModel, fault: string, text: string): never {
  // A recording of it would fail every later run in the same way.
  currentStep()?.forgetLastCall?.()
  throw new UnusableReply(modelName(model), fault, text)
}
