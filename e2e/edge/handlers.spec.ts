import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from '@playwright/test'
import { type Lab, range, test, until } from './lab.ts'

test.beforeEach(({ lab }) => {
  lab.mount = '/runner'
})

/** `log` runs no engine, so asking for it cannot be what sets a job going. */
const logOf = (lab: Lab) => until(() => lab.probe('log'))

test('a job due in two seconds runs with no further request, also across a restart @long', async ({
  lab,
}) => {
  const queue = lab.open({ transport: 'http' })
  const finishedAt = async (id: string) => (await queue.get(id))?.finishedAt as number
  await queue.configure({ keep: true })
  for (const [at, between] of [
    async () => {},
    () => lab.edge.kill().then(lab.edge.restart),
  ].entries()) {
    const id = await queue.push({ id: `job ${at}` }, '+2 seconds')
    const dueAt = Date.now() + 2000
    await between()
    // Nothing at all is sent until well after it is due.
    await sleep(Math.max(dueAt - Date.now(), 0) + 300)
    await logOf(lab).toContain(`job ${at} #1`)
    await queue.result(id)
    expect(await finishedAt(id)).toBeGreaterThanOrEqual((await queue.get(id))?.eta as number)
  }
})

test('a handler pushes to its own queue, and leaves names that it does not know', async ({
  lab,
}) => {
  const queue = lab.open()
  await queue.push({ id: 'strange' }, { name: 'unknown' })
  const id = await queue.push({ id: 'first', next: { id: 'second' } }, { name: 'known' })
  expect(await queue.result(id)).toBe('first')
  await logOf(lab).toEqual(['first #1', 'second #1'])
  expect(await queue.pop({ names: ['unknown'] })).toEqual({ id: 'strange' })
})

test('a job that always throws ends failed, onFailed hears, and those behind it finish', async ({
  lab,
}) => {
  const queue = lab.open({ maxAttempts: 3, backoff: 20 })
  const poison = { id: 'bad', do: ['throw', 'throw', 'throw'], isHardToReport: true }
  const [bad, ...good] = await queue.pushMany([poison, { id: 'a' }, { id: 'b' }])
  expect(await Promise.all(good.map((id) => queue.result(id)))).toEqual(['a', 'b'])
  // The first report throws, so it is made again.
  const reports = async () => (await lab.probe('log')).filter((line) => line.includes('failed'))
  await until(reports).toEqual(['bad failed: bad went wrong', 'bad failed: bad went wrong'])
  expect(await queue.get(bad)).toMatchObject({
    state: 'failed',
    attempt: 3,
    error: { message: 'bad went wrong' },
  })
})

test('a report that always throws is kept, and holds back no other @long', async ({ lab }) => {
  const items = ['a', 'b', 'c'].map((id) => ({ id, do: ['throw'], cannotBeReported: id === 'a' }))
  await lab.open({ maxAttempts: 1 }).pushMany(items)
  const reportsOf = async (id: string) =>
    (await lab.probe('log')).filter((line) => line.startsWith(`${id} failed`)).length
  await until(() => reportsOf('a')).toBeGreaterThan(2)
  expect([await reportsOf('b'), await reportsOf('c')]).toEqual([1, 1])
})

test('a handler that hangs is timed out, and holds up no other job', async ({ lab }) => {
  const queue = lab.open({ backoff: 0 })
  // The first starts in an alarm, during which the second falls due.
  const items = [{ id: 'hung', do: ['hang'] }, { id: 'later' }]
  const [hung] = await queue.pushMany(items, (_, at) => ({ delay: 50 + 250 * at }))
  await logOf(lab).toEqual(['hung #1', 'later #1', 'hung #2'])
  expect(await queue.result(hung)).toBe('hung')
})

test('a job that resets the object is counted each time, and does not wait for its lease', async ({
  lab,
}) => {
  const queue = lab.open({ maxAttempts: 2, transport: 'http' })
  const id = await queue.push({ id: 'crash', do: ['reset', 'reset', 'reset'] })
  await until(async () => (await queue.get(id))?.state).toBe('failed')
  expect(await queue.get(id)).toMatchObject({ attempt: 2, error: { name: 'HolderDied' } })
  await logOf(lab).toContain('crash failed: Its consumer ended before settling it.')
})

test('a job that is running when workerd is killed has an alarm behind it @long', async ({
  lab,
}) => {
  await lab.open({ transport: 'http' }).push({ id: 'cut', do: ['hang'] })
  await logOf(lab).toContain('cut #1')
  await lab.edge.kill()
  await lab.edge.restart()
  await logOf(lab).toContain('cut #2')
})

test('a lost alarm is restored, and the overdue job runs', async ({ lab }) => {
  const queue = lab.open({ transport: 'http' })
  await queue.schedule('tick', { every: '1 hour', item: { id: 'tick' } })
  await queue.pause()
  await queue.push({ id: 'overdue' })
  await queue.pause({ until: '+1 second' })
  await expect(lab.probe('resetWithNoAlarm')).rejects.toThrow('reset by a test')
  // Any call that starts the object will do, and not only one to its queue.
  await logOf(lab).toContain('overdue #1')
  await until(async () => (await lab.probe('storage')).alarm).not.toBe(null)
})

test('an alarm whose work throws is set again', async ({ lab }) => {
  const queue = lab.open({ transport: 'http' })
  await queue.resume()
  const alarm = await lab.probe('pushThenBreakSql', { id: 'late' }, 300, 'INTO dueq_records')
  await until(async () => (await lab.probe('storage')).alarm ?? 0).toBeGreaterThan(alarm)
  await lab.probe('breakSql', '')
  await queue.count()
  await logOf(lab).toEqual(['late #1'])
})

test('three batches that fall due at once all drain unaided', async ({ lab }) => {
  lab.mount = '/bulk'
  const queue = lab.open({ transport: 'http' })
  const eta = Date.now() + 500
  await Promise.all(range(3).map(() => queue.pushMany(range(1500), eta)))
  await until(() => lab.probe('handled')).toBe(4500)
})

test('handlers go on after their queue is destroyed and made again', async ({ lab }) => {
  const first = lab.open()
  await first.result(await first.push({ id: 'one', next: { id: 'two' } }))
  await until(() => first.count()).toBe(0)
  await first.destroy()
  await lab.open().push({ id: 'three', next: { id: 'four' } })
  // The log is the subclass's own data, which a destroy leaves alone.
  await logOf(lab).toEqual(['one #1', 'two #1', 'three #1', 'four #1'])
})

test('a mistake in workOptions is told to whoever pushes', async ({ lab }) => {
  lab.mount = '/mistyped'
  const { status, json } = await lab.http('POST push', { item: 1 })
  expect([status, json.error.message]).toEqual([503, expect.stringContaining('"concurency"')])
  expect((await lab.http('GET count')).json).toEqual({ count: 0 })
})
