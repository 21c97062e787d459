import type { Queue } from 'dueq'

/** The large items repeat a few letters, which can stand for them. */
function brief(item: unknown): unknown {
  if (typeof item !== 'string' || item.length < 100) return item
  const [, pattern] = /^(.+?)\1+$/.exec(item) ?? []
  return { repeats: pattern, length: item.length }
}

/**
 * Leaves out of a readout what is not stored. A sample was made in the future, so the ends of its
 * leases and waits move back with the clock of whoever opens it. Format 1 recorded nothing by which
 * they could, and its readout was frozen when `maxAttempts` had another default, and before `lost`.
 */
export function comparable(format: number, lines: string[]): string[] {
  if (format === 1) {
    return lines.map((line) =>
      line.replace('"lost":0,', '').replace('"maxAttempts":120', '"maxAttempts":25'),
    )
  }
  const waits = /"state":"(reserved|delayed)"/
  return lines.map((line) =>
    waits.test(line) ? line.replace(/"(leaseEnds|eta)":\d+,/g, '') : line,
  )
}

/** All that a user can learn of a queue, as lines of JSON. It drains the queue. */
export async function readout(queue: Queue): Promise<string[]> {
  const lines: unknown[] = []
  const { transport, ...stats } = await queue.stats()
  lines.push({ stats })
  // The next slot depends on the clock of whoever opens it.
  for (const { nextAt, ...schedule } of await queue.schedules()) lines.push({ schedule })
  const { jobs } = await queue.list({ limit: 1000 })
  for (const job of jobs) lines.push({ job: { ...job, item: brief(job.item) } })
  lines.push({ byKey: (await queue.get({ key: 'draft' }))?.id })
  lines.push({ remembered: await queue.push('ignored', { key: 'remembered' }) })
  lines.push({ result: await queue.result({ key: 'remembered' }) })
  await queue.resume()
  lines.push({ retried: await queue.retryAll() })
  for (const item of await queue.popMany(1000)) lines.push({ popped: brief(item) })
  lines.push({ left: await queue.count() })
  await queue.close()
  // Fields in order of name, since the order in which they are stored may change.
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byName)) : value
  return lines.map((line) => JSON.stringify(line, sorted))
}

function byName([a]: [string, unknown], [b]: [string, unknown]): number {
  return a < b ? -1 : 1
}
