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

test('Firefox refuses the whole of a push that passes the quota', async () => {
  let report: unknown
  const server = await startServer({
    routes: {
      '/': `<script type="module">
        const result = await (${pushPastQuota})().catch(String)
        fetch('/report?' + encodeURIComponent(JSON.stringify(result)))</script>`,
      '/report': (request, response) => {
        report = JSON.parse(decodeURIComponent(request.url.split('?')[1]))
        response.end()
      },
    },
  })
  const firefox = await launchFirefox({ 'dom.quotaManager.temporaryStorage.fixedLimit': QUOTA_KIB })
  try {
    await firefox.open(server.url)
    await expect.poll(() => report, { timeout: 90_000 }).toBeDefined()
    expect(report).toEqual({ codes: ['STORAGE_FULL', 'STORAGE_FULL'], items: ['kept'], failed: 0 })
  } finally {
    await firefox.close()
    await server.close()
  }
})
