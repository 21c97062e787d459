// What local workerd lets pass and Cloudflare does not. The rules are in strict/.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { REGISTRY_NAME } from '@dueq/edge/object/registry.ts'
import { expect } from '@playwright/test'
import { forward } from 'dueq'
import { openQueue as openInMemory } from 'dueq/memory'
import { codeOf, range, until } from './lab.ts'
import { evict } from './shop-tests.ts'
import { type StrictLab, testOn } from './strict/fixture.ts'

const CLASSES = ['Counter', 'Hooks', 'BatchHooks', 'Relay', 'Heavy', 'Defaults', 'Counted']
const test = testOn('subclasses.ts', CLASSES)
const MB = 16_000_000

const logOf = (lab: StrictLab, name = lab.name) => lab.call('/log', name)
const handled = async (lab: StrictLab) =>
  (await logOf(lab)).filter(Number.isInteger).reduce((sum, count) => sum + count, 0)

const receiver = createServer((_, response) => response.end())
let url: string
test.beforeAll(async () => {
  await once(receiver.listen(0, '127.0.0.1'), 'listening')
  url = `http://127.0.0.1:${receiver.address().port}`
})
test.afterAll(() => receiver.close())

for (const [what, jobs, schedules, tag] of [
  ['2,500 jobs', 2500, 0, ''],
  ['2,100 schedules', 0, 2100, ' @long'],
  ['10,000 jobs', 10_000, 0, ' @long'],
] as const) {
  test(`${what} that fall due together all run, and so does the next${tag}`, async ({ lab }) => {
    await lab.object('Counter').dueTogether(jobs, schedules)
    await until(() => handled(lab)).toBe(jobs + schedules + 1)
  })
}

/** Lets the jobs go, and sends the object nothing more: each request would top up its limits. */
async function runUnaided(lab: StrictLab, binding: string, items) {
  let calls = 0
  const count = () => calls++
  receiver.on('request', count)
  const queue = lab.queueIn(binding, { maxAttempts: 1 })
  await queue.pushMany(items)
  await until(() => logOf(lab)).toHaveLength(items.length)
  receiver.off('request', count)
  return { calls, failed: (await queue.list({ state: 'failed' })).jobs }
}

for (const [binding, jobs, tag] of [
  ['Hooks', 150, ''],
  ['BatchHooks', 150, ''],
  ['Hooks', 1000, ' @long'],
] as const) {
  test(`${binding}: ${jobs} jobs at 50 subrequests an event, and none fails${tag}`, async ({
    lab,
  }) => {
    const items = range(jobs).map(() => ({ url }))
    expect(await runUnaided(lab, binding, items)).toEqual({ calls: jobs, failed: [] })
  })
}

test('jobs that would each be cut short side by side run fewer at a time', async ({ lab }) => {
  const items = range(16).map(() => ({ url, calls: 10 }))
  expect((await runUnaided(lab, 'Hooks', items)).failed).toEqual([])
})

test('a job that needs more subrequests than an event has fails alone', async ({ lab }) => {
  const items = range(40).map((at) => ({ url, calls: at === 3 ? 60 : 1 }))
  expect((await runUnaided(lab, 'Hooks', items)).failed).toMatchObject([{ item: { calls: 60 } }])
})

test('queues that push to each other go on past the depth of one request', async ({ lab }) => {
  await lab.queueIn('Relay', {}, `${lab.name}/first`).push({ test: lab.name, left: 50 })
  await until(() => lab.queueIn('Relay').count('delayed')).toBe(1)
})

test('the jobs of one isolate hold two 16 MB items at once, and small ones go on @long', async ({
  lab,
}) => {
  const names = range(3).map((at) => `${lab.name}/${at}`)
  const started = async () => (await Promise.all(names.map((name) => logOf(lab, name)))).flat()
  for (const name of names) await lab.object('Heavy', name).fill(3, MB)
  await lab.call('/flag', 'heavy', true)
  await Promise.all(names.map((name) => lab.queueIn('Heavy', {}, name).resume()))
  await until(async () => (await started()).length).toBeGreaterThanOrEqual(2)
  await lab.queueIn('Heavy').push('small')
  await until(() => logOf(lab)).toEqual([5])
  await lab.call('/flag', 'heavy', false)
  await until(started).toHaveLength(9)
  expect(await lab.object('Heavy').peak()).toBe(2 * MB + 5)
})

test("the class's queueOptions are the defaults of a push by any path", async ({ lab }) => {
  const queue = lab.queueIn('Defaults')
  await queue.push('by the client')
  await lab.queueIn('Defaults', { transport: 'websocket' }).push('by a socket')
  await lab.http(`POST /Defaults/queues/${lab.name}/push`, { item: 'by curl', maxAttempts: null })
  await lab.object('Defaults', 'caller').rpc(lab.name)
  const local = openInMemory('local')
  await local.push('forwarded')
  const forwarder = forward(local, queue)
  await queue.schedule('tick', { every: 200, item: 'scheduled' })
  await until(async () => new Set((await queue.list()).jobs.map(({ item }) => item)).size).toBe(6)
  await forwarder.stop()
  await queue.unschedule('tick')
  for (const { item, maxAttempts, priority } of (await queue.list()).jobs) {
    expect([item, maxAttempts, priority]).toEqual([item, 3, item === 'forwarded' ? 100 : 7])
  }

  const own = lab.queueIn('Defaults', { maxAttempts: 4 })
  const ids = [await own.push(1), await own.push(2, { maxAttempts: 5 })]
  const jobs = await Promise.all(ids.map((id) => queue.get(id)))
  expect(jobs).toMatchObject([{ maxAttempts: 4, priority: 7 }, { maxAttempts: 5 }])
})

async function idleConsumers(lab: StrictLab, count: number, optionsOf = (_: number) => ({})) {
  const done = []
  const queues = range(count).map(() => lab.queueIn('Counted', { transport: 'websocket' }))
  await queues[0].resume()
  for (const [at, queue] of queues.entries()) queue.work((item) => done.push(item), optionsOf(at))
  await until(lab.object('Counted').watching).toBe(count)
  // Each has had its first look once a later call of its own is answered.
  await Promise.all(queues.map((queue) => queue.count()))
  return { done, pusher: lab.queueIn('Counted') }
}

for (const [count, restMs, tag] of [
  [40, 0, ''],
  [300, 0, ' @long'],
  [300, 25_000, ', after hibernation @long'],
] as const) {
  test(`${count} idle consumers and one job cost a few calls${tag}`, async ({ lab }) => {
    const { done, pusher } = await idleConsumers(lab, count)
    await sleep(restMs)
    const calls = []
    for (const job of range(restMs ? 1 : 3)) {
      const before = (await logOf(lab)).length
      await pusher.result(await pusher.push(job))
      calls.push((await logOf(lab)).length - before)
      expect(done).toEqual(range(job + 1))
    }
    // Three are woken at first. A slow machine may let another wave go, but to wake all is two calls each.
    expect(Math.min(...calls)).toBeLessThan(restMs ? 100 : 30)
  })
}

test('a job reaches the one idle consumer in 40 that wants its name', async ({ lab }) => {
  const { done, pusher } = await idleConsumers(lab, 40, (at) => ({ names: [`name ${at}`] }))
  for (const at of [39, 17]) await pusher.push(at, { name: `name ${at}` })
  await until(() => [...done].sort()).toEqual([17, 39])
})

test('a call is sent again after an eviction, and not to an overloaded object', async ({ lab }) => {
  const queue = lab.queueIn('Defaults')
  await queue.resume()
  for (const steps of range(8)) {
    await lab.object('Defaults').evict(steps + 1)
    await queue.push(steps)
    await lab.object('Defaults').spare()
  }
  expect(await queue.popMany(20)).toEqual(range(8))
  await lab.call('/overload', lab.name, 1)
  expect(await codeOf(queue.push('turned away'))).toBe('UNAVAILABLE')
})

test('schedules go on after the platform has dropped the alarm, once anything starts the object', async ({
  lab,
}) => {
  const counter = lab.object('Counter')
  await lab.queueIn('Counter').schedule('tick', { every: 300, item: 0 })
  await evict(counter, 'dropAlarmAndEvict')
  const before = await handled(lab)
  await counter.realAlarm()
  await until(() => handled(lab)).toBeGreaterThan(before + 1)
})

test('after a bad deploy has cost a queue its alarm, the registry starts it within the hour', async ({
  lab,
}) => {
  const registry = lab.object('Counter', REGISTRY_NAME)
  await lab.queueIn('Counter').schedule('tick', { every: 300, item: 0 })
  await lab.call('/flag', lab.name, true)
  await evict(lab.object('Counter'), 'dropAlarmAndEvict')
  const before = await handled(lab)
  expect(await registry.realAlarm()).toBeLessThanOrEqual(Date.now() + 3_600_000)
  await registry.skipHour()
  await until(() => logOf(lab)).toContain('cannot start')
  await lab.call('/flag', lab.name, false)
  await registry.skipHour()
  await until(() => handled(lab)).toBeGreaterThan(before + 1)
  await until(registry.realAlarm).toBeGreaterThan(Date.now() + 3_000_000)
})

test('the registry looks in on every queue, and stops when one waits for nothing @long', async ({
  lab,
}) => {
  const registry = lab.object('Counter', REGISTRY_NAME)
  const watched = async () => (await registry.watched()).filter((name) => name.startsWith(lab.name))
  const names = range(105).map((at) => `${lab.name}/${at}`)
  for (const name of names) await lab.http(`POST /Counter/queues/${encodeURIComponent(name)}/pause`)
  expect(await watched()).toHaveLength(105)
  await registry.skipHour()
  await until(watched).toEqual([])
  await lab.queueIn('Counter', {}, names[0]).push(0, '+1 day')
  await until(watched).toEqual([names[0]])
})
