import { once } from 'node:events'
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { createServer, type Server } from 'node:net'
import { join } from 'node:path'
import { expect, isRunning, STARTED, sh, startedPids, test, UNTIL_GO } from './fixture.ts'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']
const waiting = sh(`${STARTED}; ${UNTIL_GO}`)

/** Signals again and again, since those that come close together count as one. */
function signalUntil(run, signal, isOver) {
  const sendUnlessOver = async () => (await isOver()) || !run.child.kill(signal)
  return expect.poll(sendUnlessOver, { intervals: [100] }).toBe(true)
}

async function expectGracefulStop({ queue, file }, run, stop) {
  await queue.pushMany([1, 2])
  await startedPids(run)
  await stop()
  await expect.poll(() => run.seen.stderr).toContain('Stopping')
  file('go', '')
  const ended = await run
  expect(ended.stderr).not.toContain('Ended')
  expect(await queue.peek(2)).toMatchObject([{ item: 2, attempt: 0 }])
  return ended
}

for (const signal of SIGNALS) {
  test(`${signal} lets the running program finish, and starts no other`, async ({
    dueq,
    queue,
    file,
  }) => {
    const run = dueq(['work', queue.name, ...waiting])
    const ended = await expectGracefulStop({ queue, file }, run, () => run.child.kill(signal))
    expect(ended.code).toBe(0)
  })
}

test('a second signal ends the program, and puts its job back even if it exits with 0', async ({
  dueq,
  queue,
}) => {
  const id = await queue.push(1)
  const run = dueq(['work', queue.name, ...sh(`trap 'exit 0' TERM; ${STARTED}; ${UNTIL_GO}`)])
  const [pid] = await startedPids(run)
  await signalUntil(run, 'SIGINT', () => !isRunning(pid))
  expect(await run).toMatchObject({ code: 130, signal: 'SIGINT' })
  expect(await queue.get(id)).toMatchObject({ state: 'ready', failures: 0 })
})

test('a third signal leaves no program running @long', async ({ dueq, queue }) => {
  await queue.push(1)
  const run = dueq(['work', queue.name, ...sh(`trap '' TERM; ${STARTED}; ${UNTIL_GO}`)])
  const [pid] = await startedPids(run)
  await signalUntil(run, 'SIGTERM', () => run.child.signalCode !== null)
  await expect.poll(() => isRunning(pid)).toBe(false)
})

test.describe('through npm', () => {
  /** npm is held until the command has heard, or the system might merge npm's repeat with it. */
  const ctrlC = async (run) => {
    run.child.kill('SIGSTOP')
    const heard = once(run.child.stderr, 'data')
    run.signalGroup('SIGINT')
    await heard
    run.child.kill('SIGCONT')
  }
  const sigterm = (run) => run.child.kill('SIGTERM')
  const through = (launcher, shell) => ({
    shell: `shift 2; exec ${launcher} "$@"`,
    env: {
      npm_config_script_shell: shell,
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
      npm_config_cache: 'npm-cache',
    },
  })
  const NPX = 'npx --no -- dueq'

  test.beforeEach(({ cli, folder, file }) => {
    mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true })
    chmodSync(cli, 0o755)
    symlinkSync(cli, join(folder, 'node_modules/.bin/dueq'))
    file('package.json', JSON.stringify({ scripts: { dueq: 'true && dueq' } }))
  })

  for (const [title, launcher, shell, stop] of [
    ['npx under bash stops gracefully on one Ctrl-C', NPX, 'bash', ctrlC],
    ['npx under dash stops gracefully on SIGTERM', NPX, 'dash', sigterm],
    ['npx under bash stops gracefully on SIGTERM @long', NPX, 'bash', sigterm],
    ['npx under dash stops gracefully on one Ctrl-C @long', NPX, 'dash', ctrlC],
    ['a script under dash stops gracefully on SIGTERM @long', 'npm run dueq --', 'dash', sigterm],
  ]) {
    test(title, async ({ dueq, queue, file }) => {
      // It runs on a little, so that a repeated signal would find it running.
      const program = sh(`${STARTED}; ${UNTIL_GO}; sleep 0.2`)
      const run = dueq(['work', queue.name, ...program], through(launcher, shell))
      await expectGracefulStop({ queue, file }, run, () => stop(run))
    })
  }

  test('a worker that a script puts in the background outlives it @long', async ({
    dueq,
    queue,
    file,
  }) => {
    const script = `dueq work ${queue.name} --limit 2 -- sh -c 'cat; touch go' & ${UNTIL_GO}`
    file('package.json', JSON.stringify({ scripts: { start: script } }))
    const run = dueq([], through('npm start --silent', 'dash'))
    await queue.push(1)
    await once(run.child, 'exit')
    await queue.push(2, { delay: '1 second' })
    expect((await run).stdout).toBe('1\n2\n')
  })
})

test.describe('an export from a server that does not answer', () => {
  let server: Server
  test.beforeEach(async () => {
    server = createServer((socket) => socket.on('error', () => {})).listen(0, '127.0.0.1')
    await once(server, 'listening')
  })
  test.afterEach(() => server.close())

  async function interruptExport(dueq, folder, signal) {
    const run = dueq(['export', 'q', 'all', '--url', `http://127.0.0.1:${server.address().port}`])
    await expect.poll(() => readdirSync(folder)).toHaveLength(1)
    run.child.kill(signal)
    return run.child
  }

  for (const signal of SIGNALS) {
    test(`leaves no file after ${signal}`, async ({ dueq, folder }) => {
      await interruptExport(dueq, folder, signal)
      await expect.poll(() => readdirSync(folder)).toEqual([])
    })
  }

  test('ends on one signal @long', async ({ dueq, folder }) => {
    const child = await interruptExport(dueq, folder, 'SIGTERM')
    await expect.poll(() => child.signalCode).toBe('SIGTERM')
  })
})

test('a pop that is interrupted in a blocked write gives back the rest at once', async ({
  dueq,
  queue,
}) => {
  await queue.pushMany([1, 'x'.repeat(3_000_000), 3])
  const run = dueq(['pop', queue.name, '--count', '3'])
  run.child.stdout.pause()
  await expect.poll(() => queue.count()).toBe(2)
  run.child.kill('SIGTERM')
  expect(await run).toMatchObject({ signal: 'SIGTERM' })
  expect(await queue.stats()).toMatchObject({ ready: 2, reserved: 0 })
  expect(await queue.peek(2)).toMatchObject([{ failures: 0 }, { item: 3, failures: 0 }])
})

test('Ctrl-C ends a loop in bash along with the command', async ({ dueq, queue }) => {
  const run = dueq(['import', queue.name], {
    shell: `exec bash -c 'for i in 1 2; do "$@"; echo again; done' bash "$@"`,
    input: '{"item":1}\n'.repeat(1001),
    keepsInputOpen: true,
  })
  await expect.poll(() => queue.count()).toBe(1000)
  run.signalGroup('SIGINT')
  await expect.poll(() => run.child.signalCode ?? run.seen.stdout).toBe('SIGINT')
})
