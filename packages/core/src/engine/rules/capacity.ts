import { QueueError } from '../../errors.ts'
import { MAX_JOB_NAMES } from '../../limits.ts'
import { unfinishedCount } from '../meta.ts'
import type { Transaction } from '../transaction.ts'

/** Whether one more job would be past the queue's `maxLength`. */
export function isFull({ meta }: Transaction): boolean {
  return unfinishedCount(meta) >= (meta.settings.maxLength ?? Infinity)
}

/** Runs `add`, and throws if that took the queue past its `maxLength`. */
export async function withinMaxLength<T>(tx: Transaction, add: () => Promise<T>): Promise<T> {
  const before = unfinishedCount(tx.meta)
  const added = await add()
  const { maxLength = Infinity } = tx.meta.settings
  if (unfinishedCount(tx.meta) <= Math.max(maxLength, before)) return added
  throw new QueueError(
    'QUEUE_FULL',
    `The queue holds ${before} jobs and its maxLength is ${maxLength}. ` +
      'Let it drain, or raise the limit with configure().',
  )
}

/** Runs `add`, and throws if that took the queue past any of its limits. */
export async function withinCapacity<T>(tx: Transaction, add: () => Promise<T>): Promise<T> {
  const before = tx.names.list.length
  const added = await withinMaxLength(tx, add)
  if (tx.names.list.length <= Math.max(MAX_JOB_NAMES, before)) return added
  throw new QueueError(
    'TOO_LARGE',
    `Ready jobs may have ${MAX_JOB_NAMES} different names. Use key or group to tell jobs apart.`,
  )
}
