import { afterEach, expect, test, vi } from 'vitest'
import { setUp } from '../../../../e2e/outbox/rig.ts'
import { setAwakeTimer } from '../time/awake-timer.ts'
import { ManualClock } from '../time/manual-clock.ts'

const PHOTO = new Uint8Array(2 * 2 ** 20)

afterEach(() => vi.unstubAllGlobals())

/** Puts `fetch` on a link whose speed all uploads share. */
function slowLink(clock, kbitPerSecond) {
  const link = { arrived: [], aborted: 0, started: 0 }
  const uploads = new Set()
  vi.stubGlobal('fetch', (request, { signal }) => {
    link.started++
    return new Promise((resolve, reject) => {
      const upload = { left: PHOTO.length, path: new URL(request.url).pathname, resolve }
      uploads.add(upload)
      signal.addEventListener('abort', () => {
        if (uploads.delete(upload)) link.aborted++
        reject(signal.reason)
      })
    })
  })
  const run = async (seconds) => {
    for (let second = 0; second < seconds; second++) {
      await clock.advance(1000)
      const share = (kbitPerSecond * 125) / uploads.size
      for (const upload of uploads) {
        upload.left -= share
        if (upload.left > 0) continue
        uploads.delete(upload)
        link.arrived.push(upload.path)
        upload.resolve(new Response(null, { status: 201 }))
      }
    }
  }
  return { link, run }
}

test.each([320, 64])('eight photos in eight groups all arrive at %i kbit/s', async (speed) => {
  const { clock, send } = await setUp()
  const { link, run } = slowLink(clock, speed)
  for (let at = 0; at < 8; at++) await send(`/${at}`, { body: PHOTO, group: `g${at}` })
  await run(Math.ceil((8 * PHOTO.length) / (speed * 125)) + 20)
  expect([link.arrived.length, link.aborted]).toEqual([8, 0])
})

test('the first photo arrives as soon as it would alone', async () => {
  const { clock, send } = await setUp()
  const { link, run } = slowLink(clock, 320)
  for (let at = 0; at < 4; at++) await send(`/${at}`, { body: PHOTO, group: `g${at}` })
  await run(55)
  expect(link.arrived).toEqual(['/0'])
})

test('an upload that hangs holds up no small request, and other uploads not for long', async () => {
  const { api, clock, send, seen } = await setUp()
  api.script.push('hang')
  await send('/hangs', { body: PHOTO, group: 'a' })
  await seen(1)
  const photo = await send('/photo', { body: PHOTO, group: 'b' })
  await (await send('/small')).response()
  await clock.advance('130 seconds')
  await photo.response()
  expect(api.paths).toEqual(['/hangs', '/small', '/photo'])
})

test('an upload that waits for its turn starts neither after stop nor after it expires', async () => {
  const { clock, queue, box, send } = await setUp()
  const { link, run } = slowLink(clock, 320)
  await send('/first', { body: PHOTO, group: 'a' })
  const { id } = await send('/expires', { body: PHOTO, group: 'b', expires: '10 seconds' })
  await send('/second', { body: PHOTO, group: 'c' })
  await send('/third', { body: PHOTO, group: 'd' })
  await run(60)
  const stopped = box.stop()
  await run(60)
  await stopped
  expect([link.started, link.arrived]).toEqual([2, ['/first', '/second']])
  expect((await queue.get(id)).attempt).toBe(1)
})

test('a server that takes 90 seconds is waited for in the end', async () => {
  const { clock, queue, send } = await setUp()
  vi.stubGlobal(
    'fetch',
    () => new Promise((resolve) => clock.setTimer(() => resolve(new Response(null)), 90_000)),
  )
  await send('/')
  await clock.advance('5 minutes')
  expect(await queue.count()).toBe(0)
})

test.each([0, 50_000])(
  'time spent frozen, from %i ms on, is not counted as time out',
  async (frozenAt) => {
    const clock = new ManualClock()
    const expire = vi.fn()
    setAwakeTimer(clock, expire, 60_000)
    await clock.advance(frozenAt)
    // On waking, a timer that is overdue fires at once.
    clock.set(clock.now() + 60 * 60_000)
    await clock.advance(15_000)
    expect(expire).not.toHaveBeenCalled()
    await clock.advance(45_000)
    expect(expire).toHaveBeenCalledOnce()
  },
)
