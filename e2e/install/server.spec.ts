import { cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { oldestNode } from '../../scripts/oldest-node.mjs'
import { run, serveWrangler } from './processes.ts'
import { newProject } from './project.ts'

const DONE = '2 pushed, 1970, 42, 0 left, by'
const TOKEN = 'a-secret-that-only-this-test-knows'

/** Runs a module on the oldest Node that dueq supports. It has to end by itself. */
async function runModule(project: string, code: string) {
  await writeFile(join(project, 'script.js'), code)
  return (await run(project, [await oldestNode(), 'script.js'])).trim()
}

test('in a fresh wrangler project, and against it from Node and the command', async () => {
  const project = await newProject('e2e/install/worker')
  await cp(new URL('app/src/main-job.js', import.meta.url), join(project, 'src/main-job.js'))
  await writeFile(join(project, '.dev.vars'), `DUEQ_TOKEN=${TOKEN}\n`)
  await using wrangler = await serveWrangler(project)
  const { url } = wrangler

  expect(await (await fetch(`${url}/main-job`)).text()).toBe(`${DONE} rpc`)
  expect((await fetch(`${url}/queues`)).status).toBe(401)
  const printed = await runModule(
    project,
    `import { openQueue } from 'dueq/client'
     import { mainJob } from './src/main-job.js'
     const queue = openQueue('outside', ${JSON.stringify({ url, token: TOKEN })})
     console.log(await mainJob(queue))
     await queue.push('for the command')`,
  )
  expect(printed).toMatch(new RegExp(`^${DONE} (http|websocket)$`))
  const dueq = async (...args: string[]) =>
    run(project, [await oldestNode(), 'node_modules/.bin/dueq', ...args], {
      DUEQ_URL: url,
      DUEQ_TOKEN: TOKEN,
    })
  expect(await dueq('pop', 'outside')).toContain('for the command')
  await dueq('push', 'outside', '--text', 'for a program')
  expect(await dueq('work', 'outside', '--until-empty', '--', 'cat')).toContain('for a program')
  expect(JSON.parse(await dueq('stats', 'outside', '--json'))).toMatchObject({
    outstanding: 0,
    failed: 0,
  })
  expect(wrangler.output()).not.toMatch(/warning|error/i)
})

test('in Node, in memory', async () => {
  const printed = await runModule(
    await newProject('e2e/install/app'),
    `import { openQueue } from 'dueq/memory'
     import { mainJob } from './src/main-job.js'
     console.log(await mainJob(openQueue('jobs')))`,
  )
  expect(printed).toBe(`${DONE} direct`)
})

test("the React example's badge renders on a server", async () => {
  const project = await newProject('examples/react-badge')
  await run(project, ['esbuild', 'src/pending-badge.tsx', '--outfile=badge.js'])
  const printed = await runModule(
    project,
    `import { openQueue } from 'dueq/browser'
     import { createElement } from 'react'
     import { renderToString } from 'react-dom/server'
     import { PendingBadge } from './badge.js'
     console.log(renderToString(createElement(PendingBadge, { queue: openQueue('jobs') })))`,
  )
  expect(printed).toBe('<output>Checking…</output>')
})

test('importing what a page imports does no harm on a server', async () => {
  const printed = await runModule(
    await newProject('e2e/install/app'),
    `const globals = () => Object.getOwnPropertyNames(globalThis).join()
     const before = globals()
     for (const entry of ['', '/browser', '/worker', '/service-worker', '/inspector', '/client', '/memory']) {
       await import('dueq' + entry)
     }
     const queue = (await import('dueq/browser')).openQueue('jobs')
     console.log(globals() === before, queue.snapshot(), await queue.push(1).catch((e) => e.code))`,
  )
  expect(printed).toBe('true undefined UNAVAILABLE')
})
