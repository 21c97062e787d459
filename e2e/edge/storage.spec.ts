import { randomBytes } from 'node:crypto'
import { REGISTRY_NAME } from '@dueq/edge/object/registry.ts'
import { expect } from '@playwright/test'
import { listQueues } from 'dueq/client'
import { codeOf, type Lab, range, SECRET, test, until } from './lab.ts'

const NOTHING = { tables: [], alarm: null }
const namesIn = (lab: Lab, prefix: string) => listQueues({ url: lab.url, token: SECRET, prefix })

async function rowsPerJob(lab: Lab, jobs: number): Promise<number> {
  const { rows, alarms } = await lab.probe('usage')
  return (rows + alarms) / jobs
}

test('at 100 a call, a job pushed, reserved and acknowledged writes under 0.1 rows', async ({
  lab,
}) => {
  const queue = lab.open()
  const items = range(100).map(() => 'x'.repeat(200))
  for (const _ of range(60)) {
    await queue.pushMany(items)
    await Promise.all((await queue.reserveMany(100)).map((lease) => lease.ack()))
  }
  const rows = await rowsPerJob(lab, 6000)
  test.info().annotations.push({ type: 'rows a job', description: String(rows) })
  expect(rows).toBeGreaterThanOrEqual(0.03)
  expect(rows).toBeLessThan(0.1)
})

test('at 100 a call, a job pushed and handled in the object writes under 0.05 rows', async ({
  lab,
}) => {
  lab.mount = '/bulk'
  await lab.probe('feed', 100, 100)
  await until(() => lab.probe('handled')).toBe(10_000)
  expect(await rowsPerJob(lab, 10_000)).toBeLessThan(0.05)
})

test('a stream of single pushes shares its commits with the handler @long', async ({ lab }) => {
  lab.mount = '/bulk'
  await lab.probe('feed', 1000, 1)
  await until(() => lab.probe('handled')).toBe(1000)
  // A commit is a row written and later deleted. Unshared, a job takes three commits.
  expect(await rowsPerJob(lab, 1000)).toBeLessThan(4.5)
})

test('20,000 delayed jobs are stored behind one alarm', async ({ lab }) => {
  const queue = lab.open()
  const eta = Date.now() + 3_600_000
  for (const half of [0, 10_000]) await queue.pushMany(range(10_000), (at) => eta + half + at)
  expect(await queue.count('delayed')).toBe(20_000)
  // One more is set when a queue is made, in case the registry has to be told again.
  expect((await lab.probe('usage')).alarms).toBeLessThanOrEqual(3)
  expect((await lab.probe('storage')).alarm).toBeLessThanOrEqual(eta)
})

test('no row passes the 2 MB of production, and large values survive a reset', async ({ lab }) => {
  const queue = lab.open()
  const blob = new Uint8Array(randomBytes(5 * 2 ** 20))
  const texts = range(600).map((at) => `${at}`.padEnd(8000, 'é'))
  await queue.pushMany([...texts, blob])
  expect(await queue.popMany(300)).toEqual(texts.slice(0, 300))
  const sizes = ['records', 'parts'].map(
    (table) => `(SELECT max(length(value)) FROM dueq_${table})`,
  )
  const [{ largest }] = await lab.probe('sql', `SELECT max(${sizes}) AS largest`)
  expect(largest).toBeLessThan(2_000_000 - 1000)
  await lab.reset()
  const rest = await queue.popMany(1000)
  expect(Buffer.compare(rest.pop(), blob)).toBe(0)
  expect(rest).toEqual(texts.slice(300))
})

test('a full queue refuses pushes, and can be drained and used again', async ({ lab }) => {
  lab.mount = '/small'
  const queue = lab.open()
  const items = range(200).map(() => 'x'.repeat(1000))
  let stored = 0
  while ((await codeOf(queue.pushMany(items))) === 'no error') stored += items.length
  expect(stored).toBeGreaterThan(2000)
  expect(await codeOf(queue.pushMany(items))).toBe('STORAGE_FULL')
  expect((await lab.http('POST push-many', { items })).status).toBe(507)
  expect(await queue.count()).toBe(stored)
  let peakBytes = 0
  while (stored > 0) {
    const leases = await queue.reserveMany(200)
    await Promise.all(leases.map((lease) => lease.ack()))
    stored -= leases.length
    peakBytes = Math.max(peakBytes, (await lab.probe('storage')).bytes)
  }
  expect(peakBytes).toBeLessThan(10 * 2 ** 20)
  await until(() => codeOf(queue.pushMany(items))).toBe('no error')
})

test('reading a queue that does not exist leaves no storage, and nor does destroy', async ({
  lab,
}) => {
  const queue = lab.open()
  expect([await queue.count(), await queue.peek(), await lab.rpc('count')]).toEqual([0, [], 0])
  await new Promise(queue.subscribe)
  expect((await lab.http('POST pop', { wait: '20ms' })).status).toBe(204)
  expect(await lab.probe('storage')).toMatchObject(NOTHING)
  expect(await lab.probe('usage')).toMatchObject({ rows: 0, alarms: 0 })
  expect(await namesIn(lab, lab.name)).toEqual([])

  const writer = lab.open({ transport: 'http' })
  await queue.close()
  await writer.push(new Uint8Array(200_000), '+1 hour')
  expect(await namesIn(lab, lab.name)).toEqual([lab.name])
  await writer.destroy()
  expect(await namesIn(lab, lab.name)).toEqual([])
  expect(await lab.probe('storage')).toMatchObject(NOTHING)
})

test('the list of queues comes right after the registry has been down', async ({ lab }) => {
  const breakRegistry = (text: string) =>
    lab.call('/probe', 'QUEUES', REGISTRY_NAME, 'breakSql', text)
  const throughOutage = async (call: () => Promise<unknown>, before: string[], after: string[]) => {
    await breakRegistry('IF NOT EXISTS dueq_names')
    await call()
    expect(await namesIn(lab, lab.name)).toEqual(before)
    await lab.reset()
    await breakRegistry('')
    await until(() => namesIn(lab, lab.name)).toEqual(after)
  }
  await throughOutage(() => lab.rpc('push', 1), [], [lab.name])
  await throughOutage(() => lab.rpc('destroy'), [lab.name], [])
  await until(() => lab.probe('storage')).toMatchObject(NOTHING)
})

test('a first commit that fails lists no queue, and costs the next no alarm', async ({ lab }) => {
  await lab.probe('breakSql', 'INTO dueq_records')
  expect(await codeOf(lab.rpc('push', 1))).toBe('STORAGE')
  await lab.probe('breakSql', '')
  expect(await namesIn(lab, lab.name)).toEqual([])
  expect(await lab.probe('storage')).toMatchObject(NOTHING)
  await lab.rpc('push', 1, '+1 hour')
  await until(async () => (await lab.probe('storage')).alarm).not.toBe(null)
})

test('a long list of queues is read in pages', async ({ lab }) => {
  await lab.rpc('push', 1)
  const rows = `WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
    INSERT INTO dueq_names SELECT CAST('${lab.name}/' || i AS BLOB), '' FROM n`
  await lab.call('/probe', 'QUEUES', REGISTRY_NAME, 'sql', rows)
  const names = range(2001).map((at) => `${lab.name}/${1000 + at}`)
  expect(await namesIn(lab, `${lab.name}/`)).toEqual(names)
  expect(await lab.rpc('listQueues')).toEqual([lab.name, ...names])
})

test('odd names are kept apart or refused', async ({ lab }) => {
  const odd = [
    'a/b',
    'a%2Fb',
    'a\\b',
    '%',
    '%25',
    '%2e',
    '...',
    'a\0',
    'a\0b',
    'a',
    'A',
    'a ',
    'a+b',
    'a b',
  ]
  odd.push(
    'a\nb',
    '🙂',
    '\ufeffa',
    'é',
    'e\u0301',
    '__proto__',
    'a?b#c',
    '/',
    'batch',
    'é'.repeat(128),
  )
  for (const name of odd) await lab.open({ transport: 'websocket' }, name).pushMany([name, name])
  expect(await namesIn(lab, '')).toEqual(expect.arrayContaining(odd))
  expect(await namesIn(lab, 'a\0')).toEqual(['a\0', 'a\0b'])
  for (const name of odd) {
    expect(await lab.call('/rpc', 'QUEUES', name, 'pop')).toBe(name)
    expect(await lab.open({ transport: 'http' }, name).popMany(5)).toEqual([name])
  }
  for (const name of ['.', '..', '', '\ud800']) {
    expect(() => lab.open({}, name)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }))
  }
  expect(await codeOf(lab.call('/rpc', 'QUEUES', '..', 'count'))).toBe('INVALID_ARGUMENT')
  expect((await lab.http('GET /queues/%FF/count')).status).toBe(400)
  expect((await lab.http(`POST /queues/${encodeURIComponent(REGISTRY_NAME)}/destroy`)).status).toBe(
    413,
  )
})
