import { text } from 'node:stream/consumers'
import { expect, test } from '@playwright/test'
import { run, serveWrangler } from '../install/processes.ts'
import { newProject } from '../install/project.ts'
import { startServer } from '../support/server.ts'

const TOKEN = 'a-secret-that-only-this-test-knows'

test('the scheduler is ready to deploy, and calls back on time until it gets through @long', async ({
  page,
}) => {
  const project = await newProject('examples/scheduler')
  await run(project, ['tsc'])
  const plan = await run(project, ['wrangler', 'deploy', '--dry-run'])
  expect(plan).toMatch(/env\.QUEUES \(Scheduler\)/)
  expect(plan).not.toMatch(/warning/i)

  const calls = []
  const receiver = await startServer({
    routes: {
      async '/hook'(request, response) {
        calls.push({
          at: Date.now(),
          key: request.headers['idempotency-key'],
          body: await text(request),
        })
        response.writeHead(calls.length === 1 ? 503 : 200).end()
      },
    },
  })
  await using _ = { [Symbol.asyncDispose]: receiver.close }
  await using worker = await serveWrangler(project, '--var', `DUEQ_TOKEN:${TOKEN}`)
  const send = async (method: string, path: string, body: object) => {
    const response = await fetch(`${worker.url}/queues/tasks${path}`, {
      method,
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    expect(response.ok).toBe(true)
    return response.json().catch(() => undefined)
  }

  const pushedAt = Date.now()
  const { id } = await send('POST', '/push', {
    item: { url: `${receiver.url}/hook`, body: { n: 1 } },
    eta: '+1 second',
  })
  await send('POST', '/push', { item: { url: `${receiver.url}/missing` } })
  await send('POST', '/push', { item: null })
  await send('PUT', '/schedules/report', {
    item: { url: receiver.url },
    cron: '0 9 29 2 *',
    timeZone: 'Europe/Oslo',
  })
  await expect.poll(() => calls).toMatchObject(Array(2).fill({ key: id, body: '{"n":1}' }))
  expect(calls[0].at).toBeGreaterThanOrEqual(pushedAt + 1000)

  await page.goto(`${worker.url}/inspector#queue=tasks`)
  await page.getByLabel('Token').fill(TOKEN)
  await page.keyboard.press('Enter')
  await expect(page.getByText('0 9 29 2 * (Europe/Oslo)')).toBeVisible()
  await expect(page.getByRole('radio', { name: /^all 2/i })).toBeAttached()
  await expect(page.getByRole('region', { name: 'Jobs' }).locator('tbody tr')).toContainText([
    /failed.*(answered 404|needs a whole url)/,
    /failed.*(answered 404|needs a whole url)/,
  ])
})
