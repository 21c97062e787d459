// A request is done only if the server applied it, and failed only if it was refused or given up.
import { afterEach, expect, test, vi } from 'vitest'
import { setUp, until } from '../../../../e2e/outbox/rig.ts'
import { outbox } from './outbox.ts'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const busy = { status: 409, headers: { 'retry-after': '2' } }
const html = (body) => ({ status: 200, headers: { 'content-type': 'text/html' }, body })
const INDEX = html('\uFEFF\n<!DOCTYPE html><div id="app"></div>')
const keysOf = (api) => new Set(api.seen.map(({ key }) => key))

afterEach(() => vi.unstubAllGlobals())

test.each([
  ['a lost reply', ['drop', 409, 409]],
  ['a lost reply, with Retry-After', ['drop', busy, busy]],
  ["a proxy's timeout", [504, 409]],
  ['nothing, but with Retry-After', [busy]],
])('a 409 after %s is held until the server has finished', async (_, script) => {
  const { api, queue, send, pass } = await setUp()
  api.script.push(...script, 201)
  const create = await send('/create')
  const update = await send('/update', { after: [create.id] })
  await pass(MINUTE)
  expect(await queue.stats()).toMatchObject({ outstanding: 0 })
  expect([(await create.response()).status, (await update.response()).status]).toEqual([201, 200])
  expect(keysOf(api).size).toBe(2)
})

test('a 409 after a tab died while sending is held too', async () => {
  const { api, clock, queue, box, send, pass } = await setUp()
  await box.stop()
  const { response } = await send('/')
  await queue.reserve({ lease: 1000 })
  await clock.advance(1000)
  api.script.push(409, 201)
  outbox(queue)
  await pass(MINUTE)
  expect((await response()).status).toBe(201)
})

test('a 409 that lasts is final, and a retry gets a new key', async () => {
  const { api, queue, send, pass } = await setUp()
  api.script.push('drop')
  api.answer = ({ key }) => (key === api.seen[0].key ? 409 : 201)
  const { id, response } = await send('/')
  await pass(10 * MINUTE)
  expect([(await queue.get(id)).state, api.seen.length]).toEqual(['failed', 12])
  await queue.retry(id)
  expect((await response()).status).toBe(201)
})

test('a 409 to a first attempt is final at once, and a retry gets a new key', async () => {
  const { api, queue, send, settled } = await setUp()
  api.answer = ({ key }) => (key === api.seen[0].key ? 409 : 201)
  const { id, response } = await send('/')
  await settled()
  await queue.retry(id)
  expect([(await response()).status, api.seen.length]).toEqual([201, 2])
})

test.each([403, 302])(
  'a %i after a lost reply keeps the key, which may have been applied',
  async (status) => {
    const { api, queue, send, pass } = await setUp()
    api.script.push('drop', status)
    const { id, response } = await send('/')
    await pass(MINUTE)
    await queue.retry(id)
    await response()
    expect([api.seen.length, keysOf(api).size]).toEqual([3, 1])
  },
)

test.each([
  ['the request', 500, { maxAttempts: 5 }, {}],
  ['the request', 503, { maxAttempts: 5 }, {}],
  ['the queue', 500, {}, { maxAttempts: 5 }],
])(
  'maxAttempts on %s counts each %i, and nothing unanswered',
  async (_, status, init, defaults) => {
    const { api, queue, send, pass, errors } = await setUp({}, defaults)
    api.script.push(...Array(6).fill('drop'))
    api.answer = ({ path }) => (path === '/bad' ? status : 200)
    const { id } = await send('/bad', init)
    await send('/next')
    await pass(10 * MINUTE)
    expect(api.paths).toEqual([...Array(11).fill('/bad'), '/next'])
    expect(errors).toMatchObject([{ status }, { status, name: 'PermanentError' }])

    await queue.retry(id)
    await pass(10 * MINUTE)
    expect(api.seen).toHaveLength(17)
  },
)

test.each([
  [500, 24],
  [504, 7 * 24],
])(
  'a request that always gets %i is heard at once, and fails after %i hours',
  async (status, hours) => {
    const { api, queue, send, pass, settled, errors } = await setUp({ backoff: '1 hour' })
    api.answer = ({ path }) => (path === '/bad' ? status : 200)
    const { id } = await send('/bad')
    await send('/next')
    await settled()
    expect(errors).toMatchObject([{ status }])
    await pass((hours - 1) * HOUR)
    expect([(await queue.get(id)).state, errors.length]).toEqual(['delayed', 1])
    await pass(2 * HOUR)
    expect([(await queue.get(id)).state, api.paths.at(-1)]).toEqual(['failed', '/next'])
  },
)

test.each([[503], [{ status: 500, headers: { 'retry-after': '21600' } }], ['drop']])(
  'ten days of %j fail nothing',
  async (answer) => {
    const { api, box, send, pass } = await setUp({ backoff: '6 hours' })
    api.answer = () => answer
    await send('/')
    await pass(240 * HOUR)
    expect(await box.status()).toMatchObject({ pending: 1, failed: 0 })
  },
)

test('a 500 on each side of a jump of the clock is not a day of them', async () => {
  const { api, clock, box, send, settled } = await setUp()
  api.answer = () => 500
  await send('/')
  await settled()
  clock.set('2028-01-04T09:00:00Z')
  await box.retryNow()
  await until(() => expect(api.seen.length).toBeGreaterThan(1))
  await settled()
  expect(await box.status()).toMatchObject({ pending: 1, failed: 0 })
})

test.each([
  [true, 1],
  [false, 0],
])(
  'with onLine %s, a request that is never answered is reported %i times',
  async (onLine, count) => {
    vi.stubGlobal('navigator', { onLine })
    const { api, send, pass, errors } = await setUp()
    api.answer = () => 'drop'
    await send('/')
    await pass(30 * MINUTE)
    expect(errors).toHaveLength(count)
  },
)

test.each([
  ['a JSON POST', { json: {} }, INDEX],
  ['a DELETE', { method: 'DELETE' }, INDEX],
  ['a PUT of bytes', { method: 'PUT', body: new Uint8Array(1) }, INDEX],
  ['a JSON POST, at length', { json: {} }, html(`<html>${'x'.repeat(50_000)}`)],
])('a web page in answer to %s is kept as failed', async (_, init, page) => {
  const onResponse = vi.fn()
  const { api, queue, send, pass } = await setUp({ onResponse })
  api.script.push(page)
  const { id, response } = await send('/', init)
  await pass(HOUR)
  expect((await queue.get(id))?.error.message).toContain('web page')
  expect([api.seen.length, onResponse.mock.calls]).toEqual([1, []])
  await queue.retry(id)
  await response()
  expect(keysOf(api).size).toBe(1)
})

test.each([
  ['text labelled as HTML', { json: {} }, html('OK')],
  ['JSON labelled as HTML', { json: {} }, html('{"id":7}')],
  ['nothing labelled as HTML', { json: {} }, html('')],
  ['a page that was asked for', { json: {}, headers: { accept: 'text/html' } }, INDEX],
  ["a form's page", { body: new URLSearchParams({ a: '1' }) }, INDEX],
])('%s is a success', async (_, init, answer) => {
  const { api, send } = await setUp()
  api.script.push(answer)
  expect((await (await send('/', init)).response()).status).toBe(200)
})

test('after onResponse throws on a 2xx, only a retry sends it again, with the same key', async () => {
  const onResponse = vi.fn().mockRejectedValueOnce(new Error('The disk is full'))
  const { api, queue, send, pass } = await setUp({ onResponse })
  const { id, response } = await send('/')
  await pass(HOUR)
  expect([(await queue.get(id))?.state, api.seen.length]).toEqual(['failed', 1])
  await queue.retry(id)
  await response()
  expect([api.seen.length, keysOf(api).size]).toEqual([2, 1])
})
