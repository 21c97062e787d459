import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, sh, test, UNTIL_GO } from './fixture.ts'

test('a program can open its standard streams by name', async ({ dueq, queue }) => {
  const rest = 'x'.repeat(200_000)
  const id = await queue.push(`first\n${rest}`, { maxAttempts: 1 })
  const script = `read line; item=$(cat /dev/stdin); cat /dev/stdin
    echo "$line $item" >/dev/stdout; echo oops >/dev/stderr; exit 1`
  const run = await dueq(['work', queue.name, '--limit', '1', '--text', ...sh(script)])
  expect(run.stdout).toBe(`first ${rest}\n`)
  expect((await queue.get(id)).error.message).toBe('Exited with 1.\noops')
})

test('no descriptor is left open, here or in a later program', async ({ dueq, queue }) => {
  await queue.pushMany(Array(20).fill(1))
  const list = 'ls /proc/self/fd | xargs'
  const script = `${list}; ls -l /proc/$PPID/fd 2>&1 | grep -c pipe: >&2`
  const run = await dueq(['work', queue.name, '--until-empty', ...sh(script)], {
    shell: `${list}; "$@"`,
  })
  const [inShell, ...inPrograms] = run.stdout.trim().split('\n')
  expect(inPrograms).toEqual(Array(20).fill(inShell))
  const counts = run.stderr.trim().split('\n').map(Number)
  expect(Math.max(...counts) - Math.min(...counts)).toBeLessThan(10)
})

/** Waits for a renewal of the job's lease that comes after this call. */
async function expectRenewal(queue, id) {
  const held = async () => {
    const { state, attempt, leaseEnds } = await queue.get(id)
    return state === 'reserved' && attempt === 1 ? leaseEnds : 0
  }
  await expect.poll(held).toBeGreaterThan(0)
  const first = await held()
  await expect.poll(held).toBeGreaterThan(first)
}

for (const [stream, redirect, title] of [
  ['errors', '>&2', ''],
  ['output', '', ' @long'],
]) {
  test(`a reader that pauses on a program's ${stream} costs no lease${title}`, async ({
    dueq,
    queue,
    file,
  }) => {
    const id = await queue.push(1)
    const script = `head -c 400000 /dev/zero ${redirect}`
    const run = dueq(['work', queue.name, '--limit', '1', '--lease', '5s', ...sh(script)], {
      shell: `"$@" 2>&1 | { ${UNTIL_GO}; wc -c; }`,
    })
    await expectRenewal(queue, id)
    file('go', '')
    expect((await run).stdout.trim()).toBe('400000')
    expect((await queue.stats()).totals).toMatchObject({ done: 1 })
  })
}

test('a terminal stopped by Ctrl-S costs no lease @long', async ({ dueq, queue, folder }) => {
  const script = 'test -t 1 && echo terminal >kind; head -c 400000 /dev/zero >&2'
  const run = dueq(['work', queue.name, '--limit', '1', '--lease', '5s', ...sh(script)], {
    shell: `script -qec "$(printf "'%s' " "$@")" /dev/null`,
    input: '\x13',
    keepsInputOpen: true,
  })
  await expectRenewal(queue, await queue.push(1))
  run.child.stdin.write('\x11')
  expect((await run).code).toBe(0)
  expect(readFileSync(join(folder, 'kind'), 'utf8')).toBe('terminal\n')
})

test('a job is not done until its output is written, even after its program has ended @long', async ({
  dueq,
  queue,
  file,
}) => {
  const id = await queue.push(1)
  // More than the reader's pipe holds, and less than two pipes do.
  const script = 'head -c 100000 /dev/zero'
  const run = dueq(['work', queue.name, '--limit', '1', '--lease', '5s', ...sh(script)], {
    shell: `"$@" | { ${UNTIL_GO}; }`,
  })
  await expectRenewal(queue, id)
  file('go', '')
  expect((await run).stderr).toContain('EPIPE')
  expect(await queue.get(id)).toMatchObject({ state: 'ready', failures: 0 })
})

test('work stops when its reader has gone, and no job pays for it', async ({ dueq, queue }) => {
  await queue.pushMany([1, 2, 3], { maxAttempts: 1 })
  const run = await dueq(['work', queue.name, '--until-empty', '--', 'yes'], {
    shell: '{ "$@"; echo "exit $?" >&2; } | head -1',
  })
  expect(run.stderr).toMatch(/program's output.*EPIPE.*\nexit 1\n$/)
  expect(await queue.stats()).toMatchObject({ ready: 3, failed: 0 })
})

test('output arrives whole through a full pipe that is non-blocking', async ({ dueq, queue }) => {
  const item = 'x'.repeat(3_000_000)
  await queue.push(item)
  // Node makes the pipe of its standard error non-blocking.
  const run = await dueq(['pop', queue.name, '--text'], { shell: '"$@" 2>&1 | dd bs=512 2>&-' })
  expect(run.stdout === `${item}\n`).toBe(true)
  expect(await queue.count()).toBe(0)
})
