// QueueObjects that tests can look inside and break.
import { PROTOCOL_VERSION } from '@dueq/core/protocol/messages.ts'
import { decodeFrame, encodeFrame } from '@dueq/edge/wire/frame.ts'
import { QueueObject } from 'dueq/edge'
import { realAlarm } from '../strict/alarms.ts'
import { Meter } from './meter.ts'

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

/** Counts what it asks of storage, as the bill does. */
export class Probed extends QueueObject {
  #life = crypto.randomUUID()
  #meter
  #follower

  constructor(ctx, env) {
    const meter = new Meter(ctx.storage)
    super(ctx, env)
    this.#meter = meter
  }

  usage() {
    return { ...this.#meter.read(), life: this.#life }
  }

  async storage() {
    const { sql } = this.ctx.storage
    const tables = sql.exec("SELECT name FROM sqlite_master WHERE name NOT GLOB '_cf_*'").toArray()
    const alarm = await realAlarm(this.ctx.storage, 'getAlarm')
    return { tables: tables.map(({ name }) => name), alarm, bytes: sql.databaseSize }
  }

  sql(query: string) {
    return this.ctx.storage.sql.exec(query).toArray()
  }

  sockets() {
    return this.ctx.getWebSockets().filter(({ readyState }) => readyState === WebSocket.OPEN).length
  }

  dropSockets() {
    for (const socket of this.ctx.getWebSockets()) socket.close(1011)
  }

  /** Makes the sockets seem this much older, from the object's next life on. */
  ageSockets(ms: number) {
    for (const socket of this.ctx.getWebSockets()) {
      const state = socket.deserializeAttachment()
      socket.serializeAttachment({ ...state, openedAt: state.openedAt - ms })
    }
  }

  dropAlarm() {
    return realAlarm(this.ctx.storage, 'deleteAlarm')
  }

  async resetWithNoAlarm() {
    await this.dropAlarm()
    await this.ctx.storage.sync()
    this.reset()
  }

  /** Makes each statement that holds this text throw, until it is given ''. */
  breakSql(text: string) {
    this.#meter.fault = text
  }

  async pushThenBreakSql(item, delay: number, text: string) {
    await this.queue.push(item, { delay })
    this.breakSql(text)
    return realAlarm(this.ctx.storage, 'getAlarm')
  }

  /** Has pushes of these sizes arrive together, and gives the code of each one's error. */
  async pushAtOnce(sizes: number[]) {
    const replies = sizes.map((size) => {
      const operations = [{ op: 'push', items: [new Uint8Array(size).fill(106)] }]
      return this.dueqCall(encodeFrame({ protocol: PROTOCOL_VERSION, operations }))
    })
    return (await Promise.all(replies)).map((reply) => decodeFrame(reply).error?.code ?? null)
  }

  /** Runs an operation just after the next call, in the same commit. */
  followNextCall(operation) {
    this.#follower = encodeFrame({ protocol: PROTOCOL_VERSION, operations: [operation] })
  }

  dueqCall(...args) {
    const reply = super.dueqCall(...args)
    if (this.#follower) void super.dueqCall(this.#follower)
    this.#follower = undefined
    return reply
  }

  reset() {
    this.ctx.abort('reset by a test')
  }
}

/** Reaches its limits soon. */
export class Small extends Probed {
  maxStorageBytes = 6 * 2 ** 20
  maxSockets = 3
}

/** Does what each item says, and keeps a log that survives a restart. */
export class Runner extends Probed {
  workOptions = { concurrency: 2, timeout: 2000, lease: '10 minutes', names: ['', 'known'] }
  queueOptions = { onError() {} }

  async handle(item, job) {
    this.#note(`${item.id} #${job.attempt}`)
    const action = item.do?.[job.attempt - 1]
    if (action === 'throw') throw new Error(`${item.id} went wrong`)
    if (action === 'hang') await new Promise(() => {})
    if (action === 'reset') this.reset()
    if (item.takes) await sleep(item.takes)
    if (item.next) await this.queue.push(item.next)
    return item.id
  }

  onFailed(job) {
    const line = `${job.item.id} failed: ${job.error.message}`
    const isFirst = !this.log().includes(line)
    this.#note(line)
    if (isFirst && job.item.isHardToReport) throw new Error('the pager is down')
    if (job.item.cannotBeReported) throw new Error('the pager refuses it')
  }

  log(): string[] {
    return this.ctx.storage.kv.get('log') ?? []
  }

  #note(line: string) {
    this.ctx.storage.kv.put('log', [...this.log(), line])
  }
}

export class Mistyped extends Probed {
  workOptions = { concurency: 8 }

  handle() {}
}

/** Only counts its jobs, in batches. */
export class Bulk extends Probed {
  #handled = 0

  handleMany(items) {
    this.#handled += items.length
  }

  handled() {
    return this.#handled
  }

  async feed(calls: number, perCall: number) {
    const items = Array.from({ length: perCall }, () => 'x'.repeat(200))
    for (let call = 0; call < calls; call++) await this.queue.pushMany(items)
  }
}
