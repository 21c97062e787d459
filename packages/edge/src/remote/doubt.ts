import { messageOf, QueueError } from '@dueq/core/errors.ts'
import type { Batch } from '@dueq/core/protocol/messages.ts'
import { FinalError } from './final-error.ts'

/** Named here so that a client need not load the table of operations and its schemas. */
export const READS: readonly string[] = [
  'stats',
  'get',
  'peek',
  'list',
  'outcome',
  'schedules',
  'dump',
  'dumpKeys',
]

export function unavailable(cause: unknown): QueueError {
  const message = `The queue could not be reached: ${messageOf(cause)}`
  return new (cause instanceof FinalError ? FinalError : QueueError)('UNAVAILABLE', message, {
    cause,
  })
}

/** Why a batch got no reply. One that only reads had no effect, whether it arrived or not. */
export function failureOf(batch: Batch, error: unknown): unknown {
  const isInDoubt = !(error instanceof QueueError) || error.code === 'OUTCOME_UNKNOWN'
  const onlyReads = !batch.settings && batch.operations.every(({ op }) => READS.includes(op))
  return isInDoubt && onlyReads ? unavailable(error) : error
}
