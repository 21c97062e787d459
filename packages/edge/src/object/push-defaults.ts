import { resolveOptions } from '@dueq/core/engine/rules/push-options.ts'
import type { WirePushOptions } from '@dueq/core/protocol/fields.ts'
import type { Batch } from '@dueq/core/protocol/messages.ts'
import type { Operation } from '@dueq/core/protocol/operations.ts'

const isFields = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** `null` is the same as leaving an option out. What is no object is left for the engine to refuse. */
function over<Given>(defaults: object, given: Given): Given {
  if (given !== undefined && !isFields(given)) return given
  const own = Object.entries(given ?? {}).filter(([, value]) => (value ?? null) !== null)
  return { ...defaults, ...Object.fromEntries(own) } as Given
}

function withDefaults(operation: Operation, defaults: WirePushOptions): Operation {
  if (operation?.op === 'push')
    return { ...operation, defaults: over(defaults, operation.defaults) }
  if (operation?.op === 'schedule') {
    const { delay, timeZone, groupFailure, inOrder, ...policy } = defaults
    return over(operation.cron === undefined ? policy : { ...policy, timeZone }, operation)
  }
  if (operation?.op !== 'accept' || !Array.isArray(operation.jobs)) return operation
  // A forwarded job got its priority, its times and its place in a group where it was pushed.
  const { name, maxAttempts, backoff, groupFailure } = defaults
  const given = { name, maxAttempts, backoff, groupFailure }
  const { policy } = resolveOptions(given, { now: Date.now(), timeZone: 'UTC' })
  const jobs = operation.jobs.map((job) => ({ ...job, policy: over(policy, job?.policy) }))
  return { ...operation, jobs }
}

/** Puts the push options of an object's `queueOptions` under those of a caller from outside. */
export function withPushDefaults(batch: Batch, defaults: WirePushOptions | undefined): Batch {
  if (!defaults) return batch
  return { ...batch, operations: batch.operations.map((each) => withDefaults(each, defaults)) }
}
