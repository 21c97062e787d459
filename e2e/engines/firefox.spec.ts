import { expect, test } from '@playwright/test'
import { testBrowser } from '../conformance/browser-tests.ts'
import { launchFirefox } from '../support/firefox.ts'
import { startServer } from '../support/server.ts'

testBrowser('Firefox')

const QUOTA_KIB = 10 * 1024

/** Runs in the page. Each push is several records, of which the last and smallest would fit. */
async function pushPastQuota() {
  const { openQueue } = await import('/dueq/browser.js')
  const noise = (bytes) => crypto.getRandomValues(new Uint8Array(bytes))
  const queue = openQueue('jobs')
  await queue.push('kept')
  const codeOf = (call) =>
    call.then(
      () => 'no error',
      (error) => error.code,
    )
  const large = new Blob(Array.from({ length: 280 }, () => noise(50_000)))
  const many = Array.from({ length: 4000 }, () => noise(3000))
  const codes = [await codeOf(queue.push(large)), await codeOf(queue.pushMany(many))]
  return { codes, items: await queue.popMany(9), failed: await queue.count('failed') }
}

/** Runs in the page. Each push is one record, whose transaction is told to commit early. */
async function pushSinglyPastQuota() {
  const { openQueue } = await import('/dueq/browser.js')
  const queue = openQueue('jobs')
  let pushed = 0
  const push = () => queue.push(crypto.getRandomValues(new Uint8Array(5000))).then(() => pushed++)
  for (let n = 0; n < 5; n++) await push()
  // Something else takes nearly all the room, so that it runs out between two checkpoints.
  const cache = await caches.open('other')
  try {
    for (let n = 0; ; n++) {
      await cache.put(`/${n}`, new Response(crypto.getRandomValues(new Uint8Array(65_000))))
    }
  } catch {}
  let code: string | undefined
  while (!code && pushed < 500) ({ code } = await push().catch((error) => error))
  await caches.delete('other')
  const stored = await openQueue('jobs', { worker: false }).count()
  return { code, lost: pushed - stored }
}

/** What `script` returns in a Firefox that has little room. */
async function underQuota(script, preferences = {}) {
  let report: unknown
  const server = await startServer({
    routes: {
      '/': `<script type="module">
        const result = await (${script})().catch(String)
        fetch('/report?' + encodeURIComponent(JSON.stringify(result)))</script>`,
      '/report': (request, response) => {
        report = JSON.parse(decodeURIComponent(request.url.split('?')[1]))
        response.end()
      },
    },
  })
  const firefox = await launchFirefox({
    'dom.quotaManager.temporaryStorage.fixedLimit': QUOTA_KIB,
    ...preferences,
  })
  try {
    await firefox.open(server.url)
    await expect.poll(() => report, { timeout: 90_000 }).toBeDefined()
    return report
  } finally {
    await firefox.close()
    await server.close()
  }
}

test('Firefox refuses the whole of a push that passes the quota', async () => {
  expect(await underQuota(pushPastQuota)).toEqual({
    codes: ['STORAGE_FULL', 'STORAGE_FULL'],
    items: ['kept'],
    failed: 0,
  })
})

test('Firefox does not pass off a single push past the quota as stored', async () => {
  // A value with a file of its own fails in its request, and not only as the transaction commits.
  const inFiles = { 'dom.indexedDB.dataThreshold': 1000 }
  expect(await underQuota(pushSinglyPastQuota, inFiles)).toEqual({
    // Firefox does not always say that a file failed for want of room.
    code: expect.stringMatching(/^STORAGE/),
    lost: 0,
  })
})
