// Each browser has words of its own for a request that got no answer.
import { expect, test } from '@playwright/test'
import { BROWSERS } from '../support/browser.ts'
import { startServer } from '../support/server.ts'

/** Runs in the page. Says for each way to fail whether it was held, or else what was counted. */
async function failEachWay(closedUrl) {
  const { openQueue } = await import('/dueq/browser.js')
  const ways = {
    refused: () => fetch(closedUrl),
    reset: () => fetch('/reset', { method: 'POST', body: 'x' }),
    cutBody: async () => (await fetch('/cut')).json(),
    cutStream: async () => (await fetch('/cut')).body.pipeTo(new WritableStream()),
    module: () => import('/reset'),
    xhr: () =>
      new Promise((onload, onerror) => {
        const request = Object.assign(new XMLHttpRequest(), { onload, onerror })
        request.open('POST', '/reset')
        request.send('x')
      }),
    mistake: () => fetch('/', { body: 'A GET has none.' }),
  }
  const queue = openQueue('jobs', { onError() {} })
  const report = {}
  for (const way of Object.keys(ways)) {
    const id = await queue.push(way)
    await queue.work(ways[way], { limit: 1 }).done
    const { failures, error } = await queue.get(id)
    report[way] = failures === 0 ? 'no attempt' : `${error.name}: ${error.message}`
    await queue.cancel(id)
  }
  return report
}

for (const [engine, launch] of Object.entries(BROWSERS)) {
  test(`in ${engine}, a request with no answer uses no attempt @long`, async () => {
    const closed = await startServer()
    await closed.close()
    let report: unknown
    const server = await startServer({
      routes: {
        '/': `<script type="module">
          const body = JSON.stringify(await (${failEachWay})('${closed.url}').catch(String))
          fetch('/report?' + encodeURIComponent(body))</script>`,
        '/reset': (request) => request.socket.destroy(),
        '/cut': (request, response) => {
          response.writeHead(200, { 'content-type': 'application/json', 'content-length': 99_999 })
          response.write(`[${'1,'.repeat(2000)}`, () => request.socket.end())
        },
        '/report': (request, response) => {
          report = JSON.parse(decodeURIComponent(request.url.split('?')[1]))
          response.end()
        },
      },
    })
    const browser = await launch()
    try {
      await browser.open(server.url)
      await expect.poll(() => report, { timeout: 90_000 }).toBeDefined()
      const held = ['refused', 'reset', 'cutBody', 'cutStream', 'module', 'xhr']
      expect(report).toEqual({
        ...Object.fromEntries(held.map((way) => [way, 'no attempt'])),
        mistake: expect.stringMatching(/^TypeError/),
      })
    } finally {
      await browser.close()
      await server.close()
    }
  })
}
