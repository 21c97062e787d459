import { setTimeout as sleep } from 'node:timers/promises'
import { seededRandom } from '@dueq/core/random.ts'
import { expect } from '@playwright/test'
import { codeOf, range, test, until } from './lab.ts'

const KILLS = Number(process.env.DUEQ_KILLS ?? 4)
const TRANSPORTS = ['auto', 'http', 'websocket'] as const
const ascending = (a: number, b: number) => a - b

/** UNAVAILABLE promises that the call had no effect, so the tests hold it to that by trying again. */
async function insist<T>(call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await call()
    } catch (error) {
      if (error.code !== 'UNAVAILABLE') throw error
    }
  }
}

test('8 clients push and pop 10,000 jobs across a restart, and each is popped once @long', async ({
  lab,
}) => {
  const popped: number[][] = range(8).map(() => [])
  const total = () => popped.reduce((sum, items) => sum + items.length, 0)
  const done = new AbortController()
  const clients = popped.map(async (items, client) => {
    const queue = lab.open({ transport: TRANSPORTS[client % 3] })
    const push = async () => {
      for (const round of range(50)) {
        const numbers = range(25).map((at) => client * 1250 + round * 25 + at)
        await Promise.all(numbers.map((number) => insist(() => queue.push(number))))
      }
    }
    const pop = async () => {
      while (total() < 10_000) {
        items.push(
          ...(await insist(() => queue.popMany(20, { wait: Infinity, signal: done.signal }))),
        )
      }
      done.abort()
    }
    await Promise.all([push(), pop().catch((error) => expect(error).toBe(done.signal.reason))])
  })
  await until(total).toBeGreaterThan(1000)
  await lab.edge.kill()
  expect(total()).toBeLessThan(10_000)
  await lab.edge.restart()
  await Promise.all(clients)

  expect(popped.flat().sort(ascending)).toEqual(range(10_000))
  expect(popped.filter((items) => items.length > 0).length).toBeGreaterThan(1)
  expect(await lab.open().count()).toBe(0)
})

const FAULTS = {
  [`${KILLS} SIGKILLs`]: { times: KILLS, strike: (lab) => lab.edge.kill().then(lab.edge.restart) },
  'object resets': { times: 8, strike: (lab) => lab.reset() },
  'dropped sockets': { times: 8, strike: (lab) => lab.probe('dropSockets') },
}

for (const [name, { times, strike }] of Object.entries(FAULTS)) {
  test(`under load and ${name}, no job is lost or doubled and no call hangs`, async ({ lab }) => {
    test.setTimeout(120_000 + 10_000 * times)
    const random = seededRandom(times)
    const pushed: number[] = []
    const finished: number[] = []
    let next = 0
    let isOver = false
    const loop = async (step: () => Promise<unknown>) => {
      while (!isOver) await step()
    }
    const load = TRANSPORTS.flatMap((transport) => {
      const [producer, popper, leaser] = range(3).map(() => lab.open({ transport }))
      return [
        loop(async () => {
          // Now and then an item is large enough for records of its own.
          const items = range(10).map(() => ({
            n: next++,
            pad: 'x'.repeat(random() < 0.01 ? 70_000 : 100),
          }))
          await insist(() => producer.pushMany(items))
          pushed.push(...items.map(({ n }) => n))
        }),
        loop(async () => {
          for (const { n } of await insist(() => popper.popMany(5, { wait: 200 }))) finished.push(n)
        }),
        loop(async () => {
          const leases = await insist(() => leaser.reserveMany(5, { wait: 200, lease: '1 hour' }))
          await Promise.all(leases.map((lease) => insist(() => lease.ack())))
          finished.push(...leases.map(({ item }) => item.n))
        }),
      ]
    })
    const strikes = async () => {
      for (const _ of range(times)) {
        const before = { pushed: pushed.length, finished: finished.length }
        await until(
          () => pushed.length > before.pushed + 30 && finished.length > before.finished,
        ).toBe(true)
        await sleep(random() * 100)
        await strike(lab)
      }
    }
    await Promise.all([...load, strikes().finally(() => (isOver = true))])

    const queue = lab.open()
    while ((await queue.count('ready')) > 0)
      for (const { n } of await queue.popMany(10_000)) finished.push(n)
    expect(finished.sort(ascending)).toEqual(pushed.sort(ascending))
    expect(await queue.stats()).toMatchObject({ outstanding: 0, totals: { pushed: pushed.length } })
    if (process.env.DUEQ_KILLS) console.log(`${name}: ${pushed.length} jobs, each finished once`)
  })
}

test('a Worker that waits over RPC rides out a reset of the object', async ({ lab }) => {
  const waiting = lab.rpc('pop', { wait: '1 minute' })
  await until(() => lab.probe('sockets')).toBe(1)
  await lab.reset()
  await lab.rpc('push', 'after the reset')
  expect(await waiting).toBe('after the reset')
})

test('a commit that SQLite refuses is an error and leaves no trace', async ({ lab }) => {
  const queue = lab.open()
  await queue.push('kept')
  await lab.probe('breakSql', 'INTO dueq_records')
  expect(await codeOf(queue.push(new Uint8Array(100_000)))).toBe('STORAGE')
  expect(await codeOf(queue.pop())).toBe('STORAGE')
  await lab.probe('breakSql', '')
  expect(await lab.probe('sql', 'SELECT id FROM dueq_parts')).toEqual([])
  expect(await queue.popMany(5)).toEqual(['kept'])
})

test('a large item whose row is gone fails alone', async ({ lab }) => {
  const queue = lab.open()
  await queue.pushMany([new Uint8Array(100_000), 'whole'])
  await lab.probe('sql', 'DELETE FROM dueq_parts')
  expect(await queue.popMany(5)).toEqual(['whole'])
  expect(await queue.count('failed')).toBe(1)
})
