// What an app's own unit tests do with dueq, under a DOM emulator and fake-indexeddb.
import 'fake-indexeddb/auto'
import { forward, outbox } from 'dueq'
import { listQueues, openQueue, storageStatus } from 'dueq/browser'
import { openQueue as openInMemory } from 'dueq/memory'
import { afterEach, expect, it, onTestFinished, vi } from 'vitest'

let queuesMade = 0

function newQueue(open = openQueue) {
  const queue = open(`jobs-${queuesMade++}`)
  onTestFinished(() => queue.close())
  return queue
}

/** Replaces `fetch` as a test would, and returns the calls that it gets. */
function mockFetch() {
  const calls = []
  vi.stubGlobal('fetch', async (input, init) => {
    const request = new Request(input, init)
    const { url, method } = request
    const type = request.headers.get('content-type')
    calls.push({ url, method, type, body: await request.text() })
    return new Response('{"id":7}', {
      status: 201,
      headers: { 'content-type': 'application/json' },
    })
  })
  return calls
}

const photo = () => new File(['pixels'], 'photo.jpg', { type: 'image/jpeg', lastModified: 5 })

export function testInEmulatedDom() {
  afterEach(() => vi.unstubAllGlobals())

  it('pushes, works and keeps what is left', async () => {
    const queue = newQueue()
    const id = await queue.push(21, { delay: 10 })
    const consumer = queue.work((item) => item * 2)
    expect(await queue.result(id)).toBe(42)
    await consumer.stop()
    await queue.push({ at: new Date(0), bytes: new Uint8Array([1]), tags: new Set(['a']) })
    await queue.close()

    expect(await listQueues({ prefix: queue.name })).toEqual([queue.name])
    expect(await storageStatus()).toMatchObject({ persistent: false })
    const reopened = newQueue(() => openQueue(queue.name))
    expect(await reopened.pop()).toEqual({
      at: new Date(0),
      bytes: new Uint8Array([1]),
      tags: new Set(['a']),
    })
  })

  it.each([
    ['dueq/browser', openQueue],
    ['dueq/memory', openInMemory],
  ])('keeps a File and a Blob, in %s', async (_entry, open) => {
    const queue = newQueue(open)
    const large = 'é'.repeat(100_000)
    await queue.pushMany([photo(), { blob: new Blob([large], { type: 'text/plain' }) }])
    const [file, { blob }] = await queue.popMany(2)
    expect(file).toBeInstanceOf(File)
    expect([file.name, file.type, file.lastModified]).toEqual(['photo.jpg', 'image/jpeg', 5])
    expect([await file.text(), blob.type, await blob.text()]).toEqual([
      'pixels',
      'text/plain',
      large,
    ])
  })

  it('still refuses a File that would come back changed', async () => {
    class Photo extends File {}
    const queue = newQueue()
    await expect(queue.push(new Photo([], 'a'))).rejects.toThrow('an instance of Photo')
    await expect(queue.push(Object.assign(photo(), { preview: 'x' }))).rejects.toThrow('"preview"')
  })

  it('forwards', async () => {
    const [local, remote] = [newQueue(), newQueue(openInMemory)]
    const forwarding = forward(local, remote)
    await local.push('report')
    expect(await remote.pop({ wait: Infinity })).toBe('report')
    await forwarding.stop()
  })

  it('sends to a relative URL', async () => {
    const calls = mockFetch()
    const box = outbox(newQueue(), { owner: false })
    const { response } = await box.send('/api/x', { method: 'POST', json: { text: 'Milk' } })
    expect(await (await response()).json()).toEqual({ id: 7 })
    expect(calls).toMatchObject([{ url: `${location.origin}/api/x`, body: '{"text":"Milk"}' }])
  })

  it('sends a File, FormData and URLSearchParams', async () => {
    const calls = mockFetch()
    const box = outbox(newQueue(), { owner: false })
    const form = new FormData()
    form.set('title', 'Café')
    form.set('photo', photo())
    for (const body of [photo(), form, new URLSearchParams({ q: 'a b' })]) {
      await (await box.send('/api/x', { method: 'POST', body })).response()
    }
    const [file, multipart, search] = calls
    expect(file).toMatchObject({ type: 'image/jpeg', body: 'pixels' })
    expect(multipart.body).toContain(/boundary=(.+)/.exec(multipart.type)[1])
    expect(multipart.body).toMatch(/name="title"\r\n\r\nCafé\r\n/)
    expect(multipart.body).toMatch(
      /filename="photo.jpg"\r\nContent-Type: image\/jpeg\r\n\r\npixels\r\n/,
    )
    expect(search).toMatchObject({ type: expect.stringContaining('urlencoded'), body: 'q=a+b' })
  })
}
