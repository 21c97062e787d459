// Subclasses of QueueObject, under production's rules.
import { openQueue, QueueObject } from 'dueq/edge'
import { strict } from '../strict/strict.ts'
import { flags, nameOf, note, probes, sleep } from './probes.ts'
import { withShop } from './shop.ts'

export default probes

/** Runs only the jobs named `run`, so that the others can be counted. */
export const Shop = strict(
  withShop(
    class extends QueueObject {
      workOptions = { names: ['run'] }

      get jobs() {
        return this.queue
      }

      add(item, options) {
        this.pushSync(item, options)
      }

      handle(item) {
        note(this.ctx, item)
      }
    },
  ),
)

/** Notes how many jobs each batch had. It cannot start while its flag is set. */
export const Counter = strict(
  class extends QueueObject {
    workOptions = { batchSize: 1000 }

    constructor(ctx, env) {
      super(ctx, env)
      if (flags[nameOf(ctx)]) {
        note(ctx, 'cannot start')
        throw new Error('a bad deploy')
      }
    }

    handleMany(items) {
      note(this.ctx, items.length)
    }

    /** In the registry: lets the hour pass. */
    async skipHour() {
      const { storage } = this.ctx
      storage.sql.exec('UPDATE dueq_watchdog SET due_at = 1')
      await Object.getPrototypeOf(storage).setAlarm.call(storage, Date.now() + 1)
    }

    watched() {
      const query = 'SELECT CAST(name AS TEXT) AS name FROM dueq_watched'
      return this.ctx.storage.sql
        .exec(query)
        .toArray()
        .map(({ name }) => name)
    }

    /** Leaves nothing behind that would wake the object, but its alarm. */
    async dueTogether(jobs: number, schedules: number) {
      const second = Math.floor(Date.now() / 1000) + (schedules > 0 ? 8 : 2)
      const cron = `${second % 60} ${Math.floor(second / 60) % 60} * * * *`
      await Promise.all([
        this.queue.pushMany(Array(jobs).fill(0), second * 1000),
        ...Array.from({ length: schedules }, (_, at) =>
          this.queue.schedule(`${at}`, { cron, item: 0 }),
        ),
        this.queue.push(0, second * 1000 + 300),
      ])
    }
  },
)

class Webhooks extends QueueObject {
  workOptions = { concurrency: 8, onError() {} }

  async handle({ url, calls = 1 }) {
    try {
      for (let call = 0; call < calls; call++) await (await fetch(url)).text()
    } catch (cause) {
      throw new Error('The hook failed.', { cause })
    }
    note(this.ctx, 'done')
  }

  onFailed() {
    note(this.ctx, 'failed')
  }
}
export const Hooks = strict(Webhooks)

export const BatchHooks = strict(
  class extends QueueObject {
    workOptions = { onError() {} }

    handleMany(items) {
      return items.map(async ({ url }) => note(this.ctx, await (await fetch(url)).text()))
    }

    onFailed() {
      note(this.ctx, 'failed')
    }
  },
)

/** Each job pushes the next to another queue, from inside the call that pushed it. */
export const Relay = strict(
  class extends QueueObject {
    queueOptions = { maxAttempts: 1, onError() {} }

    async handle({ test, left }) {
      const next = left > 0 ? `${test}/${left % 2}` : test
      const queue = openQueue(next, { namespace: this.env.Relay, maxAttempts: 1 })
      await queue.push({ test, left: left - 1 }, { delay: left > 0 ? 0 : '1 hour' })
    }
  },
)

/** What the handlers of all the objects in the isolate hold. */
const held = { bytes: 0, peak: 0 }

export const Heavy = strict(
  class extends QueueObject {
    workOptions = { concurrency: 8 }

    async fill(count: number, bytes: number, eta: number) {
      await this.queue.pause()
      for (let at = 0; at < count; at++) await this.queue.push(new Uint8Array(bytes), eta)
    }

    async handle({ length }) {
      held.bytes += length
      held.peak = Math.max(held.peak, held.bytes)
      note(this.ctx, length)
      while (length > 100 && flags.heavy) await sleep(20)
      held.bytes -= length
    }

    peak() {
      return held.peak
    }
  },
)

export const Defaults = strict(
  class extends QueueObject {
    queueOptions = { maxAttempts: 3, priority: 7 }

    rpc(name: string) {
      return openQueue(name, { namespace: this.env.Defaults }).push('by RPC')
    }
  },
)

/** Notes each call. */
export const Counted = strict(
  class extends QueueObject {
    dueqCall(...args) {
      note(this.ctx, 'call')
      return super.dueqCall(...args)
    }

    webSocketMessage(socket, message) {
      if (typeof message !== 'string') note(this.ctx, 'call')
      return super.webSocketMessage(socket, message)
    }

    watching() {
      const sockets = this.ctx.getWebSockets()
      return sockets.filter((socket) => socket.deserializeAttachment().watch).length
    }
  },
)
