// A class with tables and an alarm of its own, to put on a QueueObject or beside attachQueue.
import { Meter } from './meter.ts'
import { flags, nameOf, note, sleep } from './probes.ts'

const outcome = async (work: () => unknown) => {
  try {
    await work()
    return 'ok'
  } catch (error) {
    return error.code ? `${error.code}: ${error.message}` : 'threw'
  }
}

/** `Base` gives `jobs`, a queue, and `add`, its pushSync. */
export const withShop = (Base) =>
  class extends Base {
    #meter

    constructor(ctx, env) {
      const meter = new Meter(ctx.storage)
      super(ctx, env)
      this.#meter = meter
      nameOf(ctx)
      this.sql('CREATE TABLE IF NOT EXISTS orders (id TEXT PRIMARY KEY)')
    }

    sql(query: string, ...values) {
      return this.ctx.storage.sql.exec(query, ...values).toArray()
    }

    usage() {
      return this.#meter.read()
    }

    ask(method: string, ...args) {
      return this.jobs[method](...args)
    }

    /** The items of the ready jobs, and the rows. */
    async contents() {
      const { jobs } = await this.jobs.list({ state: 'ready', limit: 10_000 })
      const rows = this.sql('SELECT id FROM orders ORDER BY rowid').map(({ id }) => id)
      return { jobs: jobs.map(({ item }) => item), rows }
    }

    /** Pushes a job and then inserts its row, which fails for an id that is there already. */
    order(how: string, id: string, options?) {
      const { storage } = this.ctx
      const insert = () => this.sql('INSERT INTO orders VALUES (?)', id)
      const both = () => {
        this.add(id, options)
        insert()
      }
      const ways = {
        'push in transaction': () =>
          storage.transaction(async () => {
            await this.jobs.push(id, options)
            insert()
          }),
        'push in transactionSync': () =>
          storage.transactionSync(() => {
            const pushed = this.jobs.push(id, options)
            pushed.catch(() => {})
            insert()
            return [pushed]
          })[0],
        'pushSync in transactionSync': () => storage.transactionSync(both),
        'pushSync in transaction': () =>
          storage.transaction(async () => {
            this.add(id, options)
            await sleep(5)
            insert()
          }),
        'pushSync before rollback()': () =>
          storage.transaction(async (txn) => {
            this.add(id, options)
            if ((await outcome(insert)) !== 'ok') txn.rollback()
          }),
        'pushSync in an inner transaction': () =>
          storage.transaction(async () => {
            storage.transactionSync(() => this.add(id, options))
            await storage.get('anything')
            insert()
          }),
      }
      return outcome(ways[how])
    }

    tryAdd(item, options?) {
      const special = { blob: new Blob(['x']), large: new Uint8Array(5_000_000).fill(7) }
      return outcome(() => this.add(special[item] ?? item, options))
    }

    async popLarge() {
      const bytes = await this.jobs.pop()
      return [bytes.length, bytes.every((byte) => byte === 7)]
    }

    async addAroundPush() {
      this.add(1)
      const pushed = this.jobs.push(2)
      await pushed
      this.add(3)
      return this.jobs.popMany(5)
    }

    /** A transaction that rolls back while the engine is in the middle of a push. */
    async rollBackDuringPush(item, turns: number) {
      const pushed = this.jobs.push(item)
      for (let turn = 0; turn < turns; turn++) await this.ctx.storage.sync()
      await outcome(() =>
        this.ctx.storage.transaction(async () => {
          await sleep(5)
          throw new Error('no')
        }),
      )
      await pushed
    }

    async countWhileBlocking() {
      const pushed = this.jobs.push('first')
      await this.ctx.storage.sync()
      const count = await this.ctx.blockConcurrencyWhile(() => this.jobs.count())
      await pushed
      return count
    }

    deleteAll() {
      return this.ctx.storage.deleteAll()
    }

    async remind(inMs: number | null) {
      const { storage } = this.ctx
      await (inMs === null ? storage.deleteAlarm() : storage.setAlarm(Date.now() + inMs))
      return storage.getAlarm()
    }

    async remindAndRollBack(inMs: number) {
      await this.ctx.storage.transaction(async (txn) => {
        await txn.setAlarm(Date.now() + inMs)
        this.jobs.pushSync?.('never')
        txn.rollback()
      })
    }

    reminder() {
      return this.ctx.storage.getAlarm()
    }

    async alarm({ retryCount, scheduledTime }) {
      const isOnTime = Date.now() >= scheduledTime && (await this.reminder()) === null
      note(this.ctx, isOnTime ? `alarm ${retryCount}` : 'alarm too early')
      const { throwsOnce, hangs } = flags[nameOf(this.ctx)] ?? {}
      if (throwsOnce && retryCount === 0) throw new Error('the alarm went wrong')
      if (!hangs) return
      while (flags[nameOf(this.ctx)].hangs) await sleep(20)
      note(this.ctx, 'alarm ended')
    }
  }
