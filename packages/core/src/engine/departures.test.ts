import { expect, it } from 'vitest'
import { createQueue } from '../queue/create.ts'
import { directTransport } from '../queue/direct-transport.ts'
import { MemoryStore } from '../storage/memory-store.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { Engine } from './engine.ts'

it.each([
  [true, { state: 'ready', failures: 0 }],
  [false, { state: 'failed', failures: 1 }],
])('blames an expired lease unless its holder departed (%s)', async (hasDeparted, expected) => {
  const clock = new ManualClock()
  const queue = createQueue('jobs', { clock }, (own) => {
    const store = new MemoryStore()
    return directTransport(
      new Engine({
        store,
        clock,
        holders: { isAlive: () => false, isExcused: (session) => hasDeparted && session === own },
      }),
    )
  })
  const id = await queue.push('job', { maxAttempts: 1 })
  await queue.reserve({ lease: 1000 })
  await clock.advance(1000)
  expect(await queue.get(id)).toMatchObject(expected)
})
