// What the outbox's unit tests share: a queue in memory on a manual clock, and a mock on loopback.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import {
  type Outbox,
  type OutboxOptions,
  openQueue,
  outbox,
  type StoredRequest,
  type StoreQueueOptions,
} from 'dueq'
import { ManualClock, MemoryStore } from 'dueq/memory'
import { expect, onTestFinished, vi } from 'vitest'
import { MockApi } from './mock-api.ts'

export function until<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 30_000, interval: 2 })
}

export async function startApi() {
  const api = new MockApi()
  const server = createServer(api.handle)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    server.closeAllConnections()
  })
  return { api, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

export async function setUp(
  options: OutboxOptions = {},
  queueOptions: StoreQueueOptions<StoredRequest> = {},
) {
  const { api, url } = await startApi()
  const clock = new ManualClock('2027-01-04T09:00:00Z')
  const errors: Error[] = []
  const onError = (error: unknown) => errors.push(error as Error)
  const queue = openQueue<StoredRequest>('requests', {
    store: new MemoryStore(),
    clock,
    onError,
    ...queueOptions,
  })
  onTestFinished(() => queue.close())
  const box = outbox(queue, options)
  const send: Outbox['send'] = (path, init) => box.send(url + path, { method: 'POST', ...init })

  /** Waits until nothing is due or under way. */
  const settled = () =>
    until(async () => expect(await queue.stats()).toMatchObject({ ready: 0, reserved: 0 }))
  /** Lets time pass, but never while a request is on the wire. */
  const pass = async (durationMs: number) => {
    for (const end = clock.now() + durationMs; clock.now() < end; ) {
      await settled()
      const [next] = (await queue.list({ state: 'delayed', items: false, limit: 1 })).jobs
      await clock.advance(Math.max(0, Math.min(next?.eta ?? end, end) - clock.now()))
    }
    await settled()
  }
  const seen = (count: number) => until(() => expect(api.seen).toHaveLength(count))
  return { api, url, clock, errors, queue, box, send, settled, pass, seen }
}
