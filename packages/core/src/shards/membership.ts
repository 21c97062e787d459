import { fromWireError, hasCode, invalid, QueueError } from '../errors.ts'
import { type Answer, type Batch, PROTOCOL_VERSION } from '../protocol/messages.ts'
import type { Operation } from '../protocol/operations.ts'
import type { Transport } from '../protocol/transport.ts'
import { deliver, type Route } from '../queue/delivery.ts'
import type { Link } from '../queue/link.ts'

// Every shard stores the count, and every batch states the one that its sender believes. So the
// check costs no request, needs no right of its own, and no shard is asked more than the others.

const TRIES_FOR_EACH_SHARD = 5

const counts = new WeakMap<Link, number>()

/** Makes each call on these queues depend on their being all the shards that there are. */
export function bindShards(links: Link[]): void {
  const count = links.length
  const other = links.map((link) => counts.get(link)).find((each) => each && each !== count)
  if (other) throw invalid(`These queues are already open as ${other} shards, not ${count}.`)

  const routes = links.map((link) => ({ ...link.connection.route }))
  let enrolling: Promise<void> | undefined
  const enrolOnce = (): Promise<void> => {
    enrolling ??= enrol(routes).finally(() => {
      enrolling = undefined
    })
    return enrolling
  }
  for (const link of links) {
    if (counts.has(link)) continue
    counts.set(link, count)
    const { route } = link.connection
    route.transport = stating(count, route.transport, enrolOnce)
  }
}

function stating(shards: number, inner: Transport, enrol: () => Promise<void>): Transport {
  return {
    get kind() {
      return inner.kind
    },
    limits: inner.limits,
    lossless: inner.lossless,
    async send(batch, ...rest) {
      const reply = await inner.send({ ...batch, shards }, ...rest)
      if (reply.error?.code !== 'NOT_FOUND') return reply
      await enrol()
      return inner.send({ ...batch, shards }, ...rest)
    },
    watch: (...given) => inner.watch(...given),
    close: () => inner.close(),
  }
}

/** Stores the count on every shard, unless one of them has another. */
async function enrol(routes: Route[]): Promise<void> {
  const shards = routes.length
  // Neither changes anything. A batch is looked at if its sender may run any part of it.
  const harmless: Operation[] = [{ op: 'stats' }, { op: 'push', items: [] }]
  const check = (route: Route): Promise<unknown> =>
    send(route, { operations: harmless, shards }).catch((error) => {
      if (!hasCode(error, 'NOT_FOUND', 'UNAUTHORIZED')) throw error
    })
  const store = async (route: Route): Promise<void> => {
    const operations: Operation[] = [{ op: 'configure', settings: { shards } }]
    const [outcome] = (await send(route, { operations })).outcomes
    if (outcome?.error) throw fromWireError(outcome.error, route.name)
  }
  try {
    await Promise.all(routes.map(check))
    // Every count includes the first shard, so it settles a race between two.
    await store(routes[0] as Route)
    await Promise.all(routes.slice(1).map(store))
  } catch (cause) {
    if (hasCode(cause, 'OUTCOME_UNKNOWN')) {
      // Whatever became of the count, the call that is waiting for it has had no effect.
      throw new QueueError('UNAVAILABLE', 'Not every shard could be reached.', { cause })
    }
    if (!hasCode(cause, 'UNAUTHORIZED')) throw cause
    const advice = 'Use them once, as with count(), with a token that may manage them all.'
    throw new QueueError(
      'UNAUTHORIZED',
      `These ${shards} shards have not been made yet. ${advice}`,
      {
        cause,
      },
    )
  }
}

/** Goes past the `Queue`, whose own calls may be waiting for this one. */
async function send(route: Route, batch: Omit<Batch, 'protocol'>): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    try {
      return await deliver(route, { protocol: PROTOCOL_VERSION, ...batch }, 0)
    } catch (error) {
      // These are safe to repeat, and among many shards some reply is likely to be lost.
      if (tries === TRIES_FOR_EACH_SHARD || !hasCode(error, 'OUTCOME_UNKNOWN')) throw error
    }
  }
}
