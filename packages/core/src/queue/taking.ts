import { messageOf, QueueError } from '../errors.ts'
import { toItem, toJob } from './decoding.ts'
import { JobLease } from './lease.ts'
import type { Link } from './link.ts'
import type { Topic } from './waiters.ts'
import { waitFor } from './waiting.ts'

/** Handler slots that the consumers of several queues share. */
export interface SharedSlots {
  /** Waits for free slots, and has `take` fill as many of them as it can. */
  fill<L>(
    take: (slots: number) => Promise<L[] | undefined>,
    signal?: AbortSignal,
  ): Promise<L[] | undefined>
  /** A handler has ended. */
  vacate(): void
}

export interface Take {
  /** Asked each time, since a consumer's free slots change while it waits. */
  count(): number
  waitMs: number
  signal?: AbortSignal
  names?: string[]
  lease?: number | string
  /** The taker renews its leases for as long as it lives. */
  renews?: boolean
  /** Whether its page is hidden. Asked each time, like `count`. */
  isHidden?(): boolean
  slots?: SharedSlots
}

function topicOf(op: 'pop' | 'reserve', { names }: Take): Topic {
  return {
    name: JSON.stringify([op, names]),
    isOffered({ available, saturated }) {
      if (saturated && op === 'reserve') return false
      if (!names) return available.length > 0
      const wanted = new Set(names)
      return available.some((name) => wanted.has(name))
    },
  }
}

function requestOf(
  { codec }: Link,
  take: Take,
): { count: number; names?: string[]; codec: string } {
  return { count: take.count(), names: take.names, codec: codec?.name ?? '' }
}

export async function popItems<T>(link: Link, take: Take): Promise<T[]> {
  const { waitMs, signal } = take
  const payloads = await waitFor(link, {
    waitMs,
    signal,
    level: 'hints',
    topic: () => topicOf('pop', take),
    async ask() {
      const { items } = await link.connection.call({ op: 'pop', ...requestOf(link, take) }, signal)
      return items.length > 0 ? items : undefined
    },
  })

  const items: T[] = []
  const errors: QueueError[] = []
  for (const payload of payloads ?? []) {
    if (typeof payload !== 'string') link.holdings++
    try {
      items.push(toItem(link, payload))
    } catch (cause) {
      // The queue no longer has it, so the error carries the only copy.
      const message = `A popped item could not be decoded; see error.payload. ${messageOf(cause)}`
      const error = new QueueError('INVALID_ARGUMENT', message, { queue: link.name, cause })
      errors.push(Object.assign(error, { payload }))
    }
  }
  const thrown = items.length === 0 ? errors.shift() : undefined
  for (const error of errors) link.report(error)
  if (thrown) throw thrown
  return items
}

export async function reserveLeases<T>(link: Link, take: Take): Promise<JobLease<T>[]> {
  const upTo = (slots: number) =>
    reserveOnce<T>(link, { ...take, count: () => Math.min(slots, take.count()) })
  const leases = await waitFor(link, {
    waitMs: take.waitMs,
    signal: take.signal,
    level: 'hints',
    topic: () => topicOf('reserve', take),
    ask: () => take.slots?.fill(upTo, take.signal) ?? reserveOnce<T>(link, take),
  })
  return leases ?? []
}

async function reserveOnce<T>(link: Link, take: Take): Promise<JobLease<T>[] | undefined> {
  const leases: JobLease<T>[] = []
  while (leases.length === 0) {
    const terms = { lease: take.lease, renews: take.renews, hidden: take.isHidden?.() || undefined }
    const { jobs, items, token } = await link.connection.call(
      { op: 'reserve', ...requestOf(link, take), ...terms },
      take.signal,
    )
    if (jobs.length === 0) return undefined
    for (const [at, wire] of jobs.entries()) {
      try {
        leases.push(new JobLease(link, toJob(link, wire, toItem<T>(link, items[at])), token))
      } catch (error) {
        // No attempt could read it either. It is kept as failed, and the others go on.
        link.report(error)
        new JobLease(link, toJob(link, wire, undefined), token).abort(error).catch(link.report)
      }
    }
  }
  return leases
}
