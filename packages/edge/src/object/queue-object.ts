import { DurableObject } from 'cloudflare:workers'
import type { Job, Time } from '@dueq/core/api/job.ts'
import type { PushOptions, QueueOptions } from '@dueq/core/api/options.ts'
import type { Queue, RunningJob } from '@dueq/core/api/queue.ts'
import { toWireError } from '@dueq/core/errors.ts'
import { openQueue as openInMemory } from '@dueq/core/memory.ts'
import { refuseExtra } from '@dueq/core/queue/arguments.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import type { Grant } from '../access/grant.ts'
import { type QueueStub, SOCKET_URL } from '../remote/stub.ts'
import type { NamePage } from '../wire/names.ts'
import type { ObjectWorkOptions } from './handling.ts'
import type { SharedObject } from './host.ts'
import { DEFAULT_MAX_STORAGE_BYTES, installQueue } from './install.ts'
import { type Enrolment, enrol, REGISTRY_NAME, readNames } from './registry.ts'
import { ServedHost } from './served-host.ts'

/**
 * One queue, in one SQLite Durable Object. Export it as it is, or extend it with `handle` to run
 * jobs inside the object. A subclass may use the storage and the alarm as in any other.
 */
export class QueueObject<T = unknown, Env = unknown>
  extends DurableObject<Env>
  implements QueueStub
{
  /** How `handle` or `handleMany` is run. */
  workOptions: ObjectWorkOptions = {}
  /**
   * What `this.queue` is opened with. Its push options are the defaults for pushes from outside
   * too, and its `onError` hears the object's own errors.
   */
  queueOptions: QueueOptions<T> = {}
  /**
   * Pushes get `STORAGE_FULL` past this size, which leaves room to drain within the 1 GB of the
   * Free plan. On a paid plan, with 10 GB, it can be up to 8e9.
   */
  maxStorageBytes = DEFAULT_MAX_STORAGE_BYTES
  /** The most open sockets, each waiting HTTP request included. The platform allows 32,768. */
  maxSockets = 10_000
  readonly #getHost: () => ServedHost<T>

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env)
    const makeHost = (shared: SharedObject): ServedHost<T> =>
      new ServedHost(shared, this, env as object)
    this.#getHost = installQueue<T, ServedHost<T>>(this, { ctx, isGuest: false, makeHost })
  }

  /** Runs each job as it falls due, as a handler given to `work` does. */
  handle?(item: T, job: RunningJob<T>): unknown
  /** In place of `handle`: runs up to `workOptions.batchSize` jobs, as for `workMany`. */
  handleMany?(items: T[], jobs: RunningJob<T>[]): unknown
  /** Hears of each job that fails for good, at least once. If it throws, it hears of it again. */
  onFailed?(job: Job<T>): unknown

  /** This object's own queue. */
  protected get queue(): Queue<T> {
    return this.#isRegistry ? openInMemory<T>('registry') : this.#host.queue()
  }

  /** Adds a job that commits or rolls back with the transaction, or the writes, around it. */
  protected pushSync(item: T, options?: Time | PushOptions, ...extra: never[]): void {
    refuseExtra(extra)
    if (!this.#isRegistry) this.#host.pushSync(item, options)
  }

  /** A subclass's constructor runs in the registry too, where what it queues must come to nothing. */
  get #isRegistry(): boolean {
    return this.ctx.id.name === REGISTRY_NAME
  }

  get #host(): ServedHost<T> {
    return this.#getHost()
  }

  /** For dueq's own use: runs a batch. */
  dueqCall(frame: Bytes, grant?: Grant): Promise<Bytes> {
    return this.#host.call(frame, grant)
  }

  /** For dueq's own use: tells the registry of a queue. */
  async dueqEnrol(enrolment: Enrolment): Promise<void> {
    enrol(this.ctx.storage.sql, enrolment)
    this.#host.watchdog.note(enrolment)
  }

  /** For dueq's own use: has the queue make sure of its alarm. */
  dueqCheck(): Promise<void> {
    return this.#host.check()
  }

  /** For dueq's own use: reads the registry. */
  async dueqNames(prefix: string, cursor?: string): Promise<NamePage> {
    return readNames(this.ctx.storage.sql, prefix, cursor)
  }

  /** Opens dueq's sockets. A subclass with routes of its own passes on every other request. */
  override async fetch(request: Request): Promise<Response> {
    if (request.url !== SOCKET_URL) return new Response('Not found', { status: 404 })
    try {
      const grant: Grant = JSON.parse(request.headers.get('dueq-grant') ?? '')
      return new Response(null, { status: 101, webSocket: this.#host.sockets.accept(grant) })
    } catch (error) {
      return Response.json(toWireError(error), { status: 503 })
    }
  }

  /** For a subclass to override. It is called only for the alarms that the subclass has set. */
  override async alarm(_info?: AlarmInvocationInfo): Promise<void> {}

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    return this.#host.sockets.hear(socket, message)
  }

  override webSocketClose(socket: WebSocket): void {
    this.#host.sockets.close(socket)
  }

  override webSocketError(socket: WebSocket): void {
    this.#host.sockets.close(socket)
  }
}
