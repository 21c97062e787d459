import { Engine } from '../src/engine/engine.ts'
import type { SizeLimits } from '../src/limits.ts'
import { DEFAULT_TUNING, type Tuning } from '../src/storage/segment.ts'
import type { Disk, Writer } from './disk.ts'
import { TINY } from './driver.ts'
import type { World } from './world.ts'

/** Two large items fill a call, so that batches are split and replies cut short. */
export const LIMITS: SizeLimits = { itemBytes: 12_000, callBytes: 20_000 }

/** One life of a host. */
export interface Instance extends Writer {
  engine: Engine
  /** The connections to break when it dies. */
  readonly onDeath: Set<() => void>
}

/** Where an engine runs. After a crash, the next caller starts another. */
export class Host {
  readonly #world: World
  readonly #disk: Disk
  readonly #tuning: Tuning
  readonly #place: 'device' | 'server'
  #instance: Instance | undefined

  constructor(world: World, disk: Disk, tuning: Tuning, place: 'device' | 'server' = 'device') {
    this.#place = place
    this.#world = world
    this.#disk = disk
    this.#tuning = tuning
  }

  instance(): Instance {
    if (this.#instance?.isAlive) return this.#instance
    const { scheduler, dice, ledger } = this.#world
    const newRound = (): Writer['round'] => ({ beganAtMs: scheduler.elapsedMs })
    const process = { isAlive: true, round: newRound(), onDeath: new Set<() => void>() }
    const engine = new Engine({
      store: this.#disk.connect(process, () => this.crash()),
      clock: scheduler.clockOf(process, this.#place),
      random: dice.random,
      tuning: this.#tuning,
      limits: LIMITS,
      gather: async () => {
        process.round = newRound()
      },
      onError: (error) => ledger.explained(error),
    })
    this.#instance = Object.assign(process, { engine })
    return this.#instance
  }

  crash(): void {
    if (!this.#instance?.isAlive) return
    this.#instance.isAlive = false
    for (const breakConnection of this.#instance.onDeath) breakConnection()
  }
}

/** Hosts that share a disk, mostly with pages so small that a few jobs cause merges. */
export function hostsOn(world: World, disk: Disk, count: number, place?: 'server'): Host[] {
  const tuning = world.dice.pick([TINY, TINY, { ...TINY, journalChars: 4000 }, DEFAULT_TUNING])
  return Array.from({ length: count }, () => new Host(world, disk, tuning, place))
}
