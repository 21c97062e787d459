import assert from 'node:assert/strict'
import type { JobState } from '../src/api/job.ts'
import type { Queue } from '../src/api/queue.ts'
import type { WirePushOptions } from '../src/protocol/fields.ts'
import { DEFAULT_TUNING } from '../src/storage/segment.ts'
import { audit } from './audit.ts'
import { MAX_CHARS_CHANGED, MAX_JOBS_CHANGED } from './checks/bounds.ts'
import { type Commit, CommitReader } from './commits.ts'
import { Disk } from './disk.ts'
import { Driver, type Held } from './driver.ts'
import { Host } from './host.ts'
import { queueOn } from './line.ts'
import type { World } from './world.ts'

const HOUR_MS = 3_600_000
const WIDE_CHARS = 8000
const error = { name: 'Error', message: 'It broke.' }

/** Sets up a change to more jobs, or to more bytes, than one commit may hold. */
interface Setup {
  driver: Driver
  /** Pushes all those jobs. */
  fill(options?: WirePushOptions): Promise<unknown>
}

interface Cascade {
  /** A call that is safe to repeat. Without one, the cascade comes as time passes. */
  start?(queue: Queue<string>): Promise<unknown>
  stepMs?: number
  /** The state in which every job must end, or none if all must be gone. */
  state?: JobState
}

async function takeAll({ driver, fill }: Setup, options?: WirePushOptions): Promise<void> {
  await fill(options)
  while ((await driver.call({ op: 'reserve', count: 2000, lease: 60_000 })).jobs.length > 0);
}

const CASCADES: Record<string, (setup: Setup) => Promise<Cascade>> = {
  async parentIsDone({ driver, fill }) {
    await fill({ after: [await driver.push('j0', { name: 'parent' })] })
    return { start: (queue) => queue.pop({ names: ['parent'] }), state: 'ready' }
  },
  async parentIsCancelled({ driver, fill }) {
    const parent = await driver.push('j0')
    await fill({ after: [parent] })
    return { start: (queue) => queue.cancel(parent), state: 'failed' }
  },
  async failuresAreRetried({ driver, fill }) {
    await fill({ after: [await driver.push('j0')] })
    await driver.call({ op: 'fail', ...((await driver.reserve()) as Held), error, permanent: true })
    await driver.pass(1)
    const start = async (queue: Queue<string>): Promise<unknown> => {
      await queue.retryAll()
      return queue.pop({ names: [''] })
    }
    return { start, state: 'ready' }
  },
  async stateIsCleared({ fill }) {
    await fill()
    return { start: (queue) => queue.clear('ready') }
  },
  async jobsExpire({ fill }) {
    await fill({ expires: 60_000 })
    return { state: 'failed' }
  },
  async delaysEnd({ fill }) {
    await fill({ delay: 60_000 })
    return { state: 'ready' }
  },
  async delaysFollowTheClock({ fill }) {
    await fill({ delay: 60_000 })
    return { stepMs: -24 * HOUR_MS, state: 'ready' }
  },
  async leasesEnd(setup) {
    await takeAll(setup)
    return { state: 'ready' }
  },
  async leasesFollowTheClock(setup) {
    await takeAll(setup)
    return { stepMs: -24 * HOUR_MS, state: 'ready' }
  },
}

/** One cascade goes on through faults and crashes, in bounded commits, and reaches every job. */
export async function simulateBulk(world: World): Promise<void> {
  const { dice, scheduler, ledger } = world
  let jobs: Commit['after'] = new Map()
  const reader = new CommitReader(({ after }) => {
    jobs = after
    if (!world.isCalm && dice.chance(0.2)) host.crash()
  })
  const disk = new Disk(world, false, reader)
  const host = new Host(world, disk, DEFAULT_TUNING)

  const isWide = dice.chance(0.5)
  const count = Math.ceil(1.1 * (isWide ? MAX_CHARS_CHANGED / WIDE_CHARS : MAX_JOBS_CHANGED))
  const items = Array(count).fill(`j"${'-'.repeat(isWide ? WIDE_CHARS : 1)}"`)
  const driver = new Driver({ store: disk.records, random: dice.random })
  const fill: Setup['fill'] = (options) =>
    driver.call({ op: 'push', items, options: { ...options, name: 'bulk' } })
  const [name, setUp] = dice.pick(Object.entries(CASCADES))
  world.note(name)
  const { start, stepMs = 0, state } = await setUp({ driver, fill })
  await driver.close()
  await reader.follow(disk.records, { beganAtMs: 0 }, [])

  scheduler.jump(stepMs)
  const queue = queueOn(world, host)
  for (let left = 4; left >= 0; left--) {
    world.isCalm = left === 0
    // A host that has crashed starts again at the next call.
    void (start ? start(queue) : queue.stats()).catch((cause) => ledger.explained(cause))
    await scheduler.run(left > 1 ? 40_000 : 200_000)
  }
  const states = [...jobs.values()].map((job) => job.state)
  assert.deepEqual(new Set(states), new Set(state && [state]), `${name} did not reach every job`)
  assert.equal(states.length, state ? count : 0, `${name} lost jobs`)
  await audit(disk.records, scheduler.now)
}
