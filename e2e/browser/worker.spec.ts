import { bundle } from '../support/bundle.ts'
import { COUNT_TRANSACTIONS, codeOf, expect, tabOnOwnWorker, test } from './site.ts'

/** An app's worker that reports its transactions. */
const OBSERVED_WORKER = `
  import '/dueq/worker.js'
  ${COUNT_TRANSACTIONS}
  const channel = new BroadcastChannel('observer')
  channel.onmessage = () => channel.postMessage(transactions.splice(0))`

const TRANSACTIONS_SINCE = `new Promise((resolve) => {
  window.observer ??= new BroadcastChannel('observer')
  observer.onmessage = ({ data }) => resolve(data)
  observer.postMessage('report')
})`

const transportOf = (page) => page.evaluate('q.stats().then(({ transport }) => transport)')

test('a push and a waiting pop outlive the worker, and the push makes one job', async ({
  site,
}) => {
  // The first worker commits the push, and never gets to say so.
  const page = await tabOnOwnWorker(
    site,
    `import '/dueq/worker.js'
    const { postMessage } = MessagePort.prototype
    let isMuted = false
    addEventListener('connect', ({ ports: [port] }) => port.addEventListener('message', ({ data }) => {
      if (data === 'mute') port.postMessage((isMuted = true))
    }))
    MessagePort.prototype.postMessage = function (message, ...rest) {
      if (!(isMuted && message?.id)) postMessage.call(this, message, ...rest)
    }`,
  )
  await page.evaluate(async () => {
    window.popping = q.pop({ wait: Infinity, names: ['awaited'] })
    await q.count()
    await q.count()
    const { port } = worker()
    await new Promise((muted) => {
      port.onmessage = muted
      port.postMessage('mute')
    })
    window.pushing = q.push('once')
  })
  const witness = await site.tab({ hasWorker: false })
  await expect.poll(() => witness.evaluate('q.count()')).toBe(1)
  await site.killWorkers()
  const id = await page.evaluate('pushing')
  expect(await witness.evaluate('q.peek(9).then((jobs) => jobs.map(({ id }) => id))')).toEqual([id])
  await witness.evaluate('q.push("late", { name: "awaited" })')
  expect(await page.evaluate('popping')).toBe('late')
})

test("handlers run in the app's own SharedWorker, on its one engine", async ({ site }) => {
  const source = `
    import { openQueue } from '/dueq/browser.js'
    import '/dueq/worker.js'
    let opens = 0
    const { open } = IDBFactory.prototype
    IDBFactory.prototype.open = function (...args) { opens++; return open.apply(this, args) }
    openQueue('jobs').work(async (n) => {
      if (n < 0) await new Promise(() => {})
      return [n * 2, self.constructor.name, opens]
    }, { concurrency: 2, lease: '1 hour' })`
  const page = await tabOnOwnWorker(site, source)
  expect(await page.evaluate('q.push(21).then((id) => q.result(id))')).toEqual([
    42,
    'SharedWorkerGlobalScope',
    1,
  ])

  // Killed in the middle of a job, it starts again and is given the job again.
  const id = await page.evaluate('q.subscribe(() => {}); q.push(-1)')
  const job = () => page.evaluate((id) => q.get(id), id)
  await expect.poll(job).toMatchObject({ state: 'reserved', attempt: 1 })
  await site.killWorkers()
  await expect.poll(job).toMatchObject({ state: 'reserved', attempt: 2, failures: 0 })
})

test('a job in backoff is retried on time after the worker is killed', async ({ site }) => {
  const page = await site.tab()
  await page.evaluate(async () => {
    await q.push('job', { backoff: 1000 })
    await (await q.reserve()).fail(new Error('not yet'))
    window.eta = (await q.list()).jobs[0].eta
    window.popping = q.pop({ wait: Infinity }).then((item) => [item, Date.now() >= eta])
  })
  await site.killWorkers()
  expect(await page.evaluate('popping')).toEqual(['job', true])
})

test('an idle queue with waiters does no storage work @long', async ({ site }) => {
  const shared = await tabOnOwnWorker(site, OBSERVED_WORKER)
  const prepare = (page) => page.addInitScript(COUNT_TRANSACTIONS)
  const inPlace = await site.tab({ hasWorker: false, prepare })
  for (const page of [shared, inPlace]) {
    await page.evaluate(
      'q.work(() => {}); q.pop({ wait: Infinity }); q.subscribe(() => {}); q.count()',
    )
  }
  const workDuring = async (delayMs) => {
    await shared.waitForTimeout(delayMs)
    return [
      await shared.evaluate(TRANSACTIONS_SINCE),
      await inPlace.evaluate('transactions.splice(0)'),
    ]
  }
  expect((await workDuring(0)).map((made) => made.length > 0)).toEqual([true, true])
  await expect.poll(() => workDuring(500)).toEqual([[], []])
  expect(await workDuring(2500)).toEqual([[], []])
})

const IS_SILENT = `navigator.locks.query().then(({ held }) =>
  held.some(({ name, mode }) => name.startsWith('dueq-silence') && mode === 'exclusive'))`

test('a worker announces its writes only once it has company', async ({ site }) => {
  const shared = await site.tab()
  await shared.evaluate('q.push(0).then(() => q.pop())')
  await expect.poll(() => shared.evaluate(IS_SILENT)).toBe(true)
  await shared.evaluate(async () => {
    window.words = []
    window.channel = new BroadcastChannel('dueq:jobs')
    channel.onmessage = ({ data }) => words.push(data)
    await q.push('unannounced')
  })
  const inPlace = await site.tab({ hasWorker: false })
  expect(await inPlace.evaluate('q.peek(1).then(([job]) => job.item)')).toBe('unannounced')
  await inPlace.evaluate('window.popping = q.pop({ wait: Infinity, names: ["n"] }); q.count()')
  await shared.evaluate('q.push("announced", { name: "n" })')
  expect(await inPlace.evaluate('popping')).toBe('announced')
  expect(await shared.evaluate('words[0]')).toBe('listening')
})

test('a waiter hears of a push by a worker that died before it knew of the waiter', async ({
  site,
}) => {
  const deaf = "import '/dueq/worker.js'; delete BroadcastChannel.prototype.onmessage"
  const writer = await tabOnOwnWorker(site, deaf)
  await writer.evaluate('q.count()')
  await expect.poll(() => writer.evaluate(IS_SILENT)).toBe(true)
  const waiter = await site.tab({ hasWorker: false })
  await waiter.evaluate(async () => {
    window.popping = q.pop({ wait: Infinity })
    await q.count()
    await q.count()
  })
  await writer.evaluate('q.push("last words")')
  await site.killWorkers()
  expect(await waiter.evaluate('popping')).toBe('last words')
})

test('a strict caller never gets a relaxed commit, and a push is one transaction', async ({
  site,
}) => {
  const page = await tabOnOwnWorker(site, OBSERVED_WORKER)
  await page.evaluate(async () => {
    window.relaxed = dueq.openQueue('jobs', { worker, durability: 'relaxed' })
    await relaxed.count()
    await q.push(0)
  })
  const commitsOf = async (calls) => {
    await page.evaluate(TRANSACTIONS_SINCE)
    await page.evaluate(calls)
    return page.evaluate(TRANSACTIONS_SINCE)
  }
  expect(await commitsOf('q.push(1)')).toEqual(['strict'])
  expect(await commitsOf('relaxed.push(1)')).toEqual(['relaxed'])
  const shared = await commitsOf('Promise.all([relaxed.push(1), q.push(2)])')
  expect(shared.at(-1)).toBe('strict')
})

test("a tab's queues share one connection, and all is let go when they close", async ({ site }) => {
  const page = await site.tab()
  const locks = () =>
    page.evaluate(
      'navigator.locks.query().then(({ held }) => held.map(({ name }) => name.split(":")[0]).sort())',
    )
  await page.evaluate(
    'window.other = dueq.openQueue("other"); Promise.all([q.push(1), other.push(1)])',
  )
  await expect.poll(locks).toEqual(['dueq-silence', 'dueq-silence', 'dueq-tab', 'dueq-worker'])
  await page.evaluate('q.reserve().then(() => Promise.all([q.close(), other.close()]))')
  await expect.poll(locks).toEqual(['dueq-worker'])
})

test('an engine closes when the last tab that uses it has died', async ({ site }) => {
  const source = `
    import '/dueq/worker.js'
    const { close } = IDBDatabase.prototype
    IDBDatabase.prototype.close = function () {
      new BroadcastChannel('closed').postMessage(this.name)
      close.call(this)
    }`
  // The worker lives in the process of the tab that starts it, so that one must not be crashed.
  const bystander = await tabOnOwnWorker(site, source)
  await bystander.evaluate('dueq.openQueue("other", { worker }).count()')
  const user = await tabOnOwnWorker(site, source)
  await bystander.evaluate(() => {
    const channel = new BroadcastChannel('closed')
    window.closing = new Promise((resolve) =>
      channel.addEventListener('message', ({ data }) => resolve(data)),
    )
  })
  await user.evaluate('q.pop({ wait: Infinity }); q.count()')
  await site.crash(user)
  expect(await bystander.evaluate('closing')).toBe('dueq:jobs')
})

test('a worker script that fails to load gives way to the same data in place', async ({ site }) => {
  const before = await site.tab()
  await before.evaluate('q.push("kept")')
  await before.close()
  await expect.poll(() => site.sharedWorkers()).toEqual([])
  for (const script of [undefined, 'this is no script']) {
    site.server.routes['/dueq/worker.js'] = script
    const page = await site.tab()
    expect(await transportOf(page)).toBe('direct')
    expect(await page.evaluate('q.peek().then(([job]) => job.item)')).toBe('kept')
  }
})

test('going offline before the first call does no harm, and the fallback is not fetched', async ({
  site,
}) => {
  const requested: string[] = []
  const prepare = async (page) => page.on('request', (request) => requested.push(request.url()))
  const shared = await site.tab({ prepare })
  const inPlace = await site.tab({ hasWorker: false })
  await expect
    .poll(() => shared.evaluate('navigator.locks.query().then(({ held }) => held.length)'))
    .toBe(2)
  await inPlace.waitForFunction('Symbol.for("dueq.host.2") in window')
  for (const path of Object.keys(site.server.routes)) delete site.server.routes[path]
  await shared.evaluate('q.push("offline")')
  expect(await inPlace.evaluate('q.pop()')).toBe('offline')
  expect(await transportOf(shared)).toBe('shared-worker')
  expect(requested.filter((url) => url.includes('/engine.js'))).toEqual([])
})

test('with no engine to be had, a call fails and a later one works', async ({ site }) => {
  const { routes } = site.server
  const script = routes['/dueq/worker.js']
  for (const path of Object.keys(routes)) if (/\/(engine|worker)/.test(path)) delete routes[path]
  const page = await site.tab()
  expect(await codeOf(page, 'q.push(1)')).toBe('UNAVAILABLE')
  routes['/dueq/worker.js'] = script
  expect(await page.evaluate('q.push(1).then(() => q.count())')).toBe(1)
})

test('one console line says that the worker could not start', async ({ site }) => {
  delete site.server.routes['/dueq/worker.js']
  const warnings: string[] = []
  const prepare = async (page) =>
    page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()))
  await (await site.tab({ prepare, hasWorker: false })).evaluate('q.count()')
  await (await site.tab({ prepare, queue: { worker: false } })).evaluate('q.count()')
  expect(warnings).toEqual([])

  const page = await site.tab({ prepare })
  await page.evaluate('q.count().then(() => q.close())')
  await page.evaluate('dueq.openQueue("other").count()')
  expect(warnings).toEqual([expect.stringMatching(/^dueq: .*SharedWorker.*script did not load/)])
})

test('after a deploy, a tab whose worker dies goes on in place', async ({ site }) => {
  const page = await site.tab()
  await page.evaluate('q.push("old")')
  delete site.server.routes['/dueq/worker.js']
  await site.killWorkers()
  expect(await page.evaluate('q.push("new").then(() => q.popMany(9))')).toEqual(['old', 'new'])
  expect(await transportOf(page)).toBe('direct')
})

/** What a push rejects with, if it does so within 15 seconds. */
const FAILURE_OF_PUSH = `Promise.race([
  q.push('new').catch(({ code, message }) => ({ code, message })),
  new Promise((late) => setTimeout(late, 15_000, 'still waiting')),
])`

for (const [host, missing] of [
  ['404', undefined],
  ['its index.html', (_request, response) => response.setHeader('content-type', 'text/html').end()],
]) {
  test(`after a deploy that answers ${host} for all old scripts, a tab is told to reload @long`, async ({
    site,
  }) => {
    // The worker takes a call and never answers, so that it dies with that call in doubt.
    const page = await tabOnOwnWorker(
      site,
      `import '/dueq/worker.js'
      const { postMessage } = MessagePort.prototype
      MessagePort.prototype.postMessage = function (message, ...rest) {
        if (!globalThis.isMuted) postMessage.call(this, message, ...rest)
      }
      const channel = new BroadcastChannel('mute')
      channel.onmessage = () => channel.postMessage((globalThis.isMuted = true))`,
    )
    await page.evaluate(`q.push('old').then(() => new Promise((muted) => {
      window.channel = new BroadcastChannel('mute')
      channel.onmessage = () => muted()
      channel.postMessage('')
    }))`)
    const { routes } = site.server
    const released = { ...routes }
    for (const path of ['/own-worker.js', '/dueq/engine.js']) routes[path] = missing
    await page.evaluate(`void (window.inDoubt = ${FAILURE_OF_PUSH})`)
    await site.killWorkers()
    const message = expect.stringContaining('Reload the page')
    expect(await page.evaluate('inDoubt')).toEqual({ code: 'OUTCOME_UNKNOWN', message })
    expect(await page.evaluate(FAILURE_OF_PUSH)).toEqual({ code: 'UNAVAILABLE', message })
    Object.assign(routes, released)
    expect(await (await site.tab()).evaluate('q.pop()')).toBe('old')
  })
}

/** Answers each message by draining the queue, or with the error that stopped it. */
const DRAINER = `
  import { openQueue } from 'dueq/browser'
  const queue = openQueue('jobs')
  addEventListener('message', async ({ ports: [port] }) => {
    const items = []
    try {
      for (let item; (item = await queue.pop({ wait: Infinity })) !== 'end'; ) items.push(item)
      port.postMessage(items)
    } catch ({ code, message }) {
      port.postMessage({ code, message })
    }
  })`

async function startDrainer(page, script, type) {
  await page.evaluate(
    async ([script, type]) => {
      let target = type === 'dedicated' && new Worker(script, { type: 'module' })
      if (!target) {
        const scope = `${script}/`
        target = (await navigator.serviceWorker.register(script, { type, scope })).installing
      }
      const { port1, port2 } = new MessageChannel()
      window.drained = new Promise((resolve) => {
        port1.onmessage = ({ data }) => resolve(data)
      })
      target.postMessage('drain', [port2])
    },
    [script, type],
  )
}

const served = (source) => source.replace(/'dueq\/(\w+)'/g, "'/dueq/$1.js'")

test('two builds of the worker, service workers and a dedicated worker share a database', async ({
  site,
}) => {
  const { routes } = site.server
  routes['/module.js'] = served(`import 'dueq/worker'\n${DRAINER}`)
  routes['/dedicated.js'] = served(DRAINER)
  routes['/classic.js'] = await bundle('', {
    dueq: 'source',
    format: 'iife',
    entryPoints: undefined,
    stdin: {
      contents: DRAINER.replace('/browser', '/service-worker'),
      resolveDir: import.meta.dirname,
    },
  })
  const drainers = [
    await site.tab(),
    await tabOnOwnWorker(site, String(routes['/dueq/worker.js'])),
    await site.tab(),
  ]
  await startDrainer(drainers[0], '/module.js', 'module')
  await startDrainer(drainers[1], '/classic.js', 'classic')
  await startDrainer(drainers[2], '/dedicated.js', 'dedicated')
  const push = (page, at) =>
    page.evaluate(`(async () => { for (let n = 0; n < 40; n++) await q.push(${at} * 40 + n) })()`)
  await Promise.all(drainers.map(push))
  expect(await site.sharedWorkers()).toHaveLength(2)
  await drainers[0].evaluate('q.pushMany(["end", "end", "end"])')
  const drained = await Promise.all(drainers.map((page) => page.evaluate('drained')))
  expect(drained.flat().sort((a, b) => a - b)).toEqual([...Array(120).keys()])
})

test('a service worker that lacks the engine is told what to import', async ({ site }) => {
  site.server.routes['/bare.js'] = served(DRAINER).replace('{ wait: Infinity }', '')
  const page = await site.tab({ queue: false })
  await startDrainer(page, '/bare.js', 'module')
  expect(await page.evaluate('drained')).toEqual({
    code: 'UNAVAILABLE',
    message: expect.stringContaining("from 'dueq/service-worker'"),
  })
})
