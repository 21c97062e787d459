import type { BatchHandler, Handler, RunningJob } from '../api/queue.ts'
import { checkFunction } from './arguments.ts'
import type { Verdict } from './attempt.ts'
import type { Runner } from './consumer.ts'

export function runOne<T>(handler: Handler<T>): Runner<T> {
  checkFunction(handler, 'The handler')
  return async (jobs) => {
    const job = jobs[0] as RunningJob<T>
    return [{ result: await handler(job.item, job) }]
  }
}

export function runMany<T>(handler: BatchHandler<T>): Runner<T> {
  checkFunction(handler, 'The handler')
  return async (jobs) => {
    const items = jobs.map((job) => job.item)
    const returned = await handler(items, [...jobs])
    const entries: unknown[] = Array.isArray(returned) ? returned : [returned]
    // An entry may be a promise, as from `items.map(async …)`.
    const verdicts = (await Promise.allSettled(entries)).map((entry) =>
      verdictOf(entry.status === 'fulfilled' && isSettlement(entry.value) ? entry.value : entry),
    )
    if (Array.isArray(returned) && returned.length === jobs.length) return verdicts
    // Anything but one entry for each job is not meant as their results, nor says which one failed.
    const verdict = verdicts.find((each) => 'error' in each) ?? { result: undefined }
    return jobs.map(() => verdict)
  }
}

/** Whether it is an entry of `Promise.allSettled`, which a handler may return as they are. */
function isSettlement(value: unknown): value is PromiseSettledResult<unknown> {
  const entry = Object(value)
  const field = entry.status === 'rejected' ? 'reason' : entry.status === 'fulfilled' && 'value'
  return field !== false && field in entry && Object.keys(entry).length === 2
}

function verdictOf(entry: PromiseSettledResult<unknown>): Verdict {
  if (entry.status === 'rejected') return { error: entry.reason }
  return entry.value instanceof Error ? { error: entry.value } : { result: entry.value }
}
