import type { Queue } from '../src/api/queue.ts'
import { QueueError } from '../src/errors.ts'
import type { Batch, Notice, Reply, WatchLevel } from '../src/protocol/messages.ts'
import type { Transport } from '../src/protocol/transport.ts'
import { createQueue } from '../src/queue/create.ts'
import { type Host, LIMITS } from './host.ts'
import { INJECTED } from './ledger.ts'
import type { Process } from './scheduler.ts'
import type { World } from './world.ts'

/** Longer than a caller's first two timeouts. */
export const LATEST_MESSAGE_MS = 70_000

/** The way from one client to its host, on which messages are lost, late and repeated. */
export class Line implements Transport {
  readonly kind = 'http'
  readonly limits = LIMITS
  /** While it is cut, calls are `refused` at once, or vanish in `silence`. */
  cut: 'refused' | 'silence' | undefined
  readonly #world: World
  readonly #host: Host
  readonly #client: Process

  constructor(world: World, host: Host, client: Process) {
    this.#world = world
    this.#host = host
    this.#client = client
  }

  /** Cuts it for a moment, or for longer than a call is resent. */
  cutForAWhile(): void {
    const { dice, scheduler } = this.#world
    this.cut = dice.pick(['refused', 'silence'] as const)
    scheduler.after(dice.pick([500, 5000, 150_000]), () => {
      this.cut = undefined
    })
  }

  send(batch: Batch): Promise<Reply> {
    const world = this.#world
    if (this.cut === 'refused') return Promise.reject(new QueueError('UNAVAILABLE', INJECTED))
    if (batch.resent) world.note('resend')
    return new Promise((resolve, reject) => {
      // The caller either sees the connection break, or is left to its timeout.
      const lose = (): void => {
        if (world.dice.chance(0.7)) this.#toClient(() => reject(new Error(INJECTED)))
      }
      if (this.cut || world.strikes('requestLost')) return lose()
      this.#execute(batch, lose, (reply) => {
        if (!reply.error && world.strikes('requestRepeated')) this.#execute(batch)
        if (this.cut || world.strikes('replyLost')) return lose()
        this.#toClient(() => resolve(reply))
      })
    })
  }

  watch(level: WatchLevel, listener: (notice: Notice) => void, signal: AbortSignal): Promise<void> {
    const world = this.#world
    if (this.cut) return Promise.reject(new QueueError('UNAVAILABLE', INJECTED))
    return new Promise((resolve, reject) => {
      const { engine, onDeath } = this.#host.instance()
      const stop = new AbortController()
      // A socket keeps its messages in order, and loses them only by breaking.
      const pass = (deliver: () => void): void => {
        world.scheduler.after(3, () => this.#client.isAlive && deliver())
      }
      const drop = (error: unknown = new Error(INJECTED)): void => {
        stop.abort(INJECTED)
        onDeath.delete(drop)
        pass(() => (signal.aborted ? resolve() : reject(error)))
      }
      const forward = (notice: Notice): void => {
        if (this.cut || !this.#client.isAlive || world.strikes('watchDropped')) drop()
        else pass(() => listener(notice))
      }
      onDeath.add(drop)
      signal.addEventListener('abort', () => drop(), { once: true })
      engine.watch(level, forward, stop.signal).catch(drop)
    })
  }

  async close(): Promise<void> {}

  #execute(batch: Batch, lose = (): void => {}, answer = (_: Reply): void => {}): void {
    this.#world.scheduler.after(this.#latencyMs(), async () => {
      const { engine, onDeath } = this.#host.instance()
      const die = (): void => lose()
      onDeath.add(die)
      const reply = await engine.execute(batch)
      onDeath.delete(die)
      answer(reply)
    })
  }

  #toClient(deliver: () => void): void {
    this.#world.scheduler.after(this.#latencyMs(), () => this.#client.isAlive && deliver())
  }

  #latencyMs(): number {
    const world = this.#world
    const isLate = world.strikes('messageLate')
    const latencyMs = world.dice.below(isLate ? LATEST_MESSAGE_MS : 8)
    if (world.strikes(isLate ? 'clockJumpsUnderLateMessage' : 'clockJumpsUnderMessage')) {
      world.scheduler.after(world.dice.below(latencyMs), () => world.jump())
    }
    return latencyMs
  }
}

/** A `Queue` in a process that never dies, for a run that checks its answers by itself. */
export function queueOn(world: World, host: Host, place?: 'server'): Queue<string> {
  const process = { isAlive: true }
  const options = {
    clock: world.scheduler.clockOf(process, place),
    onError: (error: unknown): void => world.ledger.explained(error),
  }
  return createQueue('simulated', options, () => new Line(world, host, process), world.dice.random)
}
