import { expect, test } from 'vitest'
import { setUp, until } from '../../../../e2e/outbox/rig.ts'
import { PermanentError, RetryLater } from '../queue/verdicts.ts'

const thrower = (error) => () => {
  throw error
}
const cutOff = (response) =>
  response.writeHead(201, { 'content-length': 100 }).write('{"id"', () => response.destroy())

test('prepare finishes an update from the response to its create', async () => {
  const { api, send } = await setUp({
    async prepare(request, [created]) {
      if (!created) return
      const { id } = await created.json()
      const headers = { 'if-match': created.headers.get('etag') }
      return { url: `/notes/${id}`, headers, json: { ...request.meta, id } }
    },
  })
  api.script.push({ status: 201, body: '{"id":7}', headers: { etag: '"v1"' } }, 204)
  const create = await send('/notes', { json: {} })
  const update = await send('/notes', { method: 'PUT', meta: { text: 'b' }, after: [create.id] })
  expect((await update.response()).status).toBe(204)
  expect(await (await create.response()).json()).toEqual({ id: 7 })
  expect(api.seen[1]).toMatchObject({ path: '/notes/7', headers: { 'if-match': '"v1"' } })
  expect(`${api.seen[1].body}`).toBe('{"text":"b","id":7}')
})

test('a prepare that throws fails its request unsent, or holds it with RetryLater', async () => {
  const { api, queue, box, send, settled } = await setUp({
    prepare({ meta }) {
      throw meta ? new RetryLater('1 minute', 'Waiting for Wi-Fi') : new Error('oops')
    },
  })
  const { id } = await send('/')
  await send('/', { meta: true })
  await settled()
  expect((await queue.get(id)).error.message).toContain('was not sent: oops')
  const held = { cause: 'app', reason: 'Waiting for Wi-Fi' }
  expect(await box.status()).toMatchObject({ pending: 1, failed: 1, held })
  expect(api.seen).toEqual([])
})

test('onResponse gets each final response before its job is settled', async () => {
  const calls = []
  const { api, queue, send, pass } = await setUp({
    async onResponse(response, { meta }, { id }) {
      calls.push([meta, response.status, await response.text(), (await queue.get(id)).state])
    },
  })
  api.script.push(503, { status: 200, body: 'yes' }, { status: 400, body: 'no' })
  await send('/', { meta: 'a' })
  await send('/', { meta: 'b' })
  await pass(1000)
  expect(calls).toEqual([
    ['a', 200, 'yes', 'reserved'],
    ['b', 400, 'no', 'reserved'],
  ])
})

test.each([
  ['throws', 200, thrower(new Error('oops')), { failed: 1 }, 1],
  ['throws', 400, thrower(new Error('oops')), { failed: 1 }, 2],
  ['throws PermanentError', 200, thrower(new PermanentError('no')), { failed: 1 }, 1],
  ['throws RetryLater', 403, thrower(new RetryLater(1000)), { delayed: 1 }, 0],
  ["returns 'done'", 404, () => 'done', { outstanding: 0 }, 0],
])('onResponse %s on a %i', async (_, status, onResponse, stats, reports) => {
  const { api, queue, send, settled, errors } = await setUp({ onResponse })
  api.answer = () => status
  await send('/')
  await settled()
  expect(await queue.stats()).toMatchObject(stats)
  expect(errors).toHaveLength(reports)
  expect(api.seen).toHaveLength(1)
})

test('an onResponse that never ends does not hold up the queue', async () => {
  let isCalled = false
  const onResponse = () => new Promise(() => (isCalled = true))
  const { clock, send, errors } = await setUp({ onResponse, timeout: '5 seconds' })
  const { response } = await send('/')
  await until(() => expect(isCalled).toBe(true))
  await clock.advance('5 seconds')
  await expect(response()).rejects.toThrow('onResponse failed')
  expect(errors).toMatchObject([{ cause: { code: 'TIMEOUT' } }])
})

test.each([
  ['declared', { 'content-length': '3000000' }],
  ['chunked', {}],
])('a large %s response is acknowledged once', async (_, headers) => {
  let length: number | undefined
  const { api, queue, send, errors } = await setUp({
    onResponse: async (response) => (length = (await response.text()).length),
  })
  api.answer = () => ({ status: 201, headers: { ...headers, etag: 'x' }, body: 'a'.repeat(3e6) })
  const response = await (await send('/')).response()
  expect([response.status, response.headers.get('etag'), length]).toEqual([201, 'x', 3e6])
  await expect(response.json()).rejects.toThrow(/is done.*over 32768 bytes/)
  expect([api.seen.length, await queue.count(), errors]).toEqual([1, 0, []])
})

test('the largest body that is kept fits beside long headers, and cookies are not kept', async () => {
  const { api, send, errors } = await setUp()
  const headers = { a: 'é'.repeat(4000), b: 'é'.repeat(4000), 'set-cookie': 'secret' }
  api.answer = () => ({ status: 200, headers, body: '"'.repeat(32_768) })
  const response = await (await send('/')).response()
  expect(await response.text()).toHaveLength(32_768)
  expect(response.headers.has('set-cookie')).toBe(false)
  expect(errors).toEqual([])
})

test('a response that is cut off is asked for once more', async () => {
  const { api, send, pass } = await setUp()
  api.script.push(cutOff, { status: 201, body: 'whole' }, cutOff, cutOff)
  const [mended, broken] = [await send('/a'), await send('/b')]
  await pass(5000)
  expect(api.paths).toEqual(['/a', '/a', '/b', '/b'])
  expect(await (await mended.response()).text()).toBe('whole')
  await expect((await broken.response()).text()).rejects.toThrow(/is done.*cut off/)
})
