import type { JobRef } from '../api/job.ts'
import { QueueError } from '../errors.ts'
import { decodeError } from '../items/error.ts'
import type { EventRun } from '../protocol/messages.ts'
import { decodeResult } from './decoding.ts'
import type { Link } from './link.ts'
import { waitFor } from './waiting.ts'

const ENDINGS: EventRun[0][] = ['done', 'failed', 'cancelled', 'superseded']

/** Waits for a job to end, and returns its result or throws why there is none. */
export async function awaitResult(
  link: Link,
  ref: JobRef,
  waitMs: number,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  const queue = link.name
  let id = typeof ref === 'string' ? ref : undefined
  let isAsking = false
  const outcome = await waitFor(link, {
    waitMs,
    signal,
    level: 'events',
    // Until an answer is in, the job that matters may turn out to be another.
    isPromising: ({ events }, isFresh) =>
      isFresh ||
      events.some(
        ([type, ids]) =>
          type === 'missed' ||
          type === 'cleared' ||
          (ENDINGS.includes(type) && (isAsking || ids.includes(id as string))),
      ),
    async ask() {
      isAsking = true
      const answer = await link.connection.call({ op: 'outcome', job: id ?? ref }, signal)
      isAsking = false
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
