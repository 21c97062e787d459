// Costs are counted in bytes and operations, which do not depend on the machine.
import { expect, test, vi } from 'vitest'
import { audit } from '../../simulation/audit.ts'
import { Driver } from '../../simulation/driver.ts'
import { Place } from '../../simulation/place.ts'
import { EDGE_LIMITS } from '../limits.ts'
import { MemoryStore } from '../storage/memory-store.ts'
import { Table } from '../storage/table.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { exportQueue } from '../transfer/export.ts'

const MIB = 2 ** 20
const range = (length) => Array.from({ length }, (_, at) => at)
const bytesOf = (records) => records.reduce((sum, [, value]) => sum + value.length, 0)

function metered() {
  const store = new MemoryStore()
  const meter = { read: 0, writes: [] }
  const [get, write] = [store.get.bind(store), store.write.bind(store)]
  store.get = async (keys) => {
    const values = await get(keys)
    for (const value of values) meter.read += value?.length ?? 0
    return values
  }
  store.write = (given) => {
    meter.writes.push(bytesOf(given.put))
    return write(given)
  }
  const reset = () => Object.assign(meter, { read: 0, writes: [] })
  return { queue: new Driver({ store, limits: EDGE_LIMITS }), meter, reset }
}

const stats = (queue) => queue.call({ op: 'stats' })

test('a parent fails its children over several commits, which survive a restart', async () => {
  const { queue } = metered()
  const parent = await queue.push('j0')
  await queue.call({ op: 'push', items: Array(10_000).fill('j1'), options: { after: [parent] } })
  await queue.call({ op: 'cancel', job: parent })
  await queue.reopen()
  const { failed } = await stats(queue)
  expect(failed).toBeGreaterThan(0)
  expect(failed).toBeLessThan(5000)
  await queue.pass(0)
  expect(await stats(queue)).toMatchObject({ failed: 10_000, blocked: 0 })
  await audit(queue.store, queue.now)
})

test.for([
  ['fall due', (queue) => queue.pass(3_600_000), 'ready'],
  ['expire', (queue) => queue.pass(9_000_000), 'failed'],
])('retries with large errors %s in small commits', async ([, act, state]) => {
  const { queue, meter, reset } = metered()
  const options = { backoff: '1h', expires: '2h' }
  await queue.call({ op: 'push', items: Array(500).fill('j1'), options })
  const error = { name: 'Error', message: 'e'.repeat(30_000) }
  for (const _ of range(500)) await queue.call({ op: 'fail', ...(await queue.reserve()), error })
  reset()
  await act(queue)
  expect((await stats(queue))[state]).toBe(500)
  expect(Math.max(...meter.writes)).toBeLessThan(6 * MIB)
})

test("a dead holder's many leases return over several commits, and not its later ones", async () => {
  const { queue } = metered()
  const tab = { session: 'tab' }
  await queue.call({ op: 'push', items: Array(9000).fill('j1') })
  await queue.call({ op: 'reserve', count: 9000 }, tab)
  await queue.call({ op: 'abandon', holder: 'tab', crashed: false })
  await queue.call({ op: 'reserve', count: 1 }, tab)
  await queue.pass(0)
  expect(await stats(queue)).toMatchObject({ ready: 8999, reserved: 1 })
})

test('pushes after a parent do not each write its result again', async () => {
  const { queue, meter, reset } = metered()
  const parent = await queue.push('j0')
  await queue.call({ op: 'ack', ...(await queue.reserve()), result: `j"${'r'.repeat(60_000)}"` })
  reset()
  await queue.call({ op: 'push', items: Array(2000).fill('j1'), options: { after: [parent] } })
  await queue.call({ op: 'pop', count: 2000 })
  expect(meter.writes).toHaveLength(2)
  const record = vi.spyOn(Table.prototype, 'set')
  await queue.call({ op: 'push', items: Array(2000).fill('j1'), options: { after: [parent] } })
  expect(record.mock.calls.filter(([, value]) => value.length > 60_000)).toHaveLength(1)
  record.mockRestore()
})

test('a call whose jobs name too many parents is refused, with the limit', async () => {
  const { queue } = metered()
  const after = await queue.call({ op: 'push', items: Array(100).fill('j0') })
  const pushing = queue.call({ op: 'push', items: Array(10_000).fill('j1'), options: { after } })
  await expect(pushing).rejects.toMatchObject({
    code: 'TOO_LARGE',
    message: expect.stringContaining('49152'),
  })
})

test('a pop among 1,000 names reads and writes about as much as among one', async () => {
  const cost = async (names) => {
    const { queue, meter, reset } = metered()
    for (const _ of range(5)) {
      const each = range(2000).map((at) => ({ name: `n${at % names}` }))
      await queue.call({ op: 'push', items: each.map(() => `j"${'x'.repeat(2000)}"`), each })
    }
    await queue.reopen()
    reset()
    for (const _ of range(100)) await queue.call({ op: 'pop', count: 1 })
    return [meter.read, meter.writes.reduce((sum, each) => sum + each)]
  }
  const [one, many] = [await cost(1), await cost(1000)]
  expect(many[0]).toBeLessThan(3 * one[0])
  expect(many[1]).toBeLessThan(3 * one[1])
})

/** How many rows `work` looks up by key. */
async function lookUps(work) {
  const get = vi.spyOn(Table.prototype, 'get')
  await work()
  const { length } = get.mock.calls
  get.mockRestore()
  return length
}

test('replacing a key after each failure, and exporting it, takes linear work', async () => {
  const cost = (times) =>
    lookUps(async () => {
      const { queue } = new Place('q', new ManualClock())
      const options = { key: 'k', replace: true, backoff: '1h' }
      await queue.push('dependant', { after: [await queue.push(0, options)] })
      for (const at of range(times)) {
        await (await queue.reserve()).fail('no')
        await queue.push(at, options)
      }
      await new Response(exportQueue(queue)).text()
    })
  expect(await cost(500)).toBeLessThan(11 * (await cost(50)))
})

test('a job wakes a few of many waiting pops, and every one gets its job', async () => {
  const clock = new ManualClock()
  const place = new Place('q', clock)
  const client = place.client()
  const popped = Promise.all(range(2000).map(() => client.pop({ wait: Infinity })))
  await clock.advance(0)
  place.sent.length = 0
  await place.queue.push(-1)
  await clock.advance(0)
  const asked = place.sent.flatMap(({ operations }) => operations.map(({ count }) => count))
  expect(asked.reduce((sum, each) => sum + each)).toBeLessThan(50)
  await place.queue.pushMany(range(1999))
  expect(new Set(await popped).size).toBe(2000)
})

test('a job that ends costs nothing to those who wait for other jobs', async () => {
  const clock = new ManualClock()
  const place = new Place('q', clock)
  const client = place.client()
  const ids = await place.queue.pushMany(range(2000))
  const results = Promise.all(ids.map((id) => client.result(id)))
  await place.queue.work((item) => item, { concurrency: 10, untilEmpty: true }).done
  expect(await results).toEqual(range(2000))
  expect(place.sent.flatMap(({ operations }) => operations).length).toBeLessThanOrEqual(3 * 2000)
})

test.for([
  ['empty pops', { op: 'pop', count: 1 }],
  ['refused pushes', { op: 'push', items: ['j1'], options: { priority: 'high' } }],
])('%s cannot fill storage with receipts', async ([, operation]) => {
  const queue = new Driver()
  const operations = Array(1000).fill(operation)
  for (const at of range(300)) {
    await queue.execute({ operations, session: `s${at}`, number: 1, resent: at % 2 === 0 })
  }
  expect(bytesOf(await queue.store.tail(''))).toBeLessThan(2 * MIB)
  // A call that does something keeps its receipt all the same.
  const push = () => queue.call({ op: 'push', items: ['j1'] }, { session: 'owner', number: 1 })
  expect(await push()).toEqual(await push())
  expect((await stats(queue)).ready).toBe(1)
})
