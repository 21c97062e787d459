import * as fc from 'fast-check'
import { JOB_STATES } from '../../src/api/job.ts'

type Any = fc.Arbitrary<unknown>
type Weighted = fc.WeightedArbitrary<unknown[]>

const oneOf = (...values: unknown[]): Any => fc.constantFrom(...values)

/** An object in which each field is there once in `odds` times. */
function sparse(fields: Record<string, [odds: number, value: Any]>): Any {
  const entries = Object.entries(fields).map(([name, [odds, value]]) =>
    fc
      .tuple(fc.nat(odds - 1), value)
      .map(([roll, each]) => (roll < odds - 1 ? [] : [[name, each]])),
  )
  return fc.tuple(...entries).map((given) => Object.fromEntries(given.flat()))
}

function step(weight: number, name: string, ...args: Any[]): Weighted {
  return { weight, arbitrary: fc.tuple(oneOf(name), ...args) }
}

// A job is named by how many have been made since, or by its key.
const parents = (reach: number): Any => fc.array(fc.nat(reach), { minLength: 1, maxLength: 2 })
const ref = oneOf(0, 0, 1, 1, 2, 3, 4, 5, 6, 'a', 'b')
const names = oneOf(undefined, undefined, undefined, ['x'], ['', 'y'])
const offset = oneOf(-1000, 1, 1000, 2000)
const groupFailure = oneOf('block', 'continue')
const inOrder = oneOf(true, true, true, false)
const keyed = sparse({
  key: [1, oneOf('a', 'b')],
  replace: [2, oneOf(true)],
  maxDelay: [3, oneOf(500, 1500)],
  remember: [4, oneOf(3000)],
})
const policy: Record<string, [number, Any]> = {
  priority: [5, oneOf(-1, 200)],
  name: [5, oneOf('x', 'y')],
  group: [2, oneOf('g', 'g', 'h')],
  maxAttempts: [2, oneOf(1, 2)],
  backoff: [1, oneOf(0, 1000)],
  expires: [7, oneOf(2500, 4000)],
}
const settings = sparse({
  keep: [3, oneOf(null, {}, { count: 2 }, { age: 2000 })],
  concurrency: [5, oneOf(null, null, 1, 2)],
  rateLimit: [5, oneOf(null, null, { max: 2, per: 1500 })],
  maxLength: [5, oneOf(null, null, 5)],
  groupFailure: [3, oneOf(null, 'block', 'continue')],
})
const pushOptions = sparse({
  ...policy,
  offset: [3, offset],
  keyed: [2, keyed],
  inOrder: [5, inOrder],
  groupFailure: [5, groupFailure],
  after: [3, parents(7)],
})
/** As the engine is told it, and as the model is. */
const timing = oneOf(
  [{ every: 2000 }, { every: 2000 }],
  [{ every: 7000 }, { every: 7000 }],
  [{ cron: '* * * * *' }, { every: 60_000, past: 0 }],
  // This zone is 5 hours and 45 minutes ahead.
  [
    { cron: '*/2 * * * *', timeZone: 'Asia/Kathmandu' },
    { every: 120_000, past: 60_000 },
  ],
)
const verdict = oneOf('ack', 'ack', 'fail', 'abort', 'release', 'extend')
const reschedule = step(4, 'reschedule', ref, oneOf(-2000, 0, 1000, 5000))

/** A call of any kind. */
export const anyStep: fc.Arbitrary<unknown[]> = fc.oneof(
  step(30, 'push', pushOptions, oneOf(1, 1, 1, 1, 2), oneOf(0, 0, 0, 0, 300)),
  step(14, 'reserve', oneOf(1, 1, 3), names, oneOf(1500, 60_000)),
  step(3, 'pop', oneOf(1, 4), names),
  step(16, 'settle', fc.nat(2), verdict, oneOf(0, 1000)),
  step(10, 'tick', oneOf(1, 500, 1000, 1000, 3000, 3000, 60_000, 400_000)),
  step(3, 'cancel', ref),
  reschedule,
  step(5, 'retry', ref, fc.boolean()),
  step(2, 'retryAll'),
  step(2, 'clear', oneOf(undefined, ...JOB_STATES)),
  step(3, 'configure', settings),
  step(1, 'pause', oneOf(0, 0, 1500, Infinity)),
  step(2, 'schedule', oneOf('s', 't'), timing, sparse(policy)),
  step(1, 'unschedule', oneOf('s', 't')),
  step(2, 'reopen'),
)

const tangledOptions = sparse({
  group: [1, oneOf('g', 'g', 'g', undefined)],
  backoff: [1, oneOf(0, 1000)],
  expires: [3, oneOf(2500)],
  offset: [4, offset],
  keyed: [1, fc.oneof(keyed, keyed, oneOf({}))],
  inOrder: [3, inOrder],
  groupFailure: [2, groupFailure],
  after: [2, parents(2)],
})

/** A call that has keys, one group, dependencies and failures all meet in a few jobs. */
export const tangledStep: fc.Arbitrary<unknown[]> = fc.oneof(
  step(20, 'push', tangledOptions, oneOf(1), oneOf(0)),
  step(14, 'reserve', oneOf(2), oneOf(undefined), oneOf(60_000)),
  step(12, 'settle', fc.nat(1), oneOf('ack', 'abort', 'abort', 'fail', 'release'), oneOf(1000)),
  step(6, 'tick', oneOf(1, 3000)),
  step(2, 'cancel', ref),
  reschedule,
  step(6, 'retry', ref, oneOf(false)),
  step(6, 'retryAll'),
  step(1, 'configure', oneOf({ keep: { count: 1 } })),
)
