// A consumer whose requests find no network.
import { expect } from '@playwright/test'
import { BACKENDS, test, until } from './device.ts'

/** A job that runs this much before its pause ends was woken by the network's return. */
const PAUSE_MS = 10_000

/** Runs in the page. A job's result is the time at which it got through. */
async function workOnUploads() {
  const { checkResponse } = await import('dueq')
  q.work(async (url, job) => {
    checkResponse(await fetch(url, { method: 'PUT', body: 'photo' }), job)
    return Date.now()
  })
}

/** Waits until a job has been tried often enough to have a long pause ahead. */
async function heldJob(page, id) {
  const look = () => page.evaluate((id) => q.get(id), id)
  let job: Awaited<ReturnType<typeof look>>
  const isHeld = async () => {
    job = await look()
    return job.state === 'failed' || job.eta > Date.now() + PAUSE_MS
  }
  await expect.poll(isHeld, { timeout: 90_000, intervals: [250] }).toBe(true)
  expect(job).toMatchObject({ state: 'delayed', failures: 0, reason: 'offline' })
  return job
}

async function expectWoken(page, job) {
  const sentAt = await page.evaluate((id) => q.result(id, { wait: '90s' }), job.id)
  expect(sentAt).toBeLessThan(job.eta)
}

test('held jobs use no attempt, and go on reconnecting or at the next visit @long', async ({
  device,
}) => {
  device.server.routes['/upload'] = (_, response) => response.end()
  const run = async (backend, options, reloads) => {
    const name = JSON.stringify([backend, options, reloads])
    const page = await device.tab(backend, name, 'window')
    await page.evaluate(workOnUploads)
    await page.setOfflineMode(true)
    const job = await heldJob(page, await page.evaluate((it) => q.push('/upload', it), options))
    expect(await page.evaluate('errors')).toEqual([])
    if (reloads) await page.goto('about:blank')
    await page.setOfflineMode(false)
    if (reloads) {
      await page.goto(`${device.server.url}/app`)
      await device.open(page, backend, name)
      await page.evaluate(workOnUploads)
    }
    await expectWoken(page, job)
  }
  for (const backend of BACKENDS.slice(0, 2)) {
    const ways = [{}, { maxAttempts: 2 }]
    await Promise.all([...ways.map((it) => run(backend, it, false)), run(backend, {}, true)])
  }
})

test('through dueq/client, a server that gives no answer uses no attempt @long', async ({
  device,
}) => {
  device.server.routes['/upload'] = (request) => request.socket.destroy()
  const page = await device.tab('dueq/client')
  await page.evaluate(workOnUploads)
  const limited = await page.evaluate('q.push("/upload", { maxAttempts: 2 })')
  const job = await heldJob(page, await page.evaluate('q.push("/upload")'))
  expect(await page.evaluate((id) => q.get(id), limited)).toMatchObject({ state: 'failed' })
  await page.setOfflineMode(true)
  device.server.routes['/upload'] = (_, response) => response.end()
  await page.setOfflineMode(false)
  await expectWoken(page, job)
})

test('through dueq/client, a job that ends offline is not run again @long', async ({ device }) => {
  const other = await device.tab('dueq/client', 'jobs', 'window')
  const page = await device.tab('dueq/client', 'jobs', 'window')
  const id = await page.evaluate('q.push("job")')
  await page.evaluate('void q.work(hold, { lease: 2000, concurrency: 2 })')
  // Until it has looked for a second job, and waits on its socket.
  await until(page, 'runs.length && q.stats().then((it) => it.transport === "websocket")')
  await page.evaluate('q.count()')
  await page.setOfflineMode(true)
  await until(page, '!navigator.onLine')
  const endedAt = await page.evaluate('runs[0].resolve("printed"); Date.now()')
  await until(other, 'q.count("ready")')
  await until(page, `Date.now() > ${endedAt + PAUSE_MS}`)
  await page.setOfflineMode(false)
  expect(await other.evaluate((id) => q.result(id, { wait: '90s' }), id)).toBe('printed')
  expect(await page.evaluate('runs.length')).toBe(1)
})
