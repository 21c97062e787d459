import type { Queue } from '../api/queue.ts'
import { asyncDispose } from '../dispose.ts'
import { invalid, QueueError, runInQueue } from '../errors.ts'
import { checkCount, checkFunction, checkOptions, reportTo, toWaitMs } from '../queue/arguments.ts'
import { linkOf } from '../queue/create.ts'
import { requestSyncWhileUnsent } from '../sync/request-sync.ts'
import type { Outbox, OutboxOptions, QueuedRequest, SendOptions, StoredRequest } from './api.ts'
import { Dispatcher } from './dispatcher.ts'
import type { ExchangeContext } from './exchange.ts'
import { checkOwner, whoIsSignedIn } from './owners.ts'
import { baseUrl, captureRequest, pushOptionsOf } from './request.ts'
import { reviveResponse } from './response.ts'
import { StatusReader } from './status.ts'
import { StatusFeed } from './status-feed.ts'

const CALLBACKS = ['credentials', 'prepare', 'onResponse', 'onError'] as const
const SETTINGS = [
  'owner',
  'backoff',
  'timeout',
  'concurrency',
  'idempotencyHeader',
  'quoteIdempotencyKey',
  'untilEmpty',
] as const

/**
 * Stores HTTP requests in `queue`, and sends them in order through outages, reloads and sign-ins.
 * Call it in every tab as the app starts: it takes up whatever an earlier visit left.
 */
export function outbox(
  queue: Queue<StoredRequest> | Queue<unknown>,
  options: OutboxOptions = {},
): Outbox {
  const requests = queue as Queue<StoredRequest>
  const dispatcher = new Dispatcher(requests, contextOf(requests, options))
  const reader = new StatusReader(requests)
  const status: Outbox['status'] = async () => reader.read(await whoIsSignedIn(options))
  const feed = new StatusFeed(requests, status)
  dispatcher.onOwnerChange = feed.refresh
  const stopRequestingSync = requestSyncWhileUnsent(requests)
  dispatcher.done.then(stopRequestingSync, stopRequestingSync)

  const store = storeInOrder(requests, options, dispatcher)
  const response: Outbox['response'] = async (id, waiting) =>
    reviveResponse(await queue.result(id, waiting), id)
  return {
    async send(input, given = {}): Promise<QueuedRequest> {
      const id = await runInQueue(queue.name, () => store(input, given))
      return { id, response: (waiting) => response(id, waiting) }
    },
    response,
    retryNow: () => dispatcher.wake(true),
    status,
    subscribe: (listener) => feed.subscribe(listener),
    done: dispatcher.done,
    stop: () => dispatcher.stop(),
    [asyncDispose]: () => dispatcher.stop(),
  }
}

function contextOf(queue: Queue<StoredRequest>, options: OutboxOptions): ExchangeContext {
  const { clock, connection, report } = linkOf(queue)
  connection.closed.throwIfAborted()
  checkOptions(options, [...CALLBACKS, ...SETTINGS])
  for (const name of CALLBACKS) if (options[name] !== undefined) checkFunction(options[name], name)
  checkOwnerOption(options)
  const { timeout, concurrency = 1, idempotencyHeader, onError = report } = options
  checkCount(concurrency, 'concurrency')
  if (idempotencyHeader && !/^[\w-]+$/.test(idempotencyHeader)) {
    throw invalid('idempotencyHeader must be the name of a header, or false.')
  }
  if (typeof (options.quoteIdempotencyKey ?? false) !== 'boolean') {
    throw invalid('quoteIdempotencyKey must be true or false.')
  }
  const timeoutMs = timeout === undefined ? undefined : toWaitMs(timeout, 'timeout')
  if (timeoutMs === 0) throw invalid('timeout must be longer than 0.')
  return { queue, options, clock, timeoutMs, report: (error, job) => reportTo(onError, error, job) }
}

function checkOwnerOption({ owner, credentials }: OutboxOptions): void {
  if (owner === false || typeof owner === 'function') return
  const advice =
    'a function that returns the id of whoever is signed in, or false if the app has no sign-in.'
  if (owner !== undefined) throw invalid(`owner must be ${advice}`)
  // Pages and their workers have a location, and their requests carry cookies.
  if (!credentials && baseUrl() === undefined) return
  throw invalid(
    `The outbox needs owner, or one user's requests could go as another's. Give ${advice}`,
  )
}

/** Returns a function that stores requests in call order, however long each takes to read. */
function storeInOrder(queue: Queue<StoredRequest>, options: OutboxOptions, dispatcher: Dispatcher) {
  const { connection, codec, pushDefaults } = linkOf(queue)
  const encoding = { maxBytes: connection.route.transport.limits.itemBytes, codec }

  const ownerFor = async (given: SendOptions): Promise<string | null | undefined> => {
    if (given.owner === null || (!options.owner && given.owner === undefined)) return given.owner
    if (!options.owner) throw invalid('A request with an owner needs the outbox option owner.')
    if (given.owner !== undefined && given.owner !== '') return checkOwner(given.owner)
    const owner = await whoIsSignedIn(options)
    dispatcher.noticeOwner(owner)
    if (owner !== undefined) return owner
    throw new QueueError(
      'UNAUTHORIZED',
      'Nobody is signed in, so the request was not stored. Say whose it is with the option ' +
        'owner, or give owner: null to send it without credentials.',
    )
  }

  let lastTurn: Promise<unknown> = Promise.resolve()
  return async (input: string | URL | Request, init: SendOptions): Promise<string> => {
    const given = { ...init }
    const read = Promise.all([captureRequest(input, given, encoding), ownerFor(given), lastTurn])
    // The turn ends when the push is in line, not when it is stored, so that pushes share a commit.
    const turn = read.then(([request, owner]) => {
      given.signal?.throwIfAborted()
      const item = owner ? { ...request, owner } : request
      return { stored: queue.push(item, pushOptionsOf(given, owner, pushDefaults)) }
    })
    lastTurn = Promise.allSettled([lastTurn, turn]).then(() => {})
    return (await turn).stored
  }
}
