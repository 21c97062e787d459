import { expect, onTestFinished, test, vi } from 'vitest'
import { setUp } from '../../../../e2e/outbox/rig.ts'
import { outbox } from './outbox.ts'
import { captureRequest } from './request.ts'
import { reviveResponse } from './response.ts'

test('keeps the method, URL, headers and every kind of body', async () => {
  const { api, url, box, send, seen } = await setUp()
  const bytes = new Uint8Array([0, 255, 10, 128])
  void send('/json?x=1', { method: 'patch', json: { a: 'é' }, headers: { 'X-Mine': 'yes' } })
  void send('/bytes', { body: bytes, priority: 'high' })
  bytes.fill(7)
  void send('/file', { body: new File(['png'], 'a.png', { type: 'image/png' }) })
  void send('/form', { body: new URLSearchParams({ q: 'a b' }) })
  void send('/stream', { body: new Blob(['streamed']).stream() })
  void box.send(new Request(`${url}/request`, { method: 'PUT', body: 'text' }))
  void box.send(new URL(`${url}/get`))
  await seen(7)

  const summary = ({ method, path, headers, body }) => [method, path, headers['content-type'], body]
  expect(api.seen.map(summary)).toEqual([
    ['PATCH', '/json?x=1', 'application/json', Buffer.from('{"a":"é"}')],
    ['POST', '/bytes', undefined, Buffer.from([0, 255, 10, 128])],
    ['POST', '/file', 'image/png', Buffer.from('png')],
    ['POST', '/form', 'application/x-www-form-urlencoded;charset=UTF-8', Buffer.from('q=a+b')],
    ['POST', '/stream', undefined, Buffer.from('streamed')],
    ['PUT', '/request', 'text/plain;charset=UTF-8', Buffer.from('text')],
    ['GET', '/get', undefined, Buffer.alloc(0)],
  ])
  expect(api.seen[0].headers['x-mine']).toBe('yes')
  expect(new Set(api.seen.map(({ key }) => key)).size).toBe(7)
})

test('each attempt at a form has the same bytes and headers', async () => {
  const { api, send, pass } = await setUp()
  const body = new FormData()
  body.set('photo', new File([new Uint8Array(20_000).fill(200)], 'photo.jpg'))
  api.script.push('drop', 'drop')
  await send('/upload', { body })
  await pass(3000)

  const [first, ...others] = api.seen
  expect(others).toEqual([first, first])
  const form = await new Response(first.body, { headers: first.headers }).formData()
  expect(form.get('photo')).toMatchObject({ name: 'photo.jpg', size: 20_000 })
})

test('a refused call does not let later ones overtake a slow one', async () => {
  const { api, send, seen } = await setUp()
  const { readable, writable } = new TransformStream()
  void send('/slow', { body: readable })
  await expect(send('/bad', { body: {} })).rejects.toThrow('json')
  const last = send('/last')
  await new Promise(setImmediate)
  await writable.close()
  await last
  await seen(2)
  expect(api.paths).toEqual(['/slow', '/last'])
})

test('the idempotency key changes with the content or after a refusal, and only then', async () => {
  const { api, queue, send, settled } = await setUp()
  api.script.push(503, 422, 503, 422, 200)
  await send('/note', { key: 'note', body: 'one' })
  await settled()
  const { id } = await send('/note', { key: 'note', replace: true, body: 'two' })
  await settled()
  await queue.retry(id)
  await settled()
  await queue.retry(id)
  await settled()
  await queue.retry(id, { item: { ...(await queue.get(id)).item, body: 'three' } })
  await settled()

  expect(api.seen.map(({ body }) => `${body}`)).toEqual(['one', 'two', 'two', 'two', 'three'])
  const keys = api.seen.map(({ key }) => key)
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 2, 2, 4])
})

test('the key can be your own, go by another name, be quoted, or be left out', async () => {
  const sent = async (options, headers?) => {
    const { api, send } = await setUp(options)
    await (await send('/', { headers })).response()
    return api.seen[0]
  }
  expect((await sent({}, { 'Idempotency-Key': 'mine' })).key).toBe('mine')
  expect((await sent({ idempotencyHeader: 'X-Id' })).headers['x-id']).toMatch(/-0$/)
  expect((await sent({ quoteIdempotencyKey: true })).key).toMatch(/^"\w+-0"$/)
  expect((await sent({ idempotencyHeader: false })).key).toBeUndefined()
})

const huge = new Blob(Array(101).fill(new Blob([new Uint8Array(2 ** 20)])))

test.each([
  [{ headers: { authorization: 'Bearer secret' } }, 'credentials option'],
  [{ headers: [['COOKIE', 'session=secret']] }, 'Cookie header'],
  [{ body: { title: 'x' } }, 'json instead'],
  [{ body: 'x', json: 1 }, 'not both'],
  [{ method: 'GET', body: 'x' }, 'cannot be stored'],
  [{ mode: 'no-cors' }, 'no-cors'],
  [{ redirect: 'manual' }, 'follow'],
  [{ grop: 'a' }, 'Unknown option "grop"'],
  [{ group: '' }, 'must be text'],
  [{ owner: 'ann' }, 'outbox option owner'],
  [{ eta: '+5 secnds' }, 'secnds'],
  [{ body: huge }, 'larger than'],
])('refuses %j, and stores nothing', async (init, message) => {
  const { queue, send } = await setUp()
  const error = await send('/', init).catch((thrown) => thrown)
  expect(error).toMatchObject({ name: 'QueueError', queue: 'requests' })
  expect(error.message).toContain(message)
  expect(error.message).not.toContain('secret')
  expect((await queue.stats()).totals.pushed).toBe(0)
})

test('a stream is stored whole, and read no further than the limit', async () => {
  const streamOf = (chunks, size) => {
    const source = {
      read: 0,
      pull: (to) =>
        source.read++ < chunks ? to.enqueue(new Uint8Array(size).fill(7)) : to.close(),
    }
    return { source, init: { method: 'POST', body: new ReadableStream(source) } }
  }
  const url = 'https://api.example/'
  expect((await captureRequest(url, streamOf(2, 50).init, { maxBytes: 100 })).body).toEqual(
    new Uint8Array(100).fill(7),
  )
  const { source, init } = streamOf(1000, 50)
  await expect(captureRequest(url, init, { maxBytes: 100 })).rejects.toMatchObject({
    code: 'TOO_LARGE',
  })
  expect(source.read).toBeLessThan(10)
})

test('refuses a Request with credentials, other schemes, and an aborted call', async () => {
  const { url, queue, box, send } = await setUp()
  const signed = new Request(url, { headers: { Authorization: 'x' } })
  await expect(box.send(signed)).rejects.toThrow('Authorization header')
  await expect(box.send('data:,x')).rejects.toThrow('http or https')
  await expect(send('/', { signal: AbortSignal.abort(new Error('no')) })).rejects.toThrow('no')
  expect((await queue.stats()).totals.pushed).toBe(0)
})

test.each([
  [{ credentials: () => ({}) }, 'needs owner'],
  [{ owner: 'ann' }, 'must be a function'],
  [{ timeout: 0 }, 'timeout'],
  [{ backoff: 'soon' }, 'backoff'],
  [{ concurrency: 0 }, 'concurrency'],
  [{ idempotencyHeader: 'a b' }, 'idempotencyHeader'],
  [{ quoteIdempotencyKey: 'yes' }, 'true or false'],
  [{ retries: 3 }, 'Unknown option'],
])('outbox refuses the options %j', async (options, message) => {
  const { queue } = await setUp()
  expect(() => outbox(queue, options)).toThrow(message)
})

test("meta may hold what an item may, and no less than the queue's codec knows", async () => {
  class Money {
    cents = 5
  }
  const plain = await setUp()
  await expect(plain.send('/', { meta: { price: new Money() } })).rejects.toThrow(
    'meta.price is an instance of Money',
  )
  const meta = { file: new File(['x'], 'x.txt'), tags: ['a'] }
  const sending = plain.send('/', { meta, delay: '1 hour' })
  meta.tags.push('b')
  const { item } = await plain.queue.get((await sending).id)
  expect([item.meta.file.name, item.meta.tags]).toEqual(['x.txt', ['a']])

  const codec = {
    name: 'money',
    encode: (request) => ({
      ...request,
      meta: request.meta instanceof Money && request.meta.cents,
    }),
    decode: (request) => ({
      ...request,
      meta: Object.assign(new Money(), { cents: request.meta }),
    }),
  }
  const { queue, send } = await setUp({}, { codec })
  const { id } = await send('/', { meta: new Money(), delay: '1 hour' })
  expect((await queue.get(id)).item.meta).toStrictEqual(new Money())
})

test('a form is encoded as fetch would encode it', async () => {
  let seed = 1
  const pick = (from) => {
    seed = (seed * 48_271) % 2_147_483_647
    return from[seed % from.length]
  }
  const text = () =>
    Array.from({ length: 4 }, () => pick([...'a"\\;é😀% \r\n', '\r\n', ''])).join('')
  const withoutBoundary = (bytes, type) =>
    `${Buffer.from(bytes)}`.replaceAll(type.split('=')[1], '').trimEnd()
  for (let round = 0; round < 200; round++) {
    const body = new FormData()
    body.append(text(), text())
    body.append(text(), new File([text()], `f${text()}`, { type: pick(['', 'image/png']) }))
    const init = { method: 'POST', body }
    const own = await captureRequest('https://api.example/', init, { maxBytes: 1000 })
    const usual = new Request('https://api.example/', init)
    expect(withoutBoundary(own.body, own.headers['content-type'])).toBe(
      withoutBoundary(await usual.arrayBuffer(), usual.headers.get('content-type')),
    )
  }
})

test("a relative URL is read against the page's base, where Request does not know it", async () => {
  const { api, url, box } = await setUp()
  vi.stubGlobal('document', Object.assign(new EventTarget(), { baseURI: `${url}/app/` }))
  onTestFinished(() => vi.unstubAllGlobals())
  await (await box.send('notes')).response()
  expect(api.paths).toEqual(['/app/notes'])
})

test("another job's result becomes a response without Response.json, which Safari 16 lacks", async () => {
  const json = vi.spyOn(Response, 'json').mockReturnValue(undefined)
  onTestFinished(() => json.mockRestore())
  expect(await reviveResponse({ id: 7 }, 'a').json()).toEqual({ id: 7 })
})
