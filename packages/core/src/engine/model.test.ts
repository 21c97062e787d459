import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { test } from 'vitest'
import { audit, auditEmpty } from '../../simulation/audit.ts'
import { Driver, START, TINY } from '../../simulation/driver.ts'
import * as model from '../../simulation/model/actions.ts'
import { anyStep, tangledStep } from '../../simulation/model/steps.ts'
import { follow, newWorld, parentsOf, stateOf } from '../../simulation/model/world.ts'
import { JOB_STATES } from '../api/job.ts'
import { toBytes, toText } from '../items/payload.ts'
import { FORWARDING_MEMORY_MS, LOCAL_LIMITS } from '../limits.ts'
import { createQueue, linkOf } from '../queue/create.ts'
import { openShards } from '../shards/open.ts'
import { shardIndex } from '../shards/routing.ts'

const FOUND = { reserved: 'running', done: 'done', failed: 'failed' }
const error = { name: 'Error', message: 'no' }

/** Makes each call on the engine and on the model, and compares what they say and hold. */
class Pair {
  world = newWorld(START)
  /** By job number. */
  ids = []
  leases = []
  items = 0
  call = (operation) => this.queue.call(operation)

  constructor(tuning) {
    this.queue = new Driver({ tuning })
  }

  async both(operation, act, view = (value) => value) {
    const actual = await this.call(operation).then(view, ({ code }) => ({ code }))
    const copy = structuredClone(this.world)
    let expected: unknown
    try {
      expected = act(copy)
      this.world = copy
    } catch (refusal) {
      if (!refusal.code) throw refusal
      expected = { code: refusal.code }
    }
    assert.deepEqual(actual, expected)
  }

  /** Ids sort in the order in which their jobs were made. */
  numbers(ids) {
    this.ids.push(...[...new Set(ids)].filter((id) => !this.ids.includes(id)).sort())
    return ids.map((id) => this.ids.indexOf(id))
  }

  async compare() {
    const { world } = this
    // Each call begins with what is due, and one timer's work can make another's due.
    for (let round = 0; round < 3; round++) {
      await this.queue.call({ op: 'stats' })
      model.runTimers(world)
    }
    const jobs = await this.queue.jobs()
    const numbers = this.numbers(jobs.map((job) => job.id))
    const actual = jobs.map((job, at) => [
      numbers[at],
      job.state,
      toText(job.item),
      job.attempt,
      job.failures,
    ])
    const expected = world.jobs
      .map((job) => [job.number, stateOf(world, job), job.item, job.attempt, job.failures])
      .filter(([, state]) => state)
    assert.deepEqual(
      actual.toSorted((a, b) => a[0] - b[0]),
      expected,
    )
    assert.deepEqual(
      actual.filter(([, state]) => state === 'ready').map(([number]) => number),
      model.nextReady(world).map((job) => job.number),
    )
  }

  /** A recent job or a key, and how to find in the model the job that it names. */
  target(given) {
    const isKey = typeof given === 'string'
    const number = isKey ? this.world.keys.get(given) : this.ids.length - 1 - given
    const state = this.world.jobs[number] && stateOf(this.world, this.world.jobs[number])
    const found = state ? (FOUND[state] ?? 'waiting') : 'missing'
    const job = isKey ? { key: given } : (this.ids[number] ?? 'none')
    return { job, found, of: (world) => (state ? world.jobs[number] : undefined) }
  }

  newItem(padding = 0) {
    return `j"${this.items++}${'.'.repeat(padding)}"`
  }

  push({ offset, keyed, after = [], ...rest }, count, padding) {
    const { jobs, now } = this.world
    const isKnown = (job) => job && job.status !== 'cleared'
    const parents = after.map((back) => jobs.at(-1 - back)).filter(isKnown)
    const options = JSON.parse(JSON.stringify({ ...rest, ...keyed }))
    if (offset) Object.assign(options, offset > 0 ? { delay: offset } : { eta: now + offset })
    const usable = parents.filter((job) => isKnown(follow(this.world, job.number)))
    if (usable.length > 0) options.after = usable.map((job) => job.number)
    const items = Array.from({ length: count }, () => this.newItem(padding))
    const wire = { ...options, after: options.after?.map((number) => this.ids[number]) }
    return this.both(
      { op: 'push', items: padding ? items.map(toBytes) : items, options: wire },
      (world) => model.push(world, items, options).map((job) => job.number),
      (ids) => this.numbers(ids),
    )
  }

  reserve(count, names, lease) {
    const results = (world, job) => parentsOf(world, job).map((each) => each.result ?? null)
    return this.both(
      { op: 'reserve', count, names, lease },
      (world) =>
        model.take(world, count, names, lease).map((job) => [job.item, results(world, job)]),
      ({ jobs, items, token }) => {
        this.leases.push(...jobs.map(({ id, attempt }) => ({ id, token, attempt })))
        return jobs.map((job, at) => [toText(items[at]), job.results ?? []])
      },
    )
  }

  pop(count, names) {
    return this.both(
      { op: 'pop', count, names },
      (world) => model.take(world, count, names).map((job) => job.item),
      ({ items }) => items.map(toText),
    )
  }

  settle(back, verdict, delay) {
    if (this.leases.length === 0) return
    const at = Math.max(0, this.leases.length - 1 - back)
    // Half of the settled leases stay, to be tried again when they are stale.
    const [{ attempt, ...held }] = delay ? this.leases.splice(at, 1) : this.leases.slice(at)
    const result = this.newItem()
    const [operation, act] = {
      ack: [{ op: 'ack', result }, (world, job) => model.ack(world, job, result)],
      fail: [{ op: 'fail', error }, (world, job) => model.fail(world, job, job.backoff)],
      abort: [
        { op: 'fail', error, permanent: true },
        (world, job) => model.fail(world, job, 'never'),
      ],
      release: [{ op: 'release', delay }, (world, job) => model.release(world, job, delay)],
      extend: [
        { op: 'extend', lease: 2000 },
        (world, job) => void Object.assign(job, { leaseEnds: world.now + 2000 }),
      ],
    }[verdict]
    return this.both({ ...operation, ...held }, (world) =>
      act(world, model.held(world.jobs[this.ids.indexOf(held.id)], attempt)),
    )
  }

  tick(durationMs) {
    this.queue.now += durationMs
    this.world.now += durationMs
  }

  cancel(given) {
    const { job, found, of } = this.target(given)
    return this.both({ op: 'cancel', job }, (world) => {
      if (of(world)) model.cancel(world, of(world))
      return found
    })
  }

  reschedule(given, offset) {
    const { job, found, of } = this.target(given)
    const eta = this.world.now + offset
    return this.both({ op: 'reschedule', job, eta }, (world) => {
      if (found === 'waiting') model.reschedule(world, of(world), eta)
      return found
    })
  }

  retry(given, isCorrected) {
    const { job, of } = this.target(given)
    const item = isCorrected ? this.newItem() : undefined
    return this.both({ op: 'retry', job, item }, (world) => model.retry(world, of(world), item))
  }

  retryAll() {
    return this.both({ op: 'retryAll' }, model.retryAll, ({ count }) => count)
  }

  clear(state) {
    return this.both(
      { op: 'clear', state },
      (world) => model.clear(world, state),
      ({ count }) => count,
    )
  }

  configure(settings) {
    return this.both({ op: 'configure', settings }, (world) => model.configure(world, settings))
  }

  pause(durationMs) {
    const until = this.world.now + durationMs
    const operation = { op: 'pause', until: until === Infinity ? undefined : until }
    return this.both(durationMs ? operation : { op: 'resume' }, (world) => {
      world.pausedUntil = until
    })
  }

  schedule(schedule, [timing, slots], options) {
    const operation = { op: 'schedule', schedule, item: `j"${schedule}"`, ...timing, ...options }
    return this.both(operation, (world) => model.schedule(world, schedule, slots, options))
  }

  unschedule(schedule) {
    return this.both({ op: 'unschedule', schedule }, (world) => world.schedules.delete(schedule))
  }

  async reopen() {
    await audit(this.queue.store, this.queue.now)
    await this.queue.reopen()
  }
}

/** Asks nothing of the model: only a failed job may ever hold the others up. */
async function drain(queue) {
  await queue.call({ op: 'resume' })
  await queue.call({ op: 'configure', settings: { keep: null, rateLimit: null } })
  for (const schedule of ['s', 't']) await queue.call({ op: 'unschedule', schedule })
  await queue.pass(100_000)
  do await queue.call({ op: 'pop', count: 1000 })
  while ((await queue.call({ op: 'clear', state: 'failed' })).count > 0)
  assert.deepEqual(await queue.jobs(), [], 'deadlock')
  await queue.pass(FORWARDING_MEMORY_MS)
  await auditEmpty(queue.store, queue.now)
  assert.equal(queue.wakeAt, Infinity)
}

/** MODEL_SEED and MODEL_RUNS make a longer search. */
function forAnySteps(step, maxLength, check) {
  const { MODEL_SEED = 1, MODEL_RUNS = 200 } = process.env
  const property = fc.asyncProperty(fc.array(step, { maxLength, size: 'max' }), check)
  const runs = { seed: Number(MODEL_SEED), numRuns: Number(MODEL_RUNS), unbiased: true }
  return fc.assert(property, runs)
}

function agree(step, maxLength, tuning) {
  return forAnySteps(step, maxLength, async (steps) => {
    const pair = new Pair(tuning)
    for (const [name, ...args] of steps) {
      await pair[name](...args)
      await pair.compare()
    }
    await audit(pair.queue.store, pair.queue.now)
    await drain(pair.queue)
  })
}

function shardsOn(pairs) {
  return openShards('shard', pairs.length, (name) =>
    createQueue(name, {}, () => ({
      kind: 'direct',
      limits: LOCAL_LIMITS,
      lossless: true,
      send: (batch) => pairs[name.at(-1)].queue.execute(batch),
      async close() {},
    })),
  )
}

/** Each step goes through `for` to one of two shards, which each have a model. */
async function agreeAcrossShards(steps) {
  const pairs = [new Pair(), new Pair()]
  await using shards = shardsOn(pairs)
  await shards.count()
  for (const [routingKey, [name, ...args]] of steps) {
    const pair = pairs[shardIndex(routingKey, pairs.length)]
    pair.call = (operation) => linkOf(shards.for(routingKey)).connection.call(operation)
    for (const each of name === 'tick' ? pairs : [pair]) await each[name](...args)
    for (const each of pairs) await each.compare()
    const states = pairs.flatMap(({ world }) => world.jobs.map((job) => stateOf(world, job)))
    const stats = await shards.stats()
    for (const state of JOB_STATES) {
      assert.equal(stats[state], states.filter((each) => each === state).length, state)
    }
  }
  await using fewer = shardsOn(pairs.slice(0, 1))
  await assert.rejects(fewer.push('stranded'), { code: 'INVALID_ARGUMENT' })
  for (const pair of pairs) await drain(pair.queue)
}

test('every feature at once agrees with a simple model', () => agree(anyStep, 90, TINY), 600_000)

test('so do keys, groups and dependencies in a tangle', () => agree(tangledStep, 50), 600_000)

test('so does every feature across shards, whose counts add up', () => {
  const routedStep = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), anyStep)
  return forAnySteps(routedStep, 90, agreeAcrossShards)
}, 600_000)
