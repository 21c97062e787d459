import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { manifest } from '../../scripts/project.mjs'
import { tempDir } from '../support/temp.ts'
import { run, serveWrangler } from './processes.ts'
import {
  GIT_SOURCE,
  newProject,
  npmInstall,
  onOldestNode,
  packageSource,
  sampleOf,
} from './project.ts'

async function expectToRun(project: string) {
  const variables = await onOldestNode()
  const script = `import { openQueue } from 'dueq/memory'
    const queue = openQueue('jobs')
    await queue.push(process.version)
    console.log(await queue.pop())`
  const printed = await run(project, ['node', '--input-type=module', '-e', script], variables)
  expect(printed.trim()).toBe(manifest.engines.node.replace('>=', 'v'))
  expect(await run(project, ['node_modules/.bin/dueq', '--help'], variables)).toContain('push')
}

test('npm builds it from git on the oldest Node @long', async () => {
  test.slow()
  const project = tempDir('project')
  await writeFile(join(project, 'package.json'), '{}')
  await npmInstall(project, [GIT_SOURCE], await onOldestNode())
  await expectToRun(project)
})

test('Yarn 1, which enforces engines, installs it on the oldest Node @long', async () => {
  test.slow()
  const [tools, project] = [tempDir('yarn'), tempDir('project')]
  for (const folder of [tools, project]) await writeFile(join(folder, 'package.json'), '{}')
  await npmInstall(tools, ['yarn@1.22.22'])
  const variables = {
    ...(await onOldestNode()),
    YARN_CACHE_FOLDER: join(tools, 'cache'),
    YARN_REGISTRY: (await run(tools, ['npm', 'config', 'get', 'registry', '--silent'])).trim(),
  }
  const yarn = join(tools, 'node_modules/.bin/yarn')
  await run(project, [yarn, 'add', '--non-interactive', await packageSource()], variables)
  await expectToRun(project)
})

/** The first and the latest release of each major version that package.json allows. */
const HONOS = manifest.peerDependencies.hono
  .split(' || ')
  .flatMap((range) => [range.slice(1), range])

for (const version of HONOS) {
  test(`the manual's mount compiles and runs in an app on Hono ${version} @long`, async () => {
    const project = await newProject('e2e/install/worker', `hono@${version}`)
    const mount = sampleOf('docs/http.md', "new Hono().route('/api'").replace(
      /declare (function userOf.*)/,
      "async $1 { return request.headers.get('user') ?? undefined }",
    )
    await writeFile(join(project, 'src/app.ts'), `${mount}export { QueueObject } from 'dueq/edge'`)
    const options = '--noEmit --strict --skipLibCheck --module preserve --lib es2022'.split(' ')
    await run(project, ['tsc', ...options, '--types', '@cloudflare/workers-types', 'src/app.ts'])

    await using wrangler = await serveWrangler(project, 'src/app.ts')
    const origin = 'https://app.example.com'
    const call = (user: string, path: string, body?: string) =>
      fetch(`${wrangler.url}/api/queues/ann%2Fmail/${path}`, {
        method: 'POST',
        headers: { user, origin, 'content-type': 'application/json' },
        body,
      })
    const pushed = await call('ann', 'push', '{"item":"hello"}')
    expect(pushed.ok, await pushed.text()).toBe(true)
    expect(pushed.headers.get('access-control-allow-origin')).toBe(origin)
    expect(await (await call('bob', 'pop')).json()).toMatchObject({
      error: { code: 'UNAUTHORIZED' },
    })
    expect(await (await call('ann', 'pop')).text()).toContain('"hello"')
  })
}
