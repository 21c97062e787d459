import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect } from '@playwright/test'
import { bundle } from '../support/bundle.ts'
import { launchChromium } from '../support/chromium.ts'
import { startServer } from '../support/server.ts'
import { codeOf, range, SECRET, test } from './lab.ts'

const client = () => bundle('packages/edge/src/client.ts', { dueq: 'source' })

test('dueq/client holds neither the engine, its schemas nor Hono', async () => {
  const files = [...(await client()).matchAll(/^\/\/ (\S+\.[jt]s)$/gm)].map(([, file]) => file)
  expect(files).toContain('packages/core/src/queue/client-queue.ts')
  expect(files.filter((file) => /node_modules|\/(engine|storage)\//.test(file))).toEqual([])
})

test('behind a gateway that loses requests and replies, each call takes effect once', async ({
  lab,
}) => {
  let requests = 0
  const queue = lab.open({
    async fetch(url, init) {
      expect(url).not.toContain(SECRET)
      const turn = requests++ % 4
      if (turn === 0) return new Response('Slow down', { status: 429 })
      const response = await fetch(url, init)
      if (turn === 1) return new Response('Bad gateway', { status: 502 })
      const bytes = await response.arrayBuffer()
      return new Response(turn === 2 ? bytes.slice(0, 20) : bytes, response)
    },
  })
  for (const at of range(3)) await queue.push(at)
  expect([await queue.pop(), await queue.popMany(5)]).toEqual([0, [1, 2]])
})

test('what surely never reached a queue fails soon, and says why @long', async ({ lab }) => {
  const answering = (status: number, type = 'text/plain') =>
    lab.open({
      fetch: async () => new Response('no', { status, headers: { 'content-type': type } }),
    })
  const gone = await startServer()
  await gone.close()
  const codes = await Promise.all(
    [
      lab.open({ url: gone.url }).push(1),
      lab.open({ token: () => Promise.reject(new Error('offline')) }).push(1),
      answering(200, 'text/html').push(1),
      answering(502).count(),
      answering(403).push(1),
      lab.open({ url: `${lab.url}/wrong` }).push(1),
      lab.open({ token: `${SECRET}\nx` }).push(1),
    ].map(codeOf),
  )
  expect(codes).toEqual([
    ...Array(4).fill('UNAVAILABLE'),
    'UNAUTHORIZED',
    'INVALID_ARGUMENT',
    'INVALID_ARGUMENT',
  ])
})

test('a clock is refused, since the queue runs by its own', ({ lab }) => {
  expect(() => lab.open({ clock: { now: () => 0 } })).toThrow('takes no clock')
})

test('a Node program with no WebSocket waits by long-poll, and ends with no close @long', async ({
  lab,
}) => {
  const program = `${await client()}
    const queue = openQueue(...JSON.parse(process.argv[2]))
    await queue.push('soon', { delay: 300 })
    console.log(await queue.pop({ wait: '1 minute' }), typeof WebSocket)`
  const given = JSON.stringify([lab.name, { url: lab.url, token: SECRET }])
  const run = async (...flags: string[]) => {
    const running = promisify(execFile)(process.execPath, [
      ...flags,
      '--input-type=module',
      '-',
      given,
    ])
    running.child.stdin?.end(program)
    return (await running).stdout.trim()
  }
  expect(await run('--no-experimental-websocket')).toBe('soon undefined')
  expect(await run()).toBe('soon function')
})

test('a page uses a socket across origins, and when offline fails soon and truthfully @long', async ({
  lab,
}) => {
  const site = await startServer()
  const browser = await launchChromium()
  try {
    const page = await browser.newPage()
    await page.goto(site.url)
    const call = (url: string, transport: string, method: string, ...args: unknown[]) =>
      page.evaluate(
        async ([name, options, method, args]) => {
          const { openQueue } = await import('/dueq/client.js' as string)
          const key = JSON.stringify(options)
          globalThis[key] ??= openQueue(name, options)
          return globalThis[key][method](...args).catch(({ code }) => code)
        },
        [lab.name, { url, token: SECRET, transport }, method, args],
      )
    const open = `${lab.url}/anyone`
    await call(open, 'auto', 'push', 'by request')
    await call(open, 'websocket', 'push', 'by socket')
    expect((await call(open, 'websocket', 'stats')).transport).toBe('websocket')
    await browser.setOffline(true)
    expect(await call(open, 'auto', 'push', 'offline')).toBe('UNAVAILABLE')
    await browser.setOffline(false)
    // The app's own middleware refuses the probe, which has no token.
    expect(await call(`${lab.url}/site/private`, 'http', 'count')).toBe(2)
    // This mount allows no other origin.
    expect(await call(lab.url, 'http', 'push', 'refused')).toBe('UNAVAILABLE')
    expect(await call(open, 'auto', 'popMany', 9)).toEqual(['by request', 'by socket'])
  } finally {
    await browser.close()
    await site.close()
  }
})

test('a page signs in by cookie from an origin that cors names, and never from any other @long', async ({
  lab,
}) => {
  const site = await startServer()
  const browser = await launchChromium()
  try {
    // Cookies take no notice of ports, which origins do.
    await browser.addCookies([{ name: 'user', value: 'ann-1', url: lab.url }])
    const page = await browser.newPage()
    await page.goto(site.url)
    const name = `ann/${lab.name}`
    const roundTrip = (cors: string, transport: string, token?: string) =>
      page.evaluate(
        async ([name, { transport, ...options }]) => {
          const { listQueues, openQueue } = await import('/dueq/client.js' as string)
          const queue = openQueue(name, { transport, ...options })
          const use = async () => {
            await queue.push('later', { delay: 200 })
            const item = await queue.pop({ wait: '1 minute' })
            return [item, ...(await listQueues({ ...options, prefix: name }))]
          }
          return use().catch(({ code }) => code)
        },
        [name, { url: `${lab.url}/cors/${cors}`, transport, token }],
      )
    const { port } = new URL(site.url)
    for (const transport of ['http', 'websocket']) {
      expect(await roundTrip(port, transport)).toEqual(['later', name])
      expect(await roundTrip('any', transport)).toBe('UNAUTHORIZED')
      expect(await roundTrip('1', transport)).toBe('UNAVAILABLE')
    }
    expect(await roundTrip(`any,${port}`, 'http')).toEqual(['later', name])
    expect(await roundTrip('any', 'http', 'ann-2')).toEqual(['later', name])

    const pushByFetch = (cors: string) =>
      page.evaluate(
        (url) =>
          fetch(url, { method: 'POST', body: '{"item":1}', credentials: 'include' }).then(
            ({ status }) => status,
            () => 'blocked',
          ),
        `${lab.url}/cors/${cors}/queues/${encodeURIComponent(name)}/push`,
      )
    expect([await pushByFetch(port), await pushByFetch('any')]).toEqual([201, 'blocked'])
    expect(await lab.open({}, name).count()).toBe(1)
  } finally {
    await browser.close()
    await site.close()
  }
})
