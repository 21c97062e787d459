import { setImmediate } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Engine } from '../engine/engine.ts'
import { SLICE } from '../engine/transaction.ts'
import { ManualClock, MemoryStore } from '../memory.ts'
import { seededRandom } from '../random.ts'
import { createQueue } from './create.ts'
import { directTransport } from './direct-transport.ts'

function setUp({ settings, losesReplies = false, ...options } = {}) {
  const clock = new ManualClock(2e12)
  const engine = new Engine({
    store: new MemoryStore(),
    clock,
    random: seededRandom(1),
    ...options,
  })
  const sent = []
  async function send(batch) {
    sent.push(batch.operations.map(({ op }) => op))
    if (losesReplies) await engine.execute(batch)
    return engine.execute({ ...batch, resent: losesReplies })
  }
  const open = (own) =>
    createQueue('jobs', { clock, settings, ...own }, () => ({ ...directTransport(engine), send }))
  return { clock, open, sent }
}

const several = (count, call) => Promise.all(Array.from({ length: count }, (_, at) => call(at)))

test('single calls made together travel as one operation, and each gets its own answer', async () => {
  const { open, sent } = setUp()
  const q = open()
  const ids = await several(4, (at) => q.push(at, { priority: -at }))
  const leases = await several(2, () => q.reserve())
  expect(leases.map(({ item, job }) => [item, job.id])).toEqual([3, 2].map((at) => [at, ids[at]]))
  expect(await several(4, () => q.pop())).toEqual([1, 0, undefined, undefined])
  expect(sent).toEqual([['push'], ['reserve'], ['pop']])
})

const pushOptions = fc.constantFrom(
  undefined,
  undefined,
  { priority: 1 },
  { priority: 1.5 },
  { key: 'k' },
  { key: 'k', replace: true },
  { group: 'g' },
  { name: 'a' },
  { delay: '1h' },
  { eta: 'never ever' },
  { after: ['missing'] },
)
const call = fc.oneof(
  fc.tuple(fc.constant('push'), fc.constantFrom('s', 'large'.repeat(80)), pushOptions),
  fc.tuple(fc.constantFrom('pop', 'reserve'), fc.constantFrom({}, {}, { names: ['a'] })),
  fc.constant(['clear', 'blocked']),
)
/** Runs of one method, since only those are joined. */
const bursts = fc.array(fc.tuple(fc.array(call, { maxLength: 30 }), fc.boolean()), { maxLength: 6 })

test('calls made together end as they would one by one', async () => {
  const settings = fc.constantFrom(
    undefined,
    { maxLength: 5 },
    { concurrency: 2 },
    { rateLimit: { max: 3, per: '1h' } },
  )
  const limits = fc.constantFrom(undefined, { itemBytes: 500, callBytes: 1000 })
  await fc.assert(
    fc.asyncProperty(bursts, fc.record({ settings, limits, losesReplies: fc.boolean() }), check),
    { seed: 7, numRuns: 400 },
  )

  async function check(ticks, options) {
    const [together, inTurn] = [setUp(options).open(), setUp(options).open()]
    const run = (q, [method, ...args]) =>
      q[method](...args).then(
        (value) => value?.job ?? value,
        (error) => error.message,
      )
    for (const [calls, isSorted] of ticks) {
      const tick = isSorted ? calls.toSorted(([a], [b]) => b.localeCompare(a)) : calls
      const expected = []
      for (const each of tick) expected.push(await run(inTurn, each))
      const actual = await Promise.all(tick.map((each) => run(together, each)))
      expect(actual).toEqual(expected)
    }
    expect(await together.stats()).toEqual(await inTurn.stats())
  }
})

test('a joined pop does not say "empty" of jobs that wait for their slice', async () => {
  const { clock, open } = setUp()
  const q = open()
  await q.push('ready', { name: 'wanted' })
  await q.pushMany(Array(4 * SLICE).fill('other'), { delay: 1000 })
  await q.push('due', { name: 'wanted', delay: 1001 })
  // No timer runs, as when the device has slept.
  clock.now = () => 2e12 + 2000
  expect(await several(3, () => q.pop({ names: ['wanted'] }))).toEqual(['ready', 'due', undefined])
})

test('a waiter that a joined take left out hears of a job pushed in the same commit', async () => {
  const { open } = setUp({ gather: setImmediate })
  const [q, other] = [open(), open()]
  // Keeps a watch open, so that no first notice can make up for a hint.
  q.pop({ names: ['none'], wait: Infinity }).catch(() => {})
  await other.push('first')
  await other.count()
  const popped = []
  void several(2, async () => popped.push(await q.pop({ wait: Infinity })))
  await Promise.resolve()
  await other.push('second')
  await expect.poll(() => popped).toEqual(['first', 'second'])
  await q.close()
})

test('a joined pop that failed leaves no claim on the large item that is popped next', async () => {
  const { open } = setUp({ losesReplies: true })
  const codec = { name: 'other', encode: String, decode: String }
  const large = 'x'.repeat(20_000)
  await open().push(large)
  await open({ codec }).push('needs the codec')
  const q = open()
  const popped = await several(2, () => q.pop().catch((error) => error.code))
  expect(popped).toEqual([large, 'INVALID_ARGUMENT'])
})
