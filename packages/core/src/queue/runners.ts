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
    const entries: unknown[] = [returned].flat()
    // An entry may be a promise, as from `items.map(async …)`.
    const verdicts = (await Promise.allSettled(entries)).map(verdictOf)
    if (Array.isArray(returned) && returned.length === jobs.length) return verdicts
    // Anything but one entry for each job is not meant as their results, nor says which one failed.
    const verdict = verdicts.find((each) => 'error' in each) ?? { result: undefined }
    return jobs.map(() => verdict)
  }
}

/** Looks inside the entries of `Promise.allSettled`, which a handler may return as they are. */
function verdictOf(entry: unknown): Verdict {
  if (entry instanceof Error) return { error: entry }
  const settled = Object(entry)
  const isPair = 'status' in settled && Object.keys(settled).length === 2
  if (settled.status === 'rejected' && 'reason' in settled && isPair)
    return { error: settled.reason }
  if (settled.status === 'fulfilled' && 'value' in settled && isPair)
    return verdictOf(settled.value)
  return { result: entry }
}
