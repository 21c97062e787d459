import type { JobRef } from '../api/job.ts'
import { QueueError } from '../errors.ts'
import { decodeError } from '../items/error.ts'
import { decodeResult } from './decoding.ts'
import type { Link } from './link.ts'
import { waitFor } from './waiting.ts'

/** Waits for a job to end, and returns its result or throws why there is none. */
export async function awaitResult(
  link: Link,
  ref: JobRef,
  waitMs: number,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  const queue = link.name
  let id = typeof ref === 'string' ? ref : undefined
  const outcome = await waitFor(link, {
    waitMs,
    signal,
    level: 'events',
    topic: () => (id === undefined ? undefined : { name: id }),
    async ask() {
      const answer = await link.connection.call({ op: 'outcome', job: id ?? ref }, signal)
      id = answer.id
      return answer.state === 'unfinished' ? undefined : answer
    },
  })
  if (!outcome) throw new QueueError('TIMEOUT', `Job ${id} has not ended yet.`, { queue })
  if (outcome.state === 'done') return decodeResult(outcome.result)
  if (!outcome.error) throw new QueueError('CANCELLED', `Job ${id} was cancelled.`, { queue })
  const cause = decodeError(outcome.error)
  throw new QueueError('JOB_FAILED', `Job ${id} failed: ${cause.message}`, { queue, cause })
}
