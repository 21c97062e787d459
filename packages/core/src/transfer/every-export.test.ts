import { expect, test } from 'vitest'
import { Place } from '../../simulation/place.ts'
import { ManualClock } from '../time/manual-clock.ts'
import { exportQueue } from './export.ts'
import { importQueue } from './import.ts'

const clock = new ManualClock('2027-01-05')
const newQueue = () => new Place('jobs', clock).queue
const textOf = (queue) => new Response(exportQueue(queue)).text()

test('an export with more ready names than pushes may make imports', async () => {
  const [from, to] = [newQueue(), newQueue()]
  await from.pushMany(Array(1500).fill(0), (_, at) => ({ name: `n${at}`, delay: '1s' }))
  await clock.advance('1s')
  expect(await importQueue(to, exportQueue(from))).toEqual({ imported: 1500, skipped: 0 })
  expect(await to.popMany(2000)).toHaveLength(1500)
})

test('each schedule has a line of its own, and one that is lost is missed', async () => {
  const [from, to] = [newQueue(), newQueue()]
  for (const name of ['a', 'b']) await from.schedule(name, { every: '1 day', item: new Date(0) })
  const lines = (await textOf(from)).trim().split('\n')
  expect(lines.map((line) => JSON.parse(line).dueq)).toEqual([
    'export',
    'schedule',
    'schedule',
    'end',
  ])
  await expect(importQueue(to, lines.toSpliced(1, 1).join('\n'))).rejects.toThrow('had 2 schedules')
  await importQueue(to, lines.join('\n'))
  expect(await to.schedules()).toEqual(await from.schedules())
})

test('bytes are written under the name that the HTTP API gives them', async () => {
  const [from, to] = [newQueue(), newQueue()]
  const bytes = new Uint8Array(9000).fill(250)
  await from.push(bytes)
  const { item, encoding } = JSON.parse((await textOf(from)).split('\n')[1])
  expect(encoding).toBe('dueq-base64')
  await importQueue(to, JSON.stringify({ item, encoding: 'dueq-base64' }))
  expect(await to.pop()).toEqual(bytes)
})

test('an export of version 1 imports, with its schedules and its name for base64', async () => {
  const schedules = [
    { name: 's', every: 60_000, nextAt: 1, options: { priority: 7 }, item: 'tick' },
  ]
  const job = { id: 'a', state: 'ready', priority: 100, createdAt: 1, eta: 1, order: 1 }
  const lines = [
    { dueq: 'export', version: 1, id: 'e', settings: {}, paused: false, schedules },
    { ...job, item: btoa('j"stored"'), encoding: 'dueq+base64' },
    { dueq: 'end', jobs: 1 },
  ]
  const to = newQueue()
  await importQueue(
    to,
    lines.map((line) => `${JSON.stringify(line)}\n`),
  )
  expect(await to.pop()).toBe('stored')
  expect(await to.schedules()).toMatchObject([{ name: 's', every: 60_000, item: 'tick' }])
})

test('maxDelay and inOrder hold after an import, as they do on a new line', async () => {
  const save = { key: 'k', replace: true, maxDelay: '2h', group: 'g', inOrder: true, delay: '1h' }
  const from = newQueue()
  await from.push('save', save)
  await from.push('submit', { group: 'g' })
  const byHand = [
    { item: 'save', ...save },
    { item: 'submit', group: 'g', eta: null },
  ]
  const [exported, written] = [newQueue(), newQueue()]
  await importQueue(
    written,
    byHand.map((line) => `${JSON.stringify(line)}\n`),
  )
  const dueAt = clock.now() + 2 * 3_600_000
  await clock.advance('10 minutes')
  await importQueue(exported, exportQueue(from))
  for (const to of [from, exported, written]) {
    expect(await to.popMany(9)).toEqual([])
    await to.cancel((await to.list({ state: 'blocked' })).jobs[0].id)
    await to.push('save again', { key: 'k', replace: true, delay: '9h' })
    expect((await to.get({ key: 'k' })).eta).toBe(dueAt)
  }
})

test("an error's cause, inner errors and fields come through", async () => {
  const [from, to] = [newQueue(), newQueue()]
  const id = await from.push(1)
  const cause = Object.assign(new AggregateError([new RangeError('inner')]), { code: 'ETIMEDOUT' })
  await (await from.reserve()).abort(new TypeError('fetch failed', { cause }))
  await importQueue(to, exportQueue(from))
  const { error } = await to.get(id)
  expect(error.cause).toMatchObject({ code: 'ETIMEDOUT', errors: [{ message: 'inner' }] })
  expect(error).toEqual((await from.get(id)).error)
})
