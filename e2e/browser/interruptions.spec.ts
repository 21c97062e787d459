// A consumer in a tab that is busy, stuck, frozen or killed.
import { expect } from '@playwright/test'
import { BACKENDS, freeze, kill, test, thaw, until } from './device.ts'

const LEASE_MS = 2000
const TAKE = 'q.reserve({ wait: "90s", lease: "1 hour" }).then((it) => it?.job)'

/** Pushes a job with one attempt, and waits until `hold` is running it. */
async function startJob(page, options = {}) {
  const id = await page.evaluate('q.push("job", { maxAttempts: 1 })')
  await page.evaluate((given) => void q.work(hold, given), {
    lease: LEASE_MS,
    concurrency: 2,
    ...options,
  })
  await until(page, 'runs.length')
  return id
}

/** Runs in the page. A request that is not async keeps the thread, and leaves the CPU alone. */
function workBusily(lease) {
  const handler = (_, job) => {
    runs.push({ job })
    const request = new XMLHttpRequest()
    request.open('GET', '/busy', false)
    request.send()
    return job.attempt
  }
  q.work(handler, { lease, concurrency: 2 })
}

/** Gives a function that frees the page, once it is busy. */
async function makeBusy(device, page, lease) {
  const busy = Promise.withResolvers()
  device.server.routes['/busy'] = (_, response) => busy.resolve(() => response.end())
  await page.evaluate(workBusily, lease)
  return busy.promise
}

const get = (page, id) => page.evaluate((id) => q.get(id), id)
const resultOf = (page, id) => page.evaluate((id) => q.result(id, { wait: '30s' }), id)

for (const backend of BACKENDS) {
  const isLocal = backend !== 'dueq/client'

  /** A browser hides a page before it freezes it. Only a remote queue needs that time to hear. */
  async function putAway(device, page) {
    if (!isLocal) {
      await device.blankTab()
      await until(page, 'document.hidden')
      await page.evaluate('q.count()')
    }
    await freeze(page)
  }

  test(`a busy handler runs once, with ${backend} @long`, async ({ device }) => {
    const page = await device.tab(backend, 'jobs', 'window')
    const id = await page.evaluate('q.push("job")')
    const free = await makeBusy(device, page, LEASE_MS * 2)
    const busyAt = Date.now()
    // It opens late, so with no SharedWorker its engine has never heard from the busy tab.
    const other = await device.tab(backend, 'jobs', 'window')
    // A remote queue cannot see that the tab lives, and would give its job to another.
    if (isLocal) await other.evaluate('void q.work(() => "stolen")')
    await until(other, `Date.now() > ${busyAt + 5 * LEASE_MS}`)
    free()
    expect(await resultOf(other, id)).toBe(1)
    expect(await page.evaluate('[runs.length, errors]')).toEqual([1, []])
  })

  test(`a tab that is stuck for good loses its job, with ${backend} @long`, async ({ device }) => {
    const other = await device.tab(backend, 'jobs', 'window')
    const page = await device.tab(backend, 'jobs', 'window')
    await page.evaluate('q.push("job")')
    await makeBusy(device, page, LEASE_MS / 2)
    expect(await other.evaluate(TAKE)).toMatchObject({
      failures: 1,
      error: { name: 'LeaseExpired' },
    })
  })

  test(`a frozen tab goes on with its job, past its timeout, with ${backend} @long`, async ({
    device,
  }) => {
    const page = await device.tab(backend)
    const timeout = 6000
    const id = await startJob(page, { timeout })
    const startedAt = Date.now()
    await putAway(device, page)
    await expect.poll(() => Date.now() - startedAt).toBeGreaterThan(timeout + 6000)
    await thaw(page)
    await expect.poll(() => get(page, id)).toMatchObject({ state: 'reserved', failures: 0 })
    await page.evaluate('runs[0].resolve(runs[0].job.signal.aborted)')
    expect(await resultOf(page, id)).toBe(false)
    expect(await page.evaluate('[runs.length, errors]')).toEqual([1, []])
  })

  test(`a request that a freeze broke costs no attempt, with ${backend} @long`, async ({
    device,
  }) => {
    const page = await device.tab(backend)
    await startJob(page)
    await putAway(device, page)
    await thaw(page)
    await page.evaluate('runs[0].reject(new Error("The socket closed."))')
    await until(page, 'runs.length === 2')
    expect(await page.evaluate('runs[1].job.failures')).toBe(0)
  })

  test(`a tab opened later gets a frozen tab's job after one lease, with ${backend} @long`, async ({
    device,
  }) => {
    const page = await device.tab(backend)
    const lease = 3 * LEASE_MS
    await startJob(page, { lease })
    await putAway(device, page)
    const frozenAt = Date.now()
    const other = await device.tab(backend)
    expect(await other.evaluate(TAKE)).toMatchObject({ attempt: 2, failures: 0 })
    // A tab that was only busy would have had ten.
    expect(Date.now() - frozenAt).toBeLessThan(8 * lease)
    await thaw(page)
    await until(page, 'runs[0].job.signal.reason?.code === "LEASE_LOST"')
  })

  test(`a hidden tab that is killed costs no attempt, with ${backend} @long`, async ({
    device,
  }) => {
    // The first tab's process runs the SharedWorker.
    const other = await device.tab(backend)
    const page = await device.tab(backend)
    const id = await startJob(page)
    await other.bringToFront()
    await until(page, 'document.hidden')
    await get(page, id)
    await kill(page)
    expect(await other.evaluate(TAKE)).toMatchObject({ attempt: 2, failures: 0 })
  })

  if (!isLocal) continue
  test(`a hidden tab is excused for a lease that it holds by hand, with ${backend} @long`, async ({
    device,
  }) => {
    const first = await device.tab(backend)
    const page = await device.tab(backend)
    await page.evaluate('q.reserve()')
    const other = await device.tab(backend)
    await other.evaluate('q.push("job", { maxAttempts: 1 })')
    await page.evaluate('q.reserve({ lease: "1 hour" }).then(() => {})')
    // No engine is left that heard of it being hidden.
    await Promise.all([first.close(), other.close()])
    await device.blankTab()
    await kill(page)
    const next = await device.tab(backend)
    expect(await next.evaluate('q.reserve({ wait: "10s" }).then((it) => it?.job)')).toMatchObject({
      failures: 0,
    })
  })
}
